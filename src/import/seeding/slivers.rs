//! Tells the gaps that are left between neighbours from lakes, and gives them to a neighbour.

use std::collections::{BTreeMap, HashSet};

use glam::Vec2;

use super::Uncovered;
use crate::{
    ProvinceId,
    edit::discs::strips::Strips,
    map::geometry::{Edge, Geometry, polygon::distance_to_segment},
};

/// A gap between provinces is a sliver if its mean width is under the first share of the map, and none if it is over
/// the second.
const MAP_SHARES: [f64; 2] = [1.0 / 20_000.0, 1.0 / 200.0];
/// Otherwise it has to be under these shares of the provinces around it, and of the segments that it lies along. A
/// lake's shore is drawn in segments that are about as long as the lake is wide, or shorter.
const PROVINCE_SHARE: f64 = 0.04;
const SEGMENT_SHARE: f64 = 0.2;
/// One that is no wider than borders are known to stray need only be under this share of its segments.
const RAGGED_SEGMENT_SHARE: f64 = 0.5;
const MAX_CELLS: usize = 20_000;

struct Gap {
    cells: Vec<u32>,
    width: f64,
    /// Each edge around it, and the length of the source's segment that it lies on.
    shores: Vec<(Edge, f64)>,
}

fn length(edge: &Edge) -> f64 {
    edge.from.distance(edge.to)
}

/// Returns how many it closed. `sizes` are the provinces', and an edge may be `least` off the source's border.
pub(super) fn close(geometry: &Geometry, sea: &Uncovered, least: f64, sizes: &[f64], seeds: &mut [Vec<Vec2>]) -> usize {
    let [thin, wide] = MAP_SHARES.map(|share| share * geometry.domain.size.max_element());
    let mut gaps = gaps(geometry, geometry.roster.province(sea.province));
    gaps.retain(|gap| gap.width < wide && gap.shores.iter().any(|shore| shore.0.across != gap.shores[0].0.across));
    measure_shores(&mut gaps, geometry, sea, least);
    gaps.retain(|gap| {
        let around: f64 = gap.shores.iter().map(|(edge, _)| length(edge)).sum();
        let size: f64 = gap.shores.iter().map(|(edge, _)| length(edge) / around * sizes[edge.across.index()]).sum();
        let segment: f64 = gap.shores.iter().map(|(edge, segment)| length(edge) / around * segment).sum();
        gap.width < thin
            || gap.width < (PROVINCE_SHARE * size).min(SEGMENT_SHARE * segment)
            || gap.width < sea.ragged.min(RAGGED_SEGMENT_SHARE * segment)
    });

    let mut moved = HashSet::new();
    for gap in &gaps {
        let mut lengths = BTreeMap::<ProvinceId, f64>::new();
        gap.shores.iter().for_each(|(edge, _)| *lengths.entry(edge.across).or_default() += length(edge));
        if let Some((heir, _)) = lengths.into_iter().max_by_key(|(_, length)| length.to_bits()) {
            let own = gap.cells.iter().map(|&cell| geometry.cells[cell as usize].seed);
            moved.extend(own.clone().map(|seed| seed.to_array().map(f32::to_bits)));
            seeds[heir.index()].extend(own);
        }
    }
    seeds[sea.province as usize].retain(|seed| !moved.contains(&seed.to_array().map(f32::to_bits)));
    gaps.len()
}

fn gaps(geometry: &Geometry, sea: ProvinceId) -> Vec<Gap> {
    let gap = |cells: Vec<u32>| {
        let shores: Vec<_> = cells.iter().flat_map(|&cell| geometry.borders_of(cell)).map(|edge| (edge, 0.0)).collect();
        let around: f64 = shores.iter().map(|(edge, _)| length(edge)).sum();
        Gap { width: 2.0 * cells.iter().map(|&cell| geometry.area(cell)).sum::<f64>() / around, cells, shores }
    };
    geometry.pieces(sea).into_iter().filter(|cells| cells.len() < MAX_CELLS).map(gap).collect()
}

/// Finds the nearest of the source's segments to each edge, which joining and simplifying may have moved.
fn measure_shores(gaps: &mut [Gap], geometry: &Geometry, sea: &Uncovered, least: f64) {
    let reach = gaps.iter().map(|gap| gap.width).fold(0.0, f64::max) + least;
    let mut shores: Vec<_> = gaps.iter_mut().flat_map(|gap| &mut gap.shores).map(|shore| (shore, reach)).collect();
    let middles = shores.iter().map(|((edge, _), _)| (edge.from + edge.to) / 2.0);
    let strips = Strips::new(geometry.domain, middles.zip(0..));
    for &[from, to] in &sea.shores {
        let half = (to - from) / 2.0;
        for (step, place) in strips.around(from + half, half.abs() + reach) {
            let ((_, segment), nearest) = &mut shores[place as usize];
            let distance = distance_to_segment(step, -half, half);
            if distance < *nearest {
                (*segment, *nearest) = (from.distance(to), distance);
            }
        }
    }
}
