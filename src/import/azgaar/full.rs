//! The full JSON export, as the features of a cells export and the names and colours that those lack.

use glam::DVec2;
use serde::Deserialize;
use serde_json::{Value, json, value::RawValue};

use crate::{
    Result, Rgba,
    import::{
        features::{
            Collection, Feature,
            json::{Json, Position, points},
        },
        refusal,
    },
    source::Source,
};

#[derive(Deserialize)]
struct Export<'a> {
    #[serde(default)]
    info: Value,
    #[serde(default)]
    settings: Value,
    #[serde(borrow, default)]
    pack: Pack<'a>,
    #[serde(rename = "biomesData", default)]
    biomes: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Pack<'a> {
    #[serde(borrow)]
    cells: Vec<&'a RawValue>,
    vertices: Vec<Vertex>,
    features: Value,
    states: Value,
    provinces: Value,
    cultures: Value,
    religions: Value,
    biomes: Value,
    burgs: Value,
}

#[derive(Deserialize)]
struct Vertex {
    p: Position,
}

#[derive(Deserialize)]
struct Cell {
    #[serde(rename = "v")]
    vertices: Vec<usize>,
    #[serde(rename = "c")]
    neighbours: Vec<usize>,
    /// The ocean, lake or island that it is part of.
    #[serde(rename = "f")]
    feature: usize,
    state: usize,
    #[serde(default)]
    province: usize,
    #[serde(default)]
    biome: usize,
    #[serde(default)]
    culture: usize,
    #[serde(default)]
    religion: usize,
    #[serde(default)]
    burg: usize,
    #[serde(default)]
    pop: Option<f64>,
}

/// What only the full export has.
#[derive(Default)]
pub(super) struct Legend {
    states: Value,
    /// West, south, east and north of the canvas. The outermost cells run past it.
    pub bounds: Option<[f64; 4]>,
}

impl Legend {
    /// A state's name and colour. One that is filled with a pattern has none.
    pub fn state(&self, number: u64) -> (Option<String>, Option<String>) {
        let text = |key: &str| self.states[number as usize][key].as_str();
        (text("name").map(String::from), text("color").and_then(|it| Some(it.parse::<Rgba>().ok()?.to_string())))
    }
}

pub(super) fn read(source: Source) -> Result<(Collection, Legend)> {
    let json = Json { source: &source, format: "the full JSON of Azgaar's generator" };
    let Export { info, settings, pack, biomes } = json.parse(&source.text)?;
    if pack.cells.is_empty() || pack.vertices.is_empty() {
        return Err(refusal(&source.name, "it has no cells: export the Full JSON from Azgaar's generator"));
    }
    let corners = points(pack.vertices.into_iter().map(|vertex| vertex.p).collect())
        .map_err(|fault| refusal(&source.name, format!("a vertex {fault}")))?;
    // Its forms save numbers as text.
    let number = |value: &Value| value.as_f64().or_else(|| value.as_str()?.parse().ok());
    let [rate, urbanization] = ["populationRate", "urbanization"].map(|key| number(&settings[key]).unwrap_or(1.0));

    let mut features = Vec::new();
    for (place, raw) in pack.cells.iter().enumerate() {
        let cell: Cell = json.parse(raw.get())?;
        let (ground, townsfolk) = (&pack.features[cell.feature], number(&pack.burgs[cell.burg]["population"]));
        let named = if ground["type"] == "island" { &pack.provinces[cell.province] } else { ground };
        let properties = json!({
            "type": ground["type"], "name": named["name"], "state": cell.state, "province": cell.province,
            "biome": biomes["name"].get(cell.biome).unwrap_or(&pack.biomes[cell.biome]["name"]),
            "culture": pack.cultures[cell.culture]["name"], "religion": pack.religions[cell.religion]["name"],
            "population": rate * (cell.pop.unwrap_or(0.0) + urbanization * townsfolk.unwrap_or(0.0)),
            "neighbors": cell.neighbours,
        });
        let outline = |feature: &mut Feature| {
            let ring = cell.vertices.iter().map(|&vertex| Some(*corners.get(vertex)? * DVec2::new(1.0, -1.0)));
            let ring = ring.collect::<Option<Vec<_>>>().ok_or("has a vertex that the file lacks")?;
            feature.polygons.extend((ring.len() > 2).then_some(vec![ring]));
            Ok(())
        };
        features.push(json.feature(raw, place, [Some(place.into()), Some(properties)], outline)?);
    }
    let bounds = number(&info["width"]).zip(number(&info["height"])).map(|(width, height)| [0.0, -height, width, 0.0]);
    let legend = Legend { states: pack.states, bounds };
    Ok((Collection { source, features, is_in_degrees: None }, legend))
}
