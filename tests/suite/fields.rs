//! The label and distance fields, from the real shaders, against brute force.

use std::collections::BTreeSet;

use marchland::{
    Layer, Map, MapSpec, View, WarpSpec,
    glam::{DAffine2, DVec2, Vec2, dvec2, uvec2, vec2},
};

use crate::{
    brute::{Brute, distance_to, percentile},
    kit::*,
};

#[track_caller]
fn assert_exact_labels(spec: &MapSpec, views: &[View]) {
    let (map, brute, mut renderer) = (Map::new(spec).unwrap(), Brute::new(spec), renderer("(base: Plain)"));
    for view in views {
        let slack = 0.02 * view.map_from_px.matrix2.x_axis.length();
        for (mut point, label) in centres(view).zip(numbers(&mut renderer, &map, 0.0, view, Layer::Provinces)) {
            if spec.wrap {
                point.x = point.x.rem_euclid(f64::from(spec.size.x));
            }
            let on_map = point.cmpge(DVec2::ZERO).all() && point.cmple(spec.size.as_dvec2()).all();
            assert_eq!(label != 0, on_map, "at {point}");
            assert!(label == 0 || brute.allows(point, label as usize - 1, slack), "drawn wrongly at {point}");
            assert!(
                map.province_at(point).is_none_or(|picked| brute.allows(point, picked.index(), 1e-9)),
                "picked wrongly at {point}"
            );
        }
    }
}

fn frontiers(spec: &MapSpec) -> Vec<[DVec2; 2]> {
    let edges = Brute::new(spec).edges(|a, b| spec.provinces[a].owner != spec.provinces[b].owner);
    edges.into_iter().map(|edge| edge.0).collect()
}

fn middlemost_corner(spec: &MapSpec) -> DVec2 {
    frontiers(spec).into_iter().flatten().min_by_key(|end| end.distance(SIZE.as_dvec2() / 2.0).to_bits()).unwrap()
}

#[test]
fn labels_are_exact_from_far_out_to_256_pixels_a_unit() {
    let spec = scattered(1, 400, 9);
    let corner = middlemost_corner(&spec);
    assert_exact_labels(&spec, &[around(corner, 3000.0), whole(), around(corner, 40.0), around(corner, 1.0)]);
}

#[test]
fn labels_are_exact_in_a_slow_pan_and_after_a_leap() {
    let views = (0..12).map(|step| around(dvec2(300.0 + 2.5 * f64::from(step), 200.0), 120.0));
    let views = Vec::from_iter(views.chain([around(dvec2(900.0, 400.0), 120.0)]));
    assert_exact_labels(&scattered(2, 100, 9), &views);
}

#[test]
fn labels_are_exact_with_many_seeds_to_a_pixel() {
    let seeds = [points(2, 20, Vec2::ZERO, SIZE), points(3, 1500, vec2(500.0, 250.0), Vec2::splat(30.0))].concat();
    assert_exact_labels(&spec(&seeds, 5), &[whole(), around(dvec2(515.0, 265.0), 100.0)]);
}

#[test]
fn labels_are_exact_across_the_seam() {
    for (seed, count) in [(4, 1), (5, 2), (6, 7), (7, 200)] {
        let spec = MapSpec { wrap: true, ..scattered(seed, count, 1) };
        assert_exact_labels(&spec, &[around(dvec2(1024.0, 256.0), 400.0), around(dvec2(-5000.0, 256.0), 2500.0)]);
    }
}

#[test]
fn labels_are_exact_for_rows_grids_and_rings() {
    let row: Vec<_> = (0..16).map(|x| vec2(64.0 * x as f32, 256.0)).collect();
    let grid: Vec<_> = (0..128).map(|at| (uvec2(at % 16, at / 16).as_vec2() + 0.5) * 64.0).collect();
    let ring: Vec<_> =
        (0..200).map(|at| SIZE / 2.0 + 200.0 * Vec2::from_angle(at as f32 * 0.0314)).chain([SIZE / 2.0]).collect();
    for seeds in [row, grid, ring] {
        assert_exact_labels(&spec(&seeds, 2), &[whole()]);
    }
}

#[test]
fn labels_are_exact_far_from_a_row_of_thousands_of_seeds() {
    let row: Vec<_> = (0..5000).map(|x| vec2(0.2 * x as f32, 256.0)).collect();
    let views = [whole(), around(dvec2(900.0, 480.0), 20.0)];
    assert_exact_labels(&spec(&row, 2), &views.map(|view| View { size: uvec2(256, 24), ..view }));
}

#[test]
fn labels_are_exact_in_turned_mirrored_and_tiny_views() {
    let turned = DAffine2::from_scale_angle_translation(dvec2(1.0, -3.0), 0.7, dvec2(300.0, 400.0));
    let views = [
        View { map_from_px: turned, ..whole() },
        View { size: uvec2(1, 1), ..whole() },
        View { size: uvec2(203, 3), ..whole() },
    ];
    assert_exact_labels(&scattered(8, 300, 4), &views);
}

