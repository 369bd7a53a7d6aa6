//! A game's state by string id, so that it fits a map that has since been reordered or extended.

mod facts;
pub(super) mod format;

use std::collections::{BTreeSet, HashMap, HashSet};

use glam::DVec2;

pub use self::format::Save;
use self::format::{Course, SavedChange, SavedCountry, State, VERSION};
use super::{
    ChangeId, CountryId, CountrySpec, Map, ProvinceId,
    ledger::{Change, Ledger, Pace},
    politics::Politics,
    validate::timing_fault,
};
use crate::{Error, Result};

/// The ids in a [`Save`] that the map no longer has.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Missing {
    /// What the save says of these is dropped.
    pub provinces: BTreeSet<String>,
    /// What these owned is nobody's.
    pub countries: BTreeSet<String>,
}

impl Missing {
    /// Whether all of the save found its place.
    pub fn is_empty(&self) -> bool {
        self.provinces.is_empty() && self.countries.is_empty()
    }

    fn province(&mut self, map: &Map, id: &str) -> Option<ProvinceId> {
        let found = map.find_province(id);
        self.provinces.extend(found.is_none().then(|| id.to_owned()));
        found
    }

    fn country(&mut self, map: &Map, id: &str) -> Option<CountryId> {
        let found = map.find_country(id);
        self.countries.extend(found.is_none().then(|| id.to_owned()));
        found
    }
}

impl Map {
    /// Owners, changes that are not settled, sieges, lieges, names and colours, occupiers, relations, and the countries that
    /// were added and removed.
    pub fn save(&self) -> Save {
        Save(self.state_of(&self.ledger, &self.politics))
    }

    /// `ledger` and `politics` are this map's, as they are or as its file has them.
    pub(super) fn state_of(&self, ledger: &Ledger, politics: &Politics) -> State {
        let province = |id: ProvinceId| self.provinces[id.index()].id.clone();
        let country = |id: CountryId| self.country(id).unwrap_or_else(|| &self.file.countries[id.index()].1).id.clone();
        let added = || self.countries().filter(|(id, _)| id.index() >= self.file.countries.len());
        let removed = self.file.countries.iter().filter(|(id, _)| self.country(*id).is_none());
        let added_countries = added().map(|(_, added)| SavedCountry {
            id: added.id.clone(),
            name: added.name.clone(),
            color: added.color.to_string(),
        });
        let changes = ledger.changes().map(|&Change { id, pace, ref provinces, to, origin, .. }| {
            let provinces = provinces.iter().copied().map(province).collect();
            SavedChange { id, pace, provinces, to: to.map(country), origin }
        });
        let committed = ledger.changes().filter(|change| change.since != change.id);
        State {
            version: VERSION,
            added_countries: added_countries.collect(),
            owners: ledger.provinces().map(|id| (province(id), ledger.first_owner(id).map(country))).collect(),
            changes: changes.collect(),
            occupiers: Default::default(),
            relations: Vec::new(),
            course: Course {
                next_serial: ledger.next_serial,
                settled_to: ledger.settled_to,
                settled: ledger.changes().filter(|change| change.is_settled).map(|change| change.id).collect(),
                committed: committed.map(|change| (change.id, change.since)).collect(),
                countries: Vec::from_iter(BTreeSet::from_iter(self.country_ids.keys().cloned())),
                removed_countries: removed.map(|(_, country)| country.id.clone()).collect(),
                added_places: added().map(|(id, _)| id.place - self.file.countries.len() as u16).collect(),
                facts: facts::save(self, politics, country),
            },
        }
    }

