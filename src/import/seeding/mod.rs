//! Borders, and the seeds whose Voronoi cells have exactly those borders.

pub(super) mod contain;
mod cut;
mod overlay;
mod repair;
pub(super) mod segments;
mod slivers;
mod spread;

use std::collections::HashSet;

use glam::{DVec2, Vec2};

use self::overlay::Overlay;
use super::Job;
use crate::{
    Kind, ProvinceSpec, Result,
    edit::discs::{Grain, Net},
    map::{
        file::seed_file,
        geometry::{Domain, Geometry},
        ids::Roster,
    },
    threads::gather,
};

/// The side of a chain that is no province's.
pub(super) const NONE: u32 = u32::MAX;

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

/// Provinces that are laid over the source's own.
#[derive(Default)]
pub(super) struct Waters {
    /// These take whatever they cover.
    pub lakes: Vec<Chain>,
    /// These share out the open water, and take no land.
    pub seas: Vec<Chain>,
    /// The place of the first lake or sea among the provinces, which they end.
    pub first: u32,
    /// Whether each province is open water.
    pub is_open: Vec<bool>,
}

impl Waters {
    /// Open water is what no feature covers, or in a source that covers everything, its seas.
    pub fn find_open(&mut self, borders: &Borders, provinces: &[ProvinceSpec]) {
        let is_open = |(place, province): (u32, &ProvinceSpec)| match &borders.uncovered {
            Some(rest) => place == rest.province,
            None => place < self.first && province.kind == Kind::Sea,
        };
        self.is_open = (0..).zip(provinces).map(is_open).collect();
    }

    /// Whether a province is left out if it gets no ground.
    pub fn is_optional(&self, province: u32) -> bool {
        province >= self.first || (!self.seas.is_empty() && self.is_open[province as usize])
    }
}

/// The cells of the `seeds` of each province.
pub(super) fn geometry(domain: Domain, seeds: &[Vec<Vec2>]) -> Result<Geometry> {
    let all = (0..)
        .zip(seeds)
        .flat_map(|(province, seeds)| seeds.iter().map(move |&seed| (seed, Roster::default().province(province))));
    Geometry::new(domain.size.as_vec2(), domain.wrap, None, all.collect(), seeds.len())
}

/// `seed`, but off the rim, where no border would enclose it.
fn inset(seed: Vec2, domain: Domain) -> DVec2 {
    seed.as_dvec2().clamp(DVec2::splat(1e-9), domain.size - 1e-9)
}

impl Borders {
    /// The seeds of each province.
    pub fn seeds(&self, waters: &Waters, job: &mut Job<'_>) -> Result<Vec<Vec<Vec2>>> {
        let (domain, provinces, overlay) = (self.domain, waters.is_open.len(), Overlay::new(self, waters));
        let province_at = |point: DVec2| overlay.province_at(point);
        let mut net =
            Net::new(domain, Grain { least: self.least, nearest: self.least / 10.0, spread: 0.2, slender: 50.0 });
        overlay.lines().iter().for_each(|line| net.add(line));
        if domain.wrap {
            overlay.seam().for_each(|stretch| net.add_on_seam(stretch));
        }
        net.settle(job.progress, |_, most| most)?;
        let mut points = Vec::from_iter(net.pairs().flat_map(|(pair, _)| pair).chain(net.filling(1.0)));
        points.extend(points.is_empty().then_some(domain.size / 2.0));
        drop(net);

        (job.progress)("giving seeds to provinces");
        let (size, mut taken) = (domain.size.as_vec2(), HashSet::with_capacity(points.len()));
        let mut seeds = vec![Vec::new(); provinces];
        let mut is_new = |seed: &Vec2| taken.insert(seed.to_array().map(f32::to_bits));
        let snapped = |point: DVec2| seed_file::snapped(point, domain).clamp(Vec2::ZERO, size);
        let points = Vec::from_iter(points.into_iter().map(snapped).filter(&mut is_new));
        for (province, seed) in gather(points.len(), |at| Some((province_at(inset(points[at], domain))?, points[at]))) {
            seeds[province as usize].push(seed);
        }
        for (province, seeds) in seeds.iter_mut().enumerate().filter(|(_, seeds)| seeds.is_empty()) {
            let inner = overlay.point_in(province as u32).filter(|&point| province_at(point) == Some(province as u32));
            seeds.extend(inner.map(snapped).filter(&mut is_new));
        }
        (job.progress)("checking the borders");
        repair::repair(self, &overlay, &mut seeds, job)?;
        if !(waters.lakes.is_empty() && waters.seas.is_empty()) {
            (job.progress)("sharing out the water");
            seeds = spread::spread(&geometry(domain, &seeds)?, &overlay, waters);
        }
        Ok(seeds)
    }
}
