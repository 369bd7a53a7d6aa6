//! The calls by which land changes hands.

use glam::{DVec2, Vec2};

use super::{
    ChangeId, CountryId, Map, ProvinceId,
    ledger::{Change, Pace},
    validate::timing_fault,
};
use crate::{Error, Result};

/// A siege or a transfer, as it stands at one time.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Conquest<'a> {
    /// For [`Map::set_progress`], [`Map::commit`] and [`Map::cancel`].
    pub id: ChangeId,
    /// What is being taken, in file order.
    pub provinces: &'a [ProvinceId],
    /// The taker.
    pub to: Option<CountryId>,
    /// How far its front has come, from 0 to 1.
    pub progress: f64,
    /// Whether the game drives its front.
    pub is_siege: bool,
}

impl<'a> Conquest<'a> {
    fn of(change: &'a Change, time: f64) -> Self {
        let progress = if time >= change.end() && !change.is_siege() { 1.0 } else { change.progress(time).max(0.0) };
        Self { id: change.id, provinces: &change.provinces, to: change.to, progress, is_siege: change.is_siege() }
    }
}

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
        self.politics.settle(time);
    }

    /// The sieges, and the transfers whose fronts are on their way at `time`, in the order in which they began.
    pub fn conquests(&self, time: f64) -> impl Iterator<Item = Conquest<'_>> {
        let is_under_way = move |change: &&Change| change.is_siege() || (change.id.at() <= time && time < change.end());
        self.ledger
            .changes()
            .filter(|change| !change.is_settled)
            .filter(is_under_way)
            .map(move |change| Conquest::of(change, time))
    }

    /// One siege or transfer as it stands at `time`, unless it has been cancelled, committed or settled.
    pub fn conquest(&self, id: ChangeId, time: f64) -> Option<Conquest<'_>> {
        self.ledger.change(id).filter(|change| !change.is_settled).map(|change| Conquest::of(change, time))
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
        let change =
            self.ledger.change_mut(siege).filter(|change| change.is_siege()).ok_or(Error::UnknownChange(siege))?;
        change.pace = Pace::Driven { progress: progress.clamp(0.0, 1.0) };
        Ok(())
    }

    /// Ends a siege in a transfer: the owner changes at `at`, and the front goes the rest of its way in `duration`.
    ///
    /// # Errors
    /// Refuses an id that is no siege in progress, a time that is not finite, and a negative duration.
    pub fn commit(&mut self, siege: ChangeId, at: f64, duration: f64) -> Result<ChangeId> {
        let change =
            self.ledger.change(siege).filter(|change| change.is_siege()).ok_or(Error::UnknownChange(siege))?.clone();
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
        known.ok_or(Error::UnknownChange(change))?;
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
        self.province(province).map(drop).ok_or(Error::UnknownProvince(province))
    }

    pub(super) fn require_country(&self, country: CountryId) -> Result<()> {
        self.country(country).map(drop).ok_or(Error::UnknownCountry(country))
    }
}
