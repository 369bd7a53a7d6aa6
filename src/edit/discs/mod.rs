//! Places seeds so that each segment of a border is an edge between two Voronoi cells.
//!
//! A segment has a row of *posts*, each a pair of seeds that mirror each other in it. There is a disc around each vertex,
//! through the posts next to that, and one through each two posts in a row. If no seed lies inside a disc, each point of
//! the segment is as near to one of a pair as to the other, and nearer to no third. Until that holds, a vertex's disc
//! shrinks, and any other is divided by a post across from the seed in it. So the posts of lines that run side by side
//! come to stand abreast, and can be much farther apart than the lines are.

mod clashes;
mod row;
mod settle;
mod squares;
pub(crate) mod strips;

use std::collections::HashMap;

use glam::DVec2;

pub(crate) use self::row::{Grain, Side};
use self::{
    row::{Corner, Row},
    squares::Squares,
    strips::Strips,
};
use crate::map::geometry::{Domain, reach::Circle, sorted};

/// No segment is longer than this share of the map.
const LONGEST_SHARE: f64 = 1.0 / 200.0;
/// No corner's radius is more than this many times the length of a segment that it ends.
const WIDEST: f64 = 0.94;
/// The finest grid of seeds that fills the room between borders has this many squares along the map.
const FILL_SQUARES: u32 = 1024;
/// Guards stand on a grid, this many times the grain's `least` apart.
const GUARD_SPACING: f64 = 2.0;

pub(crate) struct Net {
    domain: Domain,
    grain: Grain,
    corners: Vec<Corner>,
    rows: Vec<Row>,
    /// The corners at which lines can meet.
    joints: HashMap<[u64; 2], u32>,
}

impl Net {
    pub fn new(domain: Domain, grain: Grain) -> Self {
        let (corners, rows, joints) = Default::default();
        Self { domain, grain, corners, rows, joints }
    }

    fn corner(&mut self, centre: DVec2, is_joint: bool) -> u32 {
        let (centre, next) = (self.domain.wrapped(centre) + 0.0, self.corners.len() as u32);
        let place =
            if is_joint { *self.joints.entry(centre.to_array().map(f64::to_bits)).or_insert(next) } else { next };
        let disc = Circle { centre, radius: 0.0 };
        let corner = Corner { disc, cap: f64::MAX, spread: self.grain.spread, shrinks: 0, is_pinned: false };
        self.corners.extend((place == next).then_some(corner));
        place
    }

    fn pin(&mut self, centre: DVec2, radius: f64) -> u32 {
        let disc = Circle { centre, radius };
        self.corners.push(Corner { disc, cap: radius, spread: self.grain.spread, shrinks: 0, is_pinned: true });
        self.corners.len() as u32 - 1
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
            let from = last.unwrap_or_else(|| self.corner(pair[0], true));
            let to = self.corner(pair[1], edges(pair[1]) != 0 || place + 2 == points.len());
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
            let ends = [self.pin(points[0], near), self.pin(points[1], far)];
            return self.add_row(ends, side);
        }
        for ((end, run), radius) in [0, last].into_iter().zip(runs).zip(pins) {
            let Some(step) = radius.map(|radius| run.clamp_length_max(radius)).filter(|step| *step != run) else {
                continue;
            };
            let pin = self.pin(points[end], step.length());
            points[end] += step;
            let corner = self.corner(points[end], true);
            self.corners[corner as usize].limit(step.length());
            self.add_row([corner, pin], side ^ u32::from(end == 0));
        }
        let mut from = self.corner(points[0], true);
        for (place, pair) in (1..).zip(points.windows(2)) {
            let to = self.corner(pair[1], place == last);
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
        let ends = [self.corner(from, true), self.corner(to, true)];
        self.join(ends, [from, to], 0);
    }

