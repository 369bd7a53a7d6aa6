//! From the rings of provinces to chains that neighbours share.

use std::collections::HashMap;

use glam::DVec2;

use crate::{
    import::seeding::{Chain, NONE},
    map::geometry::{Domain, polygon::sides},
};

/// Vertices are rounded to this many steps along the map.
const STEPS: f64 = 8e6;

/// Rings of numbered vertices, each with its province.
pub(in crate::import) struct Rings {
    pub(super) domain: Domain,
    pub(super) points: Vec<DVec2>,
    numbers: HashMap<[i32; 2], u32>,
    pub(super) rings: Vec<(u32, Vec<u32>)>,
}

/// A segment from the lower vertex to the higher, with its sides as in a chain.
pub(in crate::import) type Segment = ([u32; 2], [u32; 2]);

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
    pub(super) fn segments(&self) -> Vec<Segment> {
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

    pub fn chains(&self) -> Vec<Chain> {
        chains(&self.points, &self.segments())
    }
}

/// Joins `segments` wherever just two meet that have the same sides.
pub(in crate::import) fn chains(vertices: &[DVec2], segments: &[Segment]) -> Vec<Chain> {
    let mut touching: Vec<(u32, u32)> =
        (0..).zip(segments).flat_map(|(index, (ends, _))| ends.map(|end| (end, index))).collect();
    touching.sort_unstable();
    let touching = crate::map::geometry::Lists::from_sorted(vertices.len(), &touching);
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
    let all = 0..vertices.len() as u32;
    for start in all.clone().filter(|&vertex| is_junction(vertex)).chain(all) {
        let mut take = |vertex: u32| {
            let mut own = touching.of(vertex as usize).iter().copied();
            own.find(|&segment| !std::mem::replace(&mut is_used[segment as usize], true))
        };
        while let Some((mut at, sides)) = take(start).map(|segment| leaving(start, segment)) {
            let mut points = vec![vertices[start as usize], vertices[at as usize]];
            while let Some(segment) = (!is_junction(at)).then(|| take(at)).flatten() {
                at = leaving(at, segment).0;
                points.push(vertices[at as usize]);
            }
            chains.push(Chain { points, sides });
        }
    }
    chains
}
