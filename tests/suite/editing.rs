//! Edits change only the text that they must, in maps of one file and of several.

use marchland::{
    Attribute, ChangeSpec, CountrySpec, Kind, ProvinceSpec, Result, Rgba,
    edit::{Document, Edit, Entry},
    glam::vec2,
};

use crate::kit::assert_mentions;

const FILES: [(&str, &str); 3] = [
    (
        "maps/world.ron",
        r##"// The world.
Map(
    size: (400, 100),
    include: ["parts/west.ron", "./history.ron"],
    countries: [
        (id: "r", color: "#f00"), // red
        (id: 7),
    ],
    provinces: [(id: "e", owner: 7, seeds: [(350, 50)])],
)
"##,
    ),
    (
        "maps/parts/west.ron",
        r#"(provinces: [
    // Old lands.
    (id: "w", owner: Some("r"), seeds: [(50, 50), /* cape */ (60, 20)]),
    (id: "m", seeds: [(150, 50)])
])
"#,
    ),
    (
        "maps/history.ron",
        "(history: [\n    (at: 1, provinces: [\"m\", \"w\"], to: 7),\n    (at: 2, provinces: [\"m\"], to: \"r\"),\n])\n",
    ),
];

fn load(respell: impl Fn(&str) -> Vec<u8>) -> Result<Document> {
    let read = |name: &str| FILES.iter().find(|file| file.0 == name).map(|file| respell(file.1));
    Document::load("maps/world.ron", |name| read(name).ok_or(std::io::ErrorKind::NotFound.into()), None)
}

