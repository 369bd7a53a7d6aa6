//! The borders as polylines, at every level of detail. They follow from the seeds, and hold no owner.

mod retrace;
mod simplify;
mod trace;

use std::{ops::Range, sync::OnceLock};

use glam::{DVec2, DVec3};

pub(crate) use self::{
    retrace::Retracing,
    simplify::{Level, tolerance},
    trace::Chain,
};
use super::{
    Domain, Geometry, Lists,
    boxes::{Bounds, BoxTree},
    polygon::{distance_to_segment, nearest_on_segment},
    sorted,
};

/// A point of a chain, as one level has it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Vertex {
    pub position: DVec2,
    /// The way to where the next coarser level passes.
    pub shift: DVec2,
    /// How far along the chain it lies, in this level and in that one.
    pub arcs: DVec2,
    /// What a path says of this point.
    pub weight: f64,
    /// Whether the way here from the last vertex is one straight line of seed space, which the warp may bend.
    may_bend: bool,
}

/// A chain with no provinces beside it.
pub(crate) struct Polyline {
    /// Stands for both of its sides.
    pub side: u32,
    /// Each with its weight as z.
    pub points: Vec<DVec3>,
}

#[derive(Debug)]
pub(crate) struct Chains {
    pub chains: Vec<Chain>,
    pub points: Vec<DVec2>,
    /// One for each point of a [`Polyline`], and the greatest.
    weights: Vec<f64>,
    pub most_weight: f64,
    /// For each point, the coarsest level that has it.
    levels: Vec<Level>,
    /// About how far the warp takes a border from the line between two points.
    sag: f64,
    /// How far apart the points of a warped edge are, in seed space.
    step: f64,
    tree: BoxTree,
    /// The chains of each province. Drawing does not need them.
    by_side: OnceLock<Lists<u32>>,
}

impl Chains {
    pub fn new(geometry: &Geometry) -> Self {
        let trace::Traced { chains, points, step } = trace::trace(geometry);
        let sag = geometry.warp.as_ref().map_or(0.0, |warp| (warp.bend * step * step / 8.0).min(2.0 * warp.amplitude));
        Self { step, ..Self::simplified(chains, points, sag, geometry.domain) }
    }

    pub fn of_lines(lines: impl Iterator<Item = Polyline>, domain: Domain) -> Self {
        let (mut chains, mut points, mut weights) = (Vec::new(), Vec::new(), Vec::new());
        for (place, line) in (0..).zip(lines) {
            let span = points.len()..points.len() + line.points.len();
            chains.push(Chain { sides: [line.side; 2], junctions: [2 * place, 2 * place + 1], points: span });
            points.extend(line.points.iter().map(|point| point.truncate()));
            weights.extend(line.points.iter().map(|point| point.z));
        }
        let most_weight = weights.iter().copied().fold(0.0, f64::max);
        Self { weights, most_weight, ..Self::simplified(chains, points, 0.0, domain) }
    }

    fn simplified(chains: Vec<Chain>, points: Vec<DVec2>, sag: f64, domain: Domain) -> Self {
        let levels = simplify::levels(&chains, &points, &[], tolerances(sag, domain));
        Self::with_levels(chains, points, levels, sag)
    }

    fn with_levels(chains: Vec<Chain>, points: Vec<DVec2>, levels: Vec<Level>, sag: f64) -> Self {
        let bounds = chains.iter().map(|chain| Bounds::around(points[chain.points.clone()].iter().copied()));
        let (weights, most_weight) = Default::default();
        Self {
            tree: BoxTree::new(bounds.collect()),
            weights,
            most_weight,
            chains,
            points,
            levels,
            sag,
            step: f64::INFINITY,
            by_side: OnceLock::new(),
        }
    }

    /// The chains that have the province at `place` on one side.
    pub fn beside(&self, place: u32) -> impl Iterator<Item = &Chain> {
        let by_side = self.by_side.get_or_init(|| {
            let pairs = sorted((0..).zip(&self.chains).flat_map(|(at, chain)| chain.sides.map(|side| (side, at))));
            Lists::from_sorted(pairs.last().map_or(0, |last| last.0 as usize + 1), &pairs)
        });
        by_side.of(place as usize).iter().map(|&at| &self.chains[at as usize])
    }

