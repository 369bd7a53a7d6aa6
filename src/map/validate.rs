//! Finds every fault of meaning in a spec.

use std::collections::HashMap;

use glam::Vec2;

use super::{
    MapSpec, RelationSpec, WarpSpec,
    geometry::{canonical, is_on_map},
    ids::Roster,
    limits,
    politics::Politics,
    scenery::check::{check_paths, check_places, check_routes, check_span},
};
use crate::{
    Rgba,
    source::{Findings, Step, did_you_mean, path},
};

/// The ids of one list of a spec.
struct Ids<'a> {
    noun: &'static str,
    in_order: Vec<&'a str>,
    places: HashMap<&'a str, usize>,
}

impl<'a> Ids<'a> {
    fn new(list: &'static str, noun: &'static str, in_order: Vec<&'a str>, findings: &mut Findings) -> Self {
        let mut places = HashMap::with_capacity(in_order.len());
        for (index, &id) in in_order.iter().enumerate() {
            if !is_usable_id(id) {
                findings.add(&path![list, index, "id"], || {
                    format!("the id {id:?} is empty or holds a tab or a line break")
                });
            }
            if places.insert(id, index).is_some() {
                findings.add(&path![list, index, "id"], || format!("the {noun} id `{id}` is repeated"));
            }
        }
        Self { noun, in_order, places }
    }

    fn require(&self, id: &str, path: &[Step], findings: &mut Findings) {
        if !self.places.contains_key(id) {
            findings.add(path, || {
                let hint = if id.eq_ignore_ascii_case("none") {
                    "; for nobody, write `None` with no quotes".into()
                } else {
                    did_you_mean(id, self.in_order.iter().copied())
                };
                format!("unknown {} `{id}`{hint}", self.noun)
            });
        }
    }
}

pub(crate) fn is_usable_id(id: &str) -> bool {
    !id.is_empty() && !id.contains(char::is_control)
}

pub(super) fn validate(spec: &MapSpec) -> Findings {
    let mut findings = Findings::default();
    check_counts(spec, &mut findings);
    if !findings.is_empty() {
        return findings;
    }
    check_settings(spec, &mut findings);
    check_seeds(spec, &mut findings);
    check_shapes(spec, &mut findings);
    if has_usable_size(spec) {
        check_paths(&spec.paths, spec.size, &mut findings);
        check_places(&spec.places, spec.size, &mut findings);
    }
    check_routes(&spec.routes, &mut findings);

    let countries = Ids::new("countries", "country", spec.countries.iter().map(|c| &*c.id).collect(), &mut findings);
    let provinces = Ids::new("provinces", "province", spec.provinces.iter().map(|p| &*p.id).collect(), &mut findings);
    check_countries(spec, &countries, &mut findings);
    for (index, pair) in spec.crossings.iter().enumerate() {
        (0..2).for_each(|place| provinces.require(&pair[place], &path!["crossings", index, place], &mut findings));
        if pair[0] == pair[1] {
            findings.add(&path!["crossings", index], || format!("`{}` cannot have a crossing to itself", pair[0]));
        }
    }
    for (index, province) in spec.provinces.iter().enumerate() {
        for (field, id) in [("owner", &province.owner), ("occupier", &province.occupier)] {
            id.iter().for_each(|id| countries.require(id, &path!["provinces", index, field], &mut findings));
        }
    }
    for (index, RelationSpec { countries: pair, from, until, .. }) in spec.relations.iter().enumerate() {
        for (place, id) in pair.iter().enumerate() {
            countries.require(id, &path!["relations", index, "countries", place], &mut findings);
        }
        if pair[0] == pair[1] {
            findings.add(&path!["relations", index, "countries"], || {
                format!("`{}` cannot have a relation with itself", pair[0])
            });
        }
        check_span(*from, *until, &path!["relations", index, "until"], &mut findings);
    }
    for (index, change) in spec.history.iter().enumerate() {
        if let Some((field, message)) = timing_fault(change.at, change.duration) {
            findings.add(&path!["history", index, field], || message);
        }
        for (place, id) in change.provinces.iter().enumerate() {
            provinces.require(id, &path!["history", index, "provinces", place], &mut findings);
        }
        if let Some(taker) = &change.to {
            countries.require(taker, &path!["history", index, "to"], &mut findings);
        }
    }
    findings
}

