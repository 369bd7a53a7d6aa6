mod drawing;
mod files;

use std::fs;

use marchland::{Rgba, glam::dvec2};

use super::*;

const MAP: &str = r##"// Three in a row.
Map(
    size: (300, 100),
    countries: [(id: "r", color: "#f00"), (id: "b", name: "Blue")],
    provinces: [
        (id: "w", owner: "r", seeds: [(50, 50)]), // the west
        (id: "m", name: "Middlemarch", owner: "b", seeds: [(150, 50)]),
        (id: "e", owner: "b", seeds: [(250, 50)]),
    ],
)
"##;

struct Bench {
    session: Session,
    path: std::path::PathBuf,
    folder: tempfile::TempDir,
}

impl Bench {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("map.ron");
        fs::write(&path, MAP).unwrap();
        let mut bench = Self { session: Session::new(Document::open(&path).unwrap(), true), path, folder };
        bench.wait(0.0);
        bench
    }

    fn wait(&mut self, seconds: f64) {
        self.session.advance(seconds, dvec2(300.0, 100.0)).unwrap();
    }

    fn stroke(&mut self, tool: Tool, from: f64, to: f64) {
        self.session.tools.tool = tool;
        self.session.press(at(from), false).unwrap();
        self.session.drag(at(to)).unwrap();
        self.session.release().unwrap();
    }

    fn text(&self) -> String {
        String::from_utf8(self.session.editor.document().files().values().next().unwrap().to_vec()).unwrap()
    }

    fn holder(&self, x: f64) -> &str {
        let map = self.session.stage.map();
        map.holder_at(at(x).map_pos, self.session.clock.time).map_or("-", |id| &map.country(id).unwrap().id)
    }

    fn save_elsewhere(&mut self, text: &str) -> Reload {
        fs::write(&self.path, text).unwrap();
        self.session.with_editor(|editor| Ok(editor.reload(Document::open(&self.path)?))).unwrap()
    }
}

fn at(x: f64) -> Pointer {
    Pointer { map_pos: dvec2(x, 50.0), units_per_px: 1.0 }
}

