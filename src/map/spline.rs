//! A grid of samples read as a quadratic B-spline: smooth at any zoom, and the twin of `shaders/spline.glsl`.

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
        let point = point.clamp(DVec2::ZERO, self.extent().as_dvec2());
        let corner = point.as_uvec2().min(self.extent() - 1);
        let weights = |t: f64| [0.5 * (1.0 - t) * (1.0 - t), 0.5 + t * (1.0 - t), 0.5 * t * t];
        let ([across, down], width) = ((point - corner.as_dvec2()).to_array().map(weights), self.size.x as usize);
        let samples = &self.samples[corner.y as usize * width + corner.x as usize..][..2 * width + 3];
        let row = |first: usize| {
            let [a, b, c] = [first, first + 1, first + 2].map(|at| f64::from(samples[at]));
            a * across[0] + b * across[1] + c * across[2]
        };
        row(0) * down[0] + row(width) * down[1] + row(2 * width) * down[2]
    }

    /// The `N` by `N` samples from `first` on.
    #[inline]
    pub fn window<const N: usize>(&self, first: UVec2) -> [[f32; N]; N] {
        let mut window = [[0.0; N]; N];
        for (y, row) in (first.y as usize..).zip(&mut window) {
            row.copy_from_slice(&self.samples[y * self.size.x as usize + first.x as usize..][..N]);
        }
        window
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