fn check_countries(spec: &MapSpec, countries: &Ids<'_>, findings: &mut Findings) {
    let mut check = |list: &'static str, index: usize, color: &Option<String>, liege: Option<&String>| {
        if let Some(Err(error)) = color.as_deref().map(str::parse::<Rgba>) {
            findings.add(&path![list, index, "color"], || error.to_string());
        }
        liege.into_iter().for_each(|id| countries.require(id, &path![list, index, "liege"], findings));
    };
    for (index, country) in spec.countries.iter().enumerate() {
        check("countries", index, &country.color, country.liege.as_ref());
    }
    for (index, change) in spec.country_history.iter().enumerate() {
        check("country_history", index, &change.color, change.liege.as_ref().and_then(Option::as_ref));
    }
    for (index, change) in spec.country_history.iter().enumerate() {
        countries.require(&change.country, &path!["country_history", index, "country"], findings);
        if let Some((field, message)) = timing_fault(change.at, 0.0) {
            findings.add(&path!["country_history", index, field], || message);
        }
    }

    let country = |id: &str| Some(Roster::default().country(*countries.places.get(id)? as u16, ""));
    if let Some((circling, time)) = Politics::of_lieges(spec, country).first_circle() {
        let id = &spec.countries[circling.index()].id;
        let oath = spec
            .country_history
            .iter()
            .rposition(|oath| oath.at == time && oath.country == *id && oath.liege.is_some());
        let (list, index) = oath.map_or(("countries", circling.index()), |index| ("country_history", index));
        findings.add(&path![list, index, "liege"], || {
            format!("this makes `{id}` its own liege, directly or through others")
        });
    }
}

/// What is wrong with a change's timing: the field, and why.
pub(super) fn timing_fault(at: f64, duration: f64) -> Option<(&'static str, String)> {
    if !at.is_finite() {
        Some(("at", format!("`at` is {at}, which is not a finite number")))
    } else if !(duration >= 0.0 && (at + duration).is_finite()) {
        Some(("duration", format!("`duration` is {duration}, and must be finite and not negative")))
    } else {
        None
    }
}

fn check_counts(spec: &MapSpec, findings: &mut Findings) {
    let seeds = spec.provinces.iter().map(|province| &province.seeds).chain(spec.shapes.values()).map(Vec::len).sum();
    let transfers = spec.history.iter().map(|change| change.provinces.len().max(1)).sum();
    for (field, noun, count, limit) in [
        ("countries", "countries", spec.countries.len(), limits::COUNTRIES),
        ("provinces", "provinces", spec.provinces.len(), limits::PROVINCES),
        ("provinces", "seeds", seeds, limits::SEEDS),
        ("history", "provinces changing hands", transfers, limits::TRANSFERS),
        ("relations", "relations", spec.relations.len(), limits::RELATIONS),
        ("country_history", "changes of countries", spec.country_history.len(), limits::COUNTRY_CHANGES),
        ("crossings", "crossings", spec.crossings.len(), limits::CROSSINGS),
        ("paths", "points in its paths", spec.paths.iter().map(|path| path.points.len()).sum(), limits::PATH_POINTS),
        ("places", "places", spec.places.len(), limits::PLACES),
    ] {
        if count > limit {
            findings.add(&path![field], || format!("the map has {count} {noun}, and the limit is {limit}"));
        }
    }
}

fn has_usable_size(spec: &MapSpec) -> bool {
    spec.size.to_array().iter().all(|side| limits::SIDE.contains(side))
}

