//! Maps, views and renderers that many tests use.

use std::process::{Command, Output};

use fastrand::Rng;
use marchland::{
    CountrySpec, Gpu, Layer, Map, MapSpec, ProvinceSpec, Renderer, Snapshot, Style, View,
    glam::{DVec2, Vec2, dvec2, uvec2, vec2},
};

pub const SIZE: Vec2 = vec2(1024.0, 512.0);

/// How many random cases to try: `usual`, times `MARCHLAND_ROUNDS` if that is set.
pub fn rounds(usual: u64) -> u64 {
    usual * std::env::var("MARCHLAND_ROUNDS").map_or(1, |times| times.parse().unwrap())
}

pub fn renderer(style: &str) -> Renderer {
    let gpu = Gpu::headless().unwrap_or_else(|error| panic!("{error}"));
    Renderer::with_gpu(&gpu, Style::from_ron(style).unwrap_or_else(|error| panic!("{error}"))).unwrap()
}

/// A picture of 256 by 128 pixels that shows `width` map units around `centre`.
pub fn around(centre: DVec2, width: f64) -> View {
    View::of_rect(centre - dvec2(width / 2.0, width / 4.0), dvec2(width, width / 2.0), uvec2(256, 128))
}

pub fn whole() -> View {
    around(SIZE.as_dvec2() / 2.0, f64::from(SIZE.x))
}

/// The map position of each pixel's centre.
pub fn centres(view: &View) -> impl Iterator<Item = DVec2> {
    (0..view.size.x * view.size.y)
        .map(|at| view.map_from_px.transform_point2(uvec2(at % view.size.x, at / view.size.x).as_dvec2() + 0.5))
}

pub fn numbers(renderer: &mut Renderer, map: &Map, time: f64, view: &View, layer: Layer) -> Vec<u32> {
    renderer.snapshot(map, time, view, layer).unwrap().numbers().collect()
}

pub fn picture(renderer: &mut Renderer, map: &Map, time: f64, view: &View) -> Snapshot {
    renderer.snapshot(map, time, view, Layer::Map).unwrap()
}

pub fn points(seed: u64, count: usize, corner: Vec2, extent: Vec2) -> Vec<Vec2> {
    let mut rng = Rng::with_seed(seed);
    (0..count).map(|_| corner + vec2(rng.f32(), rng.f32()) * extent).collect()
}

/// One province a seed. The first `countries` seeds are capitals, and each province belongs to the nearest.
pub fn spec(seeds: &[Vec2], countries: usize) -> MapSpec {
    let owner = |seed: Vec2| (0..countries).min_by_key(|&capital| seeds[capital].distance(seed).to_bits());
    let province = |(index, &seed): (usize, &Vec2)| ProvinceSpec {
        id: format!("p{index}"),
        owner: owner(seed).map(|country| format!("c{country}")),
        seeds: vec![seed],
        ..Default::default()
    };
    MapSpec {
        size: SIZE,
        countries: (0..countries).map(|index| CountrySpec { id: format!("c{index}"), ..Default::default() }).collect(),
        provinces: seeds.iter().enumerate().map(province).collect(),
        ..Default::default()
    }
}

pub fn scattered(seed: u64, provinces: usize, countries: usize) -> MapSpec {
    spec(&points(seed, provinces, Vec2::ZERO, SIZE), countries)
}

pub fn program() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_marchland"));
    command.env_remove("DISPLAY");
    command
}

/// Runs the program in `folder`. `line` is split at spaces.
pub fn run(folder: impl AsRef<std::path::Path>, line: &str) -> Output {
    program().current_dir(&folder).args(line.split(' ')).output().unwrap()
}

/// Runs the program, which must succeed, and gives what it printed.
pub fn succeed(folder: impl AsRef<std::path::Path>, line: &str) -> String {
    let output = run(folder, line);
    assert!(output.status.success(), "`{line}` failed: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Runs the program, which must exit with `status`, and gives its message.
pub fn fail(folder: impl AsRef<std::path::Path>, line: &str, status: i32) -> String {
    let output = run(folder, line);
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(status), "`{line}`: {message}");
    message
}

#[track_caller]
pub fn assert_mentions(message: impl ToString, words: &[&str]) {
    let message = message.to_string();
    assert!(words.iter().all(|word| message.contains(word)), "expected {words:?} in:\n{message}");
}
