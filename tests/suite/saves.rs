//! A loaded game is the game that was saved, and a reload keeps both the game and the edit.

use fastrand::Rng;
use marchland::{
    ChangeId, CountryId, CountrySpec, Map, MapMode, ProvinceId, Relation, Rgba, Save,
    glam::{Vec2, vec2},
};

use crate::kit::*;

/// Four provinces in a row, with `more` in the file.
fn row(owners: [&str; 4], first: &str, more: &str) -> Map {
    let provinces =
        (0..4).map(|n| format!(r#"(id: "p{n}", owner: "{}", seeds: [({}, 50)]),"#, owners[n], 50 + 100 * n));
    let provinces = String::from_iter(provinces);
    let countries = r#"[(id: "a"), (id: "b"), (id: "c")]"#;
    Map::from_ron(&format!("(size: (500, 100), countries: {countries}, provinces: [{first} {provinces}], {more})"))
        .unwrap()
}

fn plain() -> Map {
    row(["a", "b", "b", "b"], "", "")
}

fn province(map: &Map, number: usize) -> ProvinceId {
    map.find_province(&format!("p{number}")).unwrap()
}

fn owners(map: &Map, time: f64) -> String {
    (0..4).map(|n| map.owner(province(map, n), time).map_or("-", |id| &map.country(id).unwrap().id)).collect()
}

fn holder(map: &Map, x: f32, time: f64) -> &str {
    map.holder_at(vec2(x, 50.0), time).map_or("-", |id| &map.country(id).unwrap().id)
}

fn restored(map: &Map, mut fresh: Map) -> Map {
    let save: Save = postcard::from_bytes(&postcard::to_allocvec(&map.save()).unwrap()).unwrap();
    assert!(fresh.restore(&save).unwrap().is_empty());
    fresh
}

#[test]
fn set_owner_ends_a_siege_of_that_province_alone() {
    let mut map = plain();
    let [a, c] = ["a", "c"].map(|id| map.find_country(id));
    let siege = map.besiege(&[province(&map, 1)], a, 0.0, None).unwrap();
    let wide = map.besiege(&[province(&map, 1), province(&map, 2)], a, 0.0, None).unwrap();
    map.set_progress(siege, 0.6).unwrap();
    map.set_owner(province(&map, 1), c).unwrap();
    for mut map in [restored(&map, plain()), map] {
        assert_eq!(holder(&map, 110.0, 1.0), "c");
        assert!(map.commit(siege, 1.0, 0.0).is_err());
        map.commit(wide, 1.0, 0.0).unwrap();
        assert_eq!(owners(&map, 2.0), "acab");
    }
}

#[test]
fn a_restore_has_the_added_countries_of_the_save_and_no_others() {
    let rebels = |name: &str| CountrySpec {
        id: "rebels".into(),
        name: Some(name.into()),
        color: Some("#123".into()),
        liege: None,
    };
    let (mut map, mut other) = (plain(), plain());
    let before = map.save();
    let id = map.add_country(&rebels("Ours")).unwrap();
    map.restore(&before).unwrap();
    assert!(map.find_country("rebels").is_none() && map.set_owner(province(&map, 0), id).is_err());
    map.add_country(&rebels("Ours")).unwrap();
    other.add_country(&rebels("Theirs")).unwrap();
    map.restore(&other.save()).unwrap();
    assert_eq!(map.country(id).unwrap().name.as_deref(), Some("Theirs"));
}

#[test]
fn ids_serve_in_the_same_map_and_no_other() {
    let (map, mut other) = (plain(), row(["a"; 4], r#"(id: "new", seeds: [(450, 50)]),"#, ""));
    let (id, country) = (province(&map, 1), map.find_country("c"));
    assert!(map.clone().set_owner(id, country).is_ok() && plain().set_owner(id, country).is_ok());
    assert!(other.set_owner(id, None).is_err() && other.set_owner(province(&other, 1), country).is_err());
    assert!(other.province(id).is_none() && other.owner(id, 0.0).is_none() && other.anchor(id).is_none());
    assert!(other.neighbours(id).is_empty() && other.area(id) == 0.0 && other.carry(id).is_none());
}

#[test]
fn a_cancelled_id_is_never_given_again() {
    let mut map = plain();
    let besiege = |map: &mut Map| map.besiege(&[province(map, 1)], None, 0.0, None).unwrap();
    let cancelled = besiege(&mut map);
    map.cancel(cancelled).unwrap();
    assert_ne!(besiege(&mut restored(&map, plain())), cancelled);
}

#[test]
fn a_front_comes_from_the_takers_land_whoever_has_asked() {
    let mut map = plain();
    let [a, b] = ["a", "b"].map(|id| map.find_country(id));
    map.transfer(&[province(&map, 1)], a, 0.0, 1.0).unwrap();
    assert_eq!([110.0, 190.0].map(|x| holder(&map, x, 0.5)), ["a", "b"]);
    map.set_owner(province(&map, 0), b).and(map.set_owner(province(&map, 2), a)).unwrap();
    assert_eq!([110.0, 190.0].map(|x| holder(&map, x, 0.5)), ["b", "a"]);
}

/// One call that a game might make at `now`, and what it answered.
fn play(map: &mut Map, rng: &mut Rng, now: f64, begun: &mut Vec<(ChangeId, f64)>) -> String {
    let (provinces, countries): (Vec<_>, Vec<CountryId>) =
        (map.provinces().map(|(id, _)| id).collect(), map.countries().map(|(id, _)| id).collect());
    let (target, to) = (*rng.choice(&provinces).unwrap(), countries.get(rng.usize(..=countries.len())).copied());
    let prize: Vec<_> = map.neighbours(target).iter().copied().take(rng.usize(..3)).chain([target]).collect();
    let (at, duration) = (now + f64::from(rng.u8(..6).saturating_sub(3)), f64::from(rng.u8(..9)) / 2.0);
    begun.retain(|(_, end)| *end > now);
    let earlier = rng.choice(&*begun).map(|change| change.0);
    let mut begin = |id: marchland::Result<ChangeId>, end: f64| {
        begun.extend(id.as_ref().ok().map(|id| (*id, end)));
        format!("{id:?}")
    };
    let own = *rng.choice(&countries).unwrap();
    match (rng.u8(..20), earlier) {
        (9, _) => format!("{:?}", (map.set_liege(own, to, at), map.set_country_name(own, at.to_string(), at))),
        (10, _) => {
            format!("{:?}", (map.set_occupier_at(target, to, at), map.set_relation_at(own, countries[0], None, at)))
        }
        (11, _) if own != countries[0] && rng.bool() => format!("{:?}", map.remove_country(own)),
        (0, _) => format!("{:?}", map.set_owner(target, to)),
        (1, _) => begin(map.besiege(&prize, to, at, rng.bool().then_some(SIZE / 2.0)), f64::INFINITY),
        (2 | 3, Some(id)) => format!("{:?}", map.set_progress(id, rng.f64())),
        (4 | 5, Some(id)) => begin(map.commit(id, at, duration), at + duration),
        (6, Some(id)) => format!("{:?}", map.cancel(id)),
        (7, _) => format!("{:?}", map.add_country(&CountrySpec { id: rng.u8(..2).to_string(), ..Default::default() })),
        (8, _) => format!(
            "{:?}",
            (map.set_occupier(target, to), to.map(|to| map.set_relation(to, countries[0], Relation::War)))
        ),
        _ => begin(map.transfer(&prize, to, at, duration), at + duration),
    }
}

fn answers(map: &Map, now: f64) -> String {
    let points = points(5, 250, Vec2::ZERO, SIZE);
    let holders = [now, now + 0.7].map(|time| Vec::from_iter(points.iter().map(|&point| map.holder_at(point, time))));
    let provinces = Vec::from_iter(map.provinces().map(|(id, _)| (map.owner(id, now), map.occupier_at(id, now))));
    let first = map.find_country("c0").unwrap();
    let countries = Vec::from_iter(map.countries().map(|(id, country)| {
        (id, country, map.relation(id, first, now), map.liege(id, now), map.country_name(id, now))
    }));
    format!("{holders:?}{provinces:?}{countries:?}")
}

#[test]
fn no_answer_depends_on_what_was_asked_settled_saved_or_reloaded() {
    for seed in 0..12 {
        let mut spec = scattered(seed, 24, 3);
        let history = (0..6).map(|n| marchland::ChangeSpec {
            at: f64::from(n) * 2.0,
            duration: 3.0,
            provinces: vec![format!("p{n}"), format!("p{}", n + 1)],
            to: Some(format!("c{}", n % 3)),
        });
        spec.history.extend(history);
        let fresh = || Map::new(&spec).unwrap();
        let [left_alone, asked, settled, saved, reloaded] = std::array::from_fn(|manner| {
            let (mut map, mut rng, mut begun, mut log) = (fresh(), Rng::with_seed(seed), Vec::new(), Vec::new());
            for now in (0..14).map(f64::from) {
                log.extend((0..5).map(|_| play(&mut map, &mut rng, now, &mut begun)));
                match manner {
                    1 => drop(answers(&map, now)),
                    2 => map.settle(now),
                    3 => {
                        map.settle(now);
                        map = restored(&map, fresh());
                    }
                    4 => assert!(map.reload(fresh()).unwrap().is_empty()),
                    _ => {}
                }
                log.extend((now % 4.0 == 1.0).then(|| answers(&map.clone(), now)));
            }
            log
        });
        for (manner, log) in [("asked", asked), ("settled", settled), ("saved", saved), ("reloaded", reloaded)] {
            assert!(log == left_alone, "seed {seed}, {manner}");
        }
    }
}

#[test]
fn a_settled_war_stays_one_size_even_beside_a_stalled_siege() {
    let (mut map, mut rng) = (Map::new(&scattered(1, 30, 3)).unwrap(), Rng::with_seed(1));
    let countries = Vec::from_iter(map.countries().map(|(id, _)| id));
    map.besiege(&[province(&map, 0)], countries[1], 0.0, None).unwrap();
    for now in (0..2000).map(f64::from) {
        map.transfer(&[0, 1].map(|_| province(&map, rng.usize(..30))), countries[rng.usize(..3)], now, 2.5).unwrap();
        map.settle(now);
    }
    assert!(ron::to_string(&map.save()).unwrap().matches("pace").count() < 50);
}

#[test]
fn a_reload_takes_the_edit_and_keeps_the_game() {
    let war = r#"relations: [(countries: ["a", "b"], kind: War)],"#;
    let history = |to: &str| format!(r#"history: [(at: 9, provinces: ["p3"], to: "{to}")],"#);
    let mut map = row(["a", "b", "b", "b"], "", &history("a"));
    let ([a, b, c], old) =
        (["a", "b", "c"].map(|id| map.find_country(id).unwrap()), [0, 1, 2].map(|n| province(&map, n)));
    map.transfer(&[old[1]], a, 1.0, 1.0).unwrap();
    let siege = map.besiege(&[old[2]], a, 2.0, None).unwrap();
    map.set_relation(b, c, Relation::Alliance).and(map.set_occupier(old[0], b)).unwrap();
    map.settle(3.0);

    let new = r#"(id: "new", owner: "c", occupier: "a", seeds: [(450, 50)]),"#;
    assert!(map.reload(row(["c", "c", "b", "b"], new, &(history("c") + war))).unwrap().is_empty());
    assert_eq!([owners(&map, 3.0), owners(&map, 9.0)], ["cabb", "cabc"]);
    let ([a, b, c], new) = ([a, b, c].map(|id| map.carry(id).unwrap()), map.find_province("new").unwrap());
    assert_eq!(old.map(|id| map.carry(id).unwrap()), [0, 1, 2].map(|n| province(&map, n)));
    assert_eq!([map.relation(a, b, 3.0), map.relation(b, c, 3.0)], [Some(Relation::War), Some(Relation::Alliance)]);
    assert_eq!([map.occupier(new), map.occupier(province(&map, 0))], [Some(a), Some(b)]);
    map.commit(siege, 3.0, 0.0).unwrap();

    // Taking the edit back takes back its effect, and no more.
    map.set_owner(new, b).unwrap();
    let missing = map.reload(plain()).unwrap();
    assert_eq!((owners(&map, 9.0), Vec::from_iter(missing.provinces)), ("aaab".into(), vec!["new".to_owned()]));
    assert_eq!((map.carry(new), map.carry(old[1])), (None, Some(province(&map, 1))));
}

#[test]
fn the_renderer_follows_a_reload() {
    let marked = |map: &Map| {
        let mut renderer = renderer("()");
        renderer.select(province(map, 1));
        renderer.hover(map.find_country("a"));
        renderer.set_fog([province(map, 2)]);
        renderer
            .set_mode(&MapMode::new(map, |id| if id == province(map, 3) { Rgba::hex(0xff00ff) } else { Rgba::CLEAR }));
        renderer
    };
    let mut map = plain();
    let mut renderer = marked(&map);
    map.reload(row(["a", "b", "b", "b"], r#"(id: "new", seeds: [(450, 50)]),"#, "")).unwrap();
    assert!(picture(&mut renderer, &map, 0.0, &whole()) == picture(&mut marked(&map), &map, 0.0, &whole()));
}
