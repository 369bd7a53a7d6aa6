//! Tables read the same however they were saved, and join by id.

use image::{ImageFormat, Rgb, RgbImage};
use marchland::{
    Attribute, Kind, MapSpec, Result,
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
    Recipe { source, tables: Tables { provinces, countries, history, default_map, ..Tables::default() } }
        .run(read, |_| {})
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
fn no_language_is_favoured_in_telling_an_encoding() {
    for (encoding, names) in [
        (encoding_rs::WINDOWS_1252, ["Östergötland", "Småland", "Skåne"]),
        (encoding_rs::WINDOWS_1250, ["Łódź", "Śląsk", "Poznań"]),
        (encoding_rs::WINDOWS_1251, ["Москва", "Новгород", "Рязань"]),
    ] {
        let text = CLEAN.replace("Århus", names[0]).replace("Besançon", names[1]).replace("Münster", names[2]);
        let imported = import(&encoding.encode(&text).0, &[]).unwrap();
        assert_mentions(imported.spec, &names);
        assert_mentions(imported.notes.join("\n"), &[encoding.name()]);
    }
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
            r#"(at: 1500.4986, provinces: ["1", "3"], to: "FRA")"#,
            r#"provinces: ["2"], to: None"#,
        ],
    );
    assert_mentions(notes.join("\n"), &["`HAB`"]);
    for (table, text, word) in [
        ("history", "date,id,owner\n11.10.1444,1,A", "year first"),
        ("provinces", "id,kind\n4,sea", "unknown province `4`"),
        ("provinces", "id,kind\n1,bog", "`bog`"),
        ("provinces", "id;people\n1;12,000\n2;900", "two ways"),
        ("history", "date,id,owner\n28.06.14,1,A", "whole year"),
    ] {
        assert_mentions(import(CLEAN.as_bytes(), &[(table, text)]).unwrap_err(), &[&format!("{table}:2:"), word]);
    }
}

fn with(table: &str, text: &str) -> Result<MapSpec> {
    import(CLEAN.as_bytes(), &[(table, text)]).map(|imported| imported.spec)
}

/// The times of `dates`, in order.
fn times(dates: &[&str]) -> Result<Vec<f64>> {
    let rows: String = dates.iter().map(|date| format!("{date};1;A\n")).collect();
    let spec = with("history", &format!("date;province;owner\n-9999;2;A\n{rows}"))?;
    Ok(spec.history.iter().map(|change| change.at).collect())
}

#[test]
fn a_column_of_dates_settles_its_own_spelling() {
    for dates in [
        ["1944-06-02", "1950.11.23"],
        ["6/2/1944", "11/23/1950"],
        ["02/06/1944", "23/11/1950"],
        ["2.6.1944", "1950-11-23T00:00:00Z"],
        ["2nd June 1944", "Nov 23, 1950"],
        ["Friday, June 2, 1944 12:00 AM", "23-NOV-1950"],
        ["1944,4164", "1950.8932"],
    ] {
        let told = times(&[dates[0], dates[1], if dates[0].starts_with("2.") { "23.11.1950" } else { dates[1] }]);
        assert_eq!(told.unwrap(), [1944.4164, 1950.8932], "{dates:?}");
    }
    assert_eq!(times(&["-44.3.15", "1.1.1", "14.08.19", "58.2.1"]).unwrap(), [-43.8, 1.0, 14.6301, 58.0849]);
    assert_eq!(times(&["1/1/1944", "Feb 1945"]).unwrap(), [1944.0, 1945.0849]);
    for (dates, words) in [
        (&["1/2/1944", "3/4/1950"][..], ["history:3:1", "`1/2/1944`", "month"]),
        (&["13/1/1944", "1/13/1944"], ["history:4:1", "day first", "line 3"]),
        (&["6/21/44"], ["history:3:1", "`6/21/44`", "whole year"]),
        (&["1941-02-29"], ["history:3:1", "`1941-02-29`", "real day"]),
    ] {
        assert_mentions(times(dates).unwrap_err(), &words);
    }
}

#[test]
fn leap_days_and_times_of_day_keep_their_order() {
    let dates = ["1940-02-28", "1940-02-28 23:59", "1940-02-29", "1940-02-29 11:59:59 PM", "1940-03-01", "1940.3.1.12"];
    let each: Vec<f64> = dates.iter().map(|date| times(&[date]).unwrap()[0]).collect();
    assert!(each.is_sorted_by(|a, b| a < b), "{each:?}");
    assert_eq!([each[0], each[4], each[5]], [1940.1589, 1940.1616, 1940.163]);
}

#[test]
fn any_date_is_read_or_refused_at_its_line() {
    let parts = ["0", "1", "13", "29", "1944", "4294967295", "-", "/", ".", ":", " ", "T", "Feb", "é", "PM", "th"];
    let mut rng = fastrand::Rng::with_seed(11);
    for _ in 0..1500 {
        let date: String = (0..rng.usize(1..9)).map(|_| parts[rng.usize(..parts.len())]).collect();
        match times(&[&date]) {
            Ok(times) => assert!(times.len() == 1 && times[0].is_finite(), "{date}"),
            Err(error) => assert_mentions(error, &["history:3:1"]),
        }
    }
}

