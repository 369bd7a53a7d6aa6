//! Territory changes hands behind a moving front.

use marchland::{
    CountryId, Layer, Map, MapSpec, ProvinceId,
    glam::{DVec2, dvec2, uvec2, vec2},
};

use crate::kit::*;

/// Sixteen columns of eight square provinces. The first four columns are c0's, the last four c2's, the rest c1's.
pub fn strips(wrap: bool) -> Map {
    let seeds: Vec<_> = (0..128).map(|at| (uvec2(at % 16, at / 16).as_vec2() + 0.5) * 64.0).collect();
    let mut spec = MapSpec { wrap, ..spec(&seeds, 3) };
    for (index, province) in spec.provinces.iter_mut().enumerate() {
        province.owner = Some(format!("c{}", usize::from(index % 16 >= 4) + usize::from(index % 16 >= 12)));
    }
    Map::new(&spec).unwrap()
}

pub fn country(map: &Map, number: u32) -> Option<CountryId> {
    map.find_country(&format!("c{number}"))
}

/// The four middle rows of some columns.
pub fn block(map: &Map, columns: impl IntoIterator<Item = u32>) -> Vec<ProvinceId> {
    let ids = columns.into_iter().flat_map(|x| (2..6).map(move |y| format!("p{}", 16 * y + x)));
    ids.map(|id| map.find_province(&id).unwrap()).collect()
}

pub fn holders(map: &Map, time: f64) -> Vec<Option<CountryId>> {
    centres(&whole()).map(|point| map.holder_at(point, time)).collect()
}

fn differing(a: &[Option<CountryId>], b: &[Option<CountryId>]) -> usize {
    a.iter().zip(b).filter(|(a, b)| a != b).count()
}

#[test]
fn a_front_sweeps_steadily_from_the_takers_border() {
    let mut map = strips(false);
    let (taker, prize) = (country(&map, 0), block(&map, 4..12));
    map.transfer(&prize, taker, 10.0, 4.0).unwrap();
    assert_eq!((map.owner(prize[9], 9.99), map.owner(prize[9], 10.0)), (country(&map, 1), taker));
    assert_eq!(holders(&map, 10.0), holders(&map, 0.0));
    for step in 1..8 {
        let (time, reached) = (10.0 + 0.5 * f64::from(step), 256.0 + 64.0 * f64::from(step));
        for y in [140.0, 256.0, 370.0] {
            assert_eq!(map.holder_at(dvec2(reached - 50.0, y), time), taker, "behind the front at {time}");
            assert_ne!(map.holder_at(dvec2(reached + 70.0, y), time), taker, "ahead of the front at {time}");
        }
        assert_eq!(map.holder_at(dvec2(270.0, 120.0), time), country(&map, 1), "outside the change");
    }
    assert_eq!(differing(&holders(&map, 14.0), &holders(&map, 0.0)), 32 * 16 * 16);
}

#[test]
fn a_front_crosses_the_seam() {
    let mut map = strips(true);
    let taker = country(&map, 1);
    map.transfer(&block(&map, [12, 13, 14, 15, 0, 1]), taker, 0.0, 6.0).unwrap();
    let holds = |x: f64, time: f64| map.holder_at(dvec2(x, 256.0), time) == taker;
    assert!(holds(900.0, 3.0) && !holds(10.0, 3.0) && holds(10.0, 5.3) && !holds(125.0, 5.3));
}

#[test]
fn land_that_the_taker_does_not_touch_falls_from_its_nearest_point_or_its_middle() {
    let mut map = strips(false);
    map.transfer(&block(&map, 7..10), country(&map, 2), 0.0, 1.0).unwrap();
    let taken = |map: &Map, time| -> Vec<DVec2> {
        centres(&whole()).filter(|&point| map.holder_at(point, time) != map.holder_at(point, -1.0)).collect()
    };
    assert!(taken(&map, 0.15).len() > 10 && taken(&map, 0.15).iter().all(|point| point.x > 570.0));

    let mut map = strips(false);
    map.transfer(&block(&map, 6..10), None, 0.0, 1.0).unwrap();
    assert!(
        taken(&map, 0.2).len() > 10 && taken(&map, 0.2).iter().all(|point| point.distance(dvec2(512.0, 256.0)) < 60.0)
    );
}

