//! Drawing on the ground: what a stroke takes, that nothing else moves, and what follows in the text.

use fastrand::Rng;
use marchland::{
    Map, MapSpec, ProvinceSpec, WarpSpec,
    edit::{Area, Document, Edit},
    glam::{DVec2, Vec2, vec2},
};

fn open(text: &str) -> Document {
    Document::load("world.ron", |_| Ok(text.into()), None).unwrap()
}

/// As another program would read its files.
fn reopened(document: &Document) -> Document {
    Document::load(document.name(), |name| Ok(document.files()[name].to_vec()), None).unwrap()
}

fn text(document: &Document) -> String {
    String::from_utf8(document.files()[document.name()].to_vec()).unwrap()
}

fn id_at(map: &Map, point: impl Into<DVec2>) -> &str {
    map.province_at(point).map_or("", |province| &map.province(province).unwrap().id)
}

fn scattered(rng: &mut Rng, count: usize, wrap: bool, warp: bool) -> Document {
    let size = vec2(400.0, 240.0);
    let province = |number: usize| {
        let seeds = vec![(vec2(rng.f32(), rng.f32()) * size * 10.0).round() / 10.0];
        ProvinceSpec { id: format!("p{number}"), seeds, ..Default::default() }
    };
    let (provinces, warp) =
        ((0..count).map(province).collect(), warp.then_some(WarpSpec { amplitude: 6.0, wavelength: 40.0, seed: 3 }));
    open(&MapSpec { size, wrap, warp, provinces, ..Default::default() }.to_string())
}

fn distance(map: &Map, line: &[Vec2], point: Vec2) -> f32 {
    let steps = line.iter().zip(line.iter().skip(1).chain(line.last()));
    let gaps = steps.map(|(&from, &to)| {
        let (run, point) = (to - from, map.nearest_copy(point, from));
        point.distance(from + run * ((point - from).dot(run) / run.length_squared().max(1e-12)).clamp(0.0, 1.0))
    });
    gaps.fold(f32::MAX, f32::min)
}

/// Compares the maps before and after a brush, at random, and all along the borders of both.
fn assert_brushed(before: &Map, after: &Map, (to, line, radius): (&str, &[Vec2], f32), rng: &mut Rng) {
    let hair = 3e-5 * before.size().max_element();
    let around = [vec2(1.0, 0.3), vec2(-0.3, 1.0), vec2(-1.0, -0.3), vec2(0.3, -1.0)].map(|way| way * hair);
    let expected = |point: Vec2| match distance(before, line, point) / radius {
        _ if before.province_at(point).is_none() => None,
        ..0.985 => Some(to),
        ..1.015 => None,
        _ => Some(id_at(before, point)),
    };
    let is_plain = |point: Vec2| match expected(point) {
        Some(_) if distance(before, line, point) < radius => true,
        expected => expected.is_some() && before.provinces_in(point - hair, point + hair).len() == 1,
    };
    let (corner, far) = (line[0] - 6.0 * radius, line[0] + 6.0 * radius);
    let borders = |map: &Map| {
        let near = map.provinces_in(corner, far).into_iter().chain(map.provinces().map(|(id, _)| id).take(40));
        let pairs = near.flat_map(|a| map.neighbours(a).iter().map(move |&b| (a, b)));
        Vec::from_iter(pairs.flat_map(|(a, b)| map.border(a, b)).flatten())
    };
    for point in borders(after) {
        assert!(!is_plain(point), "a border passes {point}, in the middle of `{:?}`", expected(point));
    }
    let beside = borders(before).into_iter().flat_map(|point| around.map(|step| point + 2.5 * step));
    let anywhere = Vec::from_iter((0..3000).map(|_| vec2(rng.f32(), rng.f32()) * before.size()));
    for point in beside.chain(anywhere).filter(|&point| is_plain(point)) {
        assert_eq!(Some(id_at(after, point)), expected(point), "at {point}");
    }
}

