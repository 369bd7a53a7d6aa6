//! What a patch is made from, besides its ground. A patch is kept for as long as its footing is the same.

use std::sync::Arc;

use glam::DVec2;

use super::arrival::Patch;
use crate::map::{geometry::Domain, ids::ProvinceId};

#[derive(Debug, PartialEq)]
pub(super) struct Footing {
    pub origin: Option<DVec2>,
    /// What the taker holds in and beside the land to be taken as the front sets out, sorted by province.
    pub holds: Vec<Hold>,
}

/// A province of which the taker holds some or all.
#[derive(Debug, PartialEq)]
pub(super) struct Hold {
    pub province: ProvinceId,
    /// The latest first.
    pub crossings: Vec<Crossing>,
    /// Whether the taker holds what none of those has reached.
    pub has_rest: bool,
}

/// An earlier front, part of the way over a province.
#[derive(Debug, PartialEq)]
pub(super) struct Crossing {
    pub patch: Arc<Patch>,
    pub progress: f64,
    pub is_takers: bool,
}

impl Footing {
    pub fn taker_holds(&self, domain: &Domain, province: ProvinceId, seed_pos: DVec2) -> bool {
        self.holds.binary_search_by_key(&province, |hold| hold.province).is_ok_and(|place| {
            let Hold { crossings, has_rest, .. } = &self.holds[place];
            let arrived = crossings.iter().find(|over| over.patch.at(domain, seed_pos) <= over.progress);
            arrived.map_or(*has_rest, |crossing| crossing.is_takers)
        })
    }
}
