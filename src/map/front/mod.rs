//! Fronts: for each point of a change's provinces, how far along the change is when the taker arrives there.
//!
//! The holder of a point is the latest change that has arrived, so changes layer, and any time can be drawn.

mod grid;
mod march;
mod sweep;

use std::sync::Arc;

use glam::DVec2;

use super::{
    ChangeId, CountryId, ProvinceId,
    geometry::Geometry,
    ledger::{Change, Ledger},
    spline::Spline,
};
use crate::graph::components;

#[derive(Debug)]
pub(crate) struct Front {
    /// One for each group of provinces that touch.
    pub patches: Vec<Patch>,
    /// The patch of each of the change's provinces, in their order.
    patch_of: Vec<u32>,
}

impl Front {
    /// The place in `patches` of the one that covers `province`, which is one of `change`'s.
    pub fn patch_index(&self, change: &Change, province: ProvinceId) -> usize {
        self.patch_of[change.provinces.partition_point(|&other| other < province)] as usize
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
}

/// Ownership and geometry together, which is what it takes to say who holds a point.
#[derive(Clone, Copy)]
pub(crate) struct Holdings<'a> {
    pub geometry: &'a Geometry,
    pub ledger: &'a Ledger,
}

impl<'a> Holdings<'a> {
    /// Who holds `seed_pos`, a point in `province`, as `moment` begins, going by the changes that `count`.
    pub fn holder(
        self,
        province: ProvinceId,
        seed_pos: DVec2,
        moment: ChangeId,
        count: fn(&Change) -> bool,
    ) -> Option<CountryId> {
        let arrived = self.ledger.running(province, moment).filter(|change| count(change)).find(|change| {
            let progress = change.progress(moment.at());
            progress > 0.0 && self.arrival(change, province, seed_pos) <= progress
        });
        arrived.map_or_else(|| self.ledger.settled_holder(province, moment), |change| change.to)
    }

    fn arrival(self, change: &'a Change, province: ProvinceId, seed_pos: DVec2) -> f64 {
        let front = self.front(change);
        let patch = &front.patches[front.patch_index(change, province)];
        let from_centre = self.geometry.domain.shortest(seed_pos - patch.centre) / patch.spacing;
        patch.arrival.at(from_centre + patch.arrival.extent().as_dvec2() / 2.0)
    }

    pub fn front(self, change: &'a Change) -> &'a Arc<Front> {
        if let Some(front) = change.front.get() {
            return front;
        }
        // A front starts from where earlier ones have got to. A long war chains thousands, too many to recurse over.
        let mut pending: Vec<&Change> = self.unmade_causes(change).collect();
        while let Some(&last) = pending.last() {
            match self.unmade_causes(last).next() {
                Some(cause) if last.front.get().is_none() => pending.push(cause),
                _ => {
                    last.front.get_or_init(|| Arc::new(self.make_front(last)));
                    pending.pop();
                }
            }
        }
        change.front.get_or_init(|| Arc::new(self.make_front(change)))
    }

    /// The fronts that are running in or beside `change`'s provinces when it begins, and that are not made yet.
    fn unmade_causes(self, change: &'a Change) -> impl Iterator<Item = &'a Change> {
        let near = change.provinces.iter().flat_map(move |own| self.geometry.neighbours(*own).iter().chain([own]));
        near.flat_map(move |&province| self.ledger.running(province, change.id)).filter(move |cause| {
            cause.front.get().is_none() && !cause.is_siege() && cause.progress(change.id.at()) > 0.0
        })
    }

    fn make_front(self, change: &'a Change) -> Front {
        let mut front = Front { patches: Vec::new(), patch_of: vec![0; change.provinces.len()] };
        let sweep = sweep::Sweep::new(self, change);
        let touching = |place: usize| {
            let neighbours = self.geometry.neighbours(change.provinces[place]).iter();
            neighbours.filter_map(|neighbour| change.provinces.binary_search(neighbour).ok())
        };
        for mut places in components(change.provinces.len(), |_| true, touching) {
            places.sort_unstable();
            places.iter().for_each(|&place| front.patch_of[place] = front.patches.len() as u32);
            front.patches.push(sweep.patch(&places.iter().map(|&place| change.provinces[place]).collect::<Vec<_>>()));
        }
        front
    }
}