    /// Calls `found` with the place of each chain that may come into `region`.
    pub fn search(&self, region: Bounds, found: impl FnMut(usize)) {
        self.tree.search(region.grown(4.0 * self.sag), found);
    }

    /// The points that `chain` has at `level`.
    pub fn points_at(&self, chain: &Chain, level: Level) -> Vec<DVec2> {
        chain.points.clone().filter(|&at| self.levels[at] >= level).map(|at| self.points[at]).collect()
    }

    /// Replaces `vertices` with those that `chain` has at `level`.
    pub fn detail(&self, chain: &Chain, level: Level, vertices: &mut Vec<Vertex>) {
        vertices.clear();
        let (mut last, mut shared) = (chain.points.start, 0);
        for at in chain.points.clone().filter(|&at| self.levels[at] >= level) {
            let (position, behind) = (self.points[at], vertices.last().copied());
            let arc = behind.map_or(0.0, |behind| behind.arcs.x + behind.position.distance(position));
            let may_bend = self.sag > 0.0 && at == std::mem::replace(&mut last, at) + 1;
            let weight = self.weights.get(at).copied().unwrap_or_default();
            vertices.push(Vertex { position, shift: DVec2::ZERO, arcs: DVec2::X * arc, weight, may_bend });
            if self.levels[at] > level {
                let from = vertices[shared];
                for vertex in &mut vertices[shared + 1..] {
                    let foot = nearest_on_segment(vertex.position, from.position, position);
                    vertex.shift = foot - vertex.position;
                    vertex.arcs.y = from.arcs.y + foot.distance(from.position);
                }
                shared = vertices.len() - 1;
            }
        }
    }
}

/// Few points are in view at a zoom that would need a finer level, and few pixels at one for a coarser.
fn tolerances(sag: f64, domain: Domain) -> Range<f64> {
    let size = domain.size.max_element();
    (sag / 2.0).max(size * 1e-5)..size / 256.0
}

/// Cuts the segments of one level into short pieces that follow the warp.
pub(crate) struct Cutter<'a> {
    pub geometry: &'a Geometry,
    pub chains: &'a Chains,
    pub level: Level,
    /// Pieces that are clear of this are left out. The rest come out the same, whatever it is.
    pub region: Bounds,
    pub longest: f64,
}

impl Cutter<'_> {
    pub fn cut(&self, from: &Vertex, to: &Vertex, piece: &mut impl FnMut(&Vertex, &Vertex)) {
        let length = from.position.distance(to.position);
        let stray =
            if to.may_bend { length.max(4.0 * self.chains.sag * f64::from(length > self.chains.sag)) } else { 0.0 };
        if !Bounds::around([from.position, to.position]).grown(stray).touches(self.region) {
            return;
        }
        let (mut position, mut is_straight) = ((from.position + to.position) / 2.0, true);
        if to.may_bend && 16.0 * self.chains.sag.min(length) > tolerance(self.level) {
            let [start, end, middle] = [from.position, to.position, position].map(|at| self.geometry.to_seed_space(at));
            is_straight = distance_to_segment(middle, start, end) < tolerance(self.level) / 3.0;
            if !is_straight || length > self.longest {
                position = self.geometry.to_map_space((start + end) / 2.0);
            }
        }
        // Rounding ends the halving, should nothing else.
        let is_halved = position.distance(from.position).max(position.distance(to.position)) < 0.99 * length;
        if (is_straight && length <= self.longest) || !is_halved {
            return piece(from, to);
        }
        let (shift, arcs) = ((from.shift + to.shift) / 2.0, (from.arcs + to.arcs) / 2.0);
        let middle = Vertex { position, shift, arcs, weight: (from.weight + to.weight) / 2.0, ..*to };
        self.cut(from, &middle, piece);
        self.cut(&middle, to, piece);
    }
}