fn check_settings(spec: &MapSpec, findings: &mut Findings) {
    if !has_usable_size(spec) {
        let (Vec2 { x, y }, least, most) = (spec.size, limits::SIDE.start(), limits::SIDE.end());
        findings.add(&path!["size"], || {
            format!("`size` is ({x}, {y}), and each side must be positive, from {least} to {most}")
        });
    }
    for (field, value) in [("start", spec.timeline.start), ("per_second", spec.timeline.per_second)] {
        if !value.is_finite() {
            findings.add(&path!["timeline", field], || format!("`{field}` is {value}, which is not a finite number"));
        }
    }
    if let Some(fault) = spec.geography.and_then(|geography| geography.fault()) {
        findings.add(&path!["geography", "bounds"], || fault.into());
    }
    let Some(WarpSpec { amplitude, wavelength, .. }) = spec.warp else { return };
    if !limits::SIDE.contains(&wavelength) {
        findings.require(&path!["warp"], "wavelength", wavelength, limits::SIDE);
    } else if !(amplitude >= 0.0 && amplitude.is_finite()) {
        findings.add(&path!["warp", "amplitude"], || {
            format!("`amplitude` is {amplitude}, and must be finite and not negative")
        });
    } else if amplitude > wavelength / 4.0 {
        findings.add(&path!["warp", "amplitude"], || {
            format!(
                "an `amplitude` of {amplitude} would fold the map: keep it within {}, a quarter of `wavelength`",
                wavelength / 4.0
            )
        });
    }
}

fn check_seeds(spec: &MapSpec, findings: &mut Findings) {
    let mut points = Vec::new();
    for (index, province) in spec.provinces.iter().enumerate() {
        for (place, &seed) in province.seeds.iter().enumerate() {
            let mut refuse = |cause: &dyn Fn() -> String| {
                let message = || format!("the seed ({}, {}) of `{}` {}", seed.x, seed.y, province.id, cause());
                findings.add(&path!["provinces", index, "seeds", place], message);
            };
            if !seed.is_finite() {
                refuse(&|| "is not a pair of finite numbers".into());
            } else if has_usable_size(spec) && !is_on_map(seed, spec.size) {
                refuse(&|| format!("lies outside the map's `size`, ({}, {})", spec.size.x, spec.size.y));
            } else {
                let point = canonical(seed, spec.size, spec.wrap);
                points.push((point.to_array().map(f32::to_bits), index as u32, place as u32));
            }
        }
    }
    points.sort_unstable();
    for pair in points.windows(2).filter(|pair| pair[0].0 == pair[1].0 && pair[0].1 != pair[1].1) {
        let (index, place) = (pair[1].1 as usize, pair[1].2 as usize);
        let (first, second) = (&spec.provinces[pair[0].1 as usize], &spec.provinces[index]);
        let Vec2 { x, y } = second.seeds[place];
        findings.add(&path!["provinces", index, "seeds", place], || {
            format!("`{}` and `{}` both have a seed at ({x}, {y}): move one", first.id, second.id)
        });
    }
}

fn check_shapes(spec: &MapSpec, findings: &mut Findings) {
    let mut claimants = HashMap::new();
    for (index, province) in spec.provinces.iter().enumerate() {
        for (place, name) in province.shapes.iter().enumerate() {
            let path = path!["provinces", index, "shapes", place];
            if !spec.shapes.contains_key(name) {
                findings.add(&path, || {
                    format!(
                        "the `seed_file` has no shape `{name}`{}",
                        did_you_mean(name, spec.shapes.keys().map(String::as_str))
                    )
                });
            } else if let Some(other) = claimants.insert(name, &province.id) {
                findings.add(&path, || format!("the shape `{name}` is already that of `{other}`"));
            }
        }
    }
    let slack = limits::overhang(spec.size);
    let is_outside = |seed: &&Vec2| !is_on_map(**seed + slack, spec.size + 2.0 * slack);
    if let Some(seed) = spec.shapes.values().flatten().find(is_outside).filter(|_| has_usable_size(spec)) {
        findings.add(&path!["size"], || {
            let reach = spec.shapes.values().flatten().fold(Vec2::ZERO, |reach, seed| reach.max(*seed)).ceil();
            let (outside, advice) = (format!("({}, {})", seed.x, seed.y), format!("{} by {}", reach.x, reach.y));
            format!("the `seed_file` has a seed at {outside}, outside this `size`: its ground needs about {advice}")
        });
    }
}
