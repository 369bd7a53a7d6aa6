//! Polygons with dates, and a file for each date, come in as provinces and a history.

use std::f64::consts::TAU;

use fastrand::Rng;
use marchland::{
    Kind, Map, Result,
    glam::{DVec2, dvec2},
    import::{GeoOptions, Imported, Projection, Recipe, Source, Tables},
};
use serde_json::{Value, json};

use crate::{
    importing::{import, loaded, square},
    kit::*,
};

/// A degree is 90 map units.
fn options() -> GeoOptions {
    let (projection, bounds) = (Some(Projection::Equirectangular), Some([0.0, 0.0, 40.0, 20.0]));
    GeoOptions { projection, bounds, ..GeoOptions::default() }
}

fn land(name: &str, rings: &[Value]) -> Value {
    json!({"type": "Feature", "properties": {"name": name}, "geometry": {"type": "Polygon", "coordinates": rings}})
}

fn band(name: &str, west: f64, east: f64) -> Value {
    land(name, &[square(west, 2.0, east, 18.0)])
}

fn text(features: &[Value]) -> String {
    json!({"type": "FeatureCollection", "features": features}).to_string()
}

fn by_date(files: &[(impl ToString, Vec<Value>)]) -> Result<Imported> {
    let names = files.iter().zip(0..).map(|(file, place)| (file.0.to_string(), format!("{place}"))).collect();
    let read = |name: &str| Ok(text(&files[name.parse::<usize>().unwrap()].1).into_bytes());
    Recipe { source: Source::Dated(names, options()), tables: Tables::default() }.run(read, |_| {})
}

fn with_spans(spans: &[(Value, Value, Value)]) -> Result<Imported> {
    let dated = |(mut feature, from, until): (Value, Value, Value)| {
        (feature["properties"]["From"], feature["properties"]["to"]) = (from, until);
        feature
    };
    let options = GeoOptions { from: Some("from".into()), until: Some("to".into()), ..options() };
    import(
        Source::GeoJson("a.json".into(), options),
        text(&Vec::from_iter(spans.iter().cloned().map(dated))).as_bytes(),
    )
}

fn owner(map: &Map, x: f64, y: f64, time: f64) -> &str {
    let id = map.province_at(dvec2(x, 20.0 - y) * 90.0).unwrap();
    let nobody = if map.province(id).unwrap().kind == Kind::Land { "-" } else { "~" };
    map.owner(id, time).map_or(nobody, |owner| &map.country(owner).unwrap().id)
}

/// Two countries that meet at `border`, with winding outlines that each draws anew, each point up to `slip` astray.
fn traced(names: [&str; 2], border: f64, slip: f64, rng: &mut Rng) -> Vec<Value> {
    let mut outline = |west: f64, east: f64| {
        let (corners, mut ring) = ([dvec2(west, 2.0), dvec2(east, 2.0), dvec2(east, 18.0), dvec2(west, 18.0)], vec![]);
        for (from, to) in (0..4).map(|side| (corners[side], corners[(side + 1) % 4])) {
            let steps = (from.distance(to) * 3.0).round();
            for point in (0..steps as u32).map(|step| from.lerp(to, f64::from(step) / steps)) {
                let bend = dvec2(point.y.sin(), point.x.sin()) * 0.3;
                ring.push((point + bend + DVec2::from_angle(rng.f64() * TAU) * slip * rng.f64()).to_array());
            }
        }
        json!(ring)
    };
    vec![land(names[0], &[outline(2.0, border)]), land(names[1], &[outline(border, 38.0)])]
}

#[test]
fn borders_that_were_traced_apart_change_only_where_they_moved() {
    for (seed, slip) in [(1, 0.0), (2, 0.002), (3, 0.02), (4, 0.05)] {
        let mut rng = Rng::with_seed(seed);
        let border = |year: i32| if year < 1904 { 15.0 } else { 20.0 };
        let files = Vec::from_iter((1900..1912).map(|year| (year, traced(["A", "B"], border(year), slip, &mut rng))));
        let imported = by_date(&files).unwrap();
        let changes = Vec::from_iter(imported.spec.history.iter().map(|it| (it.at, it.duration, it.provinces.len())));
        assert_eq!((changes, imported.spec.provinces.len()), (vec![(1904.0, 1.0, 1)], 4), "{slip}");
        let map = loaded(imported);
        assert_eq!([1903.9, 1905.0].map(|time| owner(&map, 17.0, 10.0, time)), ["B", "A"]);
        // The ground that changed has no tail along the coast.
        let moved = map.province_at(dvec2(17.0, 10.0) * 90.0);
        let along = (0..1800).flat_map(|y| [13.0, 14.0, 21.0, 22.0].map(|x| dvec2(x * 90.0, y.into())));
        assert!(along.into_iter().all(|point| map.province_at(point) != moved), "{slip}");
    }
}

