//! Terrain, rivers, roads and routes.

use std::io::Cursor;

use image::{DynamicImage, ImageBuffer, ImageFormat, Luma, Rgb, RgbImage};
use marchland::{
    Map, Rgba, Route, Snapshot, View,
    glam::{dvec2, uvec2, vec2},
};

use crate::kit::*;

fn png(image: impl Into<DynamicImage>) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// White land up to x = 700, and then the sea.
fn coast(fields: &str, file: &[u8]) -> marchland::Result<Map> {
    let text = format!(
        r##"(size: (1024, 512), countries: [(id: 1, color: "#fff")],
        provinces: [(id: 1, owner: 1, seeds: [(600, 256)]), (id: 2, kind: Sea, seeds: [(800, 256)])],
        {fields})"##
    );
    Map::load("m.ron", |name| match name {
        "m.ron" => Ok(text.clone().into()),
        "t.png" => Ok(file.to_vec()),
        _ => Err(std::io::ErrorKind::NotFound.into()),
    })
}

fn draw(style: &str, map: &Map, view: &View) -> Snapshot {
    let lines = r##"sea: "#000", country_border: (width: 0), province_border: (width: 0)"##;
    picture(&mut renderer(&format!("(base: Plain, {lines}, {style})")), map, 0.0, view)
}

fn at(picture: &Snapshot, x: usize, y: usize) -> [u8; 4] {
    picture.pixels[y * picture.size.x as usize + x]
}

/// How many pixels of a column are inked in place of white.
fn width_at(picture: &Snapshot, x: usize) -> f32 {
    (0..picture.size.y as usize).map(|y| 1.0 - f32::from(at(picture, x, y)[1]) / 255.0).sum()
}

