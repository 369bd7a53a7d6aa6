//! GeoJSON text, plain or gzipped.

use std::io::Read;

use glam::DVec2;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Map, Value, value::RawValue};

use super::{BAD_COORDINATE, Collection, Feature, MAX_COORDINATE, MAX_POSITIONS, Wanted, too_many_positions};
use crate::{
    Error, Result,
    import::refusal,
    source::{MAX_FILE_BYTES, Source},
};

type Position = Vec<Option<f64>>;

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
    /// Adds the `wanted` part of its geometry to `feature`.
    fn gather(&self, wanted: Wanted, feature: &mut Feature) -> Result<(), String> {
        let lines = |lines: Vec<Vec<Position>>| lines.into_iter().map(points).collect::<Result<Vec<_>, _>>();
        match (&*self.kind.to_lowercase(), wanted) {
            ("polygon", Wanted::Polygons) => feature.polygons.push(lines(self.coordinates()?)?),
            ("multipolygon", Wanted::Polygons) => {
                for rings in self.coordinates::<Vec<_>>()? {
                    feature.polygons.push(lines(rings)?);
                }
            }
            ("linestring", Wanted::Lines) => feature.lines.push(points(self.coordinates()?)?),
            ("multilinestring", Wanted::Lines) => feature.lines.extend(lines(self.coordinates()?)?),
            ("point", Wanted::Points) => {
                let position = Some(self.coordinates::<Position>()?).filter(|position| !position.is_empty());
                feature.points.extend(points(Vec::from_iter(position))?);
            }
            ("multipoint", Wanted::Points) => feature.points.extend(points(self.coordinates()?)?),
            _ => {
                let mut parts = self.geometry.as_deref().into_iter().chain(self.geometries.iter().flatten());
                parts.try_for_each(|part| part.gather(wanted, feature))?;
            }
        }
        Ok(())
    }

    fn coordinates<T: DeserializeOwned>(&self) -> Result<T, String> {
        serde_json::from_str(self.coordinates.map_or("[]", RawValue::get))
            .map_err(|error| format!("has coordinates that are not those of a {} ({})", self.kind, cause(&error)))
    }
}

fn points(positions: Vec<Position>) -> Result<Vec<DVec2>, String> {
    let point = |position: Position| match position[..] {
        [Some(x), Some(y), ..] if x.abs().max(y.abs()) < MAX_COORDINATE => Ok(DVec2::new(x, y)),
        _ => Err(BAD_COORDINATE.to_owned()),
    };
    positions.into_iter().map(point).collect()
}

/// What a JSON error says, without where.
fn cause(error: &serde_json::Error) -> String {
    error.to_string().split(" at line ").next().unwrap_or_default().to_owned()
}

/// Takes a collection, a feature or a geometry, or several one after another.
pub(super) fn read(name: &str, bytes: Vec<u8>, wanted: Wanted) -> Result<Collection> {
    let source = Source::decode(name, &if bytes.starts_with(&[0x1f, 0x8b]) { unpack(name, &bytes)? } else { bytes })?;
    let (text, mut features) = (&source.text, Vec::new());
    if text.bytes().filter(|&byte| byte == b'[').count() > MAX_POSITIONS {
        return Err(too_many_positions(name));
    }
    let misread = |start: usize, error: serde_json::Error| {
        let line: usize = text[start..].split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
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
            let mut feature = Feature { start: Some(start_of(raw)), properties, ..Feature::default() };
            if let Some(id) = object.id.take() {
                feature.properties.entry("id").or_insert(id);
            }
            object.gather(wanted, &mut feature).map_err(|fault| {
                source.fault(start_of(raw)..start_of(raw), format!("{} {fault}", feature.title(features.len())))
            })?;
            features.push(feature);
        }
    }
    Ok(Collection { source, features, is_in_degrees: None })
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
