//! The renderer as a guest in a real macroquad frame, judged by the window's pixels.
#![allow(unsafe_code, clippy::unwrap_used, clippy::expect_used)]

#[allow(dead_code, reason = "only its display is needed here")]
#[path = "suite/desktop.rs"]
mod desktop;

use macroquad::prelude::*;
use marchland::{
    FIELDS_GLSL, Layer, Map, Renderer, Style, View, fit_camera,
    flood::{Flood, Mask, Product},
};

/// Four squares of 100: red and green over blue and nobody's.
const MAP: &str = r##"Map(size: (200, 200),
    countries: [(id: 1, color: "#f00"), (id: 2, color: "#0f0"), (id: 3, color: "#00f")],
    provinces: [(id: 1, owner: 1, seeds: [(50, 50)]), (id: 2, owner: 2, seeds: [(150, 50)]), (id: 3, owner: 3, seeds: [(50, 150)]), (id: 4, seeds: [(150, 150)])])"##;
const QUARTERS: [[u32; 2]; 4] = [[50, 50], [150, 50], [50, 150], [150, 150]];
const UPRIGHT: [u32; 4] = [0xff0000, 0x00ff00, 0x0000ff, 0xffffff];

fn renderer(fields: &str) -> Renderer {
    Renderer::new(Style::from_ron(&format!(r##"(base: Plain, land: "#fff", {fields})"##)).unwrap()).unwrap()
}

fn colors<const N: usize>(points: [[u32; 2]; N]) -> [u32; N] {
    let screen = get_screen_data();
    points.map(|[x, y]| u32::from_be_bytes(screen.get_image_data()[((199 - y) * 200 + x) as usize]) >> 8)
}

fn show(texture: &Texture2D) {
    set_default_camera();
    draw_texture_ex(
        texture,
        0.0,
        0.0,
        WHITE,
        DrawTextureParams { dest_size: Some(Vec2::splat(200.0)), ..Default::default() },
    );
}

fn any_camera_will_do(map: &Map) {
    let (mut renderer, fitted) = (renderer(""), fit_camera(map));
    let y_up = Camera2D::from_display_rect(Rect::new(0.0, 0.0, 200.0, 200.0));
    let turned = Camera2D { rotation: 30.0, zoom: fitted.zoom * 1.5, ..fit_camera(map) };
    for camera in [fitted, y_up, turned] {
        set_camera(&camera);
        renderer.draw(map, 0.0).unwrap();
        let points = [[70.0, 70.0], [130.0, 70.0], [70.0, 130.0], [130.0, 130.0]];
        assert_eq!(colors(points.map(|point| camera.world_to_screen(point.into()).as_uvec2().into())), UPRIGHT);
    }
}

fn pieces_stand_on_the_map_through_any_3d_camera(map: &Map) {
    let (mut renderer, up) = (renderer(""), Vec3::NEG_Z);
    let tilted =
        Camera3D { position: vec3(100.0, 260.0, -130.0), target: vec3(100.0, 100.0, 0.0), up, ..Default::default() };
    let level = Camera3D {
        position: vec3(100.0, 330.0, -60.0),
        target: vec3(100.0, 0.0, -60.0),
        fovy: 1.2,
        up,
        ..Default::default()
    };
    let y_up = Camera3D {
        position: vec3(100.0, 130.0, 260.0),
        target: vec3(100.0, 0.0, 100.0),
        up: Vec3::Y,
        ..Default::default()
    };
    let in_space = Camera3D { position: vec3(0.0, 0.0, 300.0), up: Vec3::Y, ..Default::default() };
    let lying = View::of_camera(&y_up).placed(Mat4::from_rotation_x(std::f32::consts::FRAC_PI_2));
    let globe = View::of_globe(map, DVec2::ZERO, 1.0, uvec2(200, 200)).tilted(20.0);
    let cameras: [(&dyn Camera, Option<View>); 5] = [
        (&tilted, None),
        (&level, None),
        (&lying, Some(lying)),
        (&in_space, Some(View::of_camera(&in_space).around_globe(map, 100.0))),
        (&globe, Some(globe)),
    ];
    for (camera, own_view) in cameras {
        set_camera(camera);
        clear_background(BLACK);
        match &own_view {
            Some(view) => renderer.draw_view(map, 0.0, view).unwrap(),
            None => renderer.draw(map, 0.0).unwrap(),
        }
        let view = own_view.unwrap_or(View::of_camera(camera));
        let points = [[70.0, 60.0], [130.0, 60.0], [70.0, 130.0], [130.0, 130.0]].map(Vec2::from);
        let pixels = points.map(|point| view.map_to_screen(map, point).0.as_uvec2().into());
        assert_eq!(colors(pixels), UPRIGHT);
        // One that is buried is hidden, and one that stands there is not.
        for (point, height) in [(points[2], -8.0), (points[3], 1.0)] {
            let (foot, up) = view.map_to_world(map, point);
            draw_sphere(foot + up * height, 4.0, None, Color::from_hex(0x123456));
        }
        assert_eq!(colors(pixels)[2..], [UPRIGHT[2], 0x123456]);
        assert_eq!(
            get_screen_data()
                .get_image_data()
                .chunks(200)
                .flat_map(|row| &row[..100])
                .filter(|pixel| pixel[0] == 0x12 && pixel[1] == 0x34)
                .count(),
            0
        );
    }
}

fn a_games_own_texture_lies_under_the_map(map: &Map) {
    let (mut renderer, texels) =
        (renderer("fill: 0, picture: 1"), [[[0x12, 0x34, 0x56, 255]; 8], [[0x65, 0x43, 0x21, 255]; 8]]);
    set_camera(&fit_camera(map));
    for (picture, expected) in [
        (Some(Texture2D::from_rgba8(2, 8, texels.as_flattened().as_flattened())), [0x123456, 0x654321]),
        (None, [0xffffff; 2]),
    ] {
        renderer.set_terrain(picture.as_ref(), None);
        renderer.draw(map, 0.0).unwrap();
        assert_eq!(colors([[50, 20], [50, 180]]), expected);
    }
}

fn it_lands_between_the_games_draws_and_can_be_transparent(map: &Map) {
    set_camera(&fit_camera(map));
    draw_rectangle(0.0, 0.0, 200.0, 200.0, Color::from_hex(0x000080));
    let style = Style::from_ron(r##"(base: Plain, land: "#00000000", fill: 0.4)"##).unwrap();
    Renderer::new(style).unwrap().draw(map, 0.0).unwrap();
    draw_rectangle(140.0, 40.0, 20.0, 20.0, Color::from_hex(0x123456));
    let [tinted, covered, bare] = colors([[50, 50], [150, 50], [150, 150]]);
    assert_eq!([tinted >> 8, covered, bare], [0x6600, 0x123456, 0x000080]);
    assert!((tinted & 255).abs_diff(77) < 2);
}

fn a_minimap_keeps_to_its_viewport_and_a_second_map_to_itself(map: &Map) {
    let other = Map::from_ron(&MAP.replace("#f00", "#ff0").replace("(150, 50)", "(70, 50)")).unwrap();
    let (mut main, mut mini, mut second) = (renderer(""), renderer("fill: 0"), renderer(""));
    for _ in 0..2 {
        set_camera(&fit_camera(map));
        main.draw(map, 0.0).unwrap();
        set_camera(&Camera2D { viewport: Some((10, 10, 40, 40)), ..fit_camera(map) });
        mini.draw(map, 0.0).unwrap();
        set_camera(&Camera2D { viewport: Some((100, 100, 100, 100)), ..fit_camera(map) });
        second.draw(&other, 0.0).unwrap();
    }
    assert_eq!(
        colors([[50, 50], [15, 155], [5, 155], [55, 155], [110, 10], [140, 10]]),
        [0xff0000, 0xffffff, 0xff, 0xff, 0xffff00, 0xff00]
    );
}

fn a_render_target_takes_the_map_and_so_does_a_table_in_3d(map: &Map) {
    let (mut renderer, target) = (renderer(""), render_target(64, 64));
    set_camera(&Camera2D { render_target: Some(target.clone()), ..fit_camera(map) });
    renderer.draw(map, 0.0).unwrap();
    show(&target.texture);
    assert_eq!(colors(QUARTERS), UPRIGHT);

    let table = render_target(128, 64);
    set_camera(&Camera3D { position: vec3(0.0, 2.0, 0.0), target: Vec3::ZERO, up: Vec3::NEG_Z, ..Default::default() });
    clear_background(BLACK);
    renderer.draw_into(&table, map, 0.0).unwrap();
    let corner = |u: f32, v: f32| Vertex::new(2.0 * u - 1.0, 0.0, 2.0 * v - 1.0, u, v, WHITE);
    let vertices = vec![corner(0.0, 0.0), corner(1.0, 0.0), corner(1.0, 1.0), corner(0.0, 1.0)];
    draw_mesh(&Mesh { vertices, indices: vec![0, 1, 2, 0, 2, 3], texture: Some(table.texture.clone()) });
    assert_eq!(colors(QUARTERS), UPRIGHT);
}

fn a_games_material_decodes_the_fields(map: &Map) {
    let vertex = "#version 100\nattribute vec3 position; attribute vec2 texcoord; varying highp vec2 uv; uniform mat4 Model, Projection;
        void main() { gl_Position = Projection * Model * vec4(position, 1); uv = texcoord; }";
    for (layer, shown, expected) in [
        (
            Layer::Fields,
            "marchland_province(texel), marchland_frontier_px(texel) * 2.0",
            [0x000013, 0x010029, 0x030080],
        ),
        (Layer::Countries, "marchland_holder(texel) + 1.0, 0.0", [0x010000, 0x020000, 0]),
    ] {
        let fragment = format!("#version 100\n{FIELDS_GLSL}varying highp vec2 uv; uniform sampler2D Texture;
            void main() {{ highp vec4 texel = texture2D(Texture, uv); gl_FragColor = vec4(vec3({shown}, 0.0).xzy / 255.0, 1.0); }}");
        let material =
            load_material(ShaderSource::Glsl { vertex, fragment: &fragment }, MaterialParams::default()).unwrap();
        let target = render_target(200, 200);
        target.texture.set_filter(FilterMode::Nearest);
        set_camera(&Camera2D { render_target: Some(target.clone()), ..fit_camera(map) });
        renderer("").draw_layer(map, 0.0, layer).unwrap();
        gl_use_material(&material);
        show(&target.texture);
        gl_use_default_material();
        assert_eq!(colors([[90, 20], [120, 20], [190, 190]]), expected);
    }
}

fn a_flood_goes_from_a_texture_to_a_texture(_: &Map) {
    let [sprite, grown] = [(); 2].map(|()| render_target(200, 200));
    set_camera(&Camera2D { zoom: Vec2::splat(0.01), render_target: Some(sprite.clone()), ..Default::default() });
    clear_background(BLANK);
    draw_rectangle(-60.0, -60.0, 20.0, 20.0, RED);
    let mut flood = Flood::new().unwrap();
    flood.signed(Mask::Alpha(&sprite.texture)).unwrap();
    flood.draw_into(&grown, Product::Dilated(10.0)).unwrap();
    show(&grown.texture);
    assert_eq!(colors([[50, 50], [68, 50], [72, 50], [50, 150]]), [0xffffff, 0xffffff, 0, 0]);
}

/// How many textures, framebuffers, buffers, programs and shaders there are.
fn gl_objects() -> [usize; 5] {
    #[link(name = "dl")]
    unsafe extern "C" {
        fn dlopen(name: *const std::ffi::c_char, flags: i32) -> *mut std::ffi::c_void;
        fn dlsym(
            library: *mut std::ffi::c_void,
            name: *const std::ffi::c_char,
        ) -> Option<unsafe extern "C" fn(u32) -> u8>;
    }
    [c"glIsTexture", c"glIsFramebuffer", c"glIsBuffer", c"glIsProgram", c"glIsShader"].map(|name| {
        // SAFETY: the window's context is current, and each of these functions takes any number.
        unsafe {
            let exists = dlsym(dlopen(c"libGL.so.1".as_ptr(), 1), name.as_ptr()).unwrap();
            (1..20_000).filter(|&object| exists(object) != 0).count()
        }
    })
}

async fn a_second_renderer_shares_the_upload_and_dropping_frees_all(map: &Map) {
    let drawn = |map: &Map| {
        let mut renderer = Renderer::new(marchland::Preset::Tactical.style()).unwrap();
        set_camera(&fit_camera(map));
        renderer.draw(map, 0.0).unwrap();
        renderer
    };
    drop(drawn(map));
    next_frame().await;
    let (before, mut renderers) = (gl_objects(), Vec::new());
    let textures = [map.clone(), map.clone(), Map::from_ron(MAP).unwrap()].map(|map| {
        renderers.push(drawn(&map));
        gl_objects()[0] - before[0]
    });
    assert_eq!((textures[1] - textures[0], textures[2] - textures[1]), (textures[0] - 1, textures[0]));
    let busy = gl_objects();
    for (frame, preset) in marchland::Preset::ALL.into_iter().cycle().take(13).enumerate() {
        renderers[2].set_style(preset.style()).unwrap();
        set_camera(&Camera2D { viewport: Some((0, 0, 50 * (frame as i32 % 5), 100)), ..fit_camera(map) });
        renderers[2].draw(&Map::from_ron(MAP).unwrap(), 0.0).unwrap();
    }
    assert_eq!(gl_objects(), busy);
    // Windows destroys the context before a game's values, so a drop makes no GL call.
    drop(renderers);
    assert_eq!(gl_objects(), busy);
    next_frame().await;
    assert_eq!(gl_objects(), before);
    any_camera_will_do(map);
}

async fn files_load_with_await() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("parts")).unwrap();
    for (name, text) in [
        ("world.ron", r#"Map(size: (9, 9), include: ["parts/a.ron", "b.ron"])"#),
        ("parts/a.ron", r#"(include: ["c.ron"], provinces: [(id: "a", seeds: [(1, 1)])])"#),
        ("parts/c.ron", r#"(provinces: [(id: "c", seeds: [(2, 2)])])"#),
        ("b.ron", r#"(provinces: [(id: "b", seeds: [(3, 3)])])"#),
        ("broken.ron", r#"Map(size: (9, 9), include: ["b.ron", "gone.ron"])"#),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let seeds = |map: Map| Vec::from_iter(map.provinces().map(|(id, own)| (own.id.clone(), map.seeds(id).len())));
    for name in [path("world.ron"), path("broken.ron"), path("gone.ron"), "tests/released/imported.ron".into()] {
        let [fetched, opened] = [Map::fetch(&name).await, Map::open(&name)];
        assert_eq!(fetched.is_ok(), name.ends_with("world.ron") || name.starts_with("tests"));
        assert_eq!(fetched.map(seeds).map_err(|e| e.to_string()), opened.map(seeds).map_err(|e| e.to_string()));
    }
    let style = Style::fetch("tests/fonts/style.ron").await.unwrap();
    assert!(style.fonts.len() == 1 && style == Style::open("tests/fonts/style.ron").unwrap());
}

fn main() {
    let desktop = desktop::Desktop::new();
    // SAFETY: there is no other thread yet.
    unsafe { std::env::set_var("DISPLAY", &desktop.display) };
    let conf = Conf { window_width: 200, window_height: 200, sample_count: 0, ..Default::default() };
    macroquad::Window::from_config(conf, async {
        files_load_with_await().await;
        let map = Map::from_ron(MAP).unwrap();
        for check in [
            any_camera_will_do,
            pieces_stand_on_the_map_through_any_3d_camera,
            a_games_own_texture_lies_under_the_map,
            it_lands_between_the_games_draws_and_can_be_transparent,
            a_minimap_keeps_to_its_viewport_and_a_second_map_to_itself,
            a_render_target_takes_the_map_and_so_does_a_table_in_3d,
            a_games_material_decodes_the_fields,
            a_flood_goes_from_a_texture_to_a_texture,
        ] {
            check(&map);
            next_frame().await;
        }
        a_second_renderer_shares_the_upload_and_dropping_frees_all(&map).await;
        println!("all checks in a macroquad window passed");
    });
}
