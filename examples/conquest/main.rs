//! A small game of conquest against the computer. Click one of your armies, and then where it should march.
//!
//! Name a map file to play on that, and to have it reload whenever it is saved.

mod army;
mod board;
mod computer;
mod game;
mod panels;
mod realms;
mod routes;
mod saves;
mod session;
#[cfg(test)]
mod tests;
mod war;

use macroquad::prelude::*;
use marchland::{Map, Watcher};

use self::{board::Board, panels::Panels, saves::Slot, session::Session};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const ISLE: &str = include_str!("../../maps/isle.ron");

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
async fn main() {
    if let Err(error) = play().await {
        error!("{}", error);
        std::process::exit(1);
    }
}

/// The game's own map, from `text` and the terrain that is built in.
fn load_isle(text: &str) -> marchland::Result<Map> {
    Map::load("isle.ron", |name| match name {
        "isle.ron" => Ok(text.into()),
        "isle.picture.jpg" => Ok(include_bytes!("../../maps/isle.picture.jpg").into()),
        "isle.heights.png" => Ok(include_bytes!("../../maps/isle.heights.png").into()),
        _ => Err(std::io::ErrorKind::NotFound.into()),
    })
}

async fn play() -> Result<()> {
    let path = std::env::args().nth(1);
    let file = path.as_ref().map_or_else(|| load_isle(ISLE), Map::open)?;
    let mut session = Session::new(file, Slot::for_map(path.as_deref().unwrap_or("isle")))?;
    let (mut board, watcher) = (Board::new()?, path.map(Watcher::map));
    set_default_font(load_ttf_font_from_bytes(include_bytes!("../../fonts/alegreya-semibold.ttf"))?);
    loop {
        if let Some(edited) = watcher.as_ref().and_then(Watcher::poll) {
            session.reload(edited);
        }
        let panels = Panels::lay_out(&session);
        board.fit(&session.game.map, panels.room);
        let cursor = Some(Vec2::from(mouse_position())).filter(|&cursor| !panels.cover(cursor));
        let pointed = cursor.and_then(|cursor| board.province_at(&session.game, cursor));
        if let Some(command) = panels.command() {
            session.obey(command);
        } else if let Some(cursor) = cursor {
            let army = board.army_at(&session, cursor);
            if is_mouse_button_pressed(MouseButton::Left) {
                session.click(army, pointed);
            } else if is_mouse_button_pressed(MouseButton::Right) {
                session.click(None, pointed);
            }
        }
        session.advance(get_frame_time().min(0.25))?;
        let panels = Panels::lay_out(&session);
        board.draw(&session, pointed, panels.rectangles())?;
        panels.draw();
        next_frame().await;
    }
}
