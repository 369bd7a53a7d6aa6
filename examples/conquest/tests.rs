//! Whole games and single clicks, with no window.

use marchland::{CountryId, Map, ProvinceId, Relation};

use crate::{
    ISLE, computer,
    game::Game,
    load_isle,
    saves::Slot,
    session::{Command, Session},
};

fn isle() -> Map {
    load_isle(ISLE).unwrap()
}

fn session() -> (Session, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    (Session::new(isle(), Slot(folder.path().join("saves/isle.ron"))).unwrap(), folder)
}

fn country(game: &Game, id: &str) -> CountryId {
    game.map.find_country(id).unwrap()
}

fn province(game: &Game, id: &str) -> ProvinceId {
    game.map.find_province(id).unwrap()
}

/// Plays until `is_done`, which must come about.
fn play(game: &mut Game, is_done: impl Fn(&Game) -> bool) {
    while !is_done(game) {
        assert!(game.time < 3000.0);
        computer::give_orders(game);
        game.advance(0.25).unwrap();
    }
}

fn sieges(game: &Game) -> Vec<(Vec<ProvinceId>, Option<CountryId>, f64)> {
    let sieges = game.map.conquests(game.time).filter(|conquest| conquest.is_siege);
    sieges.map(|siege| (siege.provinces.to_vec(), siege.to, siege.progress)).collect()
}

#[test]
fn the_computer_beats_a_player_who_does_nothing() {
    let mut game = Game::new(isle()).unwrap();
    play(&mut game, |game| game.winner().is_some());
    assert_ne!(game.winner(), Some(game.player));
}

#[test]
fn a_vassal_fights_for_its_liege_until_it_outgrows_it() {
    let mut game = Game::new(isle()).unwrap();
    let [liege, vassal, enemy] = ["jibur", "tedah", "henmark"].map(|id| country(&game, id));
    let relations = |game: &Game| [liege, enemy].map(|other| game.map.relation(vassal, other, game.time));
    assert_eq!(relations(&game), [None, Some(Relation::War)]);
    game.armies.retain(|army| army.country == vassal);
    play(&mut game, |game| game.restless_vassal() == Some(vassal));
    assert_eq!((game.size_of(liege), game.realm(vassal)), (8, liege));

    for id in ["harzad", "shahrir", "zaibir"] {
        game.map.set_owner(province(&game, id), vassal).unwrap();
    }
    let muster = game.next_muster;
    play(&mut game, |game| game.time >= muster);
    assert_eq!((game.realm(vassal), relations(&game)), (vassal, [Some(Relation::War), None]));
    assert!(game.news.contains(&"Tedah rebels against Jibur!".into()));
    assert!(game.is_prize(province(&game, "harzad"), liege));
}

#[test]
fn a_beaten_country_swears_to_its_conqueror() {
    let mut game = Game::new(isle()).unwrap();
    let (victor, loser) = (game.player, country(&game, "brarning"));
    for left in [4, 3, 2] {
        let lost = game.map.provinces_of(loser, game.time).next().unwrap();
        game.map.set_owner(lost, victor).unwrap();
        game.offer_terms(loser, victor).unwrap();
        assert_eq!((game.size_of(loser), game.realm(loser) == victor), (left, left == 2));
    }
}

#[test]
fn an_army_takes_a_crossing() {
    let mut game = Game::new(isle()).unwrap();
    let [shore, beyond] = ["zaibir", "stilmestad"].map(|id| province(&game, id));
    game.armies.truncate(1);
    game.armies[0].route = game.reach(&game.armies[0])[&beyond].clone();
    assert!(!game.map.neighbours(shore).contains(&beyond));
    assert_eq!(game.armies[0].route.iter().rev().nth(1), Some(&shore));
    play(&mut game, |game| game.map.owner(beyond, game.time) == Some(game.player));
    assert!(game.time < 15.0);
}

