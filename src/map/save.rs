//! A game's state by string id, so that it fits a map that has since been reordered or extended.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::OnceLock,
};

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{
    ChangeId, CountryId, CountrySpec, Map, ProvinceId, Relation,
    ledger::{Change, Ledger, Pace},
    politics::Politics,
    validate::timing_fault,
};
use crate::{Error, Result};

const VERSION: u32 = 1;

/// All that a game has changed in a [`Map`], but for its seeds. Write it with any serde format.
///
/// ```
/// # use marchland::Map;
/// # let text = r#"(size: (9, 9), countries: [(id: 1)], provinces: [(id: "town", seeds: [(5, 5)])])"#;
/// # let mut map = Map::from_ron(text)?;
/// # let (town, player) = (map.find_province("town").unwrap(), map.find_country("1"));
/// map.set_owner(town, player)?;
/// let file = ron::to_string(&map.save())?;
///
/// let mut later = Map::from_ron(text)?;
/// let missing = later.restore(&ron::from_str(&file)?)?;
/// assert!(missing.is_empty() && later.owner(town, 0.0) == player);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Save {
    version: u32,
    added_countries: Vec<SavedCountry>,
    /// Before any of the changes.
    owners: BTreeMap<String, Option<String>>,
    changes: Vec<SavedChange>,
    occupiers: BTreeMap<String, String>,
    relations: Vec<SavedRelation>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedCountry {
    id: String,
    name: Option<String>,
    color: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedChange {
    id: ChangeId,
    pace: Pace,
    provinces: Vec<String>,
    to: Option<String>,
    origin: Option<DVec2>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedRelation {
    countries: [String; 2],
    kind: String,
    from: Option<f64>,
    until: Option<f64>,
}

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
    /// Owners, changes that are not settled, sieges, occupiers, relations and added countries.
    pub fn save(&self) -> Save {
        let province = |id: ProvinceId| self.provinces[id.index()].id.clone();
        let country = |id: CountryId| self.countries[id.index()].id.clone();
        let added = self.countries[self.first_countries..].iter();
        let changes = self.ledger.changes().map(|change @ &Change { id, pace, to, origin, .. }| {
            let provinces = change
                .provinces
                .iter()
                .copied()
                .filter(|&province| change.is_siege() || self.ledger.touches(id, province));
            SavedChange { id, pace, provinces: provinces.map(province).collect(), to: to.map(country), origin }
        });
        let relations = self.politics.relations.iter().flat_map(|(pair, spans)| {
            spans.iter().map(|(span, kind)| {
                let [from, until] = [span.start, span.end].map(|time| time.is_finite().then_some(time));
                SavedRelation { countries: pair.map(country), kind: kind.name().into(), from, until }
            })
        });
        Save {
            version: VERSION,
            added_countries: added
                .map(|added| SavedCountry {
                    id: added.id.clone(),
                    name: added.name.clone(),
                    color: added.color.to_string(),
                })
                .collect(),
            owners: self
                .ledger
                .provinces()
                .map(|id| (province(id), self.ledger.first_owner(id).map(country)))
                .collect(),
            changes: changes.collect(),
            occupiers: self
                .politics
                .occupiers
                .iter()
                .map(|(&id, &occupier)| (province(id), country(occupier)))
                .collect(),
            relations: relations.collect(),
        }
    }

    /// Takes on the state of `save`. Provinces that it does not know keep their owners and their history.
    ///
    /// To keep a game over a hot reload, restore the old map's save into the new map, and look ids up again.
    ///
    /// # Errors
    /// Refuses a save that is damaged, or of a later version. The map is then as it was.
    pub fn restore(&mut self, save: &Save) -> Result<Missing> {
        if save.version != VERSION {
            let version = save.version;
            return Err(Error::Argument(format!(
                "the save is version {version}, and this release reads version {VERSION}"
            )));
        }
        let (mut map, mut missing) = (self.clone(), Missing::default());
        for SavedCountry { id, name, color } in &save.added_countries {
            if map.find_country(id).is_none() {
                map.add_country(&CountrySpec { id: id.clone(), name: name.clone(), color: Some(color.clone()) })?;
            }
        }
        let is_new = |province: ProvinceId| !save.owners.contains_key(&self.provinces[province.index()].id);
        map.ledger = restore_ledger(&map, save, &mut missing)?;
        for change in self.ledger.changes() {
            let provinces: Vec<_> = change.provinces.iter().copied().filter(|&province| is_new(province)).collect();
            if !provinces.is_empty() {
                map.ledger.add(change.id.at(), change.pace, provinces, change.to, change.origin);
            }
        }
        map.politics = restore_politics(&map, save, &mut missing)?;
        map.politics.occupiers.extend(self.politics.occupiers.iter().filter(|(province, _)| is_new(**province)));
        *self = map;
        Ok(missing)
    }
}

fn damaged(cause: &str) -> Error {
    Error::Argument(format!("the save is damaged: {cause}"))
}

fn restore_ledger(map: &Map, save: &Save, missing: &mut Missing) -> Result<Ledger> {
    let mut ledger = Ledger::new(map.ledger.provinces().map(|province| map.ledger.first_owner(province)).collect());
    for (id, owner) in &save.owners {
        let owner = owner.as_ref().and_then(|id| missing.country(map, id));
        missing.province(map, id).into_iter().for_each(|province| ledger.reset(province, owner));
    }
    for &SavedChange { id, pace, ref provinces, ref to, origin } in &save.changes {
        let (progress, duration) = match pace {
            Pace::Timed { from, duration } => (from, duration),
            Pace::Driven { progress } => (progress, 0.0),
        };
        let is_sound = (0.0..=1.0).contains(&progress) && origin.is_none_or(DVec2::is_finite);
        if !is_sound
            || timing_fault(id.at(), duration).is_some()
            || ledger.changes().next_back().is_some_and(|last| last.id >= id)
        {
            return Err(damaged("a change is out of order, or has a number out of range"));
        }
        let provinces = provinces.iter().filter_map(|id| missing.province(map, id)).collect();
        let to = to.as_ref().and_then(|id| missing.country(map, id));
        ledger.insert(Change { id, pace, provinces, to, origin, front: OnceLock::new() });
    }
    Ok(ledger)
}

fn restore_politics(map: &Map, save: &Save, missing: &mut Missing) -> Result<Politics> {
    let mut politics = Politics::default();
    for (province, occupier) in &save.occupiers {
        politics.occupiers.extend(missing.province(map, province).zip(missing.country(map, occupier)));
    }
    for SavedRelation { countries, kind, from, until } in &save.relations {
        let kind = Relation::ALL
            .into_iter()
            .find(|known| known.name() == kind)
            .ok_or_else(|| damaged("a relation is of no known kind"))?;
        if let [Some(a), Some(b)] = countries.each_ref().map(|id| missing.country(map, id)) {
            politics.relate(a, b, kind, *from, *until);
        }
    }
    Ok(politics)
}
