//! Ground that has had one holder at each date.

use crate::import::seeding::NONE;

/// The holder of what no feature covers.
pub(super) const UNDRAWN: u32 = NONE;
/// The holder of land that is drawn and has no country.
pub(super) const NOBODY: u32 = 0;

#[derive(Clone, Default)]
pub(super) struct Piece {
    /// Each era in which it has another holder than in the one before, and that holder. Era 0 is the latest.
    pub holders: Vec<(u32, u32)>,
    /// The latest shape that covered it, and had a country if any did.
    pub shape: Option<u32>,
}

impl Piece {
    pub fn holder(&self, era: u32) -> u32 {
        self.holders[..self.holders.partition_point(|run| run.0 <= era)].last().map_or(UNDRAWN, |run| run.1)
    }

    /// No later era may be set yet.
    pub fn hold(&mut self, era: u32, holder: u32) {
        if self.holder(era) != holder {
            self.holders.push((era, holder));
        }
    }

    pub fn is_sea(&self) -> bool {
        self.holders.is_empty()
    }

    /// The eras from which this and `other` keep their holders for a while.
    pub fn eras_with<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = u32> {
        self.holders.iter().chain(&other.holders).map(|run| run.0)
    }
}

pub(super) fn is_country(holder: u32) -> bool {
    holder != UNDRAWN && holder != NOBODY
}
