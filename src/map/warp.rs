//! The noise that bends borders. It takes a point from map space to seed space, where borders are straight.

use super::{WarpSpec, spline::Spline};
use crate::tiled_noise::TiledNoise;
use glam::{DMat2, DVec2, UVec2};

const SAMPLES_PER_WAVE: u32 = 16;
/// The noise is one tile of about this many waves a side, repeated. Borders differ, so the repeat never shows.
const WAVES_PER_TILE: u32 = 12;
/// Frequency and weight of each octave.
const OCTAVES: [(u32, f64); 3] = [(1, 1.0), (2, 0.48), (4, 0.22)];
/// A slope under 1 cannot fold the map.
const MAX_SLOPE: f64 = 0.8;

#[derive(Debug)]
pub(crate) struct Warp {
    /// How far a point moves along x, and along y.
    pub shifts: [Spline; 2],
    /// Map units from one sample to the next.
    pub spacing: f64,
    /// The largest shift along an axis.
    pub amplitude: f64,
    /// The most that the slope changes over one map unit.
    pub bend: f64,
}

impl Warp {
    /// Bakes the noise. Where the map wraps, a whole number of tiles spans `wrap_width`.
    pub fn new(spec: WarpSpec, wrap_width: Option<f64>) -> Self {
        let (mut waves, mut wavelength) = (UVec2::splat(WAVES_PER_TILE), f64::from(spec.wavelength));
        if let Some(width) = wrap_width {
            let tile = width / (width / wavelength / f64::from(WAVES_PER_TILE)).ceil();
            waves.x = ((tile / wavelength).round() as u32).max(1);
            wavelength = tile / f64::from(waves.x);
        }
        let (period, spacing) = (waves * SAMPLES_PER_WAVE, wavelength / f64::from(SAMPLES_PER_WAVE));
        let noise = [0, 1].map(|axis| unit_noise(spec.seed.wrapping_mul(2).wrapping_add(axis), waves));
        let sample = |axis: usize, x: u32, y: u32| noise[axis][(y % period.y * period.x + x % period.x) as usize];

        let slope_at = |x: u32, y: u32| {
            let shift = |x, y| DVec2::new(sample(0, x, y), sample(1, x, y));
            largest_stretch(DMat2::from_cols(shift(x + 1, y) - shift(x, y), shift(x, y + 1) - shift(x, y))) / spacing
        };
        let unit_slope = (0..period.x * period.y).map(|at| slope_at(at % period.x, at / period.x)).fold(0.0, f64::max);
        let bend_at = |x: u32, y: u32| {
            (sample(0, x, y) - 2.0 * sample(0, x, y + 1) + sample(0, x, y + 2)).abs() / (spacing * spacing)
        };
        let unit_bend = (0..period.x * period.y).map(|at| bend_at(at % period.x, at / period.x)).fold(0.0, f64::max);
        let amplitude = f64::from(spec.amplitude).min(MAX_SLOPE / unit_slope);
        let shifts = [0, 1].map(|axis| Spline::new(period + 2, |x, y| (sample(axis, x, y) * amplitude) as f32));
        Self { shifts, spacing, amplitude, bend: unit_bend * amplitude }
    }

    /// Where `map_pos` falls in the tile, in samples.
    pub fn tile_pos(&self, map_pos: DVec2) -> DVec2 {
        let (point, extent) = (map_pos / self.spacing, self.shifts[0].extent().as_dvec2());
        let rest = point - (point / extent).as_i64vec2().as_dvec2() * extent;
        DVec2::select(rest.cmplt(DVec2::ZERO), rest + extent, rest)
    }

    pub fn shift(&self, map_pos: DVec2) -> DVec2 {
        let tile_pos = self.tile_pos(map_pos);
        DVec2::new(self.shifts[0].at(tile_pos), self.shifts[1].at(tile_pos))
    }

    /// The map point that the warp takes to `seed_pos`. The slope is under 1, so iterating converges.
    pub fn undo(&self, seed_pos: DVec2) -> DVec2 {
        let mut map_pos = seed_pos;
        for _ in 0..64 {
            let last = map_pos;
            map_pos = seed_pos - self.shift(last);
            if map_pos.distance(last) < self.spacing * 1e-6 {
                break;
            }
        }
        map_pos
    }
}

/// One tile of samples that reach exactly 1 or -1.
fn unit_noise(seed: u32, waves: UVec2) -> Vec<f64> {
    let period = waves * SAMPLES_PER_WAVE;
    let mut samples = vec![0.0; (period.x * period.y) as usize];
    for (frequency, weight) in OCTAVES {
        let lattice = TiledNoise::new(seed.wrapping_mul(8).wrapping_add(frequency), waves * frequency);
        for (index, sample) in (0..).zip(&mut samples) {
            let wave_pos = UVec2::new(index % period.x, index / period.x).as_dvec2() / f64::from(SAMPLES_PER_WAVE);
            // Perlin noise is zero on its lattice, so each octave's lattice is set off from the others'.
            let point = wave_pos * f64::from(frequency) + DVec2::new(0.37, 0.61);
            *sample += weight * lattice.at(point);
        }
    }
    let peak = samples.iter().fold(f64::MIN_POSITIVE, |peak, sample| peak.max(sample.abs()));
    samples.into_iter().map(|sample| sample / peak).collect()
}

/// The most that `matrix` lengthens any vector.
pub(crate) fn largest_stretch(matrix: DMat2) -> f64 {
    let [a, b, c, d] = matrix.to_cols_array();
    (DVec2::new(a + d, b - c).length() + DVec2::new(a - d, b + c).length()) / 2.0
}
