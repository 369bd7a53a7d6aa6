//! The viewer.

mod camera;
pub mod window;

use std::path::PathBuf;

use anyhow::Result;
use macroquad::prelude::*;
use marchland::{Map, Renderer, Style};

use self::camera::Camera;
use crate::cli::values;

const BUILT_IN_MAP: &str = include_str!("../../maps/continent.ron");
const ZOOM_PER_NOTCH: f64 = 1.25;

#[derive(clap::Args)]
pub struct Arguments {
    /// The map file [default: the built-in map]
    map: Option<PathBuf>,
    #[command(flatten)]
    style: values::StyleFlag,
    /// The window's size
    #[arg(long, value_name = "WxH", value_parser = values::size, default_value = "1440x810")]
    size: UVec2,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let map = arguments.map.map_or_else(|| Map::from_ron(BUILT_IN_MAP), Map::open)?;
    window::open(window::conf("Marchland", arguments.size), show(map, arguments.style.load()?))
}

async fn show(map: Map, style: Style) -> Result<()> {
    let (mut renderer, mut camera) = (Renderer::new(style)?, Camera::new());
    let mut last_cursor = DVec2::ZERO;
    prevent_quit();
    while !is_quit_requested() {
        let cursor = (Vec2::from(mouse_position()) * screen_dpi_scale()).as_dvec2();
        camera.update(&map, Vec2::from(miniquad::window::screen_size()).as_dvec2(), f64::from(get_frame_time()));
        if is_mouse_button_down(MouseButton::Left) && !is_mouse_button_pressed(MouseButton::Left) {
            camera.drag(cursor - last_cursor);
        }
        if mouse_wheel().1 != 0.0 {
            camera.zoom(ZOOM_PER_NOTCH.powf(f64::from(mouse_wheel().1.clamp(-1.0, 1.0))), cursor);
        }
        last_cursor = cursor;
        let time = map.timeline().start + get_time() * map.timeline().per_second;
        renderer.draw_view(&map, time, &camera.view(screen_dpi_scale()))?;
        next_frame().await;
    }
    Ok(())
}