#[test]
fn crossing_polygons_give_each_point_its_true_owner_at_each_date() {
    for seed in 0..4 {
        let mut rng = Rng::with_seed(seed);
        let mut disc =
            || (dvec2(8.0 + 24.0 * rng.f64(), 8.0 + 4.0 * rng.f64()), 2.0 + 5.0 * rng.f64(), rng.i32(..) & 7);
        let discs = Vec::from_iter((0..14).map(|_| disc()));
        let feature = |(place, &(centre, radius, from)): (usize, &(DVec2, f64, i32))| {
            let ring =
                (0..90).map(|step| (centre + DVec2::from_angle(f64::from(step) * TAU / 90.0) * radius).to_array());
            (land(&format!("c{place}"), &[json!(Vec::from_iter(ring))]), json!(from * 10), json!(from * 10 + 30))
        };
        let mut spans = Vec::from_iter(discs.iter().enumerate().map(feature));
        spans.push((land("all", &[square(-1.0, -1.0, 41.0, 21.0)]), Value::Null, Value::Null));
        let map = loaded(with_spans(&spans).unwrap());
        for (point, time) in points(seed, 3000, [0.0; 2].into(), [40.0, 20.0].into()).into_iter().zip((0..11).cycle()) {
            let present = discs.iter().enumerate().filter(|(_, disc)| (disc.2..disc.2 + 3).contains(&time));
            let depths = Vec::from_iter(present.map(|(place, it)| (place, it.1, it.1 - it.0.distance(point.into()))));
            let inner = depths.iter().filter(|it| it.2 > 0.0).min_by_key(|it| it.1.to_bits());
            let got = owner(&map, point.x.into(), point.y.into(), f64::from(time * 10 + 5));
            let is_right = got == inner.map_or("all".into(), |it| format!("c{}", it.0));
            assert!(is_right || depths.iter().any(|it| it.2.abs() < 0.4), "{seed}: {got} at {point}");
        }
    }
}

#[test]
fn an_end_may_be_the_last_day_or_the_first_after_it() {
    let ways = [
        [json!(1800), json!(1850), json!(1850), Value::Null],
        [json!(1800), json!(1849), json!(1850), json!(2019)],
        [json!("1800-01-01"), json!("1849-12-31"), json!("1850-01-01T00:00:00Z"), json!("9999-12-31")],
        [json!(18000101), json!(18491231), json!(18500101), json!("present")],
        [json!("1800-01"), json!("1849-12"), json!("1850-01"), json!("")],
        [json!("1/1/1800"), json!("31/12/1849"), json!("1/1/1850"), json!("31/12/2019")],
    ];
    for [start, last, next, end] in ways {
        let spans = [(band("A", 2.0, 20.0), start, last.clone()), (band("B", 2.0, 20.0), next, end)];
        let spec = with_spans(&spans).unwrap().spec;
        let changes = Vec::from_iter(spec.history.iter().map(|change| (change.at, change.to.as_deref())));
        assert_eq!((spec.timeline.start, changes), (1800.0, vec![(1850.0, Some("B"))]), "{last}");
    }
}

#[test]
fn a_change_is_over_before_the_next_and_an_heir_keeps_the_colour() {
    let pair = |name: &str, border: f64| vec![band(name, 2.0, border), band("B", border, 38.0)];
    let files = [("500 BC", pair("A", 15.0)), ("1914-07-01", pair("a", 20.0)), ("1914-09-01", pair("A", 15.0))];
    let spec = by_date(&[&files[..], &[("1920", pair("New A", 15.0))]].concat()).unwrap().spec;
    let [won, lost, renamed] = &spec.history[..] else { panic!("{:?}", spec.history) };
    assert!(won.duration > 0.1 && won.at + won.duration < lost.at && lost.duration == 1.0 && renamed.duration == 0.0);
    let [old, other, new] = &spec.countries[..] else { panic!("{:?}", spec.countries) };
    assert!(old.color == new.color && old.color != other.color && spec.timeline.start == -500.0);
}

#[test]
fn what_a_file_leaves_out_does_not_flicker_and_small_countries_stay() {
    let island = || land("A", &[square(1.6, 5.0, 1.9, 5.3)]);
    let holed = |x: f64| land("B", &[square(20.0, 2.0, 38.0, 18.0), square(x, 9.0, x + 0.4, 9.4)]);
    let tiny = land("Tiny", &[square(20.0, 12.0, 20.08, 12.08)]);
    let files = [
        (1, vec![band("Old", 2.0, 20.0), holed(25.0), tiny, land("", &[square(30.0, 12.0, 40.0, 19.0)])]),
        (2, vec![band("A", 2.0, 20.0), band("B", 20.0, 38.0), island()]),
        (3, vec![band("A", 2.0, 20.0), holed(30.0)]),
    ];
    let map = loaded(by_date(&files).unwrap());
    let story = |x: f64, y: f64| [1.5, 2.5, 3.5].map(|time| owner(&map, x, y, time));
    assert_eq!([story(1.7, 5.1), story(20.04, 12.04)], [["Old", "A", "A"], ["Tiny", "B", "B"]]);
    assert_eq!(
        [story(25.2, 9.2), story(30.2, 9.2), story(35.0, 15.0), story(39.0, 15.0)],
        [["B"; 3], ["~"; 3], ["B"; 3], ["-"; 3]]
    );
}

