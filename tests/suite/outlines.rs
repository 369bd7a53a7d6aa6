//! Outlines, bounds, borders and ways, against what `province_at` says.

use fastrand::Rng;
use marchland::{
    Map, MapSpec, ProvinceId, WarpSpec,
    glam::{DVec2, Vec2, vec2},
};

use crate::kit::*;

/// Squares of 100, three across and three down, in reading order.
fn nine(wrap: bool) -> (Map, [ProvinceId; 9]) {
    let seeds = Vec::from_iter((0..9).map(|at| vec2((at % 3) as f32, (at / 3) as f32) * 100.0 + 50.0));
    let map = Map::new(&MapSpec { size: Vec2::splat(300.0), wrap, ..spec(&seeds, 2) }).unwrap();
    let ids = std::array::from_fn(|at| map.province_by_index(at).unwrap());
    (map, ids)
}

/// Provinces of many cells, so that they are not convex, with each mix of a warp and a seam.
fn crooked() -> impl Iterator<Item = Map> {
    (0..8).map(|seed| {
        let mut spec = scattered(seed, 70, 4);
        let centres = Vec::from_iter(spec.provinces.iter().map(|province| province.seeds[0]));
        let shaken = points(seed + 50, 1500, Vec2::splat(-25.0), Vec2::splat(50.0));
        for (point, shake) in points(seed + 20, 1500, Vec2::ZERO, SIZE).into_iter().zip(shaken) {
            let apart = |&at: &usize| centres[at].distance((point + shake + 70.0) % SIZE).to_bits();
            spec.provinces[(0..70).min_by_key(apart).unwrap()].seeds.push(point);
        }
        let warp = (seed % 4 > 1).then_some(WarpSpec { amplitude: 8.0, wavelength: 50.0, seed: 1 });
        Map::new(&MapSpec { wrap: seed % 2 == 1, warp, ..spec }).unwrap()
    })
}

fn ids(map: &Map) -> impl Iterator<Item = ProvinceId> {
    map.provinces().map(|(id, _)| id)
}

fn steps(line: &[Vec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    line.windows(2).map(|step| (step[0].into(), step[1].into()))
}

fn area(ring: &[Vec2]) -> f64 {
    steps(ring).map(|(from, to)| from.perp_dot(to) / 2.0).sum()
}

fn winding(rings: &[Vec<Vec2>], point: DVec2) -> i32 {
    let crossed = rings.iter().flat_map(|ring| steps(ring)).filter(|(a, b)| (a.y <= point.y) != (b.y <= point.y));
    let east = crossed.filter(|(a, b)| a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y) > point.x);
    east.map(|(a, b)| if b.y > a.y { 1 } else { -1 }).sum()
}

#[test]
fn squares_have_the_rings_that_one_would_draw() {
    for wrap in [false, true] {
        let (map, ids) = nine(wrap);
        let areas = |set: &[usize]| {
            let mut areas = Vec::from_iter(map.outline(set.iter().map(|&at| ids[at])).iter().map(|ring| area(ring)));
            areas.sort_by(f64::total_cmp);
            areas
        };
        assert_eq!(areas(&[0, 4, 8, 4]), [1e4; 3]);
        assert_eq!(areas(&[0, 1, 2, 3, 5, 6, 7, 8]), [-1e4, 9e4]);
        assert_eq!(areas(&[3, 5]), [1e4; 2]);
        for set in 0..512_u32 {
            let rings = map.outline((0..9).filter(|at| set >> at & 1 == 1).map(|at| ids[at]));
            assert_eq!(rings.iter().map(|ring| area(ring)).sum::<f64>(), 1e4 * f64::from(set.count_ones()), "{set}");
            let inside = (0..9).map(|at| winding(&rings, map.anchor(ids[at]).unwrap().into()) << at);
            assert_eq!(inside.sum::<i32>(), set as i32);
        }
    }
}

#[test]
fn bounds_borders_and_rectangles_cross_the_seam() {
    let ((flat, _), (round, ids)) = (nine(false), nine(true));
    assert_eq!(flat.bounds([ids[3], ids[5]]), Some((vec2(0.0, 100.0), vec2(300.0, 200.0))));
    assert_eq!(round.bounds([ids[3], ids[5]]), Some((vec2(200.0, 100.0), vec2(400.0, 200.0))));
    assert_eq!(round.bounds([ids[2]]), Some((vec2(200.0, 0.0), vec2(300.0, 100.0))));
    assert_eq!(round.bounds(ids), Some((Vec2::ZERO, round.size())));
    assert_eq!(flat.border(ids[1], ids[4]), [[vec2(200.0, 100.0), vec2(100.0, 100.0)]]);
    assert_eq!(flat.border(ids[4], ids[1]), [[vec2(100.0, 100.0), vec2(200.0, 100.0)]]);
    assert_eq!(round.border_point(ids[5], ids[3]), Some(vec2(0.0, 150.0)));
    assert!(flat.border(ids[0], ids[4]).is_empty() && flat.way(ids[0], ids[4]).is_none());
    assert_eq!(round.way(ids[3], ids[5]).unwrap(), [vec2(50.0, 150.0), vec2(-50.0, 150.0)]);

    let (corner, opposite) = (vec2(10.0, 110.0), vec2(-10.0, 120.0));
    assert_eq!(flat.provinces_in(corner, opposite), [ids[3]]);
    assert_eq!(round.provinces_in(corner, opposite), [ids[3], ids[5]]);
    for map in [&flat, &round] {
        assert_eq!(map.provinces_in(vec2(200.0, 100.0), vec2(300.0, 200.0)), [ids[5]]);
        assert_eq!(map.provinces_in(Vec2::NEG_INFINITY, Vec2::INFINITY), ids);
        assert_eq!(map.provinces_in(corner, corner), [ids[3]]);
        assert!(map.provinces_in(corner, Vec2::NAN).is_empty() && map.provinces_in(-corner, -opposite).is_empty());
    }
    let copies = [&flat, &round].map(|map| map.nearest_copy(vec2(10.0, 5.0), vec2(590.0, 200.0)));
    assert_eq!(copies, [vec2(10.0, 5.0), vec2(610.0, 5.0)]);
}

