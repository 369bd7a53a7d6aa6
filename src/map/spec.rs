//! A map as plain data: what a map file holds, and what a game fills in to build one in code.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::Deserialize;

use super::{
    attribute::{Attribute, attributes},
    file::spelling::{given_id, id, id_pair, ids, optional_id},
    geography::Geography,
    scenery::spec::{PathSpec, PlaceSpec, Route, Terrain},
};
use crate::source::{keywords, or_default};

/// Everything that defines a map. [`Map::new`](crate::Map::new) checks it and builds the map.
///
/// The fields are those of a map file, which `docs/map-format.md` describes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MapSpec {
    /// Width and height in map units. The origin is at the top left, and y points down.
    pub size: Vec2,
    /// Whether the east edge joins the west.
    pub wrap: bool,
    /// Noise that bends the borders.
    pub warp: Option<WarpSpec>,
    /// Where playing starts, and how fast it goes.
    pub timeline: Timeline,
    /// Where it lies on the globe.
    pub geography: Option<Geography>,
    /// The pictures that lie under the countries' colours. They are read with the `terrain` feature.
    pub terrain: Terrain,
    /// The countries.
    pub countries: Vec<CountrySpec>,
    /// The provinces.
    pub provinces: Vec<ProvinceSpec>,
    /// Changes of owner, in any order.
    pub history: Vec<ChangeSpec>,
    /// Wars, alliances and vassalage. Where two hold for one pair at one time, the later in the list counts.
    pub relations: Vec<RelationSpec>,
    /// Changes of liege, name and colour, in any order.
    pub country_history: Vec<CountryChangeSpec>,
    /// Straits and ferries, each between the provinces with two ids.
    pub crossings: Vec<[String; 2]>,
    /// Rivers and roads.
    pub paths: Vec<PathSpec>,
    /// Cities, and anything else with a mark and a name.
    pub places: Vec<PlaceSpec>,
    /// Arrows.
    pub routes: Vec<Route>,
    /// The file that `shapes` are kept in, as the map's own file names it.
    pub seed_file: Option<String>,
    /// The seeds that an import made.
    pub shapes: Shapes,
}

/// Sets of seeds by name, for provinces to claim.
pub type Shapes = BTreeMap<String, Vec<Vec2>>;

/// Noise that moves each point before its nearest seed is looked up.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename = "Warp", deny_unknown_fields)]
pub struct WarpSpec {
    /// The farthest that a point moves along each axis, in map units. At most a quarter of `wavelength`.
    pub amplitude: f32,
    /// The length of the largest bends, in map units.
    pub wavelength: f32,
    /// Picks the noise.
    #[serde(default, deserialize_with = "or_default")]
    pub seed: u32,
}

/// How a viewer plays a map's history.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Timeline {
    /// The time at which playing starts.
    pub start: f64,
    /// How much map time passes in a second.
    pub per_second: f64,
}

impl Default for Timeline {
    fn default() -> Self {
        Self { start: 0.0, per_second: 1.0 }
    }
}

/// A country of a [`MapSpec`].
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(rename = "Country", deny_unknown_fields)]
pub struct CountrySpec {
    /// Names the country in files. No two countries share one.
    #[serde(deserialize_with = "id")]
    pub id: String,
    /// What players read.
    #[serde(default)]
    pub name: Option<String>,
    /// `#rgb`, `#rrggbb` or `#rrggbbaa`. With none, the country gets a colour unlike its neighbours'.
    #[serde(default)]
    pub color: Option<String>,
    /// The id of the country that it is a vassal of, before any change.
    #[serde(default, deserialize_with = "optional_id")]
    pub liege: Option<String>,
}

/// A change to a country of a [`MapSpec`]. What is `None` stays as it was.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(rename = "CountryChange", deny_unknown_fields)]
pub struct CountryChangeSpec {
    /// When it takes effect.
    pub at: f64,
    /// The country's id.
    #[serde(deserialize_with = "id")]
    pub country: String,
    /// The id of its new liege, or `Some(None)` for independence.
    #[serde(default, deserialize_with = "given_id")]
    pub liege: Option<Option<String>>,
    /// Its new name.
    #[serde(default)]
    pub name: Option<String>,
    /// Its new colour.
    #[serde(default)]
    pub color: Option<String>,
}

/// A province of a [`MapSpec`].
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(rename = "Province", deny_unknown_fields)]
pub struct ProvinceSpec {
    /// Names the province in files. No two provinces share one.
    #[serde(deserialize_with = "id")]
    pub id: String,
    /// What players read.
    #[serde(default)]
    pub name: Option<String>,
    /// Land, water or waste.
    #[serde(default, deserialize_with = "or_default")]
    pub kind: Kind,
    /// The id of the country that owns it before any change.
    #[serde(default, deserialize_with = "optional_id")]
    pub owner: Option<String>,
    /// The id of a country that occupies it without owning it.
    #[serde(default, deserialize_with = "optional_id")]
    pub occupier: Option<String>,
    /// Names the group of provinces that it belongs to.
    #[serde(default, deserialize_with = "optional_id")]
    pub region: Option<String>,
    /// Anything else that is to be known of it, by name.
    #[serde(default, deserialize_with = "attributes")]
    pub attributes: BTreeMap<String, Attribute>,
    /// The names of the map's [`Shapes`] whose seeds are its own too.
    #[serde(default, deserialize_with = "ids")]
    pub shapes: Vec<String>,
    /// The province is all that lies nearer to one of these points than to any other seed.
    #[serde(default, deserialize_with = "or_default")]
    pub seeds: Vec<Vec2>,
}

/// A change of owner in the history of a [`MapSpec`].
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(rename = "Change", deny_unknown_fields)]
pub struct ChangeSpec {
    /// When the owner changes and the front sets out.
    pub at: f64,
    /// How long the front takes.
    #[serde(default, deserialize_with = "or_default")]
    pub duration: f64,
    /// The ids of the provinces that change hands.
    #[serde(deserialize_with = "ids")]
    pub provinces: Vec<String>,
    /// The id of the taker, or `None` to abandon the land.
    #[serde(deserialize_with = "optional_id")]
    pub to: Option<String>,
}

/// How two countries of a [`MapSpec`] stand to each other.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename = "Relation", deny_unknown_fields)]
pub struct RelationSpec {
    /// Their ids, in either order.
    #[serde(deserialize_with = "id_pair")]
    pub countries: [String; 2],
    /// What they are to each other.
    pub kind: Relation,
    /// When that begins, unless it always was so.
    #[serde(default)]
    pub from: Option<f64>,
    /// When it ends, if it does.
    #[serde(default)]
    pub until: Option<f64>,
}

/// How two countries stand to each other. A style can give each its own kind of line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    /// One is the other's vassal.
    Vassalage,
    /// They are allied.
    Alliance,
    /// They are at war.
    War,
}

keywords!(Relation: Vassalage, Alliance, War);

/// What a province is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Ordinary land.
    #[default]
    Land,
    /// Open water.
    Sea,
    /// Inland water.
    Lake,
    /// Land that cannot be crossed.
    Impassable,
}

keywords!(Kind: Land, Sea, Lake, Impassable);

impl Kind {
    /// Whether this is sea or lake.
    pub fn is_water(self) -> bool {
        matches!(self, Self::Sea | Self::Lake)
    }
}
