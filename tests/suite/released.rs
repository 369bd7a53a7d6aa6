//! The files in `tests/released` were saved by version 0.1.0. Every later one must open them whole, so never rewrite them.

use marchland::{Attribute, ChangeId, Kind, Map, Relation, Rgba, Save, Style, glam::vec2};

fn holders<const N: usize>(map: &Map, time: f64, xs: [f32; N]) -> [&str; N] {
    xs.map(|x| map.holder_at(vec2(x, map.size().y / 2.0), time).map_or("-", |id| &map.country(id).unwrap().id))
}

#[test]
fn the_map_opens() {
    let map = Map::open("tests/released/map.ron").unwrap();
    let [a, b, sea] = ["a", "b", "4"].map(|id| map.find_province(id).unwrap());
    let [red, blue] = ["red", "blue"].map(|id| map.find_country(id).unwrap());
    assert_eq!((map.wraps(), map.timeline().start, map.history_span()), (true, 1444.0, Some(1450.0..=1458.0)));
    assert_eq!(holders(&map, 1454.0, [50.0, 110.0, 190.0, 250.0, 350.0]), ["red", "red", "blue", "blue", "-"]);
    assert_eq!((map.province(sea).unwrap().kind, map.occupier(b)), (Kind::Sea, Some(red)));
    assert_eq!(map.province(a).unwrap().attributes["people"], Attribute::Number(1200.0));
    assert_eq!([1450.0, 1461.0].map(|time| map.relation(red, blue, time)), [Some(Relation::War), None]);
}

#[test]
fn the_import_opens_with_its_seed_file() {
    let map = Map::open("tests/released/imported.ron").unwrap();
    let [west, east] = ["w", "e"].map(|id| map.area(map.find_province(id).unwrap()));
    assert_eq!(holders(&map, 0.0, [0.55, 0.65].map(|share| share * map.size().x)), ["red", "blue"]);
    assert!((west / east - 110.0 / 90.0).abs() < 0.01, "{west} {east}");
}

#[test]
fn the_style_opens() {
    let style = Style::open("tests/released/style.ron").unwrap();
    assert_eq!((style.war_border.dash, style.grain, style.mode_fill, style.fonts.len()), (6.0, 0.25, 0.75, 1));
    assert_eq!((style.palette[1], style.sea), (Rgba::hex(0x0000cc), Rgba::hex(0x9dbbd0)));
}

/// Each file is a game's own: the save, a siege's id and the time. So the save must also end where it should.
#[test]
fn the_saves_open_with_and_without_field_names() {
    let games: [(Save, ChangeId, f64); 2] = [
        ron::from_str(include_str!("../released/game.ron")).unwrap(),
        postcard::from_bytes(include_bytes!("../released/game.postcard")).unwrap(),
    ];
    for (save, siege, time) in games {
        let written_again: Save = postcard::from_bytes(&postcard::to_allocvec(&save).unwrap()).unwrap();
        let mut map = Map::open("tests/released/map.ron").unwrap();
        assert!(written_again == save && map.restore(&save).unwrap().is_empty());
        let ([rebels, blue], c) =
            (["rebels", "blue"].map(|id| map.find_country(id).unwrap()), map.find_province("c").unwrap());
        assert_eq!(holders(&map, time, [50.0, 210.0, 290.0]), ["rebels", "blue", "rebels"]);
        assert_eq!((time, map.country(rebels).unwrap().color), (1454.0, Rgba::hex(0x20a040)));
        assert_eq!((map.occupier(c), map.relation(rebels, blue, time)), (Some(rebels), Some(Relation::Alliance)));
        map.commit(siege, time, 0.0).unwrap();
        assert_eq!(map.owner(c, time), Some(rebels));
    }
}
