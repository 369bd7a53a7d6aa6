//! GeoJSON and SVG, against the map that they were made from.

use std::collections::HashMap;

use marchland::{
    Geography, Map, MapSpec, Projection, Style, WarpSpec,
    export::{self, By},
    glam::{DVec2, dvec2, vec2},
};
use quick_xml::events::Event;
use serde_json::Value;

use crate::kit::*;

type Polygons = Vec<Vec<Vec<DVec2>>>;

fn features(map: &Map, by: By, time: f64) -> Vec<(Value, Polygons)> {
    let mut bytes = Vec::new();
    export::geojson(map, by, time, &mut bytes).unwrap();
    let all: Value = serde_json::from_slice(&bytes).unwrap();
    let polygons = |feature: &Value| serde_json::from_value(feature["geometry"]["coordinates"].clone()).unwrap();
    all["features"].as_array().unwrap().iter().map(|it| (it["properties"].clone(), polygons(it))).collect()
}

fn area(ring: &[DVec2]) -> f64 {
    ring.windows(2).map(|side| side[0].perp_dot(side[1])).sum::<f64>() / 2.0
}

fn holds(ring: &[DVec2], point: DVec2) -> bool {
    let crosses = |side: &&[DVec2]| {
        (side[0].y > point.y) != (side[1].y > point.y)
            && side[0].lerp(side[1], (point.y - side[0].y) / (side[1].y - side[0].y)).x > point.x
    };
    ring.windows(2).filter(crosses).count() % 2 == 1
}

fn covers(polygons: &Polygons, point: DVec2) -> bool {
    polygons.iter().any(|rings| holds(&rings[0], point) && !rings[1..].iter().any(|hole| holds(hole, point)))
}

#[test]
fn shapes_tile_the_map_with_the_very_same_edges_and_lie_where_picking_says() {
    let warp = Some(WarpSpec { amplitude: 5.0, wavelength: 60.0, seed: 1 });
    let mut map = Map::new(&MapSpec { warp, wrap: true, ..scattered(5, 200, 7) }).unwrap();
    let enclave = map.province_at(vec2(500.0, 250.0)).unwrap();
    map.transfer(&[enclave], map.find_country("c6"), 1.0, 0.0).unwrap();
    for by in [By::Country, By::Province] {
        let all = features(&map, by, 2.0);
        let rings = || all.iter().flat_map(|feature| feature.1.iter().flatten());
        assert!((rings().map(|ring| area(ring)).sum::<f64>() / 1024.0 / 512.0 - 1.0).abs() < 1e-9);
        let mut edges = HashMap::<_, i32>::new();
        for side in rings().flat_map(|ring| ring.windows(2)) {
            let is_rim = |axis: usize, end: f64| side[0][axis] == side[1][axis] && [0.0, end].contains(&side[0][axis]);
            let [from, to] = [side[0], side[1]].map(|end| end.to_array().map(f64::to_bits));
            if !is_rim(0, 1024.0) && !is_rim(1, 512.0) {
                *edges.entry((from.min(to), from.max(to))).or_default() += if from < to { 1 } else { -1 };
            }
        }
        assert!(edges.values().all(|&count| count == 0));
        let wrong = points(9, 400, vec2(0.0, 0.0), SIZE).into_iter().filter(|&point| {
            let (province, up) = (map.province_at(point).unwrap(), dvec2(point.x.into(), 512.0 - f64::from(point.y)));
            let owner = &map.country(map.owner(province, 2.0).unwrap()).unwrap().id;
            let id = if by == By::Country { owner } else { &map.province(province).unwrap().id };
            let own = &all.iter().find(|feature| feature.0["id"] == **id).unwrap().1;
            !covers(own, up)
        });
        assert!(wrong.count() <= 2);
    }
}

#[test]
fn shapes_are_cut_at_the_180th_meridian_and_nowhere_else() {
    for (west, across) in [(100.0, 160.0), (-250.0, 100.0), (190.0, 40.0), (-30.0, 360.0), (0.0, 360.0)] {
        let bounds = [west, -40.0, west + across, 40.0];
        let (geography, wrap) = (Geography { projection: Projection::Equirectangular, bounds }, across == 360.0);
        let map = Map::new(&MapSpec { geography: Some(geography), wrap, ..scattered(5, 200, 7) }).unwrap();
        let all = features(&map, By::Country, 0.0);
        let rings = || all.iter().flat_map(|feature| feature.1.iter().flatten());
        assert!(rings().flatten().all(|point| point.x.abs() <= 180.0));
        assert!((rings().map(|ring| area(ring)).sum::<f64>() / across / 80.0 - 1.0).abs() < 1e-6);
        let mut sides = rings().flat_map(|ring| ring.windows(2));
        assert!(!wrap || !sides.any(|side| side.iter().all(|end| end.x == west) && side[0].distance(side[1]) > 1e-4));
        for point in points(9, 200, vec2(0.0, 0.0), SIZE) {
            let owner = &map.country(map.owner(map.province_at(point).unwrap(), 0.0).unwrap()).unwrap().id;
            let at = geography.degrees_at((point / SIZE).into());
            let at = at.with_x((at.x + 180.0).rem_euclid(360.0) - 180.0);
            let own = &all.iter().find(|feature| feature.0["id"] == **owner).unwrap().1;
            assert!(covers(own, at));
        }
    }
}