#[test]
fn an_island_or_a_country_that_loses_its_name_in_one_file_keeps_its_holder() {
    let file = |[island, inland, outpost]: [&str; 3]| {
        let small = |name: &str, x: f64, side: f64| land(name, &[square(x, 5.0, x + side, 5.0 + side)]);
        let holed =
            land("A", &[square(2.0, 2.0, 38.0, 18.0), square(9.0, 5.0, 9.5, 5.5), square(20.0, 5.0, 20.5, 5.5)]);
        vec![holed, small(island, 1.5, 0.3), small(inland, 9.0, 0.5), small("B", 0.5, 0.1), small(outpost, 20.0, 0.5)]
    };
    let map = loaded(by_date(&[(1, file(["A", "B", "C"])), (2, file([""; 3]))]).unwrap());
    assert_eq!([1.6, 9.2, 20.2].map(|x| owner(&map, x, 5.1, 5.0)), ["A", "B", "-"]);
}

#[test]
fn dust_off_a_coast_is_no_province() {
    let dust = land("A", &[square(1.0, 5.0, 1.0005, 5.0005)]);
    let spec = by_date(&[(1, vec![band("A", 2.0, 38.0), dust]), (2, vec![band("B", 2.0, 38.0)])]).unwrap().spec;
    assert_eq!(Vec::from_iter(spec.provinces.iter().map(|province| &*province.id)), ["b", "sea"]);
}

#[test]
fn bad_dates_and_limits_are_named() {
    let refusal = |from: Value, until: Value| with_spans(&[(band("A", 2.0, 9.0), from, until)]).unwrap_err();
    assert_mentions(refusal(json!("soon"), Value::Null), &["a.json:1", "feature 1 (A)", "`soon`", "no date"]);
    assert_mentions(refusal(json!(1900), json!(1800)), &["ends before it begins"]);
    assert_mentions(refusal(json!("1/2/1900"), Value::Null), &["ambiguous"]);
    assert_mentions(refusal(json!(1.5e12), Value::Null), &["no year"]);
    assert_mentions(by_date(&[("then", vec![])]).unwrap_err(), &["`then`"]);
    assert_mentions(by_date(&vec![(1, vec![]); 10_001]).unwrap_err(), &["10000"]);
    let many = Vec::from_iter((0..10_002).map(|year| (band("A", 2.0, 9.0), json!(year), Value::Null)));
    assert_mentions(with_spans(&many).unwrap_err(), &["limit of 10000"]);
    assert_mentions(by_date(&[(1, vec![band("A", 50.0, 60.0)])]).unwrap_err(), &["within the bounds"]);
}

#[test]
fn an_update_takes_another_date_and_keeps_ids_colours_and_edits() {
    let folder = tempfile::tempdir().unwrap();
    for (name, border) in [("a", 15.0), ("b", 20.0), ("c", 30.0)] {
        std::fs::write(folder.path().join(name), text(&[band("A", 2.0, border), band("B", border, 38.0)])).unwrap();
    }
    assert_mentions(fail(&folder, "import geojson 1800=a b -o w.ron", 1), &["b has no date", "DATE=FILE"]);
    assert_mentions(fail(&folder, "import geojson 1800=a --from x -o w.ron", 1), &["not both"]);
    succeed(&folder, "import geojson 1850=b 1800=a --bounds=0,0,40,20 -o w.ron");
    let (path, pick) = (folder.path().join("w.ron"), "pick w.ron 500,900 1500,900 2500,900 --time");
    let edited = std::fs::read_to_string(&path).unwrap().replacen(r#"name: "A""#, r#"name: "Avar""#, 1);
    std::fs::write(&path, &edited).unwrap();
    assert_eq!(succeed(&folder, &format!("{pick} 1820")), "a\tA\na-2\tB\nb\tB\n");
    succeed(&folder, "import geojson 1800=a 1850=b 1900=c -o w.ron --update");
    let (after, updated) = (succeed(&folder, &format!("{pick} 1950")), std::fs::read_to_string(&path).unwrap());
    assert!(after.starts_with("a\tA\na-2\tA\n") && after.ends_with("\tA\n"), "{after}");
    assert!(edited.lines().filter(|line| line.contains("color")).all(|line| updated.contains(line)));
}
