//! Tilted views and globes: the GPU against the view's own conversions, and those against geometry.

use marchland::{
    Geography, Layer, Map, MapSpec, Projection, View,
    glam::{DVec2, Mat4, UVec2, dvec2, uvec2, vec2, vec3},
};

use crate::kit::*;

const PICTURE: UVec2 = uvec2(256, 160);

fn world(wrap: bool, geography: Option<(Projection, [f64; 4])>) -> Map {
    let geography = geography.map(|(projection, bounds)| Geography { projection, bounds });
    Map::new(&MapSpec { wrap, geography, ..scattered(3, 500, 40) }).unwrap()
}

fn flat(centre: DVec2, width: f64) -> View {
    let extent = dvec2(width, width * 0.625);
    View::of_rect(centre - extent / 2.0, extent, PICTURE)
}

/// A point where three provinces meet, to within rounding.
fn junction(map: &Map) -> DVec2 {
    let province = map.province_at(dvec2(500.0, 150.0)).unwrap();
    map.border(province, map.neighbours(province)[0])[0][0].into()
}

fn cases() -> Vec<(&'static str, Map, View)> {
    let (plane, round) = (world(false, None), world(true, None));
    let miller = world(true, Some((Projection::Miller, [-180.0, -60.0, 180.0, 84.0])));
    let patch = world(false, Some((Projection::Mercator, [150.0, 20.0, -140.0, 50.0])));
    let globe = |map: &Map, lon, lat, zoom| View::of_globe(map, dvec2(lon, lat), zoom, PICTURE);
    let close = miller.on_globe().degrees_at(junction(&miller) / SIZE.as_dvec2());
    vec![
        ("tilted", plane.clone(), flat(dvec2(500.0, 250.0), 300.0).turned(30.0).tilted(55.0)),
        ("the horizon", round.clone(), flat(dvec2(1000.0, 250.0), 40.0).turned(80.0).tilted(82.0)),
        ("the seam", round.clone(), globe(&round, 178.0, 10.0, 0.95)),
        ("a pole", round.clone(), globe(&round, 20.0, -90.0, 2.0)),
        ("a tilted globe", miller.clone(), globe(&miller, -30.0, 50.0, 3.0).turned(-20.0).tilted(60.0)),
        ("far into a globe", miller.clone(), globe(&miller, close.x, close.y, 20_000.0)),
        ("a patch over 180°", patch.clone(), globe(&patch, 165.0, 42.0, 4.5)),
    ]
}

#[test]
fn each_pixel_shows_the_province_and_the_colour_that_picking_finds() {
    let mut renderer = renderer("(base: Plain, country_border: (width: 0), province_border: (width: 0))");
    for (name, map, view) in cases() {
        let province = |x: f32, y: f32| view.screen_to_map(vec2(x, y)).and_then(|point| map.province_at(point));
        let drawn = numbers(&mut renderer, &map, 0.0, &view, Layer::Provinces);
        let (colors, mut judged) = (picture(&mut renderer, &map, 0.0, &view).pixels, 0);
        for (at, (&number, color)) in drawn.iter().zip(colors).enumerate() {
            let [x, y] = [at % 256, at / 256].map(|side| side as f32 + 0.5);
            let is_alike = |reach: f32| {
                let steps = (0..25).map(|step| vec2((step % 5 - 2) as f32, (step / 5 - 2) as f32) * reach / 2.0);
                steps.into_iter().all(|step| province(x + step.x, y + step.y) == province(x, y))
            };
            if number != province(x, y).map_or(0, |id| id.index() as u32 + 1) {
                assert!(!is_alike(0.1), "{name}: the province at {x}, {y}");
            }
            if let Some(own) = province(x, y).filter(|_| at % 7 == 0 && is_alike(1.5)) {
                assert_eq!(color, map.country(map.owner(own, 0.0).unwrap()).unwrap().color.0, "{name}: {x}, {y}");
                judged += 1;
            }
        }
        assert!(judged > 100, "{name}: {judged}");
    }
}

#[test]
fn a_line_is_as_wide_near_as_far_and_has_no_gap_up_to_the_horizon() {
    let map = Map::from_ron(
        r##"(size: (1000, 100000), countries: [(id: 1, color: "#fff"), (id: 2, color: "#fff")],
        provinces: [(id: 1, owner: 1, seeds: [(400, 50000)]), (id: 2, owner: 2, seeds: [(600, 50000)])])"##,
    );
    let (map, view) = (map.unwrap(), flat(dvec2(500.0, 90_000.0), 10.0).tilted(84.0));
    let pixels = picture(&mut renderer("(base: Plain, country_border: (width: 4))"), &map, 0.0, &view).pixels;
    let horizon = (0..160).find(|&y| view.screen_to_map(vec2(128.0, y as f32)).is_some()).unwrap();
    assert!((30..60).contains(&horizon), "{horizon}");
    for row in pixels.chunks(256).skip(horizon + 2) {
        let ink: f32 = row[122..134].iter().map(|pixel| 1.0 - f32::from(pixel[1]) / 255.0).sum();
        assert!((ink - 4.0).abs() < 0.1, "{ink}");
    }
}

