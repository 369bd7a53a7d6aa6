//! Divides the terrain into provinces. Each gets a seed at its centre, and more wherever it meets other terrain.

use std::collections::HashSet;

use fastrand::Rng;
use glam::{DVec2, Vec2};

use super::{
    lattice::{Lattice, NONE},
    shores,
    terrain::Terrain,
};
use crate::{
    Kind, ProvinceId, Result,
    graph::components,
    map::{
        geometry::{Geometry, sorted, z_order},
        ids::Roster,
    },
};

const RELAXATIONS: usize = 6;
/// An island under this share of a province's area has no province of its own.
const LEAST_ISLAND: f64 = 0.4;
/// How many land provinces would fit in one of sea, and in one of mountains.
const SEA_AREA: f64 = 14.0;
const MOUNTAIN_AREA: f64 = 5.0;

pub(super) struct Province {
    pub kind: Kind,
    /// Its centre first.
    pub seeds: Vec<Vec2>,
    pub neighbours: Vec<usize>,
    /// Of the ground at its centre: about 1 on average.
    pub richness: f64,
}

/// Provinces of land come first.
pub(super) struct World {
    pub size: Vec2,
    pub provinces: Vec<Province>,
    pub land: usize,
}

/// A point of the lattice in a province, and where the province's centre is.
type Centre = (usize, DVec2);

pub(super) fn divide(lattice: &Lattice, mut terrain: Terrain, land: usize, rng: &mut Rng) -> Result<World> {
    let area = lattice.points_per(land);
    let mut masses = lattice.bodies(|index| terrain.kinds[index] == Kind::Land);
    let large = masses.iter().take_while(|mass| mass.len() as f64 >= LEAST_ISLAND * area).count();
    let islets = masses.split_off(large.clamp(1, land.div_ceil(4)));
    let wealth: Vec<f64> = masses.iter().map(|mass| mass.iter().map(|&index| terrain.richness[index]).sum()).collect();
    let mut centres = Vec::new();
    for (mass, count) in masses.iter().zip(apportion(&wealth, land)) {
        centres.extend(spread(lattice, mass, count, &terrain.richness, rng));
    }
    for (kind, size) in [(Kind::Impassable, MOUNTAIN_AREA), (Kind::Lake, f64::INFINITY), (Kind::Sea, SEA_AREA)] {
        for body in lattice.bodies(|index| terrain.kinds[index] == kind) {
            let count = (body.len() as f64 / (size * lattice.points_per(land.max(100)))).round().max(1.0) as usize;
            centres.extend(spread(lattice, &body, count, &terrain.richness, rng));
        }
    }
    let mut labels = relax(lattice, &terrain, &mut centres);
    adopt_islets(lattice, &mut terrain.kinds, &mut labels, &islets, area);

    // Seeds are rounded to be short in the file. Of two that become one, the first stays.
    let centre_seeds = centres.iter().map(|centre| (lattice.points[centre.0], centre.0));
    let mut taken = HashSet::new();
    let seeds = centre_seeds
        .chain(shores::seeds(lattice, &terrain.kinds))
        .map(|(point, index)| ((point * 10.0).round().as_vec2() / 10.0, Roster::default().province(labels[index])))
        .filter(|(seed, _)| taken.insert([seed.x % lattice.domain.size.x as f32, seed.y].map(f32::to_bits)))
        .collect();
    let kinds: Vec<Kind> = centres.iter().map(|centre| terrain.kinds[centre.0]).collect();
    let mut world = assemble(lattice, seeds, &kinds, land)?;
    for (province, centre) in world.provinces.iter_mut().zip(centres) {
        province.richness = terrain.richness[centre.0];
    }
    Ok(world)
}

/// Shares out `total` in proportion to `weights`, at least one each.
fn apportion(weights: &[f64], total: usize) -> Vec<usize> {
    let (sum, spare) = (weights.iter().sum::<f64>(), total - weights.len());
    let (mut reached, mut given) = (0.0, 0);
    let share = |weight: &f64| {
        reached += weight;
        let due = ((reached / sum * spare as f64).round() as usize).min(spare);
        1 + due - std::mem::replace(&mut given, due)
    };
    weights.iter().map(share).collect()
}

/// `count` different points of `body`, evenly spread but denser where it is rich.
fn spread(lattice: &Lattice, body: &[usize], count: usize, richness: &[f64], rng: &mut Rng) -> Vec<Centre> {
    // Equal steps along a curve that fills the map leave fewer clumps to relax than chance would.
    let mut body = body.to_vec();
    let size = lattice.domain.size.as_vec2();
    body.sort_by_cached_key(|&index| z_order(lattice.points[index].as_vec2(), size));
    let step = body.iter().map(|&index| richness[index]).sum::<f64>() / count as f64;
    let (mut centres, mut owed) = (Vec::new(), step * (0.3 + 0.4 * rng.f64()));
    for (place, &index) in body.iter().enumerate() {
        owed += richness[index];
        let missing = count - centres.len();
        if missing > 0 && (owed >= step || body.len() - place == missing) {
            owed -= step;
            centres.push((index, lattice.points[index]));
        }
    }
    centres
}

