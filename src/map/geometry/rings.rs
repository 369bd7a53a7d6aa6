//! Closes the chains around a set of provinces into rings, along the map's edge where they end at it.

use std::collections::BTreeMap;

use glam::DVec2;

use super::{
    Domain, Geometry,
    boxes::Bounds,
    chains::Level,
    polygon::{sides, signed_area},
    sorted,
};
use crate::ProvinceId;

/// A polyline that has the set on the side that `perp` points to.
type Stretch = Vec<DVec2>;

impl Geometry {
    /// The rings around some provinces' ground, in map space and cut at the seam. A hole's area is negative.
    pub fn rings(&self, provinces: impl IntoIterator<Item = ProvinceId>) -> Vec<Vec<DVec2>> {
        self.rings_at(provinces, Level::MIN)
    }

    /// The same, at a level of detail.
    pub fn rings_at(&self, provinces: impl IntoIterator<Item = ProvinceId>, level: Level) -> Vec<Vec<DVec2>> {
        let own = provinces.into_iter().filter(|&province| !self.cells_of(province).is_empty());
        let places = sorted(own.map(|province| province.place));
        let (domain, stretches) = (&self.domain, self.stretches(&places, level));
        let mut next = meetings(&stretches);
        let closings = close_loose_ends(domain, &stretches, &mut next);
        let mut rings: Vec<Vec<DVec2>> = Vec::new();
        for first in 0..stretches.len() {
            let (mut ring, mut at) = (Vec::new(), first);
            while let Some(following) = next[at].take() {
                ring.extend(stretches[at].iter().chain(closings.get(&at).into_iter().flatten()));
                at = following;
            }
            ring.dedup();
            ring.pop_if(|last| *last == stretches[first][0]);
            rings.extend((ring.len() > 2).then_some(ring));
        }
        // Where no border ends at the map's edge, the set has all of that edge or none.
        let has_whole_edge = if rings.is_empty() {
            let middle = self.province_at(self.to_seed_space(domain.size / 2.0));
            middle.is_some_and(|middle| places.binary_search(&middle.place).is_ok())
        } else {
            closings.is_empty() && rings.iter().map(|ring| signed_area(ring)).sum::<f64>() < -domain.grain().powi(2)
        };
        rings.extend(has_whole_edge.then(|| domain.corners().to_vec()));
        rings
    }

    /// The borders between the provinces at `places` and the rest.
    fn stretches(&self, places: &[u32], level: Level) -> Vec<Stretch> {
        let (domain, mut stretches) = (&self.domain, Vec::new());
        // A border that runs along the seam has one of its sides at the far edge, so it counts as the map's edge.
        let is_along_seam = |a: DVec2, b: DVec2| a.x == b.x && (a.x == 0.0 || a.x == domain.size.x);
        for &place in places {
            for (across, mut points) in self.chains_around(place).map(|border| (border.across, border.points(level))) {
                if places.binary_search(&across).is_err() {
                    points.iter_mut().for_each(|point| *point = domain.snapped(*point));
                    let runs = points.chunk_by(|&a, &b| !is_along_seam(a, b));
                    stretches.extend(runs.filter(|run| run.len() > 1).map(<[_]>::to_vec));
                }
            }
        }
        stretches
    }

    /// The least rectangle around `rings`. On a map that wraps, it may reach past the east edge.
    pub fn bounds(&self, rings: &[Vec<DVec2>]) -> Option<Bounds> {
        let mut boxes: Vec<Bounds> = rings.iter().map(|ring| Bounds::around(ring.iter().copied())).collect();
        boxes.sort_by(|a, b| a.min.x.total_cmp(&b.min.x));
        let mut bounds = boxes.iter().copied().reduce(Bounds::with)?;
        if self.domain.wrap {
            // Leave out the widest gap, which at first is the one across the seam.
            let (width, mut reach) = (self.domain.size.x, boxes[0].max.x);
            for next in &boxes[1..] {
                if next.min.x - reach > width - (bounds.max.x - bounds.min.x) {
                    (bounds.min.x, bounds.max.x) = (next.min.x, reach + width);
                }
                reach = reach.max(next.max.x);
            }
        }
        Some(bounds)
    }
}

/// For each stretch, the one that starts where it ends.
fn meetings(stretches: &[Stretch]) -> Vec<Option<usize>> {
    let key = |point: DVec2| point.to_array().map(f64::to_bits);
    let mut starts: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    stretches.iter().enumerate().for_each(|(at, stretch)| starts.entry(key(stretch[0])).or_default().push(at));
    let next = stretches.iter().map(|stretch| {
        let [before, end] = *stretch.last_chunk()?;
        let choices = starts.get_mut(&key(end))?;
        // Turning in as sharply as can be keeps apart two pieces that touch at a corner.
        let turn = |choice: usize| (end - before).angle_between(stretches[choices[choice]][1] - end);
        let sharpest = (0..choices.len()).max_by(|&a, &b| turn(a).total_cmp(&turn(b)))?;
        Some(choices.swap_remove(sharpest))
    });
    next.collect()
}

/// Fills the gaps in `next`. For each stretch that goes on along the map's edge, gives the corners that it passes.
fn close_loose_ends(domain: &Domain, stretches: &[Stretch], next: &mut [Option<usize>]) -> BTreeMap<usize, Stretch> {
    let last = |at: usize| stretches[at][stretches[at].len() - 1];
    let mut is_loose = vec![true; stretches.len()];
    next.iter().flatten().for_each(|&at| is_loose[at] = false);
    let (mut starts, mut ends): (Vec<usize>, _) = ((0..next.len()).filter(|&at| is_loose[at]).collect(), Vec::new());
    for (at, next) in next.iter_mut().enumerate().filter(|(_, next)| next.is_none()) {
        if let Some(along) = domain.along_edge(last(at)) {
            ends.push((along, at));
        } else {
            // Once in millions of junctions, rounding keeps two ends from being welded.
            let gap = |&start: &usize| stretches[starts[start]][0].distance(last(at)).to_bits();
            *next = (0..starts.len()).min_by_key(gap).map(|nearest| starts.swap_remove(nearest));
        }
    }
    let mut starts: Vec<_> = starts.iter().filter_map(|&at| Some((domain.along_edge(stretches[at][0])?, at))).collect();
    for loose in [&mut starts, &mut ends] {
        loose.sort_by(|a, b| a.0.total_cmp(&b.0));
    }
    // Around the edge, ends and starts take turns.
    let skipped = usize::from(starts.first() < ends.first());
    let close = |(&(from, end), &(to, start)): (&(f64, usize), &(f64, usize))| {
        next[end] = Some(start);
        let passed = from as usize + 1..=(if to < from { to + 4.0 } else { to }) as usize;
        (end, passed.map(|corner| domain.corners()[corner % 4]).collect())
    };
    ends.iter().zip(starts.iter().cycle().skip(skipped)).map(close).collect()
}

impl Domain {
    fn corners(&self) -> [DVec2; 4] {
        [DVec2::ZERO, self.size.with_y(0.0), self.size, self.size.with_x(0.0)]
    }

    /// How many sides of the map come before a point of its edge, from 0 to 4.
    fn along_edge(&self, point: DVec2) -> Option<f64> {
        sides(&self.corners()).zip(0..).find_map(|((from, to), side)| {
            let is_on_it = if from.x == to.x { point.x == from.x } else { point.y == from.y };
            is_on_it.then(|| f64::from(side) + point.distance(from) / to.distance(from))
        })
    }
}
