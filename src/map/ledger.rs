//! Who owns what, and when: the first owners and every change since. No geometry goes into it.

use std::{
    collections::BTreeMap,
    ops::Bound,
    sync::{Arc, OnceLock},
};

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{CountryId, ProvinceId, front::Front, ids::Revision};

/// Names a change of owner. Ids sort by when the change begins, then by when it was added. They outlast a
/// [`Save`](crate::Save), so a game can keep them in its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ChangeId {
    /// The start's bits, arranged to sort as the number does.
    start: i64,
    serial: u64,
}

impl ChangeId {
    fn new(at: f64, serial: u64) -> Self {
        Self { start: Self::flip((at + 0.0).to_bits() as i64), serial }
    }

    /// Comes after every change that has begun at `time`, and before all others.
    pub(crate) fn after(time: f64) -> Self {
        Self::new(time, u64::MAX)
    }

    /// When the change begins.
    pub fn at(self) -> f64 {
        f64::from_bits(Self::flip(self.start) as u64)
    }

    fn flip(bits: i64) -> i64 {
        if bits < 0 { bits ^ i64::MAX } else { bits }
    }
}

/// What moves a change's front.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Pace {
    /// Time takes it from the progress `from` to the end.
    Timed { from: f64, duration: f64 },
    /// The game sets its progress. Such a change is a siege, and makes nobody an owner.
    Driven { progress: f64 },
}

#[derive(Clone, Debug)]
pub(crate) struct Change {
    pub id: ChangeId,
    pub pace: Pace,
    /// Sorted, and each only once.
    pub provinces: Vec<ProvinceId>,
    pub to: Option<CountryId>,
    /// Where on the map the front starts, if not at the taker's border.
    pub origin: Option<DVec2>,
    /// Made when first needed.
    pub front: OnceLock<Arc<Front>>,
}

impl Change {
    pub fn is_siege(&self) -> bool {
        matches!(self.pace, Pace::Driven { .. })
    }

    pub fn end(&self) -> f64 {
        match self.pace {
            Pace::Timed { duration, .. } => self.id.at() + duration,
            Pace::Driven { .. } => f64::INFINITY,
        }
    }