#[test]
fn a_stroke_plays_as_a_conquest_and_is_one_step_of_undo() {
    let mut bench = Bench::new();
    bench.stroke(Tool::Paint, 120.0, 280.0);
    assert_eq!(bench.text(), MAP.replace(r#"owner: "b""#, r#"owner: "r""#));
    bench.wait(0.4);
    assert_eq!([bench.holder(105.0), bench.holder(195.0)], ["r", "b"]);
    bench.wait(1.0);
    assert_eq!(bench.holder(295.0), "r");
    bench.session.with_editor(Editor::undo).unwrap();
    assert!(bench.text() == MAP && !bench.session.editor.is_dirty());
    bench.session.with_editor(Editor::redo).unwrap();
    bench.session.editor.save().unwrap();
    assert_eq!(fs::read_to_string(&bench.path).unwrap(), bench.text());
}

#[test]
fn an_owner_edited_in_the_file_is_conquered_while_paused_and_all_else_stays() {
    let mut bench = Bench::new();
    bench.session.clock.scrub_to(7.0);
    bench.session.go_to(bench.session.search("MIDDLE").best[0].0.clone());
    bench.wait(9.0);
    let view = bench.session.camera.view(1.0);
    assert_eq!(bench.save_elsewhere(&MAP.replacen(r#"owner: "b""#, r#"owner: "r""#, 1)), Reload::Taken);
    bench.wait(0.4);
    assert_eq!([bench.holder(105.0), bench.holder(195.0)], ["r", "b"]);
    assert_eq!((bench.session.clock.time, bench.session.camera.view(1.0)), (7.0, view));
    assert_eq!(bench.session.selection, Some(Subject::province("m")));
}

#[test]
fn unsaved_edits_outlast_a_change_on_disk() {
    let mut bench = Bench::new();
    bench.stroke(Tool::Seeds, 252.0, 270.0);
    assert_eq!(bench.save_elsewhere(&MAP.replace("Three", "3")), Reload::Merged);
    let mine = MAP.replace("Three", "3").replace("(250, 50)", "(270, 50)");
    assert_eq!(bench.text(), mine);

    let theirs = MAP.replace(r#""e""#, r#""east""#);
    assert_eq!(bench.save_elsewhere(&theirs), Reload::Conflict);
    assert!(bench.text() == mine && bench.session.editor.endangered().is_some());
    bench.session.editor.resolve(false);
    assert!(bench.text() == theirs && !bench.session.editor.is_dirty());
    bench.session.editor.undo().unwrap();
    assert_eq!(bench.text(), mine);
    assert!(bench.session.editor.endangered().is_some());
}

#[test]
fn a_recorded_conquest_plays_loops_and_scrubs_back() {
    let mut bench = Bench::new();
    bench.session.clock.scrub_to(3.0);
    bench.stroke(Tool::Conquer, 150.0, 150.0);
    assert!(bench.text().contains(r#"(at: 3, duration: 2, provinces: ["m"], to: "r")"#));
    bench.wait(1.0);
    assert_eq!([bench.holder(105.0), bench.holder(195.0)], ["r", "b"]);
    bench.session.clock.loops = true;
    bench.wait(9.0);
    assert_eq!((bench.session.clock.time, bench.holder(195.0)), (5.0, "r"));
    bench.wait(9.0);
    assert_eq!((bench.session.clock.time, bench.holder(105.0)), (0.0, "b"));
}

#[test]
fn a_conquest_stays_on_its_side_of_every_other_change() {
    let history = r#"history: [(at: 1939.6685, provinces: ["m"], to: None)], size:"#;
    for (time, written, last) in
        [(1939.6658, "1939.6658,", "-"), (1939.6684999, "1939.6684999,", "-"), (1939.671234567, "1939.671235,", "r")]
    {
        let mut bench = Bench::new();
        bench.save_elsewhere(&MAP.replace("size:", history));
        bench.session.clock.scrub_to(time);
        bench.stroke(Tool::Conquer, 150.0, 150.0);
        assert!(bench.text().contains(&format!("at: {written}")), "{}", bench.text());
        bench.session.clock.scrub_to(1950.0);
        assert_eq!(bench.holder(150.0), last);
    }
}

#[test]
fn countries_that_are_added_keep_their_colours_as_land_is_painted() {
    let mut bench = Bench::new();
    let colors = |bench: &Bench| Vec::from_iter(bench.session.map().countries().skip(2).map(|(_, added)| added.color));
    (0..3).for_each(|_| bench.session.add_country().unwrap());
    let first = colors(&bench);
    assert!(first[0] != first[1] && first[1] != first[2] && first[0] != first[2]);
    for (brush, x) in [("country3", 150.0), ("country2", 250.0), ("country1", 50.0)] {
        bench.session.tools.brush = Some(brush.into());
        bench.stroke(Tool::Paint, x, x);
        assert_eq!(colors(&bench), first);
    }
}

#[test]
fn borders_follow_a_seed_while_it_is_dragged() {
    let mut bench = Bench::new();
    bench.session.tools.tool = Tool::Seeds;
    bench.session.press(at(50.0), false).unwrap();
    bench.session.drag(at(130.0)).unwrap();
    assert_eq!((bench.holder(135.0), bench.text().as_str()), ("r", MAP));
    bench.session.drag(at(150.0)).unwrap();
    bench.session.release().unwrap();
    bench.session.click(at(20.0), false).unwrap();
    assert!(bench.text().contains("seeds: [(130, 50), (20, 50)]), // the west"));
    bench.session.right_click(at(131.0)).unwrap();
    assert_eq!(bench.text(), MAP.replace("(50, 50)", "(20, 50)"));
}

#[test]
fn each_drag_through_colours_is_one_step_and_a_rename_keeps_the_selection() {
    let mut bench = Bench::new();
    bench.session.select(Some(Subject::Country("r".into())));
    let paint = |code| Edit::SetColor { id: "r".into(), color: Rgba::hex(code) };
    for drag in [[0x111111, 0x222222], [0x333333, 0x444444]] {
        drag.into_iter().for_each(|code| bench.session.editor.drag(paint(code)).unwrap());
        bench.session.editor.end_drag();
    }
    [0x555555, 0x666666].into_iter().for_each(|code| bench.session.edit(paint(code)).unwrap());
    for color in ["#555555", "#444444", "#222222", "#f00"] {
        bench.session.with_editor(Editor::undo).unwrap();
        assert_eq!(bench.text(), MAP.replace("#f00", color));
    }
    assert_eq!(bench.text(), MAP);
    bench.session.edit(Edit::RenameCountry { id: "r".into(), new_id: "red".into() }).unwrap();
    assert_eq!((bench.holder(50.0), bench.session.tools.brush.as_deref()), ("red", Some("red")));
    assert_eq!(bench.session.selection, Some(Subject::Country("red".into())));
}

#[test]
fn zooming_keeps_the_point_under_the_cursor() {
    let (mut bench, cursor) = (Bench::new(), dvec2(100.0, 30.0));
    let before = bench.session.camera.map_pos(cursor).unwrap();
    bench.session.camera.zoom(3.0, cursor);
    for _ in 0..9 {
        bench.wait(0.03);
        assert!(bench.session.camera.map_pos(cursor).unwrap().distance(before) < 1e-9);
    }
}

#[test]
fn tilted_and_on_the_globe_the_ground_stays_under_the_cursor() {
    let (map, size) = (marchland::Map::open("maps/tutorial.ron").unwrap(), DVec2::new(800.0, 600.0));
    let (mut camera, cursor) = (Camera::default(), DVec2::new(450.0, 260.0));
    let rest = |camera: &mut Camera| camera.update(&map, size, 10.0);
    rest(&mut camera);
    camera.swing(DVec2::new(35.0, 50.0));
    for _ in 0..3 {
        rest(&mut camera);
        let ground = camera.map_pos(cursor).unwrap();
        camera.zoom(1.6, cursor);
        rest(&mut camera);
        camera.drag(cursor, DVec2::new(-30.0, 20.0));
        assert!(camera.projection()(ground).unwrap().as_dvec2().distance(DVec2::new(420.0, 280.0)) < 0.3);
        let middle = camera.map_pos(size / 2.0).unwrap();
        camera.toggle_globe();
        assert!(camera.map_pos(size / 2.0).unwrap().distance(middle) < 1e-3);
    }
}
