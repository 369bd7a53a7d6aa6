//! A short way between two neighbours' anchors: the corridor through their cells, pulled straight in map space.

use glam::DVec2;

use super::{
    Edge, Geometry,
    boxes::{Bounds, BoxTree},
    polygon::distance_between_segments,
};
use crate::ProvinceId;

/// The way is cut into about this many steps, whose ends are the corners that it may keep.
const STEPS: f64 = 64.0;
/// It is pulled this often, from each end in turn. The number is even, so that it ends up facing forward.
const PULLS: usize = 4;

/// The borders of two provinces with all others, in seed space.
struct Walls<'a> {
    geometry: &'a Geometry,
    edges: Vec<Edge>,
    tree: BoxTree,
    /// What a way keeps from them, so that it is still inside as 32-bit floats.
    clearance: f64,
}

impl<'a> Walls<'a> {
    fn new(geometry: &'a Geometry, pair: [ProvinceId; 2]) -> Self {
        let around = pair.into_iter().flat_map(|province| geometry.edges_around(province));
        let edges: Vec<Edge> = around.filter(|edge| !pair.contains(&edge.across)).collect();
        let tree = BoxTree::new(edges.iter().map(|edge| Bounds::around([edge.from, edge.to])).collect());
        Self { geometry, edges, tree, clearance: 20.0 * geometry.domain.grain() }
    }

    /// The most that the warp bends a line of `length`. Its `bend` is measured one way only, hence the room to spare.
    fn stray(&self, length: f64) -> f64 {
        self.geometry.warp.as_ref().map_or(0.0, |warp| (warp.bend * length * length / 2.0).min(3.0 * warp.amplitude))
    }

    /// Whether a straight line of map space keeps clear.
    fn allow(&self, from: DVec2, to: DVec2) -> bool {
        let (domain, stray) = (&self.geometry.domain, self.stray(from.distance(to)));
        let (line, margin) = ([from, to].map(|end| self.geometry.to_seed_space(end)), stray + self.clearance);
        let home = domain.wrapped(line[0]) - line[0];
        let is_near = (if domain.wrap { -1..=1 } else { 0..=0 }).any(|lap| {
            let line = line.map(|end| end + home + DVec2::X * domain.size.x * f64::from(lap));
            self.tree.any(
                |bounds| bounds.grown(margin).is_met_by(line[0], line[1]),
                |at| distance_between_segments(line, [self.edges[at].from, self.edges[at].to]) < margin,
            )
        });
        let middle = (from + to) / 2.0;
        !is_near || (stray > self.clearance && self.allow(from, middle) && self.allow(middle, to))
    }

    /// Adds the points of the map that follow a leg of seed space closely enough, short of its start.
    fn follow(&self, from: DVec2, to: DVec2, way: &mut Vec<DVec2>) {
        let [start, end] = [from, to].map(|end| self.geometry.on_map(end));
        if self.stray(from.distance(to)) <= self.clearance || self.allow(start, end) {
            way.push(end);
        } else {
            self.follow(from, (from + to) / 2.0, way);
            self.follow((from + to) / 2.0, to, way);
        }
    }

    /// Leaves out the corners that can be cut.
    fn pull(&self, way: &[DVec2]) -> Vec<DVec2> {
        let farthest = |&from: &usize| {
            let mut spans = std::iter::successors(Some(way.len() - 1 - from), |span| Some(span * 7 / 8));
            let span = spans.find(|&span| span <= 1 || self.allow(way[from], way[from + span]))?;
            (span > 0).then_some(from + span)
        };
        std::iter::successors(Some(0), farthest).map(|at| way[at]).collect()
    }
}

/// The same way, with more corners to choose from.
fn divided(way: &[DVec2]) -> Vec<DVec2> {
    let longest = super::polygon::length(way) / STEPS;
    let legs = way.windows(2).flat_map(|leg| {
        let steps = (leg[0].distance(leg[1]) / longest).ceil();
        (0..steps as u32).map(move |step| leg[0].lerp(leg[1], f64::from(step) / steps))
    });
    legs.chain(way.last().copied()).collect()
}

impl Geometry {
    /// In map space, and running on across the seam.
    pub fn way(&self, from: ProvinceId, to: ProvinceId) -> Option<Vec<DVec2>> {
        self.neighbours(from).binary_search(&to).ok()?;
        let (start, goal) = (self.anchor(from)?.as_dvec2(), self.anchor(to)?.as_dvec2());
        let walls = Walls::new(self, [from, to]);
        let copy_near = |point: DVec2| goal - self.domain.laps(goal - point);
        if walls.allow(start, copy_near(start)) {
            return Some(vec![start, copy_near(start)]);
        }
        let mut way = vec![start];
        for leg in self.corridor([from, to], self.to_seed_space(start), self.to_seed_space(goal))?.windows(2) {
            walls.follow(leg[0], leg[1], &mut way);
        }
        let end = way.last_mut()?;
        *end = copy_near(*end);
        for _ in 0..PULLS {
            way = walls.pull(&divided(&way));
            way.reverse();
        }
        Some(walls.pull(&way))
    }
}
