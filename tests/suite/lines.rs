//! Lines are as wide as asked at every zoom, sit on their border, and do not crawl.

use marchland::{
    Map, MapSpec, View,
    glam::{DVec2, Vec2, dvec2},
};

use crate::{
    brute::{Brute, distance_to},
    kit::*,
};

const MIDDLE: DVec2 = dvec2(512.0, 256.0);

fn white(mut spec: MapSpec) -> Map {
    spec.countries.iter_mut().for_each(|country| country.color = Some("#fff".into()));
    Map::new(&spec).unwrap()
}

fn plain(country: f64, province: f64) -> String {
    format!(
        r##"(base: Plain, country_border: (width: {country}, color: "#000"), province_border: (width: {province}, color: "#000"))"##
    )
}

/// Two seeds whose border runs through the middle at `slope`.
fn halves(slope: f64, countries: usize) -> MapSpec {
    let normal = 100.0 * Vec2::new(-slope as f32, 1.0);
    spec(&[SIZE / 2.0 - normal, SIZE / 2.0 + normal], countries)
}

fn ink(style: &str, map: &Map, view: &View) -> Vec<f64> {
    picture(&mut renderer(style), map, 0.0, view).pixels.iter().map(|pixel| 1.0 - f64::from(pixel[1]) / 255.0).collect()
}

#[test]
fn a_line_keeps_its_width_and_place_at_every_zoom_and_pan() {
    for (countries, width) in [(2, 1.0), (2, 2.5), (2, 30.0), (1, 0.5), (1, 1.0), (1, 4.0)] {
        let mut renderer = renderer(&if countries == 2 { plain(width, 0.0) } else { plain(0.0, width) });
        let map = white(halves(0.25, countries));
        for (units, pan_px) in [(512.0, 0.0), (512.0, 0.37), (64.0, 1.5), (1.0, 2.81)] {
            let view = View { pixel_ratio: 1.0, ..around(MIDDLE + DVec2::Y * pan_px * units / 256.0, units) };
            let pixels = picture(&mut renderer, &map, 0.0, &view).pixels;
            for x in 0..256 {
                let column =
                    (0..128).map(|y| (f64::from(y) + 0.5, 1.0 - f64::from(pixels[y as usize * 256 + x][1]) / 255.0));
                let (sum, moment) = column.fold((0.0, 0.0), |(sum, moment), (y, ink)| (sum + ink, moment + y * ink));
                let (drawn_width, middle) = (sum / 1.0625_f64.sqrt(), 64.0 - pan_px + 0.25 * (x as f64 - 127.5));
                assert!((drawn_width - width).abs() < 0.12, "{drawn_width} px for {width}, across {units} units");
                assert!(
                    (moment / sum - middle).abs() < 0.08,
                    "a {width} px line is at {} and not {middle}",
                    moment / sum
                );
            }
        }
    }
}

#[test]
fn lines_are_twice_as_wide_at_twice_the_density() {
    let view = View { pixel_ratio: 2.0, ..around(MIDDLE, 256.0) };
    let total: f64 = ink(&plain(1.5, 0.0), &white(halves(0.0, 2)), &view).iter().sum();
    assert!((total / 256.0 - 3.0).abs() < 0.05);
}

#[test]
fn junctions_have_no_gap_and_no_spur() {
    let (spec, view) = (scattered(3, 500, 40), around(MIDDLE, 256.0));
    let edges = Brute::new(&spec).edges(|a, b| a != b);
    let expected = |point: DVec2| {
        let cover = |&(edge, [a, b]): &(_, [usize; 2])| {
            let half_width = if spec.provinces[a].owner == spec.provinces[b].owner { 0.5 } else { 2.0 };
            (half_width + 0.5 - distance_to(edge, point)).clamp(0.0, 1.0)
        };
        edges.iter().map(cover).fold(0.0, f64::max)
    };
    let drawn = ink(&plain(4.0, 1.0), &white(spec.clone()), &view);
    for (point, drawn) in centres(&view).zip(drawn) {
        let expected = expected(point);
        // Where two lines' soft edges overlap, their inks add up to a quarter more than either.
        assert!((-0.1..0.3).contains(&(drawn - expected)), "{drawn} for {expected} at {point}");
    }
}

#[test]
fn fills_meet_smoothly_with_no_line() {
    let mut spec = halves(0.25, 2);
    (spec.countries[0].color, spec.countries[1].color) = (Some("#000".into()), Some("#fff".into()));
    let ink = ink(&plain(0.0, 0.0), &Map::new(&spec).unwrap(), &around(MIDDLE, 256.0));
    for x in 0..256 {
        let depth: f64 = ink.iter().skip(x).step_by(256).sum();
        assert!((depth - 64.0 - 0.25 * (x as f64 - 127.5)).abs() < 0.06);
    }
}

#[test]
fn plain_is_the_countrys_exact_colour_with_no_line_inside_a_province() {
    let text = r##"(size: (1024, 512), countries: [(id: 1, color: "#b5533c")], provinces: [(id: 1, owner: 1, seeds: [(9, 9), (600, 300), (900, 20)])])"##;
    let pixels = picture(&mut renderer(&plain(4.0, 2.0)), &Map::from_ron(text).unwrap(), 0.0, &whole()).pixels;
    assert!(pixels.iter().all(|&pixel| pixel == [0xb5, 0x53, 0x3c, 255]));
}

#[test]
fn colour_deepens_toward_a_frontier_and_water_pales_toward_a_coast() {
    let text = r##"(size: (1024, 512), countries: [(id: 1, color: "#f00")],
        provinces: [(id: 1, owner: 1, seeds: [(256, 256)]), (id: 2, kind: Sea, seeds: [(768, 256)])])"##;
    let pixels = picture(&mut renderer("()"), &Map::from_ron(text).unwrap(), 0.0, &around(MIDDLE, 256.0)).pixels;
    let green = |x: usize| i32::from(pixels[x][1]);
    assert!(green(125) + 20 < green(117) && green(117) + 10 < green(60), "no gradient");
    assert!(green(131) > green(139) + 10 && green(139) > green(200) + 5, "no shallows");
    assert!(green(128) + 20 < green(131), "no coast line");
}
