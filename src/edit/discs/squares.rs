//! A grid of squares that says where discs lie, and the seeds that fill the rest.

use glam::{DVec2, IVec2};

use crate::map::geometry::Domain;

/// The coarsest squares of a filling are this many along the map, or fewer.
const LEAST_SQUARES: i32 = 48;

pub(super) struct Squares {
    domain: Domain,
    side: f64,
    size: IVec2,
    is_marked: Vec<bool>,
}

impl Squares {
    pub fn new(domain: Domain, side: f64) -> Self {
        let size = (domain.size / side).ceil().as_ivec2();
        Self { domain, side, size, is_marked: vec![false; (size.x * size.y) as usize] }
    }

    fn under(&self, centre: DVec2, radius: f64) -> impl Iterator<Item = usize> + use<> {
        let ([first, last], size) =
            ([-radius, radius].map(|reach| ((centre + reach) / self.side).floor().as_ivec2()), self.size);
        // The last column may be narrow, so across the seam one more is taken.
        let (west, east) =
            (first.x - i32::from(first.x < 0), last.x + i32::from(centre.x + radius > self.domain.size.x));
        (first.y.max(0)..=last.y.min(size.y - 1))
            .flat_map(move |y| (west..=east).map(move |x| (y * size.x + x.rem_euclid(size.x)) as usize))
    }

    pub fn mark(&mut self, centre: DVec2, radius: f64) {
        self.under(centre, radius).for_each(|square| self.is_marked[square] = true);
    }

    /// A seed in each free square, with squares that double in size away from those that are marked. They keep cells
    /// round, so that a walk over them is short.
    pub fn fill(self) -> Vec<DVec2> {
        let (mut coarser, is_last) =
            (Self::new(self.domain, 2.0 * self.side), self.size.max_element() <= LEAST_SQUARES);
        let (row, coarse_row) = (self.size.x as usize, coarser.size.x as usize);
        let parent = |square: usize| square / row / 2 * coarse_row + square % row / 2;
        (0..self.is_marked.len()).for_each(|square| coarser.is_marked[parent(square)] |= self.is_marked[square]);
        let free = (0..self.is_marked.len())
            .filter(|&square| !self.is_marked[square] && (is_last || coarser.is_marked[parent(square)]));
        let seed = |square: usize| {
            // Off the middle, so that no four are on one circle.
            let nudge = (DVec2::new(0.754_877_7, 0.569_840_3) * square as f64).fract() * 0.2 + 0.4;
            (DVec2::new((square % row) as f64, (square / row) as f64) + nudge) * self.side
        };
        let seeds: Vec<DVec2> =
            free.map(seed).filter(|seed| seed.cmplt(self.domain.size - 0.3 * self.side).all()).collect();
        if is_last { seeds } else { [seeds, coarser.fill()].concat() }
    }
}