#[test]
fn an_index_gives_its_id() {
    let (map, _) = nine(false);
    assert!(ids(&map).all(|id| map.province_by_index(id.index()) == Some(id)));
    assert_eq!([1, 2].map(|index| map.country_by_index(index)), [map.find_country("c1"), None]);
    assert_eq!([9, usize::MAX].map(|index| map.province_by_index(index)), [None; 2]);
    let groundless = Map::from_ron(r#"(size: (9, 9), provinces: [(id: "town")])"#).unwrap();
    assert_eq!(groundless.province_by_index(0), groundless.find_province("town"));
}

#[test]
fn outlines_hold_their_ground_and_bounds_their_outlines() {
    for map in crooked().chain([Map::open("maps/earth.ron").unwrap()]) {
        let whole: f64 = ids(&map).map(|id| map.area(id)).sum();
        assert!((whole / map.size().as_dvec2().element_product() - 1.0).abs() < 1e-8, "{whole}");
        let countries = map.countries().map(|(id, _)| Vec::from_iter(map.provinces_of(id, 0.0)));
        let singles = ids(&map).step_by(map.provinces().len() / 70).map(|id| vec![id]);
        for set in countries.chain(singles).filter(|set| set.iter().any(|&id| map.area(id) > 0.0)) {
            let (rings, (min, max)) = (map.outline(set.clone()), map.bounds(set.clone()).unwrap());
            assert!(rings.iter().all(|ring| ring.len() > 3 && ring.first() == ring.last()));
            let (parts, own) = (set.iter().map(|&id| map.area(id)), rings.iter().map(|ring| area(ring)));
            assert!((parts.sum::<f64>() - own.sum::<f64>()).abs() < 1e-3 * f64::from(min.distance(max)) + 1e-3);
            let corners = Vec::from_iter(rings.iter().flatten().map(|&at| map.nearest_copy(at, (min + max) / 2.0)));
            let [least, most] = [Vec2::min, Vec2::max].map(|pick| corners.iter().copied().reduce(pick).unwrap());
            assert!(least.abs_diff_eq(min, 1e-2) && most.abs_diff_eq(max, 1e-2), "{min} {max} {least} {most}");
            for point in points(1, 60, min, max - min).into_iter().map(|point| point.as_dvec2()) {
                let point = point.with_x(point.x % f64::from(map.size().x));
                // Between their points, rings cut the corners of a warped border.
                let near = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].map(|step| point + step * 0.3);
                let found = near.map(|point| map.province_at(point).is_some_and(|id| set.contains(&id)));
                assert!(found.map(i32::from).contains(&winding(&rings, point)), "{point}");
            }
        }
    }
}

#[test]
fn a_border_point_has_both_provinces_beside_it() {
    for map in crooked() {
        for (a, b) in ids(&map).flat_map(|a| map.neighbours(a).iter().map(move |&b| (a, b))) {
            let point = map.border_point(a, b).unwrap();
            let around = map.provinces_in(point - 0.002, point + 0.002);
            assert!(around.contains(&a) && around.contains(&b) && map.border_point(b, a) == Some(point), "{point}");
        }
    }
}

#[test]
fn a_rectangle_has_the_provinces_that_a_fine_search_finds() {
    for map in crooked() {
        let mut rng = Rng::with_seed(1);
        for corner in points(2, 30, Vec2::splat(-40.0), SIZE + 40.0) {
            let extent = vec2(rng.f32(), rng.f32()) * 70.0;
            let at = |x: f64, y: f64| map.province_at(corner.as_dvec2() + extent.as_dvec2() * DVec2::new(x, y));
            // What only just comes in does so at a side: the rectangle's, or the map's.
            let fine = || (0..=3000).map(|step| f64::from(step) / 3000.0);
            let [west, north] = (-corner / extent + 1e-5).clamp(Vec2::ZERO, Vec2::ONE).as_dvec2().to_array();
            let [east, south] = ((SIZE - corner) / extent - 1e-5).clamp(Vec2::ZERO, Vec2::ONE).as_dvec2().to_array();
            let rim =
                fine().flat_map(|t| [at(0.0, t), at(1.0, t), at(west, t), at(east, t), at(t, north), at(t, south)]);
            let grid = fine().step_by(30).flat_map(|x| fine().step_by(30).map(move |y| at(x, y)));
            let found = std::collections::BTreeSet::from_iter(rim.chain(grid).flatten());
            assert_eq!(map.provinces_in(corner, corner + extent), Vec::from_iter(found), "{corner} {extent}");
        }
    }
}

