//! Who owns what, and when: the first owners and every change since. No geometry goes into it.

mod change;

use std::collections::{BTreeMap, BTreeSet};

pub use self::change::ChangeId;
pub(crate) use self::change::{CAUSES_DEEP, Change, FIRST_GAME_SERIAL, Pace};
use super::ids::{CountryId, ProvinceId, Revision, Roster};

#[derive(Clone, Debug)]
pub(crate) struct Ledger {
    pub revision: Revision,
    pub roster: Roster,
    /// The serial of the game's next change.
    pub next_serial: u64,
    /// The latest time that has been settled.
    pub settled_to: Option<f64>,
    first_owners: Vec<Option<CountryId>>,
    changes: BTreeMap<ChangeId, Change>,
    /// The changes of each province, sorted.
    changes_of: Vec<Vec<ChangeId>>,
}

impl Ledger {
    pub fn new(roster: Roster, first_owners: Vec<Option<CountryId>>) -> Self {
        Self {
            revision: Revision::next(),
            roster,
            next_serial: FIRST_GAME_SERIAL,
            settled_to: None,
            changes_of: vec![Vec::new(); first_owners.len()],
            first_owners,
            changes: BTreeMap::new(),
        }
    }

    pub fn provinces(&self) -> impl ExactSizeIterator<Item = ProvinceId> + use<> {
        let roster = self.roster;
        (0..self.first_owners.len() as u32).map(move |place| roster.province(place))
    }

    pub fn changes(&self) -> impl DoubleEndedIterator<Item = &Change> + ExactSizeIterator {
        self.changes.values()
    }

    pub fn change(&self, id: ChangeId) -> Option<&Change> {
        self.changes.get(&id)
    }

    pub fn change_mut(&mut self, id: ChangeId) -> Option<&mut Change> {
        self.changes.get_mut(&id)
    }

    /// The id that the game's next change gets, if it begins at `at`.
    pub fn next_id(&self, at: f64) -> ChangeId {
        ChangeId::new(at, self.next_serial)
    }

    /// `wish`, or if that is in use, an id just after the last of the file's changes that begin with it.
    pub fn free_id(&self, wish: ChangeId) -> ChangeId {
        let last = self.changes.range(..ChangeId::new(wish.at(), FIRST_GAME_SERIAL)).next_back();
        let last = last.filter(|_| self.changes.contains_key(&wish));
        last.map_or(wish, |(last, _)| ChangeId::new(wish.at(), last.serial + 1))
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
        self.revision = Revision::next();
    }

    /// Makes `owner` the first owner of `province`, and takes it out of its changes. One with no other province goes.
    pub fn reset(&mut self, province: ProvinceId, owner: Option<CountryId>) {
        self.first_owners[province.index()] = owner;
        for id in std::mem::take(&mut self.changes_of[province.index()]) {
            let Some(change) = self.changes.get_mut(&id) else { continue };
            change.provinces.remove(change.provinces.partition_point(|&other| other < province));
            if change.provinces.is_empty() {
                self.changes.remove(&id);
            }
        }
        self.revision = Revision::next();
    }

    pub fn remove(&mut self, id: ChangeId) -> Option<Change> {
        let change = self.changes.remove(&id)?;
        change.provinces.iter().for_each(|province| self.changes_of[province.index()].retain(|&other| other != id));
        self.revision = Revision::next();
        Some(change)
    }

    /// Makes nobody the owner of all that `country` has or takes, and ends its sieges.
    pub fn forget(&mut self, country: CountryId) {
        let sieges = self.changes().filter(|change| change.is_siege() && change.to == Some(country));
        for siege in Vec::from_iter(sieges.map(|siege| siege.id)) {
            self.remove(siege);
        }
        for owner in self.first_owners.iter_mut().chain(self.changes.values_mut().map(|change| &mut change.to)) {
            owner.take_if(|owner| *owner == country);
        }
        self.revision = Revision::next();
    }

    /// Lets go of the changes that are over by `time`, but for those that a front still sets out from. Nothing is
    /// drawn differently from then on.
    pub fn settle(&mut self, time: f64) {
        if time.is_nan() {
            return;
        }
        let (now, mut over) = (ChangeId::after(time), Vec::new());
        self.settled_to = Some(self.settled_to.map_or(time, |last| last.max(time)).clamp(f64::MIN, f64::MAX));
        for (&id, change) in self.changes.range_mut(..now).filter(|(_, change)| !change.is_siege()) {
            change.is_settled |= change.end() <= time;
            over.extend((change.end() <= time).then_some(id));
        }
        if over.is_empty() {
            return;
        }
        let moments = self.moments_looked_back_to(now);
        for id in over {
            let change = &self.changes[&id];
            let first_look = moments.range(id..).find(|&&moment| moment != id).copied().unwrap_or(now);
            let is_hidden = |&province: &ProvinceId| {
                self.before(province, first_look)
                    .take_while(|later| later.id > id)
                    .any(|later| later.over() <= first_look)
            };
            let is_first = |province: &ProvinceId| self.changes_of[province.index()].first() == Some(&id);
            if moments.first().is_some_and(|&first| change.over() <= first) && change.provinces.iter().all(is_first) {
                change.provinces.iter().for_each(|province| self.first_owners[province.index()] = change.to);
            } else if !change.provinces.iter().all(is_hidden) {
                continue;
            }
            self.remove(id);
        }
    }

    /// `now`, and each earlier moment whose holders decide where a front that is not settled starts.
    fn moments_looked_back_to(&self, now: ChangeId) -> BTreeSet<ChangeId> {
        let marching = || self.changes().filter(|change| change.origin.is_none() && change.since < now);
        let mut moments: BTreeSet<ChangeId> =
            marching().filter(|change| !change.is_settled).map(|change| change.since).collect();
        for _ in 0..CAUSES_DEEP {
            let causes = marching().filter(|cause| moments.range(cause.id..cause.over()).any(|&at| at != cause.id));
            moments.extend(causes.map(|cause| cause.since).collect::<Vec<_>>());
        }
        moments.insert(now);
        moments
    }

    /// The changes of `province` that come before `limit`, the latest first.
    fn before(&self, province: ProvinceId, limit: ChangeId) -> impl Iterator<Item = &Change> {
        let ids = self.roster.index(province).map_or(&[][..], |index| &self.changes_of[index]);
        ids[..ids.partition_point(|&id| id < limit)].iter().rev().filter_map(|id| self.changes.get(id))
    }

    pub fn first_owner(&self, province: ProvinceId) -> Option<CountryId> {
        self.first_owners[self.roster.index(province)?]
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
