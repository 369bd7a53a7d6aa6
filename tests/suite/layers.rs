//! Pictures, rivers, places, lakes and seas are laid over an import, and follow it in an update.

use std::fs;

use image::{Rgb, RgbImage};
use marchland::{Kind, Map, glam::dvec2};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    importing::{at, square, under},
    kit::*,
};

const AGAIN: &str = "import geojson land.json -o w.ron --update";

struct Folder(TempDir);

impl Folder {
    /// Two provinces that meet at 20° east, and an island on the seam.
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        let land = [("w", 0.0, 20.0), ("e", 20.0, 40.0), ("isle", 160.0, 200.0)];
        folder.write(
            "land.json",
            "Polygon",
            land.map(|(id, west, east)| (json!({"id": id}), json!([square(west, 0.0, east, 30.0)]))),
        );
        folder
    }

    fn write(&self, name: &str, kind: &str, features: impl IntoIterator<Item = (Value, Value)>) {
        let feature =
            |(properties, at)| json!({"properties": properties, "geometry": {"type": kind, "coordinates": at}});
        let features = Vec::from_iter(features.into_iter().map(feature));
        fs::write(self.0.path().join(name), json!({"features": features}).to_string()).unwrap();
    }

    fn waters(&self, name: &str, waters: &[(&str, [f64; 4])]) {
        let feature = |&(name, [w, s, e, n]): &(&str, [f64; 4])| (json!({"name": name}), json!([square(w, s, e, n)]));
        self.write(name, "Polygon", waters.iter().map(feature));
    }

    fn towns(&self, towns: &[(&str, f64, u32)]) {
        let feature = |&(name, x, rank): &(&str, f64, u32)| (json!({"NAME": name, "rank": rank}), json!([x, 10]));
        self.write("towns.json", "Point", towns.iter().map(feature));
    }

    fn paint(&self, name: &str, color: impl Fn(u32, u32) -> [u8; 3]) {
        RgbImage::from_fn(360, 180, |x, y| Rgb(color(x, y))).save(self.0.path().join(name)).unwrap();
    }

    fn picture(&self, name: &str) -> RgbImage {
        image::open(self.0.path().join(name)).unwrap().into_rgb8()
    }

    fn edit(&self, from: &str, to: &str) {
        let text = fs::read_to_string(self.0.path().join("w.ron")).unwrap();
        assert_mentions(&text, &[from]);
        fs::write(self.0.path().join("w.ron"), text.replace(from, to)).unwrap();
    }

    fn run(&self, line: &str) -> Map {
        succeed(&self.0, line);
        Map::open(self.0.path().join("w.ron")).unwrap()
    }

    fn import(&self, flags: &str) -> Map {
        self.run(&format!(
            "import geojson land.json --projection equirectangular --bounds=-180,-90,180,90 -o w.ron --force {flags}"
        ))
    }
}

#[test]
fn lakes_are_cut_out_of_land_and_seas_share_all_the_water() {
    let folder = Folder::new();
    folder.waters(
        "lakes.json",
        &[("Long Lake", [15.0, 10.0, 25.0, 14.0]), ("", [2.0, 2.0, 4.0, 4.0]), ("W", [6.0, 2.0, 8.0, 4.0])],
    );
    let seas = [
        ("West Sea", [-60.0, -40.0, 10.0, 60.0]),
        ("EAST SEA", [10.0, -40.0, 90.0, 60.0]),
        ("Far Sea", [0.0, 95.0, 9.0, 99.0]),
    ];
    folder.waters("seas.json", &seas);
    let map = folder.import("--lakes lakes.json --seas seas.json");
    let expected = [
        (14.99, 12.0, "w"),
        (15.01, 12.0, "long-lake"),
        (20.0, 13.99, "long-lake"),
        (19.98, 14.02, "w"),
        (20.02, 14.02, "e"),
        (3.0, 3.0, "lake-2"),
        (7.0, 3.0, "lake-w"),
        (9.99, -0.02, "west-sea"),
        (10.01, -0.02, "east-sea"),
        (10.01, 50.0, "east-sea"),
        (10.0, 0.02, "w"),
        (-100.0, -70.0, "west-sea"),
        (120.0, 80.0, "east-sea"),
    ];
    for (longitude, latitude, id) in expected {
        assert_eq!(under(&map, longitude, latitude), id, "at {longitude}, {latitude}");
    }
    let seas = map.provinces().filter(|(_, province)| province.kind == Kind::Sea);
    assert_eq!(Vec::from_iter(seas.map(|(_, sea)| sea.name.as_deref())), [Some("West Sea"), Some("East Sea")]);
}