    fn join(&mut self, [mut last, end]: [u32; 2], [from, to]: [DVec2; 2], side: Side) {
        let longest = (LONGEST_SHARE * self.domain.size.max_element())
            .max(self.domain.size.min_element().min(40.0 * self.grain.least) / 4.0);
        let pieces = (from.distance(to) / longest.min(self.domain.size.x / 4.0)).ceil();
        for piece in 1..pieces as u32 {
            let next = self.corner(from.lerp(to, f64::from(piece) / pieces), false);
            self.add_row([std::mem::replace(&mut last, next), next], side);
        }
        self.add_row([last, end], side);
    }

    fn add_row(&mut self, ends: [u32; 2], side: Side) {
        let [from, to] = ends.map(|end| self.corners[end as usize]);
        let run = self.domain.shortest(to.disc.centre - from.disc.centre);
        let Some(way) = run.try_normalize() else { return };
        if !to.is_pinned {
            ends.into_iter().for_each(|end| self.corners[end as usize].limit(WIDEST * run.length()));
        }
        self.rows.push(Row {
            ends,
            side,
            from: from.disc.centre,
            way,
            length: run.length(),
            posts: Vec::new(),
            widest: 0.0,
        });
    }

    /// The seeds of each post, and the side of the first.
    pub fn pairs(&self) -> impl Iterator<Item = ([DVec2; 2], Side)> {
        self.rows.iter().flat_map(|row| row.posts.iter().map(move |post| (row.pair(post), row.side)))
    }

    /// No other seed may lie in one of these.
    pub fn circles(&self) -> impl Iterator<Item = Circle> {
        let corners = self.corners.iter().filter(|corner| !corner.is_pinned).map(|corner| corner.disc);
        let gaps = self.rows.iter().flat_map(Row::discs);
        corners.chain(gaps.map(|disc| Circle { centre: self.domain.wrapped(disc.centre), ..disc }))
    }

    /// Whether each of `points` is in one of the circles, once `resized` has given that another radius.
    pub fn buries(&self, points: &[DVec2], resized: impl Fn(f64) -> f64) -> Vec<bool> {
        let (strips, mut is_buried) =
            (Strips::new(self.domain, points.iter().copied().zip(0..)), vec![false; points.len()]);
        for Circle { centre, radius } in self.circles() {
            let reach = resized(radius);
            let inside = strips.around(centre, DVec2::splat(reach)).filter(|(step, _)| step.length() < reach);
            inside.for_each(|(_, point)| is_buried[point as usize] = true);
        }
        is_buried
    }

    /// Seeds for the room between the borders. The nearest are `coarseness` times as far apart as they can be.
    pub fn filling(&self, coarseness: f64) -> Vec<DVec2> {
        let side = (coarseness * self.domain.size.max_element() / f64::from(FILL_SQUARES)).max(60.0 * self.grain.least);
        let mut taken = Squares::new(self.domain, side);
        self.circles().for_each(|disc| taken.mark(disc.centre, disc.radius));
        [taken.fill(), self.guards()].concat()
    }

    /// Seeds close around the discs that were too small to be searched. A seed in one may have no other between it
    /// and open ground, and these keep its cell from reaching far.
    fn guards(&self) -> Vec<DVec2> {
        let (domain, side) = (self.domain, GUARD_SPACING * self.grain.least);
        let unsearched = self.circles().filter(|disc| disc.radius <= self.grain.harmless());
        let squares = sorted(unsearched.map(|disc| (disc.centre / side).round().as_i64vec2().to_array()));
        let around = |[x, y]: [i64; 2]| [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]];
        let guards = sorted(squares.into_iter().flat_map(around)).into_iter();
        let guards = guards.map(|[x, y]| domain.wrapped(DVec2::new(x as f64, y as f64) * side));
        let guards = Vec::from_iter(guards.filter(|&guard| domain.contains(guard)));
        let is_buried = self.buries(&guards, |radius| radius + self.grain.nearest);
        guards.into_iter().zip(is_buried).filter_map(|(guard, is_buried)| (!is_buried).then_some(guard)).collect()
    }
}