/// A patched geometry has to be the one that its files make.
fn assert_alike(patched: &Map, fresh: &Map) {
    for (id, province) in fresh.provinces() {
        assert_eq!(patched.neighbours(id), fresh.neighbours(id), "of {}", province.id);
        let (area, wanted) = (patched.area(id), fresh.area(id));
        assert!((area - wanted).abs() <= 1e-4 * wanted + 1e-6, "{} has {area} and not {wanted}", province.id);
        assert_eq!(patched.outline([id]).len(), fresh.outline([id]).len(), "of {}", province.id);
    }
}

fn brush_at_random(mut document: Document, strokes: usize, scale: f32, rng: &mut Rng) -> Document {
    let size = document.map().size();
    let mut start = size / 2.0;
    for _ in 0..strokes {
        let map = document.map();
        // Half of the strokes go over the one before, and some lie across an edge.
        start = if rng.bool() {
            start
        } else {
            (vec2(rng.f32(), rng.f32()) * 1.2 - 0.1).clamp(Vec2::ZERO, Vec2::ONE) * size
        };
        let step =
            |last: &mut Vec2, _| Some(std::mem::replace(last, *last + (vec2(rng.f32(), rng.f32()) - 0.5) * scale));
        let points = Vec::from_iter((0..[1, 2, 7][document.files()[document.name()].len() % 3]).scan(start, step));
        let (radius, near) = (scale * (0.03 + 0.3 * rng.f32()), start + (vec2(rng.f32(), rng.f32()) - 0.5) * scale);
        let to = id_at(map, near.clamp(Vec2::ZERO, size)).to_owned();
        let area = Area::Brush { points: points.clone(), radius };
        let drawn = document.apply(&Edit::Draw { to: to.clone(), area, from: None }).unwrap();
        assert_brushed(map, drawn.map(), (&to, &points, radius), rng);
        document = drawn;
    }
    assert_alike(document.map(), reopened(&document).map());
    document
}

#[test]
fn a_brush_takes_what_it_covers_and_moves_nothing_else() {
    for seed in 0..crate::kit::rounds(8) {
        let mut rng = Rng::with_seed(seed);
        let document = scattered(&mut rng, [3, 40, 12, 150, 1][seed as usize % 5], seed & 1 != 0, seed & 2 != 0);
        brush_at_random(document, 8, 50.0, &mut rng);
    }
}

#[test]
fn a_stroke_on_the_earth_changes_only_the_seeds_near_it() {
    let (earth, mut rng) = (Document::open("maps/earth.ron").unwrap(), Rng::with_seed(1));
    let (mut document, count) =
        (earth.clone(), |map: &Map| map.provinces().map(|(id, _)| map.seeds(id).len()).sum::<usize>());
    // Norway's fjords, the Alps, the Aegean, and Fiji across the seam.
    for (start, radius) in [
        (vec2(1855.0, 425.0), 4.0),
        (vec2(1890.0, 620.0), 2.0),
        (vec2(2040.0, 720.0), 9.0),
        (vec2(3596.0, 1325.0), 3.0),
    ] {
        let (points, to) =
            (vec![start, start + vec2(7.0, 3.0), start + vec2(9.0, -4.0)], id_at(document.map(), start).to_owned());
        let drawn = document
            .apply(&Edit::Draw { to: to.clone(), area: Area::Brush { points: points.clone(), radius }, from: None })
            .unwrap();
        assert_brushed(document.map(), drawn.map(), (&to, &points, radius), &mut rng);
        assert!(count(drawn.map()).abs_diff(count(document.map())) < 5000);
        document = drawn;
    }
    assert_alike(document.map(), reopened(&document).map());
    assert_alike(document.with_files(earth.files()).unwrap().map(), earth.map());
}

