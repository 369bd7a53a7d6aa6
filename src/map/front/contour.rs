//! Where a front is: the line along which its arrival field equals its progress.

use glam::{DVec2, UVec2};

use super::arrival::{BLOCK_SAMPLES, Patch};

/// Squares of up to this many facets a side are gone through whole.
const MOST_FACETS: usize = 4;

/// Traces one patch on a lattice of triangles, as `faceted_arrival` in `shaders/fronts.glsl` reads it.
pub(crate) struct Contour<'a> {
    pub patch: &'a Patch,
    pub progress: f64,
    /// The side of the lattice's squares in samples: a power of two, up to `BLOCK_SAMPLES`.
    pub facet: f64,
    /// How far, in samples, the line may stray from the lattice's.
    pub slack: f64,
}

impl Contour<'_> {
    /// Gives each piece, from the patch's centre in seed space, with what is taken on the side that `perp` points to.
    /// It leaves out squares, each a middle and half a side, that are not `wanted`.
    pub fn trace(&self, wanted: &impl Fn(DVec2, f64) -> bool, piece: &mut impl FnMut([DVec2; 2])) {
        let columns = self.patch.arrival.extent().x.div_ceil(BLOCK_SAMPLES);
        for (block, _) in (0..).zip(&self.patch.ranges).filter(|(_, range)| range.contains(&(self.progress as f32))) {
            let corner = UVec2::new(block % columns, block / columns) * BLOCK_SAMPLES;
            self.descend(corner.as_dvec2(), BLOCK_SAMPLES.into(), f64::INFINITY, wanted, piece);
        }
    }

    fn in_seed_space(&self, point: DVec2) -> DVec2 {
        (point - self.patch.arrival.extent().as_dvec2() / 2.0) * self.patch.spacing
    }

    /// The field changes by no more than `slope` a sample, along each axis of the square.
    fn descend(
        &self,
        corner: DVec2,
        side: f64,
        mut slope: f64,
        wanted: &impl Fn(DVec2, f64) -> bool,
        piece: &mut impl FnMut([DVec2; 2]),
    ) {
        let (arrival, middle) = (&self.patch.arrival, corner + side / 2.0);
        if !corner.cmplt(arrival.extent().as_dvec2()).all() {
            return;
        }
        if side == 1.0 || side == 2.0 {
            let range = arrival.range(corner.as_uvec2(), side as u32);
            if !range.contains(&(self.progress as f32)) {
                return;
            }
            slope = f64::from(range.end() - range.start());
        }
        if (side < 1.0 && (arrival.at(middle) - self.progress).abs() > slope * side)
            || !wanted(self.in_seed_space(middle), side / 2.0 * self.patch.spacing)
        {
            return;
        }
        if side <= MOST_FACETS as f64 * self.facet {
            return self.cross(corner, (side / self.facet) as usize, piece);
        }
        for step in [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE] {
            self.descend(corner + step * side / 2.0, side / 2.0, slope, wanted, piece);
        }
    }

    /// Goes through a square of so many `facets` a side.
    fn cross(&self, corner: DVec2, facets: usize, piece: &mut impl FnMut([DVec2; 2])) {
        let at = |x: usize, y: usize| corner + DVec2::new(x as f64, y as f64) * self.facet;
        let mut leads = [[0.0; MOST_FACETS + 1]; MOST_FACETS + 1];
        for (y, row) in leads.iter_mut().enumerate().take(facets + 1) {
            for (x, lead) in row.iter_mut().enumerate().take(facets + 1) {
                let (arrival, point) = (&self.patch.arrival, at(x, y));
                *lead = self.progress
                    - if self.facet >= 1.0 { arrival.at_corner(point.as_uvec2()) } else { arrival.at(point) };
            }
        }
        for (x, y) in (0..facets).flat_map(|y| (0..facets).map(move |x| (x, y))) {
            let corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)];
            if corners.iter().all(|&(x2, y2)| (leads[y2][x2] >= 0.0) == (leads[y][x] >= 0.0)) {
                continue;
            }
            let corners = corners.map(|(x, y)| (at(x, y), leads[y][x]));
            let halves = [[0, 1, 2], [0, 2, 3]].map(|triangle| {
                // Going round a triangle, the line starts where the way leaves what is taken, and ends where it enters.
                let crossing = |leaves: bool| {
                    let mut sides = (0..3).map(|side| [side, (side + 1) % 3].map(|at| corners[triangle[at]]));
                    let [(from, lead), (to, next)] =
                        sides.find(|[a, b]| (a.1 >= 0.0) == leaves && (b.1 >= 0.0) != leaves)?;
                    Some(from.lerp(to, lead / (lead - next)))
                };
                Some([crossing(true)?, crossing(false)?])
            });
            // Two pieces that go nearly straight on over the diagonal are one.
            let crosses_diagonal = (corners[0].1 >= 0.0) != (corners[2].1 >= 0.0);
            let joined = halves[0].zip(halves[1]).filter(|_| crosses_diagonal).and_then(|(a, b)| {
                let ([from, bend], [_, to]) = if corners[0].1 >= 0.0 { (a, b) } else { (b, a) };
                let run = to - from;
                (run.perp_dot(bend - from).powi(2) < self.slack.powi(2) * run.length_squared()).then_some([from, to])
            });
            let pieces = if joined.is_some() { [joined, None] } else { halves };
            pieces.into_iter().flatten().for_each(|ends| piece(ends.map(|end| self.in_seed_space(end))));
        }
    }
}
