//! The tile of noise that `u_noise` in `shaders/effects/pattern.glsl` is.

use glam::{UVec2, Vec2};

use crate::{
    gpu::{Gpu, Image},
    tiled_noise::TiledNoise,
};

pub(crate) const SIDE: u32 = 512;

/// The sum of some octaves, each with its waves across and down and its weight, after `shape`.
fn layer(seed: u32, octaves: &[([u32; 2], f64)], shape: impl Fn(f64) -> f64) -> Vec<f32> {
    let noise = |&(waves, weight): &([u32; 2], f64)| {
        (TiledNoise::new(seed + waves[0], waves.into()), UVec2::from(waves).as_dvec2(), weight)
    };
    let octaves = Vec::from_iter(octaves.iter().map(noise));
    let value = |texel: u32| {
        let point = (UVec2::new(texel % SIDE, texel / SIDE).as_dvec2() + 0.5) / f64::from(SIDE);
        octaves.iter().map(|(noise, waves, weight)| weight * shape(noise.at(point * *waves))).sum::<f64>() as f32
    };
    (0..SIDE * SIDE).map(value).collect()
}

/// What it is not to have is left a middle grey.
pub(super) fn tile(gpu: &Gpu, [has_grain, has_detail]: [bool; 2]) -> Image {
    let (mut texels, side) = (vec![[128_u8; 4]; (SIDE * SIDE) as usize], SIDE as usize);
    let mut fill = |channel: usize, values: &[f32]| {
        texels.iter_mut().zip(values).for_each(|(texel, value)| texel[channel] = (128.0 + 255.0 * value) as u8);
    };
    if has_grain {
        // Stains, mottling and fibres.
        let octaves = [([4, 4], 0.16), ([11, 11], 0.16), ([37, 37], 0.15), ([70, 190], 0.2), ([200, 130], 0.22)];
        fill(3, &layer(0, &octaves, |wave| wave));
    }
    if has_detail {
        let ridges = layer(500, &[([13, 13], 9.0), ([29, 29], 3.6), ([61, 61], 1.2)], |wave| -wave.hypot(0.04));
        let height = |x: usize, y: usize| ridges[y % side * side + x % side];
        let slope = |x: usize, y: usize| Vec2::new(height(x + 1, y), height(x, y + 1)) - height(x, y);
        fill(0, &Vec::from_iter((0..side * side).map(|at| 0.35 * slope(at % side, at / side).element_sum())));
        let mut mottling = layer(700, &[([19, 19], 0.26), ([47, 47], 0.18), ([103, 103], 0.12)], |wave| wave);
        fill(1, &mottling);
        mottling.rotate_left(side * side / 2 + side / 3);
        fill(2, &mottling);
    }
    let image = Image::with_mipmaps(gpu, UVec2::splat(SIDE), 4, [true; 2]);
    image.write(UVec2::ZERO, UVec2::splat(SIDE), texels.as_flattened());
    image.renew_mipmaps();
    image
}
