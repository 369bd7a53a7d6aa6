//! Arrival fields: for each point of a change's provinces, how far along the change is when the taker arrives there.

use std::ops::RangeInclusive;

use glam::{DVec2, UVec2};

use crate::map::{
    geometry::Domain,
    ids::{ProvinceId, Revision},
    spline::Spline,
};

/// The side of the squares in which a front's line is looked for.
pub(crate) const BLOCK_SAMPLES: u32 = 4;

#[derive(Debug)]
pub(crate) struct Front {
    /// Tells it from every other front.
    pub revision: Revision,
    /// One for each group of provinces that touch.
    pub patches: Vec<Patch>,
    /// The change's provinces, sorted, and the patch of each.
    pub(super) provinces: Vec<ProvinceId>,
    pub(super) patch_of: Vec<u32>,
}

impl Front {
    /// The place in `patches` of the one that covers `province`, which is one of the change's.
    pub fn patch_index(&self, province: ProvinceId) -> usize {
        self.patch_of[self.provinces.partition_point(|&other| other < province)] as usize
    }

    /// The progress at which it reaches `seed_pos`, a point in `province`.
    pub fn arrival(&self, domain: &Domain, province: ProvinceId, seed_pos: DVec2) -> f64 {
        let patch = &self.patches[self.patch_index(province)];
        let from_centre = domain.shortest(seed_pos - patch.centre) / patch.spacing;
        patch.arrival.at(from_centre + patch.arrival.extent().as_dvec2() / 2.0)
    }
}

impl PartialEq for Front {
    fn eq(&self, other: &Self) -> bool {
        self.revision == other.revision
    }
}

/// An arrival field over a rectangle of seed space.
#[derive(Debug)]
pub(crate) struct Patch {
    pub centre: DVec2,
    /// Map units from one sample to the next.
    pub spacing: f64,
    /// From 0 to 1 over the land to be taken, and less where the taker already is.
    pub arrival: Spline,
    /// How far the front travels, in map units.
    pub length: f64,
    /// Of the arrival in each block, row after row, as far as it bears on the land to be taken.
    pub(super) ranges: Vec<RangeInclusive<f32>>,
}

impl Patch {
    /// The land to be taken has a sample that `is_open` within one of each of its points.
    pub(super) fn new(
        centre: DVec2,
        spacing: f64,
        arrival: Spline,
        length: f64,
        is_open: impl Fn(UVec2) -> bool,
    ) -> Self {
        let blocks = (arrival.extent() + BLOCK_SAMPLES - 1) / BLOCK_SAMPLES;
        let mut ranges = vec![f32::MAX..=f32::MIN; (blocks.x * blocks.y) as usize];
        for square in (0..arrival.extent().y).flat_map(|y| (0..arrival.extent().x).map(move |x| UVec2::new(x, y))) {
            if (0..9).any(|at| is_open(square + UVec2::new(at % 3, at / 3))) {
                let (block, own) = (square / BLOCK_SAMPLES, arrival.range(square, 1));
                let range = &mut ranges[(block.y * blocks.x + block.x) as usize];
                *range = range.start().min(*own.start())..=range.end().max(*own.end());
            }
        }
        Self { centre, spacing, length, ranges, arrival }
    }
}
