//! Click a province to conquer it.
use macroquad::prelude::*;
use marchland::{Map, Renderer, Style, fit_camera};

const WORLD: &str = r#"Map(size: (300, 200), warp: (amplitude: 9, wavelength: 60),
    countries: [(id: "red", name: "Arvenia"), (id: "blue", name: "Belmark")],
    provinces: [
        (id: 1, owner: "red", seeds: [(60, 100)]),
        (id: 2, owner: "blue", seeds: [(190, 50)]),
        (id: 3, owner: "blue", seeds: [(220, 150)]),
    ])"#;

#[macroquad::main("Marchland")]
async fn main() -> marchland::Result<()> {
    let mut map = Map::from_ron(WORLD)?;
    let mut renderer = Renderer::new(Style::default())?;
    loop {
        let camera = fit_camera(&map);
        let under_cursor = map.province_at(camera.screen_to_world(mouse_position().into()));
        if let Some(province) = under_cursor.filter(|_| is_mouse_button_pressed(MouseButton::Left)) {
            map.transfer(&[province], map.find_country("red"), get_time(), 1.5)?;
        }
        set_camera(&camera);
        renderer.draw(&map, get_time())?;
        next_frame().await;
    }
}