/// Each edit, and the replacements that it amounts to.
fn cases() -> Vec<(Edit, Vec<(&'static str, &'static str)>)> {
    let id = String::from;
    let change = ChangeSpec { at: 3.0, provinces: vec![id("e")], ..Default::default() };
    let last = ChangeSpec { at: 2.0, provinces: vec![id("m")], to: Some(id("r")), ..Default::default() };
    let province = ProvinceSpec { id: id("n"), seeds: vec![vec2(1.0, 2.5)], ..Default::default() };
    vec![
        (
            Edit::SetOwner { provinces: vec![id("m")], owner: Some(id("r")) },
            vec![(r#"(id: "m", "#, r#"(id: "m", owner: "r", "#)],
        ),
        (Edit::SetOwner { provinces: vec![id("w")], owner: None }, vec![(r#"owner: Some("r"), "#, "")]),
        (
            Edit::MoveSeed { province: id("w"), from: vec2(60.0, 20.0), to: vec2(61.5, 9.0) },
            vec![("(60, 20)", "(61.5, 9)")],
        ),
        (Edit::AddSeed { province: id("m"), at: vec2(160.0, 5.0) }, vec![("(150, 50)", "(150, 50), (160, 5)")]),
        (Edit::SetKind { id: id("e"), kind: Kind::Sea }, vec![("owner: 7, ", "owner: 7, kind: Sea, ")]),
        (Edit::SetColor { id: id("r"), color: Rgba::hex(0x102030) }, vec![("#f00", "#102030")]),
        (
            Edit::NameCountry { id: id("7"), name: Some(id("Łódź \"7\"")) },
            vec![("(id: 7)", r#"(id: 7, name: "Łódź \"7\"")"#)],
        ),
        (Edit::RenameProvince { id: id("m"), new_id: id("mid") }, vec![(r#""m""#, r#""mid""#)]),
        (Edit::RenameCountry { id: id("7"), new_id: id("s") }, vec![(": 7", r#": "s""#)]),
        (
            Edit::AddCountry(CountrySpec { id: id("x"), ..Default::default() }),
            vec![("(id: 7),\n", "(id: 7),\n        (id: \"x\"),\n")],
        ),
        (
            Edit::Add(Entry::Change(change)),
            vec![("\"r\"),\n])", "\"r\"),\n    (at: 3, provinces: [\"e\"], to: None),\n])")],
        ),
        (
            Edit::AddProvince { province, beside: Some(id("w")) },
            vec![("(150, 50)])\n", "(150, 50)]),\n    (id: \"n\", seeds: [(1, 2.5)])\n")],
        ),
        (
            Edit::SetOccupier { id: id("e"), occupier: Some(id("r")) },
            vec![("owner: 7, ", "owner: 7, occupier: \"r\", ")],
        ),
        (Edit::SetLiege { id: id("7"), liege: Some(id("r")) }, vec![("(id: 7)", r#"(id: 7, liege: "r")"#)]),
        (Edit::SetSize { size: vec2(500.0, 100.0), wrap: false }, vec![("(400, 100)", "(500, 100)")]),
        (
            Edit::SetAttribute { id: id("m"), name: id("faith"), value: Some(Attribute::Text("Sun".into())) },
            vec![(r#"(id: "m", "#, r#"(id: "m", attributes: {"faith": "Sun"}, "#)],
        ),
        (
            Edit::Together(["e", "m"].map(|it| Edit::SetRegion { id: id(it), region: Some(id("R")) }).into()),
            vec![("owner: 7, ", "owner: 7, region: \"R\", "), (r#"(id: "m", "#, r#"(id: "m", region: "R", "#)],
        ),
        (
            Edit::Replace {
                old: Entry::Change(last.clone()),
                new: Entry::Change(ChangeSpec { at: 2.5, ..last.clone() }),
            },
            vec![("at: 2,", "at: 2.5,")],
        ),
        (Edit::Remove(Entry::Change(last)), vec![("    (at: 2, provinces: [\"m\"], to: \"r\"),\n", "")]),
        (Edit::RemoveCountry(id("7")), vec![("        (id: 7),\n", ""), ("owner: 7, ", ""), ("to: 7", "to: None")]),
        (
            Edit::RemoveProvince(id("m")),
            vec![
                ("    (id: \"m\", seeds: [(150, 50)])\n", ""),
                ("    (at: 2, provinces: [\"m\"], to: \"r\"),\n", ""),
                (r#""m", "#, ""),
            ],
        ),
    ]
}

#[test]
fn an_edit_changes_its_own_text_alone_however_the_files_were_saved() {
    let forms: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for form in forms {
        let document = load(form).unwrap();
        for (edit, replacements) in cases() {
            let edited = document.apply(&edit).unwrap();
            for (name, text) in FILES {
                let expected =
                    form(&replacements.iter().fold(text.to_owned(), |text, (old, new)| text.replace(old, new)));
                assert_eq!(
                    String::from_utf8_lossy(&edited.files()[name]),
                    String::from_utf8_lossy(&expected),
                    "{edit:?}"
                );
            }
        }
    }
}

#[test]
fn an_edit_that_would_break_the_map_is_refused() {
    let document = load(|text| text.into()).unwrap();
    assert_mentions(
        document.apply(&Edit::RenameProvince { id: "m".into(), new_id: "e".into() }).unwrap_err(),
        &["`e` is in use"],
    );
    assert_mentions(document.apply(&Edit::RemoveCountry("q".into())).unwrap_err(), &["no country `q`"]);
}

#[test]
fn included_files_come_depth_first_and_a_fault_names_its_own() {
    let document = load(|text| text.into()).unwrap();
    assert_eq!(document.map().provinces().map(|(_, province)| &*province.id).collect::<String>(), "ewm");
    let broken = |old: &'static str, new: &'static str| load(|text| text.replace(old, new).into()).unwrap_err();
    assert_mentions(broken(r#"Some("r")"#, r#""rr""#), &["maps/parts/west.ron:3:", "did you mean `r`"]);
    assert_mentions(broken("./history", "story"), &["maps/world.ron:4:", "maps/story.ron"]);
    assert_mentions(
        broken("(provinces: [\n", "(include: [\"../world.ron\"], provinces: [\n"),
        &["west.ron:1:", "includes itself"],
    );
}

#[test]
fn a_stray_seed_is_warned_of_at_its_line() {
    let text = std::fs::read_to_string("maps/tutorial.ron").unwrap();
    let warnings = |text: &str| Document::load("map.ron", |_| Ok(text.into()), None).unwrap().warnings();
    assert_eq!(warnings(&text).listed, []);
    assert_mentions(
        warnings(&text.replace("[(170, 190)]", "[(170, 190), (600, 170)]")),
        &["map.ron:20:", "exclave of `westmarch`"],
    );
}

const REALM: &str = r##"(size: (300, 100),
    countries: [(id: "king"), (id: "duke", liege: "king", color: "#f00"), (id: "earl", color: "#f00", liege: "duke")],
    provinces: [(id: 1, owner: "duke", seeds: [(50, 50)]), (id: 2, owner: "earl", seeds: [(150, 50)]), (id: 3, seeds: [(250, 50)])],
    country_history: [
        (at: 1, country: "duke", name: "Grand Duchy"),
        (at: 2, country: "earl", liege: "king"),
        (at: 3, country: "earl", liege: "duke", name: "March"),
    ],
    crossings: [(1, 3), ["3", "2"], (2, 1)],
)"##;

fn realm(text: &str) -> Document {
    Document::load("realm.ron", |_| Ok(text.into()), None).unwrap()
}

#[test]
fn lieges_country_history_and_crossings_follow_renaming_and_removal() {
    let after = |edit| String::from_utf8(realm(REALM).apply(&edit).unwrap().files()["realm.ron"].to_vec()).unwrap();
    assert_eq!(after(Edit::RenameCountry { id: "duke".into(), new_id: "doge".into() }), REALM.replace("duke", "doge"));
    let renamed = after(Edit::RenameProvince { id: "3".into(), new_id: "isle".into() });
    assert_mentions(renamed, &[r#"crossings: [(1, "isle"), ["isle", "2"], (2, 1)],"#]);
    assert_mentions(after(Edit::RemoveProvince("3".into())), &["crossings: [(2, 1)],"]);
    assert_eq!(realm(&after(Edit::RemoveProvince("2".into()))).spec().crossings, [["1", "3"]]);
    let freed = after(Edit::RemoveCountry("duke".into()));
    assert_mentions(
        &freed,
        &[r##"(id: "earl", color: "#f00")"##, r#"(at: 3, country: "earl", liege: None, name: "March")"#],
    );
    assert_eq!(realm(&freed).spec().country_history.len(), 2);
}

#[test]
fn a_landless_liege_and_a_realm_of_one_colour_are_no_slips() {
    let warnings =
        |text: &str| Vec::from_iter(realm(text).warnings().listed.into_iter().map(|warning| warning.message));
    assert_eq!(warnings(REALM), [""; 0]);
    let freed = REALM.replace(r#"liege: "duke", name"#, "liege: None, name");
    assert_eq!(warnings(&freed), ["`earl` has the colour of its neighbour `duke`"]);
    let idle = REALM.replace(r#"name: "Grand Duchy""#, r#"liege: "king""#);
    assert_eq!(warnings(&idle), ["this changes nothing: it gives `duke` no new liege, name or colour"]);
}