#[test]
fn numbers_follow_their_tables_decimal_mark() {
    for text in [
        "id;people;area\n1;12.000;12,5\n2;n/a;1.007,25\n3;#DIV/0!;",
        "id,people,area\n1,\"12,000\",12.5\n2,-,\"1,007.25\"",
        ";People;Area;name\n1;12 000;12,5\n2;NA;1007,25\nFigures from the census;;",
    ] {
        let spec = with("provinces", text).unwrap();
        assert_mentions(&spec, &[r#"{"area": 12.5, "people": 12000}"#, r#"{"area": 1007.25}"#]);
        assert_eq!(spec.provinces[0].region, None);
    }
    assert_mentions(
        with("provinces", "id,area,share,zip\n1,North,1.250,01234").unwrap(),
        &[r#"region: "North", attributes: {"share": 1.25, "zip": "01234"}"#],
    );
    assert_mentions(with("provinces", "id;people\n1;12.000").unwrap_err(), &["provinces:2:3", "two ways"]);
    assert_mentions(with("provinces", "id;size\n1;1,5\n2;2.5").unwrap_err(), &["provinces:3:3", "decimal mark"]);
}

#[test]
fn only_countries_become_countries() {
    let owners = |spec: MapSpec| Vec::from_iter(spec.provinces.into_iter().map(|p| p.owner.unwrap_or_default()));
    assert_eq!(owners(with("provinces", "id,owner\n1,bel\n2,BEL\n3,BEL").unwrap()), ["BEL"; 3]);
    assert_eq!(owners(with("provinces", "id,owner\n1,-\n2,N/A\n3,NA").unwrap()), ["", "", "NA"]);
    let tables = [("provinces", "id,owner\n1,belgium\n2,bel"), ("countries", "id,name\nBEL,Belgium")];
    assert_eq!(owners(import(CLEAN.as_bytes(), &tables).unwrap().spec), ["BEL", "BEL", ""]);
}

#[test]
fn faults_point_at_their_cells_and_come_all_at_once() {
    let slipped = with("provinces", "id,name,owner\n1,Isle, South,ARV\n2,\"A, B\",BEL\n3,C,D,E").unwrap_err();
    assert_mentions(slipped, &["provinces:2:15", "provinces:4:7", "4 cells"]);
    assert_mentions(with("provinces", "name,id\n\"A, B\",9").unwrap_err(), &["provinces:2:8"]);
    let fault = |rows: &str| import(format!("{CLEAN}{rows}").as_bytes(), &[]).unwrap_err();
    assert_mentions(fault("9;1;300;1;Bright"), &["table.csv:5:5"]);
    assert_mentions(fault("8;200;30;30;Twin\n9;30;200;30;Twin"), &["table.csv:5:3", "`8`", "table.csv:6:3", "`9`"]);
}

#[test]
fn the_definitions_of_other_tools_come_in() {
    let clean = import(CLEAN.as_bytes(), &[]).unwrap().spec;
    for text in [
        CLEAN.split_once('\n').unwrap().1.replacen(";x\n", ";x;;;,\n", 2).replace(";x\n", ";x;;;;;,\n"),
        format!("{CLEAN}More to come;;;;;\nTODO"),
        CLEAN.replace("province;", ";"),
    ] {
        assert!(import(text.as_bytes(), &[]).unwrap().spec == clean, "{text}");
    }
    let read = |names: [&str; 3]| {
        let text = CLEAN.replace("Århus", names[0]).replace("Besançon", names[1]).replace("Münster", names[2]);
        let provinces = import(text.as_bytes(), &[]).unwrap().spec.provinces;
        Vec::from_iter(provinces.into_iter().map(|p| format!("{} {}", p.kind.name(), p.name.unwrap_or_default())))
    };
    assert_eq!(read(["Land", "x", "Sea"]), ["Land ", "Land ", "Sea "]);
    assert_eq!(read(["Island", "Norge", "sea"]), ["Land Island", "Land Norge", "Sea "]);
}

#[test]
fn each_games_default_map_names_the_same_sea() {
    for text in [
        "sea_zones = { 3 3 }\nocean_region = { sea_zones = { 1 } }",
        "sea_starts = { x1E1EC8 x000001 }\nlakes = {}",
        "sea_zones = LIST { 3 }\nwasteland = RANGE { 3 9 }",
    ] {
        let kinds = Vec::from_iter(with("default.map", text).unwrap().provinces.iter().map(|province| province.kind));
        assert_eq!(kinds, [Kind::Land, Kind::Land, Kind::Sea], "{text}");
    }
    assert_mentions(with("default.map", "lakes = {\n1 two 3 }").unwrap_err(), &["default.map:2:3", "`two`"]);
}

#[test]
fn azgaars_own_tables_give_names() {
    let tables = [
        ("provinces", "Id,Province,Full Name,Form,State,Color,Area mi2\n1,Ash,Ash County,County,Orn,#aabbcc,120"),
        ("countries", "Id,State,Full Name,Form,Color,Type\n0,Neutrals,,,,\n1,Orn,Duchy of Orn,Duchy,#66c2a5,Naval"),
    ];
    let spec = import(CLEAN.as_bytes(), &tables).unwrap().spec;
    assert_eq!(spec.provinces[0].name.as_deref(), Some("Ash"));
    let countries = Vec::from_iter(spec.countries.iter().map(ToString::to_string));
    assert_eq!(countries, [r##"(id: "1", name: "Orn", color: "#66c2a5")"##]);
}

#[test]
fn a_slipped_row_is_refused_though_its_last_cell_is_empty() {
    for text in [
        "id,name,owner\n1,Korea, South,\n2,Japan,JAP",
        "id,name,owner\n1,Korea, South,",
        "id,name,owner\n1,Korea,South,,\n2,Japan,JAP,",
        "id,pop,note\n1,12,000,\n2,500,",
        "id,pop,note\n1,12,000,\n2,7,500,",
    ] {
        assert_mentions(with("provinces", text).unwrap_err(), &["provinces:2:", "and the header 3"]);
    }
    let clean = with("provinces", "id,name,owner\n1,Ash,A\n2,Elm,").unwrap();
    for text in ["id,name,owner\n1,Ash,A,\n2,Elm,,", "id;name;owner\n1;Ash;A;x;;,\n2;Elm;;;"] {
        assert!(with("provinces", text).unwrap() == clean, "{text}");
    }
}

#[test]
fn a_bare_na_is_nobody_among_quoted_text_and_else_is_noted() {
    let read = |text: &str| import(CLEAN.as_bytes(), &[("provinces", text)]).unwrap();
    let spec = read("\"id\",\"owner\"\n1,NA\n2,\"NA\"").spec;
    assert_eq!([0, 1].map(|place| spec.provinces[place].owner.as_deref()), [None, Some("NA")]);
    assert_mentions(read("id,owner\n1,NA\n2,BE").notes.join("\n"), &["`NA` is taken for a country"]);
}

#[test]
fn properties_that_mean_nothing_are_read_as_cells_are() {
    use serde_json::json;
    let rows = [("N/A", json!(5)), ("-", json!("n/a")), ("None", json!("NA")), ("BE", json!("7"))];
    let features = (0..).zip(rows).map(|(place, (owner, people))| {
        let ring = [[place, 0], [place + 1, 0], [place + 1, 1], [place, 1]];
        let properties = json!({"id": place, "owner": owner, "people": people});
        json!({"properties": properties, "geometry": {"type": "Polygon", "coordinates": [ring]}})
    });
    let options = marchland::import::GeoOptions { attributes: vec!["people".into()], ..Default::default() };
    let spec = crate::importing::geojson(&Vec::from_iter(features), options).unwrap().spec;
    assert_eq!(Vec::from_iter(spec.countries.iter().map(|country| &country.id)), ["BE"]);
    let people = [0, 1, 2, 3].map(|place| spec.provinces[place].attributes.get("people").cloned());
    assert_eq!(people, [Some(5.0), None, None, Some(7.0)].map(|number| number.map(Attribute::Number)));
}

#[test]
fn the_afternoon_is_read_however_it_is_spelt() {
    for date in ["6/21/1944 6:00 p.m.", "6/21/1944 6:00P.M.", "21/6/1944 6 p. m.", "June 21, 1944 at 6pm"] {
        assert_eq!(times(&[date]).unwrap(), times(&["1944-06-21 18:00"]).unwrap(), "{date}");
    }
    assert_eq!(times(&["6/21/1944 12:30 a.m."]).unwrap(), times(&["1944-06-21 00:30"]).unwrap());
}

#[test]
fn black_lines_are_not_the_province_of_a_placeholder_row() {
    let colors = [[200, 30, 30], [30, 200, 30], [30, 30, 200]];
    let color = |x: u32, _| Rgb(if x == 10 || x == 20 { [0; 3] } else { colors[x as usize / 10] });
    let image = encoded(&RgbImage::from_fn(30, 20, color), ImageFormat::Png);
    for (row, has_ground) in [("0;0;0;0;x;x", false), ("0;0;0;0;Wall;x", true)] {
        let source = Source::Bitmap { image: "map.png".into(), table: Some("table.csv".into()), wrap: false };
        let read = |name: &str| Ok(if name == "map.png" { image.clone() } else { format!("{CLEAN}{row}").into() });
        let spec = Recipe { source, tables: Tables::default() }.run(read, |_| {}).unwrap().spec;
        assert_eq!(!spec.shapes["0"].is_empty(), has_ground, "{row}");
    }
}
