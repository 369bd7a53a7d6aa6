//! What holds for any map, history and run of edits. Each case is a seed, which a failure names.

use fastrand::Rng;
use marchland::{
    Attribute, ChangeSpec, CountrySpec, Kind, Layer, Map, MapSpec, Preset, ProvinceSpec, Relation, RelationSpec, View,
    WarpSpec,
    edit::{Document, Edit},
    glam::{dvec2, uvec2, vec2},
};

use crate::kit::*;

fn words(rng: &mut Rng) -> String {
    (0..rng.usize(1..7)).map(|_| rng.choice("ab \"\\/*,)(ŁΩ国#'".chars().collect::<Vec<_>>()).unwrap()).collect()
}

fn world(seed: u64) -> MapSpec {
    let rng = &mut Rng::with_seed(seed);
    let mut spec = scattered(seed, rng.usize(5..120), rng.usize(2..5));
    (spec.wrap, spec.warp) = (rng.bool(), rng.bool().then_some(WarpSpec { amplitude: 9.0, wavelength: 60.0, seed: 1 }));
    for province in &mut spec.provinces {
        province.seeds.extend(points(rng.u64(..), rng.usize(..3), vec2(0.0, 0.0), SIZE));
        (province.name, province.region, province.kind) =
            (Some(words(rng)), rng.bool().then(|| words(rng)), Kind::ALL[rng.usize(..9).saturating_sub(5)]);
        province.attributes.insert(
            words(rng),
            if rng.bool() { Attribute::Text(words(rng)) } else { Attribute::Number(f64::from_bits(rng.u64(..) >> 2)) },
        );
    }
    spec.relations.push(RelationSpec {
        countries: ["c0", "c1"].map(String::from),
        kind: Relation::War,
        from: Some(rng.f64()),
        until: None,
    });
    for _ in 0..rng.usize(..12) {
        let provinces = (0..rng.usize(1..6)).map(|_| rng.choice(&spec.provinces).unwrap().id.clone()).collect();
        let to = spec.countries.get(rng.usize(..=spec.countries.len())).map(|country| country.id.clone());
        spec.history.push(ChangeSpec { at: f64::from(rng.u8(..8)), duration: f64::from(rng.u8(..5)), provinces, to });
    }
    spec
}

#[test]
fn the_picture_and_pick_agree() {
    let mut renderer = renderer("()");
    for seed in 0..25 {
        let (map, mut rng) = (Map::new(&world(seed)).unwrap(), Rng::with_seed(seed));
        let (time, view) =
            (rng.f64() * 10.0, around(dvec2(rng.f64() * 1024.0, rng.f64() * 512.0), 20.0 + rng.f64().powi(2) * 3000.0));
        let [provinces, holders] =
            [Layer::Provinces, Layer::Countries].map(|layer| numbers(&mut renderer, &map, time, &view, layer));
        let picked = centres(&view).map(|point| {
            [map.province_at(point).map(|id| id.index()), map.holder_at(point, time).map(|id| id.index())]
        });
        let drawn = provinces
            .into_iter()
            .zip(holders)
            .map(|(province, holder)| [province, holder].map(|number| (number as usize).checked_sub(1)));
        let differing = picked.zip(drawn).filter(|(picked, drawn)| picked != drawn).count();
        assert!(differing <= 2, "seed {seed}: {differing} pixels");
    }
}

#[test]
fn scrubbing_to_a_time_equals_playing_to_it_and_so_does_reusing_the_fields() {
    for seed in 0..6 {
        let (spec, style) = (world(seed), format!("(base: {})", Preset::ALL[seed as usize % 5].name()));
        let (played, mut player) = (Map::new(&spec).unwrap(), renderer(&style));
        player.reuse_fields(true);
        for time in (0..12).map(|step| f64::from(step) * 0.9).chain([4.4]) {
            player.step_fades(0.02);
            picture(&mut player, &played, time, &whole());
        }
        let scrubbed = picture(&mut renderer(&style), &Map::new(&spec).unwrap(), 4.4, &whole());
        assert!((0..2).all(|_| picture(&mut player, &played, 4.4, &whole()) == scrubbed), "seed {seed}");
    }
}

#[test]
fn a_picture_drawn_in_strips_has_no_seam() {
    let (map, mut renderer) = (Map::open("maps/continent.ron").unwrap(), renderer("()"));
    let view = View::of_whole(map.size(), uvec2(2800, 1574));
    let strips = picture(&mut renderer, &map, 1203.0, &view).pixels;
    renderer.reuse_fields(true);
    let whole = picture(&mut renderer, &map, 1203.0, &view).pixels;
    let differing = (2800 * 770..2800 * 806)
        .filter(|&at| (0..3).any(|channel| strips[at][channel].abs_diff(whole[at][channel]) > 12))
        .count();
    assert!(differing < 20, "{differing}");
}

#[test]
fn what_is_written_or_saved_loads_back_equal() {
    for seed in 0..40 {
        let spec = world(seed);
        assert!(
            *Document::load("map.ron", |_| Ok(spec.to_string().into()), None).unwrap().spec() == spec,
            "seed {seed}"
        );
        let (mut game, mut later) = (Map::new(&spec).unwrap(), Map::new(&spec).unwrap());
        game.settle(5.0);
        later.restore(&ron::from_str(&ron::to_string(&game.save()).unwrap()).unwrap()).unwrap();
        let unsettled = Map::new(&spec).unwrap();
        assert_eq!(later.save(), game.save(), "seed {seed}");
        assert!(
            game.provinces()
                .all(|(id, _)| [5.0, 6.5, 20.0].iter().all(|&time| later.owner(id, time) == unsettled.owner(id, time))),
            "seed {seed}"
        );
    }
}

#[test]
fn any_run_of_edits_leaves_a_sound_map_with_its_comments() {
    for seed in 0..12 {
        let (rng, text) = (
            &mut Rng::with_seed(!seed),
            world(seed).to_string().replace("    provinces: [", "    // Kept.\n    provinces: ["),
        );
        let mut document = Document::load("map.ron", |_| Ok(text.clone().into()), None).unwrap();
        for step in 0..30 {
            let (spec, fresh) = (document.spec(), format!("{step}{}", words(rng)));
            let (Some(province), Some(country)) = (rng.choice(&spec.provinces), rng.choice(&spec.countries)) else {
                break;
            };
            let (id, at) = (province.id.clone(), vec2(rng.f32(), rng.f32()) * SIZE);
            let edit = match rng.u8(..9) {
                0 => Edit::SetOwner { provinces: vec![id], owner: rng.bool().then(|| country.id.clone()) },
                1 => Edit::AddSeed { province: id, at },
                2 => Edit::RenameProvince { id, new_id: fresh },
                3 => Edit::RemoveProvince(id),
                4 => Edit::RenameCountry { id: country.id.clone(), new_id: fresh },
                5 => Edit::RemoveCountry(country.id.clone()),
                6 => Edit::AddCountry(CountrySpec { id: fresh, ..Default::default() }),
                7 => Edit::AddProvince {
                    province: ProvinceSpec { id: fresh, seeds: vec![at], ..Default::default() },
                    beside: None,
                },
                _ => Edit::AddChange(ChangeSpec { provinces: vec![id.clone(), id], ..Default::default() }),
            };
            document = document.apply(&edit).unwrap_or_else(|error| panic!("seed {seed}: {edit:?}: {error}"));
        }
        assert_mentions(String::from_utf8_lossy(&document.files()["map.ron"]), &["// Kept."]);
    }
}
