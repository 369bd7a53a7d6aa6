//! The readers that are our own, on input that is damaged at random. Each case is a seed.

use fastrand::Rng;
use image::{ImageFormat, Rgb, RgbImage};
use marchland::{
    Map, Preset, Style,
    edit::{Area, Document, Edit},
    glam::vec2,
    import::{GeoOptions, Recipe, Source, Tables, time_of},
};

use crate::{importing::encoded, kit::*};

const SPLINTERS: [&str; 16] =
    ["-", "0", "9e9", "1e308", "NaN", "null", "\"", "(", "[", "]", ",", ";", "\n", "é", "/*", "180"];

/// Gives `load` many damaged copies of `sound`. It says whether it took one, and must not panic.
fn survives(sound: &[u8], copies: u64, load: impl Fn(&[u8]) -> bool) {
    assert!(load(sound));
    let refused = (0..rounds(copies)).filter(|&seed| {
        let (mut bytes, mut rng) = (sound.to_vec(), Rng::with_seed(seed));
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..=bytes.len());
            let (end, splinter) = ((at + rng.usize(..3)).min(bytes.len()), rng.choice(SPLINTERS).unwrap());
            match rng.u8(..12) {
                0 => bytes.truncate(at),
                1..4 => bytes[at..end].fill(rng.u8(..)),
                _ => drop(bytes.splice(at..end, splinter.bytes())),
            }
        }
        !load(&bytes)
    });
    assert!(refused.count() > 0);
}

#[test]
fn damaged_maps_and_styles_never_panic() {
    let map = Map::from_ron(include_str!("../../maps/tutorial.ron")).unwrap();
    let renderer = std::cell::RefCell::new(renderer("(base: Plain)"));
    let draws = |map: &Map| {
        renderer
            .borrow_mut()
            .snapshot(map, 3.0, &marchland::View::of_whole(map.size(), (32, 18).into()), marchland::Layer::Map)
            .is_ok()
    };
    survives(include_bytes!("../../maps/tutorial.ron"), 1200, |bytes| {
        Map::load("map.ron", |_| Ok(bytes.to_vec())).is_ok_and(|map| draws(&map))
    });
    survives(Preset::Plain.ron().as_bytes(), 1200, |bytes| Style::load("style.ron", |_| Ok(bytes.to_vec())).is_ok());
    assert!(draws(&map));
}

#[test]
fn damaged_sources_of_imports_never_panic() {
    let image = RgbImage::from_fn(9, 6, |x, y| Rgb([(x / 3 * 90) as u8, (y / 3 * 90) as u8, 0]));
    let geojson = r#"{"features":[{"properties":{"id":1,"type":"island","state":1,"province":1},"geometry":{"type":"Polygon","coordinates":[[[0,0],[10,0],[10,10],[0,12]],[[2,2],[3,2],[3,3]]]}},
        {"properties":{"id":2,"type":"ocean","state":0,"province":0},"geometry":{"type":"MultiPolygon","coordinates":[[[[10,0],[20,5],[10,10]]]]}}]}"#;
    let files: [(&str, Vec<u8>); 7] = [
        ("a.bmp", encoded(&image, ImageFormat::Bmp)),
        ("a.png", encoded(&image, ImageFormat::Png)),
        ("table", "id;r;g;b;name;owner\n1;0;0;0;A;X\n2;90;0;0;B;Y\n".into()),
        ("history", "date,id,owner,duration\n1444.11.11,1,Y,2\n1500,2,X,\n".into()),
        ("default.map", "sea_zones = RANGE { 1 2 }\nlakes = { 2 }".into()),
        ("a.geojson", geojson.into()),
        ("cells", geojson.into()),
    ];
    for (damaged, sound) in &files {
        let bitmap = |image: &str| Recipe {
            source: Source::Bitmap { image: image.into(), table: Some("table".into()), wrap: true },
            tables: Tables {
                history: Some("history".into()),
                default_map: Some("default.map".into()),
                ..Default::default()
            },
        };
        let recipe = match *damaged {
            "a.geojson" => {
                Recipe { source: Source::GeoJson("a.geojson".into(), GeoOptions::default()), tables: Tables::default() }
            }
            "cells" => Recipe { source: Source::Azgaar("cells".into()), tables: Tables::default() },
            "a.png" => bitmap("a.png"),
            _ => bitmap("a.bmp"),
        };
        survives(sound, 250, |bytes| {
            let read = |name: &str| {
                Ok(if name == *damaged { bytes } else { &files.iter().find(|file| file.0 == name).unwrap().1 }.to_vec())
            };
            recipe.run(read, |_| {}).and_then(|imported| imported.into_document("map.ron")).is_ok()
        });
    }
    let recipe = Recipe {
        source: Source::Bitmap { image: "a.png".into(), table: None, wrap: false },
        tables: Tables::default(),
    };
    let document = recipe.run(|_| Ok(files[1].1.clone()), |_| {}).unwrap().into_document("map.ron").unwrap();
    survives(&document.files()["map.seeds"], 500, |bytes| {
        Map::load("map.ron", |name| Ok(if name == "map.seeds" { bytes } else { &document.files()[name] }.to_vec()))
            .is_ok()
    });
}

#[test]
fn damaged_topojson_never_panics() {
    let text = r#"{"type":"Topology","transform":{"scale":[0.5,0.5],"translate":[1,2]},
        "objects":{"a":{"type":"GeometryCollection","geometries":[{"type":"Polygon","id":1,"arcs":[[0,1]]},
            {"type":"MultiPolygon","id":2,"properties":{"name":"B"},"arcs":[[[2,-1]]]}]}},
        "arcs":[[[10,0],[0,10]],[[10,10],[-10,0],[0,-10],[10,0]],[[10,0],[9,0],[0,10],[-9,0]]]}"#;
    let recipe = Recipe { source: Source::GeoJson("a.json".into(), GeoOptions::default()), tables: Tables::default() };
    survives(text.as_bytes(), 300, |bytes| recipe.run(|_| Ok(bytes.to_vec()), |_| {}).is_ok());
}

#[test]
fn a_damaged_date_is_refused_or_is_a_time() {
    for date in ["1444.11.11", "-0044-03-15", "11 Nov 1444", "November 11, 1444 6 p.m.", "1944-06-21T18:00:00+02:00"] {
        survives(date.as_bytes(), 3000, |bytes| {
            let text = String::from_utf8_lossy(bytes);
            time_of(&text).inspect(|time| assert!(time.is_finite(), "{text}")).is_ok()
        });
    }
}

#[test]
fn a_drawn_seed_file_that_is_damaged_is_refused_or_can_be_drawn_on() {
    let stroke = |x: f32| Edit::Draw {
        to: "1".into(),
        area: Area::Brush { points: vec![vec2(x, 20.0)], radius: 5.0 },
        from: None,
    };
    let text = "(size: (80, 40), provinces: [(id: 1, seeds: [(20, 20)]), (id: 2, seeds: [(60, 20)])])";
    let drawn = Document::load("map.ron", |_| Ok(text.into()), None).unwrap().apply(&stroke(42.0)).unwrap();
    survives(&drawn.files()["map.seeds"], 200, |bytes| {
        let read = |name: &str| Ok(if name == "map.seeds" { bytes } else { &drawn.files()[name] }.to_vec());
        Document::load("map.ron", read, None).and_then(|document| document.apply(&stroke(48.0))).is_ok()
    });
}
