//! An update takes in what changed in the sources, and keeps what was edited by hand.

use std::fs;

use image::{Rgb, RgbImage};
use marchland::{
    Map,
    edit::{Area, Document, Edit},
    glam::vec2,
};
use serde_json::json;
use tempfile::TempDir;

use crate::kit::*;

const FIRST: &str = "import bitmap map.png --table table.csv --provinces p.csv --history h.csv -o w.ron";
const AGAIN: &str = "import bitmap map.png -o w.ron --update";
const PROVINCES: &str = "id,name,owner,people,faith\n1,Ash,A,10,Sun\n2,Elm,A,20,Sun\n3,Oak,B,30,Moon\n4,Yew,C,40,Moon";
const HISTORY: &str = "date,province,owner\n1400,1,A\n1500,1,B\n1500,2,B\n1600,3,A";

struct Folder(TempDir);

impl Folder {
    fn imported() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.paint(10);
        folder.write("table.csv", "id,r,g,b\n1,0,0,0\n2,60,60,60\n3,120,120,120\n4,180,180,180");
        folder.write("p.csv", PROVINCES);
        folder.write("h.csv", HISTORY);
        folder.run(FIRST);
        folder
    }

    /// Four stripes, each `width` wide.
    fn paint(&self, width: u32) {
        let image = RgbImage::from_fn(4 * width, 8, |x, _| Rgb([(x / width * 60) as u8; 3]));
        image.save(self.0.path().join("map.png")).unwrap();
    }

    /// Boxes in a row, each with an `id` and a `code`.
    fn draw(&self, boxes: &[(u32, u32)]) {
        let feature = |(place, (id, code)): (u32, &(u32, u32))| {
            let (west, east) = (10 * place, 10 * place + 10);
            let ring = [[west, 0], [east, 0], [east, 9], [west, 9], [west, 0]];
            json!({"type": "Feature", "properties": {"id": id, "code": code}, "geometry": {"type": "Polygon", "coordinates": [ring]}})
        };
        self.write("a.json", &json!({"features": Vec::from_iter((0..).zip(boxes).map(feature))}).to_string());
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn edit(&self, name: &str, from: &str, to: &str) {
        assert_mentions(self.read(name), &[from]);
        self.write(name, &self.read(name).replace(from, to));
    }

    /// The notes.
    fn run(&self, line: &str) -> String {
        fail(&self.0, line, 0)
    }

    /// Makes `w.seeds` a file of version 1, which has no origin.
    fn forget(&self) {
        let path = self.0.path().join("w.seeds");
        let bytes = fs::read(&path).unwrap();
        let (_, body): (&[u8], _) = postcard::take_from_bytes(&bytes[17..]).unwrap();
        fs::write(path, [&bytes[..16], &[1], body].concat()).unwrap();
    }
}