#[test]
fn rivers_run_to_the_sea_whichever_way_they_are_drawn() {
    // From source to mouth: a river, a tributary that meets it between two points, one that stops short, and one
    // across the seam.
    let rivers = [
        vec![[20.0, 25.0], [22.0, 15.0], [22.0, 0.2]],
        vec![[38.0, 10.0], [30.0, 12.0], [22.0, 10.0]],
        vec![[2.0, 20.0], [21.8, 5.0]],
        vec![[170.0, 15.0], [179.0, 16.0], [-175.0, 14.0], [-160.0, 15.0]],
    ];
    let expected =
        [[200.0, 65.0, 202.0, 90.0], [218.0, 80.0, 202.0, 80.0], [182.0, 70.0, 202.0, 85.0], [350.0, 75.0, 20.0, 75.0]];
    let folder = Folder::new();
    for turned in [0, 0b0101, 0b0110, 0b1111] {
        let lines = rivers.iter().enumerate().map(|(place, river)| {
            let points = if turned >> place & 1 == 1 { river.iter().rev().copied().collect() } else { river.clone() };
            (json!({}), json!(points))
        });
        folder.write("rivers.json", "LineString", lines);
        let map = folder.import("--rivers rivers.json");
        let ends =
            map.paths().iter().map(|path| [path.points[0], *path.points.last().unwrap()].map(|end| end.round() / 10.0));
        assert_eq!(Vec::from_iter(ends.map(|[from, to]| [from.x, from.y, to.x, to.y])), expected, "{turned:b}");
    }
}

#[test]
fn a_line_through_a_lake_runs_to_its_outlet() {
    let folder = Folder::new();
    folder.waters("lakes.json", &[("Mere", [4.0, 10.0, 6.0, 20.0])]);
    let lines = [[[5, 11], [5, 19]], [[5, 11], [5, 0]]];
    folder.write("rivers.json", "LineString", lines.map(|line| (json!({}), json!(line))));
    let map = folder.import("--rivers rivers.json --lakes lakes.json");
    assert_eq!(Vec::from_iter(map.paths().iter().map(|path| path.points[0].y)), [710.0, 790.0]);
}

#[test]
fn places_are_ranked_and_brought_ashore() {
    let folder = Folder::new();
    let towns = [
        (json!({"name": "Port", "POP_MAX": 1_000_000}), json!([-0.2, 10])),
        (json!({"name": "Town", "POP_MAX": 20_000}), json!([5, 10])),
        (json!({"name": "Seat", "POP_MAX": 300, "capital": "yes"}), json!([6, 10])),
        (json!({"name": "Rock", "scalerank": 6}), json!([-50, 10])),
    ];
    folder.write("towns.json", "Point", towns);
    let map = folder.import("--places towns.json");
    let found =
        map.places().iter().map(|place| (&*place.name, place.rank, at(&map, place.at.x.into(), place.at.y.into())));
    assert_eq!(Vec::from_iter(found), [("Port", 1, "w"), ("Town", 5, "w"), ("Seat", 3, "w"), ("Rock", 7, "sea")]);
    assert!(map.places()[0].at.as_dvec2().distance(dvec2(1800.0, 800.0)) < 0.2);
    let line = "import geojson land.json -o x.ron --bounds=100,0,140,30";
    assert_mentions(
        fail(&folder.0, &format!("{line} --places towns.json"), 1),
        &["towns.json", "none of it lies on the map"],
    );
    assert_mentions(fail(&folder.0, &format!("{line} --rivers towns.json"), 1), &["towns.json", "no lines"]);
}

