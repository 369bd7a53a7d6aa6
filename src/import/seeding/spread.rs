//! Gives every cell of open water to a lake or a named sea.

use std::{cmp::Reverse, collections::BinaryHeap};

use glam::Vec2;

use super::{NONE, Waters, inset, overlay::Overlay};
use crate::{graph::components, map::geometry::Geometry};

/// A sea spreads over land as slowly as this, so that a bay goes to the sea that it opens on.
const LAND_COST: f64 = 1000.0;
/// A piece of a sea is a sliver if it has under this share of the sea's largest.
const SLIVER_SHARE: f64 = 0.02;

/// The seeds of each province.
pub(super) fn spread(geometry: &Geometry, overlay: &Overlay<'_>, waters: &Waters) -> Vec<Vec<Vec2>> {
    let mut provinces: Vec<u32> = geometry.cells.iter().map(|cell| cell.province.place).collect();
    fill_basins(geometry, waters, &mut provinces);
    let is_open = Vec::from_iter(provinces.iter().map(|&province| waters.is_open[province as usize]));
    let named = |(cell, is_open): (usize, &bool)| {
        is_open.then(|| overlay.sea_at(inset(geometry.cells[cell].seed, geometry.domain))).flatten().unwrap_or(NONE)
    };
    let mut seas: Vec<u32> = is_open.iter().enumerate().map(named).collect();
    drop_slivers(geometry, &mut seas, waters.is_open.len());
    flood(geometry, &is_open, &mut seas);

    let mut seeds = vec![Vec::new(); waters.is_open.len()];
    for (place, cell) in geometry.cells.iter().enumerate() {
        let province = if is_open[place] && seas[place] != NONE { seas[place] } else { provinces[place] };
        seeds[province as usize].push(cell.seed);
    }
    seeds
}

fn neighbours(geometry: &Geometry, cell: usize) -> impl Iterator<Item = usize> {
    geometry.links_of(cell as u32).iter().map(|link| link.to as usize)
}

/// The groups of cells that touch and have one of `labels`, each with its area.
fn pieces(geometry: &Geometry, labels: &[u32]) -> Vec<(Vec<usize>, f64)> {
    let alike = |cell: usize| neighbours(geometry, cell).filter(move |&next| labels[next] == labels[cell]);
    let pieces = components(labels.len(), |cell| labels[cell] != NONE, alike).into_iter();
    let area = |cells: &[usize]| cells.iter().map(|&cell| geometry.area(cell as u32)).sum();
    pieces.map(|cells| (area(&cells), cells)).map(|(area, cells)| (cells, area)).collect()
}

/// Where the land has a hole for a lake, their shores differ. The water between goes to the lake.
fn fill_basins(geometry: &Geometry, waters: &Waters, provinces: &mut [u32]) {
    let open = provinces.iter().map(|&province| if waters.is_open[province as usize] { 0 } else { NONE });
    for (cells, area) in pieces(geometry, &Vec::from_iter(open)) {
        let beside =
            cells.iter().flat_map(|&cell| neighbours(geometry, cell)).map(|next| geometry.cells[next].province);
        let lakes = beside.filter(|province| province.place >= waters.first);
        let largest = lakes.map(|lake| (lake.place, geometry.measures()[lake.index()].area));
        if let Some((lake, _)) = largest.max_by_key(|lake| lake.1.to_bits()).filter(|lake| f64::from(lake.1) > area) {
            cells.into_iter().for_each(|cell| provinces[cell] = lake);
        }
    }
}

/// Takes from each sea the scraps that its polygon covers beyond a cape, where the land's coast is not its own.
fn drop_slivers(geometry: &Geometry, seas: &mut [u32], provinces: usize) {
    let (pieces, mut largest) = (pieces(geometry, seas), vec![0.0_f64; provinces]);
    for (cells, area) in &pieces {
        let sea = seas[cells[0]] as usize;
        largest[sea] = largest[sea].max(*area);
    }
    for (cells, area) in pieces {
        if area < SLIVER_SHARE * largest[seas[cells[0]] as usize] {
            cells.into_iter().for_each(|cell| seas[cell] = NONE);
        }
    }
}

/// Gives each cell that has no sea the nearest, by Dijkstra's search.
fn flood(geometry: &Geometry, is_open: &[bool], seas: &mut [u32]) {
    let mut costs = Vec::from_iter(seas.iter().map(|&sea| if sea == NONE { f64::INFINITY } else { 0.0 }));
    let mut queue: BinaryHeap<_> =
        (0..seas.len()).filter(|&cell| seas[cell] != NONE).map(|cell| Reverse((0, cell))).collect();
    while let Some(Reverse((bits, cell))) = queue.pop() {
        if bits != costs[cell].to_bits() {
            continue;
        }
        for link in geometry.links_of(cell as u32) {
            let next = link.to as usize;
            let toll = if is_open[cell] && is_open[next] { 1.0 } else { LAND_COST };
            let cost = costs[cell] + toll * geometry.step(cell as u32, link).length();
            if cost < costs[next] {
                (costs[next], seas[next]) = (cost, seas[cell]);
                queue.push(Reverse((cost.to_bits(), next)));
            }
        }
    }
}
