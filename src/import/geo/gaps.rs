//! Makes neighbours whose borders nearly agree share them.

use std::collections::{HashMap, HashSet};

use glam::DVec2;

use super::weave::{Rings, Segment};
use crate::{
    edit::discs::strips::Strips,
    import::seeding::NONE,
    map::geometry::{
        Domain,
        polygon::{distance_to_segment, sides, signed_area},
    },
};

/// A gap or an overlap is closed if it is narrower than the first share of the segments beside it, and the second of
/// the map.
const SLIVER_SHARES: [f64; 2] = [0.04, 1.0 / 1000.0];
/// The same, where neighbours were simplified one by one...
const RAGGED_SHARES: [f64; 2] = [0.2, 1.0 / 200.0];
/// ...and then no wider than this many times the median distance between them.
const RAGGED_MEDIANS: f64 = 6.0;
/// They were, if at least one in so many of the vertices beside another's border lie inside it, and there are so many
/// of those for each province.
const INSIDE_ONE_IN: usize = 5;
const INSIDE_A_PROVINCE: f64 = 0.5;
const RAGGED_ROUNDS: usize = 3;
/// A ring's vertices stay put if merging them would leave it less than this share of its area.
const KEPT_SHARE: f64 = 0.5;

fn merged(ring: &[u32], merges: &HashMap<u32, u32>) -> Vec<u32> {
    ring.iter().filter_map(|&end| std::iter::successors(Some(end), |end| merges.get(end).copied()).last()).collect()
}

impl Rings {
    /// The ends of each segment that no neighbour shares.
    pub fn shores(&self) -> Vec<[DVec2; 2]> {
        self.loose().into_iter().map(|(ends, _)| ends.map(|end| self.points[end as usize])).collect()
    }

    fn loose(&self) -> Vec<Segment> {
        self.segments().into_iter().filter(|(_, sides)| sides.contains(&NONE)).collect()
    }

    fn run(&self, [from, to]: [u32; 2]) -> DVec2 {
        self.points[to as usize] - self.points[from as usize]
    }

    fn area(&self, ring: &[u32]) -> f64 {
        signed_area(&Vec::from_iter(ring.iter().map(|&end| self.points[end as usize]))).abs()
    }

    fn widest(&self, segment: [u32; 2], [of_segment, of_map]: [f64; 2]) -> f64 {
        (of_segment * self.run(segment).length()).min(of_map * self.domain.size.max_element())
    }

    fn strips(&self, vertices: impl Iterator<Item = u32>) -> Strips {
        Strips::new(Domain { wrap: false, ..self.domain }, vertices.map(|end| (self.points[end as usize], end)))
    }

    /// How far neighbours stray from each other, if they weave in and out. Across a strait they keep to one side.
    pub fn raggedness(&self, tolerance: f64) -> f64 {
        let loose = self.loose();
        let owners: HashMap<u32, u32> =
            loose.iter().flat_map(|&(ends, [left, right])| ends.map(|end| (end, left.min(right)))).collect();
        let (strips, mut strays, mut inside) = (self.strips(owners.keys().copied()), Vec::new(), 0);
        for &(segment, [left, right]) in &loose {
            let (half, reach) = (self.run(segment) / 2.0, self.widest(segment, RAGGED_SHARES));
            for (step, end) in strips.around(self.points[segment[0] as usize] + half, half.abs() + reach) {
                let (off, is_beside) = (half.normalize().perp_dot(step), step.dot(half).abs() < half.length_squared());
                if is_beside && (tolerance..reach).contains(&off.abs()) && owners[&end] != left.min(right) {
                    strays.push(off.abs());
                    inside += usize::from((off > 0.0) == (right == NONE));
                }
            }
        }
        let provinces = owners.into_values().collect::<HashSet<u32>>().len();
        let is_two_sided = inside.min(strays.len() - inside) * INSIDE_ONE_IN >= strays.len();
        strays.sort_by(f64::total_cmp);
        let median = strays.get(strays.len() / 2);
        median
            .filter(|_| is_two_sided && inside as f64 >= INSIDE_A_PROVINCE * provinces as f64)
            .map_or(0.0, |median| RAGGED_MEDIANS * median)
    }

    /// Near vertices merge, and the rest are put into the segments that pass by them.
    pub fn close_gaps(&mut self, tolerance: f64, ragged: f64) {
        // A round merges vertices in pairs, and ragged borders have a cluster of them wherever several provinces meet.
        let rounds = if ragged > 0.0 { RAGGED_ROUNDS } else { 1 };
        for is_merging in std::iter::repeat_n(true, rounds).chain([false]) {
            let loose = self.loose();
            let slack = |segment: [u32; 2]| {
                self.widest(segment, SLIVER_SHARES).max(tolerance).max(ragged.min(self.widest(segment, RAGGED_SHARES)))
            };
            // The province of each loose vertex, and how far it may move.
            let mut ends: HashMap<u32, (u32, f64)> = HashMap::new();
            for &(segment, sides) in &loose {
                for end in segment {
                    let entry = ends.entry(end).or_insert((sides[0].min(sides[1]), 0.0));
                    entry.1 = entry.1.max(slack(segment));
                }
            }
            let strips = self.strips(ends.keys().copied());
            let (mut merges, mut detours) = (HashMap::new(), HashMap::new());
            for &(segment, sides) in &loose {
                let (half, slack) = (self.run(segment) / 2.0, slack(segment));
                let near = strips.around(self.points[segment[0] as usize] + half, half.abs() + slack);
                let is_drawn_in = |(step, end): &(DVec2, u32)| {
                    !segment.contains(end)
                        && !sides.contains(&ends[end].0)
                        && distance_to_segment(*step, -half, half) < slack.min(ends[end].1)
                };
                let mut near: Vec<(DVec2, u32)> = near.filter(is_drawn_in).collect();
                near.sort_by(|a, b| a.0.dot(half).total_cmp(&b.0.dot(half)).then(a.1.cmp(&b.1)));
                for (own, at) in segment.into_iter().zip([-half, half]) {
                    let twins = near.iter().filter(|(step, _)| step.distance(at) < slack);
                    let twin = twins.min_by_key(|(step, _)| step.distance(at).to_bits());
                    merges.extend(twin.filter(|twin| twin.1 < own).map(|twin| (own, twin.1)));
                }
                near.retain(|(step, _)| step.dot(half).abs() < half.length_squared());
                if !near.is_empty() {
                    detours.insert(segment, Vec::from_iter(near.into_iter().map(|(_, end)| end)));
                }
            }
            for (_, ring) in self.rings.iter().filter(|_| is_merging) {
                // A long, narrow province is no gap between its neighbours.
                if self.area(&merged(ring, &merges)) < KEPT_SHARE * self.area(ring) {
                    ring.iter().for_each(|end| _ = merges.remove(end));
                }
            }
            for (_, ring) in &mut self.rings {
                *ring = if is_merging {
                    merged(ring, &merges)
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
}
