//! Polygons and bitmaps as people draw and download them.

use std::f64::consts::TAU;

use image::{ImageFormat, Rgb, RgbImage};
use marchland::{
    Map,
    glam::DVec2,
    import::{Imported, Recipe, Source, Tables},
};
use serde_json::{Value, json};

use crate::{importing::*, kit::*};

fn polygon(ring: Value) -> Value {
    json!({"type": "Polygon", "coordinates": [ring]})
}

fn tile(west: f64, properties: Value) -> Value {
    json!({"type": "Feature", "properties": properties, "geometry": polygon(square(west, 0.0, west + 10.0, 10.0))})
}

fn ids(imported: &Imported) -> String {
    Vec::from_iter(imported.spec.provinces.iter().map(|province| &*province.id)).join(" ")
}

#[test]
fn geometry_with_no_properties_is_numbered() {
    let [west, east] = [0.0, 10.0].map(|west| tile(west, Value::Null)["geometry"].clone());
    let both = json!({"type": "GeometryCollection", "geometries": [west, east]});
    for (form, expected) in [
        (west, "1 sea"),
        (json!({"type": "Feature", "geometry": both}), "1 sea"),
        (both, "1 2 sea"),
        (tile(0.0, json!([])), "1 sea"),
        (tile(0.0, json!({"pop": 3})), "1 sea"),
    ] {
        let imported = import(Source::GeoJson("a".into(), world()), form.to_string().as_bytes()).unwrap();
        assert_eq!(ids(&imported), expected, "{form}");
        assert_eq!(under(&loaded(imported), 5.0, 5.0), "1");
    }
}

#[test]
fn guessed_ids_that_are_missing_or_repeat_are_numbered() {
    let read = |tiles: &[(f64, Value)]| {
        ids(&geojson(&Vec::from_iter(tiles.iter().map(|(west, own)| tile(*west, own.clone()))), world()).unwrap())
    };
    let named = |name: &str| json!({"name": name});
    let namesakes = [(0.0, "A"), (10.0, "A"), (60.0, "A"), (80.0, "A-2"), (100.0, ""), (110.0, ""), (120.0, "5")];
    assert_eq!(read(&namesakes.map(|(west, name)| (west, named(name)))), "A A-3 A-2 5-2 6 5 sea");
    assert_eq!(read(&[(170.0, named("Cut")), (-180.0, named("Cut"))]), "Cut sea");
    let coded = [(0.0, 1, "A"), (60.0, 1, "A"), (20.0, 1, "B"), (30.0, 2, "C")];
    assert_eq!(read(&coded.map(|(west, id, name)| (west, json!({"id": id, "name": name})))), "1 1-2 2 sea");
    assert_eq!(read(&[(0.0, json!({"id": 0})), (10.0, json!({"id": 0}))]), "1 2 sea");
}

#[test]
fn edges_go_the_way_round_the_globe_that_was_meant() {
    let (middle, edge, neither) = ([true, false, false], [false, true, true], [false; 3]);
    for (ring, expected) in [
        (square(-100.0, -20.0, 100.0, 20.0), middle),
        (json!([[-100, -20], [100, -20], [100, 20], [0, 20], [-100, 20]]), middle),
        (square(170.0, -20.0, -170.0, 20.0), edge),
        (square(170.0, -20.0, 190.0, 20.0), edge),
        (square(-180.0, -20.0, 180.0, 20.0), [true; 3]),
        (square(0.0, -20.0, 360.0, 20.0), [true; 3]),
        (json!([[-180, 9], [-176, 0], [-180, -9], [175, -9], [175, 9], [180, 9], [-180, 9]]), edge),
        (json!([[175, 0], [180, 9], [180, 8], [-180, 8], [-175, 0], [-180, -8], [180, -8], [180, -9]]), edge),
        (json!([[175, 9], [180, 9], [-180, 9], [-180, -9], [175, -9]]), [false, true, false]),
        (json!([[-180, -80], [-60, -70], [60, -70], [180, -80], [-180, -80]]), neither),
    ] {
        for is_reversed in [false, true] {
            let mut points = ring.as_array().unwrap().clone();
            if is_reversed {
                points.reverse();
            }
            let map = loaded(geojson(&[feature("a", json!([[points]]))], world()).unwrap());
            assert_eq!([1.0, 179.0, -179.0].map(|longitude| under(&map, longitude, 0.0) == "a"), expected, "{ring}");
            assert_eq!([-50.0, 50.0].map(|latitude| under(&map, 1.0, latitude)), ["sea"; 2], "{ring}");
            assert_eq!(under(&map, 1.0, -89.0) == "a", expected == neither, "{ring}");
        }
    }
}

