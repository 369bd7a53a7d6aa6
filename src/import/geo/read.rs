//! GeoJSON text, as features with properties and rings.

use std::io::Read;

use glam::DVec2;
use serde::Deserialize;
use serde_json::{Map, Value, value::RawValue};

use crate::{
    Error, Result,
    import::{
        Job, refusal,
        tables::cell::{is_nothing, whole},
    },
    source::{MAX_FILE_BYTES, Source},
};

const MAX_POSITIONS: usize = 10_000_000;

/// An outer ring, and then its holes.
pub(in crate::import) type Polygon = Vec<Vec<DVec2>>;

pub(in crate::import) struct Feature {
    /// Where it begins in the text.
    pub start: usize,
    /// Its own `id` counts as one, unless it has another.
    pub properties: Map<String, Value>,
    pub polygons: Vec<Polygon>,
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

    /// What to call the feature at `place`, in a message.
    pub fn title(&self, place: usize) -> String {
        let named = |wanted: &str| {
            self.properties.keys().find(|key| key.eq_ignore_ascii_case(wanted)).and_then(|key| self.text(key))
        };
        let words: Vec<String> = named("id").into_iter().chain(named("name")).collect();
        let words = if words.is_empty() {
            self.properties.keys().filter_map(|key| self.text(key)).take(3).collect()
        } else {
            words
        };
        let words = if words.is_empty() { String::new() } else { format!(" ({})", words.join(", ")) };
        format!("feature {}{words}", place + 1)
    }
}

/// Any GeoJSON object.
#[derive(Deserialize)]
#[serde(expecting = "a GeoJSON object")]
struct Object<'a> {
    #[serde(rename = "type", default)]
    kind: String,
    id: Option<Value>,
    properties: Option<Value>,
    #[serde(borrow)]
    features: Option<Vec<&'a RawValue>>,
    geometry: Option<Box<Object<'a>>>,
    geometries: Option<Vec<Object<'a>>>,
    coordinates: Option<&'a RawValue>,
}

/// A collection of geometries that is in no feature. Each of them stands for one.
#[derive(Deserialize)]
struct Geometries<'a> {
    #[serde(borrow)]
    geometries: Vec<&'a RawValue>,
}

impl Object<'_> {
    /// Lines and points have none.
    fn polygons(&self) -> Result<Vec<Polygon>, String> {
        type Rings = Vec<Vec<Vec<Option<f64>>>>;
        let text = self.coordinates.map_or("[]", RawValue::get);
        let polygons: Vec<Rings> = match &*self.kind.to_lowercase() {
            "polygon" => serde_json::from_str(text).map(|rings| vec![rings]),
            "multipolygon" => serde_json::from_str(text),
            _ => {
                let parts = self.geometry.as_deref().into_iter().chain(self.geometries.iter().flatten());
                return Ok(parts.map(Self::polygons).collect::<Result<Vec<_>, _>>()?.concat());
            }
        }
        .map_err(|error| format!("has coordinates that are not those of a {} ({})", self.kind, cause(&error)))?;
        let point = |position: Vec<Option<f64>>| match position[..] {
            [Some(x), Some(y), ..] if x.abs().max(y.abs()) < 1e15 => Ok(DVec2::new(x, y)),
            _ => Err("has a coordinate that is null, missing or too large".to_owned()),
        };
        polygons
            .into_iter()
            .map(|rings| rings.into_iter().map(|ring| ring.into_iter().map(point).collect()).collect())
            .collect()
    }
}

/// What a JSON error says, without where.
fn cause(error: &serde_json::Error) -> String {
    error.to_string().split(" at line ").next().unwrap_or_default().to_owned()
}

pub(in crate::import) struct Collection {
    pub source: Source,
    pub features: Vec<Feature>,
}

impl Collection {
    /// Takes a collection, a feature or a geometry, or several one after another.
    pub fn read(name: &str, job: &mut Job<'_>) -> Result<Self> {
        let bytes = job.read(name)?;
        let source =
            Source::decode(name, &if bytes.starts_with(&[0x1f, 0x8b]) { unpack(name, &bytes)? } else { bytes })?;
        let (text, mut features) = (&source.text, Vec::new());
        if text.bytes().filter(|&byte| byte == b'[').count() > MAX_POSITIONS {
            return Err(refusal(name, format!("it has more than the limit of {MAX_POSITIONS} positions: simplify it")));
        }
        let misread = |start: usize, error: serde_json::Error| {
            let line: usize =
                text[start..].split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
            let at = (0..=start + line + error.column().saturating_sub(1))
                .rfind(|&at| text.is_char_boundary(at))
                .unwrap_or_default();
            Error::from(source.fault(at..at, format!("this is not GeoJSON: {}", cause(&error))))
        };
        let start_of = |raw: &RawValue| raw.get().as_ptr().addr() - text.as_ptr().addr();
        let parse =
            |raw| serde_json::from_str::<Object<'_>>(RawValue::get(raw)).map_err(|error| misread(start_of(raw), error));
        for top in serde_json::Deserializer::from_str(text).into_iter::<&RawValue>() {
            let top = top.map_err(|error| misread(0, error))?;
            let outer = parse(top)?;
            if outer.kind == "Topology" {
                return Err(refusal(name, "it is TopoJSON: convert it to GeoJSON first"));
            }
            let members = match outer.geometries {
                Some(_) => {
                    serde_json::from_str::<Geometries<'_>>(top.get())
                        .map_err(|error| misread(start_of(top), error))?
                        .geometries
                }
                None => outer.features.unwrap_or(vec![top]),
            };
            for raw in members {
                let mut object = parse(raw)?;
                let properties = match object.properties.take() {
                    Some(Value::Object(properties)) => properties,
                    // PHP and Lua write an empty object as an empty list.
                    Some(other) if other != Value::Array(Vec::new()) => {
                        let message = format!("the properties of feature {} are not an object", features.len() + 1);
                        return Err(source.fault(start_of(raw)..start_of(raw), message).into());
                    }
                    _ => Map::new(),
                };
                let mut feature = Feature { start: start_of(raw), properties, polygons: Vec::new() };
                if let Some(id) = object.id.take() {
                    feature.properties.entry("id").or_insert(id);
                }
                let fault = |fault| {
                    source.fault(feature.start..feature.start, format!("{} {fault}", feature.title(features.len())))
                };
                feature.polygons = object.polygons().map_err(fault)?;
                feature.polygons.retain(|rings| rings.first().is_some_and(|outer| outer.len() > 2));
                features.push(feature);
            }
        }
        if features.iter().all(|feature| feature.polygons.is_empty()) {
            return Err(refusal(name, "it has no polygons"));
        }
        Ok(Self { source, features })
    }

    pub fn fault(&self, place: usize, message: &str) -> Error {
        let feature = &self.features[place];
        self.source.fault(feature.start..feature.start, format!("{} {message}", feature.title(place))).into()
    }
}

fn unpack(name: &str, bytes: &[u8]) -> Result<Vec<u8>> {
    let mut unpacked = Vec::new();
    match flate2::read::MultiGzDecoder::new(bytes).take(MAX_FILE_BYTES + 1).read_to_end(&mut unpacked) {
        Ok(length) if length as u64 > MAX_FILE_BYTES => {
            Err(refusal(name, format!("it unpacks to more than the limit of {} MB", MAX_FILE_BYTES >> 20)))
        }
        Ok(_) => Ok(unpacked),
        Err(cause) => Err(refusal(name, format!("it cannot be unpacked: {cause}"))),
    }
}