    /// The share of its way that the front has gone at `time`, while it runs.
    pub fn progress(&self, time: f64) -> f64 {
        match self.pace {
            Pace::Timed { from, duration } => from + (1.0 - from) * (time - self.id.at()) / duration,
            Pace::Driven { progress } => progress,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Ledger {
    pub revision: Revision,
    first_owners: Vec<Option<CountryId>>,
    changes: BTreeMap<ChangeId, Change>,
    /// The changes of each province, sorted.
    changes_of: Vec<Vec<ChangeId>>,
    next_serial: u64,
}

impl Ledger {
    pub fn new(first_owners: Vec<Option<CountryId>>) -> Self {
        let changes_of = vec![Vec::new(); first_owners.len()];
        Self { revision: Revision::next(), first_owners, changes: BTreeMap::new(), changes_of, next_serial: 0 }
    }

    pub fn provinces(&self) -> impl ExactSizeIterator<Item = ProvinceId> + use<> {
        (0..self.first_owners.len() as u32).map(ProvinceId)
    }

    pub fn changes(&self) -> impl DoubleEndedIterator<Item = &Change> {
        self.changes.values()
    }

    pub fn change(&self, id: ChangeId) -> Option<&Change> {
        self.changes.get(&id)
    }

    pub fn change_mut(&mut self, id: ChangeId) -> Option<&mut Change> {
        self.changes.get_mut(&id)
    }

    pub fn add(
        &mut self,
        at: f64,
        pace: Pace,
        provinces: Vec<ProvinceId>,
        to: Option<CountryId>,
        origin: Option<DVec2>,
    ) -> ChangeId {
        let id = ChangeId::new(at, self.next_serial);
        self.insert(Change { id, pace, provinces, to, origin, front: OnceLock::new() });
        id
    }

    /// Adds a change whose id is not in use.
    pub fn insert(&mut self, mut change: Change) {
        let id = change.id;
        self.next_serial = self.next_serial.max(id.serial.saturating_add(1));
        change.provinces.sort_unstable();
        change.provinces.dedup();
        for province in &change.provinces {
            let changes = &mut self.changes_of[province.index()];
            changes.insert(changes.partition_point(|&other| other < id), id);
        }
        self.changes.insert(id, change);
        self.revise_after(id);
    }

    /// Makes `owner` the first owner of `province`, which no change touches any more.
    pub fn reset(&mut self, province: ProvinceId, owner: Option<CountryId>) {
        self.first_owners[province.index()] = owner;
        self.changes_of[province.index()].clear();
        self.revision = Revision::next();
    }

    /// Whether the change `id` still bears on `province`.
    pub fn touches(&self, id: ChangeId, province: ProvinceId) -> bool {
        self.changes_of[province.index()].binary_search(&id).is_ok()
    }

    /// Folds the changes that are over by `time` into the first owners. Nothing is drawn differently from then on.
    pub fn settle(&mut self, time: f64) {
        let over: Vec<ChangeId> = self
            .changes
            .range(..ChangeId::after(time))
            .filter(|(_, change)| change.end() <= time && !change.is_siege())
            .map(|(&id, _)| id)
            .collect();
        for change in over.iter().rev().filter_map(|id| self.changes.remove(id)) {
            for province in change.provinces {
                let changes = &mut self.changes_of[province.index()];
                if let Ok(place) = changes.binary_search(&change.id) {
                    changes.drain(..=place);
                    self.first_owners[province.index()] = change.to;
                }
            }
            self.revision = Revision::next();
        }
    }

    pub fn remove(&mut self, id: ChangeId) -> Option<Change> {
        let change = self.changes.remove(&id)?;
        change.provinces.iter().for_each(|province| self.changes_of[province.index()].retain(|&other| other != id));
        self.revision = Revision::next();
        if !change.is_siege() {
            self.revise_after(id);
        }
        Some(change)
    }

    /// Has every front made again, for new geometry.
    pub fn forget_fronts(&mut self) {
        self.revise_after(ChangeId::new(f64::NEG_INFINITY, 0));
    }

    /// A front starts from the land as earlier changes left it, so those after `id` have to be made again.
    fn revise_after(&mut self, id: ChangeId) {
        self.revision = Revision::next();
        for (_, change) in self.changes.range_mut((Bound::Excluded(id), Bound::Unbounded)) {
            change.front.take();
        }
    }

    /// The changes of `province` that come before `limit`, the latest first.
    fn before(&self, province: ProvinceId, limit: ChangeId) -> impl Iterator<Item = &Change> {
        let ids = self.changes_of.get(province.index()).map_or(&[][..], Vec::as_slice);
        ids[..ids.partition_point(|&id| id < limit)].iter().rev().filter_map(|id| self.changes.get(id))
    }

    pub fn first_owner(&self, province: ProvinceId) -> Option<CountryId> {
        self.first_owners.get(province.index()).copied().flatten()
    }

    pub fn owner(&self, province: ProvinceId, time: f64) -> Option<CountryId> {
        self.before(province, ChangeId::after(time))
            .find(|change| !change.is_siege())
            .map_or(self.first_owner(province), |change| change.to)
    }

    /// The fronts that are crossing `province` as `moment` begins, the latest first. A finished change hides all
    /// that came before it.
    pub fn running(&self, province: ProvinceId, moment: ChangeId) -> impl Iterator<Item = &Change> {
        self.before(province, moment).take_while(move |change| moment.at() < change.end())
    }

    /// Who holds the parts of `province` that no running front has reached.
    pub fn settled_holder(&self, province: ProvinceId, moment: ChangeId) -> Option<CountryId> {
        let finished = self.before(province, moment).find(|change| change.end() <= moment.at());
        finished.map_or(self.first_owner(province), |change| change.to)
    }

    /// The times at which a change begins or ends.
    pub fn events(&self) -> impl Iterator<Item = f64> {
        self.changes().flat_map(|change| [change.id.at(), change.end()])
    }
}