#[test]
fn neighbours_simplified_one_by_one_leave_no_sea_between_them() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut district = |place: i32| {
        let rim = (0..16).map(|at| [(at % 4, 0), (4, at % 4), (4 - at % 4, 4), (0, 4 - at % 4)][at as usize / 4]);
        let mut shaken = |steps: i32| f64::from(steps) * 5.0 + (rng.f64() - 0.5) * 0.5;
        let ring = Vec::from_iter(rim.map(|(x, y)| [shaken(place % 6 * 4 + x), shaken(place / 6 * 4 + y)]));
        feature(&place.to_string(), json!([[ring]]))
    };
    let map = loaded(geojson(&Vec::from_iter((0..24).map(&mut district)), world()).unwrap());
    let across = |line: i32| (-25..25).map(move |step| f64::from(line * 20) + f64::from(step) / 100.0);
    let along = |end: i32| (10..end * 10 - 10).map(|step| f64::from(step) / 10.0);
    assert!((1..6).flat_map(across).all(|x| along(80).all(|y| under(&map, x, y) != "sea")));
    assert!((1..4).flat_map(across).all(|y| along(120).all(|x| under(&map, x, y) != "sea")));
}

#[test]
fn a_long_narrow_province_is_not_closed_as_a_gap() {
    for (width, apart) in [(0.02, 0.0), (0.2, 0.0), (0.2, 0.01)] {
        let rows = [("south", -30.0, -apart), ("strip", 0.0, width), ("north", width + apart, 30.0)];
        let features = rows.map(|(id, south, north)| feature(id, json!([[square(-80.0, south, 80.0, north)]])));
        let map = loaded(geojson(&features, world()).unwrap());
        for longitude in [-79.0, 0.0, 79.0] {
            let found = [-0.1, width / 2.0, width + 0.1].map(|latitude| under(&map, longitude, latitude));
            assert_eq!(found, ["south", "strip", "north"], "{width} wide, {apart} apart");
        }
    }
}

#[test]
fn a_lake_is_told_from_a_sliver_of_its_width_by_how_finely_it_is_drawn() {
    let middle = |steps: i32| {
        let side = |way: f64| {
            let shares = (0..=steps).map(|step| f64::from(step) / f64::from(steps));
            let shore = shares.map(|share| [way * 0.8 * share * (1.0 - share), 10.0 + 10.0 * share]);
            let rest = [[0.0, 30.0], [way * 30.0, 30.0], [way * 30.0, 0.0], [0.0, 0.0]];
            json!([[Vec::from_iter(shore.chain(rest))]])
        };
        let map = loaded(geojson(&[feature("w", side(-1.0)), feature("e", side(1.0))], world()).unwrap());
        under(&map, 0.01, 15.0).to_owned()
    };
    assert_eq!(middle(40), "sea");
    assert_ne!(middle(2), "sea");
}

/// A ring around `centre`, in degrees. `spoke` gives how far each point is along it, in steps, and how far out.
fn star(centre: DVec2, count: usize, mut spoke: impl FnMut(f64) -> [f64; 2]) -> Vec<DVec2> {
    let point = |[step, length]: [f64; 2]| centre + DVec2::from_angle(TAU * step / count as f64) * length;
    (0..count).map(|at| point(spoke(at as f64))).collect()
}

fn island_map(rings: &[Vec<DVec2>]) -> Map {
    let polygons = Vec::from_iter(rings.iter().map(|ring| [Vec::from_iter(ring.iter().map(DVec2::to_array))]));
    loaded(geojson(&[feature("a", json!(polygons))], world()).unwrap())
}