#[test]
fn changed_tables_come_in_and_edits_stay() {
    let folder = Folder::imported();
    let untouched = folder.read("w.ron");
    folder.run(AGAIN);
    assert_eq!(folder.read("w.ron"), untouched);

    folder.edit("w.ron", r#""Ash""#, r#""Ashby" /* mine */"#);
    folder.edit("w.ron", r#""people": 20"#, r#""people": 21"#);
    folder.edit("w.ron", "at: 1600", "at: 1600, duration: 5");
    folder.write("p.csv", "id,name,owner,people,faith\n1,Ashton,A,11,Sun\n2,Elm,A,20,Star\n3,,B,30,Moon\n4,Yew,D,,");
    folder.write("h.csv", "date,province,owner\n1400,1,A\n1500,1,B\n1500,2,D\n1600,3,D\n1700,4,A");
    let notes = folder.run(AGAIN);
    assert_mentions(&notes, &[r#"`1` keeps the edited name "Ashby", though the source now has "Ashton""#, "`3` keeps"]);
    assert_eq!(notes.matches("keeps").count(), 2, "{notes}");
    let text = folder.read("w.ron");
    assert_mentions(
        &text,
        &[
            r#"name: "Ashby" /* mine */, owner: "A", attributes: {"faith": "Sun", "people": 11}"#,
            r#"{"faith": "Star", "people": 21}"#,
            r#"(id: "3", owner: "B""#,
            r#"(id: "4", name: "Yew", owner: "D", shapes: ["4"])"#,
            r##"(id: "D", name: "D", color: "#"##,
            r#"(at: 1500, provinces: ["1"], to: "B")"#,
            r#"(at: 1500, provinces: ["2"], to: "D")"#,
            r#"(at: 1600, duration: 5, provinces: ["3"], to: "A")"#,
            r#"(at: 1700, provinces: ["4"], to: "A")"#,
            untouched.lines().find(|line| line.contains(r#"(id: "B""#)).unwrap(),
        ],
    );
    assert!(!text.contains(r#""C""#) && !text.contains("1600, provinces"), "{text}");
    assert!(!folder.run(AGAIN).contains("keeps"));
    assert_eq!(folder.read("w.ron"), text);
}

#[test]
fn with_no_edits_an_update_says_what_a_fresh_import_does() {
    let (folder, mut rng) = (Folder::imported(), fastrand::Rng::with_seed(5));
    let said = |name: &str| {
        let spec = Document::open(folder.0.path().join(name)).unwrap().spec().clone();
        let changes =
            spec.history.iter().flat_map(|c| c.provinces.iter().map(|id| format!("{} {id} {:?}", c.at, c.to)));
        let mut lines = Vec::from_iter(changes.chain(spec.countries.iter().map(|country| country.id.clone())));
        lines.sort();
        (lines, spec.provinces, spec.timeline)
    };
    for _ in 0..25 {
        let mut any = |words: &[&'static str]| words[rng.usize(..words.len())];
        let countries = ["", "A", "B", "C", "D"];
        let row =
            |id| format!("\n{id},{},{},{},{}", any(&["", "N"]), any(&countries), any(&countries), any(&["", "1", "2"]));
        folder.write("p.csv", &format!("id,name,owner,occupier,people{}", String::from_iter((1..5).map(row))));
        let row =
            |_| format!("\n{},{},{}", any(&["1", "200", "300"]), any(&["1", "2", "3", "4"]), any(&countries[..3]));
        folder.write("h.csv", &format!("date,province,owner{}", String::from_iter((0..7).map(row))));
        folder.run(AGAIN);
        folder.run(&FIRST.replace("w.ron", "fresh.ron --force"));
        assert_eq!(said("w.ron"), said("fresh.ron"));
    }
}

#[test]
fn what_was_renamed_is_followed_and_what_was_deleted_stays_so() {
    let folder = Folder::imported();
    folder.edit("w.ron", r#""A""#, r#""Arvia""#);
    folder.edit("w.ron", r#"(id: "2""#, r#"(id: "elm""#);
    folder.edit("w.ron", r#"["1", "2"]"#, r#"["1", "elm"]"#);
    folder.edit("w.ron", r#"(id: "4""#, r#"// (id: "4""#);
    folder.write("p.csv", &PROVINCES.replace("Oak,B", "Oak,A").replace("Elm", "Elms").replace("Yew", "Yews"));
    folder.write("h.csv", &format!("{HISTORY}\n1700,2,A\n1700,4,A"));
    assert_mentions(folder.run(AGAIN), &["`4` has changed in the source, but stays deleted"]);
    let text = folder.read("w.ron");
    let wanted =
        [r#""Oak", owner: "Arvia""#, r#"(id: "elm", name: "Elms""#, r#"1700, provinces: ["elm"], to: "Arvia""#];
    assert_mentions(&text, &wanted);
    assert!(!text.contains(r#""A""#) && !text.contains("Yews"), "{text}");
}

#[test]
fn flags_are_remembered_from_any_folder_until_they_are_dropped() {
    let folder = Folder::imported();
    fs::create_dir(folder.0.path().join("below")).unwrap();
    succeed(folder.0.path().join("below"), "import bitmap ../map.png -o ../w.ron --update --duration 2");
    folder.run(AGAIN);
    assert_mentions(folder.read("w.ron"), &[r#"(at: 1600, duration: 2, provinces: ["3"]"#]);
    folder.run("import bitmap map.png -o w.ron --update --history=");
    folder.run(AGAIN);
    assert!(!folder.read("w.ron").contains("(at:"));
}

#[test]
fn ids_and_the_frame_are_remembered() {
    let (folder, picks) = (Folder(TempDir::new().unwrap()), "pick w.ron 1000,800 2600,800");
    folder.draw(&[(2, 1), (1, 2)]);
    folder.run("import geojson a.json --id code -o w.ron");
    assert_eq!(succeed(&folder.0, picks), "1\t-\n2\t-\n");
    folder.draw(&[(2, 1), (1, 2), (3, 3)]);
    assert_mentions(folder.run("import geojson a.json -o w.ron --update"), &["has grown", "--bounds="]);
    assert_eq!(succeed(&folder.0, picks), "1\t-\n2\t-\n");

    folder.draw(&[(2, 1), (1, 2)]);
    folder.run("import geojson a.json --id code -o w.ron --force");
    folder.forget();
    assert_mentions(fail(&folder.0, "import geojson a.json -o w.ron --update", 1), &["would move", "flags"]);
}

#[test]
fn the_property_that_was_guessed_to_give_ids_still_does() {
    let folder = Folder(TempDir::new().unwrap());
    folder.draw(&[(7, 1), (7, 2)]);
    folder.run("import geojson a.json -o w.ron");
    folder.draw(&[(2, 1), (1, 2)]);
    folder.run("import geojson a.json -o w.ron --update");
    assert_eq!(succeed(&folder.0, "pick w.ron 1000,800 2600,800"), "1\t-\n2\t-\n");
}

#[test]
fn a_map_that_remembers_nothing_keeps_its_text_and_learns() {
    let folder = Folder::imported();
    folder.forget();
    folder.edit("w.ron", "Ash", "Ashby");
    let edited = folder.read("w.ron");
    assert_mentions(folder.run(&format!("{FIRST} --update")), &[r#"keeps the edited name "Ashby""#]);
    assert_eq!(folder.read("w.ron"), edited);
    folder.edit("p.csv", "Elm", "Elms");
    folder.run(AGAIN);
    assert_eq!(folder.read("w.ron"), edited.replace("Elm", "Elms"));
}

#[test]
fn a_map_and_its_copy_do_not_change_each_other() {
    for (updated, other, seeds) in [("copy.ron", "w.ron", "copy.seeds"), ("w.ron", "copy.ron", "w-2.seeds")] {
        let folder = Folder::imported();
        folder.write("copy.ron", &folder.read("w.ron"));
        for width in [20, 30] {
            folder.paint(width);
            folder.run(&AGAIN.replace("w.ron", updated));
            assert_mentions(folder.read(updated), &[seeds]);
            let picked = [updated, other].map(|map| succeed(&folder.0, &format!("pick {map} 15,4")));
            assert_eq!(picked, ["1\tA\n", "2\tA\n"]);
        }
        assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 8, "no spare file is left");
    }
}

#[test]
fn the_map_loads_at_every_moment_of_an_update() {
    let folder = Folder::imported();
    let path = folder.0.path().join("w.ron");
    for width in 11..31 {
        folder.paint(width);
        let mut child = program()
            .current_dir(&folder.0)
            .args(AGAIN.split(' '))
            .stderr(std::process::Stdio::null())
            .spawn()
            .unwrap();
        // The first change to the map's text is the moment at which a kill could do harm.
        let before = folder.read("w.ron");
        while folder.read("w.ron") == before && child.try_wait().unwrap().is_none() {}
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(Map::open(&path).unwrap().size().x, 4.0 * width as f32);
    }
}

#[test]
fn a_picture_does_not_replace_the_bitmap_that_the_map_came_from() {
    let folder = Folder::imported();
    assert_mentions(fail(&folder.0, "render w.ron -o ./map.png", 1), &["imported from", "map.png"]);
    assert_eq!(image::open(folder.0.path().join("map.png")).unwrap().width(), 40);
}

#[test]
fn a_map_that_has_moved_still_guards_its_bitmap_and_says_what_it_misses() {
    let folder = Folder::imported();
    let rename = |from: &str, to: &str| fs::rename(folder.0.path().join(from), folder.0.path().join(to)).unwrap();
    fs::create_dir(folder.0.path().join("maps")).unwrap();
    ["w.ron", "w.seeds"].iter().for_each(|name| rename(name, &format!("maps/{name}")));
    rename("map.png", "other.png");
    folder.paint(11);
    for name in ["map.png", "other.png"] {
        assert_mentions(fail(&folder.0, &format!("render maps/w.ron -o {name}"), 1), &["imported from"]);
    }
    assert_mentions(fail(&folder.0, &AGAIN.replace("w.ron", "maps/w.ron"), 1), &["table.csv", "moved", "flag"]);
}

#[test]
fn numbered_features_keep_their_ids_by_their_ground() {
    for (properties, first) in [(json!({}), ["1", "2", "3", "4"]), (json!({"name": "S"}), ["S", "S-2", "S-3", "S-4"])] {
        let folder = Folder(TempDir::new().unwrap());
        let import = |places: &[u32], flag: &str| {
            let feature = |place: &u32| {
                let (west, east) = (20 * place, 20 * place + 10);
                let ring = [[west, 0], [east, 0], [east, 9], [west, 9]];
                json!({"properties": properties, "geometry": {"type": "Polygon", "coordinates": [ring]}})
            };
            folder.write("a.json", &json!({"features": Vec::from_iter(places.iter().map(feature))}).to_string());
            folder.run(&format!("import geojson a.json --projection planar --bounds=0,0,100,9 -o w.ron {flag}"));
            let picked = succeed(&folder.0, "pick w.ron 180,99 900,99 1620,99 2340,99 3060,99");
            Vec::from_iter(picked.lines().map(|line| line.split('\t').next().unwrap().to_owned()))
        };
        assert_eq!(import(&[0, 1, 2, 3], "--force")[..4], first);
        assert_eq!(import(&[3, 2], "--update"), ["sea", "sea", first[2], first[3], "sea"]);
        let again = import(&[4, 2, 0, 3], "--update");
        assert_eq!(again[..4], [first[0], "sea", first[2], first[3]]);
        assert!(again[4] != "sea" && !first.contains(&&*again[4]), "{again:?}");
    }
}

#[test]
fn odd_polygons_keep_their_ids_and_names_can_be_added_to_numbered_features() {
    let folder = Folder(TempDir::new().unwrap());
    let square = |x: f64, side: f64| json!([[x, 45.0], [x + side, 45.0], [x + side, 45.0 + side], [x, 45.0 + side]]);
    let write = |mainland: f64| {
        let flat = json!([[[0.2, 45.2], [0.4, 45.3], [0.2, 45.2], [0.2, 45.2]]]);
        let island_first = json!([square(9.0, 0.1), square(2.0, mainland)]);
        let polygons = [("Flat", flat), ("Plain", json!([square(0.0, 1.0)])), ("Odd", island_first)];
        let features = polygons.map(
            |(nom, rings)| json!({"properties": {"nom": nom}, "geometry": {"type": "Polygon", "coordinates": rings}}),
        );
        folder.write("a.json", &json!({"features": features}).to_string());
    };
    write(5.0);
    let notes = folder.run("import geojson a.json -o w.ron");
    assert_mentions(&notes, &["feature 1 (Flat)", "none with an area"]);
    assert!(!notes.contains("outside the bounds"), "{notes}");
    let first = folder.read("w.ron");
    for mainland in [5.0, 4.8] {
        write(mainland);
        folder.run("import geojson a.json -o w.ron --update");
        assert_eq!(folder.read("w.ron"), first);
    }
    folder.run("import geojson a.json -o w.ron --update --name nom");
    let map = Map::open(folder.0.path().join("w.ron")).unwrap();
    let names = Vec::from_iter(map.provinces().map(|(_, it)| (&*it.id, it.name.as_deref())));
    assert_eq!(names, [("1", Some("Flat")), ("2", Some("Plain")), ("3", Some("Odd")), ("sea", None)]);
}

#[test]
fn the_deepest_of_numbered_levels_gives_ids_and_names() {
    let folder = Folder(TempDir::new().unwrap());
    let properties = json!({"GID_2": "D.1", "GID_3": "D.1.1", "NAME_1": "Land", "NAME_2": "Bezirk", "NAME_3": "Kreis"});
    let geometry = json!({"type": "Polygon", "coordinates": [[[0, 0], [1, 0], [1, 1]]]});
    folder.write("a.json", &json!({"features": [{"properties": properties, "geometry": geometry}]}).to_string());
    folder.run("import geojson a.json -o w.ron");
    assert_mentions(folder.read("w.ron"), &[r#"id: "D.1.1", name: "Kreis""#]);
}

#[test]
fn lieges_country_history_and_crossings_stay_with_the_countries_that_they_name() {
    let added = [
        (r#"(id: "B""#, r#"(id: "B", liege: "C""#),
        ("    history: [", r#"    country_history: [(at: 1, country: "B", liege: "C")], history: ["#),
        (
            "    history: [",
            r#"    country_history: [(at: 1, country: "C", name: "Sea")], crossings: [(1, 4)], history: ["#,
        ),
    ];
    for (from, to) in added {
        let folder = Folder::imported();
        folder.edit("w.ron", from, to);
        folder.write("p.csv", &PROVINCES.replace("Yew,C", "Yew,A"));
        folder.run(AGAIN);
        assert_mentions(folder.read("w.ron"), &[to, r#"(id: "C""#, r#""Yew", owner: "A""#]);
    }
}

#[test]
fn ground_that_was_drawn_stays_or_the_update_is_refused() {
    let folder = Folder::imported();
    let path = folder.0.path().join("w.ron");
    let area = Area::Brush { points: vec![vec2(10.0, 4.0)], radius: 3.0 };
    let drawn = Document::open(&path).unwrap().apply(&Edit::Draw { to: "1".into(), area, from: None }).unwrap();
    drawn.files().iter().for_each(|(name, bytes)| fs::write(name, bytes).unwrap());
    let ids = || {
        let map = Map::open(&path).unwrap();
        [12.0, 14.0, 31.0].map(|x| map.province(map.province_at(vec2(x, 4.0)).unwrap()).unwrap().id.clone()).concat()
    };
    folder.run(AGAIN);
    assert_eq!(ids(), "124");

    let moved = RgbImage::from_fn(40, 8, |x, _| Rgb([if x < 33 { (x / 10).min(2) * 60 } else { 180 } as u8; 3]));
    moved.save(folder.0.path().join("map.png")).unwrap();
    assert_mentions(folder.run(AGAIN), &["drawn again"]);
    assert_eq!(ids(), "123");

    folder.paint(20);
    assert_mentions(fail(&folder.0, AGAIN, 1), &["drawn", "--force"]);
    assert_eq!(ids(), "123");
}
