//! From the rings of provinces to chains that neighbours share, with the slivers between them closed.

use std::collections::HashMap;

use glam::DVec2;

use crate::{
    import::outline::{Chain, NONE, strips::Strips},
    map::geometry::{
        Domain,
        polygon::{distance_to_segment, sides},
    },
};

/// Vertices are rounded to this many steps along the map.
const STEPS: f64 = 8e6;
/// A gap or an overlap is closed if it is narrower than this share of the segments beside it, and that share of the
/// map.
const SLIVER_OF_SEGMENT: f64 = 0.04;
const SLIVER_OF_MAP: f64 = 1.0 / 1000.0;

/// Rings of numbered vertices, each with its province.
pub(in crate::import) struct Rings {
    domain: Domain,
    points: Vec<DVec2>,
    numbers: HashMap<[i32; 2], u32>,
    rings: Vec<(u32, Vec<u32>)>,
}

/// A segment from the lower vertex to the higher, with its sides as in a chain.
type Segment = ([u32; 2], [u32; 2]);

impl Rings {
    pub fn new(domain: Domain) -> Self {
        Self { domain, points: Vec::new(), numbers: HashMap::new(), rings: Vec::new() }
    }

    pub fn add(&mut self, province: u32, ring: &[DVec2]) {
        let (size, steps) = (self.domain.size, (self.domain.size / self.domain.size.max_element() * STEPS).round());
        let number = |point: &DVec2| {
            let place = (*point / size * steps).round();
            *self.numbers.entry(place.as_ivec2().into()).or_insert_with(|| {
                self.points.push(place / steps * size);
                self.points.len() as u32 - 1
            })
        };
        let ring = ring.iter().map(number).collect();
        self.rings.push((province, ring));
    }

    /// Each segment once, but for those that have one province on both sides.
    fn segments(&self) -> Vec<Segment> {
        let halves = self.rings.iter().flat_map(|(province, ring)| {
            sides(ring).map(move |(from, to)| ([from.min(to), from.max(to)], *province, from > to))
        });
        let mut halves: Vec<_> = halves.filter(|(ends, ..)| ends[0] != ends[1]).collect();
        halves.sort_unstable();
        let (mut segments, mut claims) = (Vec::new(), [Vec::new(), Vec::new()]);
        for same in halves.chunk_by(|a, b| a.0 == b.0) {
            for &(_, province, is_turned) in same {
                if claims[usize::from(!is_turned)].pop_if(|other| *other == province).is_none() {
                    claims[usize::from(is_turned)].push(province);
                }
            }
            while claims.iter().any(|side| !side.is_empty()) {
                segments.push((same[0].0, claims.each_mut().map(|side| side.pop().unwrap_or(NONE))));
            }
        }
        segments
    }

    /// Makes neighbours whose outlines nearly agree share them: near vertices merge, and the rest are put into the
    /// segments that pass by them.
    pub fn close_gaps(&mut self, tolerance: f64) {
        for is_merging in [true, false] {
            let loose: Vec<Segment> = self.segments().into_iter().filter(|(_, sides)| sides.contains(&NONE)).collect();
            let run = |[from, to]: [u32; 2]| self.points[to as usize] - self.points[from as usize];
            let slack = |ends: [u32; 2]| {
                (SLIVER_OF_SEGMENT * run(ends).length())
                    .max(tolerance)
                    .min(SLIVER_OF_MAP * self.domain.size.max_element())
            };
            // The province of each loose vertex, and how far it may move.
            let mut ends: HashMap<u32, (u32, f64)> = HashMap::new();
            for &(segment, sides) in &loose {
                for end in segment {
                    let entry = ends.entry(end).or_insert((sides[0].min(sides[1]), 0.0));
                    entry.1 = entry.1.max(slack(segment));
                }
            }
            let flat = Domain { wrap: false, ..self.domain };
            let strips = Strips::new(flat, ends.keys().map(|&end| (self.points[end as usize], end)));
            let (mut merges, mut detours) = (HashMap::new(), HashMap::new());
            for &(segment, sides) in &loose {
                let (half, slack) = (run(segment) / 2.0, slack(segment));
                let near = strips.around(self.points[segment[0] as usize] + half, half.abs() + slack);
                let is_drawn_in = |(step, end): &(DVec2, u32)| {
                    !segment.contains(end)
                        && !sides.contains(&ends[end].0)
                        && distance_to_segment(*step, -half, half) < slack.min(ends[end].1)
                };
                let mut near: Vec<(DVec2, u32)> = near.filter(is_drawn_in).collect();
                near.sort_by(|a, b| a.0.dot(half).total_cmp(&b.0.dot(half)).then(a.1.cmp(&b.1)));
                for (own, at) in segment.into_iter().zip([-half, half]) {
                    let twin = near
                        .iter()
                        .filter(|(step, _)| step.distance(at) < slack)
                        .min_by_key(|(step, _)| step.distance(at).to_bits());
                    merges.extend(twin.filter(|twin| twin.1 < own).map(|twin| (own, twin.1)));
                }
                near.retain(|(step, _)| step.dot(half).abs() < half.length_squared());
                detours.extend(
                    (!near.is_empty()).then(|| (segment, near.into_iter().map(|(_, end)| end).collect::<Vec<_>>())),
                );
            }
            for (_, ring) in &mut self.rings {
                *ring = if is_merging {
                    ring.iter()
                        .filter_map(|&end| std::iter::successors(Some(end), |end| merges.get(end).copied()).last())
                        .collect()
                } else {
                    let with_detour = |(from, to): (u32, u32)| {
                        let mut via = detours.get(&[from.min(to), from.max(to)]).cloned().unwrap_or_default();
                        if from > to {
                            via.reverse();
                        }
                        std::iter::once(from).chain(via)
                    };
                    sides(ring).flat_map(with_detour).collect()
                };
            }
        }
    }

    pub fn chains(&self) -> Vec<Chain> {
        let segments = self.segments();
        let mut touching: Vec<(u32, u32)> =
            (0..).zip(&segments).flat_map(|(index, (ends, _))| ends.map(|end| (end, index))).collect();
        touching.sort_unstable();
        let touching = crate::map::geometry::Lists::from_sorted(self.points.len(), &touching);
        // A segment as it leaves `from`: where it goes, and its sides.
        let leaving = |from: u32, segment: u32| {
            let (ends, [left, right]) = segments[segment as usize];
            if ends[0] == from { (ends[1], [left, right]) } else { (ends[0], [right, left]) }
        };
        let is_junction = |vertex: u32| match *touching.of(vertex as usize) {
            [a, b] => leaving(vertex, a).1.into_iter().rev().ne(leaving(vertex, b).1),
            _ => true,
        };
        let (mut chains, mut is_used) = (Vec::new(), vec![false; segments.len()]);
        let vertices = 0..self.points.len() as u32;
        for start in vertices.clone().filter(|&vertex| is_junction(vertex)).chain(vertices) {
            let mut take = |vertex: u32| {
                touching
                    .of(vertex as usize)
                    .iter()
                    .copied()
                    .find(|&segment| !std::mem::replace(&mut is_used[segment as usize], true))
            };
            while let Some((mut at, sides)) = take(start).map(|segment| leaving(start, segment)) {
                let mut points = vec![self.points[start as usize], self.points[at as usize]];
                while let Some(segment) = (!is_junction(at)).then(|| take(at)).flatten() {
                    at = leaving(at, segment).0;
                    points.push(self.points[at as usize]);
                }
                chains.push(Chain { points, sides });
            }
        }
        chains
    }
}
