//! A small game of conquest against the computer. Click one of your armies, and then where it should march.
//!
//! Name a map file to play on that, and to have it reload whenever it is saved.

mod computer;
mod rules;

use macroquad::prelude::*;
use marchland::{CountryId, Error, Map, Renderer, Result, Style, Watcher, fit_camera};

use rules::{Army, Game};

const ISLE: &str = include_str!("../../maps/isle.ron");
const ARMY_RADIUS: f32 = 13.0;

fn conf() -> Conf {
    let mut conf = Conf {
        window_title: "Conquest".into(),
        window_width: 1280,
        window_height: 720,
        high_dpi: true,
        ..Conf::default()
    };
    conf.platform.webgl_version = miniquad::conf::WebGLVersion::WebGL2;
    conf
}

#[macroquad::main(conf)]
async fn main() -> Result<()> {
    let path = std::env::args().nth(1);
    let (mut file, watcher) = (path.as_ref().map_or_else(|| Map::from_ron(ISLE), Map::open)?, path.map(Watcher::map));
    let mut renderer = Renderer::new(Style::from_ron("(country_names: (size: 40))")?)?;
    let mut game = Game::new(file.clone())?;
    let (mut chosen, mut is_paused) = (None, true);
    loop {
        if let Some(edited) = watcher.as_ref().and_then(Watcher::poll) {
            match edited.and_then(|edited| game.reload(edited.clone()).map(|()| edited)) {
                Ok(edited) => file = edited,
                Err(error) => eprintln!("{error}"),
            }
        }
        let (player, _) = game.map.countries().next().ok_or(Error::Argument("the map has no countries".into()))?;
        let camera = fit_camera(&game.map);
        let cursor = Vec2::from(mouse_position());
        let under_cursor = game.map.province_at(camera.screen_to_world(cursor));
        is_paused ^= is_key_pressed(KeyCode::Space);
        if is_key_pressed(KeyCode::R) {
            (game, chosen, is_paused) = (Game::new(file.clone())?, None, true);
        }
        if is_mouse_button_pressed(MouseButton::Left) || is_mouse_button_pressed(MouseButton::Right) {
            let is_hit = |army: &&Army| {
                army.country == player && camera.world_to_screen(army.position).distance(cursor) < ARMY_RADIUS
            };
            if let Some(army) = game.armies.iter().find(is_hit).filter(|_| is_mouse_button_pressed(MouseButton::Left)) {
                chosen = Some(army.number);
            } else if let Some(index) = game.armies.iter().position(|army| Some(army.number) == chosen) {
                game.armies[index].route = game
                    .route(game.armies[index].province, |province| Some(province) == under_cursor)
                    .unwrap_or_default();
                is_paused = false;
            }
        }
        let is_over = game.winner().is_some() || game.share_of(player) == 0.0;
        if !is_paused && !is_over {
            computer::give_orders(&mut game, player);
            game.advance(get_frame_time().min(0.25))?;
        }

        let army = game.armies.iter().find(|army| Some(army.number) == chosen);
        renderer.set_fog(
            game.map.provinces().map(|(id, _)| id).filter(|&province| !is_over && !game.sees(player, province)),
        );
        renderer.select(army.map(|army| *army.route.back().unwrap_or(&army.province)));
        renderer.hover(under_cursor);
        set_camera(&camera);
        renderer.draw(&game.map, game.time)?;
        set_default_camera();
        for army in game.armies.iter().filter(|army| game.sees(player, army.province)) {
            draw_army(&game, army, &camera, army.country == player, Some(army.number) == chosen);
        }
        draw_status(&game, player, is_paused);
        next_frame().await;
    }
}

fn draw_army(game: &Game, army: &Army, camera: &Camera2D, is_own: bool, is_chosen: bool) {
    let at = camera.world_to_screen(army.position);
    army.route.iter().filter(|_| is_own).map(|step| camera.world_to_screen(game.camp(*step))).fold(at, |from, to| {
        draw_line(from.x, from.y, to.x, to.y, 2.0, WHITE);
        to
    });
    draw_poly(
        at.x,
        at.y,
        40,
        ARMY_RADIUS + 2.5,
        0.0,
        if is_chosen {
            GOLD
        } else if is_own {
            WHITE
        } else {
            BLACK
        },
    );
    draw_poly(
        at.x,
        at.y,
        40,
        ARMY_RADIUS,
        0.0,
        game.map.country(army.country).map_or(GRAY, |country| country.color.into()),
    );
    let text = format!("{:.0}", army.strength.ceil());
    let size = measure_text(&text, None, 22, 1.0);
    draw_text(&text, at.x - size.width / 2.0, at.y + size.offset_y / 2.0, 22.0, BLACK);
}

fn draw_status(game: &Game, player: CountryId, is_paused: bool) {
    let name =
        |country: CountryId| game.map.country(country).and_then(|country| country.name.clone()).unwrap_or_default();
    let advice = match game.winner() {
        Some(winner) if winner == player => "You have won. R starts again.".into(),
        Some(winner) => format!("{} has won. R starts again.", name(winner)),
        None if game.share_of(player) == 0.0 => "You have lost. R starts again.".into(),
        None if is_paused => "Click your army (ringed in white), then a province. Space pauses and plays.".into(),
        None => String::from("Take 60% to win."),
    };
    draw_rectangle(0.0, 0.0, screen_width(), 30.0, Color::new(0.0, 0.0, 0.0, 0.7));
    draw_text(
        format!("{}: {:.0}% of the land. {advice}", name(player), 100.0 * game.share_of(player)),
        10.0,
        21.0,
        22.0,
        WHITE,
    );
}

#[test]
fn the_computer_beats_a_player_who_does_nothing() -> Result<()> {
    let mut game = Game::new(Map::from_ron(ISLE)?)?;
    let player = game.armies[0].country;
    while game.winner().is_none() && game.time < 3000.0 {
        computer::give_orders(&mut game, player);
        game.advance(0.25)?;
    }
    assert!(game.winner().is_some_and(|winner| winner != player));
    Ok(())
}
