//! The exports of Azgaar's Fantasy Map Generator: its cells, which have numbers and no names, or its full JSON.

mod full;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use glam::DVec2;

use self::full::Legend;
use super::{
    Job,
    features::{Collection, Feature, Wanted, content::Content},
    geo::weave::Rings,
    seeding::{Borders, NONE},
};
use crate::{Attribute, CountrySpec, Kind, MapSpec, Projection, ProvinceSpec, Result, graph::components};

const ROUNDINGS: usize = 2;
const LEAST: f64 = 0.05;

#[derive(Clone, Copy, PartialEq)]
struct Cell {
    kind: Kind,
    /// Of these two, 0 is none.
    state: u64,
    province: u64,
}

fn number(feature: &Feature, property: &str) -> Option<u64> {
    feature.text(property)?.parse().ok()
}

pub(super) fn import(file: &str, job: &mut Job<'_>) -> Result<(MapSpec, Borders)> {
    let (collection, legend) = match Content::read(file, None, job)? {
        Content::Azgaar(source) => full::read(source)?,
        cells @ Content::GeoJson(_) => (Collection::of(file, cells, None, Wanted::Polygons, job)?, Legend::default()),
        other => return Err(other.misdirected(file)),
    };
    let features = &collection.features;
    let cell = |(index, feature): (usize, &Feature)| {
        let lacks = |property: &str| {
            let advice = "other polygons are for `marchland import geojson`";
            collection.fault(index, &format!("has no `{property}`, so these are not Azgaar's cells: {advice}"))
        };
        let kind = super::tables::cell::kind(&feature.text("type").ok_or_else(|| lacks("type"))?).unwrap_or_default();
        let [state, province] =
            ["state", "province"].map(|property| number(feature, property).ok_or_else(|| lacks(property)));
        Ok(Cell { kind, state: state?, province: if kind.is_water() { 0 } else { province? } })
    };
    let cells: Vec<Cell> = features.iter().enumerate().map(cell).collect::<Result<_>>()?;

    // Cells with no province of Azgaar's make one for each connected piece of sea, lake or land of one state.
    let places: HashMap<u64, usize> =
        features.iter().enumerate().filter_map(|(index, feature)| Some((number(feature, "id")?, index))).collect();
    let alike = |index: usize| {
        let ids = features[index].properties.get("neighbors").and_then(|list| list.as_array()).into_iter().flatten();
        let beside = ids.filter_map(|id| places.get(&id.as_u64()?).copied());
        Vec::from_iter(beside.filter(|&next| cells[next] == cells[index]))
    };
    let mut numbered = BTreeMap::<u64, Vec<usize>>::new();
    for (index, cell) in cells.iter().enumerate().filter(|(_, cell)| cell.province != 0) {
        numbered.entry(cell.province).or_default().push(index);
    }
    let pieces = components(cells.len(), |index| cells[index].province == 0, alike).into_iter().zip(1..);
    let pieces =
        pieces.map(|(piece, number)| (format!("{}-{number}", cells[piece[0]].kind.name().to_lowercase()), piece));

    let frame = job.frame(features, Some(Projection::Planar), legend.bounds, false)?;
    let (mut spec, mut rings) = (MapSpec::default(), Rings::new(frame.domain));
    for (id, members) in numbered.into_iter().map(|(number, members)| (number.to_string(), members)).chain(pieces) {
        for ring in members.iter().flat_map(|&index| frame.rings(&features[index])) {
            rings.add(spec.provinces.len() as u32, &ring);
        }
        let (kind, members) = (cells[members[0]].kind, members.iter().map(|&index| &features[index]));
        spec.provinces.push(province(id, kind, &Vec::from_iter(members)));
    }
    let states: BTreeSet<u64> = cells.iter().map(|cell| cell.state).filter(|&state| state != 0).collect();
    let country = |state: u64| {
        let (name, color) = legend.state(state);
        CountrySpec { id: state.to_string(), name, color, liege: None }
    };
    spec.countries = states.into_iter().map(country).collect();

    let mut chains = rings.chains();
    for chain in chains.iter_mut().filter(|chain| !chain.sides.contains(&NONE)) {
        (0..ROUNDINGS).for_each(|_| chain.points = rounded(&chain.points));
    }
    Ok((spec, Borders { domain: frame.domain, chains, least: LEAST, uncovered: None, witnesses: Vec::new() }))
}

/// The province that these `cells` make.
fn province(id: String, kind: Kind, cells: &[&Feature]) -> ProvinceSpec {
    let commonest = |property: &str| {
        let mut values = Vec::from_iter(cells.iter().filter_map(|cell| cell.text(property)));
        values.sort_unstable();
        let most = values.chunk_by(|a, b| a == b).max_by_key(|same| same.len())?;
        (!kind.is_water()).then(|| most[0].clone())
    };
    let category = |name: &str| Some((name.into(), Attribute::Text(commonest(name)?)));
    let people: f64 = cells.iter().filter_map(|cell| cell.properties.get("population")?.as_f64()).sum();
    let population = (people > 0.0).then(|| ("population".into(), Attribute::Number(people.round())));
    ProvinceSpec {
        id,
        name: cells.iter().find_map(|cell| cell.value("name")),
        kind,
        owner: commonest("state").filter(|state| state != "0"),
        attributes: ["biome", "culture", "religion"].into_iter().filter_map(category).chain(population).collect(),
        ..ProvinceSpec::default()
    }
}

/// Cuts every corner but the two ends, as Chaikin did. Azgaar's own maps round their cells' corners too.
fn rounded(points: &[DVec2]) -> Vec<DVec2> {
    let cuts = points.windows(3).flat_map(|corner| [corner[1].lerp(corner[0], 0.25), corner[1].lerp(corner[2], 0.25)]);
    points.first().copied().into_iter().chain(cuts).chain(points.last().copied()).collect()
}
