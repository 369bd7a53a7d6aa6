//! No edit is lost, whether it was made in the viewer or on disk.

use marchland::{Kind, MapSpec, edit::Files};

use super::*;

fn red_middle(text: &str) -> String {
    text.replacen(r#"owner: "b""#, r#"owner: "r""#, 1)
}

#[test]
fn saving_over_a_change_from_disk_that_was_undone_asks_first() {
    let mut bench = Bench::new();
    bench.stroke(Tool::Paint, 150.0, 150.0);
    assert_eq!(bench.save_elsewhere(&MAP.replace("Blue", "Azure")), Reload::Merged);
    assert_eq!(bench.session.editor.endangered(), None);
    bench.session.editor.undo().unwrap();
    assert!(bench.session.editor.endangered().is_some());
    bench.session.editor.redo().unwrap();
    bench.session.editor.save().unwrap();

    bench.session.editor.undo().unwrap();
    bench.stroke(Tool::Paint, 250.0, 250.0);
    assert!(bench.session.editor.endangered().is_some(), "neither a save nor an edit since excuses it");
    bench.session.editor.save().unwrap();
    bench.session.editor.undo().unwrap();
    assert_eq!(bench.session.editor.endangered(), None, "once it is given up, it is not asked about again");
}

#[test]
fn a_value_that_both_sides_change_is_asked_about_and_all_else_is_kept() {
    let id = String::from;
    let (unowned, renamed) = ((r#"owner: "b", "#, ""), ("Middlemarch", "Mitte"));
    let cases = [
        (Edit::SetOwner { provinces: vec![id("m"), id("e")], owner: Some(id("r")) }, unowned, "the owner of `m`"),
        (Edit::NameProvince { id: id("m"), name: None }, renamed, "the name of `m`"),
        (Edit::NameCountry { id: id("b"), name: Some(id("Navy")) }, ("Blue", "Azure"), "the name of `b`"),
        (Edit::SetColor { id: id("r"), color: Rgba::hex(0x111111) }, ("#f00", "#e00"), "the colour of `r`"),
        (Edit::SetKind { id: id("m"), kind: Kind::Sea }, (r#""m", "#, r#""m", kind: Lake, "#), "the kind of `m`"),
        (Edit::RemoveProvince(id("m")), renamed, "the province `m`"),
        (Edit::RemoveCountry(id("r")), (r#"owner: "b""#, r#"owner: "r""#), "the owner of `m`"),
        (Edit::RemoveCountry(id("r")), (r#""Blue""#, r#""Blue", liege: "r""#), "the liege of `b`"),
        (
            Edit::RemoveCountry(id("r")),
            ("size:", r#"country_history: [(at: 1, country: "b", liege: "r")], size:"#),
            "the history of `r`",
        ),
        (Edit::RemoveProvince(id("w")), ("size:", r#"crossings: [("e", "w")], size:"#), "the crossing to `e`"),
    ];
    for (edit, (old, new), clash) in cases {
        let (mut bench, theirs) = (Bench::new(), MAP.replacen(old, new, 1).replace("Three", "3"));
        bench.session.edit(edit.clone()).unwrap();
        assert_eq!(bench.save_elsewhere(&theirs), Reload::Conflict, "{edit:?}");
        assert_eq!(bench.session.editor.conflict().unwrap(), [clash]);
        assert!(bench.session.editor.endangered().is_some());
        bench.session.editor.resolve(true);
        let both = Document::open(&bench.path).unwrap().apply(&edit).unwrap();
        assert_eq!((bench.session.editor.document().files(), bench.session.editor.endangered()), (both.files(), None));
        bench.session.editor.undo().unwrap();
        assert_eq!(bench.text(), theirs);
    }
}

#[test]
fn the_same_change_on_both_sides_and_a_stale_save_of_ones_own_are_no_conflict() {
    let mut bench = Bench::new();
    bench.stroke(Tool::Paint, 150.0, 150.0);
    assert_eq!(bench.save_elsewhere(&red_middle(MAP).replace("Three", "3")), Reload::Merged);
    let stale = Document::open(&bench.path).unwrap();
    bench.stroke(Tool::Paint, 250.0, 250.0);
    bench.session.editor.save().unwrap();
    assert_eq!(bench.session.editor.reload(stale), Reload::Same);
    assert_eq!(bench.text(), fs::read_to_string(&bench.path).unwrap());
}

#[test]
fn unsaved_edits_are_offered_to_the_next_viewer_until_they_are_saved() {
    let mut bench = Bench::new();
    let state = bench.folder.path().join("state");
    let (mut crashed, mut next) = (Recovery::new(Some(state.clone())), Recovery::new(Some(state.clone())));
    for x in [150.0, 250.0] {
        bench.stroke(Tool::Paint, x, x);
        crashed.follow(&bench.session.editor, 1.0).unwrap();
    }
    let mine = bench.text();
    assert!(crashed.offer(&bench.session.editor).is_none() && next.offer(&Bench::new().session.editor).is_none());

    bench.session = Session::new(Document::open(state.join("../map.ron")).unwrap(), true);
    let offer = next.offer(&bench.session.editor).unwrap();
    bench.session.restore(&mut next, offer).unwrap();
    assert_eq!((bench.text(), bench.session.editor.endangered()), (mine, None));
    assert_eq!((fs::read_dir(&state).unwrap().count(), fs::read_to_string(&bench.path).unwrap().as_str()), (1, MAP));
    bench.session.editor.save().unwrap();
    next.follow(&bench.session.editor, 0.0).unwrap();
    assert_eq!(fs::read_dir(&state).unwrap().count(), 0);
}

/// Crashes, has `text` saved by another program, opens the map again and restores the edits.
fn restore_onto(bench: &mut Bench, text: &str) {
    let state = bench.folder.path().join("state");
    Recovery::new(Some(state.clone())).follow(&bench.session.editor, 1.0).unwrap();
    fs::write(&bench.path, text).unwrap();
    bench.session = Session::new(Document::open(&bench.path).unwrap(), true);
    let mut next = Recovery::new(Some(state));
    let offer = next.offer(&bench.session.editor).unwrap();
    bench.session.restore(&mut next, offer).unwrap();
}

fn typing(name: &str) -> Bench {
    let mut bench = Bench::new();
    bench.session.editor.draft = Some(Edit::NameProvince { id: "m".into(), name: Some(name.into()) });
    bench
}

#[test]
fn restored_edits_of_any_kind_go_on_top_of_a_file_that_has_changed_since() {
    let mut bench = Bench::new();
    bench.stroke(Tool::Paint, 150.0, 150.0);
    bench.stroke(Tool::Conquer, 250.0, 250.0);
    bench.stroke(Tool::Found, 20.0, 20.0);
    bench.session.add_country().unwrap();
    bench.session.edit(Edit::SetKind { id: "w".into(), kind: Kind::Lake }).unwrap();
    bench.session.edit(Edit::SetColor { id: "r".into(), color: Rgba::hex(0x123456) }).unwrap();
    let mine = bench.text();
    restore_onto(&mut bench, &MAP.replace("Blue", "Azure"));
    assert_eq!((bench.text(), bench.session.editor.endangered()), (mine.replace("Blue", "Azure"), None));
}

#[test]
fn typed_text_is_recovered_and_never_replaces_a_change_from_disk_unasked() {
    let takes: [fn(&mut Bench, &str); 2] =
        [restore_onto, |bench, text| assert_eq!(bench.save_elsewhere(text), Reload::Conflict)];
    for take in takes {
        let mut bench = typing("Mid");
        take(&mut bench, &MAP.replace("Middlemarch", "Mitte").replace("Blue", "Azure"));
        assert_eq!(bench.session.editor.conflict().unwrap(), ["the name of `m`"]);
        assert!(bench.session.editor.endangered().is_some());
        bench.session.editor.resolve(true);
        assert_eq!(bench.text(), MAP.replace("Middlemarch", "Mid").replace("Blue", "Azure"));
    }
    let mut bench = typing("Mid");
    assert_eq!(bench.save_elsewhere(&MAP.replace("Blue", "Azure")), Reload::Taken);
    restore_onto(&mut bench, MAP);
    assert_eq!((bench.text(), bench.session.editor.endangered()), (MAP.replace("Middlemarch", "Mid"), None));
}

#[test]
fn an_imported_map_that_is_saved_elsewhere_still_finds_its_sources() {
    use marchland::import::{GeoOptions, Origin, Recipe, Source, Tables};
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_string_lossy().into_owned();
    fs::create_dir(path("sub")).unwrap();
    let recipe = Recipe { source: Source::GeoJson("a.json".into(), GeoOptions::default()), tables: Tables::default() };
    let polygon = r#"{"type": "Polygon", "coordinates": [[[0, 0], [9, 0], [9, 9]]]}"#;
    let document = recipe.run(|_| Ok(polygon.into()), |_| {}).unwrap().into_document(&path("w.ron")).unwrap();
    let mut editor = Editor::new(document, true);
    editor.apply([Edit::NameProvince { id: "1".into(), name: Some("One".into()) }]).unwrap();
    editor.save_as(&path("sub/w.ron")).unwrap();
    editor.undo().unwrap();
    editor.save().unwrap();
    assert_eq!(Origin::load(&path("sub/w.seeds"), |name| fs::read(name)).unwrap().sources(), ["../a.json"]);
}

#[test]
fn the_built_in_map_is_saved_with_its_terrain() {
    use crate::worlds::{UNTITLED, built_in, reader};

    let (folder, document) =
        (tempfile::tempdir().unwrap(), Document::load(UNTITLED, reader(&built_in()), None).unwrap());
    let path = folder.path().join("mine.ron");
    Editor::new(document, false).save_as(path.to_str().unwrap()).unwrap();
    let picture = Document::open(path).unwrap().spec().terrain.picture.clone().unwrap();
    assert!(picture.name == "mine.picture.jpg" && built_in().values().any(|bytes| *bytes == picture.bytes));
}

#[test]
fn an_untitled_map_is_recovered_too() {
    let untitled = |text: &str| Session::new(Document::load("untitled.ron", |_| Ok(text.into()), None).unwrap(), false);
    let (mut bench, mut other) = (Bench::new(), untitled("Map(size: (9, 9))"));
    let state = bench.folder.path().join("state");
    bench.session = untitled(MAP);
    bench.stroke(Tool::Paint, 150.0, 150.0);
    Recovery::new(Some(state.clone())).keep(&bench.session.editor).unwrap();
    let mut next = Recovery::new(Some(state));
    let offer = next.offer(&other.editor).unwrap();
    other.restore(&mut next, offer).unwrap();
    assert!(other.editor.is_dirty() && other.editor.document().files() == bench.session.editor.document().files());
}

#[test]
fn save_as_copies_every_file_and_leaves_the_original_and_its_neighbours_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_string_lossy().into_owned();
    ["a/parts", "b"].iter().for_each(|name| fs::create_dir_all(path(name)).unwrap());
    fs::copy("maps/earth.seeds", path("a/w.seeds")).unwrap();
    let main = r#"Map(size: (9000, 9000), include: ["parts/one.ron" /* west */], seed_file: Some("w.seeds"))"#;
    fs::write(path("a/w.ron"), main).unwrap();
    fs::write(path("a/parts/one.ron"), r#"(include: ["../one.ron"], countries: [(id: "r")])"#).unwrap();
    fs::write(path("a/one.ron"), r#"(provinces: [(id: "p", seeds: [(1, 1)])])"#).unwrap();
    fs::write(path("b/copy.one.ron"), "somebody's").unwrap();
    let on_disk = |name: &str| -> Files { Document::open(path(name)).unwrap().files().clone() };
    let lists = |spec: &MapSpec| (spec.countries.clone(), spec.provinces.clone(), spec.shapes.clone());
    let (original, mut editor) = (on_disk("a/w.ron"), Editor::new(Document::open(path("a/w.ron")).unwrap(), true));
    let first = lists(editor.document().spec());
    editor.apply([Edit::SetOwner { provinces: vec!["p".into()], owner: Some("r".into()) }]).unwrap();
    let edited = lists(editor.document().spec());

    assert!(editor.save_as(&path("a/one.ron")).is_err() && editor.save_as(&path("c/w.ron")).is_err());
    for name in ["a/twin.ron", "b/copy.ron"] {
        editor.save_as(&path(name)).unwrap();
        assert!(!editor.is_dirty() && *editor.document().files() == on_disk(name));
        assert!(lists(editor.document().spec()) == edited);
        assert!(on_disk(name).keys().all(|name| !original.contains_key(name)));
    }
    let copy = r#"Map(size: (9000, 9000), include: ["copy-2.one.ron" /* west */], seed_file: "copy.seeds")"#;
    assert_eq!(fs::read_to_string(path("b/copy.ron")).unwrap(), copy);
    editor.undo().unwrap();
    editor.save().unwrap();
    assert!(lists(Document::open(path("b/copy.ron")).unwrap().spec()) == first && on_disk("a/w.ron") == original);
    assert_eq!(fs::read_to_string(path("b/copy.one.ron")).unwrap(), "somebody's");
}

#[test]
fn a_map_restored_over_a_mod_is_not_replaced_unasked_when_the_mod_reloads() {
    let load = |text: &str| crate::worlds::untitled(&crate::worlds::alone(text.as_bytes())).unwrap();
    let mut editor = Editor::of_unsaved(load(&red_middle(MAP)));
    assert_eq!(editor.reload(load(MAP)), Reload::Conflict);
    editor.resolve(true);
    assert_eq!(editor.document().files(), load(&red_middle(MAP)).files());
}
