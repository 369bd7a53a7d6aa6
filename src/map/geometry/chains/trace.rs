//! Joins the edges of the cells into chains, in map space.

use std::{collections::HashSet, ops::Range};

use glam::DVec2;

use crate::{
    ProvinceId,
    map::geometry::{Edge, Geometry},
};

/// Ends are one point if they agree to this share of the map's size. Rounding sets them a million times nearer.
const WELD: f64 = 1.0 / (1 << 28) as f64;
/// A warped map gets about this many points at most. Past that, more of the bending is left until it is drawn.
const MOST_POINTS: f64 = 2e6;

/// The polyline between two junctions, with the province on each side. It lies inside the map, and ends at the seam.
#[derive(Clone, Debug)]
pub(crate) struct Chain {
    /// The places of the provinces: the first is on the side that `perp` points to, and is the earlier.
    pub sides: [u32; 2],
    /// Numbers that it shares with the chains that it meets. A ring has one twice.
    pub junctions: [u32; 2],
    pub points: Range<usize>,
}

impl Chain {
    /// The place of its first point, or of its last.
    fn end(&self, end: usize) -> usize {
        [self.points.start, self.points.end - 1][end]
    }
}

pub(super) struct Traced {
    pub chains: Vec<Chain>,
    pub points: Vec<DVec2>,
    /// How far apart the points of a warped edge are, in seed space.
    pub step: f64,
}

/// Each edge between two provinces, once.
fn edges(geometry: &Geometry, cells: impl Iterator<Item = u32>) -> impl Iterator<Item = (ProvinceId, Edge)> {
    cells.flat_map(|cell| {
        let own = geometry.cells[cell as usize].province;
        geometry.borders_of(cell).filter(move |edge| edge.across > own).map(move |edge| (own, edge))
    })
}

pub(super) fn trace(geometry: &Geometry) -> Traced {
    let edges = || edges(geometry, 0..geometry.cells.len() as u32);
    let step = geometry.warp.as_ref().map_or(f64::INFINITY, |warp| {
        (warp.spacing / 2.0).max(edges().map(|(_, edge)| edge.from.distance(edge.to)).sum::<f64>() / MOST_POINTS)
    });
    Traced::of(geometry, edges(), step, &HashSet::new())
}

/// What stands for a point, and for all that are one with it.
fn key(point: DVec2, geometry: &Geometry) -> u64 {
    // The offset keeps round numbers from lying between two keys.
    bytemuck::cast((point / (geometry.domain.size.max_element() * WELD) + 0.381_966).as_uvec2().to_array())
}

impl Traced {
    /// No chain runs on through one of `stops`.
    fn of(
        geometry: &Geometry,
        edges: impl Iterator<Item = (ProvinceId, Edge)>,
        step: f64,
        stops: &HashSet<u64>,
    ) -> Self {
        let mut pieces = Self { chains: Vec::new(), points: Vec::new(), step };
        edges.for_each(|(own, edge)| pieces.add(geometry, [own.place, edge.across.place], &edge));
        let Self { chains, points, .. } = &mut pieces;
        chains.retain(|chain| key(points[chain.end(0)], geometry) != key(points[chain.end(1)], geometry));
        let junctions = pieces.weld(geometry);
        pieces.joined(junctions, |point| !stops.is_empty() && stops.contains(&key(point, geometry)))
    }

    /// Adds the chains that have a touched province on both sides.
    pub fn add_between(&mut self, geometry: &Geometry, is_touched: &[bool]) {
        let beside = self.chains.iter().filter(|chain| chain.sides.iter().any(|&side| is_touched[side as usize]));
        let stops = beside.flat_map(|chain| [0, 1].map(|end| key(self.points[chain.end(end)], geometry))).collect();
        let cells = geometry.provinces().filter(|it| is_touched[it.index()]).flat_map(|it| geometry.cells_of(it));
        let edges = edges(geometry, cells.copied()).filter(|(_, edge)| is_touched[edge.across.index()]);
        let new = Self::of(geometry, edges, self.step, &stops);
        new.chains.iter().for_each(|chain| self.push(chain, &new.points));
        self.weld(geometry);
    }

    /// Adds a chain that has its points among `points`.
    pub fn push(&mut self, chain: &Chain, points: &[DVec2]) {
        let first = self.points.len();
        self.points.extend_from_slice(&points[chain.points.clone()]);
        self.chains.push(Chain { points: first..self.points.len(), ..*chain });
    }

