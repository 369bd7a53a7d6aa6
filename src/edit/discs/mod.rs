//! Places seeds so that each segment of a border is an edge between two Voronoi cells.
//!
//! Every vertex gets a disc, and every segment a seed at both points where its two discs cross. If no seed lies inside
//! a disc, each point of the segment is as near to one of the pair as to the other, and nearer to no third. Discs
//! shrink, and segments split, until that holds.

mod squares;
pub(crate) mod strips;

use std::collections::HashMap;

use glam::DVec2;

use self::{squares::Squares, strips::Strips};
use crate::{
    Error, Result, limits,
    map::geometry::{Domain, reach::Circle},
    threads::gather,
};

/// No segment is longer than this share of the map.
const LONGEST_SHARE: f64 = 1.0 / 200.0;
/// No disc's radius is more than this many times the length of a segment that it ends.
const WIDEST: f64 = 0.94;
/// A disc shrinks to this share of the way to a seed in it, but in one round to no less than that share of itself.
const CLEARANCE: f64 = 0.95;
const MOST_SHRINK: f64 = 0.3;
/// One whose own seed is off the map shrinks by this.
const SHRINK: f64 = 0.72;
/// So many of the seeds in a disc are looked at in a round.
const CROWD: usize = 8;
/// The finest grid of seeds that fills the room between borders has this many squares along the map.
const FILL_SQUARES: u32 = 1024;

type Room<'a> = &'a mut dyn FnMut(DVec2, f64) -> f64;

/// A number for one side of a line. The other's differs in the last bit.
pub(crate) type Side = u32;

/// How closely seeds follow their lines.
#[derive(Clone, Copy)]
pub(crate) struct Grain {
    /// Shorter than this, a feature need not be exact.
    pub least: f64,
    /// A segment's two radii add up to this many times its length. The more, the farther its seeds are from it.
    pub overlap: f64,
    /// A piece is cut this many times as long as the disc beside it.
    pub growth: f64,
}

struct Disc {
    centre: DVec2,
    /// The most that its radius may be.
    cap: f64,
    radius: f64,
    /// Its radius when it was last checked for clashes.
    checked: f64,
}

pub(crate) struct Net {
    domain: Domain,
    grain: Grain,
    discs: Vec<Disc>,
    /// The discs at the ends of each, and the side of its line that `perp` of it points to.
    segments: Vec<([u32; 2], Side)>,
    /// The discs at which lines can meet.
    joints: HashMap<[u64; 2], u32>,
    /// Each joins a disc to the centre of a circle that it stands on, and whose size is given.
    stubs: Vec<(u32, DVec2, Side)>,
    /// The seeds of segments that two such circles cover between them.
    given: Vec<([DVec2; 2], Side)>,
    /// How many discs have been told how much room they have.
    fitted: usize,
}

impl Net {
    pub fn new(domain: Domain, grain: Grain) -> Self {
        let (discs, segments, joints, stubs, given) = Default::default();
        Self { domain, grain, discs, segments, joints, stubs, given, fitted: 0 }
    }

    fn disc(&mut self, centre: DVec2, is_joint: bool) -> u32 {
        let (centre, next) = (self.domain.wrapped(centre) + 0.0, self.discs.len() as u32);
        let place =
            if is_joint { *self.joints.entry(centre.to_array().map(f64::to_bits)).or_insert(next) } else { next };
        self.discs.extend((place == next).then_some(Disc { centre, cap: f64::MAX, radius: 0.0, checked: -1.0 }));
        place
    }

