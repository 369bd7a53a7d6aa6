//! The tools that draw, and what the panels rest on.

use marchland::{Attribute, Kind, edit::Entry, glam::Vec2};

use super::*;

impl Bench {
    fn draw(&mut self, tool: Tool, points: &[(f64, f64)]) {
        let pointer = |&(x, y): &(f64, f64)| Pointer { map_pos: dvec2(x, y), units_per_px: 1.0 };
        self.session.tools.tool = tool;
        self.session.press(pointer(&points[0]), false).unwrap();
        points[1..].iter().for_each(|point| self.session.drag(pointer(point)).unwrap());
        self.session.release().unwrap();
    }

    fn province(&self, x: f64, y: f64) -> &str {
        let map = self.session.stage.map();
        &map.province(map.province_at(dvec2(x, y)).unwrap()).unwrap().id
    }

    fn undo(&mut self) {
        self.session.with_editor(Editor::undo).unwrap();
    }
}

#[test]
fn the_map_follows_the_brush_and_the_stroke_is_one_step_that_can_be_given_up() {
    let mut bench = Bench::new();
    bench.session.tools.tool = Tool::Brush;
    for ends in [false, true] {
        bench.session.press(at(90.0), false).unwrap();
        bench.session.drag(at(140.0)).unwrap();
        bench.wait(0.0);
        assert_eq!((bench.province(150.0, 50.0), bench.province(150.0, 70.0), bench.text().as_str()), ("w", "m", MAP));
        if ends {
            bench.session.release().unwrap()
        } else {
            bench.session.cancel()
        }
        assert_eq!(bench.province(150.0, 50.0), if ends { "w" } else { "m" });
    }
    bench.undo();
    assert!(bench.text() == MAP && !bench.session.editor.is_dirty() && !bench.session.editor.can_undo());
}

#[test]
fn a_map_from_nothing_gets_a_sea_islands_a_cut_and_a_merge() {
    let mut bench = Bench::new();
    bench.save_elsewhere("Map(size: (300, 100))");
    bench.draw(Tool::Found, &[(20.0, 20.0), (120.0, 20.0), (120.0, 80.0), (20.0, 80.0)]);
    // This one starts at sea, and so leaves the first as it is.
    bench.draw(Tool::Found, &[(200.0, 30.0), (200.0, 70.0), (90.0, 70.0), (90.0, 30.0)]);
    bench.draw(Tool::Cut, &[(50.0, 5.0), (50.0, 95.0)]);
    let row = |bench: &Bench| [5.0, 30.0, 100.0, 150.0].map(|x| bench.province(x, 50.0).to_owned());
    assert_eq!(row(&bench), ["sea", "p1-1", "p1", "p2"]);
    assert_eq!(bench.session.editor.document().spec().provinces[0].kind, Kind::Sea);

    bench.session.tools.tool = Tool::Select;
    [(150.0, false), (100.0, true)].into_iter().for_each(|(x, adds)| bench.session.click(at(x), adds).unwrap());
    bench.session.edit(bench.session.merger().unwrap()).unwrap();
    assert_eq!(row(&bench), ["sea", "p1-1", "p2", "p2"]);
    bench.session.editor.save().unwrap();
    assert_eq!(Document::open(&bench.path).unwrap().files(), bench.session.editor.document().files());
    (0..4).for_each(|_| bench.undo());
    assert_eq!(bench.text(), "Map(size: (300, 100))");
}

#[test]
fn drawing_on_a_map_leaves_a_copy_of_it_and_a_stranger_s_seed_file_alone() {
    let mut bench = Bench::new();
    let path = |name: &str| bench.path.with_file_name(name);
    let (stranger, copy) = (path("map.seeds"), path("copy.ron"));
    fs::write(&stranger, "somebody's").unwrap();
    bench.stroke(Tool::Brush, 90.0, 140.0);
    assert_eq!(bench.session.editor.endangered(), None);
    bench.session.editor.save().unwrap();
    assert_eq!(fs::read(&stranger).unwrap(), b"somebody's");

    fs::copy(&bench.path, &copy).unwrap();
    let before = Document::open(&copy).unwrap();
    bench.stroke(Tool::Brush, 140.0, 240.0);
    bench.session.editor.save().unwrap();
    assert_eq!(Document::open(&copy).unwrap().files(), before.files());
    assert_eq!(Document::open(&bench.path).unwrap().files(), bench.session.editor.document().files());
}

#[test]
fn a_stroke_and_values_of_many_provinces_are_made_again_on_a_file_that_has_changed() {
    let mut bench = Bench::new();
    bench.stroke(Tool::Brush, 90.0, 140.0);
    let faith = |id: &str| Edit::SetAttribute {
        id: id.into(),
        name: "faith".into(),
        value: Some(Attribute::Text("sun".into())),
    };
    bench.session.edit(Edit::Together(vec![faith("w"), faith("e")])).unwrap();
    let mine = bench.text();
    assert_eq!(bench.save_elsewhere(&MAP.replace("Blue", "Azure")), Reload::Merged);
    assert_eq!((bench.text(), bench.province(150.0, 50.0)), (mine.replace("Blue", "Azure"), "w"));
}

#[test]
fn conquering_one_s_own_land_records_nothing() {
    let mut bench = Bench::new();
    bench.stroke(Tool::Conquer, 20.0, 60.0);
    assert!(!bench.session.editor.can_undo());
    bench.stroke(Tool::Conquer, 20.0, 160.0);
    assert!(bench.text().contains(r#"provinces: ["m"]"#));
}

#[test]
fn places_and_rivers_are_added_moved_and_deleted() {
    let mut bench = Bench::new();
    bench.session.tools.tool = Tool::Place;
    bench.session.click(at(40.0), false).unwrap();
    bench.stroke(Tool::Place, 42.0, 70.0);
    assert_eq!(bench.session.selection, Some(Subject::Entry(Entry::Place(bench.session.map().places()[0].clone()))));
    assert_eq!(bench.session.map().places()[0].at, Vec2::new(70.0, 50.0));
    bench.session.right_click(at(72.0)).unwrap();
    assert!(bench.session.map().places().is_empty());

    bench.stroke(Tool::Path, 100.0, 200.0);
    bench.session.click(at(150.0), false).unwrap();
    bench.draw(Tool::Path, &[(150.0, 50.0), (150.0, 20.0)]);
    bench.session.right_click(at(100.0)).unwrap();
    assert_eq!(bench.session.map().paths()[0].points, [Vec2::new(150.0, 20.0), Vec2::new(200.0, 50.0)]);
}

#[test]
fn search_folds_accents_tells_namesakes_apart_and_counts_the_rest() {
    let mut bench = Bench::new();
    let more = String::from_iter((0..20).map(|number| format!(r#"(id: "x{number}", name: "Łódź", owner: "b"), "#)));
    bench.save_elsewhere(
        &MAP.replace(r#"(id: "e""#, &format!(r#"{more}(id: "e""#)).replace(r#""w","#, r#""w", name: "Łódź","#),
    );
    let found = bench.session.search(" LODZ");
    assert_eq!((found.best.len(), found.more), (12, 9));
    assert_eq!([&found.best[0].2, &found.best[1].2], ["r, w", "Blue, x0"]);
}
