//! The calls by which land changes hands.

use glam::{DVec2, Vec2};

use super::{
    ChangeId, Country, CountryId, CountrySpec, Map, ProvinceId,
    ledger::{Change, Pace},
    limits, palette,
    validate::{is_usable_id, timing_fault},
};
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

    /// Like [`Map::transfer`], but the front spreads from `origin`, such as where an army stands.
    ///
    /// # Errors
    /// As for [`Map::transfer`].
    pub fn transfer_from(
        &mut self,
        origin: Vec2,
        provinces: &[ProvinceId],
        to: impl Into<Option<CountryId>>,
        at: f64,
        duration: f64,
    ) -> Result<ChangeId> {
        self.add_change(provinces, to.into(), at, Pace::Timed { from: 0.0, duration }, Some(origin.into()))
    }

    /// Gives `province` to `to` with no front, as if it had always been so: its changes, past and to come, are dropped.
    /// A siege or a transfer that had no other province is gone, as if cancelled.
    ///
    /// # Errors
    /// Refuses an id from another map.
    pub fn set_owner(&mut self, province: ProvinceId, to: impl Into<Option<CountryId>>) -> Result<()> {
        let to = to.into();
        self.require_province(province).and(to.map_or(Ok(()), |taker| self.require_country(taker)))?;
        self.ledger.reset(province, to);
        Ok(())
    }

    /// Forgets the changes that are over by `time`, and keeps the owners that they made. A game that calls this now
    /// and then stays the same size however long it runs, and can no longer be wound back past `time`.
    pub fn settle(&mut self, time: f64) {
        self.ledger.settle(time);
    }

    /// Adds a country, which owns nothing yet. With no colour, it gets one unlike the others'.
    ///
    /// # Errors
    /// Refuses an id that is empty or in use, a bad colour, and a country past the limit.
    pub fn add_country(&mut self, spec: &CountrySpec) -> Result<CountryId> {
        if !is_usable_id(&spec.id) || self.find_country(&spec.id).is_some() {
            return Err(Error::Argument(format!(
                "the country id {:?} is in use, is empty or holds a tab or a line break",
                spec.id
            )));
        }
        if self.countries.len() >= limits::COUNTRIES {
            return Err(Error::Argument(format!("a map has at most {} countries", limits::COUNTRIES)));
        }
        let color = spec.color.as_deref().map(str::parse).transpose()?;
        let color = color
            .unwrap_or_else(|| palette::unlike(self.countries.iter().rev().take(64).map(|(_, country)| country.color)));
        let id = self.ledger.roster.country(self.countries.len() as u16, &spec.id);
        self.countries.push((id, Country { id: spec.id.clone(), name: spec.name.clone(), color }));
        self.country_ids.insert(spec.id.clone(), id);
        Ok(id)
    }

    /// Begins a siege at the time `at`: a front that the game moves itself, with [`Map::set_progress`]. It starts at
    /// `origin`, or else at the taker's border. It changes the holder of the ground that it covers, and never the
    /// owner.
    ///
    /// ```
    /// # use marchland::{Map, glam::vec2};
    /// # let mut map = Map::from_ron(r#"(size: (9, 9), countries: [(id: 1)], provinces: [(id: 1, seeds: [(5, 5)])])"#)?;
    /// # let (town, player, army) = (map.find_province("1").unwrap(), map.find_country("1"), vec2(2.0, 2.0));
    /// let siege = map.besiege(&[town], player, 0.0, Some(army))?;
    /// map.set_progress(siege, 0.6)?;
    /// assert_eq!((map.holder_at(army, 1.0), map.owner(town, 1.0)), (player, None));
    /// map.commit(siege, 2.0, 0.5)?;
    /// assert_eq!(map.owner(town, 2.0), player);
    /// # Ok::<(), marchland::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Map::transfer`].
    pub fn besiege(
        &mut self,
        provinces: &[ProvinceId],
        to: impl Into<Option<CountryId>>,
        at: f64,
        origin: Option<Vec2>,
    ) -> Result<ChangeId> {
        self.add_change(provinces, to.into(), at, Pace::Driven { progress: 0.0 }, origin.map(DVec2::from))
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

    /// Ends a siege in a transfer: the owner changes at `at`, and the front goes the rest of its way in `duration`.
    ///
    /// # Errors
    /// Refuses an id that is no siege in progress, a time that is not finite, and a negative duration.
    pub fn commit(&mut self, siege: ChangeId, at: f64, duration: f64) -> Result<ChangeId> {
        let change = self.ledger.change(siege).filter(|change| change.is_siege()).ok_or_else(no_siege)?.clone();
        let pace = Pace::Timed { from: change.progress(at), duration };
        let id = self.add_change(&change.provinces, change.to, at, pace, change.origin)?;
        self.ledger.remove(siege);
        self.ledger.change_mut(id).into_iter().for_each(|transfer| transfer.since = siege.min(id));
        Ok(id)
    }

    /// Takes back a siege or a transfer, as if it had never begun.
    ///
    /// # Errors
    /// Refuses an id that has been cancelled, committed or settled.
    pub fn cancel(&mut self, change: ChangeId) -> Result<()> {
        let known = self.ledger.change(change).filter(|change| !change.is_settled);
        known.ok_or_else(|| Error::Argument("this map has no such change, or no longer".into()))?;
        self.ledger.remove(change);
        Ok(())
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
        let id = self.ledger.next_id(at);
        self.ledger.insert(Change { origin, ..Change::new(id, pace, provinces.to_vec(), to) });
        Ok(id)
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
