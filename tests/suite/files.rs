//! A file reads the same however it was saved, and a broken one says where and why.

use marchland::{Error, Fault, Kind, Map, Preset, Rgba, Style};

use crate::kit::*;

const GOOD: &str = r##"Map(
    version: 1,
    size: (400, 200),
    countries: [
        (id: "ARV", name: "Łódź", color: "#aa5533"),
        (id: "BEL", color: "#3c78b5"),
    ],
    provinces: [
        (id: "ost", owner: "ARV", seeds: [(100, 100)]),
        (id: "7", owner: "BEL", seeds: [(250, 80), (260, 150)]),
        (id: "gulf", kind: Sea, seeds: [(380, 20)]),
    ],
    history: [
        (at: 2, duration: 1.5, provinces: ["ost"], to: "BEL"),
    ],
)
"##;

fn load(bytes: &[u8]) -> marchland::Result<Map> {
    Map::load("north.ron", |_| Ok(bytes.to_vec()))
}

pub fn faults<T: std::fmt::Debug>(result: marchland::Result<T>) -> Vec<Fault> {
    match result {
        Err(Error::Invalid(faults)) => faults.listed,
        other => panic!("expected faults, got {other:?}"),
    }
}

#[test]
fn a_map_reads_the_same_however_it_was_saved() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{GOOD}").encode_utf16().flat_map(bytes).collect();
    let texts = [
        format!("\u{feff}{GOOD}"),
        GOOD.replace('\n', "\r\n"),
        format!("// north\n\n{GOOD}// end"),
        GOOD.replace("Map(", "("),
        GOOD.replace("owner: \"ARV\"", "owner: Some(\"ARV\")").replace("1.5", "Some(1.5)"),
        GOOD.replace("\"7\"", "7"),
        GOOD.replace("#aa5533", "#A53"),
        GOOD.replace("Sea", "SEA"),
        GOOD.replace("(400, 200)", "(400.0, 2e2)"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]) {
        let map = load(&bytes).unwrap();
        let (arvenia, country) = map.countries().next().unwrap();
        assert_eq!((country.name.as_deref(), country.color), (Some("Łódź"), Rgba::hex(0xaa5533)));
        assert_eq!(map.owner(map.find_province("ost").unwrap(), 0.0), Some(arvenia));
        let provinces: Vec<_> = map.provinces().map(|(_, province)| (&*province.id, province.kind)).collect();
        assert_eq!(provinces, [("ost", Kind::Land), ("7", Kind::Land), ("gulf", Kind::Sea)]);
        assert_eq!(map.history_span(), Some(2.0..=3.5));
    }
}

#[test]
fn each_fault_names_its_file_line_and_cause() {
    let cases: &[(&str, &str, &[&str])] = &[
        ("[(100, 100)]", "[(100, 100]", &["closing"]),
        ("seeds: [(100, 100)]),", "seeds: [(100, 100)])", &["comma"]),
        ("owner: \"ARV\"", "onwer: \"ARV\"", &["`onwer`", "did you mean `owner`"]),
        ("owner: \"ARV\"", "owner: \"ARW\"", &["`ARW`", "did you mean `ARV`"]),
        ("owner: \"ARV\"", "owner: ARV", &["quotes"]),
        ("[\"ost\"]", "[\"oest\"]", &["`oest`", "did you mean `ost`"]),
        ("Sea", "See", &["did you mean `Sea`"]),
        ("\"gulf\"", "\"ost\"", &["`ost`", "repeated"]),
        ("(380, 20)", "(100, 100)", &["`gulf`", "`ost`"]),
        ("(380, 20)", "(3800, 20)", &["3800", "outside"]),
        ("(380, 20)", "(NaN, 20)", &["NaN"]),
        ("#3c78b5", "#3c78g5", &["#3c78g5"]),
        ("(400, 200)", "(0, 200)", &["`size`"]),
        ("1.5", "-1.5", &["`duration`"]),
        (", to: \"BEL\"", "", &["`to`", "missing"]),
        ("size:", "warp: (amplitude: 100, wavelength: 10), size:", &["fold"]),
        ("version: 1,", "novelty: true, version: 99,", &["version 99"]),
    ];
    for (old, new, words) in cases {
        let fault = &faults(load(GOOD.replace(old, new).as_bytes()))[0];
        let line = GOOD[..GOOD.find(old).unwrap()].matches('\n').count() + 1;
        assert_mentions(fault, &[&[&*format!("north.ron:{line}:"), new, "^"], *words].concat());
    }
}

