//! The edits that can be made to a map.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Area, Entry, stored};
use crate::{Attribute, CountrySpec, Kind, ProvinceSpec, Rgba, Timeline, WarpSpec, map::file::spelling};

/// One change to a map's files. Provinces and countries go by their ids in the files, and seeds by their positions.
///
/// [`Draw`](Self::Draw), [`Found`](Self::Found) and [`Cut`](Self::Cut) move no border outside their strokes. They put
/// seeds along the borders there, in the map's seed file, and give a map one if it has none. A province that they leave
/// with no ground is merged into the one that took it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line says what its fields are")]
pub enum Edit {
    /// Gives `to` the ground in `area`: all of it, or with `from`, that of those provinces.
    Draw { to: String, area: Area, from: Option<Vec<String>> },
    /// Adds `province`, and gives it ground as `Draw` does. It takes part in each change of the history that the
    /// province `like` does, and goes in the same file.
    Found {
        #[serde(with = "stored::entry")]
        province: ProvinceSpec,
        like: Option<String>,
        area: Area,
        from: Option<Vec<String>>,
    },
    /// Splits `province` along `line`. The smaller part becomes `new_id`, with the same owner, history and all else but
    /// the name, and with the crossings that end on it.
    Cut { province: String, line: Vec<Vec2>, new_id: String },
    /// Gives `into` the ground and the crossings of `others`, which go, from the history too.
    Merge { into: String, others: Vec<String> },
    /// Gives `province` one more seed.
    AddSeed { province: String, at: Vec2 },
    /// Moves one of the seeds of `province`.
    MoveSeed { province: String, from: Vec2, to: Vec2 },
    /// Takes a seed from `province`.
    RemoveSeed { province: String, at: Vec2 },

    /// Adds `province`, to the file that holds the province `beside` if there is one.
    AddProvince {
        #[serde(with = "stored::entry")]
        province: ProvinceSpec,
        beside: Option<String>,
    },
    /// Changes a province's `id`, wherever it stands.
    RenameProvince { id: String, new_id: String },
    /// Sets or clears a province's `name`.
    NameProvince { id: String, name: Option<String> },
    /// Sets who owns `provinces` before any change.
    SetOwner { provinces: Vec<String>, owner: Option<String> },
    /// Sets a province's `kind`.
    SetKind {
        id: String,
        #[serde(serialize_with = "stored::kind", deserialize_with = "stored::entry::deserialize")]
        kind: Kind,
    },
    /// Sets or clears a province's `occupier`.
    SetOccupier { id: String, occupier: Option<String> },
    /// Sets or clears a province's `region`.
    SetRegion { id: String, region: Option<String> },
    /// Sets or clears one of a province's `attributes`.
    SetAttribute {
        id: String,
        name: String,
        #[serde(serialize_with = "stored::attribute", deserialize_with = "stored::entry::deserialize")]
        value: Option<Attribute>,
    },
    /// Takes a province out, from the history too. Its crossings go with it, and so does a change that is left with no
    /// provinces.
    RemoveProvince(String),

    /// Adds a country.
    AddCountry(#[serde(with = "stored::entry")] CountrySpec),
    /// Changes a country's `id`, wherever it stands.
    RenameCountry { id: String, new_id: String },
    /// Sets or clears a country's `name`.
    NameCountry { id: String, name: Option<String> },
    /// Sets a country's `color`.
    SetColor {
        id: String,
        #[serde(serialize_with = "stored::entry::serialize", deserialize_with = "spelling::color")]
        color: Rgba,
    },
    /// Sets or clears the `liege` that a country starts with.
    SetLiege { id: String, liege: Option<String> },
    /// Takes a country out. What it owned, or would have taken, becomes nobody's, and its vassals are free.
    RemoveCountry(String),

    /// Adds to the end of a list.
    Add(Entry),
    /// Puts `new` in the place of `old`, which is of the same list.
    Replace { old: Entry, new: Entry },
    /// Takes an entry out.
    Remove(Entry),

    /// Sets the map's `size` and `wrap`. The ground stays where it is.
    SetSize { size: Vec2, wrap: bool },
    /// Sets or clears the map's `warp`.
    SetWarp(
        #[serde(serialize_with = "stored::optional", deserialize_with = "stored::entry::deserialize")] Option<WarpSpec>,
    ),
    /// Sets the map's `timeline`.
    SetTimeline(#[serde(with = "stored::entry")] Timeline),

    /// Makes many edits at once, each to the map as it was. They must change different values, and none may draw.
    Together(Vec<Edit>),
}
