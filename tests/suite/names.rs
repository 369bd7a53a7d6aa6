//! Names, by where their ink falls. It is green, and nothing else is.

use marchland::{
    Layer, Map, MapSpec, Renderer, Style, View,
    glam::{DAffine2, DVec2, dvec2, uvec2, vec2},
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
    let is_in_arch = |seed: marchland::glam::Vec2| (seed.distance(vec2(512.0, 950.0)) - 800.0).abs() < 55.0;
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
