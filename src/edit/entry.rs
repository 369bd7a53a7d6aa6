//! The entries of a map's lists that have no ids.

use std::fmt::{self, Display, Formatter};

use serde::{Deserialize, Serialize};

use super::stored;
use crate::{
    ChangeSpec, CountryChangeSpec, MapSpec, PathSpec, PlaceSpec, RelationSpec,
    map::file::write::{self, Fields},
};

/// An entry of one of the lists of a [`MapSpec`]. An edit finds it by its value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Entry {
    /// Of `history`.
    Change(#[serde(with = "stored::entry")] ChangeSpec),
    /// Of `country_history`.
    CountryChange(#[serde(with = "stored::entry")] CountryChangeSpec),
    /// Of `relations`.
    Relation(#[serde(with = "stored::entry")] RelationSpec),
    /// Of `crossings`.
    Crossing([String; 2]),
    /// Of `paths`.
    Path(#[serde(with = "stored::entry")] PathSpec),
    /// Of `places`.
    Place(#[serde(with = "stored::entry")] PlaceSpec),
}

impl Entry {
    /// The place of the first that is equal to it in its list of `spec`.
    pub fn place(&self, spec: &MapSpec) -> Option<usize> {
        self.list(spec).2
    }

    /// The name of its list, the length of that, and its place there.
    pub(super) fn list(&self, spec: &MapSpec) -> (&'static str, usize, Option<usize>) {
        fn of<T: PartialEq>(name: &'static str, list: &[T], entry: &T) -> (&'static str, usize, Option<usize>) {
            (name, list.len(), list.iter().position(|other| other == entry))
        }
        match self {
            Self::Change(change) => of("history", &spec.history, change),
            Self::CountryChange(change) => of("country_history", &spec.country_history, change),
            Self::Relation(relation) => of("relations", &spec.relations, relation),
            Self::Crossing(pair) => of("crossings", &spec.crossings, pair),
            Self::Path(path) => of("paths", &spec.paths, path),
            Self::Place(place) => of("places", &spec.places, place),
        }
    }

    pub(super) fn fields(&self) -> Fields {
        match self {
            Self::Change(change) => change.fields(),
            Self::CountryChange(change) => change.fields(),
            Self::Relation(relation) => relation.fields(),
            Self::Crossing(_) => Fields::new(),
            Self::Path(path) => path.fields(),
            Self::Place(place) => place.fields(),
        }
    }
}

/// As it stands in a map file.
impl Display for Entry {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Crossing(pair) => f.write_str(&write::crossing(pair)),
            _ => write::write_entry(f, &self.fields()),
        }
    }
}
