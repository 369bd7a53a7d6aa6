//! Generated worlds.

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
