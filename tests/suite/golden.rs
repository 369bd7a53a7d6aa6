//! Pictures against those in `tests/golden`. A failure leaves the new one beside the test's build, to be looked at.
//! `RENEW_GOLDEN=1` replaces them.

use image::{RgbImage, RgbaImage, buffer::ConvertBuffer};
use marchland::{
    Map, MapMode, Preset, Renderer, View,
    glam::{dvec2, uvec2},
};

use crate::kit::*;

/// Versions of Mesa round differently, by no more than this.
const LEVELS: u8 = 6;

fn differing(a: &RgbImage, b: &RgbImage) -> usize {
    a.pixels().zip(b.pixels()).filter(|(a, b)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > LEVELS)).count()
}

fn drawn(renderer: &mut Renderer, map: &Map, time: f64, view: &View) -> RgbImage {
    let pixels = picture(renderer, map, time, view).pixels.into_flattened();
    RgbaImage::from_raw(view.size.x, view.size.y, pixels).unwrap().convert()
}

fn compare(name: &str, renderer: &mut Renderer, map: &Map, time: f64, view: &View) -> Option<String> {
    compare_image(name, &drawn(renderer, map, time, view))
}

/// What is wrong with the picture, if anything.
fn compare_image(name: &str, drawn: &RgbImage) -> Option<String> {
    let (golden, new) = (format!("tests/golden/{name}.png"), format!("{}/{name}.png", env!("CARGO_TARGET_TMPDIR")));
    drawn.save(if std::env::var_os("RENEW_GOLDEN").is_some() { &golden } else { &new }).unwrap();
    let expected = image::open(&golden).unwrap_or_else(|error| panic!("{golden}: {error}")).into_rgb8();
    let shifted = RgbImage::from_fn(drawn.width(), drawn.height(), |x, y| *drawn.get_pixel(x.saturating_sub(1), y));
    assert!(differing(&shifted, drawn) > 100, "{name} would pass if it were a pixel off");
    let count = differing(drawn, &expected);
    (count > 0 || drawn.dimensions() != expected.dimensions())
        .then(|| format!("{count} pixels of {new} differ from {golden}"))
}

#[track_caller]
fn assert_all(faults: impl IntoIterator<Item = Option<String>>) {
    let faults = Vec::from_iter(faults.into_iter().flatten());
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// A picture of 480 by 270 that shows `width` map units around a point.
fn at(x: f64, y: f64, width: f64) -> View {
    let extent = dvec2(width, width * 9.0 / 16.0);
    View::of_rect(dvec2(x, y) - extent / 2.0, extent, uvec2(480, 270))
}

fn continent() -> Map {
    Map::open("maps/continent.ron").unwrap()
}

#[test]
fn each_preset() {
    let map = continent();
    assert_all(Preset::ALL.map(|preset| {
        let mut renderer = renderer(&format!("(base: {})", preset.name()));
        compare(&preset.name().to_lowercase(), &mut renderer, &map, 1203.0, &at(620.0, 400.0, 560.0))
    }));
}

/// Each preset has a row from afar, one halfway and one close up, which are flat, tilted and on the globe.
#[test]
fn each_preset_over_terrain_through_each_camera() {
    let (map, size, middle) = (continent(), uvec2(224, 126), dvec2(560.0, 560.0));
    let degrees = map.on_globe().degrees_at(middle / map.size().as_dvec2());
    assert_all(Preset::ALL.map(|preset| {
        let (mut renderer, mut sheet) = (renderer(&format!("(base: {})", preset.name())), RgbImage::new(672, 378));
        for (row, (width, zoom)) in [(1600.0, 0.95), (180.0, 14.0), (50.0, 50.0)].into_iter().enumerate() {
            let flat = View::of_rect(middle - dvec2(width, width * 0.5625) / 2.0, dvec2(width, width * 0.5625), size);
            let views = [flat, flat.turned(15.0).tilted(50.0), View::of_globe(&map, degrees, zoom, size)];
            for (column, view) in views.iter().enumerate() {
                let drawn = drawn(&mut renderer, &map, 1203.0, view);
                image::imageops::replace(&mut sheet, &drawn, 224 * column as i64, 126 * row as i64);
            }
        }
        compare_image(&format!("cameras-{}", preset.name().to_lowercase()), &sheet)
    }));
}

#[test]
fn a_junction_a_coast_and_a_front_close_up() {
    let (mut map, mut renderer) = (Map::open("maps/tutorial.ron").unwrap(), renderer("()"));
    let middle = map.size().as_dvec2() / 2.0;
    let junction = compare("junction", &mut renderer, &map, -1.0, &at(middle.x, middle.y, middle.x * 0.6));
    let prize = map.province_at(middle).unwrap();
    let taker = map
        .neighbours(prize)
        .iter()
        .filter_map(|&next| map.owner(next, -9.0))
        .find(|&to| Some(to) != map.owner(prize, -9.0));
    map.transfer(&[prize], taker, -9.0, 2.0).unwrap();
    let front = compare("front", &mut renderer, &map, -8.0, &at(middle.x, middle.y, middle.x * 0.9));
    assert_all([junction, front, compare("coast", &mut renderer, &continent(), 1200.0, &at(380.0, 330.0, 200.0))]);
}

#[test]
fn a_map_mode() {
    let (map, mut renderer) = (continent(), renderer("()"));
    renderer.set_mode(&MapMode::by_attribute(&map, "terrain", renderer.style()).unwrap());
    renderer.select(map.province_at(dvec2(620.0, 400.0)));
    assert_all([compare("mode", &mut renderer, &map, 1200.0, &at(620.0, 400.0, 560.0))]);
}

#[test]
fn the_earth() {
    let (map, mut renderer) = (Map::open("maps/earth.ron").unwrap(), renderer("()"));
    let whole = View::of_whole(map.size(), uvec2(720, 380));
    let views = [("earth", whole), ("europe", at(1930.0, 560.0, 420.0))];
    assert_all(views.map(|(name, view)| compare(name, &mut renderer, &map, 0.0, &view)));
}
