//! Taking in an edited file in the middle of a game.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::Arc,
};

use glam::Vec2;

use super::{
    ChangeId, CountryId, Map, Missing, ProvinceId, Save,
    ids::Roster,
    ledger::FIRST_GAME_SERIAL,
    save::format::{SavedChange, SavedFact, State},
};
use crate::Result;

/// Ids are carried over this many reloads that moved them.
const REMEMBERED: usize = 16;

/// Where the provinces and countries of one file are in the next.
#[derive(Debug)]
pub(super) struct Moves {
    roster: Roster,
    provinces: Vec<Option<ProvinceId>>,
    countries: HashMap<CountryId, Option<CountryId>>,
}

/// A [`ProvinceId`] or a [`CountryId`].
pub trait Handle: Copy {
    #[doc(hidden)]
    fn carried(self, map: &Map) -> Option<Self>;
}

impl Handle for ProvinceId {
    fn carried(self, map: &Map) -> Option<Self> {
        let is_current = |id: Self| map.province(id).is_some();
        carried(self, map, is_current, |moves, id| moves.roster.index(id).map(|index| moves.provinces[index]))
    }
}

impl Handle for CountryId {
    fn carried(self, map: &Map) -> Option<Self> {
        carried(self, map, |id| map.country(id).is_some(), |moves, id| moves.countries.get(&id).copied())
    }
}

/// `moved` says what became of an id in one reload, if it was of the file before that.
fn carried<T: Copy>(
    id: T,
    map: &Map,
    is_current: impl Fn(T) -> bool,
    moved: impl Fn(&Moves, T) -> Option<Option<T>>,
) -> Option<T> {
    if is_current(id) {
        return Some(id);
    }
    let first = map.moves.iter().rposition(|moves| moved(moves, id).is_some())?;
    map.moves[first..].iter().try_fold(id, |id, moves| moved(moves, id)?).filter(|&id| is_current(id))
}

impl Map {
    /// Becomes `new`, a fresh load of this map's edited file, and keeps what the game itself has changed: owners,
    /// transfers, sieges, lieges, names, colours, occupiers, relations, seeds, and countries added or removed. Where both changed one thing, the game's
    /// stands. Gives the ids that the game had changed and that have gone from the file.
    ///
    /// A renderer's selection, fog and mode stay on their provinces, and the game's [`ChangeId`]s stay good. Pass
    /// other ids that the game keeps through [`Map::carry`].
    ///
    /// ```
    /// # use marchland::Map;
    /// let file = |more: &str| format!(r#"(size: (9, 9), countries: [(id: "red")], provinces: [{more} (id: "town")])"#);
    /// let mut map = Map::from_ron(&file(""))?;
    /// let town = map.find_province("town").unwrap();
    /// map.set_owner(town, map.find_country("red"))?;
    ///
    /// map.reload(Map::from_ron(&file(r#"(id: "fell"),"#))?)?;
    /// let town = map.carry(town).unwrap();
    /// assert_eq!((town.index(), map.owner(town, 0.0)), (1, map.find_country("red")));
    /// # Ok::<(), marchland::Error>(())
    /// ```
    ///
    /// # Errors
    /// Refuses a file that has no room for the seeds that the game moved, or whose lieges make a circle with the game's.
    /// The map is then as it was.
    pub fn reload(&mut self, mut new: Self) -> Result<Missing> {
        let merged = merge(self, &new);
        let mut missing = new.restore(&Save(merged))?;
        self.ledger.settled_to.into_iter().for_each(|time| new.settle(time));

        let provinces: Vec<_> = self.provinces.iter().map(|province| new.find_province(&province.id)).collect();
        let mut seeds: Vec<(ProvinceId, Vec<Vec2>)> = Vec::new();
        for &old in &self.reseeded {
            match provinces[old.index()] {
                Some(province) => seeds.push((province, self.seeds(old).collect())),
                None => drop(missing.provinces.insert(self.provinces[old.index()].id.clone())),
            }
        }
        if !seeds.is_empty() {
            new.set_seeds(&Vec::from_iter(seeds.iter().map(|(province, seeds)| (*province, &seeds[..]))))?;
        }

        let countries: HashMap<_, _> = self.countries().map(|(id, old)| (id, new.find_country(&old.id))).collect();
        new.moves = std::mem::take(&mut self.moves);
        if new.ledger.roster != self.ledger.roster || countries.iter().any(|(old, new)| Some(*old) != *new) {
            new.moves.push(Arc::new(Moves { roster: self.ledger.roster, provinces, countries }));
            new.moves.drain(..new.moves.len().saturating_sub(REMEMBERED));
        }
        *self = new;
        Ok(missing)
    }

