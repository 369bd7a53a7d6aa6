//! Lines are as a vector program would draw them, and the picture is made from both floods.

use marchland::{
    Layer, Map, MapSpec, Renderer, View, WarpSpec,
    glam::{DVec2, Vec2, dvec2, uvec2, vec2},
    tooling::Shaders,
};

use crate::{
    brute::{Brute, distance_to},
    kit::*,
};

const MIDDLE: DVec2 = dvec2(512.0, 256.0);

fn greens(renderer: &mut Renderer, map: &Map, time: f64, view: &View) -> Vec<u8> {
    picture(renderer, map, time, view).pixels.iter().map(|pixel| pixel[1]).collect()
}

/// On white ground with no other line.
fn inker(lines: &str) -> Renderer {
    let off = ["country_border", "province_border"].into_iter().filter(|line| !lines.contains(line));
    let off = String::from_iter(off.map(|line| format!("{line}: (width: 0),")));
    renderer(&format!(r##"(base: Plain, fill: 0, land: "#fff", {off} {lines})"##))
}

/// Which pixels change when the flood's passes hand on `texel` for fields in which a texel measures `unit`.
fn spoiled_share(seeds: usize, unit: i32, texel: &str) -> f64 {
    let (map, mut renderer) = (Map::new(&scattered(1, seeds, 12)).unwrap(), renderer("()"));
    let sound = picture(&mut renderer, &map, 0.0, &whole()).pixels;
    let last = "hear(high, up, least);";
    let spoil = |name: &str| {
        let text = std::fs::read_to_string(name)?;
        Ok(text.replace(last, &format!("{last} if (u_unit == {unit}) o_texel = {texel};")).into_bytes())
    };
    renderer.set_shaders(Shaders::load("shaders", spoil).unwrap()).unwrap();
    let spoiled = picture(&mut renderer, &map, 0.0, &whole()).pixels;
    sound.iter().zip(&spoiled).filter(|(a, b)| a[1].abs_diff(b[1]) > 8).count() as f64 / sound.len() as f64
}

#[test]
fn the_picture_needs_the_label_flood() {
    // The passes now copy what was scattered, and carry nothing.
    assert!(spoiled_share(50, 16, "texelFetch(u_field, here, 0)") > 0.25);
}

#[test]
fn the_picture_needs_the_distance_flood() {
    assert!(spoiled_share(200, 256, "texelFetch(u_field, here, 0)") > 0.1);
    assert_eq!(spoiled_share(200, -1, "ivec4(0)"), 0.0);
}

#[test]
fn wide_lines_have_round_joins_and_are_inked_once() {
    let (spec, view) = (scattered(3, 60, 1), around(MIDDLE, 512.0));
    let edges = Brute::new(&spec).edges(|a, b| a != b);
    for width in [9.0, 64.0] {
        let mut renderer = inker(&format!(r##"province_border: (width: {width}, color: "#00000080")"##));
        for (point, green) in centres(&view).zip(greens(&mut renderer, &Map::new(&spec).unwrap(), 0.0, &view)) {
            let away = edges.iter().map(|edge| distance_to(edge.0, point)).fold(f64::MAX, f64::min) / 2.0;
            let expected = 255.0 - 128.0 * (width / 2.0 + 0.5 - away).clamp(0.0, 1.0);
            assert!((f64::from(green) - expected).abs() < 5.0, "{green} for {expected} at {point}");
        }
    }
}

#[test]
fn every_wide_kind_lies_whole_under_a_thin_one() {
    let mut spec = scattered(3, 60, 9);
    spec.provinces.iter_mut().enumerate().for_each(|(at, province)| province.region = Some((at % 3).to_string()));
    let (map, view) = (Map::new(&spec).unwrap(), around(MIDDLE, 512.0));
    let line = |kind: &str, width: u32| format!(r##"{kind}: (width: {width}, color: "#000"),"##);
    let thin =
        line("region_border", 1).replace("#000", "#00000088") + &line("country_border", 1).replace("#000", "#00000088");
    let drawn = greens(&mut inker(&(line("province_border", 12) + &thin)), &map, 0.0, &view);
    let is_plain = |a: usize, b: usize| a != b && a % 3 == b % 3 && spec.provinces[a].owner == spec.provinces[b].owner;
    let edges = Brute::new(&spec).edges(is_plain);
    let under =
        centres(&view).zip(drawn).filter(|(point, _)| edges.iter().any(|edge| distance_to(edge.0, *point) < 10.0));
    assert_eq!(under.map(|(_, green)| green).max(), Some(0));
}

#[test]
fn dashes_run_on_among_tiny_provinces_and_stay_put_under_a_pan() {
    let mut spec = spec(&points(1, 6000, vec2(384.0, 236.0), vec2(256.0, 40.0)), 2);
    spec.provinces.iter_mut().for_each(|at| at.owner = Some(if at.seeds[0].y < 256.0 { "c0" } else { "c1" }.into()));
    let map = Map::new(&spec).unwrap();
    let mut renderer = inker(r##"country_border: (width: 4, color: "#000", dash: 12, gap: 12)"##);
    let [still, panned] = [0.0, 7.0].map(|x| greens(&mut renderer, &map, 0.0, &around(MIDDLE + DVec2::X * x, 256.0)));
    let dark = Vec::from_iter(still[64 * 256..][..256].iter().map(|&green| green < 128));
    let (dashes, inked) =
        (dark.chunk_by(|a, b| a == b).filter(|run| run[0]).count(), dark.iter().filter(|dark| **dark).count());
    assert!((10..20).contains(&dashes) && (100..180).contains(&inked), "{dashes} dashes ink {inked} px");
    assert!((0..128 * 256).filter(|at| at % 256 < 249).all(|at| panned[at].abs_diff(still[at + 7]) < 9));
}

fn ragged() -> Map {
    let mut spec =
        MapSpec { warp: Some(WarpSpec { amplitude: 3.0, wavelength: 14.0, seed: 2 }), ..scattered(5, 40, 8) };
    for (at, seed) in points(6, 5000, Vec2::ZERO, SIZE).into_iter().enumerate() {
        let scatter = |other: usize| (at * 31 + other * 17) as f32 % 23.0;
        let nearest =
            (0..40).min_by_key(|&other| (spec.provinces[other].seeds[0].distance(seed) + scatter(other)) as u32);
        spec.provinces[nearest.unwrap()].seeds.push(seed);
    }
    Map::new(&spec).unwrap()
}

#[test]
fn nothing_pops_where_one_level_of_detail_gives_way_to_the_next() {
    let map = ragged();
    let mut renderer = inker(
        r##"country_border: (width: 3, color: "#000", dash: 9, gap: 5), province_border: (width: 1, color: "#000")"##,
    );
    for width in [1.0, 2.0, 4.0].map(|units_per_px| 256.0 * units_per_px * 2_f64.sqrt()) {
        let [finer, coarser] =
            [0.99999, 1.00001].map(|by| greens(&mut renderer, &map, 0.0, &around(MIDDLE, width * by)));
        let steps = Vec::from_iter(finer.iter().zip(coarser).map(|(a, b)| a.abs_diff(b)));
        let inked = finer.iter().filter(|green| **green < 128).count();
        assert!(steps.iter().filter(|step| **step > 40).count() < inked / 30, "across {width} units");
    }
}

#[test]
fn the_picture_has_the_exact_layers_holders_at_every_zoom() {
    let mut renderer = renderer("(base: Plain, country_border: (width: 0), province_border: (width: 0))");
    let (earth, mut ragged) = (Map::open("maps/earth.ron").unwrap(), ragged());
    let (prize, taker) = (ragged.province_at(MIDDLE).unwrap(), ragged.find_country("c7"));
    ragged.transfer(&[ragged.neighbours(prize), &[prize]].concat(), taker, -0.5, 1.0).unwrap();
    let corner = ragged.anchor(prize).unwrap().into();
    let views = [
        (&earth, dvec2(1900.0, 300.0), 4000.0),
        (&earth, dvec2(1880.0, 420.0), 300.0),
        (&earth, dvec2(3590.0, 330.0), 90.0),
    ];
    for (map, centre, width) in views.into_iter().chain([900.0, 200.0, 70.0].map(|width| (&ragged, corner, width))) {
        let view = View { size: uvec2(256, 128), ..around(centre, width) };
        let fine = View::of_rect(view.map_from_px.translation, dvec2(width, width / 2.0), view.size * 3);
        let holders = numbers(&mut renderer, map, 0.0, &fine, Layer::Countries);
        let colors = Vec::from_iter(map.countries().map(|(_, country)| country.color.0));
        let specks = (0..).zip(picture(&mut renderer, map, 0.0, &view).pixels).filter(|&(at, pixel): &(usize, _)| {
            let (x, y) = (3 * (at % 256), 3 * (at / 256));
            let mut near = (y.max(2) - 2..(y + 5).min(384))
                .flat_map(|y| (x.max(2) - 2..(x + 5).min(768)).map(move |x| y * 768 + x));
            let holder = holders[y * 768 + x];
            holder != 0
                && near.all(|at| holders[at] == holder)
                && (0..3).any(|c| pixel[c].abs_diff(colors[holder as usize - 1][c]) > 90)
        });
        assert!(specks.count() <= 4, "across {width} units");
    }
}

#[test]
fn a_front_joins_the_borders_with_no_gap_or_spur() {
    let mut map = Map::new(&scattered(7, 30, 3)).unwrap();
    let prize = map.province_at(MIDDLE).unwrap();
    let taker = map.countries().map(|(id, _)| id).find(|&id| Some(id) != map.owner(prize, 0.0));
    map.transfer(&[prize], taker, 0.0, 1.0).unwrap();
    let (mut renderer, view) = (inker(r##"country_border: (width: 14, color: "#00000080")"##), around(MIDDLE, 400.0));
    for time in [0.2, 0.5, 0.8] {
        let away = numbers(&mut renderer, &map, time, &view, Layer::Distance);
        for (steps, green) in away.into_iter().zip(greens(&mut renderer, &map, time, &view)) {
            assert!(
                if steps < 6 * 256 { green.abs_diff(127) < 3 } else { steps < 8 * 256 || green == 255 },
                "{green}, {steps} steps"
            );
        }
    }
}
