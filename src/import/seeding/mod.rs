//! Borders, and the seeds whose Voronoi cells have exactly those borders.

mod contain;
mod discs;
mod repair;
mod slivers;
mod squares;
pub(super) mod strips;

use std::collections::HashSet;

use glam::{DVec2, Vec2};

use self::contain::Areas;
use super::Job;
use crate::{
    Result,
    map::{file::seed_file, geometry::Domain},
};

/// The side of a chain that is no province's.
pub(super) const NONE: u32 = u32::MAX;
/// No segment is longer than this share of the map.
pub(super) const LONGEST_SHARE: f64 = 1.0 / 200.0;

/// A line between two provinces. Chains meet at their ends alone, and those of a province close around it.
pub(super) struct Chain {
    pub points: Vec<DVec2>,
    /// The province on the side that `perp` of its direction points to, and that on the other.
    pub sides: [u32; 2],
}

/// The province that gets what no border encloses.
pub(super) struct Uncovered {
    pub province: u32,
    /// The source's own segments that no two provinces share. They tell how finely a gap was drawn.
    pub shores: Vec<[DVec2; 2]>,
    /// How far the borders of neighbours may stray from each other, if they were simplified one by one.
    pub ragged: f64,
}

pub(super) struct Borders {
    pub domain: Domain,
    pub chains: Vec<Chain>,
    /// Shorter than this, a feature need not be exact.
    pub least: f64,
    /// With none, what no border encloses goes to the provinces around it.
    pub uncovered: Option<Uncovered>,
    /// Points that have to end up in these provinces.
    pub witnesses: Vec<(Vec2, u32)>,
}

impl Borders {
    /// The seeds of each of `provinces`.
    pub fn seeds(&self, provinces: usize, job: &mut Job<'_>) -> Result<Vec<Vec<Vec2>>> {
        let (domain, areas) = (self.domain, Areas::new(self, provinces));
        let province_at = |point: DVec2| areas.province_at(point).or(self.uncovered.as_ref().map(|rest| rest.province));
        let mut net = discs::Net::new(domain, self.least);
        // Provinces that lie on top of each other repeat their borders, a segment a chain.
        let mut seen = HashSet::new();
        for chain in self.chains.iter().filter(|chain| self.uncovered.is_some() || !chain.sides.contains(&NONE)) {
            if !matches!(chain.points[..], [a, b] if !seen.insert([a.x, a.y, b.x, b.y].map(f64::to_bits))) {
                net.add(&chain.points);
            }
        }
        if domain.wrap {
            self.seam(&province_at).for_each(|stretch| net.add_on_seam(stretch));
        }
        let points = net.seeds(job.progress)?;

        (job.progress)("giving seeds to provinces");
        let (size, mut taken) = (domain.size.as_vec2(), HashSet::with_capacity(points.len()));
        let (step, mut seeds) = (seed_file::step(size), vec![Vec::new(); provinces]);
        let snapped = |point: DVec2| {
            let seed = ((domain.wrapped(point) / f64::from(step)).round().as_vec2() * step).clamp(Vec2::ZERO, size);
            crate::map::geometry::canonical(seed, size, domain.wrap)
        };
        for seed in points.into_iter().map(snapped).filter(|seed| taken.insert(seed.to_array().map(f32::to_bits))) {
            let inset = seed.as_dvec2().clamp(DVec2::splat(1e-9), domain.size - 1e-9);
            province_at(inset).into_iter().for_each(|province| seeds[province as usize].push(seed));
        }
        for (province, seeds) in seeds.iter_mut().enumerate().filter(|(_, seeds)| seeds.is_empty()) {
            seeds.extend(
                areas
                    .point_in(province as u32)
                    .filter(|&point| province_at(point) == Some(province as u32))
                    .map(snapped)
                    .filter(|seed| taken.insert(seed.to_array().map(f32::to_bits))),
            );
        }
        (job.progress)("checking the borders");
        repair::repair(self, &areas.sizes, &mut seeds, job)?;
        Ok(seeds)
    }

    /// The stretches of the seam, as pairs of y, that have one province to the east and another to the west.
    fn seam(&self, province_at: &impl Fn(DVec2) -> Option<u32>) -> impl Iterator<Item = [f64; 2]> {
        let size = self.domain.size;
        let points =
            self.chains.iter().flat_map(|chain| &chain.points).filter(|point| point.x == 0.0 || point.x == size.x);
        let mut ys: Vec<f64> = points.map(|point| point.y).chain([0.0, size.y]).collect();
        ys.sort_by(f64::total_cmp);
        ys.dedup();
        let differs = move |&[from, to]: &[f64; 2]| {
            let [east, west] = [1e-7, size.x - 1e-7].map(|x| province_at(DVec2::new(x, (from + to) / 2.0)));
            east != west
        };
        (1..ys.len()).map(move |at| [ys[at - 1], ys[at]]).filter(differs)
    }
}
