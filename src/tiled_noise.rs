//! Perlin noise that repeats, so that it can cross the seam of a map that wraps.

use glam::{DVec2, UVec2};
use noise::{
    core::perlin::perlin_2d,
    permutationtable::{NoiseHasher, PermutationTable},
};

pub(crate) struct TiledNoise {
    table: PermutationTable,
    period: UVec2,
}

impl TiledNoise {
    /// Noise with one wave a unit, that repeats after `period` units.
    pub fn new(seed: u32, period: UVec2) -> Self {
        Self { table: PermutationTable::new(seed), period }
    }

    /// From -1 to 1.
    pub fn at(&self, point: DVec2) -> f64 {
        perlin_2d(point.to_array().into(), self)
    }
}

impl NoiseHasher for TiledNoise {
    fn hash(&self, corner: &[isize]) -> usize {
        self.table.hash(&[corner[0].rem_euclid(self.period.x as isize), corner[1].rem_euclid(self.period.y as isize)])
    }
}
