//! The map from a game's side: questions, changes, sieges and saves.

use marchland::{
    CountrySpec, Map, MapSpec, ProvinceId, Relation, Save, WarpSpec,
    glam::{Vec2, vec2},
};

use crate::kit::*;

/// Three provinces of 100 by 100 in a row: one of `c0`'s, and two of `c1`'s.
fn row() -> MapSpec {
    MapSpec { size: vec2(300.0, 100.0), ..spec(&[vec2(50.0, 50.0), vec2(150.0, 50.0), vec2(250.0, 50.0)], 2) }
}

fn ids(map: &Map) -> [ProvinceId; 3] {
    ["p0", "p1", "p2"].map(|id| map.find_province(id).unwrap())
}

fn holders<const N: usize>(map: &Map, time: f64, xs: [f32; N]) -> [&str; N] {
    xs.map(|x| map.holder_at(vec2(x, 50.0), time).map_or("-", |id| &map.country(id).unwrap().id))
}

#[test]
fn shapes_are_measured() {
    let map = Map::new(&row()).unwrap();
    let [west, middle, east] = ids(&map);
    assert_eq!(
        [
            map.area(west),
            map.border_length(west, middle),
            map.border_length(middle, west),
            map.border_length(west, east)
        ],
        [1e4, 100.0, 100.0, 0.0]
    );
    assert_eq!(map.provinces_of(map.find_country("c1").unwrap(), 0.0).collect::<Vec<_>>(), [middle, east]);
    for wrap in [false, true] {
        let map = Map::new(&MapSpec {
            wrap,
            warp: Some(WarpSpec { amplitude: 8.0, wavelength: 50.0, seed: 1 }),
            ..scattered(1, 200, 3)
        })
        .unwrap();
        let area: f64 = map.provinces().map(|(id, _)| map.area(id)).sum();
        assert!((area / f64::from(SIZE.x * SIZE.y) - 1.0).abs() < 0.001);
        assert!(map.provinces().all(|(id, _)| map.province_at(map.anchor(id).unwrap()) == Some(id)));
    }
}

#[test]
fn a_transfer_spreads_from_an_army() {
    let mut map = Map::new(&row()).unwrap();
    map.transfer_from(vec2(290.0, 50.0), &ids(&map)[1..], map.find_country("c0"), 0.0, 1.0).unwrap();
    assert_eq!(holders(&map, 0.3, [105.0, 280.0]), ["c1", "c0"]);
}

#[test]
fn a_siege_advances_falls_back_and_changes_the_owner_only_when_committed() {
    let mut map = Map::new(&row()).unwrap();
    let (prize, taker) = (ids(&map)[1], map.find_country("c0"));
    let siege = map.besiege(&[prize], taker, 0.0, None).unwrap();
    for (progress, expected) in [(0.7, ["c0", "c0", "c1"]), (0.25, ["c0", "c1", "c1"])] {
        map.set_progress(siege, progress).unwrap();
        assert_eq!(holders(&map, 9.0, [105.0, 145.0, 195.0]), expected);
    }
    assert_ne!(map.owner(prize, 9.0), taker);
    let mut lifted = map.clone();
    lifted.cancel(siege).unwrap();
    assert_eq!(holders(&lifted, 9.0, [105.0]), ["c1"]);

    let xs: [f32; 100] = std::array::from_fn(|x| 100.5 + x as f32);
    let before = holders(&map, 9.0, xs).map(String::from);
    map.commit(siege, 9.0, 1.0).unwrap();
    assert!(
        holders(&map, 9.0, xs) == before && map.owner(prize, 9.0) == taker && holders(&map, 10.0, xs) == ["c0"; 100]
    );
    assert!(
        map.set_progress(siege, 0.5).is_err() && map.commit(siege, 9.0, 1.0).is_err() && map.cancel(siege).is_err()
    );
}

#[test]
fn an_id_from_another_map_is_an_error_or_nothing() {
    let (large, mut map) = (Map::new(&scattered(1, 9, 9)).unwrap(), Map::new(&row()).unwrap());
    let (own, untouched) = (ids(&map)[0], map.save());
    let drawn = |renderer: &mut marchland::Renderer, map: &Map| {
        picture(renderer, map, 0.0, &whole());
        renderer.step_fades(10.0);
        picture(renderer, map, 0.0, &whole())
    };
    let plain = drawn(&mut renderer("()"), &map);
    // This map has a province and a country in place 1, and none in place 8.
    for place in [1, 8] {
        let (province, country) = (large.province_by_index(place).unwrap(), large.country_by_index(place).unwrap());
        assert!(map.transfer(&[province], None, 0.0, 1.0).is_err() && map.transfer(&[own], country, 0.0, 1.0).is_err());
        assert!(map.set_owner(province, None).is_err() && map.set_owner(own, country).is_err());
        assert!(map.set_occupier(own, country).is_err() && map.set_seeds(&[(province, &[])]).is_err());
        assert_eq!(map.save(), untouched);

        assert!(map.province(province).is_none() && map.country(country).is_none());
        assert!(map.owner(province, 0.0).is_none() && map.provinces_of(country, 0.0).next().is_none());
        assert!(map.neighbours(province).is_empty() && map.anchor(province).is_none());
        assert!(map.area(province) == 0.0 && map.outline([province]).is_empty() && map.bounds([province]).is_none());
        assert_eq!(map.outline([own, province]), map.outline([own]));
        for (a, b) in [(own, province), (province, own)] {
            assert!(map.border(a, b).is_empty() && map.border_length(a, b) == 0.0);
            assert!(map.border_point(a, b).is_none() && map.way(a, b).is_none());
        }

        let mut renderer = renderer("()");
        renderer.select(province);
        renderer.hover(country);
        renderer.set_fog([province]);
        renderer.set_mode(&marchland::MapMode::new(&large, |_| marchland::Rgba::hex(0)));
        assert!(drawn(&mut renderer, &map) == plain, "place {place}");
        renderer.select(own);
        assert!(drawn(&mut renderer, &map) != plain);
    }
}

