//! Noise with detail at several scales.

use fastrand::Rng;
use glam::{DVec2, UVec2};

use crate::tiled_noise::TiledNoise;

/// Octaves of noise that repeat from east to west.
pub(super) struct Fractal {
    octaves: Vec<(TiledNoise, DVec2)>,
    waves_per_unit: f64,
    roughness: f64,
}

impl Fractal {
    /// The first octave has `waves` in `width`, and each is `roughness` times as strong as the last.
    pub fn new(width: f64, waves: u32, octaves: u32, roughness: f64, rng: &mut Rng) -> Self {
        let mut octave = |level: u32| {
            (TiledNoise::new(rng.u32(..), UVec2::new(waves << level, 1 << 20)), DVec2::new(rng.f64(), rng.f64()))
        };
        Self { octaves: (0..octaves).map(&mut octave).collect(), waves_per_unit: f64::from(waves) / width, roughness }
    }

    pub fn at(&self, point: DVec2) -> f64 {
        let (mut sum, mut weight, mut point) = (0.0, 1.0, point * self.waves_per_unit);
        for (noise, offset) in &self.octaves {
            sum += weight * noise.at(point + *offset);
            (weight, point) = (weight * self.roughness, point * 2.0);
        }
        sum
    }
}