    /// What a province's or a country's id from before a [reload](Map::reload) is now, unless the file has dropped it.
    pub fn carry<T: Handle>(&self, id: T) -> Option<T> {
        id.carried(self)
    }
}

/// One province's part in a change: when it begins and ends, the taker and the province.
type Handover<'a> = ([u64; 2], Option<&'a str>, &'a str);

fn end(change: &SavedChange) -> f64 {
    change.pace.end(change.id.at())
}

fn handovers(change: &SavedChange) -> impl Iterator<Item = Handover<'_>> {
    let times = [change.id.at(), end(change)].map(f64::to_bits);
    change.provinces.iter().map(move |province| (times, change.to.as_deref(), province.as_str()))
}

/// The state of `new`, with whatever sets `game` apart from its own file.
fn merge(game: &Map, new: &Map) -> State {
    let (ours, theirs) = (game.save().0, new.save().0);
    let base = game.state_of(&game.file.ledger, &game.file.politics);

    // What is settled cannot be taken apart, so there the game has changed a province if it left it with another owner.
    let settled_to = game.ledger.settled_to.unwrap_or(f64::NEG_INFINITY);
    let is_taken = |(id, _): &(ProvinceId, _)| {
        let [now, by_file] =
            [&game.ledger, &game.file.ledger].map(|ledger| ledger.settled_holder(*id, ChangeId::after(settled_to)));
        now != by_file
    };
    let taken: HashSet<&str> = game.provinces().filter(is_taken).map(|(_, province)| province.id.as_str()).collect();
    let mut owners = theirs.owners.clone();
    owners.extend(taken.iter().map(|&id| (id.to_owned(), ours.owners[id].clone())));

    let in_file: HashSet<Handover<'_>> = base.changes.iter().flat_map(handovers).collect();
    let in_game: HashSet<Handover<'_>> = ours.changes.iter().flat_map(handovers).collect();
    let is_games = |change: &SavedChange, part: &Handover<'_>| {
        change.id.serial >= FIRST_GAME_SERIAL
            || !in_file.contains(part)
            || (end(change) <= settled_to && taken.contains(part.2))
    };
    let is_files = |change: &SavedChange, part: &Handover<'_>| {
        if end(change) <= settled_to {
            !taken.contains(part.2)
        } else {
            in_game.contains(part) || !in_file.contains(part)
        }
    };
    let keep = |change: &SavedChange, stays: &dyn Fn(&SavedChange, &Handover<'_>) -> bool| {
        let provinces: Vec<String> = handovers(change).filter(|part| stays(change, part)).map(|p| p.2.into()).collect();
        (!provinces.is_empty()).then(|| SavedChange { provinces, to: change.to.clone(), ..*change })
    };
    let mut changes: BTreeMap<ChangeId, SavedChange> =
        ours.changes.iter().filter_map(|change| Some((change.id, keep(change, &is_games)?))).collect();
    let mut course = ours.course.clone();
    course.settled.retain(|id| changes.contains_key(id));
    for mut change in theirs.changes.iter().filter_map(|change| keep(change, &is_files)) {
        while changes.contains_key(&change.id) {
            change.id.serial += 1;
        }
        changes.insert(change.id, change);
    }

    let facts = merge_tables([&base, &ours, &theirs].map(|state| {
        let key = |fact: &SavedFact| (fact.topic.clone(), fact.at.map(ChangeId::after));
        state.course.facts.iter().map(|fact| (key(fact), fact.clone())).collect()
    }));
    course.facts = facts.into_values().collect();
    // Every country's facts are here, so none is to be taken from the file again.
    course.countries.extend(theirs.course.countries.iter().cloned());
    course.countries.sort_unstable();
    State { owners, changes: changes.into_values().collect(), course, ..ours.clone() }
}

/// `theirs`, with each entry in which `ours` differs from `base`.
fn merge_tables<K: Ord, V: PartialEq>([base, ours, mut theirs]: [BTreeMap<K, V>; 3]) -> BTreeMap<K, V> {
    theirs.retain(|key, _| base.get(key) == ours.get(key));
    theirs.extend(ours.into_iter().filter(|(key, value)| base.get(key) != Some(value)));
    theirs
}