#[test]
fn a_fronts_glow_is_no_wider_for_a_focus_on_the_pole() {
    let mut map = world(true, None);
    let taker = map.province_at(dvec2(500.0, 250.0)).and_then(|province| map.owner(province, 0.0));
    map.transfer(&map.provinces_in(vec2(400.0, 60.0), vec2(600.0, 200.0)), taker, 0.0, 1.0).unwrap();
    let [aside, above] = [70.0, 90.0].map(|latitude| {
        let view = View::of_globe(&map, dvec2(0.0, latitude), 1.0, 3 * PICTURE);
        let [unlit, lit] = [0, 10]
            .map(|width| picture(&mut renderer(&format!("(front_glow: (width: {width}))")), &map, 0.5, &view).pixels);
        unlit.iter().zip(lit).filter(|(unlit, lit)| unlit[1].abs_diff(lit[1]) > 8).count()
    });
    assert!(aside > 100 && above < aside * 5 / 4, "{above} and {aside}");
}

#[test]
fn the_two_conversions_undo_each_other_and_know_what_is_hidden() {
    for (name, map, view) in cases() {
        for point in points(1, 200, vec2(1.0, 1.0), vec2(254.0, 158.0)) {
            let Some(ground) = view.screen_to_map(point).filter(|&at| map.province_at(at).is_some()) else { continue };
            let (back, is_in_sight) = view.map_to_screen(&map, ground);
            // Toward the horizon of a map that wraps, a nearer copy shows in its place.
            let is_a_copy = name == "the horizon" && (ground.x - 1000.0).abs() > 400.0;
            assert!(is_a_copy || (is_in_sight && back.distance(point) < 0.01), "{name}: {point} is {back}");
        }
    }
    let map = world(true, None);
    let globe = View::of_globe(&map, dvec2(0.0, 0.0), 1.0, PICTURE);
    let at = |lon: f64, lat: f64| globe.map_to_screen(&map, map.on_globe().share_at(dvec2(lon, lat)) * SIZE.as_dvec2());
    assert!(at(30.0, 0.0).0.distance(vec2(168.0, 80.0)) < 1e-3 && at(0.0, 30.0).0.distance(vec2(128.0, 40.0)) < 1e-3);
    assert_eq!([89.0, 91.0, 180.0].map(|lon| at(lon, 0.0).1), [true, false, false]);
    assert_eq!(globe.screen_to_map(vec2(10.0, 10.0)), None);
    let (foot, up) = globe.map_to_world(&map, SIZE / 2.0);
    assert!(up.distance(vec3(0.0, 0.0, 1.0)) < 1e-6 && (foot.z - SIZE.x / std::f32::consts::TAU).abs() < 1e-3);
    assert!(!flat(dvec2(500.0, 250.0), 10.0).tilted(80.0).map_to_screen(&map, vec2(500.0, 400.0)).1);
}

#[test]
fn a_camera_that_sees_no_ground_draws_the_background() {
    let (map, mut renderer) = (world(true, None), renderer(r##"(base: Plain, background: "#123456")"##));
    let globe = View::of_globe(&map, DVec2::ZERO, 1.0, PICTURE).tilted(30.0);
    for view in [flat(dvec2(500.0, 250.0), 100.0).tilted(89.0), globe] {
        let aside = marchland::glam::DAffine2::from_translation(dvec2(0.0, -2000.0));
        let view = View { map_from_px: view.map_from_px * aside, ..view.placed(Mat4::IDENTITY) };
        assert!(picture(&mut renderer, &map, 0.0, &view).pixels.iter().all(|&pixel| pixel == [0x12, 0x34, 0x56, 255]));
    }
}

#[test]
fn a_recording_flies_from_the_globe_to_a_rectangle() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("m.ron"), scattered(3, 60, 9).to_string()).unwrap();
    let flags = "m.ron --size 96x64 --style Plain";
    let frame = |name: &str| image::open(folder.path().join(name)).unwrap().into_rgb8();
    succeed(
        &folder,
        &format!("record {flags} --globe=10,20 --end-globe=60,-5,4 --end-tilt 40 --seconds 1 --fps 3 -o f.png"),
    );
    succeed(&folder, &format!("render {flags} --globe=10,20 -o first.png"));
    succeed(&folder, &format!("render {flags} --globe=60,-5,4 --tilt 40 -o last.png"));
    assert!(frame("f-0001.png") == frame("first.png") && frame("f-0003.png") == frame("last.png"));
    assert!(frame("f-0002.png") != frame("first.png") && frame("f-0002.png") != frame("last.png"));
    assert_mentions(fail(&folder, &format!("render {flags} --tilt 75 -o x.png"), 2), &["0 to 60"]);
    assert_mentions(fail(&folder, &format!("render {flags} --globe=10,120 -o x.png"), 2), &["latitude"]);
}
