//! Lieges, groups, highlights, crossings and layers. In these maps a unit is a pixel.

use macroquad::math::Rect;
use marchland::{
    CountryId, CountrySpec, Error, Gpu, Group, Groups, Layer, Map, MapMode, Outline, ProvinceId, Relation, Renderer,
    Rgba, Style, View,
    glam::{dvec2, uvec2, vec2},
};

use crate::kit::*;

const COLORS: [[u8; 3]; 5] = [[255, 0, 0], [0, 0, 255], [255, 0, 255], [0, 255, 255], [255, 255, 0]];
const GREEN: [u8; 3] = [0, 255, 0];

/// Five countries side by side, A to E, each 100 wide. B and C are vassals of A, and D of C.
fn text(more: &str) -> String {
    let country = |(at, liege): (usize, &str)| {
        let (id, [red, green, blue]) = (&"ABCDE"[at..=at], COLORS[at]);
        format!(r##"(id: "{id}", name: "{id}{id}{id}", color: "#{red:02x}{green:02x}{blue:02x}", liege: {liege}),"##)
    };
    let countries = String::from_iter(["None", "\"A\"", "\"A\"", "\"C\"", "None"].into_iter().enumerate().map(country));
    let province = |at: usize| {
        let (owner, duchy, x) = (&"ABCDE"[at..=at], ["West", "East"][at / 3], 50 + 100 * at);
        format!(r#"(id: {at}, owner: "{owner}", attributes: {{"duchy": "{duchy}"}}, seeds: [({x}, 50)]),"#)
    };
    format!(
        "(size: (500, 100),\ncountries: [{countries}],\nprovinces: [{}],\n{more})",
        String::from_iter((0..5).map(province))
    )
}

fn row(more: &str) -> (Map, [CountryId; 5], [ProvinceId; 5]) {
    let map = Map::from_ron(&text(more)).unwrap();
    let countries = ["A", "B", "C", "D", "E"].map(|id| map.find_country(id).unwrap());
    let provinces = std::array::from_fn(|at| map.find_province(&at.to_string()).unwrap());
    (map, countries, provinces)
}

fn view() -> View {
    View::of_rect(dvec2(0.0, 0.0), dvec2(500.0, 100.0), uvec2(500, 100))
}

fn styled(fields: &str) -> Renderer {
    renderer(&format!(
        r##"(base: Plain, country_border: (width: 8), vassal_border: (width: 2, color: "#000"), {fields})"##
    ))
}

fn line(renderer: &mut Renderer, map: &Map, time: f64) -> Vec<[u8; 3]> {
    picture(renderer, map, time, &view()).pixels[50 * 500..][..500]
        .iter()
        .map(|&[red, green, blue, _]| [red, green, blue])
        .collect()
}

/// Of the black lines between the five.
fn widths(line: &[[u8; 3]]) -> [usize; 4] {
    [100, 200, 300, 400].map(|x| line[x - 9..x + 9].iter().filter(|pixel| **pixel == [0; 3]).count())
}

const HISTORY: &str = r##"country_history: [(at: 5, country: "C", liege: None), (at: 9, country: "E", liege: "D"),
    (at: 9, country: "C", name: "Greater C", color: "#0f0")]"##;

#[test]
fn a_realm_has_one_bold_border_and_it_can_be_scrubbed() {
    let ((map, [a, _, c, d, e], _), mut renderer) = (row(HISTORY), styled(""));
    for (time, expected) in [(9.0, [2, 8, 2, 2]), (5.0, [2, 8, 2, 8]), (0.0, [2, 2, 2, 8])] {
        assert_eq!(widths(&line(&mut renderer, &map, time)), expected, "at {time}");
    }
    assert_eq!([map.realm(d, 0.0), map.realm(d, 5.0), map.realm(e, 9.0)], [a, c, c]);
    assert_eq!((Vec::from_iter(map.vassals(d, 9.0)), map.history_span()), (vec![e], Some(5.0..=9.0)));
    assert_eq!([8.0, 9.0].map(|time| map.country_name(c, time).unwrap()), ["CCC", "Greater C"]);
    assert_eq!([8.0, 9.0].map(|time| line(&mut renderer, &map, time)[250]), [COLORS[2], GREEN]);
}

#[test]
fn independence_and_a_new_colour_fade_in() {
    let (map, mut renderer) = (row(HISTORY).0, styled(""));
    line(&mut renderer, &map, 0.0);
    renderer.step_fades(0.1);
    let begun = line(&mut renderer, &map, 9.0);
    assert!(renderer.is_fading() && (20..120).contains(&begun[250][1]), "{:?}", begun[250]);
    assert!(begun[199] == [0; 3] && (60..200).contains(&begun[197][2]), "{:?}", &begun[195..205]);
    renderer.step_fades(1.0);
    assert!(widths(&line(&mut renderer, &map, 9.0)) == [2, 8, 2, 2] && !renderer.is_fading());
}

#[test]
fn from_afar_a_realm_has_its_top_countrys_colour_and_closer_in_its_vassals_show() {
    // A's realm is 200 across, and C's part of it 141.
    for (size, expected) in [(250, [0, 0, 0, 0, 4]), (170, [0, 1, 2, 2, 4]), (100, [0, 1, 2, 3, 4])] {
        let line = line(&mut styled(&format!("realm_size: {size}")), &row("").0, 0.0);
        assert_eq!([50, 150, 250, 350, 450].map(|x| line[x]), expected.map(|country| COLORS[country]));
    }
    let has_name_across_a_border = |size: u32| {
        let mut renderer = styled(&format!("realm_size: {size}, country_names: (size: 200)"));
        let names = renderer.snapshot(&row("").0, 0.0, &view(), Layer::Names).unwrap().pixels;
        (0..500 * 100).any(|at| names[at][3] > 0 && (at % 500 + 2) % 100 < 4)
    };
    assert!(has_name_across_a_border(250) && !has_name_across_a_border(100));
}

#[test]
fn nobody_is_ever_their_own_liege() {
    let circle = r#"country_history: [(at: 3, country: "A", liege: "D")]"#;
    assert_mentions(Map::from_ron(&text(circle)).unwrap_err(), &["map.ron:4:", "`A` its own liege"]);
    row(r#"country_history: [(at: 3, country: "A", liege: "B"), (at: 3, country: "B", liege: None)]"#);
    let (mut map, [a, b, c, d, e], _) = row(HISTORY);
    // At 6 this makes no circle, but from 9 on it would.
    assert!(matches!(map.set_liege(c, e, 6.0), Err(Error::LiegeCircle(country)) if country == c));
    assert!(map.set_liege(a, d, 4.0).is_err() && map.set_liege(b, b, 4.0).is_err() && map.set_liege(a, d, 5.0).is_ok());
}

#[test]
fn a_campaign_replays_is_saved_and_outlasts_a_reload() {
    let (mut map, [a, b, c, _, e], [first, ..]) = row("");
    map.set_liege(b, None, 2.0).and(map.set_country_name(b, "Free B", 2.0)).unwrap();
    map.set_relation_at(a, b, Relation::War, 2.0).and(map.set_relation_at(b, a, None, 4.0)).unwrap();
    map.set_occupier_at(first, b, 3.0).and(map.set_country_color(e, Rgba::hex(0x123456), 3.0)).unwrap();
    let (mut restored, mut reloaded) = (row("").0, map.clone());
    restored.restore(&postcard::from_bytes(&postcard::to_allocvec(&map.save()).unwrap()).unwrap()).unwrap();
    reloaded.reload(row(HISTORY).0).unwrap();
    assert_eq!(reloaded.liege(c, 5.0), None);
    for map in [map, restored, reloaded] {
        let at = |time: f64| {
            (map.liege(b, time), map.country_name(b, time), map.relation(a, b, time), map.occupier_at(first, time))
        };
        assert_eq!(at(1.0), (Some(a), Some("BBB"), None, None));
        assert_eq!(at(3.0), (None, Some("Free B"), Some(Relation::War), Some(b)));
        assert_eq!((at(4.0).2, map.country_color(e, 3.0)), (None, Some(Rgba::hex(0x123456))));
    }
}

#[test]
fn a_removed_country_leaves_nothing_behind_and_the_others_keep_their_ids() {
    let (mut map, [a, _, c, d, e], provinces) = row("");
    let add = |map: &mut Map, id: &str| {
        map.add_country(&CountrySpec { id: id.into(), liege: Some("A".into()), ..Default::default() })
    };
    let [rebels, league] = ["rebels", "league"].map(|id| add(&mut map, id).unwrap());
    let siege = map.besiege(&[provinces[0]], c, 0.0, None).unwrap();
    map.set_occupier(provinces[4], c).and(map.remove_country(c)).and(map.remove_country(rebels)).unwrap();
    let mut restored = row("").0;
    assert!(restored.restore(&map.save()).unwrap().is_empty());
    for mut map in [map, restored] {
        assert_eq!((map.owner(provinces[2], 0.0), map.liege(d, 0.0), map.occupier(provinces[4])), (None, None, None));
        assert!(matches!(map.set_owner(provinces[0], c), Err(Error::UnknownCountry(_))));
        assert!(
            matches!(map.cancel(siege), Err(Error::UnknownChange(_)))
                && matches!(add(&mut map, "E"), Err(Error::IdInUse(_)))
        );
        assert_eq!((map.find_country("E"), map.liege(league, 0.0), map.countries().len()), (Some(e), Some(a), 5));
        assert_eq!(add(&mut map, "C").unwrap().index(), rebels.index());
        assert_eq!(line(&mut styled(""), &map, 0.0)[450], COLORS[4]);
    }
}

#[test]
fn after_a_load_the_conquests_can_be_listed() {
    let (mut map, [a, b, ..], provinces) = row("");
    let (siege, march) =
        (map.besiege(&provinces[1..3], a, 0.0, None).unwrap(), map.transfer(&[provinces[4]], b, 1.0, 4.0).unwrap());
    map.set_progress(siege, 0.3).unwrap();
    let mut loaded = row("").0;
    loaded.restore(&map.save()).unwrap();
    let listed = |time: f64| {
        Vec::from_iter(loaded.conquests(time).map(|it| (it.id, it.provinces.len(), it.to, it.progress, it.is_siege)))
    };
    assert_eq!(listed(2.0), [(siege, 2, Some(a), 0.3, true), (march, 1, Some(b), 0.25, false)]);
    assert_eq!((listed(5.0).len(), loaded.conquest(march, 9.0).unwrap().progress), (1, 1.0));
}

#[test]
fn any_table_stands_in_for_the_countries() {
    let (map, mut renderer) =
        (row(HISTORY).0, styled(r##"province_border: (width: 0), categories: {"east": "#0f0"}"##));
    let holders = |renderer: &mut Renderer| {
        [50, 150, 250, 350, 450].map(|x| numbers(renderer, &map, 9.0, &view(), Layer::Countries)[x])
    };
    renderer.set_groups(&Groups::realms());
    assert_eq!((holders(&mut renderer), widths(&line(&mut renderer, &map, 9.0))), ([1, 1, 3, 3, 3], [0, 8, 0, 0]));
    renderer.set_groups(&Groups::by_attribute(&map, "duchy", renderer.style()).unwrap());
    let drawn = line(&mut renderer, &map, 9.0);
    assert_eq!((holders(&mut renderer), widths(&drawn), drawn[450]), ([2, 2, 2, 1, 1], [0, 0, 8, 0], GREEN));
    assert_eq!(numbers(&mut renderer, &map, 9.0, &view(), Layer::Distance)[50 * 500 + 279].div_ceil(128), 41);
    assert!(Groups::new(&map, vec![Group::default()], |province| Some(province.index())).is_err());
    renderer.set_groups(&Groups::default());
    assert_eq!(holders(&mut renderer), [1, 2, 3, 4, 5]);
}

#[test]
fn hundreds_of_highlights_each_have_their_own_outline_and_wash() {
    let seeds = Vec::from_iter((0..300).map(|at| vec2((at % 30) as f32, (at / 30) as f32) * 16.0 + 8.0));
    let map = Map::new(&marchland::MapSpec { size: vec2(480.0, 160.0), ..spec(&seeds, 1) }).unwrap();
    let (mut renderer, ids) = (renderer("(base: Plain)"), Vec::from_iter(map.provinces().map(|(id, _)| id)));
    let color = |at: usize, blue: u8| Rgba([at as u8, (at >> 8) as u8, blue, 255]);
    for (at, &id) in ids.iter().enumerate() {
        renderer.highlight(&at.to_string(), id, Outline::new(4.0, color(at, 0)).with_fill(color(at, 200))).unwrap();
    }
    renderer.highlight("0", None::<ProvinceId>, Outline::default()).unwrap();
    let pixels = picture(&mut renderer, &map, 0.0, &View::of_whole(map.size(), uvec2(480, 160))).pixels;
    for at in (1..300).filter(|at| at % 30 > 0) {
        // Its western edge is also that of the one before, which it lies over.
        let row = &pixels[(at / 30 * 16 + 8) * 480 + at % 30 * 16..];
        assert_eq!([row[0], row[8]], [color(at, 0).0, color(at, 200).0], "highlight {at}");
    }
    assert_ne!(pixels[8 * 480 + 8], color(0, 200).0);
    assert!(renderer.highlight("wide", ids[0], Outline::new(f32::NAN, Rgba::CLEAR)).is_err());
}

#[test]
fn a_highlight_pulses_and_fog_hides_the_fronts_under_it() {
    let ((mut map, [a, ..], provinces), mut renderer) = (row(""), styled("fog: (grey: 0, color: \"#00000000\")"));
    renderer.highlight("goal", provinces[4], Outline::default().with_fill(Rgba::hex(0)).with_pulse(1.0)).unwrap();
    let reds = [0.0, 0.5, 0.5].map(|seconds| {
        renderer.step_fades(seconds);
        line(&mut renderer, &map, 0.0)[450][0]
    });
    assert!(reds[0] == 0 && reds[1] > 100 && reds[2] == 0 && renderer.is_fading(), "{reds:?}");

    let peace = line(&mut renderer, &map, 0.0);
    let siege = map.besiege(&[provinces[1]], a, 0.0, None).unwrap();
    map.set_progress(siege, 0.5).unwrap();
    assert_eq!(line(&mut renderer, &map, 1.0)[120], COLORS[0]);
    renderer.set_fog([provinces[1]]);
    assert!(line(&mut renderer, &map, 1.0) == peace);
}

#[test]
fn a_crossing_is_a_dashed_link_and_makes_no_neighbours() {
    let (map, _, provinces) = row(r#"crossings: [(3, 0), ["0", 3]]"#);
    assert_eq!((map.crossings(provinces[0]), map.neighbours(provinces[0])), (&provinces[3..4], &provinces[1..2]));
    assert_eq!(map.crossing_ends(provinces[3], provinces[0]).unwrap().map(|end| end.x), [300.0, 100.0]);
    let way = map.way(provinces[3], provinces[0]).unwrap();
    assert_eq!([way[0], way[3]].map(Some), [3, 0].map(|at| map.anchor(provinces[at])));
    assert_eq!(way[1..3], map.crossing_ends(provinces[3], provinces[0]).unwrap());
    let y = map.crossing_ends(provinces[0], provinces[3]).unwrap()[0].y as usize;
    let pixels =
        picture(&mut styled(r##"crossing: (width: 4, color: "#0f0", dash: 6, gap: 4)"##), &map, 0.0, &view()).pixels;
    let inked = Vec::from_iter(pixels[y * 500..][..500].iter().map(|pixel| pixel[..3] == GREEN));
    assert!(
        (20..=22).contains(&inked.chunk_by(|a, b| a == b).filter(|run| run[0]).count()) && !inked[..90].contains(&true)
    );
    assert_mentions(Map::from_ron(&text("crossings: [(1, 7)]")).unwrap_err(), &["map.ron:4:", "unknown province `7`"]);
}

#[test]
fn the_ground_and_the_names_make_the_picture_and_names_keep_out_of_a_rectangle() {
    let (map, mut renderer) = (row("").0, styled("country_names: (size: 60)"));
    let [whole, ground, names] = [Layer::Map, Layer::Ground, Layer::Names]
        .map(|layer| renderer.snapshot(&map, 0.0, &view(), layer).unwrap().pixels);
    assert!((0..500 * 100).all(|at| whole[at] == ground[at] || names[at][3] > 0) && whole != ground);
    let ink_in = |names: &[[u8; 4]], ys: std::ops::Range<usize>| {
        ys.flat_map(|y| &names[y * 500..][..100]).filter(|pixel| pixel[3] > 0).count()
    };
    assert!(ink_in(&names, 0..55) > 100);
    renderer.keep_clear([Rect::new(0.0, 0.0, 100.0, 55.0)]);
    let moved = renderer.snapshot(&map, 0.0, &view(), Layer::Names).unwrap().pixels;
    assert!(ink_in(&moved, 0..55) == 0 && ink_in(&moved, 55..100) > 100);
    renderer.keep_clear([]);
    assert!(renderer.snapshot(&map, 0.0, &view(), Layer::Names).unwrap().pixels == names);
}

#[test]
fn nothing_compiles_after_the_first_frame() {
    let ((mut map, [a, b, ..], provinces), gpu) = (row(""), Gpu::headless().unwrap());
    let mut renderer = Renderer::with_gpu(&gpu, Style::default()).unwrap();
    line(&mut renderer, &map, 0.0);
    let compiled = gpu.programs_compiled();
    map.set_relation(a, b, Relation::War).and(map.set_occupier(provinces[0], b)).unwrap();
    map.transfer(&[provinces[1]], a, 0.0, 2.0).unwrap();
    renderer.hover(provinces[0]);
    renderer.select(b);
    renderer.set_fog([provinces[4]]);
    renderer.set_mode(&MapMode::new(&map, |_| Rgba::hex(0)));
    renderer.set_groups(&Groups::realms());
    for map in [map, Map::open("maps/tutorial.ron").unwrap()] {
        for layer in [Layer::Map, Layer::Fields] {
            renderer.snapshot(&map, 1.0, &View { pixel_ratio: 2.0, ..view() }, layer).unwrap();
        }
    }
    assert!(compiled > 10 && gpu.programs_compiled() == compiled);
}
