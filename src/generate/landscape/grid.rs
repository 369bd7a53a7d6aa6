//! Values over the whole map, in rows from the top.

use std::ops::{Add, Index, IndexMut, Mul, Sub};

use glam::{IVec2, Vec2};

const SIDES_AND_CORNERS: [[i32; 2]; 8] = [[-1, 0], [1, 0], [0, -1], [0, 1], [-1, -1], [1, -1], [-1, 1], [1, 1]];

#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub size: IVec2,
    pub wrap: bool,
    /// Texels of the heights to the side of a cell. Positions are in those texels, whatever the grid.
    pub step: f32,
}

impl Shape {
    pub fn len(self) -> usize {
        (self.size.x * self.size.y) as usize
    }

    /// The same ground in cells of `step` texels.
    pub fn with_step(self, step: f32) -> Self {
        Self { size: (self.size.as_vec2() * self.step / step).round().as_ivec2(), step, ..self }
    }

    #[inline]
    pub fn cell(self, index: usize) -> IVec2 {
        IVec2::new(index as i32 % self.size.x, index as i32 / self.size.x)
    }

    #[inline]
    pub fn centre(self, index: usize) -> Vec2 {
        (self.cell(index).as_vec2() + 0.5) * self.step
    }

    /// Off the grid, that of the nearest cell.
    #[inline]
    pub fn index(self, x: i32, y: i32) -> usize {
        let is_inside = x >= 0 && x < self.size.x;
        let x = if self.wrap && !is_inside { x.rem_euclid(self.size.x) } else { x.max(0).min(self.size.x - 1) };
        (y.max(0).min(self.size.y - 1) * self.size.x + x) as usize
    }

    #[inline]
    pub fn index_at(self, position: Vec2) -> usize {
        self.index(floor(position.x / self.step), floor(position.y / self.step))
    }

    /// The cells around, each with its distance in texels. At an edge, some come twice or are the cell itself.
    #[inline]
    pub fn around(self, index: usize) -> [(usize, f32); 8] {
        let (IVec2 { x, y }, mut around) = (self.cell(index), [(0, 0.0); 8]);
        for (next, [right, down]) in around.iter_mut().zip(SIDES_AND_CORNERS) {
            let length = if right * down == 0 { 1.0 } else { std::f32::consts::SQRT_2 };
            *next = (self.index(x + right, y + down), length * self.step);
        }
        around
    }

    /// The same step, taken the short way round.
    pub fn shortest(self, step: Vec2) -> Vec2 {
        let width = self.size.x as f32 * self.step;
        if self.wrap { Vec2::new(step.x - width * (step.x / width).round(), step.y) } else { step }
    }

    pub fn fill<T>(self, value: impl FnMut(usize) -> T) -> Grid<T> {
        Grid { shape: self, values: (0..self.len()).map(value).collect() }
    }
}

#[derive(Clone)]
pub(super) struct Grid<T> {
    pub shape: Shape,
    pub values: Vec<T>,
}

impl<T> Index<usize> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        &self.values[index]
    }
}

impl<T> IndexMut<usize> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.values[index]
    }
}

impl<T: Copy> Grid<T> {
    #[inline]
    pub fn nearest(&self, position: Vec2) -> T {
        self[self.shape.index_at(position)]
    }
}

impl<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>> Grid<T> {
    /// Between the four nearest cells.
    #[inline]
    pub fn at(&self, position: Vec2) -> T {
        let place = position / self.shape.step - 0.5;
        let (x, y) = (floor(place.x), floor(place.y));
        let mix = |from: T, to: T, share: f32| from + (to - from) * share;
        let row = |y| mix(self[self.shape.index(x, y)], self[self.shape.index(x + 1, y)], place.x - x as f32);
        mix(row(y), row(y + 1), place.y - y as f32)
    }

    /// Blurred with a deviation of about `texels`.
    pub fn blurred(mut self, texels: f32) -> Self {
        let (shape, radius) = (self.shape, (texels / self.shape.step).round().max(1.0) as i32);
        for along in [IVec2::X, IVec2::Y, IVec2::X, IVec2::Y] {
            let source = self.clone();
            for line in 0..shape.size.dot(IVec2::ONE - along) {
                let index = |at: i32| if along.x == 1 { shape.index(at, line) } else { shape.index(line, at) };
                let mut sum = (1 - radius..=radius).fold(source[index(-radius)], |sum, at| sum + source[index(at)]);
                for at in 0..shape.size.dot(along) {
                    self[index(at)] = sum * (1.0 / (2 * radius + 1) as f32);
                    sum = sum + source[index(at + radius + 1)] - source[index(at - radius)];
                }
            }
        }
        self
    }
}

#[inline]
fn floor(value: f32) -> i32 {
    value as i32 - i32::from(value < (value as i32) as f32)
}

/// From 0 at `from` to 1 at `to`, with no corner at either.
#[inline]
pub(super) fn ease(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// From 0 to 1, and always the same for one `key`.
#[inline]
pub(super) fn chance(key: usize) -> f32 {
    fastrand::Rng::with_seed((key as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)).f32()
}