#[test]
fn going_over_the_same_ground_again_and_again_does_not_pile_up_seeds() {
    let mut document = scattered(&mut Rng::with_seed(5), 20, false, true);
    let (ids, mut counts) = ([100.0, 300.0].map(|x| id_at(document.map(), vec2(x, 120.0)).to_owned()), Vec::new());
    for turn in 0..20 {
        let area = Area::Brush { points: vec![vec2(180.0, 120.0), vec2(220.0, 110.0)], radius: 15.0 };
        let drawn = document.apply(&Edit::Draw { to: ids[turn / 2 % 2].clone(), area, from: None }).unwrap();
        assert_brushed(
            document.map(),
            drawn.map(),
            (&ids[turn / 2 % 2], &[vec2(180.0, 120.0), vec2(220.0, 110.0)], 15.0),
            &mut Rng::with_seed(0),
        );
        counts.push(drawn.spec().shapes.values().map(Vec::len).sum::<usize>());
        document = drawn;
    }
    assert!(counts[19] < counts[3] * 5 / 4, "{counts:?}");
}

const ISLES: &str = r#"// Two shores.
Map(
    size: (300, 100),
    countries: [(id: "red"), (id: "blue")],
    provinces: [
        // The old kingdom.
        (id: "west", name: "West", owner: "red", region: "home", attributes: {"faith": "old"}, seeds: [(50, 50)]),
        (id: "sea", kind: Sea, seeds: [(150, 50)]), // deep
        (id: "east", owner: "blue", seeds: [(250, 50)]),
    ],
    history: [(at: 1, provinces: ["west"], to: "blue"), (at: 2, provinces: ["east"], to: "red")],
    crossings: [("west", "east")],
)
"#;

fn area_of(document: &Document, id: &str) -> f64 {
    document.map().area(document.map().find_province(id).unwrap())
}

#[test]
fn a_cut_makes_a_province_like_the_whole_with_its_history_and_its_crossing() {
    // The line stops short of both borders.
    let cut =
        Edit::Cut { province: "west".into(), line: vec![vec2(70.0, 10.0), vec2(70.0, 80.0)], new_id: "coast".into() };
    let document = reopened(&open(ISLES).apply(&cut).unwrap());
    for (id, area) in [("west", 7000.0), ("coast", 3000.0), ("sea", 10_000.0), ("east", 10_000.0)] {
        assert!((area_of(&document, id) - area).abs() < 0.1, "{id}: {}", area_of(&document, id));
    }
    let (spec, text) = (document.spec(), text(&document));
    let (west, coast) = (&spec.provinces[0], &spec.provinces[3]);
    assert_eq!(
        (&coast.name, &coast.owner, &coast.region, &coast.attributes),
        (&None, &west.owner, &west.region, &west.attributes)
    );
    assert_eq!(spec.history[0].provinces, ["west", "coast"]);
    assert_eq!(spec.crossings, [["coast", "east"]]);
    for kept in [
        "// Two shores.",
        "// The old kingdom.",
        "// deep",
        "seeds: [(50, 50)]",
        r#"(id: "east", owner: "blue", seeds: [(250, 50)]),"#,
    ] {
        assert!(text.contains(kept), "{text}");
    }
    assert!(text.contains("    seed_file: \"world.seeds\",\n") && text.len() < ISLES.len() + 250, "{text}");

    let merged = reopened(&document.apply(&Edit::Merge { into: "west".into(), others: vec!["coast".into()] }).unwrap());
    assert!((area_of(&merged, "west") - 10_000.0).abs() < 0.1);
    assert_eq!(
        (&merged.spec().history, &merged.spec().crossings),
        (&open(ISLES).spec().history, &open(ISLES).spec().crossings)
    );
}

#[test]
fn a_lasso_takes_only_from_those_that_it_is_told_to() {
    let square = [(80.0, 20.0), (130.0, 20.0), (130.0, 60.0), (80.0, 60.0)].map(Vec2::from).to_vec();
    let province = ProvinceSpec { id: "new".into(), ..Default::default() };
    let found = |from: &str| Edit::Found {
        province: province.clone(),
        like: None,
        area: Area::Lasso(square.clone()),
        from: Some(vec![from.into()]),
    };
    for (from, area) in [("west", 800.0), ("sea", 1200.0)] {
        let document = open(ISLES).apply(&found(from)).unwrap();
        assert!(
            (area_of(&document, "new") - area).abs() < 0.1 && (area_of(&document, from) + area - 10_000.0).abs() < 0.1
        );
    }
    assert!(open(ISLES).apply(&found("east")).unwrap_err().to_string().contains("no ground"));
}

