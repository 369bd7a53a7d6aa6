//! Finds what is legal in a map, but usually a slip.

use std::collections::{HashMap, HashSet};

use glam::Vec2;

use crate::{
    Map, MapSpec, ProvinceId,
    graph::clusters,
    map::build::country_neighbours,
    source::{Findings, path},
};

/// An exclave is far off at this many times the width of its province's main body.
const FAR_WIDTHS: f64 = 2.5;

pub(super) fn find(spec: &MapSpec, map: &Map) -> Findings {
    let mut findings = Findings::default();
    for (id, province) in map.provinces() {
        let (index, given) = (id.index(), spec.provinces[id.index()].seeds.len());
        if map.seeds(id).len() == 0 {
            findings.add(&path!["provinces", index], || format!("`{}` has no seeds, and so no ground", province.id));
        } else if map.seeds(id).len() < given {
            findings.add(&path!["provinces", index, "seeds"], || format!("`{}` lists a seed twice", province.id));
        }
        if given > 1 && spec.provinces[index].shapes.is_empty() {
            find_exclaves(spec, map, id, &mut findings);
        }
    }

    let claimed: HashSet<_> = spec.provinces.iter().flat_map(|province| &province.shapes).collect();
    for (name, _) in spec.shapes.iter().filter(|(name, seeds)| !seeds.is_empty() && !claimed.contains(name)) {
        findings.add(&path!["seed_file"], || {
            format!("no province claims the shape `{name}`, so its ground goes to those around it")
        });
    }

    let owners = spec.provinces.iter().map(|province| &province.owner);
    let lieges = spec.countries.iter().map(|country| &country.liege);
    let lieges = lieges.chain(spec.country_history.iter().filter_map(|change| change.liege.as_ref()));
    let rulers: HashSet<_> =
        owners.chain(spec.history.iter().map(|change| &change.to)).chain(lieges).flatten().collect();
    let neighbours = country_neighbours(&map.geometry, &map.ledger, spec.countries.len());
    let (ids, countries): (Vec<_>, Vec<_>) = map.countries().unzip();
    // A realm may well be all of one colour, for as long as it holds together.
    let ends = [f64::NEG_INFINITY, f64::INFINITY].map(|time| {
        let oaths = ids.iter().filter_map(|&id| Some([id.index(), map.liege(id, time)?.index()]));
        (time, clusters(ids.len(), oaths))
    });
    let are_twins = |a: usize, b: usize| {
        let color = |country: usize, time: f64| map.country_color(ids[country], time);
        ends.iter().any(|(time, realms)| realms[a] != realms[b] && color(a, *time) == color(b, *time))
    };
    for (index, country) in countries.iter().enumerate() {
        if !rulers.contains(&country.id) {
            findings.add(&path!["countries", index], || format!("`{}` never owns a province", country.id));
        }
        if let Some(&twin) = neighbours[index].iter().find(|&&other| other < index && are_twins(other, index)) {
            findings.add(&path!["countries", index, "color"], || {
                format!("`{}` has the colour of its neighbour `{}`", country.id, countries[twin].id)
            });
        }
    }

    for (index, change) in spec.history.iter().enumerate() {
        let taker = change.to.as_deref().and_then(|id| map.find_country(id));
        let is_kept = |id: &String| {
            map.find_province(id).is_some_and(|province| map.owner(province, change.at.next_down()) == taker)
        };
        if change.provinces.iter().all(is_kept) {
            findings.add(&path!["history", index], || {
                "this changes nothing: none of its provinces has another owner by then".into()
            });
        }
    }
    find_idle_country_changes(spec, map, &mut findings);
    findings
}

fn find_idle_country_changes(spec: &MapSpec, map: &Map, findings: &mut Findings) {
    for (index, change) in spec.country_history.iter().enumerate() {
        let (Some(id), before) = (map.find_country(&change.country), change.at.next_down()) else { continue };
        let liege = map.liege(id, before).and_then(|liege| map.country(liege)).map(|liege| &liege.id);
        if change.liege.iter().all(|new| new.as_ref() == liege)
            && change.name.iter().all(|new| Some(&**new) == map.country_name(id, before))
            && change.color.iter().all(|new| new.parse().ok() == map.country_color(id, before))
        {
            findings.add(&path!["country_history", index], || {
                format!("this changes nothing: it gives `{}` no new liege, name or colour", change.country)
            });
        }
    }
}

/// A lone seed far from the rest of its province, and amid ground of its own kind, is most often a mistyped number.
fn find_exclaves(spec: &MapSpec, map: &Map, id: ProvinceId, findings: &mut Findings) {
    let (geometry, province) = (&map.geometry, &spec.provinces[id.index()]);
    let pieces = geometry.pieces(id);
    if pieces.len() < 2 {
        return;
    }
    // Of two lone seeds, the one listed first is taken to be meant.
    let seed_of = |cell: u32| geometry.cells[cell as usize].seed;
    let weight =
        |piece: usize| (pieces[piece].len(), pieces[piece].iter().any(|&cell| seed_of(cell) == province.seeds[0]));
    let Some(main) = (0..pieces.len()).max_by_key(|&piece| weight(piece)) else { return };
    let far = FAR_WIDTHS * pieces[main].iter().map(|&cell| geometry.area(cell)).sum::<f64>().sqrt();
    let gap = |cell: u32, seed: Vec2| geometry.domain.shortest((seed_of(cell) - seed).as_dvec2()).length();
    let radius = pieces[main].iter().map(|&cell| gap(cell, seed_of(pieces[main][0]))).fold(0.0, f64::max);
    let places: HashMap<_, _> =
        (0..province.seeds.len()).rev().map(|place| (bits(province.seeds[place]), place)).collect();
    for (_, piece) in pieces.iter().enumerate().filter(|(place, piece)| *place != main && piece.len() == 1) {
        let seed = seed_of(piece[0]);
        let gaps = || pieces[main].iter().map(|&cell| gap(cell, seed));
        let is_island = geometry
            .borders_of(piece[0])
            .all(|edge| spec.provinces[edge.across.index()].kind.is_water() != province.kind.is_water());
        if !is_island
            && (gap(pieces[main][0], seed) > far + radius || gaps().all(|gap| gap > far))
            && let Some(&place) = places.get(&bits(seed))
        {
            findings.add(&path!["provinces", id.index(), "seeds", place], || {
                let distance = gaps().fold(f64::INFINITY, f64::min);
                let exclave = format!("a tiny exclave of `{}`, {distance:.0} units from the rest", province.id);
                format!("the seed ({}, {}) makes {exclave}: is a number mistyped?", seed.x, seed.y)
            });
        }
    }
}

fn bits(seed: Vec2) -> [u32; 2] {
    (seed + 0.0).to_array().map(f32::to_bits)
}