    /// Adds the parts of `edge` that show, each as a chain of its own.
    fn add(&mut self, geometry: &Geometry, sides: [u32; 2], edge: &Edge) {
        let domain = geometry.domain;
        let slack = domain.size.max_element() * WELD / 1000.0;
        let at = |share: f64| {
            let point = geometry.to_map_space(edge.from.lerp(edge.to, share));
            let lap = if domain.wrap { ((point.x + slack) / domain.size.x).floor() } else { 0.0 };
            let point = point - DVec2::X * lap * domain.size.x;
            let held = point.clamp(DVec2::ZERO, domain.size);
            (held, ((held - point).abs().max_element() < 2.0 * slack).then_some(lap))
        };
        let (mut first, mut share, (start, mut lap)) = (self.points.len(), 0.0, at(0.0));
        self.points.extend(lap.map(|_| start));
        let steps = (edge.from.distance(edge.to) / self.step).ceil().max(1.0);
        for goal in (1..=steps as u32).map(|step| f64::from(step) / steps) {
            let (end, last_lap) = at(goal);
            while lap != last_lap {
                let mut beyond = goal;
                for _ in 0..48 {
                    let middle = (share + beyond) / 2.0;
                    *if at(middle).1 == lap { &mut share } else { &mut beyond } = middle;
                }
                self.points.extend(lap.map(|_| at(share).0));
                first = self.end_piece(sides, first);
                (share, lap) = (beyond, at(beyond).1);
                self.points.extend(lap.map(|_| at(share).0));
            }
            self.points.extend(lap.map(|_| end));
            share = goal;
        }
        self.end_piece(sides, first);
    }

    fn end_piece(&mut self, sides: [u32; 2], first: usize) -> usize {
        let points = first..self.points.len();
        self.chains.extend((points.len() > 1).then_some(Chain { sides, junctions: [0; 2], points }));
        self.points.len()
    }

    /// Numbers the ends, and makes those that meet equal to the bit. Gives the count.
    fn weld(&mut self, geometry: &Geometry) -> usize {
        let mut ends: Vec<(u64, u32)> = (0..2 * self.chains.len())
            .map(|at| (key(self.points[self.chains[at / 2].end(at % 2)], geometry), at as u32))
            .collect();
        ends.sort_unstable();
        let mut count = 0;
        for together in ends.chunk_by(|a, b| a.0 == b.0) {
            let mut point = None;
            for at in together.iter().map(|end| end.1 as usize) {
                let place = self.chains[at / 2].end(at % 2);
                self.points[place] = *point.get_or_insert(self.points[place]);
                self.chains[at / 2].junctions[at % 2] = count as u32;
            }
            count += 1;
        }
        count
    }

    /// Runs pieces together wherever just two meet.
    fn joined(self, junctions: usize, is_stop: impl Fn(DVec2) -> bool) -> Self {
        // For each junction: how many ends it has, and a piece that starts there and one that ends there.
        let mut meetings = vec![(0_u32, [u32::MAX; 2]); junctions];
        for (place, piece) in (0..).zip(&self.chains) {
            for (end, &junction) in piece.junctions.iter().enumerate() {
                meetings[junction as usize].0 += 1;
                meetings[junction as usize].1[end] = place;
            }
        }
        let beside = |place: usize, end: usize| {
            let (piece, other) = (&self.chains[place], 1 - end);
            let (count, pieces) = meetings[piece.junctions[end] as usize];
            let next = pieces[other] as usize;
            let goes_on = count == 2 && self.chains.get(next).is_some_and(|next| next.sides == piece.sides);
            (goes_on && !is_stop(self.points[piece.end(end)])).then_some(next)
        };
        let (mut chains, mut points) = (Vec::new(), Vec::with_capacity(self.points.len() - self.chains.len() / 2));
        let mut is_used = vec![false; self.chains.len()];
        for place in 0..self.chains.len() {
            if is_used[place] {
                continue;
            }
            let earlier = std::iter::successors(beside(place, 0), |&at| beside(at, 0));
            let start = earlier.take_while(|&at| at != place).last().unwrap_or(place);
            let mut chain = Chain { points: points.len()..points.len(), ..self.chains[start].clone() };
            points.push(self.points[self.chains[start].points.start]);
            for at in std::iter::successors(Some(start), |&at| beside(at, 1).filter(|&next| next != start)) {
                let piece = &self.chains[at];
                points.extend_from_slice(&self.points[piece.points.start + 1..piece.points.end]);
                (is_used[at], chain.junctions[1], chain.points.end) = (true, piece.junctions[1], points.len());
            }
            chains.push(chain);
        }
        points.shrink_to_fit();
        Self { chains, points, step: self.step }
    }
}
