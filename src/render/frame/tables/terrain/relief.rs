//! The terrain's heights, lit from the north-west.

use glam::{UVec2, Vec2};

use super::{Key, fitted, shrunk_row};
use crate::{
    gpu::{Gpu, Image},
    map::scenery::raster::Texels,
};

/// Heights have no unit, so they are scaled until this share of the ground that slopes at all is steeper than 45°.
const STEEP_SHARE: f32 = 0.03;
/// Ground that rises by the whole range over this share of the map is never steep, however level the rest is.
const GENTLE: f32 = 0.25;

pub(crate) struct Relief {
    pub(super) key: Key,
    pub image: Image,
    pub size: UVec2,
}

impl Relief {
    pub(super) fn new(gpu: &Gpu, key: Key, map_size: Vec2) -> Self {
        let (size, factors) = fitted(key.raster.size, gpu);
        let image = Image::with_mipmaps(gpu, size, 1, [key.wraps, false]);
        let Texels::Heights(heights) = &key.raster.texels else { return Self { key, image, size } };
        let shrunk = (factors != UVec2::ONE).then(|| {
            let rows = (0..size.y).flat_map(|y| shrunk_row(key.raster.size, factors, y, |at| [heights[at].into()]));
            Vec::from_iter(rows.map(|[mean]| mean as u16))
        });
        let (heights, [width, height]) =
            (shrunk.as_ref().unwrap_or(heights), size.to_array().map(|side| side as usize));
        let per_map = size.as_vec2() / map_size * map_size.max_element() / (8.0 * f32::from(u16::MAX));
        // Sobel's, which evens out the terraces of 8 bits.
        let slope = |x: usize, y: usize| {
            let [west, east] = if key.wraps {
                [(x + width - 1) % width, (x + 1) % width]
            } else {
                [x.max(1) - 1, (x + 1).min(width - 1)]
            };
            let [above, level, below] = [y.max(1) - 1, y, (y + 1).min(height - 1)]
                .map(|y| [west, x, east].map(|x| f32::from(heights[y * width + x])));
            let across = above[2] - above[0] + 2.0 * (level[2] - level[0]) + below[2] - below[0];
            Vec2::new(across, below[0] - above[0] + 2.0 * (below[1] - above[1]) + below[2] - above[2]) * per_map
        };
        let samples =
            (0..width * height).step_by((width * height / 50_000) | 1).map(|at| slope(at % width, at / width));
        let mut slopes = Vec::from_iter(samples.map(Vec2::length).filter(|&slope| slope > 0.0));
        slopes.sort_by(|a, b| b.total_cmp(a));
        let range = heights.iter().max().zip(heights.iter().min()).map_or(0, |(most, least)| most - least);
        let least_steep = f32::from(range.max(256)) / f32::from(u16::MAX) / GENTLE;
        let steep =
            slopes.get((slopes.len() as f32 * STEEP_SHARE) as usize).map_or(1.0, |steep| steep.max(least_steep));
        for y in 0..height {
            let row = Vec::from_iter((0..width).map(|x| (128.5 + 127.0 * light(slope(x, y) / steep)) as u8));
            image.write(UVec2::Y * y as u32, UVec2::new(size.x, 1), &row);
        }
        image.renew_mipmaps();
        Self { key, image, size }
    }
}

/// From -1 to 1, and 0 on the level. The sun is 45° high.
fn light(slope: Vec2) -> f32 {
    let lit =
        (1.0 + slope.element_sum() * std::f32::consts::FRAC_1_SQRT_2) / (1.0 + slope.length_squared()).sqrt() - 1.0;
    (lit * if lit > 0.0 { 2.2 } else { 0.9 }).clamp(-1.0, 1.0)
}
