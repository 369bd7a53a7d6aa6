//! Places seeds so that each segment of a border is an edge between two Voronoi cells.
//!
//! Every vertex gets a disc, and every segment a seed at both points where its two discs cross. If no seed lies inside
//! a disc, each point of the segment is as near to one of the pair as to the other, and nearer to no third. Discs
//! shrink, and segments split, until that holds.

use std::collections::HashMap;

use glam::DVec2;

use super::{LONGEST_SHARE, squares::Squares, strips::Strips};
use crate::{Error, Result, limits, map::geometry::Domain};

/// A segment's two radii add up to at least this many times its length, and neither is more than that many.
const OVERLAP: f64 = 1.04;
const WIDEST: f64 = 0.94;
const SHRINK: f64 = 0.72;
const MAX_ROUNDS: u32 = 24;
/// The finest grid of seeds that fills the room between borders has this many squares along the map.
const FILL_SQUARES: u32 = 1024;

struct Disc {
    centre: DVec2,
    /// The most that its radius may be.
    cap: f64,
    radius: f64,
    /// Its radius when it was last checked for clashes.
    checked: f64,
}

pub(super) struct Net {
    domain: Domain,
    least: f64,
    discs: Vec<Disc>,
    segments: Vec<[u32; 2]>,
    /// The discs at which lines can meet.
    joints: HashMap<[u64; 2], u32>,
}

impl Net {
    pub fn new(domain: Domain, least: f64) -> Self {
        Self { domain, least, discs: Vec::new(), segments: Vec::new(), joints: HashMap::new() }
    }

    fn disc(&mut self, centre: DVec2, is_joint: bool) -> u32 {
        let (centre, next) = (self.domain.wrapped(centre) + 0.0, self.discs.len() as u32);
        let place =
            if is_joint { *self.joints.entry(centre.to_array().map(f64::to_bits)).or_insert(next) } else { next };
        self.discs.extend((place == next).then_some(Disc { centre, cap: f64::MAX, radius: 0.0, checked: -1.0 }));
        place
    }

    /// Adds a line, but for what runs along the map's edge.
    pub fn add(&mut self, points: &[DVec2]) {
        let (size, mut last) = (self.domain.size, None);
        let edges = |point: DVec2| point.cmple(DVec2::ZERO).bitmask() | point.cmpge(size).bitmask() << 2;
        for (place, pair) in points.windows(2).enumerate() {
            if edges(pair[0]) & edges(pair[1]) != 0 || pair[0] == pair[1] {
                last = None;
                continue;
            }
            let from = last.unwrap_or_else(|| self.disc(pair[0], true));
            let to = self.disc(pair[1], edges(pair[1]) != 0 || place + 2 == points.len());
            self.join([from, to], pair[0], pair[1]);
            last = Some(to);
        }
    }

    pub fn add_on_seam(&mut self, ys: [f64; 2]) {
        let [from, to] = ys.map(|y| DVec2::new(0.0, y));
        let discs = [self.disc(from, true), self.disc(to, true)];
        self.join(discs, from, to);
    }

    fn join(&mut self, [mut last, end]: [u32; 2], from: DVec2, to: DVec2) {
        let longest = (LONGEST_SHARE * self.domain.size.max_element())
            .max(self.domain.size.min_element().min(40.0 * self.least) / 4.0);
        let pieces = (from.distance(to) / longest.min(self.domain.size.x / 4.0)).ceil();
        for piece in 1..pieces as u32 {
            let next = self.disc(from.lerp(to, f64::from(piece) / pieces), false);
            self.segments.push([std::mem::replace(&mut last, next), next]);
        }
        self.segments.push([last, end]);
    }

    fn run(&self, [from, to]: [u32; 2]) -> DVec2 {
        self.domain.shortest(self.discs[to as usize].centre - self.discs[from as usize].centre)
    }

    /// Splits segments until the discs at the ends of each could span it. Pieces stay in their order.
    fn split(&mut self) -> Result<()> {
        loop {
            for &ends in &self.segments {
                let widest = WIDEST * self.run(ends).length();
                ends.into_iter()
                    .for_each(|end| self.discs[end as usize].cap = self.discs[end as usize].cap.min(widest));
            }
            let (old, discs) = (std::mem::take(&mut self.segments), self.discs.len());
            for ends in old {
                let (run, [near, far]) = (self.run(ends), ends.map(|end| self.discs[end as usize].cap));
                let length = run.length();
                if near + far >= OVERLAP * length || length < self.least {
                    self.segments.push(ends);
                    continue;
                }
                // Pieces may grow fourfold from one to the next.
                let reach = (4.0 * near.min(far)).max(self.least / 2.0).min(length / 2.0) / length;
                let middle = self.disc(
                    self.discs[ends[0] as usize].centre + run * if near < far { reach } else { 1.0 - reach },
                    false,
                );
                self.segments.extend([[ends[0], middle], [middle, ends[1]]]);
            }
            if 2 * self.segments.len() > limits::SEEDS {
                return Err(Error::Limit(format!(
                    "the borders need more than the limit of {} seeds: simplify them",
                    limits::SEEDS
                )));
            }
            if self.discs.len() == discs {
                return Ok(());
            }
        }
    }

