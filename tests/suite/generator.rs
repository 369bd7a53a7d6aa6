//! Generated worlds.

use std::collections::{HashMap, HashSet};

use marchland::{
    Kind, Map,
    generate::{Options, world},
};

use crate::kit::*;

#[test]
fn a_world_has_what_was_asked_for() {
    for (provinces, countries, wrap) in [(1, 0, false), (1, 1, true), (7, 7, false), (90, 5, true), (700, 30, false)] {
        let spec = world(Options { provinces, countries, wrap, seed: 3 }).unwrap();
        let map = Map::from_ron(&spec.to_string()).unwrap();
        let land: Vec<_> = map.provinces().filter(|(_, province)| province.kind == Kind::Land).collect();
        let owners: std::collections::BTreeSet<_> = land.iter().filter_map(|(id, _)| map.owner(*id, 0.0)).collect();
        assert_eq!((land.len(), owners.len(), map.wraps()), (provinces, countries, wrap));
    }
}

#[test]
fn names_do_not_repeat_regions_lie_in_one_country_and_wars_are_between_neighbours() {
    let spec = world(Options { provinces: 900, countries: 16, seed: 5, wrap: false }).unwrap();
    let map = Map::new(&spec).unwrap();
    let names: HashSet<_> = spec
        .provinces
        .iter()
        .map(|province| &province.name)
        .chain(spec.countries.iter().map(|country| &country.name))
        .collect();
    assert_eq!(names.len(), spec.provinces.len() + spec.countries.len());
    let mut regions = HashMap::new();
    for province in spec.provinces.iter().filter(|province| province.kind == Kind::Land) {
        assert_eq!(*regions.entry(province.region.as_ref().unwrap()).or_insert(&province.owner), &province.owner);
    }
    assert!(
        Kind::ALL.iter().all(|&kind| spec.provinces.iter().any(|province| province.kind == kind))
            && spec.history.len() > 20
    );
    for change in &spec.history {
        let (taker, first) =
            (map.find_country(change.to.as_ref().unwrap()), map.find_province(&change.provinces[0]).unwrap());
        assert!(map.neighbours(first).iter().any(|&next| map.owner(next, change.at) == taker));
    }
}

#[test]
fn impossible_worlds_are_refused() {
    assert_mentions(world(Options { provinces: 0, ..Default::default() }).unwrap_err(), &["from 1"]);
    assert_mentions(world(Options { provinces: 5, countries: 6, ..Default::default() }).unwrap_err(), &["at most 5"]);
}

#[test]
fn the_built_in_map_is_what_its_first_line_makes() {
    let (folder, shipped) = (tempfile::tempdir().unwrap(), include_str!("../../maps/continent.ron"));
    let command = shipped.lines().next().unwrap().strip_prefix("// marchland ").unwrap();
    succeed(&folder, &format!("{command} -o made.ron"));
    assert!(std::fs::read_to_string(folder.path().join("made.ron")).unwrap() == shipped);
    assert_mentions(fail(&folder, "generate -o made.ron", 1), &["--force"]);
}
