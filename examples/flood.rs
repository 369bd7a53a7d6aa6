//! Four uses of `marchland::flood`. The keys 1 to 4 switch between them.

use macroquad::{prelude::*, rand::gen_range};
use marchland::flood::{self, Flood, Mask, Product, Seed};

const SIZE: UVec2 = uvec2(960, 600);
const MODES: [(KeyCode, &str); 4] = [
    (KeyCode::Key1, "10,000 moving seeds"),
    (KeyCode::Key2, "Outline, glow and shadow from a sprite's signed distance"),
    (KeyCode::Key3, "Zones of influence of weighted cities; the cursor is one"),
    (KeyCode::Key4, "Lloyd relaxation; press 4 to start again"),
];
const VERTEX: &str = "#version 100
attribute vec3 position; attribute vec2 texcoord; varying highp vec2 uv; uniform mat4 Model, Projection;
void main() { gl_Position = Projection * Model * vec4(position, 1); uv = texcoord; }";
const CELLS: &str = "
    float label = flood_label(texture2D(Labels, uv)), px = flood_distance(texture2D(Texture, uv));
    vec3 color = 0.62 + 0.3 * cos(6.283 * (fract(label * 0.618034) + vec3(0.0, 0.33, 0.67)));
    gl_FragColor = vec4(color * (0.55 + 0.45 * exp(-px / 60.0)) * smoothstep(0.4, 1.8, px), 1.0);";
const SPRITE: &str = "
    float px = flood_distance(texture2D(Texture, uv)), lifted = flood_distance(texture2D(Texture, uv - vec2(0.016, 0.035)));
    vec3 color = vec3(0.3, 0.38, 0.46) * mix(0.4, 1.0, smoothstep(-8.0, 22.0, lifted));
    color += vec3(1.0, 0.6, 0.2) * 0.6 * pow(clamp(1.0 - px / 48.0, 0.0, 1.0), 3.0);
    gl_FragColor = vec4(mix(color, vec3(1.0), clamp(5.5 - px, 0.0, 1.0)), 1.0);";

fn material(body: &str) -> Result<Material, macroquad::Error> {
    let fragment = format!(
        "#version 100\nprecision highp float;\n{}varying vec2 uv; uniform sampler2D Texture, Labels;\nvoid main() {{{body}}}",
        flood::GLSL
    );
    load_material(
        ShaderSource::Glsl { vertex: VERTEX, fragment: &fragment },
        MaterialParams { textures: vec!["Labels".into()], ..Default::default() },
    )
}

fn scatter(count: usize, share: f32) -> Vec<Vec2> {
    (0..count).map(|_| SIZE.as_vec2() * (0.5 + share * vec2(gen_range(-0.5, 0.5), gen_range(-0.5, 0.5)))).collect()
}

/// A turning gear, drawn with multisampling so that its edge is antialiased.
fn draw_sprite(target: &RenderTarget, seconds: f32) {
    set_camera(&Camera2D { zoom: 2.0 / SIZE.as_vec2(), render_target: Some(target.clone()), ..Default::default() });
    clear_background(BLANK);
    for tooth in 0..9 {
        let params = DrawRectangleParams {
            offset: vec2(-1.0, 0.5),
            rotation: 0.3 * seconds + tooth as f32 * std::f32::consts::TAU / 9.0,
            color: MAROON,
        };
        draw_rectangle_ex(0.0, 0.0, 100.0, 44.0, params);
    }
    draw_poly_lines(0.0, 0.0, 90, 90.0, 0.0, 56.0, MAROON);
    set_default_camera();
}

/// Moves each seed to the middle of its cell.
fn relax(seeds: &mut [Vec2], labels: &[Option<u32>]) {
    let mut sums = vec![DVec3::ZERO; seeds.len()];
    for (pixel, label) in (0..).zip(labels).filter_map(|(pixel, label)| Some((pixel, (*label)?))) {
        sums[label as usize] += (uvec2(pixel % SIZE.x, pixel / SIZE.x).as_dvec2() + 0.5).extend(1.0);
    }
    seeds
        .iter_mut()
        .zip(sums)
        .filter(|(_, sum)| sum.z > 0.0)
        .for_each(|(seed, sum)| *seed = (sum.truncate() / sum.z).as_vec2());
}

fn conf() -> Conf {
    Conf {
        window_title: "Jump flooding".into(),
        window_width: SIZE.x as i32,
        window_height: SIZE.y as i32,
        ..Default::default()
    }
}

#[macroquad::main(conf)]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut flood, cells, effects) = (Flood::new()?, material(CELLS)?, material(SPRITE)?);
    let (sprite, [labels, distances]) =
        (render_target_msaa(SIZE.x, SIZE.y), [(); 2].map(|()| render_target(SIZE.x, SIZE.y)));
    [&labels, &distances].into_iter().for_each(|target| target.texture.set_filter(FilterMode::Nearest));
    let (mut mode, homes, mut relaxing) = (0, scatter(10_000, 1.0), Vec::new());
    loop {
        let (seconds, window) = (get_time() as f32, vec2(screen_width(), screen_height()));
        if let Some(pressed) = MODES.iter().position(|(key, _)| is_key_pressed(*key)) {
            (mode, relaxing) = (pressed, scatter(400, 0.4));
        }
        flood.reach = [Some(30.0), Some(60.0), None, None][mode];
        match mode {
            0 => flood
                .points(SIZE, homes.iter().map(|home| *home + 9.0 * Vec2::from_angle(seconds + home.x * home.y)))?,
            1 => {
                draw_sprite(&sprite, seconds);
                flood.signed(Mask::Alpha(&sprite.texture))?;
            }
            2 => {
                let city = |position: &Vec2| Seed {
                    position: *position,
                    radius: 60.0 + 50.0 * (seconds / 2.0 + position.x).sin(),
                };
                let cursor = (Vec2::from(mouse_position()) / window).clamp(Vec2::ZERO, Vec2::ONE) * SIZE.as_vec2();
                flood.points(SIZE, homes[..24].iter().map(city).chain([Seed { position: cursor, radius: 130.0 }]))?;
            }
            _ => {
                flood.points(SIZE, relaxing.iter().copied())?;
                relax(&mut relaxing, &flood.labels()?);
            }
        }
        flood.draw_into(&labels, Product::Labels)?;
        flood.draw_into(&distances, Product::Distances)?;

        let (material, whole) = (
            if mode == 1 { &effects } else { &cells },
            DrawTextureParams { dest_size: Some(window), ..Default::default() },
        );
        material.set_texture("Labels", labels.texture.clone());
        gl_use_material(material);
        draw_texture_ex(&distances.texture, 0.0, 0.0, WHITE, whole.clone());
        gl_use_default_material();
        if mode == 1 {
            draw_texture_ex(&sprite.texture, 0.0, 0.0, WHITE, whole);
        }
        draw_rectangle(0.0, 0.0, window.x, 30.0, Color::new(0.0, 0.0, 0.0, 0.7));
        draw_text(format!("Keys 1 to 4. {}", MODES[mode].1), 10.0, 21.0, 22.0, WHITE);
        next_frame().await;
    }
}