    /// Becomes the game that `save` was made of, whatever has happened since. Provinces that it does not know have
    /// the owners and the history that the map's file gives them.
    ///
    /// To keep a game over an edit of the file, use [`Map::reload`].
    ///
    /// # Errors
    /// Refuses a save that is damaged or of a later version, and one whose lieges make a circle with those of countries that
    /// it does not know. The map is then as it was.
    pub fn restore(&mut self, Save(save): &Save) -> Result<Missing> {
        if save.version != VERSION {
            return Err(Error::SaveVersion(save.version));
        }
        let (mut map, mut missing) = (self.clone(), Missing::default());
        let removed: HashSet<&String> = save.course.removed_countries.iter().collect();
        map.countries =
            self.file.countries.iter().filter(|(_, country)| !removed.contains(&country.id)).cloned().collect();
        map.country_ids = map.countries.iter().map(|(id, country)| (country.id.clone(), *id)).collect();
        let mut free = 0;
        for (index, SavedCountry { id, name, color }) in save.added_countries.iter().enumerate() {
            if map.find_country(id).is_none() {
                let place = save.course.added_places.get(index).map_or(free, |&place| free.max(place.into()));
                map.insert_country(
                    &CountrySpec { id: id.clone(), name: name.clone(), color: Some(color.clone()), liege: None },
                    place,
                )?;
                free = place + 1;
            }
        }
        let is_new = |province: ProvinceId| !save.owners.contains_key(&self.provinces[province.index()].id);
        map.ledger = restore_ledger(&map, save, &mut missing)?;
        for change in self.file.ledger.changes() {
            let provinces: Vec<_> = change.provinces.iter().copied().filter(|&province| is_new(province)).collect();
            if !provinces.is_empty() {
                map.ledger.insert(Change::new(
                    map.ledger.free_id(change.id),
                    change.pace,
                    provinces,
                    change.to.filter(|&to| map.country(to).is_some()),
                ));
            }
        }
        map.politics = facts::restore(&map, save, &mut missing)?;
        *self = map;
        Ok(missing)
    }
}

fn restore_ledger(map: &Map, save: &State, missing: &mut Missing) -> Result<Ledger> {
    let (file, course) = (&map.file.ledger, &save.course);
    let first_owner = |province| file.first_owner(province).filter(|&owner| map.country(owner).is_some());
    let mut ledger = Ledger::new(file.roster, file.provinces().map(first_owner).collect());
    if course.next_serial > u64::MAX / 2 || course.settled_to.is_some_and(|time| !time.is_finite()) {
        return Err(Error::DamagedSave("a number is out of range"));
    }
    (ledger.next_serial, ledger.settled_to) = (ledger.next_serial.max(course.next_serial), course.settled_to);
    let settled: HashSet<ChangeId> = course.settled.iter().copied().collect();
    let mut committed: HashMap<ChangeId, ChangeId> = course.committed.iter().copied().collect();
    if committed.values().collect::<HashSet<_>>().len() < committed.len() {
        return Err(Error::DamagedSave("a siege is committed twice"));
    }
    for (id, owner) in &save.owners {
        let owner = owner.as_ref().and_then(|id| missing.country(map, id));
        missing.province(map, id).into_iter().for_each(|province| ledger.reset(province, owner));
    }
    for &SavedChange { id, pace, ref provinces, ref to, origin } in &save.changes {
        let (progress, duration) = match pace {
            Pace::Timed { from, duration } => (from, duration),
            Pace::Driven { progress } => (progress, 0.0),
        };
        let since = committed.remove(&id).unwrap_or(id);
        let is_sound = (0.0..=1.0).contains(&progress)
            && id.serial <= u64::MAX / 2
            && since.at().is_finite()
            && since <= id
            && ledger.change(since).is_none()
            && origin.is_none_or(DVec2::is_finite);
        if !is_sound
            || timing_fault(id.at(), duration).is_some()
            || ledger.changes().next_back().is_some_and(|last| last.id >= id)
        {
            return Err(Error::DamagedSave("a change is out of order, or has a number out of range"));
        }
        let provinces = provinces.iter().filter_map(|id| missing.province(map, id)).collect();
        let to = to.as_ref().and_then(|id| missing.country(map, id));
        ledger.insert(Change { id, since, pace, provinces, to, origin, is_settled: settled.contains(&id) });
    }
    Ok(ledger)
}
