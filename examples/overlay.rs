//! Borders over a game's own terrain, through a camera that turns, with a minimap in another style.

use macroquad::prelude::*;
use marchland::{Kind, Map, Renderer, Style, fit_camera};
use noise::{Fbm, NoiseFn, Perlin};

const OVERLAY: &str = r##"Style(
    background: "#00000000", land: "#00000000", sea: "#00000000", lake: "#00000000", impassable: "#00000000",
    picture: 0, relief: 0, fill: 0.12, gradient: (width: 26, strength: 0.8), country_border: (width: 3, tint: 0.7),
    country_names: (color: "#ffffffe0", halo: "#00000060"), province_names: (color: "#ffffff", halo: "#000000a0"),
)"##;
const MINIMAP: &str = "Style(base: Plain, country_border: (width: 1), province_border: (width: 0))";

/// Stands in for the terrain that a game would have: hills, lit from the north-west.
fn terrain(map: &Map) -> Texture2D {
    let (size, hills) = (map.size().as_uvec2(), Fbm::<Perlin>::new(1));
    let height = |point: Vec2| hills.get((point / 90.0).as_dvec2().to_array()) as f32;
    let heights: Vec<f32> = (0..size.x * size.y).map(|at| height(uvec2(at % size.x, at / size.x).as_vec2())).collect();
    let texel = |at: u32| {
        let province = map.province_at(uvec2(at % size.x, at / size.x).as_vec2() + 0.5).and_then(|id| map.province(id));
        let (color, relief) = match province.map(|province| province.kind) {
            Some(Kind::Land) => (vec3(104.0, 126.0, 72.0), 2.5),
            Some(Kind::Impassable) => (vec3(140.0, 130.0, 118.0), 8.0),
            _ => (vec3(28.0, 62.0, 92.0), 0.4),
        };
        let slope = heights[at as usize] - heights[at.saturating_sub(size.x + 1) as usize];
        (color * (1.0 + relief * slope)).extend(255.0).to_array().map(|channel| channel as u8)
    };
    Texture2D::from_rgba8(size.x as u16, size.y as u16, &(0..size.x * size.y).flat_map(texel).collect::<Vec<_>>())
}

#[macroquad::main("Marchland over terrain")]
async fn main() -> marchland::Result<()> {
    let map = Map::fetch("maps/continent.ron").await?;
    let (mut overlay, mut minimap) =
        (Renderer::new(Style::from_ron(OVERLAY)?)?, Renderer::new(Style::from_ron(MINIMAP)?)?);
    let terrain = terrain(&map);
    loop {
        let (seconds, year) = (get_time() as f32, map.timeline().start + get_time() % 80.0);
        let mut camera = fit_camera(&map);
        camera.target += Vec2::from_angle(seconds / 12.0) * map.size() * 0.15;
        (camera.zoom, camera.rotation) = (camera.zoom * 2.4, 10.0 * (seconds / 7.0).sin());
        set_camera(&camera);
        draw_texture(&terrain, 0.0, 0.0, WHITE);
        overlay.hover(map.province_at(camera.screen_to_world(mouse_position().into())));
        overlay.draw(&map, year)?;

        // A viewport is in pixels, from the window's bottom left corner.
        let size = (map.size() * 240.0 / map.size().x * screen_dpi_scale()).as_ivec2();
        set_camera(&Camera2D { zoom: 2.0 / map.size(), viewport: Some((12, 12, size.x, size.y)), ..fit_camera(&map) });
        minimap.draw(&map, year)?;
        let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (0.0, 0.0)];
        let corners = corners.map(|(x, y)| camera.screen_to_world(vec2(x * screen_width(), y * screen_height())));
        corners.windows(2).for_each(|side| draw_line(side[0].x, side[0].y, side[1].x, side[1].y, 10.0, WHITE));
        next_frame().await;
    }
}