    /// Makes the discs no larger than they need be: the nearer the seeds keep to their segment, the less they clash.
    fn size_discs(&mut self) {
        self.discs.iter_mut().for_each(|disc| disc.radius = 0.0);
        for index in 0..self.segments.len() {
            let ([a, b], span) =
                (self.segments[index].map(|end| end as usize), OVERLAP * self.run(self.segments[index]).length());
            let [have, other] = [a, b].map(|end| self.discs[end].radius);
            let fair = (span / 2.0).min(span - other).max(span - self.discs[b].cap);
            self.discs[a].radius = have.max(fair).min(self.discs[a].cap);
            self.discs[b].radius = other.max(span - self.discs[a].radius).min(self.discs[b].cap);
        }
    }

    fn pair(&self, ends: [u32; 2]) -> [DVec2; 2] {
        let (run, [near, far]) = (self.run(ends), ends.map(|end| self.discs[end as usize].radius.powi(2)));
        let along = (0.5 + (near - far) / (2.0 * run.length_squared())).clamp(0.0, 1.0);
        let off = (near / run.length_squared() - along * along).max(0.001).sqrt();
        [off, -off].map(|off| self.discs[ends[0] as usize].centre + run * along + run.perp() * off)
    }

    /// Shrinks the largest disc of each clash, and says whether any could.
    fn shrink(&mut self) -> bool {
        let seeds = (0..).zip(&self.segments).flat_map(|(index, &ends)| self.pair(ends).map(|seed| (seed, index)));
        let strips = Strips::new(self.domain, seeds.clone());
        let largest =
            |discs: &[u32]| discs.iter().copied().max_by_key(|&disc| self.discs[disc as usize].radius.to_bits());
        let mut shrinking: Vec<u32> = seeds
            .filter(|(seed, _)| !self.domain.contains(*seed))
            .filter_map(|(_, index)| largest(&self.segments[index as usize]))
            .collect();
        // A seed that has moved lies on a disc that has changed, so a new clash is never far from one.
        let mut changed = Squares::new(self.domain, self.domain.size.max_element() / f64::from(2 * FILL_SQUARES));
        self.discs
            .iter()
            .filter(|disc| disc.radius != disc.checked)
            .for_each(|disc| changed.mark(disc.centre, disc.radius));
        for (index, disc) in (0..).zip(&self.discs).filter(|(_, disc)| changed.touches(disc.centre, disc.radius)) {
            let inside = strips
                .around(disc.centre, DVec2::splat(disc.radius))
                .filter(|(step, _)| step.length_squared() < 0.998 * disc.radius.powi(2));
            let others =
                inside.map(|(_, segment)| self.segments[segment as usize]).filter(|ends| !ends.contains(&index));
            shrinking.extend(others.take(8).filter_map(|[a, b]| largest(&[a, b, index])));
        }
        self.discs.iter_mut().for_each(|disc| disc.checked = disc.radius);
        shrinking.retain(|&disc| self.discs[disc as usize].radius > self.least);
        shrinking.iter().for_each(|&disc| self.discs[disc as usize].cap = SHRINK * self.discs[disc as usize].radius);
        !shrinking.is_empty()
    }

    pub fn seeds(mut self, progress: &mut dyn FnMut(&str)) -> Result<Vec<DVec2>> {
        for round in 1..=MAX_ROUNDS {
            progress(&format!("placing {} seeds, round {round}", 2 * self.segments.len()));
            self.split()?;
            self.size_discs();
            if round == MAX_ROUNDS || !self.shrink() {
                break;
            }
        }
        let mut taken = Squares::new(
            self.domain,
            (self.domain.size.max_element() / f64::from(FILL_SQUARES)).max(60.0 * self.least),
        );
        self.discs.iter().for_each(|disc| taken.mark(disc.centre, disc.radius));
        let mut seeds: Vec<DVec2> =
            self.segments.iter().flat_map(|&ends| self.pair(ends)).chain(taken.fill()).collect();
        seeds.extend(seeds.is_empty().then_some(self.domain.size / 2.0));
        Ok(seeds)
    }
}