#[test]
fn faults_of_meaning_come_together() {
    let text = GOOD.replace("#3c78b5", "blue").replace("(380, 20)", "(-1, 20)").replace("to: \"BEL\"", "to: 4");
    let lines: Vec<_> = faults(load(text.as_bytes())).into_iter().map(|fault| fault.place.unwrap().line).collect();
    assert_eq!(lines, [6, 11, 14]);
}

#[test]
fn hopeless_input_is_refused() {
    assert_mentions(load(b"").unwrap_err(), &["empty"]);
    assert_mentions(load(b"Map(\n// caf\xe9\n)").unwrap_err(), &["north.ron:2", "UTF-8"]);
    assert_mentions(load(format!("Map(size: {}", "[".repeat(200_000)).as_bytes()).unwrap_err(), &["north.ron:1"]);
    assert_mentions(Map::open("absent.ron").unwrap_err(), &["absent.ron"]);
}

#[test]
fn a_written_spec_reads_back_as_the_same_map() {
    let mut spec = scattered(1, 20, 3);
    spec.countries[0].name = Some("\"Quoted\" \\ back\nslash é".into());
    let map = Map::from_ron(&spec.to_string()).unwrap();
    assert_eq!(map.countries().next().unwrap().1.name, spec.countries[0].name);
    assert!(
        spec.provinces.iter().all(|province| map.province_at(province.seeds[0]) == map.find_province(&province.id))
    );
}

#[test]
fn a_style_changes_only_what_it_names() {
    let mut expected = Preset::Atlas.style();
    expected.coast.width = 3.0;
    assert_eq!(Style::from_ron("\u{feff}Style(coast: (width: 3), base: atlas)").unwrap(), expected);
    assert_eq!(Style::from_ron("()").unwrap(), Preset::Political.style());
    for preset in Preset::ALL {
        assert_eq!(Style::from_ron(preset.ron()).unwrap(), preset.style());
    }
}

#[test]
fn style_faults_name_their_lines() {
    let found = faults(Style::from_ron("Style(\n  fill: 7,\n  coast: (width: -1),\n  sea: \"blue\",\n)"));
    for (fault, words) in
        found.iter().zip([["style.ron:2", "`fill`"], ["style.ron:3", "`width`"], ["style.ron:4", "\"blue\""]])
    {
        assert_mentions(fault, &words);
    }
    assert_eq!(found.len(), 3);
    assert_mentions(Style::from_ron("(\ncost: ())").unwrap_err(), &["style.ron:2", "did you mean `coast`"]);
}

#[test]
fn limits_count_across_files_as_they_are_read() {
    let mut asked = 0;
    let error = Map::load("main.ron", |name| {
        asked += 1;
        Ok(match name {
            "main.ron" => r#"(size: (9, 9), include: ["a.ron", "b.ron", "c.ron"])"#.into(),
            _ => format!("(countries: [{}])", "(id: 1),".repeat(40_000)).into(),
        })
    });
    assert_mentions(error.unwrap_err(), &["b.ron:1:2", "80000", "`countries`", "65000"]);
    assert_eq!(asked, 3);
}

#[test]
fn an_error_spells_out_control_characters() {
    let text = "(size: (9, 9), provinces: [(id: 1, owner: \"\x1b[2J\u{9b}\")], include: [\"\x07.ron\"])";
    for text in [text, &text.replace(", include: [\"\x07.ron\"]", "")] {
        let message = Map::from_ron(text).unwrap_err().to_string();
        assert!(message.contains("\\u{") && !message.contains(|c: char| c.is_control() && c != '\n'), "{message:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_to_a_map_finds_the_files_beside_the_map() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["map.ron", "imported.ron", "style.ron"] {
        let target = std::fs::canonicalize(format!("tests/released/{name}")).unwrap();
        std::os::unix::fs::symlink(target, folder.path().join(name)).unwrap();
    }
    assert_eq!(Map::open(folder.path().join("map.ron")).unwrap().provinces().len(), 4);
    succeed(&folder, "check imported.ron");
    succeed(&folder, "render map.ron --style style.ron --size 64x16 -o map.png");
    let watcher = marchland::Watcher::map(folder.path().join("map.ron"));
    watcher.wait(std::time::Duration::from_secs(60)).unwrap().unwrap();
}
