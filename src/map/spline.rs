//! A grid of samples read as a quadratic B-spline: smooth at any zoom, and the twin of `shaders/spline.glsl`.

use std::ops::RangeInclusive;

use glam::{DVec2, UVec2};

/// A point `p` blends the 3x3 samples from `floor(p)` on, so sample `k` is centred at `k - 0.5`.
#[derive(Debug)]
pub(crate) struct Spline {
    size: UVec2,
    samples: Vec<f32>,
}

impl Spline {
    /// Each side of `size` is at least 3.
    pub fn new(size: UVec2, sample: impl Fn(u32, u32) -> f32) -> Self {
        let samples = (0..size.x * size.y).map(|index| sample(index % size.x, index / size.x)).collect();
        Self { size, samples }
    }

    /// How far a point can go along each axis.
    pub fn extent(&self) -> UVec2 {
        self.size - 2
    }

    pub fn at(&self, point: DVec2) -> f64 {
        let extent = self.extent().as_dvec2();
        let point = point.clamp(DVec2::ZERO, extent);
        let corner = point.floor().min(extent - 1.0);
        let weights = |t: f64| [0.5 * (1.0 - t) * (1.0 - t), 0.5 + t * (1.0 - t), 0.5 * t * t];
        let (across, down) = (weights(point.x - corner.x), weights(point.y - corner.y));
        let row = |y: usize| {
            let first = (corner.y as usize + y) * self.size.x as usize + corner.x as usize;
            (0..3).map(|x| f64::from(self.samples[first + x]) * across[x]).sum::<f64>()
        };
        (0..3).map(|y| row(y) * down[y]).sum()
    }

    /// All that it can be in the square from `corner`, `side` across, which starts within the extent.
    pub fn range(&self, corner: UVec2, side: u32) -> RangeInclusive<f32> {
        let end = (corner + side + 2).min(self.size);
        let row = |y: u32| &self.samples[(y * self.size.x + corner.x) as usize..(y * self.size.x + end.x) as usize];
        let widen = |(least, most): (f32, f32), &sample: &f32| (least.min(sample), most.max(sample));
        let (least, most) = (corner.y..end.y).flat_map(row).fold((f32::MAX, f32::MIN), widen);
        least..=most
    }

    pub fn record_count(&self) -> usize {
        (self.extent().x * self.size.y) as usize
    }

    /// The samples as the shader reads them: each with the two to its right, `extent().x` records a row.
    pub fn records(&self) -> impl Iterator<Item = [u32; 4]> {
        let rows = self.samples.chunks(self.size.x as usize);
        rows.flat_map(|row| row.windows(3).map(|run| [run[0], run[1], run[2], 0.0].map(f32::to_bits)))
    }
}
