//! What holds for any map, history and run of edits. Each case is a seed, which a failure names.

use fastrand::Rng;
use marchland::{
    Attribute, ChangeSpec, CountrySpec, Kind, Layer, Map, MapSpec, Preset, ProvinceSpec, Relation, RelationSpec, View,
    WarpSpec,
    edit::{Document, Edit, Entry},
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
    assert!(std::collections::HashSet::<_>::from_iter(&whole).len() > 1000 && strips.len() == whole.len());
    let apart = |(a, b): (&[u8; 4], &[u8; 4])| (0..4).map(|channel| a[channel].abs_diff(b[channel])).max().unwrap();
    let differences = Vec::from_iter(strips.iter().zip(&whole).map(apart));
    assert!(differences.iter().all(|&by| by <= 6));
    // A seam may be faint, but it runs along a row.
    for (y, row) in differences.chunks(2800).enumerate() {
        assert!(row.iter().filter(|&&by| by > 0).count() < 20, "row {y}");
    }
}

#[test]
fn what_is_written_or_saved_loads_back_equal() {
    for seed in 0..40 {
        let spec = world(seed);
        assert!(
            *Document::load("map.ron", |_| Ok(spec.to_string().into()), None).unwrap().spec() == spec,
            "seed {seed}"
        );
        let ([mut game, mut later], mut rng) = ([(); 2].map(|()| Map::new(&spec).unwrap()), Rng::with_seed(seed));
        let rebels = game.add_country(&CountrySpec { id: "rebels".into(), ..Default::default() }).unwrap();
        let mut any = || later.province_by_index(rng.usize(..spec.provinces.len())).unwrap();
        let (crown, occupied) = (game.find_country("c0").unwrap(), any());
        game.set_owner(any(), rebels).unwrap();
        game.set_occupier(occupied, rebels).unwrap();
        game.set_relation(rebels, crown, Relation::War).unwrap();
        for (at, duration) in [(1.0, 2.0), (4.0, 4.0), (9.0, 1.0)] {
            game.transfer(&[any()], rebels, at, duration).unwrap();
        }
        let siege = game.besiege(&[any()], rebels, 4.5, None).unwrap();
        game.set_progress(siege, 0.5).unwrap();
        let played = game.clone();
        game.settle(5.0);
        later.restore(&ron::from_str(&ron::to_string(&game.save()).unwrap()).unwrap()).unwrap();
        assert_eq!(later.save(), game.save(), "seed {seed}");
        assert_eq!((later.occupier(occupied), later.relation(crown, rebels, 5.0)), (Some(rebels), Some(Relation::War)));
        for time in [5.0, 6.5, 9.5, 20.0] {
            let state = |map: &Map| {
                let holders = points(seed, 400, vec2(0.0, 0.0), SIZE).into_iter().map(|at| map.holder_at(at, time));
                Vec::from_iter(map.provinces().map(|(id, _)| map.owner(id, time)).chain(holders))
            };
            assert!(state(&later) == state(&played), "seed {seed} at {time}");
        }
    }
}

/// What `edit` should make of `spec`.
fn edited(mut spec: MapSpec, edit: &Edit) -> MapSpec {
    let place = |spec: &MapSpec, id: &str| spec.provinces.iter().position(|province| province.id == id).unwrap();
    match edit.clone() {
        Edit::SetOwner { provinces, owner } => {
            let at = place(&spec, &provinces[0]);
            spec.provinces[at].owner = owner;
        }
        Edit::AddSeed { province, at: seed } => {
            let at = place(&spec, &province);
            spec.provinces[at].seeds.push(seed);
        }
        Edit::RenameProvince { id, new_id } => {
            let named = spec.history.iter_mut().flat_map(|change| &mut change.provinces);
            let all = named.chain(spec.provinces.iter_mut().map(|province| &mut province.id));
            all.filter(|own| **own == id).for_each(|own| own.clone_from(&new_id));
        }
        Edit::RemoveProvince(id) => {
            spec.provinces.retain(|province| province.id != id);
            spec.history.iter_mut().for_each(|change| change.provinces.retain(|own| *own != id));
            spec.history.retain(|change| !change.provinces.is_empty());
        }
        Edit::RenameCountry { id, new_id } => {
            let owners = spec.provinces.iter_mut().flat_map(|province| &mut province.owner);
            let takers = spec.history.iter_mut().flat_map(|change| &mut change.to);
            let related = spec.relations.iter_mut().flat_map(|relation| &mut relation.countries);
            let all = owners.chain(takers).chain(related).chain(spec.countries.iter_mut().map(|own| &mut own.id));
            all.filter(|own| **own == id).for_each(|own| own.clone_from(&new_id));
        }
        Edit::RemoveCountry(id) => {
            spec.countries.retain(|country| country.id != id);
            spec.relations.retain(|relation| !relation.countries.contains(&id));
            let owners = spec.provinces.iter_mut().map(|province| &mut province.owner);
            let all = owners.chain(spec.history.iter_mut().map(|change| &mut change.to));
            all.filter(|own| own.as_ref() == Some(&id)).for_each(|own| *own = None);
        }
        Edit::AddCountry(country) => spec.countries.push(country),
        Edit::AddProvince { province, .. } => spec.provinces.push(province),
        Edit::Add(Entry::Change(change)) => spec.history.push(change),
        other => panic!("{other:?} has no model"),
    }
    spec
}

/// The same RON, with blanks, comments and last commas put in and left out at random.
fn relaid(text: &str, rng: &mut Rng) -> String {
    let (mut laid, mut is_quoted, mut is_escaped) = (String::new(), false, false);
    for letter in text.chars() {
        if !is_quoted && "()[]{},:".contains(letter) {
            if letter == ']' && laid.trim_end().ends_with(',') && rng.bool() {
                laid.truncate(laid.trim_end().len() - 1);
            }
            let mut blank = || ["", "", "", "", " ", "\n", "\r\n\t", "/* ), /* \" */ */", " // ]: x\n"][rng.usize(..9)];
            laid.extend([blank(), &letter.to_string(), blank()]);
        } else {
            laid.push(letter);
        }
        (is_quoted, is_escaped) = (is_quoted != (letter == '"' && !is_escaped), letter == '\\' && !is_escaped);
    }
    laid
}

#[test]
fn any_run_of_edits_leaves_a_sound_map_with_its_comments_however_it_is_laid_out() {
    for seed in 0..rounds(24) {
        let (rng, text) = (&mut Rng::with_seed(!seed), world(seed).to_string());
        let text = if seed % 2 == 0 { text } else { relaid(&text, rng) };
        let text = text.replacen("    provinces", "    // Kept.\n    provinces", 1);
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
                _ => Edit::Add(Entry::Change(ChangeSpec { provinces: vec![id.clone(), id], ..Default::default() })),
            };
            let expected = edited(spec.clone(), &edit);
            let before = String::from_utf8_lossy(&document.files()["map.ron"]).into_owned();
            let case = format!("seed {seed}: {edit:?} on\n{before}");
            document = document.apply(&edit).unwrap_or_else(|error| panic!("{error}, with {case}"));
            let read = Document::load("map.ron", |name| Ok(document.files()[name].to_vec()), None).unwrap();
            assert!(*document.spec() == expected && *read.spec() == expected, "{case}");
        }
        Map::new(document.spec()).unwrap();
        assert_mentions(String::from_utf8_lossy(&document.files()["map.ron"]), &["// Kept."]);
    }
}