/// Lloyd relaxation: moves each centre to the middle of its points, over and over. Gives each point's province.
fn relax(lattice: &Lattice, terrain: &Terrain, centres: &mut [Centre]) -> Vec<u32> {
    let claim = |centres: &[Centre]| lattice.claim(centres, |from, to| terrain.kinds[from] == terrain.kinds[to]);
    for _ in 0..RELAXATIONS {
        let labels = claim(centres);
        let claimed = || {
            labels
                .iter()
                .enumerate()
                .filter(|(_, label)| **label != NONE)
                .map(|(index, &label)| (index, label as usize))
        };
        let mut sums = vec![(DVec2::ZERO, 0.0); centres.len()];
        for (index, label) in claimed() {
            // In two dimensions, cells settle at a density that is the square root of the weight.
            let weight = terrain.richness[index] * terrain.richness[index];
            sums[label].0 += weight * lattice.domain.shortest(lattice.points[index] - centres[label].1);
            sums[label].1 += weight;
        }
        centres.iter_mut().zip(sums).for_each(|(centre, (sum, weight))| centre.1 += sum / weight);
        for (index, label) in claimed() {
            let distance =
                |index: usize| lattice.domain.shortest(lattice.points[index] - centres[label].1).length_squared();
            if distance(index) < distance(centres[label].0) {
                centres[label].0 = index;
            }
        }
    }
    centres.iter_mut().for_each(|centre| centre.1 = lattice.points[centre.0]);
    claim(centres)
}

/// Gives each islet to a province just across the water, or else sinks it into what surrounds it.
fn adopt_islets(lattice: &Lattice, kinds: &mut [Kind], labels: &mut [u32], islets: &[Vec<usize>], area: f64) {
    let rings = (0.6 * area.sqrt()).clamp(2.0, 5.0) as usize;
    for islet in islets {
        let shore = islet.iter().flat_map(|&index| lattice.beside(index)).find(|&next| kinds[next] != Kind::Land);
        let Some(shore) = shore else { continue };
        let (mut reached, mut home) = (islet.clone(), None);
        for _ in 0..if kinds[shore] == Kind::Sea && islet.len() > 2 { rings } else { 0 } {
            reached = sorted(reached.iter().flat_map(|&index| lattice.around(index)));
            home = home
                .or_else(|| reached.iter().copied().find(|&index| kinds[index] == Kind::Land && labels[index] != NONE));
        }
        let model = home.unwrap_or(shore);
        for &index in islet {
            (kinds[index], labels[index]) = (kinds[model], labels[model]);
        }
    }
}

/// Finds the neighbours, having first given each scrap that is cut off from its centre to a province it touches.
fn assemble(lattice: &Lattice, seeds: Vec<(Vec2, ProvinceId)>, kinds: &[Kind], land: usize) -> Result<World> {
    let size = lattice.domain.size.as_vec2();
    let mut provinces: Vec<Province> = kinds
        .iter()
        .zip(&seeds)
        .map(|(&kind, centre)| Province { kind, seeds: vec![centre.0], neighbours: Vec::new(), richness: 1.0 })
        .collect();
    let geometry = Geometry::new(size, lattice.domain.wrap, None, seeds, kinds.len())?;
    let mut labels: Vec<usize> = geometry.cells.iter().map(|cell| cell.province.index()).collect();
    let linked = |cell: usize| geometry.links_of(cell as u32).iter();
    let is_centre =
        |cell: usize| provinces[geometry.cells[cell].province.index()].seeds[0] == geometry.cells[cell].seed;

    let pieces = components(
        labels.len(),
        |_| true,
        |cell| linked(cell).filter(|link| link.border() == 0).map(|link| link.to as usize),
    );
    let (bodies, mut scraps): (Vec<_>, Vec<_>) =
        pieces.into_iter().partition(|piece| piece.iter().any(|&cell| is_centre(cell)));
    let mut is_attached = vec![false; labels.len()];
    bodies.into_iter().flatten().for_each(|cell| is_attached[cell] = true);
    for _ in 0..3 {
        scraps.retain(|scrap| {
            let mut around = scrap.iter().flat_map(|&cell| linked(cell)).map(|link| link.to as usize);
            let host = around.find(|&next| is_attached[next] && kinds[labels[next]] == kinds[labels[scrap[0]]]);
            host.inspect(|&host| {
                scrap.iter().for_each(|&cell| (labels[cell], is_attached[cell]) = (labels[host], true))
            })
            .is_none()
        });
    }

    let extra_seeds: Vec<usize> = (0..labels.len()).filter(|&cell| !is_centre(cell)).collect();
    extra_seeds.into_iter().for_each(|cell| provinces[labels[cell]].seeds.push(geometry.cells[cell].seed));
    for (cell, &label) in labels.iter().enumerate() {
        provinces[label]
            .neighbours
            .extend(linked(cell).map(|link| labels[link.to as usize]).filter(|&other| other != label));
    }
    for province in &mut provinces {
        province.neighbours.sort_unstable();
        province.neighbours.dedup();
    }
    Ok(World { size, provinces, land })
}
