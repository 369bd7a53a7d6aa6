//! The calls by which land changes hands.

use glam::DVec2;

use super::{ChangeId, CountryId, Map, ProvinceId, ledger::Pace, validate::timing_fault};
use crate::{Error, Result};

impl Map {
    /// Gives `provinces` to `to` at the time `at`, behind a front that takes `duration`. `None` abandons them.
    ///
    /// # Errors
    /// Refuses an id from another map, a time that is not finite, and a negative duration.
    pub fn transfer(
        &mut self,
        provinces: &[ProvinceId],
        to: impl Into<Option<CountryId>>,
        at: f64,
        duration: f64,
    ) -> Result<ChangeId> {
        self.add_change(provinces, to.into(), at, Pace::Timed { from: 0.0, duration }, None)
    }

    /// Begins a siege at the time `at`: a front that the game moves itself, with [`Map::set_progress`]. It starts at
    /// `origin`, or else at the taker's border. It changes the holder of the ground that it covers, and never the owner.
    ///
    /// # Errors
    /// As for [`Map::transfer`].
    pub fn besiege(
        &mut self,
        provinces: &[ProvinceId],
        to: impl Into<Option<CountryId>>,
        at: f64,
        origin: Option<DVec2>,
    ) -> Result<ChangeId> {
        self.add_change(provinces, to.into(), at, Pace::Driven { progress: 0.0 }, origin)
    }

    /// Moves a siege's front, forward or back, to `progress` of its way: from 0 to 1.
    ///
    /// # Errors
    /// Refuses an id that is no siege in progress, and a progress that is not a number.
    pub fn set_progress(&mut self, siege: ChangeId, progress: f64) -> Result<()> {
        if progress.is_nan() {
            return Err(Error::Argument("a siege's progress must be a number".into()));
        }
        let change = self.ledger.change_mut(siege).filter(|change| change.is_siege()).ok_or_else(no_siege)?;
        change.pace = Pace::Driven { progress: progress.clamp(0.0, 1.0) };
        Ok(())
    }

    /// Takes back a siege or a transfer, as if it had never begun.
    ///
    /// # Errors
    /// Refuses an id that has been cancelled, committed or settled.
    pub fn cancel(&mut self, change: ChangeId) -> Result<()> {
        self.ledger
            .remove(change)
            .map(drop)
            .ok_or_else(|| Error::Argument("this map has no such change, or no longer".into()))
    }

    pub(super) fn add_change(
        &mut self,
        provinces: &[ProvinceId],
        to: Option<CountryId>,
        at: f64,
        pace: Pace,
        origin: Option<DVec2>,
    ) -> Result<ChangeId> {
        let duration = if let Pace::Timed { duration, .. } = pace { duration } else { 0.0 };
        if let Some((_, message)) = timing_fault(at, duration) {
            return Err(Error::Argument(message));
        }
        if origin.is_some_and(|origin| !origin.is_finite()) {
            return Err(Error::Argument("a front's origin must be a finite point".into()));
        }
        provinces.iter().try_for_each(|&province| self.require_province(province))?;
        to.map_or(Ok(()), |taker| self.require_country(taker))?;
        Ok(self.ledger.add(at, pace, provinces.to_vec(), to, origin))
    }

    pub(super) fn require_province(&self, province: ProvinceId) -> Result<()> {
        self.province(province)
            .map(drop)
            .ok_or_else(|| Error::Argument(format!("{province:?} is not a province of this map")))
    }

    pub(super) fn require_country(&self, country: CountryId) -> Result<()> {
        self.country(country)
            .map(drop)
            .ok_or_else(|| Error::Argument(format!("{country:?} is not a country of this map")))
    }
}

fn no_siege() -> Error {
    Error::Argument("this map has no such siege, or no longer".into())
}