#[test]
fn spikes_tangles_and_specks_leave_no_border_far_from_the_sources() {
    let mut rng = fastrand::Rng::with_seed(1);
    let spikes = vec![star(DVec2::ZERO, 400, |at| [at, 4.0 - 3.0 * rng.f64()])];
    let tangle = vec![star(DVec2::ZERO, 1000, |at| [at + 4.0 * rng.f64(), 10.0 - 0.3 * rng.f64()])];
    let speck = |place: i32| {
        let size = 0.003 * f64::from(1 + place % 5);
        star(DVec2::new(f64::from(place % 20), f64::from(place / 20)), 4, |at| {
            [at + rng.f64(), size * (0.1 + rng.f64())]
        })
    };
    for rings in [spikes, tangle, (0..400).map(speck).collect()] {
        let map = island_map(&rings);
        let on_map = |point: &DVec2| map.size().as_dvec2() / 2.0 + *point * DVec2::new(10.0, -10.0);
        let sides = rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
        let sides = Vec::from_iter(sides.map(|(from, to)| (on_map(from), on_map(to) - on_map(from))));
        let [land, sea] = ["a", "sea"].map(|id| map.find_province(id).unwrap());
        let coast = map.border(land, sea).concat();
        assert!(coast.len() > 400);
        for point in coast.into_iter().map(|point| point.as_dvec2()) {
            let is_near = |&(from, run): &(DVec2, DVec2)| {
                point.distance(from + run * ((point - from).dot(run) / run.length_squared()).clamp(0.0, 1.0)) < 0.12
            };
            assert!(sides.iter().any(is_near), "{point}");
        }
    }
}

#[test]
fn a_ring_of_long_spikes_needs_only_a_few_seeds_for_each() {
    let mut rng = fastrand::Rng::with_seed(1);
    let ring = star(DVec2::ZERO, 4000, |at| [at, 40.0 - rng.f64()]);
    let map = island_map(std::slice::from_ref(&ring));
    let seeds: usize = map.provinces().map(|(id, _)| map.seeds(id).len()).sum();
    assert!(seeds < 30_000, "{seeds}");
    for point in ring {
        let [inside, outside] = [0.997, 1.003].map(|scale| under(&map, scale * point.x, scale * point.y));
        assert_eq!([inside, outside], ["a", "sea"], "{point}");
    }
}

/// Sixteen squares of 20 pixels.
fn squares(x: u32, y: u32) -> Rgb<u8> {
    Rgb([(40 + x / 20 * 60) as u8, (40 + y / 20 * 60) as u8, 200])
}

#[test]
fn stray_blends_are_reported() {
    let mut image = RgbImage::from_fn(80, 80, squares);
    for (x, y) in (0..12).map(|at| (20 + at % 3 * 20, 10 + at / 3 * 20)) {
        image[(x, y)][0] -= 30;
    }
    let notes = bitmap(&encoded(&image, ImageFormat::Png), false).unwrap().notes;
    assert_eq!(notes.iter().filter(|note| note.contains("is a blend")).count(), 12);
    assert_mentions(notes.join("\n"), &["#4628c8", "(20, 10)"]);
}

#[test]
fn border_lines_go_to_the_provinces_that_they_part() {
    let drawn = |is_line: &dyn Fn(u32, u32) -> bool| {
        let image = RgbImage::from_fn(80, 80, |x, y| if is_line(x, y) { Rgb([0; 3]) } else { squares(x, y) });
        encoded(&image, ImageFormat::Png)
    };
    for lines in [&[0][..], &[0, 19]] {
        let imported = bitmap(&drawn(&|x, y| lines.contains(&(x % 20)) || lines.contains(&(y % 20))), false).unwrap();
        assert_mentions(imported.notes.join("\n"), &["#000000", "lines"]);
        let map = loaded(imported);
        assert_eq!((map.provinces().len(), at(&map, 18.5, 10.0), at(&map, 21.5, 10.0)), (16, "2828c8", "6428c8"));
        assert!(map.provinces().all(|(id, _)| (360.0..445.0).contains(&map.area(id))));
    }
    let river = bitmap(&drawn(&|x, y| x == 20 && y < 40), false).unwrap();
    assert_eq!(river.spec.provinces.len(), 17);

    let net = drawn(&|x, y| x % 20 == 0 || y % 20 == 0);
    let source = Source::Bitmap { image: "map".into(), table: Some("table".into()), wrap: false };
    let read = |name: &str| Ok(if name == "map" { net.clone() } else { b"9;0;0;0;Roads;x\n".into() });
    let listed = Recipe { source, tables: Tables::default() }.run(read, |_| {}).unwrap();
    assert_eq!(at(&loaded(listed), 20.5, 10.5), "9");
}
