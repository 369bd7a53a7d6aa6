//! Arrival fields: for each point of a change's provinces, how far along the change is when the taker arrives there.

use std::sync::Arc;

use glam::{DVec2, UVec2};

use crate::{
    graph::groups,
    map::{
        geometry::{Domain, Geometry},
        ids::ProvinceId,
        spline::Spline,
    },
};

/// The side of the squares in which a front's line is looked for.
pub(crate) const BLOCK_SAMPLES: u32 = 4;
/// Such a square has this many spans of the spline on a side, and that many samples in a row.
pub(super) const SPANS: usize = BLOCK_SAMPLES as usize;
pub(super) const ROW: usize = SPANS + 2;

/// The spline's samples for one square.
pub(super) type Net = [[f32; ROW]; ROW];

/// The spline at the corners of a square's spans. Each is in the place of the first of the four samples around it.
pub(super) type Corners = [f32; 32];

pub(super) fn corners(net: &Net) -> Corners {
    let (samples, mut corners) = (net.as_flattened(), Corners::default());
    for at in 0..(ROW - 1) * ROW - 1 {
        corners[at] = 0.25 * ((samples[at] + samples[at + ROW]) + (samples[at + 1] + samples[at + ROW + 1]));
    }
    corners
}

#[derive(Debug)]
pub(super) struct Block {
    /// Its first sample.
    pub first: UVec2,
    pub corners: Corners,
}

/// A change's provinces, in groups that touch. All are sorted.
#[derive(Debug)]
pub(super) struct Groups {
    pub provinces: Vec<ProvinceId>,
    places: Vec<u32>,
    pub list: Vec<Vec<ProvinceId>>,
}

impl Groups {
    pub fn new(geometry: &Geometry, provinces: &[ProvinceId]) -> Self {
        let list = groups(provinces, |province| geometry.neighbours(province).iter().copied());
        let mut places = vec![0; provinces.len()];
        for (place, group) in (0..).zip(&list) {
            group.iter().for_each(|own| places[provinces.partition_point(|other| other < own)] = place);
        }
        Self { provinces: provinces.into(), places, list }
    }

    /// The place in `list` of the one that has `province`, which is one of the change's.
    pub fn place_of(&self, province: ProvinceId) -> usize {
        self.places[self.provinces.partition_point(|&other| other < province)] as usize
    }
}

#[derive(Debug)]
pub(crate) struct Front {
    /// One for each group.
    pub patches: Vec<Arc<Patch>>,
    pub(super) groups: Arc<Groups>,
}

impl Front {
    /// The place in `patches` of the one that covers `province`, which is one of the change's.
    pub fn patch_index(&self, province: ProvinceId) -> usize {
        self.groups.place_of(province)
    }
}

/// An arrival field over a rectangle of seed space.
#[derive(Debug)]
pub(crate) struct Patch {
    pub centre: DVec2,
    /// Map units from one sample to the next.
    pub spacing: f64,
    /// From 0 to 1 over the land to be taken, and less where the taker already is. Its extent is whole blocks.
    pub arrival: Spline,
    /// How far the front travels, in map units.
    pub length: f64,
    /// Those that bear on the land to be taken, and the least and the most arrival that does so in each.
    pub(super) blocks: Box<[Block]>,
    pub(super) ranges: Box<[[f32; 2]]>,
}

/// Only to itself.
impl PartialEq for Patch {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Patch {
    /// The progress at which the front reaches `seed_pos`.
    pub fn at(&self, domain: &Domain, seed_pos: DVec2) -> f64 {
        let from_centre = domain.shortest(seed_pos - self.centre) / self.spacing;
        self.arrival.at(from_centre + self.arrival.extent().as_dvec2() / 2.0)
    }

    /// The land to be taken has a sample that `is_open` within one of each of its points.
    pub(super) fn new(
        centre: DVec2,
        spacing: f64,
        arrival: Spline,
        length: f64,
        is_open: impl Fn(UVec2) -> bool,
    ) -> Self {
        let grid = |size: UVec2| (0..size.y).flat_map(move |y| (0..size.x).map(move |x| UVec2::new(x, y)));
        let block = |first: UVec2| {
            let squares = grid(UVec2::splat(BLOCK_SAMPLES)).map(|square| first + square);
            let open = squares.filter(|&square| grid(UVec2::splat(3)).any(|step| is_open(square + step)));
            // A spline stays between its samples.
            let samples = open.flat_map(|square| arrival.window::<3>(square)).flatten();
            let range = samples.fold([f32::MAX, f32::MIN], |[least, most], it| [least.min(it), most.max(it)]);
            (range[0] <= range[1]).then(|| (Block { first, corners: corners(&arrival.window(first)) }, range))
        };
        let (blocks, ranges): (Vec<_>, Vec<_>) =
            grid(arrival.extent() / BLOCK_SAMPLES).filter_map(|at| block(at * BLOCK_SAMPLES)).unzip();
        Self { centre, spacing, length, blocks: blocks.into(), ranges: ranges.into(), arrival }
    }
}