/// Checks the way between two neighbours, and gives its length over that of a straight line.
fn detour(map: &Map, a: ProvinceId, b: ProvinceId) -> Option<f64> {
    let ends = [a, b].map(|id| map.anchor(id));
    let Some(way) = map.way(a, b) else {
        let parts = |ring: &[Vec2]| {
            ends.iter().flatten().filter(|&&end| winding(&[[ring, &ring[..1]].concat()], end.into()) != 0).count() == 1
        };
        // A ring is in two pieces where it is pinched to what floats can hardly tell from a point.
        let is_pinched = |ring: &Vec<Vec2>| {
            let (mut order, neck) = (Vec::from_iter(0..ring.len()), 2e-7 * map.size().x);
            order.sort_by(|&a, &b| ring[a].x.total_cmp(&ring[b].x));
            order.iter().enumerate().any(|(rank, &a)| {
                let level = order[rank + 1..].iter().take_while(|&&b| ring[b].x - ring[a].x < neck);
                level.filter(|&&b| ring[a].distance(ring[b]) < neck).any(|&b| parts(&ring[a.min(b)..=a.max(b)]))
            })
        };
        let rings = map.outline([a, b]);
        let is_in_pieces = rings.iter().any(|ring| parts(ring)) || rings.iter().any(is_pinched);
        assert!(ends.contains(&None) || is_in_pieces, "no way between {ends:?}");
        return None;
    };
    let last = way[way.len() - 1];
    assert!(Some(way[0]) == ends[0] && map.nearest_copy(ends[1].unwrap(), last).distance(last) < 1e-3);
    for point in steps(&way).flat_map(|(from, to)| (0..200).map(move |step| from.lerp(to, f64::from(step) / 200.0))) {
        assert!([Some(a), Some(b)].contains(&map.province_at(point)), "{point} of {way:?}");
    }
    Some(steps(&way).map(|(from, to)| from.distance(to)).sum::<f64>() / f64::from(way[0].distance(last)))
}

#[test]
fn a_way_stays_inside_its_two_provinces_and_is_short() {
    for (map, stride) in crooked().map(|map| (map, 1)).chain([(Map::open("maps/earth.ron").unwrap(), 47)]) {
        let pairs = Vec::from_iter(ids(&map).flat_map(|a| map.neighbours(a).iter().map(move |&b| (a, b))));
        // A way from the middle of the one sea has to round continents, so only its being inside is checked.
        let is_sea = |id| map.province(id).unwrap().kind == marchland::Kind::Sea;
        let detour = |&(a, b): &_| detour(&map, a, b).filter(|_| stride == 1 || !(is_sea(a) || is_sea(b)));
        let detours = Vec::from_iter(pairs.iter().step_by(stride).filter_map(detour));
        let mean = detours.iter().sum::<f64>() / detours.len() as f64;
        assert!(detours.len() > 250 && mean < 1.1, "{} ways, {mean}", detours.len());
        assert!(detours.iter().any(|&detour| detour > 1.1));
    }
}

#[test]
fn a_way_rounds_a_corner_tightly_and_there_is_none_from_another_piece() {
    let (mut map, ids) = nine(false);
    let seeds = |cells: &[usize]| Vec::from_iter(cells.iter().flat_map(|&at| nine(false).0.seeds(ids[at]).next()));
    let emptied = [1, 2, 3, 5, 8].map(|at| (ids[at], &[][..]));
    map.set_seeds(&[&[(ids[0], &seeds(&[0, 1, 2, 5, 8])[..]), (ids[6], &seeds(&[3, 6]))], &emptied[..]].concat())
        .unwrap();
    let ([from, to], corner) = ([0, 6].map(|at| map.anchor(ids[at]).unwrap()), Vec2::splat(100.0));
    let is_hidden = (corner - from).perp_dot(to - from) < 0.0;
    let least = if is_hidden { (from.distance(corner) + corner.distance(to)) / from.distance(to) } else { 1.0 };
    assert!((detour(&map, ids[0], ids[6]).unwrap() / f64::from(least) - 1.0).abs() < 0.02);

    // `p0` is a strip in the west and a wider one in the east, and `p1` touches only the first.
    let mut strips = spec(&[vec2(10.0, 256.0), vec2(100.0, 256.0), vec2(200.0, 256.0)], 1);
    strips.provinces[0].seeds.push(vec2(500.0, 256.0));
    let map = Map::new(&strips).unwrap();
    let [split, west, east] = [0, 1, 2].map(|at| map.province_by_index(at).unwrap());
    assert!(map.neighbours(split) == [west, east] && map.way(split, west).is_none() && map.way(split, east).is_some());
}