#[test]
fn seeds_move_and_a_bad_move_changes_nothing() {
    let mut map = Map::new(&row()).unwrap();
    let [west, _, east] = ids(&map);
    assert_mentions(map.set_seeds(&[(west, &[vec2(150.0, 50.0)])]).unwrap_err(), &["two provinces"]);
    assert_mentions(map.set_seeds(&[(west, &[Vec2::NAN])]).unwrap_err(), &["outside"]);
    map.set_seeds(&[(west, &[vec2(200.0, 50.0)])]).unwrap();
    assert!(holders(&map, 0.0, [50.0, 200.0]) == ["c1", "c0"] && map.neighbours(east) == [west]);
}

fn played() -> (Map, marchland::ChangeId) {
    let mut map = Map::new(&row()).unwrap();
    let rebels = map.add_country(&CountrySpec { id: "rebels".into(), ..Default::default() }).unwrap();
    assert!(map.add_country(&CountrySpec { id: "rebels".into(), ..Default::default() }).is_err());
    let ([west, middle, east], crown) = (ids(&map), map.find_country("c1").unwrap());
    map.set_owner(west, rebels).unwrap();
    map.set_relation(rebels, crown, Relation::War).unwrap();
    map.set_occupier(east, rebels).unwrap();
    map.transfer(&[middle], rebels, 1.0, 2.0).unwrap();
    let siege = map.besiege(&[east], rebels, 1.0, Some(vec2(290.0, 50.0))).unwrap();
    map.set_progress(siege, 0.3).unwrap();
    (map, siege)
}

#[test]
fn a_save_loads_into_a_reordered_and_extended_map() {
    let (map, siege) = played();
    let save: Save = serde_json::from_str(&serde_json::to_string(&map.save()).unwrap()).unwrap();
    let mut spec = MapSpec { size: vec2(400.0, 100.0), ..row() };
    spec.provinces.push(marchland::ProvinceSpec {
        id: "new".into(),
        owner: Some("c0".into()),
        seeds: vec![vec2(350.0, 50.0)],
        ..Default::default()
    });
    spec.provinces.reverse();
    spec.countries.reverse();
    let mut later = Map::new(&spec).unwrap();
    assert!(later.restore(&save).unwrap().is_empty());
    assert_eq!(
        holders(&later, 2.0, [50.0, 110.0, 190.0, 210.0, 290.0, 350.0]),
        ["rebels", "rebels", "c1", "c1", "rebels", "c0"]
    );
    let [rebels, crown] = ["rebels", "c1"].map(|id| later.find_country(id).unwrap());
    assert_eq!(
        (later.relation(crown, rebels, 0.0), later.occupier(ids(&later)[2])),
        (Some(Relation::War), Some(rebels))
    );
    later.commit(siege, 2.0, 0.0).unwrap();
}

#[test]
fn a_save_reports_what_has_gone_and_a_later_version_is_refused() {
    let save = played().0.save();
    let mut smaller =
        Map::new(&MapSpec { size: vec2(300.0, 100.0), ..spec(&[vec2(50.0, 50.0), vec2(150.0, 50.0)], 1) }).unwrap();
    let missing = smaller.restore(&save).unwrap();
    assert_eq!(
        (Vec::from_iter(missing.provinces), Vec::from_iter(missing.countries)),
        (vec!["p2".to_owned()], vec!["c1".to_owned()])
    );
    let text = serde_json::to_string(&save).unwrap();
    for (old, new, word) in
        [(r#""version":2"#, r#""version":3"#, "version 3"), (r#""duration":2.0"#, r#""duration":-2.0"#, "damaged")]
    {
        assert_mentions(smaller.restore(&serde_json::from_str(&text.replace(old, new)).unwrap()).unwrap_err(), &[word]);
    }
}

#[test]
fn the_readme_has_the_smallest_example() {
    let example = include_str!("../../examples/minimal.rs");
    assert!(include_str!("../../README.md").contains(example) && example.lines().count() < 30);
}
