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
    pub(super) fn arrival(&self, domain: &Domain, province: ProvinceId, seed_pos: DVec2) -> f64 {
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
    /// Of the arrival in each block, row after row.
    pub(super) ranges: Vec<RangeInclusive<f32>>,
}

impl Patch {
    pub(super) fn new(centre: DVec2, spacing: f64, arrival: Spline, length: f64) -> Self {
        let blocks = (arrival.extent() + BLOCK_SAMPLES - 1) / BLOCK_SAMPLES;
        let range =
            |block: u32| arrival.range(UVec2::new(block % blocks.x, block / blocks.x) * BLOCK_SAMPLES, BLOCK_SAMPLES);
        Self { centre, spacing, length, ranges: (0..blocks.x * blocks.y).map(range).collect(), arrival }
    }
}