#[test]
fn a_stroke_along_a_border_leaves_no_sliver() {
    let area = Area::Lasso([(100.0, 0.0), (120.0, 0.0), (120.0, 100.0), (100.0, 100.0)].map(Vec2::from).to_vec());
    let document = open(ISLES).apply(&Edit::Draw { to: "west".into(), area, from: None }).unwrap();
    let [west, sea] = ["west", "sea"].map(|id| document.map().find_province(id).unwrap());
    assert!(
        (document.map().border_length(west, sea) - 100.0).abs() < 0.01
            && (area_of(&document, "west") - 12_000.0).abs() < 0.1
    );
}

#[test]
fn a_province_that_is_painted_out_goes_and_leaves_its_crossing_to_the_taker() {
    let area = Area::Brush { points: vec![vec2(250.0, 50.0)], radius: 90.0 };
    let document = reopened(&open(ISLES).apply(&Edit::Draw { to: "sea".into(), area, from: None }).unwrap());
    assert!(document.map().find_province("east").is_none() && document.spec().history.len() == 1);
    assert_eq!(document.spec().crossings, [["west", "sea"]]);
}

#[test]
fn strokes_that_cannot_be_drawn_are_refused_with_the_cause() {
    let brush =
        |points: Vec<Vec2>, radius| Edit::Draw { to: "sea".into(), area: Area::Brush { points, radius }, from: None };
    let cut = |line: Vec<Vec2>, id: &str| Edit::Cut { province: "west".into(), line, new_id: id.into() };
    for (edit, cause) in [
        (brush(vec![], 5.0), "needs points"),
        (brush(vec![Vec2::NAN], 5.0), "needs points"),
        (brush(vec![Vec2::ONE], f32::NAN), "radius"),
        (brush(vec![Vec2::ONE; 30_000], 5.0), "at most"),
        (Edit::Draw { to: "sea".into(), area: Area::Lasso(vec![Vec2::ZERO, Vec2::ONE]), from: None }, "no ground"),
        (cut(vec![vec2(150.0, 0.0), vec2(150.0, 90.0)], "new"), "right across"),
        (cut(vec![vec2(50.0, 50.0)], "new"), "right across"),
        (cut(vec![vec2(50.0, 0.0), vec2(50.0, 90.0)], "east"), "in use"),
        (Edit::Together(vec![brush(vec![Vec2::ONE], 5.0)]), "of its own"),
    ] {
        let error = open(ISLES).apply(&edit).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_game_takes_drawn_ground_in_and_keeps_its_conquests() {
    let document = open(ISLES);
    let mut game = document.map().clone();
    game.set_owner(game.find_province("sea").unwrap(), game.find_country("red")).unwrap();
    let cut =
        Edit::Cut { province: "east".into(), line: vec![vec2(280.0, 0.0), vec2(280.0, 100.0)], new_id: "march".into() };
    game.reload(document.apply(&cut).unwrap().map().clone()).unwrap();
    assert_eq!(
        (id_at(&game, vec2(290.0, 50.0)), game.holder_at(vec2(150.0, 50.0), 0.0)),
        ("march", game.find_country("red"))
    );
}

#[test]
fn moving_a_few_seeds_makes_the_map_that_loading_them_would() {
    for seed in 0..8 {
        let mut rng = Rng::with_seed(seed);
        let mut document = scattered(&mut rng, 300, seed & 1 != 0, seed & 2 != 0);
        for turn in 0..12 {
            let (province, to) =
                (&document.spec().provinces[rng.usize(..280)], vec2(rng.f32(), rng.f32()) * document.map().size());
            let (id, new) =
                (province.id.clone(), ProvinceSpec { id: format!("n{turn}"), seeds: vec![to], ..Default::default() });
            let edit = match turn % 3 {
                0 => Edit::MoveSeed { province: id, from: province.seeds[0], to },
                1 => Edit::RemoveProvince(id),
                _ => Edit::AddProvince { province: new, beside: None },
            };
            document = document.apply(&edit).unwrap();
            assert_alike(document.map(), reopened(&document).map());
        }
    }
}
