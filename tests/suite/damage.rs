//! Damaged and oversized input gets an error, and a save that fails loses nothing.

use std::{fs, io::Write, process::Command};

use fastrand::Rng;
use image::{ImageFormat, Rgb, RgbImage};
use marchland::{
    Map, Preset, Style,
    import::{GeoOptions, Recipe, Source, Tables},
};

use crate::{importing::encoded, kit::*};

const SPLINTERS: [&str; 16] =
    ["-", "0", "9e9", "1e308", "NaN", "null", "\"", "(", "[", "]", ",", ";", "\n", "é", "/*", "180"];

/// Gives `load` many damaged copies of `sound`. It says whether it took one, and must not panic.
fn survives(sound: &[u8], copies: u64, load: impl Fn(&[u8]) -> bool) {
    assert!(load(sound));
    let refused = (0..copies).filter(|&seed| {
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

/// Runs the program after `limits`, which are shell commands, and gives its message.
fn fails_under(folder: &tempfile::TempDir, limits: &str, line: &str) -> String {
    let script = format!("{limits}; exec {} {line}", env!("CARGO_BIN_EXE_marchland"));
    let output = Command::new("bash").args(["-c", &script]).current_dir(folder).output().unwrap();
    assert_eq!(output.status.code(), Some(1), "`{line}`: {output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn what_is_past_a_limit_is_refused_within_two_gigabytes() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    fs::File::create(folder.path().join("huge.ron")).unwrap().set_len(1 << 32).unwrap();
    write(
        "seeds.ron",
        format!("(size: (9, 9), provinces: [(id: 1, seeds: [{}])])", "(1,1),".repeat(4_000_001)).as_bytes(),
    );
    let mut bitmap = encoded(&RgbImage::new(1, 1), ImageFormat::Bmp);
    bitmap[18..26].copy_from_slice([60_000_u32.to_le_bytes(); 2].as_flattened());
    write("vast.bmp", &bitmap);
    bitmap[18..26].copy_from_slice([4097_u32, 4096].map(u32::to_le_bytes).as_flattened());
    write("large.bmp", &bitmap);
    let mut member = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    member.write_all(&vec![b' '; 1 << 20]).unwrap();
    write("bomb.gz", &member.finish().unwrap().repeat(8000));
    write(
        "shapes.ron",
        format!("(size: (9, 9), provinces: [(id: 1, shapes: [{}])])", "1,".repeat(13_000_000)).as_bytes(),
    );
    write("dense.geojson", "[0,0],".repeat(11_000_000).as_bytes());
    write("dot.bmp", &encoded(&RgbImage::new(1, 1), ImageFormat::Bmp));
    write("long.csv", "1\n".repeat(1_100_000).as_bytes());
    write("wide.csv", ";".repeat(17_000_000).as_bytes());
    for line in [
        "check shapes.ron",
        "import geojson dense.geojson -o a.ron",
        "import bitmap dot.bmp --table long.csv -o a.ron",
        "import bitmap dot.bmp --table wide.csv -o a.ron",
        "check huge.ron",
        "check seeds.ron",
        "import bitmap vast.bmp -o a.ron",
        "sdf vast.bmp -o a.png",
        "sdf large.bmp -o a.png",
        "import geojson bomb.gz -o a.ron",
    ] {
        assert_mentions(fails_under(&folder, "ulimit -v 2000000", line), &["limit"]);
    }
}

#[test]
fn a_full_disk_or_a_read_only_file_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.ron");
    fs::write(&path, "precious").unwrap();
    assert_mentions(
        fails_under(&folder, "trap '' XFSZ; ulimit -f 4", "generate --force --provinces 50 -o map.ron"),
        &["cannot write", "too large"],
    );
    assert_mentions(
        fails_under(&folder, "chmod a-w map.ron .", "generate --force --provinces 50 -o map.ron"),
        &["read-only"],
    );
    assert!(fs::read(path).unwrap() == b"precious" && fs::read_dir(&folder).unwrap().count() == 1);
    fs::set_permissions(&folder, std::os::unix::fs::PermissionsExt::from_mode(0o700)).unwrap();
}
