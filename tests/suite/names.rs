//! Names, by where their ink falls. It is green, and nothing else is.

use marchland::{
    Kind, Layer, Map, MapSpec, PlaceSpec, Renderer, Style, View,
    glam::{DAffine2, DVec2, Vec2, dvec2, uvec2, vec2},
};

use crate::kit::*;

fn named(mut spec: MapSpec, countries: &[&str]) -> MapSpec {
    for (country, name) in spec.countries.iter_mut().zip(countries.iter().cycle()) {
        (country.name, country.color) = (Some(name.to_string()), Some("#000".into()));
    }
    spec.provinces.iter_mut().for_each(|province| province.name = Some(format!("Ost {}", province.id)));
    spec
}

fn writer(fields: &str) -> Renderer {
    renderer(&format!(r##"(base: Plain, background: "#000", {fields})"##))
}

fn view() -> View {
    View::of_whole(SIZE, uvec2(512, 256))
}

/// The pixels that are at least half inked.
fn ink(renderer: &mut Renderer, map: &Map, time: f64, view: &View) -> Vec<usize> {
    picture(renderer, map, time, view)
        .pixels
        .iter()
        .enumerate()
        .filter(|(_, pixel)| pixel[1] > 127)
        .map(|(at, _)| at)
        .collect()
}

fn middle(ink: &[usize]) -> DVec2 {
    ink.iter().map(|at| dvec2((at % 512) as f64, (at / 512) as f64)).sum::<DVec2>() / ink.len() as f64
}

const COUNTRIES: &str = r##"country_names: (size: 200, color: "#0f0")"##;

#[test]
fn each_name_lies_in_its_own_country_also_across_the_seam() {
    let mut spec = named(scattered(2, 300, 6), &["Łódź"]);
    spec.wrap = true;
    spec.provinces.iter_mut().for_each(|province| province.seeds[0].x = (province.seeds[0].x + 300.0) % SIZE.x);
    let mut renderer = writer(COUNTRIES);
    for country in 0..6 {
        let mut alone = spec.clone();
        (0..6).filter(|&other| other != country).for_each(|other| alone.countries[other].name = None);
        let map = Map::new(&alone).unwrap();
        let (holders, ink) =
            (numbers(&mut renderer, &map, 0.0, &view(), Layer::Countries), ink(&mut renderer, &map, 0.0, &view()));
        assert!(
            ink.len() > 40 && ink.iter().all(|&at| holders[at] == country as u32 + 1),
            "country {country}: {}",
            ink.len()
        );
    }
}

#[test]
fn a_name_curves_with_its_country() {
    let mut spec = named(spec(&points(1, 1500, vec2(0.0, 0.0), SIZE), 1), &["Crescentia"]);
    let is_in_arch = |seed: Vec2| (seed.distance(vec2(512.0, 950.0)) - 800.0).abs() < 55.0;
    spec.provinces
        .iter_mut()
        .filter(|province| !is_in_arch(province.seeds[0]))
        .for_each(|province| province.owner = None);
    let ink = ink(
        &mut renderer(&format!(r##"(base: Plain, land: "#000", {COUNTRIES})"##)),
        &Map::new(&spec).unwrap(),
        0.0,
        &view(),
    );
    let part = |xs: std::ops::Range<usize>| {
        middle(&ink.iter().copied().filter(|at| xs.contains(&(at % 512))).collect::<Vec<_>>()).y
    };
    assert!(part(0..160) > part(220..290) + 8.0 && part(350..512) > part(220..290) + 8.0);
}

#[test]
fn a_name_glides_when_its_country_grows() {
    let mut spec = named(spec(&[vec2(200.0, 256.0), vec2(800.0, 256.0)], 2), &["Ost"]);
    spec.countries[1].name = None;
    let (mut map, mut renderer) = (Map::new(&spec).unwrap(), writer(COUNTRIES));
    map.transfer(&[map.find_province("p1").unwrap()], map.find_country("c0"), 1.0, 1.0).unwrap();
    let before = middle(&ink(&mut renderer, &map, 0.0, &view())).x;
    renderer.step_fades(0.1);
    let during = middle(&ink(&mut renderer, &map, 2.0, &view())).x;
    let after = middle(&ink(&mut renderer, &map, 2.0, &view())).x;
    assert!(before + 20.0 < during && during + 20.0 < after, "{before} {during} {after}");
}

#[test]
fn a_name_sits_out_a_small_gain_until_the_front_has_stopped() {
    let mut spec = named(spec(&[vec2(740.0, 256.0), vec2(800.0, 256.0), vec2(880.0, 256.0)], 3), &["Ost"]);
    spec.countries[1..].iter_mut().for_each(|country| country.name = None);
    let (mut map, mut renderer) = (Map::new(&spec).unwrap(), writer(r##"country_names: (size: 40, color: "#0f0")"##));
    map.transfer(&[map.find_province("p1").unwrap()], map.find_country("c0"), 1.0, 1.0).unwrap();
    let before = middle(&ink(&mut renderer, &map, 0.0, &view())).x;
    let mut frame = |time: f64| {
        renderer.step_fades(0.2);
        middle(&ink(&mut renderer, &map, time, &view())).x
    };
    let [during, after] = [1.9, 2.1].map(|time| (0..15).map(|_| frame(time)).last().unwrap());
    assert!(during == before && after > before + 5.0, "{before} {during} {after}");
}

#[test]
fn no_name_is_upside_down_however_the_camera_turns() {
    let (map, mut renderer) = (Map::new(&named(spec(&[SIZE / 2.0], 1), &["L"])).unwrap(), writer(COUNTRIES));
    for angle in [0.0, std::f64::consts::PI] {
        let turn = DAffine2::from_scale_angle_translation(DVec2::splat(2.0), angle, SIZE.as_dvec2() / 2.0);
        let ink = ink(
            &mut renderer,
            &map,
            0.0,
            &View { map_from_px: turn * DAffine2::from_translation(dvec2(-256.0, -128.0)), ..view() },
        );
        // An L is heavy at its foot and on its left.
        let (rows, columns) = ([ink[0] / 512, ink[ink.len() - 1] / 512], ink.iter().map(|at| at % 512));
        let centre =
            dvec2((columns.clone().min().unwrap() + columns.max().unwrap()) as f64, (rows[0] + rows[1]) as f64) / 2.0;
        assert!(middle(&ink).y > centre.y + 2.0 && middle(&ink).x < centre.x - 2.0);
    }
}

#[test]
fn province_names_wait_for_room_stay_inside_and_give_way() {
    let map = Map::new(&named(scattered(3, 30, 2), &["Arvenia"])).unwrap();
    let provinces = r##"province_names: (size: 10, color: "#0f0")"##;
    assert!(ink(&mut writer(provinces), &map, 0.0, &whole()).is_empty());
    let (mut renderer, near) = (writer(provinces), View::of_whole(SIZE, uvec2(1024, 512)));
    let (alone, labels) =
        (ink(&mut renderer, &map, 0.0, &near), numbers(&mut renderer, &map, 0.0, &near, Layer::Provinces));
    assert!(alone.iter().map(|&at| labels[at]).collect::<std::collections::HashSet<_>>().len() > 25);
    assert!(alone.iter().all(|&at| labels[at] == labels[at + 1]));
    let countries = ink(&mut writer(COUNTRIES), &map, 0.0, &near);
    let rest = ink(
        &mut writer(&format!(r##"{provinces}, country_names: (size: 200, color: "#00000000")"##)),
        &map,
        0.0,
        &near,
    );
    assert!(rest.len() < alone.len() && rest.iter().all(|at| countries.binary_search(at).is_err()));
}

#[test]
fn a_province_does_not_repeat_the_name_of_its_country() {
    let inked = |name: &str| {
        let map = Map::from_ron(&format!(
            r##"(size: (1024, 512), countries: [(id: "a", name: "Ost", color: "#000")],
                provinces: [(id: 1, owner: "a", name: "{name}", seeds: [(300, 256)]), (id: 2, kind: Sea, seeds: [(900, 256)])])"##
        ));
        let fields =
            r##"sea: "#000", country_names: (size: 9, color: "#f00"), province_names: (size: 12, color: "#0f0")"##;
        ink(&mut writer(fields), &map.unwrap(), 0.0, &view()).len()
    };
    assert!(inked("West") > 20);
    assert_eq!(inked("Ost"), 0);
}

#[test]
fn large_letters_are_sharp() {
    let map = Map::new(&named(spec(&[SIZE / 2.0], 1), &["I"])).unwrap();
    let picture = picture(&mut writer(COUNTRIES), &map, 0.0, &view());
    let row = &picture.pixels[128 * 512..][..512];
    assert!(
        row.iter().filter(|pixel| pixel[1] == 255).count() > 8
            && row.iter().filter(|pixel| (8..248).contains(&pixel[1])).count() <= 2
    );
}

#[test]
fn the_built_in_font_has_latin_greek_and_cyrillic_and_a_users_font_the_rest() {
    let inked = |renderer: &mut Renderer, name: &str| {
        ink(renderer, &Map::new(&named(spec(&[SIZE / 2.0], 1), &[name])).unwrap(), 0.0, &view()).len()
    };
    let mut renderer = writer(COUNTRIES);
    assert!(["ő", "ệ", "ș", "ḩ", "ώ", "ї", "қ"].iter().all(|letter| inked(&mut renderer, letter) > 300));
    assert_eq!(inked(&mut renderer, "国"), 0);
    let map = Map::new(&named(spec(&[SIZE / 2.0], 1), &["Aő 国国"])).unwrap();
    assert_eq!(renderer.style().missing_letters(&map), "国");
    renderer.set_style(Style::open("tests/fonts/style.ron").unwrap()).unwrap();
    assert_eq!(renderer.style().missing_letters(&map), "");
    assert!(inked(&mut renderer, "国") > 3000);
}

#[test]
fn names_keep_up_with_owners_that_never_stop_changing() {
    let mut map = Map::new(&named(scattered(4, 2000, 12), &["Arvenia"])).unwrap();
    let (mut renderer, mut rng) = (writer(&format!(r##"land: "#000", {COUNTRIES}"##)), fastrand::Rng::with_seed(1));
    let (provinces, countries) =
        (Vec::from_iter(map.provinces().map(|(id, _)| id)), Vec::from_iter(map.countries().map(|(id, _)| id)));
    let (west, east): (Vec<_>, Vec<_>) = provinces.iter().partition(|&&id| map.anchor(id).unwrap().x < 512.0);
    let before = ink(&mut renderer, &map, 0.0, &view());
    assert!(before.iter().filter(|&&at| at % 512 < 240).count() > 100);
    west.into_iter().for_each(|id| map.set_owner(id, None).unwrap());
    let mut inked = Vec::new();
    for _ in 0..60 {
        // Every country gains and loses land along the south edge, in every frame.
        let south = Vec::from_iter(east.iter().filter(|&&id| map.anchor(id).unwrap().y > 490.0));
        (0..20).for_each(|_| map.set_owner(**rng.choice(&south).unwrap(), rng.choice(&countries).copied()).unwrap());
        renderer.step_fades(1.0 / 60.0);
        inked = ink(&mut renderer, &map, 0.0, &view());
    }
    assert!(inked.len() > 100 && inked.iter().all(|at| at % 512 > 240), "{}", inked.len());
}

fn places(points: Vec<Vec2>, ranks: usize) -> Vec<PlaceSpec> {
    let place = |(number, at)| PlaceSpec { name: format!("Burg {number}"), at, rank: 1 + (number % ranks) as u8 };
    points.into_iter().enumerate().map(place).collect()
}

/// The width and the height of the ink in a picture of `view()`'s size.
fn extent(ink: &[usize]) -> [usize; 2] {
    let columns = ink.iter().map(|at| at % 512);
    [columns.clone().max().unwrap() - columns.min().unwrap(), ink[ink.len() - 1] / 512 - ink[0] / 512]
}

/// A map with every kind of name, and a renderer that writes each at a quarter of full strength.
fn crowded() -> (Map, Renderer) {
    let mut spec = named(scattered(5, 150, 9), &["Arvenia", "Upper Belmark"]);
    for province in spec.provinces.iter_mut().filter(|province| province.seeds[0].y > 380.0) {
        (province.kind, province.owner) = (Kind::Sea, None);
    }
    (spec.wrap, spec.places) = (true, places(points(6, 900, Vec2::ZERO, SIZE), 10));
    let ink = |kind: &str, size: u8, color: &str| {
        format!(r##"{kind}_names: (size: {size}, color: "#{color}40", halo: "#00000000")"##)
    };
    let kinds = [
        ink("country", 40, "ff0000"),
        ink("province", 9, "00ff00"),
        ink("water", 9, "00ffff"),
        ink("place", 14, "0000ff"),
    ];
    (Map::new(&spec).unwrap(), writer(&kinds.join(", ")))
}

#[test]
fn no_two_names_overlap_with_any_camera_or_while_zooming() {
    let ((map, mut renderer), size) = (crowded(), uvec2(800, 500));
    let near =
        |width: f64| View::of_rect(dvec2(500.0, 330.0) - dvec2(0.5, 0.3125) * width, dvec2(1.0, 0.625) * width, size);
    let stills = [
        near(900.0),
        near(400.0),
        near(150.0),
        near(400.0).tilted(60.0),
        View::of_globe(&map, dvec2(170.0, -20.0), 2.0, size),
        near(700.0),
    ];
    let flight = (1..40).map(|frame| (near(700.0 * 0.96_f64.powi(frame)), 0.04));
    let mut inks = std::collections::HashSet::new();
    for (view, seconds) in stills.into_iter().map(|view| (view, f32::INFINITY)).chain(flight) {
        renderer.step_fades(seconds);
        let pixels = renderer.snapshot(&map, 0.0, &view, Layer::Names).unwrap().pixels;
        let kind = |pixel: &[u8; 4]| [0, 1, 2].map(|channel| pixel[channel] > 0);
        assert!(pixels.iter().filter(|pixel| pixel[3] > 32).count() > 100);
        // Ink on ink would be 112. Letters of one name that touch share only their rims.
        assert!(pixels.iter().all(|pixel| pixel[3] < 100));
        inks.extend(pixels.iter().filter(|pixel| pixel[3] > 0).map(kind));
    }
    assert_eq!(inks, [[true, false, false], [false, true, false], [false, true, true], [false, false, true]].into());
}

#[test]
fn names_stay_as_they_are_in_a_pan_and_when_the_camera_jumps_a_lap() {
    let (map, mut renderer) = crowded();
    let mut frame = |x: f64, seconds: f32| {
        renderer.step_fades(seconds);
        let view = View::of_rect(dvec2(x, 200.0), dvec2(256.0, 128.0), uvec2(512, 256));
        (renderer.snapshot(&map, 0.0, &view, Layer::Names).unwrap().pixels, renderer.is_fading())
    };
    let mut last = frame(900.0, f32::INFINITY).0;
    assert_eq!(frame(900.0, 0.02), (last.clone(), false));
    for step in 1..30 {
        let now = frame((900.0 + 8.0 * f64::from(step)) % f64::from(SIZE.x), 0.02).0;
        assert!(
            (0..512 * 256).filter(|at| at % 512 < 496).all(|at| now[at][3].abs_diff(last[at + 16][3]) < 4),
            "{step}"
        );
        last = now;
    }
}

#[test]
fn places_come_by_rank_and_a_huddle_of_very_many_shows_its_best() {
    let mut spec = named(spec(&[SIZE / 2.0], 1), &["Ost"]);
    spec.places = places(points(1, 100_000, vec2(700.0, 200.0), vec2(0.5, 0.5)), 1);
    spec.places.iter_mut().for_each(|place| place.rank = 9);
    spec.places.push(PlaceSpec { name: "Ostburg".into(), at: vec2(300.0, 200.0), rank: 1 });
    let map = Map::new(&spec).unwrap();
    let marks = r##"place_mark: 3, place_names: (color: "#0f0", halo: "#00000000")"##;
    let far = ink(&mut writer(marks), &map, 0.0, &view());
    assert!(middle(&far).distance(dvec2(149.5, 99.5)) < 0.5 && extent(&far)[0] < 10);
    let near = View::of_rect(dvec2(696.0, 198.0), dvec2(8.0, 4.0), uvec2(512, 256));
    assert!(ink(&mut writer(marks), &map, 0.0, &near).len() > 10);
    let named = ink(&mut writer(r##"place_names: (size: 14, color: "#0f0")"##), &map, 0.0, &view());
    assert!(named.len() > 60 && named.iter().all(|at| (150..230).contains(&(at % 512))));
}

#[test]
fn a_homeland_is_named_as_well_as_its_larger_colony() {
    let mut spec = named(spec(&points(1, 800, Vec2::ZERO, SIZE), 1), &["Ost"]);
    let is_held = |seed: Vec2| seed.x > 500.0 || seed.distance(vec2(150.0, 250.0)) < 80.0;
    spec.provinces.iter_mut().filter(|province| !is_held(province.seeds[0])).for_each(|province| province.owner = None);
    let ink = ink(&mut writer(&format!(r##"land: "#000", {COUNTRIES}"##)), &Map::new(&spec).unwrap(), 0.0, &view());
    let at_home = ink.iter().filter(|&at| at % 512 < 130).count();
    assert!(at_home > 60 && ink.len() - at_home > 1000, "{at_home}");
}

#[test]
fn a_long_name_breaks_over_two_lines() {
    let mut spec = named(spec(&[vec2(100.0, 256.0), vec2(300.0, 256.0)], 2), &["United States of Arvenia"]);
    spec.countries[1].name = None;
    let ink = ink(&mut writer(COUNTRIES), &Map::new(&spec).unwrap(), 0.0, &view());
    let [width, height] = extent(&ink);
    assert!(width.max(height) < 6 * width.min(height) && ink.len() > 300, "{width} {height}");
}

#[test]
fn in_mid_conquest_a_name_is_on_land_that_its_country_holds() {
    for (country, name) in [(0, 1), (1, 2)] {
        let mut spec = named(spec(&[vec2(100.0, 256.0), vec2(300.0, 256.0), vec2(1000.0, 256.0)], 2), &["Ost"]);
        spec.countries[1 - country].name = None;
        for (province, owner) in spec.provinces.iter_mut().zip(["c0", "c1", "c1"]) {
            province.owner = Some(owner.into());
        }
        let (mut map, mut renderer) = (Map::new(&spec).unwrap(), writer(COUNTRIES));
        map.transfer(&[map.find_province("p1").unwrap()], map.find_country("c0"), 0.0, 1.0).unwrap();
        for time in [0.1, 0.3, 0.45, 0.55, 0.7, 0.9] {
            let ink = ink(&mut renderer, &map, time, &view());
            let holders = numbers(&mut renderer, &map, time, &view(), Layer::Countries);
            assert!(ink.len() > 100 && ink.iter().all(|&at| holders[at] == name), "{country} at {time}");
        }
    }
}

#[test]
fn close_up_a_large_name_leaves_the_ground_to_the_provinces() {
    let map = Map::new(&named(scattered(3, 2000, 30), &["Arvenia"])).unwrap();
    let near = View::of_rect(dvec2(350.0, 150.0), dvec2(250.0, 250.0), uvec2(1500, 1500));
    let mut both = writer(&format!(r##"{COUNTRIES}, province_names: (size: 10, color: "#f00")"##));
    let alone = ink(&mut writer(COUNTRIES), &map, 0.0, &near).len();
    assert!(ink(&mut both, &map, 0.0, &near).len() < alone / 4 && ink(&mut both, &map, 0.0, &view()).len() > 100);
}

#[test]
fn dark_ink_turns_light_on_a_dark_country() {
    let map = Map::new(&named(spec(&[SIZE / 2.0], 1), &["Ost"])).unwrap();
    assert!(ink(&mut writer("country_names: (size: 60)"), &map, 0.0, &view()).len() > 500);
}

#[test]
fn a_tilt_foreshortens_the_name_of_a_country_or_sea_and_not_a_provinces() {
    for (kind, fields, share) in [
        (Kind::Land, COUNTRIES, 0.4..0.65),
        (Kind::Sea, r##"sea: "#000", water_names: (size: 20, color: "#0f0")"##, 0.6..0.8),
        (Kind::Land, r##"province_names: (size: 30, color: "#0f0")"##, 0.95..1.06),
    ] {
        let mut spec = named(spec(&[SIZE / 2.0], 1), &["Ost"]);
        spec.provinces[0].kind = kind;
        spec.provinces[0].owner.take_if(|_| kind == Kind::Sea);
        let (map, mut renderer) = (Map::new(&spec).unwrap(), writer(fields));
        let wide = View::of_rect(dvec2(-128.0, -64.0), dvec2(1280.0, 640.0), uvec2(512, 256));
        let [flat, tilted] = [wide, wide.tilted(60.0)].map(|view| extent(&ink(&mut renderer, &map, 0.0, &view))[1]);
        assert!(share.contains(&(tilted as f32 / flat as f32)), "{fields}: {flat} {tilted}");
    }
}

#[test]
fn names_stay_up_over_an_edit_of_the_ground_and_come_to_where_a_still_has_them() {
    use marchland::edit::{Document, Edit};
    let text = named(scattered(4, 60, 3), &["Arvenia", "Belmark"]).to_string();
    let before = Document::load("map.ron", |_| Ok(text.clone().into()), None).unwrap();
    let after = before.apply(&Edit::RemoveProvince("p20".into())).unwrap();
    let style = r##"province_names: (size: 8, color: "#0f0"), country_names: (size: 0)"##;
    let mut live = writer(style);
    let first = ink(&mut live, before.map(), 0.0, &view());
    let mut frame = |seconds: f32| {
        live.step_fades(seconds);
        ink(&mut live, after.map(), 0.0, &view())
    };
    let next = frame(0.001);
    assert!(first.len() > 1000 && 4 * next.iter().filter(|at| first.contains(at)).count() > 3 * first.len());
    let last = (0..30).map(|_| frame(0.2)).last().unwrap();
    let still = ink(&mut writer(style), after.map(), 0.0, &view());
    assert!(20 * still.iter().filter(|at| !last.contains(at)).count() < still.len());
}

#[test]
fn a_name_goes_with_the_only_province_under_it() {
    use marchland::edit::{Document, Edit};
    let mut spec = named(scattered(4, 12, 2), &["Arvenia", ""]);
    spec.provinces.iter_mut().skip(1).for_each(|province| province.owner = Some("c1".into()));
    let before = Document::load("map.ron", |_| Ok(spec.to_string().into()), None).unwrap();
    let after = before.apply(&Edit::RemoveProvince("p0".into())).unwrap();
    let mut live = writer(r##"country_names: (size: 40, color: "#0f0")"##);
    assert!(!ink(&mut live, before.map(), 0.0, &view()).is_empty());
    let frames = Vec::from_iter((0..5).map(|_| {
        live.step_fades(0.1);
        ink(&mut live, after.map(), 0.0, &view())
    }));
    assert!(frames[4].is_empty());
}

#[test]
fn names_in_view_do_not_wait_for_countries_that_are_not() {
    let map = Map::new(&named(scattered(4, 3000, 200), &["Arvenia"])).unwrap();
    let mut live = writer(r##"country_names: (size: 40, color: "#f00"), province_names: (size: 8, color: "#0f0")"##);
    ink(&mut live, &map, 0.0, &View::of_whole(SIZE, uvec2(16, 8)));
    let close = View::of_rect(dvec2(500.0, 250.0), dvec2(40.0, 20.0), uvec2(512, 256));
    let frames = Vec::from_iter((0..20).map(|_| {
        live.step_fades(0.1);
        ink(&mut live, &map, 0.0, &close)
    }));
    assert!(frames[19].len() > 30);
}

#[test]
fn a_country_with_no_ground_gets_no_dot() {
    let mut spec = spec(&[vec2(200.0, 256.0), vec2(800.0, 256.0)], 2);
    (spec.countries[0].color, spec.countries[1].color) = (Some("#000".into()), Some("#0f0".into()));
    spec.provinces[1].seeds.clear();
    assert!(ink(&mut writer("fill: 1, tiny_country: 4"), &Map::new(&spec).unwrap(), 0.0, &view()).is_empty());
}

#[test]
fn a_places_name_takes_a_side_that_the_pictures_edge_does_not_cut() {
    let inked = |at: Vec2| {
        let places = vec![PlaceSpec { name: "Ostburg".into(), at, rank: 1 }];
        let map = Map::new(&MapSpec { places, ..named(spec(&[SIZE / 2.0], 1), &["Ost"]) }).unwrap();
        ink(&mut writer(r##"place_names: (size: 14, color: "#0f0")"##), &map, 0.0, &view())
    };
    let whole = extent(&inked(SIZE / 2.0));
    for at in [vec2(1000.0, 200.0), vec2(500.0, 2.0), vec2(500.0, 510.0)] {
        let own = extent(&inked(at));
        assert!(own[0].abs_diff(whole[0]) < 2 && own[1].abs_diff(whole[1]) < 2, "{own:?} at {at}, of {whole:?}");
    }
}
