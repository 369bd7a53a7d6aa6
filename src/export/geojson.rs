//! GeoJSON, as RFC 7946 has it.

use std::io::{self, Write};

use glam::DVec2;
use serde_json::{Value, json};

use super::{
    By, holdings,
    meridian::rewrapped,
    polygons::{cut_along_rim, polygons},
};
use crate::{Attribute, CountryId, Map, ProvinceId, map::geometry::polygon::sides};

/// A side that is straight on the map is curved in degrees, so none spans more than this share of the map.
const LONGEST: f64 = 1.0 / 1000.0;
/// Coordinates are rounded to about this share of the map, which is finer than a seed can be placed.
const FINENESS: f64 = 1e-9;

/// Writes a feature for each province, or for each country that owns any at `time`. Neighbours have the very same
/// edges. Coordinates are degrees if the map has a geography, and otherwise map units with y up.
///
/// # Errors
/// Gives those of `output`.
pub fn geojson(map: &Map, by: By, time: f64, output: &mut dyn Write) -> io::Result<()> {
    let features: Box<dyn Iterator<Item = (Value, Vec<ProvinceId>)>> = match by {
        By::Country => Box::new(
            holdings(map, time)
                .into_iter()
                .filter_map(|(country, provinces)| Some((country_properties(map, country?, time)?, provinces))),
        ),
        By::Province => {
            Box::new(map.provinces().filter_map(|(id, _)| Some((province_properties(map, id, time)?, vec![id]))))
        }
    };
    write!(output, r#"{{"type": "FeatureCollection", "features": ["#)?;
    let mut separator = "\n";
    for (properties, provinces) in features {
        let coordinates = coordinates(map, provinces);
        if !coordinates.is_empty() {
            let id = &properties["id"];
            write!(output, r#"{separator}{{"type": "Feature", "id": {id}, "properties": {properties}, "#)?;
            write!(output, r#""geometry": {{"type": "MultiPolygon", "coordinates": "#)?;
            serde_json::to_writer(&mut *output, &coordinates)?;
            write!(output, "}}}}")?;
            separator = ",\n";
        }
    }
    writeln!(output, "\n]}}")
}

fn country_id(map: &Map, country: Option<CountryId>) -> Option<&str> {
    Some(&map.country(country?)?.id)
}

fn country_properties(map: &Map, country: CountryId, time: f64) -> Option<Value> {
    Some(json!({
        "id": map.country(country)?.id,
        "name": map.country_name(country, time),
        "color": map.country_color(country, time)?.to_string(),
        "liege": country_id(map, map.liege(country, time)),
    }))
}

fn province_properties(map: &Map, id: ProvinceId, time: f64) -> Option<Value> {
    let province = map.province(id)?;
    let mut properties = json!({
        "id": province.id,
        "name": province.name,
        "kind": province.kind.name(),
        "owner": country_id(map, map.owner(id, time)),
        "region": province.region,
    });
    for (name, value) in &province.attributes {
        let mut name = name.clone();
        while properties.get(&name).is_some() {
            name.push('_');
        }
        properties[name] = match value {
            Attribute::Number(number) => json!(number),
            Attribute::Text(text) => json!(text),
        };
    }
    Some(properties)
}

fn coordinates(map: &Map, provinces: Vec<ProvinceId>) -> Vec<Vec<Vec<[f64; 2]>>> {
    let (size, geography) = (map.geometry.domain.size, map.geography());
    let extent = geography.map_or(size, |geography| geography.extent()).max_element();
    let steps_per_unit = 10_f64.powf(-(extent * FINENESS).log10().floor());
    let round = |point: DVec2| (point * steps_per_unit).round() / steps_per_unit + 0.0;
    let place = |point: DVec2| {
        round(geography.map_or(point.with_y(size.y - point.y), |geography| geography.degrees_at(point / size)))
    };
    let is_curved = geography.is_some_and(|geography| geography.projection.swell().is_some());
    let side = |(from, to): (DVec2, DVec2)| {
        let is_slanted = is_curved && from.x != to.x && from.y != to.y;
        let parts = if is_slanted { (from.distance(to) / (LONGEST * size.max_element())).ceil() } else { 1.0 };
        // This comes out the same from either end.
        let between = move |part: f64| (from * (parts - part) + to * part) / parts;
        std::iter::once(from).chain((1..parts as u32).map(move |part| between(part.into())))
    };
    // With y turned up, a ring has to run the other way for its shell to be anticlockwise.
    let turned = |ring: Vec<DVec2>| Vec::from_iter(sides(&ring).flat_map(side).map(place)).into_iter().rev().collect();
    let closed = |ring: Vec<DVec2>| ring.iter().chain(ring.first()).map(DVec2::to_array).collect();
    let mut rings = cut_along_rim(map.geometry.rings(provinces), size).into_iter().map(turned).collect();
    if geography.is_some() {
        rings = rewrapped(rings, [DVec2::ZERO, size].map(|corner| place(corner).x), round);
    }
    polygons(rings).into_iter().map(|rings| rings.into_iter().map(closed).collect()).collect()
}
