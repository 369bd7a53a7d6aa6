//! GeoJSON text.

use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, value::RawValue};

use super::{
    Collection, Feature, Wanted,
    json::{Json, Position, cause, points},
};
use crate::{Result, source::Source};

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

/// Takes a collection, a feature or a geometry, or several one after another.
pub(super) fn read(source: Source, wanted: Wanted) -> Result<Collection> {
    let (json, mut features) = (Json { source: &source, format: "GeoJSON" }, Vec::new());
    for top in serde_json::Deserializer::from_str(&source.text).into_iter::<&RawValue>() {
        let top = top.map_err(|error| json.misread(&source.text, &error))?;
        let outer: Object<'_> = json.parse(top.get())?;
        let members = match outer.geometries {
            Some(_) => json.parse::<Geometries<'_>>(top.get())?.geometries,
            None => outer.features.unwrap_or(vec![top]),
        };
        for raw in members {
            let mut object: Object<'_> = json.parse(raw.get())?;
            let labels = [object.id.take(), object.properties.take()];
            features.push(json.feature(raw, features.len(), labels, |feature| object.gather(wanted, feature))?);
        }
    }
    Ok(Collection { source, features, is_in_degrees: None })
}