#[test]
fn an_interrupted_change_makes_no_jump() {
    for second in [1, 2] {
        let mut map = strips(false);
        let prize = block(&map, 4..12);
        map.transfer(&prize, country(&map, second), 2.0, 4.0).unwrap();
        map.transfer(&prize, country(&map, 0), 0.0, 4.0).unwrap();
        for moment in [0.0, 2.0, 4.0, 6.0] {
            assert!(
                differing(&holders(&map, moment - 0.005), &holders(&map, moment + 0.005)) < 60,
                "a jump at {moment}"
            );
        }
        assert_eq!(map.holder_at(dvec2(300.0, 256.0), 6.0), country(&map, second));
    }
}

#[test]
fn of_two_changes_at_one_time_the_later_listed_wins() {
    let text = r#"(size: (10, 10), countries: [(id: 1), (id: 2)], provinces: [(id: "a", seeds: [(5, 5)])], history: [
        (at: 3500000.125, provinces: ["a"], to: None), (at: -7, provinces: ["a"], to: 1), (at: -7, provinces: ["a"], to: 2)])"#;
    let map = Map::from_ron(text).unwrap();
    let holders = [-7.1, -7.0, 3_500_000.1, 3_500_000.125].map(|time| map.holder_at(vec2(1.0, 1.0), time));
    assert_eq!(holders, [None, map.find_country("2"), map.find_country("2"), None]);
}

#[test]
fn a_chain_of_thousands_of_overlapping_changes_can_be_entered_anywhere() {
    let mut map = strips(false);
    let prize = block(&map, [4]);
    for turn in 0..3000 {
        map.transfer(&prize[..1], country(&map, turn % 2), f64::from(turn), 1.5).unwrap();
    }
    assert!(map.holder_at(dvec2(288.0, 160.0), 2999.2).is_some());
}

#[test]
fn the_picture_shows_the_holders_at_any_time_in_any_order() {
    let map = Map::open("maps/tutorial.ron").unwrap();
    let (mut renderer, view) = (renderer("()"), around(dvec2(360.0, 200.0), 400.0));
    for time in [4.5, 0.0, 9.0, 1.0, 3.0, 6.0, 4.5] {
        let drawn = numbers(&mut renderer, &map, time, &view, Layer::Countries);
        let picked =
            centres(&view).map(|point| map.holder_at(point, time).map_or(0, |holder| holder.index() as u32 + 1));
        assert!(picked.zip(drawn).filter(|(picked, drawn)| picked != drawn).count() <= 2, "at {time}");
    }
}