    /// Adds a line, but for what runs along the map's edge.
    #[cfg(feature = "import")]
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
            self.join([from, to], [pair[0], pair[1]], 0);
            last = Some(to);
        }
    }

    /// Adds a line whose steps go the short way round. An end may be the centre of an empty circle, with the radius in
    /// `pins`, which no seed may enter: that circle is then the end's disc. `perp` of the line points to `side`.
    pub fn add_between(&mut self, mut points: Vec<DVec2>, pins: [Option<f64>; 2], side: Side) {
        let (last, domain) = (points.len() - 1, self.domain);
        let run = |from: usize, to: usize| domain.shortest(points[to] - points[from]);
        let runs = [run(0, 1), run(last, last - 1)];
        if let ([Some(near), Some(far)], 1) = (pins, last)
            && near + far >= runs[0].length()
        {
            return self.given.push((crossings(points[0], runs[0], [near, far]), side));
        }
        for ((end, run), radius) in [0, last].into_iter().zip(runs).zip(pins) {
            let Some(step) = radius.map(|radius| run.clamp_length_max(radius)).filter(|step| *step != run) else {
                continue;
            };
            points[end] += step;
            let disc = self.disc(points[end], true);
            self.discs[disc as usize].cap = step.length();
            self.stubs.push((disc, -step, side ^ u32::from(end == 0)));
        }
        let mut from = self.disc(points[0], true);
        for (place, pair) in (1..).zip(points.windows(2)) {
            let to = self.disc(pair[1], place == last);
            self.join(
                [std::mem::replace(&mut from, to), to],
                [pair[0], pair[0] + domain.shortest(pair[1] - pair[0])],
                side,
            );
        }
    }

    #[cfg(feature = "import")]
    pub fn add_on_seam(&mut self, ys: [f64; 2]) {
        let [from, to] = ys.map(|y| DVec2::new(0.0, y));
        let discs = [self.disc(from, true), self.disc(to, true)];
        self.join(discs, [from, to], 0);
    }

    fn join(&mut self, [mut last, end]: [u32; 2], [from, to]: [DVec2; 2], side: Side) {
        let longest = (LONGEST_SHARE * self.domain.size.max_element())
            .max(self.domain.size.min_element().min(40.0 * self.grain.least) / 4.0);
        let pieces = (from.distance(to) / longest.min(self.domain.size.x / 4.0)).ceil();
        for piece in 1..pieces as u32 {
            let next = self.disc(from.lerp(to, f64::from(piece) / pieces), false);
            self.segments.push(([std::mem::replace(&mut last, next), next], side));
        }
        self.segments.push(([last, end], side));
    }

    fn run(&self, [from, to]: [u32; 2]) -> DVec2 {
        self.domain.shortest(self.discs[to as usize].centre - self.discs[from as usize].centre)
    }

    /// Splits segments until the discs at the ends of each could span it. Pieces stay in their order.
    fn split(&mut self, room: Room<'_>) -> Result<()> {
        loop {
            for &(ends, _) in &self.segments {
                let widest = WIDEST * self.run(ends).length();
                ends.into_iter()
                    .for_each(|end| self.discs[end as usize].cap = self.discs[end as usize].cap.min(widest));
            }
            for disc in &mut self.discs[self.fitted..] {
                disc.cap = room(disc.centre, disc.cap);
            }
            self.fitted = self.discs.len();
            let (old, discs) = (std::mem::take(&mut self.segments), self.discs.len());
            for (ends, side) in old {
                let (run, [near, far]) = (self.run(ends), ends.map(|end| self.discs[end as usize].cap));
                let length = run.length();
                if near + far >= self.grain.overlap * length || length < self.grain.least {
                    self.segments.push((ends, side));
                    continue;
                }
                let reach = (self.grain.growth * near.min(far)).max(self.grain.least / 2.0).min(length / 2.0) / length;
                let middle = self.disc(
                    self.discs[ends[0] as usize].centre + run * if near < far { reach } else { 1.0 - reach },
                    false,
                );
                self.segments.extend([([ends[0], middle], side), ([middle, ends[1]], side)]);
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
            let ([a, b], span) = (
                self.segments[index].0.map(|end| end as usize),
                self.grain.overlap * self.run(self.segments[index].0).length(),
            );
            let [have, other] = [a, b].map(|end| self.discs[end].radius);
            let fair = (span / 2.0).min(span - other).max(span - self.discs[b].cap);
            self.discs[a].radius = have.max(fair).min(self.discs[a].cap);
            self.discs[b].radius = other.max(span - self.discs[a].radius).min(self.discs[b].cap);
        }
    }

    /// The seeds of a segment, or past those of a stub; the discs that they lie on and that can shrink; and the first's side.
    fn pair(&self, place: usize) -> ([DVec2; 2], [u32; 2], Side) {
        if let Some(&(ends, side)) = self.segments.get(place) {
            let (from, to) = (&self.discs[ends[0] as usize], &self.discs[ends[1] as usize]);
            return (crossings(from.centre, self.run(ends), [from.radius, to.radius]), ends, side);
        }
        let (end, run, side) = self.stubs[place - self.segments.len()];
        let Disc { centre, radius, .. } = self.discs[end as usize];
        // Measured from the small disc, so that rounding is in proportion to that.
        let (way, sine) = (run.normalize() * radius, radius / (2.0 * run.length()));
        ([1.0, -1.0].map(|sign| centre + way * sine + way.perp() * sign * (1.0 - sine * sine).sqrt()), [end; 2], side)
    }

    /// Shrinks each disc that has a seed in it, and says whether any could.
    fn shrink(&mut self) -> bool {
        // A seed that has moved lies on a disc that has changed, so a new clash is never far from one.
        let side = self.domain.size.max_element() / f64::from(2 * FILL_SQUARES);
        let [mut changed, mut searched] = [(); 2].map(|()| Squares::new(self.domain, side));
        self.discs
            .iter()
            .filter(|disc| disc.radius != disc.checked)
            .for_each(|disc| changed.mark(disc.centre, disc.radius));
        let suspects = gather(self.discs.len(), |index| {
            changed
                .touches(self.discs[index].centre, self.discs[index].radius)
                .then_some((index as u32, &self.discs[index]))
        });
        suspects.iter().for_each(|(_, disc)| searched.mark(disc.centre, disc.radius));
        let is_near = |seed: DVec2| !self.domain.contains(seed) || searched.touches(self.domain.wrapped(seed), 0.0);
        let seeds = gather(self.segments.len() + self.stubs.len(), |place| {
            let ([a, b], ends, _) = self.pair(place);
            is_near(a).then_some((a, ends)).into_iter().chain(is_near(b).then_some((b, ends)))
        });
        let strips = Strips::new(self.domain, seeds.iter().map(|seed| seed.0).zip(0..));
        let mut shrinking = gather(suspects.len(), |suspect| {
            let (index, disc) = suspects[suspect];
            let inside = strips
                .around(disc.centre, DVec2::splat(disc.radius))
                .filter(|(step, _)| step.length_squared() < 0.998 * disc.radius.powi(2));
            let others = inside.filter(|&(_, seed)| !seeds[seed as usize].1.contains(&index)).take(CROWD);
            let nearest = others.map(|(step, _)| step.length()).reduce(f64::min);
            nearest.map(|away| (index, (CLEARANCE * away / disc.radius).max(MOST_SHRINK)))
        });
        let larger =
            |[a, b]: [u32; 2]| if self.discs[a as usize].radius > self.discs[b as usize].radius { a } else { b };
        shrinking
            .extend(seeds.iter().filter(|seed| !self.domain.contains(seed.0)).map(|seed| (larger(seed.1), SHRINK)));
        self.discs.iter_mut().for_each(|disc| disc.checked = disc.radius);
        shrinking.retain(|&(disc, _)| self.discs[disc as usize].radius > self.grain.least);
        for &(disc, share) in &shrinking {
            let disc = &mut self.discs[disc as usize];
            disc.cap = disc.cap.min(share * disc.radius);
        }
        !shrinking.is_empty()
    }

    /// Sizes the discs, in up to so many `rounds`. `room` says how large one around a point may be, up to a radius.
    pub fn settle(&mut self, rounds: u32, progress: &mut dyn FnMut(&str), room: Room<'_>) -> Result<()> {
        for round in 1..=rounds {
            progress(&format!("placing {} seeds, round {round}", 2 * self.segments.len()));
            self.split(room)?;
            self.size_discs();
            if round == rounds || !self.shrink() {
                break;
            }
        }
        Ok(())
    }

    /// The seeds on both sides of each segment, and the side of the first.
    pub fn pairs(&self) -> impl Iterator<Item = ([DVec2; 2], Side)> {
        let pairs = (0..self.segments.len() + self.stubs.len()).map(|place| self.pair(place));
        pairs.map(|(pair, _, side)| (pair, side)).chain(self.given.iter().copied())
    }

    /// No other seed may lie in one of these.
    pub fn circles(&self) -> impl Iterator<Item = Circle> {
        self.discs.iter().map(|disc| Circle { centre: disc.centre, radius: disc.radius })
    }

    /// Seeds for the room between the borders. The nearest are `coarseness` times as far apart as they can be.
    pub fn filling(&self, coarseness: f64) -> Vec<DVec2> {
        let side = (coarseness * self.domain.size.max_element() / f64::from(FILL_SQUARES)).max(60.0 * self.grain.least);
        let mut taken = Squares::new(self.domain, side);
        self.discs.iter().for_each(|disc| taken.mark(disc.centre, disc.radius));
        taken.fill()
    }
}

/// Where two circles with these `radii` cross. The second is `run` from the first.
fn crossings(centre: DVec2, run: DVec2, radii: [f64; 2]) -> [DVec2; 2] {
    let [near, far] = radii.map(|radius| radius.powi(2));
    let along = (0.5 + (near - far) / (2.0 * run.length_squared())).clamp(0.0, 1.0);
    let off = (near / run.length_squared() - along * along).max(0.001).sqrt();
    [off, -off].map(|off| centre + run * along + run.perp() * off)
}
