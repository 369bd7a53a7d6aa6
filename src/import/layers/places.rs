//! Points, as places with a rank, on land.

use std::collections::HashMap;

use glam::{DVec2, Vec2};

use super::{Layer, ground::Ground, name_of, shortened};
use crate::{
    PlaceSpec, Result,
    import::{Job, features::Feature, refusal},
    limits,
};

/// A place in the water is moved to land that is within this share of the map's size.
const REACH: f64 = 1.0 / 500.0;
const POPULATIONS: &[&str] = &["population", "pop_max", "pop", "pop_est", "inhabitants"];
const CAPITALS: &[&str] = &["capital", "adm0cap", "is_capital"];
/// A capital's rank is this or better.
const CAPITAL_RANK: f64 = 3.0;
/// A place has the next rank for so many times fewer people than the largest, or so many times less land.
const PEOPLE_A_RANK: f64 = 2.5;
const LAND_A_RANK: f64 = 8.0;

pub(super) fn lay(layer: &Layer, ground: &Ground<'_>, job: &mut Job<'_>) -> Result<Vec<PlaceSpec>> {
    let points = layer.features.iter().flat_map(|feature| feature.points.iter().map(move |&point| (feature, point)));
    let points = points.map(|(feature, point)| (feature, ground.domain.wrapped(layer.frame.locate(point))));
    let points = Vec::from_iter(points.filter(|(_, point)| point.clamp(DVec2::ZERO, ground.domain.size) == *point));
    if points.is_empty() {
        return Err(layer.astray());
    } else if points.len() > limits::PLACES {
        return Err(refusal(&layer.name, format!("it has more than the limit of {} places", limits::PLACES)));
    }
    let most_people = points.iter().filter_map(|(feature, _)| people(feature)).fold(1.0, f64::max);
    let is_ranked = points.iter().any(|(feature, _)| stated_rank(feature, most_people).is_some());
    let lands = if is_ranked { Vec::new() } else { land_ranks(ground) };
    if !is_ranked {
        job.notes
            .push(format!("{}: it has no ranks or populations, so places rank by their countries' size", layer.name));
    }
    let place = |(feature, point): (&Feature, DVec2)| {
        let at = ashore(point, ground).unwrap_or_else(|| shortened(point, ground.domain));
        let by_land = || lands.get(ground.geometry.province_at(at.as_dvec2())?.index()).copied();
        let rank = stated_rank(feature, most_people).or_else(by_land).unwrap_or(10.0);
        let rank = if is_capital(feature) { rank.min(CAPITAL_RANK) } else { rank };
        PlaceSpec { name: name_of(feature).unwrap_or_default(), at, rank: rank.clamp(1.0, 10.0) as u8 }
    };
    Ok(points.into_iter().map(place).collect())
}

fn number(feature: &Feature, usual: &[&str]) -> Option<f64> {
    feature.usual(usual)?.parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0)
}

fn people(feature: &Feature) -> Option<f64> {
    number(feature, POPULATIONS).filter(|&people| people > 0.0)
}

fn is_capital(feature: &Feature) -> bool {
    let words = ["1", "2", "true", "yes", "y", "primary", "capital"];
    feature.usual(CAPITALS).is_some_and(|word| words.contains(&&*word.to_lowercase()))
}

fn stated_rank(feature: &Feature, most_people: f64) -> Option<f64> {
    number(feature, &["rank"])
        .or_else(|| Some(number(feature, &["scalerank"])? + 1.0))
        .or_else(|| Some(1.0 + (most_people / people(feature)?).log(PEOPLE_A_RANK)))
}

/// For each province, the rank that the size of its country gives, or its own size if it has none.
fn land_ranks(ground: &Ground<'_>) -> Vec<f64> {
    let mut areas = HashMap::<_, f64>::new();
    let lands = Vec::from_iter(ground.provinces.iter().map(|province| province.owner.as_ref().ok_or(&province.id)));
    for ((province, land), measure) in ground.provinces.iter().zip(&lands).zip(ground.geometry.measures()) {
        *areas.entry(land).or_default() += if province.kind.is_water() { 0.0 } else { f64::from(measure.area) };
    }
    let largest = areas.values().copied().fold(f64::MIN_POSITIVE, f64::max);
    lands.iter().map(|land| (1.0 + (largest / areas[land]).log(LAND_A_RANK)).min(6.0)).collect()
}

/// The nearest point on land, as it is written, unless that is far.
fn ashore(point: DVec2, ground: &Ground<'_>) -> Option<Vec2> {
    let dry = |point| Some(shortened(point, ground.domain)).filter(|at| !ground.kind_at(at.as_dvec2()).is_water());
    dry(point).or_else(|| {
        let reach = REACH * ground.domain.size.max_element();
        let shore = ground.shores.nearest(point, reach).map(|(step, (seed, _))| (step, seed));
        let edges = ground.coasts.nearest(point, reach).into_iter().chain(shore);
        let (step, seed) = edges.min_by_key(|(step, _)| step.length().to_bits())?;
        // A cell is convex, so all the way from its edge to its seed is land.
        let inland = ground.domain.shortest(seed - point - step);
        [reach / 100.0, reach / 10.0, reach]
            .into_iter()
            .find_map(|far| dry(point + step + inland.clamp_length_max(far)))
    })
}
