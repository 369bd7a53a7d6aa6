//! Features with properties and a geometry, from a file of any format that holds them.

mod archive;
pub(super) mod content;
mod dbf;
mod geojson;
pub(super) mod json;
mod shapefile;
mod topojson;

use glam::DVec2;
use serde_json::{Map, Value};

use self::content::Content;
use super::{
    Job, refusal,
    tables::cell::{is_nothing, whole},
};
use crate::{Error, Result, source::Source};

pub(super) const MAX_POSITIONS: usize = 10_000_000;
const MAX_COORDINATE: f64 = 1e15;
const BAD_COORDINATE: &str = "has a coordinate that is null, missing or too large";

/// An outer ring, and then its holes.
pub(super) type Polygon = Vec<Vec<DVec2>>;

/// The geometry that a file is read for. Any other is passed over.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    Polygons,
    Lines,
    Points,
}

#[derive(Default)]
pub(super) struct Feature {
    /// Where it begins, if its file is text.
    start: Option<usize>,
    /// Its own `id` counts as one, unless it has another.
    pub properties: Map<String, Value>,
    pub polygons: Vec<Polygon>,
    pub lines: Vec<Vec<DVec2>>,
    pub points: Vec<DVec2>,
}

impl Feature {
    /// A property that is neither null nor empty.
    pub fn text(&self, property: &str) -> Option<String> {
        match self.properties.get(property)? {
            Value::Null => None,
            Value::String(text) => Some(text.trim().to_owned()).filter(|text| !text.is_empty()),
            other => Some(whole(&other.to_string()).to_owned()),
        }
    }

    /// A property that does not say that it has no value, as a cell of a table may.
    pub fn value(&self, property: &str) -> Option<String> {
        self.text(property).filter(|text| !is_nothing(text))
    }

    /// The value of the first of `usual` properties, in any letter case, that has one.
    pub fn usual(&self, usual: &[&str]) -> Option<String> {
        usual.iter().find_map(|wanted| self.value(self.key(wanted)?))
    }

    /// How it spells the property `wanted`.
    fn key(&self, wanted: &str) -> Option<&String> {
        self.properties.keys().find(|key| key.eq_ignore_ascii_case(wanted))
    }

    /// What to call the feature at `place`, in a message.
    pub fn title(&self, place: usize) -> String {
        let mut words = Vec::from_iter(["id", "name"].iter().filter_map(|wanted| self.text(self.key(wanted)?)));
        if words.is_empty() {
            words.extend(self.properties.keys().filter_map(|key| self.text(key)).take(3));
        }
        let words = if words.is_empty() { String::new() } else { format!(" ({})", words.join(", ")) };
        format!("feature {}{words}", place + 1)
    }
}

pub(super) struct Collection {
    /// A file that is not text has only its name here.
    pub source: Source,
    pub features: Vec<Feature>,
    /// Whether the coordinates are degrees, if the file says.
    pub is_in_degrees: Option<bool>,
}

impl Collection {
    /// Reads a file of any format.
    pub fn read(name: &str, wanted: Wanted, job: &mut Job<'_>) -> Result<Self> {
        Self::of(name, Content::read(name, None, job)?, None, wanted, job)
    }

    pub fn of(name: &str, content: Content, object: Option<&str>, wanted: Wanted, job: &mut Job<'_>) -> Result<Self> {
        let mut collection = match content {
            Content::GeoJson(source) => geojson::read(source, wanted)?,
            Content::TopoJson(source) => topojson::read(source, object, wanted, job)?,
            Content::Shapefile(parts) => shapefile::read(name, &parts, wanted, job)?,
            Content::Azgaar(_) | Content::Picture => return Err(content.misdirected(name)),
        };
        for feature in &mut collection.features {
            feature.polygons.retain(|rings| rings.first().is_some_and(|outer| outer.len() > 2));
            feature.lines.retain(|line| line.len() > 1);
        }
        let is_bare = |it: &Feature| it.polygons.is_empty() && it.lines.is_empty() && it.points.is_empty();
        if collection.features.iter().all(is_bare) {
            return Err(refusal(name, format!("it has no {}", ["polygons", "lines", "points"][wanted as usize])));
        }
        Ok(collection)
    }

    pub fn fault(&self, place: usize, message: &str) -> Error {
        let feature = &self.features[place];
        let message = format!("{} {message}", feature.title(place));
        match feature.start {
            Some(start) => self.source.fault(start..start, message).into(),
            None => refusal(&self.source.name, message),
        }
    }
}

fn too_many_positions(name: &str) -> Error {
    refusal(name, format!("it has more than the limit of {MAX_POSITIONS} positions: simplify it"))
}
