//! Tables read the same however they were saved, and join by id.

use image::{ImageFormat, Rgb, RgbImage};
use marchland::{
    Attribute, Kind, Result,
    import::{Imported, Recipe, Source, Tables},
};

use crate::{importing::encoded, kit::*};

const CLEAN: &str = "province;red;green;blue;x;x\n1;200;30;30;Århus;x\n2;30;200;30;Besançon;x\n3;30;30;200;Münster;x\n";

/// Three stripes, with `table`, and any of the other tables by its name.
fn import(table: &[u8], others: &[(&str, &str)]) -> Result<Imported> {
    let image = RgbImage::from_fn(30, 8, |x, _| Rgb([[200, 30, 30], [30, 200, 30], [30, 30, 200]][x as usize / 10]));
    let given = |name: &str| others.iter().find(|other| other.0 == name);
    let [provinces, countries, history, default_map] =
        ["provinces", "countries", "history", "default.map"].map(|name| given(name).map(|_| name.to_owned()));
    let source = Source::Bitmap { image: "map.png".into(), table: Some("table.csv".into()), wrap: false };
    let read = |name: &str| {
        Ok(if name == "map.png" {
            encoded(&image, ImageFormat::Png)
        } else {
            given(name).map_or(table, |other| other.1.as_bytes()).to_vec()
        })
    };
    Recipe { source, tables: Tables { provinces, countries, history, default_map } }.run(read, |_| {})
}

#[test]
fn definitions_read_the_same_however_they_were_saved() {
    let clean = import(CLEAN.as_bytes(), &[]).unwrap().spec;
    assert_eq!(
        clean.provinces.iter().map(|province| province.name.clone().unwrap()).collect::<Vec<_>>(),
        ["Århus", "Besançon", "Münster"]
    );
    let headless = CLEAN.split_once('\n').unwrap().1;
    let texts = [
        CLEAN.replace(';', ","),
        CLEAN.replace(';', "\t").replace('\n', "\r"),
        format!(
            "\u{feff}sep=;\r\nThe north, as of 1444\r\n\r\n{}",
            CLEAN.to_owned().replace("\n2", "\n# coast; \n;;;;;\n2")
        ),
        format!("Provinces;;;;;\n{}", headless.replace(";200;", ";200.;").replace("3;30", "3.0;30")),
        "Name , B,G,R,\"ID\"\nÅrhus,30,30,200,1\n\"Besançon\",30,200,30,2\n Münster ,200,30,30,3,,\n".into(),
        "Colour|Id|Name\n#C81E1E|1|Århus\n1ec81e|2|Besançon\n30 30 200|3|Münster".into(),
    ];
    let encodings = [
        CLEAN.chars().map(|c| c as u8).collect(),
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for form in texts.map(String::into_bytes).into_iter().chain(encodings) {
        assert!(import(&form, &[]).unwrap().spec == clean, "{}", String::from_utf8_lossy(&form));
    }
}

#[test]
fn a_short_table_in_windows_1252_is_not_taken_for_its_eastern_neighbour() {
    let text = CLEAN.replace("Århus", "Östergötland").replace("Besançon", "Småland").replace("Münster", "Île");
    assert_mentions(import(&Vec::from_iter(text.chars().map(|c| c as u8)), &[]).unwrap().spec, &["Småland", "Île"]);
}

#[test]
fn hearts_of_irons_eight_fields_give_the_kind() {
    let spec =
        import(b"1;200;30;30;land;true;forest;2\n2;30;200;30;sea;false;ocean;0\n3;30;30;200;lake;false;lakes;0", &[])
            .unwrap()
            .spec;
    assert_eq!(
        spec.provinces.iter().map(|province| province.kind).collect::<Vec<_>>(),
        [Kind::Land, Kind::Sea, Kind::Lake]
    );
    assert_eq!(
        (&spec.provinces[0].name, &spec.provinces[0].attributes["terrain"]),
        (&None, &Attribute::Text("forest".into()))
    );
}

#[test]
fn slips_in_definitions_are_named() {
    let notes = import(CLEAN.replace("30;200;M", "30;201;M").as_bytes(), &[]).unwrap().notes.join("\n");
    assert_mentions(notes, &["`3` has no pixels", "#1e1ec8 (30, 30, 200), first at (20, 0)"]);
    for (row, words) in [
        ("9;30;200;30;Twin", ["table.csv:5:", "`9`", "`2` on line 3"]),
        ("2;1;1;1;Again", ["table.csv:5:", "`2`", "line 3"]),
        ("9;300;1;1;Bright", ["table.csv:5:", "300", "0 to 255"]),
        ("9;1;1;1;\"Open\n10;2;2;2;x", ["table.csv:5:", "quotation", "not closed"]),
    ] {
        assert_mentions(import(format!("{CLEAN}{row}").as_bytes(), &[]).unwrap_err(), &words);
    }
}

#[test]
fn the_rest_of_a_world_joins_by_id() {
    let others = [
        ("provinces", "ID,Owner,People,Faith\n2,fra,1200,Sun\n3,---,7,Sun\n1,DAN,30.5,Moon"),
        ("countries", "tag;name;color\nFRA;France;#2040a0\nDAN;Denmark;190 70 70"),
        ("history", "date,province,owner\n1500-07-02,1,FRA\n1444.11.11,3,HAB\n1500.7.2,3,FRA\n1501,2,---"),
        ("default.map", "width = 30 # lakes = { 1 }\nsea_zones = RANGE { 3 9 }\nlakes = {\n 2\n}"),
    ];
    let Imported { spec, notes, .. } = import(CLEAN.as_bytes(), &others).unwrap();
    let text = spec.to_string();
    assert_mentions(
        &text,
        &[
            "timeline: (start: 1444.8603, per_second: 1)",
            r##"(id: "DAN", name: "Denmark", color: "#be4646")"##,
            r#"kind: Lake, owner: "FRA", attributes: {"faith": "Sun", "people": 1200}"#,
            r#"kind: Sea, owner: "HAB""#,
            r#"(at: 1500.4986, duration: 1, provinces: ["1", "3"], to: "FRA")"#,
            r#"provinces: ["2"], to: None"#,
        ],
    );
    assert_mentions(notes.join("\n"), &["`HAB`"]);
    for (table, text, word) in [
        ("history", "date,id,owner\n11.11.1444,1,A", "year first"),
        ("provinces", "id,kind\n4,sea", "unknown province `4`"),
        ("provinces", "id,kind\n1,bog", "`bog`"),
        ("provinces", "id;people\n1;12,000\n2;900", "two ways"),
        ("history", "date,id,owner\n28.06.14,1,A", "whole year"),
    ] {
        assert_mentions(import(CLEAN.as_bytes(), &[(table, text)]).unwrap_err(), &[&format!("{table}:2:"), word]);
    }
}
