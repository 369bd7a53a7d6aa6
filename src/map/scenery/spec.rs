//! What lies on the ground and has no bearing on the borders, as plain data.

use std::sync::Arc;

use glam::Vec2;
use serde::Deserialize;

use crate::{
    Rgba,
    map::file::spelling::color,
    source::{keywords, or_default},
};

/// The pictures that lie under the countries' colours. Each is stretched over the whole map.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Terrain {
    /// The colours of the land.
    pub picture: Option<TerrainFile>,
    /// Greys of 8 or 16 bits, with white highest.
    pub heights: Option<TerrainFile>,
}

impl Terrain {
    /// Each field's name, and its file if it has one.
    pub fn files(&self) -> [(&'static str, Option<&TerrainFile>); 2] {
        [("picture", self.picture.as_ref()), ("heights", self.heights.as_ref())]
    }
}

/// A PNG or a JPEG.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(from = "String")]
pub struct TerrainFile {
    /// What the map's own file calls it.
    pub name: String,
    /// The file's bytes.
    pub bytes: Arc<[u8]>,
}

impl From<String> for TerrainFile {
    fn from(name: String) -> Self {
        Self { name, bytes: Arc::default() }
    }
}

/// A river or a road.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(rename = "Path", deny_unknown_fields)]
pub struct PathSpec {
    /// Which of the two.
    pub kind: PathKind,
    /// What it is called.
    #[serde(default)]
    pub name: Option<String>,
    /// It runs straight from each to the next, and a river from its source to its mouth. On a map that wraps, each
    /// step goes the short way round.
    pub points: Vec<Vec2>,
}

/// What a [`PathSpec`] is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum PathKind {
    /// It widens as it goes, and as others join it.
    #[default]
    River,
    /// It is as wide all along.
    Road,
}

keywords!(PathKind: River, Road);

/// A city, or anything else with a mark and a name.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename = "Place", deny_unknown_fields)]
pub struct PlaceSpec {
    /// What players read.
    #[serde(default, deserialize_with = "or_default")]
    pub name: String,
    /// Where it is.
    pub at: Vec2,
    /// From 1, which shows from farthest away, to 10.
    #[serde(default = "PlaceSpec::usual_rank")]
    pub rank: u8,
}

impl PlaceSpec {
    fn usual_rank() -> u8 {
        3
    }
}

/// A smooth arrow through some points, such as an army's march.
///
/// ```
/// use marchland::{Rgba, Route, glam::vec2};
///
/// let march = Route { travelled: 0.4, ..Route::new([vec2(10.0, 80.0), vec2(60.0, 50.0), vec2(130.0, 60.0)], Rgba::hex(0xc0392b)) };
/// ```
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Route {
    /// From its tail to its tip. On a map that wraps, each step goes the short way round.
    pub points: Vec<Vec2>,
    /// The ink.
    #[serde(deserialize_with = "color")]
    pub color: Rgba,
    /// Pixels, up to 64.
    pub width: f32,
    /// Whether it ends in an arrowhead.
    pub head: bool,
    /// The share of its length, from the tail, that is drawn as behind the traveller.
    pub travelled: f32,
    /// The time from which it shows, unless it always has.
    pub from: Option<f64>,
    /// The time at which it goes. With both times, it is travelled to its end between them.
    pub until: Option<f64>,
}

impl Default for Route {
    fn default() -> Self {
        Self::new([], Rgba::hex(0xc8281e))
    }
}

impl Route {
    /// One of 7 pixels with a head, not yet set out on.
    pub fn new(points: impl IntoIterator<Item = Vec2>, color: impl Into<Rgba>) -> Self {
        let (points, color) = (points.into_iter().collect(), color.into());
        Self { points, color, width: 7.0, head: true, travelled: 0.0, from: None, until: None }
    }

    /// The share that is travelled at `time`, if it shows then.
    pub(crate) fn travelled_at(&self, time: f64) -> Option<f32> {
        let share = self.from.zip(self.until).map_or(0.0, |(from, until)| (time - from) / (until - from)) as f32;
        (self.from.is_none_or(|from| from <= time) && self.until.is_none_or(|until| time < until))
            .then_some(self.travelled + (1.0 - self.travelled) * share)
    }
}