#[test]
fn an_army_keeps_to_the_provinces_of_its_route() {
    let mut game = Game::new(isle()).unwrap();
    let goal = province(&game, "savby");
    game.armies.truncate(1);
    game.armies[0].route = game.reach(&game.armies[0])[&goal].clone();
    while game.armies[0].province != goal {
        game.advance(0.02).unwrap();
        assert_eq!(game.map.province_at(game.armies[0].position), Some(game.armies[0].province));
        assert!(game.time < 30.0);
    }
}

#[test]
fn a_loaded_game_goes_on_as_the_saved_one_does() {
    let mut game = Game::new(isle()).unwrap();
    let vassal = country(&game, "tedah");
    play(&mut game, |game| game.realm(vassal) == vassal && sieges(game).iter().any(|siege| siege.2 > 0.3));
    let mut loaded = Game::load(isle(), &game.save().unwrap()).unwrap();
    assert_eq!((sieges(&loaded), &loaded.armies, loaded.realm(vassal)), (sieges(&game), &game.armies, vassal));
    let end = game.time + 60.0;
    for game in [&mut game, &mut loaded] {
        play(game, |game| game.time >= end);
    }
    assert_eq!((loaded.map.save(), loaded.armies), (game.map.save(), game.armies));
}

#[test]
fn a_save_is_one_file_and_a_damaged_one_harms_nothing() {
    let (mut session, folder) = session();
    play(&mut session.game, |game| game.time >= 5.0);
    [Command::Save, Command::Save, Command::Restart, Command::Yes].into_iter().for_each(|it| session.obey(it));
    assert_eq!((session.game.time, std::fs::read_dir(folder.path().join("saves")).unwrap().count()), (0.0, 1));
    [Command::Load, Command::Yes].into_iter().for_each(|it| session.obey(it));
    assert_eq!(session.game.time, 5.0);

    std::fs::write(folder.path().join("saves/isle.ron"), "(player: ").unwrap();
    [Command::Load, Command::Yes].into_iter().for_each(|it| session.obey(it));
    assert_eq!(session.game.time, 5.0);
    assert!(session.notice.unwrap().0.contains("damaged at 1:"));
}

#[test]
fn only_a_yes_restarts() {
    let (mut session, _folder) = session();
    play(&mut session.game, |game| game.time >= 1.0);
    [Command::Restart, Command::No, Command::Yes].into_iter().for_each(|it| session.obey(it));
    assert_eq!(session.game.time, 1.0);
}

#[test]
fn an_order_does_not_unpause_and_stray_clicks_do_not_cancel_it() {
    let (mut session, _folder) = session();
    let [goal, near, far, lake] = ["savby", "timim", "vondeholm", "lake-mailad"].map(|id| province(&session.game, id));
    let (army, home) = (Some(session.game.armies[0].number), Some(session.game.armies[0].province));
    session.click(army, home);
    session.click(None, Some(goal));
    session.click(None, Some(near));
    for stray in [None, Some(far), Some(lake), home] {
        session.click(army, home);
        session.click(None, stray);
    }
    session.advance(1.0).unwrap();
    assert_eq!((session.game.armies[0].destination(), session.game.time), (goal, 0.0));
}

#[test]
fn armies_and_sieges_outlive_an_edit_of_the_map() {
    let mut game = Game::new(isle()).unwrap();
    play(&mut game, |game| sieges(game).len() > 1);
    let state = |game: &Game| {
        let name = |id: ProvinceId| game.map.province(id).unwrap().id.clone();
        let armies = game.armies.iter().map(|army| (name(army.destination()), f64::from(army.strength)));
        Vec::from_iter(armies.chain(sieges(game).into_iter().map(|siege| (name(siege.0[0]), siege.2))))
    };
    let before = state(&game);
    let edited = ISLE.replacen("provinces: [", r#"provinces: [(id: "new", seeds: [(9, 9)]),"#, 1);
    game.reload(load_isle(&edited).unwrap()).unwrap();
    assert_eq!(state(&game), before);
}