#[test]
fn a_map_with_no_seeds_has_no_ground() {
    let map = Map::from_ron(r#"(size: (1024, 512), provinces: [(id: "rumour")])"#).unwrap();
    assert!(numbers(&mut renderer("()"), &map, 0.0, &whole(), Layer::Provinces).iter().all(|&label| label == 0));
    assert_eq!(map.province_at(dvec2(5.0, 5.0)), None);
}

/// The errors in pixels that 99% stay under, within 4 px of a frontier and within 64.
fn distance_errors(spec: &MapSpec, view: &View) -> [f64; 2] {
    let (edges, unit) = (frontiers(spec), view.map_from_px.matrix2.x_axis.x);
    let drawn = numbers(&mut renderer("(base: Plain)"), &Map::new(spec).unwrap(), 0.0, view, Layer::Distance);
    let truth = |point: DVec2| edges.iter().map(|&edge| distance_to(edge, point) / unit).fold(f64::INFINITY, f64::min);
    let pairs: Vec<_> = centres(view).map(truth).zip(drawn.iter().map(|&steps| f64::from(steps) / 256.0)).collect();
    assert!(pairs.iter().all(|&(truth, drawn)| truth < 64.0 || drawn > 63.5));
    [4.0, 64.0]
        .map(|within| percentile(pairs.iter().filter(|pair| pair.0 < within).map(|pair| (pair.0 - pair.1).abs()), 0.99))
}

#[test]
fn distances_are_good_to_a_fraction_of_a_pixel() {
    let spec = scattered(9, 1200, 20);
    for width in [400.0, 60.0, 1.0] {
        let [near, far] = distance_errors(&spec, &around(middlemost_corner(&spec), width));
        assert!(near < 0.2 && far < 0.3, "{near} and {far} px off across {width} units");
    }
}

#[test]
fn distances_hold_where_cells_are_a_pixel_wide_or_less() {
    let spec = spec(&points(10, 3000, vec2(462.0, 231.0), vec2(100.0, 50.0)), 6);
    for (width, most) in [(140.0, 0.4), (256.0, 0.5), (600.0, 0.4)] {
        let view = around(SIZE.as_dvec2() / 2.0, width);
        let [near, far] = distance_errors(&spec, &view);
        assert!(near < most && far < most, "{near} and {far} px off across {width} units");
    }
}

#[test]
fn a_frontier_between_provinces_far_thinner_than_a_pixel_is_whole() {
    let strips = (0..1024).map(|x| vec2(x as f32 + 0.5, 256.0)).collect();
    let squares = (0..8192).map(|at| (uvec2(at % 128, at / 128).as_vec2() + 0.5) * 8.0).collect();
    for (seeds, width) in [(strips, 1024.0), (squares, 8192.0)] {
        let seeds: Vec<Vec2> = seeds;
        let mut spec = spec(&seeds, 2);
        for province in &mut spec.provinces {
            province.owner = Some(if province.seeds[0].x < 512.0 { "c0" } else { "c1" }.into());
        }
        let (map, view) = (Map::new(&spec).unwrap(), around(SIZE.as_dvec2() / 2.0, width));
        let drawn = numbers(&mut renderer("()"), &map, 0.0, &view, Layer::Distance);
        for (point, steps) in centres(&view).zip(drawn).filter(|(point, _)| (0.0..512.0).contains(&point.y)) {
            let truth = (point.x - 512.0).abs() / view.map_from_px.matrix2.x_axis.x;
            assert!(truth > 12.0 || (truth - f64::from(steps) / 256.0).abs() < 0.6, "{steps} steps at {point}");
        }
    }
}

#[test]
fn the_edge_of_the_map_is_no_frontier() {
    let map = Map::new(&scattered(11, 30, 1)).unwrap();
    let view = around(SIZE.as_dvec2() / 2.0, 1500.0);
    assert!(numbers(&mut renderer("()"), &map, 0.0, &view, Layer::Distance).iter().all(|&steps| steps >= 64 * 256));
}

#[test]
fn the_warp_is_the_same_drawn_and_picked_and_keeps_its_bounds() {
    let straight = MapSpec { wrap: true, ..scattered(12, 150, 6) };
    let spec = MapSpec { warp: Some(WarpSpec { amplitude: 10.0, wavelength: 40.0, seed: 5 }), ..straight.clone() };
    let (map, brute, mut renderer) = (Map::new(&spec).unwrap(), Brute::new(&straight), renderer("(base: Plain)"));
    let picked = |point: DVec2| map.province_at(point).unwrap().index();
    assert!(centres(&whole()).all(|point| brute.allows(point, picked(point), 2.0 * 10.0 * 2_f64.sqrt())));
    assert!(centres(&whole()).filter(|&point| !brute.allows(point, picked(point), 0.0)).count() > 500);
    assert!(
        (20..490).filter(|&y| picked(dvec2(1e-6, f64::from(y))) != picked(dvec2(-1e-6, f64::from(y)))).count() == 0
    );

    let mut centre = dvec2(1020.0, 256.0);
    for width in [600.0, 50.0, 5.0, 1.0] {
        let view = around(centre, width);
        let labels = numbers(&mut renderer, &map, 0.0, &view, Layer::Provinces);
        let nudges = [DVec2::ZERO, DVec2::X, DVec2::Y, -DVec2::X, -DVec2::Y].map(|nudge| nudge * 0.05 * width / 256.0);
        for (point, &label) in centres(&view).zip(&labels) {
            assert!(
                nudges.iter().any(|&nudge| picked(point + nudge) + 1 == label as usize),
                "at {point}, across {width} units"
            );
        }
        let borders = centres(&view).zip(labels.windows(2)).filter(|(_, pair)| pair[0] != pair[1]);
        centre = borders.map(|border| border.0).min_by_key(|point| point.distance(centre).to_bits()).unwrap()
            + DVec2::X * width / 512.0;
    }
}

#[test]
fn neighbours_share_a_stretch_of_border_inside_the_map() {
    for wrap in [false, true] {
        let spec = MapSpec { wrap, ..scattered(13, 60, 1) };
        let shows = |[from, to]: [DVec2; 2]| {
            let near_end = from.lerp(to, 0.5).clamp(DVec2::ZERO, SIZE.as_dvec2());
            let step = (to - from).normalize() * 0.05;
            let start = from + step * ((near_end - from).dot(step) / step.length_squared()).floor();
            (-30_000..30_000).map(|at| start + step * f64::from(at)).any(|point| {
                distance_to([from, to], point) < 1e-6
                    && point.cmpgt(DVec2::ZERO).all()
                    && point.cmplt(SIZE.as_dvec2()).all()
            })
        };
        let edges = Brute::new(&spec).edges(|a, b| a != b);
        let expected: BTreeSet<_> =
            edges.into_iter().filter(|edge| shows(edge.0)).flat_map(|(_, [a, b])| [(a, b), (b, a)]).collect();
        let map = Map::new(&spec).unwrap();
        let found: BTreeSet<_> = map
            .provinces()
            .flat_map(|(id, _)| map.neighbours(id).iter().map(move |next| (id.index(), next.index())))
            .collect();
        assert_eq!(found, expected);
    }
}

#[test]
fn provinces_that_meet_at_a_point_are_no_neighbours() {
    let seeds: Vec<_> = (0..25).map(|at| uvec2(at % 5, at / 5).as_vec2() * 70.1 + 33.3).collect();
    let map = Map::new(&spec(&seeds, 1)).unwrap();
    let around_middle: Vec<_> = map.neighbours(map.find_province("p12").unwrap()).iter().map(|id| id.index()).collect();
    assert_eq!(around_middle, [7, 11, 13, 17]);
}

#[test]
fn the_inspector_crosses_out_fewer_texels_as_the_flood_goes_on() {
    let (map, mut renderer) = (Map::new(&scattered(1, 30, 2)).unwrap(), renderer("(base: Plain)"));
    let view = marchland::View::of_rect(dvec2(0.0, 0.0), SIZE.into(), 2 * whole().size);
    let mut count = |passes: usize, wanted: fn([u8; 4]) -> bool| {
        renderer.inspect(Some(marchland::tooling::Inspection::Flood(passes)));
        picture(&mut renderer, &map, 0.0, &view).pixels.into_iter().filter(|&pixel| wanted(pixel)).count()
    };
    let (is_empty, is_crossed) =
        (|pixel: [u8; 4]| pixel[1] < 30 && pixel[0] < 30, |pixel: [u8; 4]| pixel[0] > 150 && pixel[1] < 30);
    assert!(count(0, is_empty) > 100_000 && count(99, is_empty) == 0);
    let crossed = [2, 3, 4, 99].map(|passes| count(passes, is_crossed));
    assert!(crossed.iter().any(|&pixels| pixels > 400 + 4 * crossed[3]), "{crossed:?}");
}

#[test]
fn where_provinces_are_too_small_for_lines_every_holder_is_still_exact() {
    let mut spec = scattered(4, 6000, 5);
    spec.wrap = true;
    spec.provinces.iter_mut().step_by(400).for_each(|enclave| enclave.owner = None);
    let (map, mut renderer) = (Map::new(&spec).unwrap(), renderer("()"));
    let view = marchland::View::of_rect(dvec2(300.0, 0.0), SIZE.into(), (512, 256).into());
    let [provinces, holders] =
        [Layer::Provinces, Layer::Countries].map(|layer| numbers(&mut renderer, &map, 0.0, &view, layer));
    let owner = |province: u32| {
        map.owner(map.find_province(&format!("p{}", province - 1)).unwrap(), 0.0).map_or(0, |id| id.index() as u32 + 1)
    };
    assert!(provinces.iter().zip(holders).all(|(&province, holder)| owner(province) == holder));
    assert!(
        centres(&view)
            .zip(provinces)
            .filter(|(point, drawn)| map.province_at(*point).unwrap().index() as u32 + 1 != *drawn)
            .count()
            <= 2
    );
}