#[test]
fn the_line_the_gradient_and_the_glow_ride_the_front() {
    let mut map = strips(false);
    let mut still = renderer(r##"(front_glow: (width: 0), country_border: (width: 4, color: "#000", tint: 0))"##);
    picture(&mut still, &map, 0.5, &whole());
    map.transfer(&block(&map, 4..12), country(&map, 0), 0.0, 1.0).unwrap();
    let view = around(dvec2(512.0, 224.0), 256.0);
    let row = 64 * 256;
    let front = row
        + numbers(&mut still, &map, 0.5, &view, Layer::Countries)[row..]
            .iter()
            .position(|&holder| holder == 2)
            .unwrap();
    let light = |pixel: [u8; 4]| pixel[..3].iter().map(|&channel| i32::from(channel)).sum::<i32>();
    let plain = picture(&mut still, &map, 0.5, &view).pixels;
    assert!(light(plain[front]) < 5 && light(plain[front - 1]) < 5);
    assert!(light(plain[front + 4]) + 30 < light(plain[front + 30]));
    let glowing = picture(&mut renderer("()"), &map, 0.5, &view).pixels;
    assert!(light(glowing[front - 4]) > light(plain[front - 4]) + 100);
}

#[test]
fn the_line_of_a_front_is_whole_and_in_its_place_at_any_zoom() {
    let mut renderer =
        renderer(r##"(base: Plain, country_border: (width: 3.5, color: "#000"), province_border: (width: 0))"##);
    let mut map = strips(false);
    map.transfer(&block(&map, 4..12), country(&map, 0), 0.0, 1.0).unwrap();
    let is_taken = |x: f64| map.holder_at(dvec2(x, 220.0), 0.5) == country(&map, 0);
    let front =
        (0..40).fold(256.0, |x, turn| Some(x + 256.0 * 0.5_f64.powi(turn)).filter(|&x| is_taken(x)).unwrap_or(x));
    for width in [300.0, 100.0, 30.0, 10.0, 1.0, 0.1] {
        let view = around(dvec2(front, 220.0), width);
        let holders = numbers(&mut renderer, &map, 0.5, &view, Layer::Countries);
        let (pixels, mut crossings) = (picture(&mut renderer, &map, 0.5, &view).pixels, 0);
        for at in (6 * 256..122 * 256).filter(|at| (6..250).contains(&(at % 256))) {
            let is_inked = pixels[at][..3] == [0; 3];
            let is_clear = [1, 255, 256, 257].iter().all(|step| holders[at - 4 * step] == holders[at + 4 * step]);
            if holders[at] != holders[at + 1] {
                assert!(is_inked, "a gap at {at}, {width} units across");
                crossings += 1;
            }
            assert!(!(is_clear && is_inked), "stray ink at {at}, {width} units across");
        }
        assert!(crossings > 40, "{crossings} at {width} units across");
    }
}

#[test]
fn a_transfer_refuses_what_it_cannot_use() {
    let (mut small, large) = (Map::new(&scattered(1, 2, 1)).unwrap(), strips(false));
    assert_mentions(small.transfer(&block(&large, [9]), None, 0.0, 1.0).unwrap_err(), &["not a province"]);
    assert_mentions(small.transfer(&[], country(&large, 2), 0.0, 1.0).unwrap_err(), &["not a country"]);
    assert_mentions(small.transfer(&[], None, f64::NAN, 1.0).unwrap_err(), &["`at`"]);
    assert_mentions(small.transfer(&[], None, 0.0, -1.0).unwrap_err(), &["`duration`"]);
}

#[test]
fn many_new_fronts_are_made_over_several_frames_however_fast_they_run() {
    let (mut map, mut live) = (strips(false), renderer("()"));
    picture(&mut live, &map, 0.0, &whole());
    for province in block(&map, 4..12) {
        map.transfer(&[province], country(&map, 0), 0.0, 1.0).unwrap();
    }
    let expected = renderer("()").snapshot(&map.clone(), 0.5, &whole(), Layer::Countries).unwrap().pixels;
    let mut frame = |time| {
        live.step_fades(0.02);
        live.snapshot(&map, time, &whole(), Layer::Countries).unwrap().pixels
    };
    frame(0.01);
    let late = (0..20).position(|_| frame(0.5) == expected);
    assert!(late.is_some_and(|frames| frames > 2), "{late:?}");
}

#[test]
fn a_live_frame_makes_only_some_of_a_great_many_fronts_and_the_rest_follow() {
    let mut map = Map::new(&scattered(3, 400, 6)).unwrap();
    let (mut rng, mut renderer) = (fastrand::Rng::with_seed(3), renderer("(base: Plain)"));
    for turn in 0..500 {
        let (province, to) = (map.province_by_index(rng.usize(..400)).unwrap(), map.country_by_index(turn % 6));
        map.transfer(&[province], to, turn as f64 / 500.0, 2.0).unwrap();
    }
    let (view, mut frames) = (marchland::View::of_whole(map.size(), (64, 32).into()), Vec::new());
    while frames.is_empty() || renderer.is_fading() {
        renderer.step_fades(0.02);
        frames.push(numbers(&mut renderer, &map, 1.5, &view, marchland::Layer::Countries));
        assert!(frames.len() < 500);
    }
    let whole = numbers(&mut crate::kit::renderer("(base: Plain)"), &map, 1.5, &view, marchland::Layer::Countries);
    assert!(frames[0] != whole && frames.last() == Some(&whole));
}
