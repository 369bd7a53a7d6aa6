//! Continents, islands, lakes and mountain ranges, from noise.

use fastrand::Rng;
use glam::DVec2;

use super::{LAND_SHARE, fractal::Fractal, lattice::Lattice};
use crate::Kind;

/// The shares of the dry land that become lakes, and mountains.
const LAKE_SHARE: f64 = 0.008;
const MOUNTAIN_SHARE: f64 = 0.035;

/// What is at each point of the lattice.
pub(super) struct Terrain {
    pub kinds: Vec<Kind>,
    /// How many provinces the ground supports, about 1 on average.
    pub richness: Vec<f64>,
}

/// The value that `share` of `values` lie above.
fn top(values: impl Iterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<f64> = values.collect();
    let place = ((values.len() - 1) as f64 * (1.0 - share)) as usize;
    *values.select_nth_unstable_by(place, f64::total_cmp).1
}

impl Terrain {
    pub fn new(lattice: &Lattice, provinces: usize, rng: &mut Rng) -> Self {
        // Larger worlds have more continents, as well as larger ones.
        let waves = ((provinces as f64).sqrt().sqrt() * 0.7).round().max(3.0) as u32;
        let heights = heights(lattice, waves, rng);
        let sea_level = top(heights.iter().copied(), LAND_SHARE);
        let mut kinds: Vec<Kind> =
            heights.iter().map(|&height| if height > sea_level { Kind::Land } else { Kind::Sea }).collect();
        let land: Vec<usize> = (0..kinds.len()).filter(|&index| kinds[index] == Kind::Land).collect();
        let upland = top(land.iter().map(|&index| heights[index]), 0.3);
        let inland = |index: usize| ((heights[index] - sea_level) / (upland - sea_level)).clamp(0.0, 1.0);

        let width = lattice.domain.size.x;
        let (ridges, massifs) =
            (Fractal::new(width, 2 * waves, 3, 0.4, rng), Fractal::new(width, 2 * waves, 1, 0.5, rng));
        let (basins, soils) =
            (Fractal::new(width, 5 * waves, 3, 0.55, rng), Fractal::new(width, 2 * waves, 2, 0.5, rng));
        let mut carve = |kind: Kind, share: f64, score: &dyn Fn(usize, DVec2) -> f64| {
            let scores: Vec<f64> = land.iter().map(|&index| score(index, lattice.points[index])).collect();
            let least = top(scores.iter().copied(), share);
            land.iter().zip(scores).filter(|(_, score)| *score > least).for_each(|(&index, _)| kinds[index] = kind);
        };
        carve(Kind::Sea, LAKE_SHARE, &|index, point| basins.at(point) + (2.0 * inland(index)).min(1.0));
        // A range follows a line where its noise is zero.
        carve(Kind::Impassable, MOUNTAIN_SHARE, &|index, point| {
            inland(index) + 0.6 * massifs.at(point) - 4.0 * ridges.at(point).abs()
        });
        tidy(lattice, &mut kinds, lattice.points_per(provinces.max(300)));

        let richness = |index: usize| match kinds[index] {
            Kind::Land => (1.25 + 0.9 * soils.at(lattice.points[index]) - 0.45 * inland(index)).clamp(0.5, 1.8),
            _ => 1.0,
        };
        Self { richness: (0..kinds.len()).map(richness).collect(), kinds }
    }
}

fn heights(lattice: &Lattice, waves: u32, rng: &mut Rng) -> Vec<f64> {
    let size = lattice.domain.size;
    let octaves = ((size.x / lattice.spacing) as u32 / waves).ilog2().max(2);
    let relief = Fractal::new(size.x, waves, octaves, 0.6, rng);
    let drift = [(); 2].map(|()| Fractal::new(size.x, 2 * waves, 2, 0.5, rng));
    let height = |&point: &DVec2| {
        let drifted = point + DVec2::new(drift[0].at(point), drift[1].at(point)) * (0.16 * size.x / f64::from(waves));
        // The land sinks toward the map's edges: gently and unevenly at first, and then for certain.
        let outward =
            |point: DVec2| (2.0 * point / size - 1.0) * DVec2::new(if lattice.domain.wrap { 0.0 } else { 1.0 }, 1.0);
        let (square, edge) =
            (outward(drifted) * outward(drifted), ((outward(point).abs().max_element() - 0.86) / 0.14).max(0.0));
        let far = square.length();
        relief.at(drifted) - 1.15 * far * far - 0.1 * far - 1.5 * edge * edge
    };
    lattice.points.iter().map(height).collect()
}

/// Clears away specks, and tells lakes from seas. A province covers about `province` points.
fn tidy(lattice: &Lattice, kinds: &mut [Kind], province: f64) {
    let mut recast = |from: Kind, below: f64, to: Kind| {
        let bodies = lattice.bodies(|index| kinds[index] == from);
        bodies.into_iter().filter(|body| (body.len() as f64) < below).flatten().for_each(|index| kinds[index] = to);
    };
    recast(Kind::Impassable, 0.8 * province, Kind::Land);
    recast(Kind::Sea, (0.2 * province).max(4.0), Kind::Land);
    recast(Kind::Sea, 8.0 * province, Kind::Lake);
}
