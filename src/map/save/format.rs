//! What a save holds. A format may have no field names, so each version only adds a field to the end of the last.

use std::{collections::BTreeMap, fmt};

use glam::DVec2;
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, MapAccess, SeqAccess, value::MapAccessDeserializer},
};

use crate::map::ledger::{ChangeId, Pace};

pub(super) const VERSION: u32 = 2;

/// All that a game can change in a [`Map`](crate::Map), but for its seeds. Write it with any serde format.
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
#[derive(Clone, Debug, PartialEq)]
pub struct Save(pub(crate) State);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Save")]
pub(crate) struct State {
    pub version: u32,
    pub added_countries: Vec<SavedCountry>,
    /// Before any of the changes.
    pub owners: BTreeMap<String, Option<String>>,
    pub changes: Vec<SavedChange>,
    /// Version 1 has these two in place of `course.facts`.
    pub occupiers: BTreeMap<String, String>,
    pub relations: Vec<SavedRelation>,
    /// From version 2 on.
    #[serde(default)]
    pub course: Course,
}

const FIELDS: &[&str] = &["version", "added_countries", "owners", "changes", "occupiers", "relations", "course"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedCountry {
    pub id: String,
    pub name: Option<String>,
    pub color: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedChange {
    pub id: ChangeId,
    pub pace: Pace,
    pub provinces: Vec<String>,
    pub to: Option<String>,
    pub origin: Option<DVec2>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedRelation {
    pub countries: [String; 2],
    pub kind: String,
    pub from: Option<f64>,
    pub until: Option<f64>,
}

/// How the game came to its changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Course {
    pub next_serial: u64,
    pub settled_to: Option<f64>,
    /// The changes that are kept only for the fronts that set out from them.
    pub settled: Vec<ChangeId>,
    /// Each change that ends a siege, and that siege.
    pub committed: Vec<(ChangeId, ChangeId)>,
    /// The ids of all the countries, sorted, and of those of the file that have been removed.
    pub countries: Vec<String>,
    pub removed_countries: Vec<String>,
    /// How many places after the file's each added country has.
    pub added_places: Vec<u16>,
    pub facts: Vec<SavedFact>,
}

/// The value that something has from a time on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedFact {
    pub topic: SavedTopic,
    pub at: Option<f64>,
    pub value: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum SavedTopic {
    Relation([String; 2]),
    Occupier(String),
    Liege(String),
    Name(String),
    Color(String),
}

impl Serialize for Save {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(output)
    }
}

impl<'de> Deserialize<'de> for Save {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let state = input.deserialize_struct("Save", FIELDS, AnyVersion)?;
        // It now has the later fields too, and is written with them.
        Ok(Self(if state.version == 1 { State { version: VERSION, ..state } } else { state }))
    }
}

struct AnyVersion;

impl<'de> de::Visitor<'de> for AnyVersion {
    type Value = State;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a Marchland save")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<State, A::Error> {
        State::deserialize(MapAccessDeserializer::new(fields))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<State, A::Error> {
        fn next<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(fields: &mut A) -> Result<T, A::Error> {
            fields.next_element()?.ok_or_else(|| de::Error::custom("the save ends too soon"))
        }
        let version = next(&mut fields)?;
        Ok(State {
            version,
            added_countries: next(&mut fields)?,
            owners: next(&mut fields)?,
            changes: next(&mut fields)?,
            occupiers: next(&mut fields)?,
            relations: next(&mut fields)?,
            course: if version >= 2 { next(&mut fields)? } else { Course::default() },
        })
    }
}