#[test]
fn the_picture_is_reprojected_even_across_the_seam() {
    let folder = Folder::new();
    folder.paint("globe.png", |x, y| [((x + 180) % 360 / 2) as u8, y as u8, 0]);
    let map = folder
        .run("import geojson land.json -o w.ron --projection mercator --bounds=120,-20,-120,70 --picture globe.png");
    let (picture, globe) = (folder.picture("w.picture.jpg"), map.geography().unwrap());
    assert_eq!(picture.width(), 120);
    for (x, y, Rgb([red, green, _])) in picture.enumerate_pixels() {
        let share = (dvec2(x.into(), y.into()) + 0.5) / dvec2(picture.width().into(), picture.height().into());
        let shown = dvec2(f64::from(*red) * 2.0, 90.0 - f64::from(*green));
        assert!((shown - globe.degrees_at(share)).abs().cmplt(dvec2(10.0, 5.0)).all(), "({x}, {y}) shows {shown}");
    }
    fs::copy(folder.0.path().join("globe.png"), folder.0.path().join("x.picture.jpg")).unwrap();
    assert_mentions(
        fail(&folder.0, "import geojson land.json -o x.ron --picture x.picture.jpg --force", 1),
        &["would replace"],
    );
    assert_mentions(fail(&folder.0, "import geojson land.json -o x.ron --picture land.json", 1), &["land.json", "PNG"]);
}

#[test]
fn a_bitmap_takes_its_picture_as_it_is_and_lakes_in_pixels() {
    let folder = Folder::new();
    folder.paint("map.png", |x, _| [if x < 180 { 0x11 } else { 0x22 }; 3]);
    folder.waters("lakes.json", &[("Mere", [170.0, 10.0, 190.0, 30.0])]);
    let map = folder.run("import bitmap map.png --picture map.png --lakes lakes.json -o w.ron");
    assert_eq!(
        [(169.5, 160.0), (179.5, 160.5), (180.5, 149.5)].map(|(x, y)| at(&map, x, y)),
        ["111111", "mere", "222222"]
    );
    assert!(map.geography().is_none() && folder.picture("w.picture.png") == folder.picture("map.png"));
}

#[test]
fn an_update_follows_the_layers_and_keeps_their_edits() {
    let folder = Folder::new();
    let river =
        |x: f64| folder.write("rivers.json", "LineString", [(json!({"name": "Aar"}), json!([[x, 20], [x, 0]]))]);
    river(5.0);
    folder.towns(&[("Ash", 1.0, 1), ("Elm", 2.0, 2), ("Oak", 3.0, 3), ("Yew", 4.0, 4), ("Fir", 5.0, 5)]);
    folder.paint("globe.png", |_, _| [0; 3]);
    folder.import("--rivers rivers.json --places towns.json --picture globe.png");
    folder.edit("\"Ash\"", "\"Ashby\"");
    folder.edit("rank: 2", "rank: 9");
    folder.edit("(name: \"Oak\", at: (1830, 800), rank: 3)", "(name: \"Mine\", at: (1, 1), rank: 8)");
    folder.edit("\"Aar\"", "\"Aare\"");

    folder.towns(&[("Box", 9.0, 7), ("Ash", 1.0, 6), ("Elm", 8.0, 2), ("Oak", 3.0, 1), ("Fir", 5.0, 5)]);
    river(6.0);
    folder.paint("globe.png", |_, _| [128; 3]);
    for _ in 0..2 {
        let map = folder.run(AGAIN);
        let places = Vec::from_iter(map.places().iter().map(|place| (&*place.name, place.at.x, place.rank)));
        assert_eq!(
            places,
            [("Ashby", 1810.0, 6), ("Elm", 1880.0, 9), ("Mine", 1.0, 8), ("Fir", 1850.0, 5), ("Box", 1890.0, 7)]
        );
        assert_eq!(
            Vec::from_iter(map.paths().iter().map(|path| (path.name.as_deref(), path.points[0].x))),
            [(Some("Aare"), 1860.0)]
        );
        assert_eq!(folder.picture("w.picture.jpg")[(0, 0)], Rgb([128; 3]));
    }

    folder.paint("w.picture.jpg", |_, _| [255; 3]);
    folder.paint("globe.png", |_, _| [60; 3]);
    folder.run(AGAIN);
    assert_eq!(folder.picture("w.picture.jpg")[(0, 0)], Rgb([255; 3]));
}
