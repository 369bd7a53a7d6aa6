//! Lakes and named seas, as provinces with borders of their own.

use std::collections::{HashMap, HashSet};

use super::{Layer, given, name_of};
use crate::{
    Kind, MapSpec, ProvinceSpec, Result,
    import::{
        Job, Layers,
        features::Wanted,
        geo::{numbering::number, simplify::simplify, weave::Rings},
        seeding::{Borders, Chain, Waters},
    },
};

/// Adds their provinces to `spec`.
pub(in crate::import) fn read(
    layers: &Layers,
    borders: &Borders,
    spec: &mut MapSpec,
    job: &mut Job<'_>,
) -> Result<Waters> {
    let mut waters = Waters { first: spec.provinces.len() as u32, ..Waters::default() };
    for (file, kind, chains) in
        [(&layers.lakes, Kind::Lake, &mut waters.lakes), (&layers.seas, Kind::Sea, &mut waters.seas)]
    {
        if let Some(file) = given(file) {
            let layer = Layer::read(file, Wanted::Polygons, borders.domain, job)?;
            *chains = add(layer, kind, borders.least, &mut spec.provinces, job)?;
        }
    }
    Ok(waters)
}

fn add(
    mut layer: Layer,
    kind: Kind,
    tolerance: f64,
    provinces: &mut Vec<ProvinceSpec>,
    job: &mut Job<'_>,
) -> Result<Vec<Chain>> {
    // Among seas with names, one without is only more water.
    if kind == Kind::Sea && layer.features.iter().any(|feature| name_of(feature).is_some()) {
        layer.features.retain(|feature| name_of(feature).is_some());
    }
    let (mut rings, mut places) = (Rings::new(layer.frame.domain), HashMap::new());
    for (province, feature) in describe(&layer, kind, provinces, job).into_iter().zip(&layer.features) {
        let place = *places.entry(province.id.clone()).or_insert_with(|| {
            provinces.push(province);
            provinces.len() as u32 - 1
        });
        layer.frame.rings(feature).for_each(|ring| rings.add(place, &ring));
    }
    rings.close_gaps(tolerance / 2.0, 0.0);
    let mut chains = rings.chains();
    simplify(&mut chains, layer.frame.domain, tolerance);
    if chains.is_empty() { Err(layer.astray()) } else { Ok(chains) }
}

/// A province for each feature, with an id such as `lake-erie` that none of `others` has.
fn describe(layer: &Layer, kind: Kind, others: &[ProvinceSpec], job: &mut Job<'_>) -> Vec<ProvinceSpec> {
    let names = Vec::from_iter(layer.features.iter().map(name_of));
    let is_shouted = |name: &String| *name == name.to_uppercase();
    let are_most_plain = 2 * names.iter().flatten().filter(|name| is_shouted(name)).count() < names.len();
    let province = |name: Option<String>| {
        let name = name.map(|name| if are_most_plain && is_shouted(&name) { titled(&name) } else { name });
        let words = name.iter().flat_map(|name| name.split(|c: char| !c.is_alphanumeric()));
        let id = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-").to_lowercase();
        ProvinceSpec { id, name, kind, ..ProvinceSpec::default() }
    };
    let (mut provinces, noun) = (Vec::from_iter(names.into_iter().map(province)), kind.name().to_lowercase());
    // Namesakes among lakes may be far apart, and a sea may be in parts that are.
    let mut claims = job.chosen(&noun).unwrap_or_default();
    number(&mut provinces, &layer.features, kind == Kind::Lake, &mut claims);
    job.choose(&noun, claims);

    let taken: HashSet<&String> = others.iter().map(|province| &province.id).collect();
    let own: HashSet<String> = provinces.iter().map(|province| province.id.clone()).collect();
    for ProvinceSpec { id, name, .. } in &mut provinces {
        let mut is_unfit = name.is_none() || taken.contains(id);
        while is_unfit {
            *id = format!("{noun}-{id}");
            is_unfit = taken.contains(id) || own.contains(id);
        }
    }
    provinces
}

/// `Indian Ocean`, for `INDIAN OCEAN`.
fn titled(name: &str) -> String {
    let word = |word: &str| {
        let (first, rest) = word.split_at(word.chars().next().map_or(0, char::len_utf8));
        format!("{first}{}", rest.to_lowercase())
    };
    name.split_inclusive([' ', '-']).map(word).collect()
}
