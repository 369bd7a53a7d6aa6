//! Generated worlds.

use std::collections::{HashMap, HashSet};

use marchland::{
    Error, Kind, Map, Relation,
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
fn vassals_lie_two_deep_and_win_their_freedom_in_wars_and_crossings_span_water() {
    let spec = world(Options { provinces: 1500, countries: 40, seed: 5, wrap: true }).unwrap();
    let map = &Map::new(&spec).unwrap();
    let lords = |country, time| std::iter::successors(map.liege(country, time), move |&lord| map.liege(lord, time));
    let deepest = |time: f64| map.countries().map(|(id, _)| lords(id, time).count()).max();
    assert_eq!(deepest(0.0), Some(2));
    assert!(spec.country_history.iter().all(|change| deepest(change.at) <= Some(2)));
    assert!(spec.relations.iter().all(|relation| relation.kind != Relation::Vassalage));

    let freed = Vec::from_iter(spec.country_history.iter().filter(|change| change.liege == Some(None)));
    for change in &freed {
        let (rebel, before) = (map.find_country(&change.country).unwrap(), change.at - 0.1);
        assert!(lords(rebel, before).any(|lord| map.relation(rebel, lord, before) == Some(Relation::War)), "{change}");
    }
    assert!(!freed.is_empty() && spec.country_history.iter().any(|change| change.name.is_some()));

    assert!(!spec.crossings.is_empty());
    for pair in &spec.crossings {
        let [a, b] = pair.each_ref().map(|id| map.find_province(id).unwrap());
        let is_sea = |next| map.province(next).unwrap().kind == Kind::Sea && map.neighbours(b).contains(&next);
        assert!(!map.neighbours(a).contains(&b) && map.neighbours(a).iter().copied().any(is_sea), "{pair:?}");
    }
}

#[test]
fn countries_that_ever_touch_differ_in_colour() {
    for seed in 1..=4 {
        let spec = world(Options { provinces: 400, countries: 30, wrap: false, seed }).unwrap();
        let map = Map::new(&spec).unwrap();
        for year in (2400..2600).map(|season| f64::from(season) / 2.0) {
            let sides = map.provinces().flat_map(|(id, _)| map.neighbours(id).iter().map(move |&next| [id, next]));
            for [a, b] in sides.filter_map(|[a, b]| Some([map.owner(a, year)?, map.owner(b, year)?])) {
                assert!(a == b || map.country_color(a, year) != map.country_color(b, year), "seed {seed}, in {year}");
            }
        }
    }
}

#[test]
fn impossible_worlds_are_refused() {
    assert!(matches!(world(Options { provinces: 300_001, ..Default::default() }), Err(Error::Limit(_))));
    assert_mentions(world(Options { provinces: 0, ..Default::default() }).unwrap_err(), &["from 1"]);
    assert_mentions(world(Options { provinces: 5, countries: 6, ..Default::default() }).unwrap_err(), &["at most 5"]);
}

#[test]
fn the_built_in_map_is_what_its_first_line_makes() {
    let (folder, shipped) = (tempfile::tempdir().unwrap(), std::fs::read_to_string("maps/continent.ron").unwrap());
    let command = shipped.lines().next().unwrap().strip_prefix("// marchland ").unwrap();
    succeed(&folder, &format!("{command} -o made.ron"));
    assert!(std::fs::read_to_string(folder.path().join("made.ron")).unwrap() == shipped);
    assert_mentions(fail(&folder, "generate -o made.ron", 1), &["--force"]);
    let [made, shipped] = [folder.path().join("made.ron"), "maps/continent.ron".into()]
        .map(|path| marchland::edit::Document::open(path).unwrap().spec().terrain.clone());
    assert!(made == shipped);
    assert!(shipped.files().iter().map(|(_, file)| file.unwrap().bytes.len()).sum::<usize>() < 1_300_000);
}

#[test]
fn maps_made_alike_share_their_terrain_and_one_that_was_painted_on_is_kept() {
    let (folder, command) = (tempfile::tempdir().unwrap(), "generate --provinces 3 --seed -2 --wrap -o");
    succeed(&folder, &format!("{command} a.ron"));
    succeed(&folder, &format!("{command} b.ron"));
    let picture = folder.path().join("world-3-3--2-wrap.picture.jpg");
    std::fs::write(&picture, "painted").unwrap();
    assert_mentions(fail(&folder, &format!("{command} c.ron"), 1), &["picture.jpg", "--force"]);
    assert_eq!(std::fs::read(&picture).unwrap(), b"painted");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 4);
}