#[test]
fn a_coarse_picture_keeps_to_the_exact_coast_and_its_sea_stays_off_the_land() {
    let file = png(RgbImage::from_fn(16, 8, |x, _| if x < 11 { Rgb([40, 200, 0]) } else { Rgb([0, 0, 255]) }));
    let map = coast(r#"terrain: (picture: "t.png")"#, &file).unwrap();
    let drawn = draw("fill: 0, picture: 1", &map, &around(dvec2(700.0, 256.0), 128.0));
    for x in 0..128 {
        let [red, green, blue, _] = at(&drawn, x, 64);
        assert!(red.abs_diff(40) < 6 && green.abs_diff(200) < 6 && blue < 6, "{x}: {red} {green} {blue}");
        assert_eq!(at(&drawn, 128 + x, 64), [0, 0, 0, 255]);
    }
}

#[test]
fn a_picture_wider_than_any_texture_draws_and_close_up_none_has_blocks() {
    let file = png(RgbImage::from_fn(40_000, 2, |x, _| Rgb([(x / 157) as u8, 0, 0])));
    let drawn = draw("fill: 0, picture: 1", &coast(r#"terrain: (picture: "t.png")"#, &file).unwrap(), &whole());
    assert!([10, 80, 160].into_iter().all(|x| at(&drawn, x, 64)[0].abs_diff(x as u8) <= 2));

    let file = png(RgbImage::from_fn(64, 32, |x, _| Rgb([255 * (x % 2) as u8, 0, 0])));
    let map = coast(r#"terrain: (picture: "t.png")"#, &file).unwrap();
    let drawn = draw("fill: 0, picture: 1", &map, &around(dvec2(200.0, 256.0), 64.0));
    let row = Vec::from_iter((0..256).map(|x| i32::from(at(&drawn, x, 64)[0])));
    assert!(row.windows(9).all(|run| (run[0] - 2 * run[4] + run[8]).abs() <= 5), "{row:?}");
    assert!(row.iter().max().unwrap() - row.iter().min().unwrap() > 60);
}

#[test]
fn a_hill_is_lit_from_the_north_west_and_colours_draw_back_only_over_terrain() {
    let hill = |x: u32, y: u32| (-vec2(x as f32 - 40.0, y as f32 - 32.0).length_squared() / 128.0).exp();
    let file = png(ImageBuffer::from_fn(128, 64, |x, y| Luma([(hill(x, y) * 60_000.0) as u16])));
    let map = coast(r#"terrain: (heights: "t.png")"#, &file).unwrap();
    let drawn = draw(r##"land: "#808080", fill: 0, relief: 1"##, &map, &whole());
    assert!(at(&drawn, 70, 54)[1] > 150 && at(&drawn, 92, 76)[1] < 90 && at(&drawn, 5, 5)[1] == 128);

    let (style, close) =
        (r##"land: "#000", relief: 1, close_up: (size: 30, fill: 0.2)"##, around(dvec2(40.0, 40.0), 30.0));
    let fills = [(&map, whole()), (&map, close), (&coast("", &[]).unwrap(), close)];
    assert_eq!(fills.map(|(map, view)| at(&draw(style, map, &view), 5, 5)[1]), [255, 51, 255]);
}

#[test]
fn a_bad_picture_is_refused_with_the_maps_line() {
    let good = png(RgbImage::from_fn(64, 64, |x, y| Rgb([(x * y) as u8; 3])));
    let huge = png(image::GrayImage::new(16_385, 8_192));
    for (name, file, cause) in [
        ("gone.png", &good[..], "cannot read gone.png"),
        ("t.png", &good[..good.len() / 2], "t.png is damaged"),
        ("t.png", b"a note", "neither a PNG nor a JPEG"),
        ("t.png", &huge, "16385x8192, and the limit"),
    ] {
        assert_mentions(coast(&format!("terrain: (picture: {name:?})"), file).unwrap_err(), &["m.ron:3:", cause]);
    }
    for (fields, cause) in [
        ("paths: [(kind: Road, points: [(1, 1)])]", "two points"),
        ("paths: [(kind: river, points: [(1, 1), (2000, 1)])]", "(2000, 1) lies outside"),
        (r#"places: [(name: "A", at: (1, 1), rank: 0)]"#, "from 1 to 10"),
        ("routes: [(points: [(1, 1)], travelled: 2)]", "from 0 to 1"),
        ("geography: (projection: Mercator, bounds: (0, 0, 10, 90))", "85°"),
        ("geography: (projection: Miller, bounds: (0, 50, 10, 40))", "west, south, east and north"),
    ] {
        assert_mentions(coast(fields, &[]).unwrap_err(), &["m.ron:3:", cause]);
    }
}

#[test]
fn a_river_widens_ends_at_the_shore_and_a_small_one_fades_from_afar() {
    let map = coast(
        "paths: [(kind: River, points: [(0, 256), (760, 256)]), (kind: River, points: [(100, 100), (140, 100)])]",
        &[],
    );
    let (map, style) = (map.unwrap(), r##"river: (width: 8, color: "#f00", fade: 10)"##);
    let drawn = draw(style, &map, &whole());
    let widths = [40, 100, 170].map(|x| width_at(&drawn, x));
    assert!(
        widths[0] > 1.0 && widths[0] + 0.5 < widths[1] && widths[1] + 0.5 < widths[2] && widths[2] < 8.0,
        "{widths:?}"
    );
    assert_eq!([at(&drawn, 182, 64), at(&drawn, 32, 25)], [[0, 0, 0, 255], [255; 4]]);
    assert!(width_at(&draw(style, &map, &around(dvec2(130.0, 100.0), 60.0)), 128) > 1.5);
}

#[test]
fn a_road_and_a_route_take_the_short_way_over_the_seam_flat_and_on_the_globe() {
    let world = |fields: &str| {
        let land = r##"countries: [(id: 1, color: "#fff")], provinces: [(id: 1, owner: 1, seeds: [(1, 1)])]"##;
        Map::from_ron(&format!("(size: (1024, 512), wrap: true, {land}, {fields})")).unwrap()
    };
    let (points, style) = ("points: [(900, 256), (120, 256)]", r##"road: (width: 6, color: "#f00")"##);
    for fields in [format!("paths: [(kind: Road, {points})]"), format!(r##"routes: [(color: "#f00", {points})]"##)] {
        let (map, globe) = (world(&fields), |lon| View::of_globe(&world(""), dvec2(lon, 0.0), 1.9, uvec2(256, 128)));
        for view in [around(dvec2(1024.0, 256.0), 400.0), globe(180.0)] {
            let drawn = draw(style, &map, &view);
            assert!((70..170).all(|x| at(&drawn, x, 64) == [255, 0, 0, 255]), "{fields}");
        }
        for view in [around(dvec2(512.0, 256.0), 400.0), globe(0.0)] {
            assert_eq!(at(&draw(style, &map, &view), 128, 64), [255; 4], "{fields}");
        }
    }
}

#[test]
fn a_route_passes_through_its_points_is_inked_once_and_has_a_head_and_a_travelled_part() {
    let (map, mut renderer) = (coast("", &[]).unwrap(), renderer("(base: Plain)"));
    let points = [vec2(80.0, 400.0), vec2(240.0, 120.0), vec2(400.0, 300.0), vec2(480.0, 256.0), vec2(660.0, 256.0)];
    renderer.set_routes([Route { width: 6.0, ..Route::new(points, Rgba([255, 0, 0, 128])) }]).unwrap();
    let drawn = picture(&mut renderer, &map, 0.0, &whole());
    assert!(
        points[..4].iter().all(|point| at(&drawn, point.x as usize / 4, point.y as usize / 4) == [255, 127, 127, 255])
    );
    assert!(drawn.pixels.iter().filter(|pixel| pixel[0] > 250).all(|pixel| pixel[1] >= 126));
    let reds = |x: usize| (0..128).filter(|&y| at(&drawn, x, y) == [255, 127, 127, 255]).count();
    assert!(reds(135) <= 7 && reds(151) >= 10 && reds(167) == 0, "{:?}", [135, 151, 167].map(reds));

    let gentle = Route::new([vec2(250.0, 250.0), vec2(400.0, 280.0), vec2(540.0, 300.0)], Rgba::hex(0xff0000));
    renderer.set_routes([gentle]).unwrap();
    let drawn = picture(&mut renderer, &map, 0.0, &around(dvec2(400.0, 280.0), 60.0));
    assert!((118..138).all(|x| at(&drawn, x, 64) == [255, 0, 0, 255]), "it is cut at its middle point");

    let straight = Route {
        from: Some(0.0),
        until: Some(10.0),
        ..Route::new([vec2(0.0, 256.0), vec2(640.0, 256.0)], Rgba::hex(0xff0000))
    };
    renderer.set_routes([straight.clone()]).unwrap();
    let greens =
        [-1.0, 2.5, 10.0].map(|time| [38, 42].map(|x| at(&picture(&mut renderer, &map, time, &whole()), x, 64)[1]));
    assert_eq!(greens, [[255, 255], [140, 0], [255, 255]]);
    assert_mentions(renderer.set_routes([Route { width: f32::NAN, ..straight }]).unwrap_err(), &["width"]);
}