#[test]
fn a_hole_that_touches_its_shell_at_a_corner_is_a_ring_of_its_own() {
    let cell = |at: usize| {
        let owner = if [0, 4].contains(&at) { "b" } else { "a" };
        format!(r#"(id: {at}, owner: "{owner}", seeds: [({}, {})])"#, at % 3 * 10 + 5, at / 3 * 10 + 5)
    };
    let provinces = Vec::from_iter((0..9).map(cell)).join(",");
    let map =
        Map::from_ron(&format!(r#"(size: (30, 30), countries: [(id: "a"), (id: "b")], provinces: [{provinces}])"#));
    let areas = |(_, polygons): (Value, Polygons)| {
        Vec::from_iter(polygons.iter().map(|rings| Vec::from_iter(rings.iter().map(|ring| area(ring).round()))))
    };
    let areas = Vec::from_iter(features(&map.unwrap(), By::Country, 0.0).into_iter().map(areas));
    assert_eq!(areas, [vec![vec![800.0, -100.0]], vec![vec![100.0], vec![100.0]]]);
}

const NAMED: &str = r##"(size: (400, 200), geography: (projection: Mercator, bounds: (10, 40, 30, 50)),
    countries: [(id: "a b", name: "<b>&\"]]> 日本", color: "#ff0000"), (id: "c", name: "Cadia", liege: "a b")],
    country_history: [(at: 5, country: "c", name: "New Cadia")],
    provinces: [(id: 1, name: "=Ost\u{7}", owner: "a b", attributes: {"name": "x", "people": 12}, seeds: [(100, 100)]),
        (id: 2, owner: "c", seeds: [(300, 100)]), (id: 3)])"##;

#[test]
fn features_are_in_degrees_and_have_their_names_and_attributes_at_the_time() {
    let map = Map::from_ron(NAMED).unwrap();
    let (countries, provinces) = (features(&map, By::Country, 6.0), features(&map, By::Province, 6.0));
    assert_eq!(
        [&countries[0].0["name"], &countries[1].0["name"], &countries[1].0["liege"]],
        ["<b>&\"]]> 日本", "New Cadia", "a b"]
    );
    assert_eq!((provinces.len(), &provinces[0].0["name_"], &provinces[0].0["people"]), (2, &"x".into(), &12.0.into()));
    for corner in [dvec2(10.0, 40.0), dvec2(20.0, 40.0), dvec2(20.0, 50.0), dvec2(10.0, 50.0)] {
        assert!(countries[0].1[0][0].contains(&corner), "{corner}");
    }
}

#[test]
fn a_drawing_has_a_named_group_for_each_country_with_its_lines_and_its_name_as_text() {
    let mut bytes = Vec::new();
    export::svg(&Map::from_ron(NAMED).unwrap(), By::Country, 6.0, &Style::default(), &mut bytes).unwrap();
    let (mut reader, mut groups) =
        (quick_xml::Reader::from_str(std::str::from_utf8(&bytes).unwrap()), Vec::<Vec<String>>::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) => {
                let get = |name: &str| {
                    tag.try_get_attribute(name).unwrap().map(|it| it.unescape_value().unwrap().into_owned())
                };
                groups.extend((tag.name().0 == b"g").then(Vec::new));
                groups
                    .last_mut()
                    .into_iter()
                    .for_each(|own| own.extend(["id", "inkscape:label", "class"].into_iter().filter_map(get)));
            }
            Event::Text(text) if !text.trim_ascii().is_empty() => {
                groups.last_mut().unwrap().push(text.unescape().unwrap().into())
            }
            Event::Eof => break,
            _ => {}
        }
    }
    let name = "<b>&\"]]> 日本";
    assert_eq!(groups[1][..5], ["country-a_20_b", name, name, "land", "vassal_border"]);
    assert_eq!(groups[1][5..].join(" "), name.to_uppercase());
    assert_eq!(groups[2][..5], ["country-c", "New Cadia", "New Cadia", "land", "vassal_border"]);
    assert_eq!(groups[2][5..].join(" "), "NEW CADIA");
}

#[test]
fn the_command_goes_by_the_ending() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("m.ron"), NAMED).unwrap();
    for (name, word) in [("m.SVG", r#"id="province-2""#), ("m.geojson", r#""id": "2""#)] {
        succeed(&folder, &format!("export m.ron --by province -o {name}"));
        assert_mentions(std::fs::read_to_string(folder.path().join(name)).unwrap(), &[word]);
    }
    assert_mentions(fail(&folder, "export m.ron -o m.ron", 1), &[".geojson or .svg"]);
}
