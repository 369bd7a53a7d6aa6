//! Paints a terrain for a map that has none, from what its provinces say of themselves.

use macroquad::prelude::*;
use marchland::{Attribute, Kind, Map};
use noise::{MultiFractal, NoiseFn, Perlin, RidgedMulti};

const TEXELS: f32 = 640.0;
const BLUR_PASSES: usize = 14;

/// A colour, and how high the ground rises.
fn look(map: &Map, point: Vec2) -> Vec4 {
    let province = map.province_at(point).and_then(|id| map.province(id));
    let named = province.and_then(|province| province.attributes.get("terrain")).map(Attribute::to_string);
    let (color, height) = match named.as_deref() {
        _ if province.is_some_and(|province| province.kind == Kind::Impassable) => (0xb9b4ab, 1.0),
        Some("mountains") => (0x938c78, 0.8),
        Some("hills") => (0x8c9659, 0.4),
        Some("forest" | "jungle") => (0x4c7040, 0.18),
        Some("steppe" | "desert") => (0xbdb476, 0.08),
        Some("tundra") => (0xa9b09c, 0.2),
        Some("marsh") => (0x6b8a62, 0.02),
        _ => (0x8fa95e, 0.08),
    };
    Color::from_hex(color).to_vec().with_w(height)
}

/// The picture and the heights.
pub fn paint(map: &Map) -> [Texture2D; 2] {
    let size = (map.size() / map.size().max_element() * TEXELS).max(Vec2::ONE).as_uvec2();
    let (width, count) = (size.x as usize, (size.x * size.y) as usize);
    let texel = |at: usize| vec2((at % width) as f32, (at / width) as f32) + 0.5;
    let mut looks = Vec::from_iter((0..count).map(|at| look(map, texel(at) / size.as_vec2() * map.size())));
    for step in [1, width].repeat(BLUR_PASSES).into_iter().map(|step| 2 * step) {
        let blurred =
            |at: usize| (looks[at.saturating_sub(step)] + looks[at] + looks[(at + step).min(count - 1)]) / 3.0;
        looks = (0..count).map(blurred).collect();
    }
    let ridges = RidgedMulti::<Perlin>::new(1).set_octaves(4).set_frequency(1.0 / 34.0);
    let ridges = Vec::from_iter((0..count).map(|at| ridges.get(texel(at).as_dvec2().to_array()) as f32));
    let colors = looks.iter().zip(&ridges).map(|(look, ridge)| *look * (1.0 + 0.1 * ridge));
    let heights = looks.iter().zip(&ridges).map(|(look, ridge)| Vec4::splat(look.w * (0.6 + 0.4 * ridge)));
    [Vec::from_iter(colors), Vec::from_iter(heights)].map(|texels| {
        let bytes = texels.iter().flat_map(|texel| texel.with_w(1.0).to_array().map(|part| (part * 255.0) as u8));
        Texture2D::from_rgba8(size.x as u16, size.y as u16, &Vec::from_iter(bytes))
    })
}
