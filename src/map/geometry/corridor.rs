//! Searches for a way through the cells of two provinces. A cell is convex, so a straight leg between two of its doors
//! stays inside it. Positions are in seed space, and run on across the seam.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap},
};

use glam::DVec2;

use super::{Geometry, Link};
use crate::ProvinceId;

/// How many points of a door are tried for lying on the map. It is odd, so that one is the middle.
const SAMPLES: u32 = 33;
/// Legs zigzag from door to door, so the way that is left counts as this many times the straight line. That keeps the
/// search from spreading over a whole ocean.
const ZIGZAG: f64 = 2.0;

/// A point of the edge between two cells, and the seed beyond it, both counted from the seed before it.
struct Door {
    link: usize,
    point: DVec2,
    seed: DVec2,
}

/// A point that the search has come to.
#[derive(Clone, Copy)]
struct Visit {
    point: DVec2,
    /// The link that it came through, the cell that it goes on into, and where that cell's seed is.
    link: Option<usize>,
    cell: u32,
    seed: DVec2,
    travelled: f64,
    before: Option<usize>,
}

impl Geometry {
    /// The corners of a way from `start` to a copy of `goal`, by A*.
    pub(super) fn corridor(&self, pair: [ProvinceId; 2], start: DVec2, goal: DVec2) -> Option<Vec<DVec2>> {
        let (domain, cell, last_cell) = (&self.domain, self.locate(start)?, self.locate(goal)?);
        let seed = start + domain.shortest(self.cells[cell as usize].seed.as_dvec2() - start);
        let mut visits = vec![Visit { point: start, link: None, cell, seed, travelled: 0.0, before: None }];
        let (mut doors, mut least) = (HashMap::new(), HashMap::new());
        let mut open = BinaryHeap::from([Reverse((0, 0))]);
        while let Some(Reverse((_, at))) = open.pop() {
            let visit = visits[at];
            if visit.link.is_some_and(|link| least[&link] < visit.travelled) {
                continue;
            }
            // A door is gone through once.
            least.extend(visit.link.map(|link| (link, f64::NEG_INFINITY)));
            let end = visit.seed + domain.shortest(goal - visit.seed);
            if visit.cell == last_cell && self.can_be_held_on_map(pair, visit.point, end) {
                let back = std::iter::successors(Some(visit), |visit| visit.before.map(|before| visits[before]));
                let mut corners: Vec<DVec2> = [end].into_iter().chain(back.map(|visit| visit.point)).collect();
                corners.reverse();
                return Some(corners);
            }
            for door in &*doors.entry(visit.cell).or_insert_with(|| self.doors(pair, visit.cell)) {
                let (point, seed) = (visit.seed + door.point, visit.seed + door.seed);
                let travelled = visit.travelled + visit.point.distance(point);
                if least.get(&door.link).is_none_or(|&least| travelled < least)
                    && self.can_be_held_on_map(pair, visit.point, point)
                {
                    least.insert(door.link, travelled);
                    let estimate = travelled + ZIGZAG * domain.shortest(goal - point).length();
                    open.push(Reverse((estimate.to_bits(), visits.len())));
                    let cell = self.links[door.link].to;
                    visits.push(Visit { point, link: Some(door.link), cell, seed, travelled, before: Some(at) });
                }
            }
        }
        None
    }

    fn doors(&self, pair: [ProvinceId; 2], cell: u32) -> Vec<Door> {
        let (domain, seed) = (&self.domain, self.cells[cell as usize].seed.as_dvec2());
        let step = |link: &Link| self.step(cell, link);
        // The cell is where `point.dot(normal) <= limit`, for each of these.
        let (min, max) = domain.padded();
        let (min, max) = (min - seed, max - seed);
        let [west, east] = if domain.wrap { [domain.size.x / 2.0; 2] } else { [-min.x, max.x] };
        let frame = [(DVec2::NEG_X, west), (DVec2::X, east), (DVec2::NEG_Y, -min.y), (DVec2::Y, max.y)];
        let bisectors = self.links_of(cell).iter().map(step).map(|step| (step, step.length_squared() / 2.0));
        let limits: Vec<(DVec2, f64)> = frame.into_iter().chain(bisectors).collect();
        let door = |link: usize| {
            let beyond = step(&self.links[link]);
            let (middle, along) = (beyond / 2.0, beyond.perp().normalize());
            let (mut from, mut to) = (f64::NEG_INFINITY, f64::INFINITY);
            for &(normal, limit) in limits.iter().filter(|(normal, _)| normal.perp_dot(beyond) != 0.0) {
                let reach = (limit - middle.dot(normal)) / along.dot(normal);
                if along.dot(normal) > 0.0 { to = to.min(reach) } else { from = from.max(reach) }
            }
            let at = |share: f64| middle + along * (from + (to - from) * share);
            let point = if to - from < 10.0 * domain.grain() {
                return None;
            } else if domain.is_well_inside(seed + at(0.0)) && domain.is_well_inside(seed + at(1.0)) {
                at(0.5)
            } else {
                let samples = (0..SAMPLES).map(|sample| at((f64::from(sample) + 0.5) / f64::from(SAMPLES)));
                let shown: Vec<_> = samples.filter(|&point| domain.contains(self.to_map_space(seed + point))).collect();
                // A door that is off the map will do where the way can keep to the map's edge.
                shown.get(shown.len() / 2).copied().unwrap_or(at(0.5))
            };
            Some(Door { link, point, seed: beyond })
        };
        let leads_within = |&link: &usize| pair.contains(&self.cells[self.links[link].to as usize].province);
        self.link_range(cell).filter(leads_within).filter_map(door).collect()
    }

    /// Whether a leg stays in `pair` when what the warp takes off the map is moved to its edge.
    fn can_be_held_on_map(&self, pair: [ProvinceId; 2], from: DVec2, to: DVec2) -> bool {
        let is_in_pair = |point| self.province_at(self.to_seed_space(point)).is_some_and(|own| pair.contains(&own));
        let share = |sample: u32| f64::from(sample) / f64::from(SAMPLES);
        (self.domain.is_well_inside(from) && self.domain.is_well_inside(to))
            || (self.bent(from, to).all(is_in_pair)
                && (1..=SAMPLES).map(|sample| self.on_map(from.lerp(to, share(sample)))).all(is_in_pair))
    }
}
