//! Where a front is: the line along which its arrival field equals its progress.

use glam::{DVec2, UVec2};

use super::arrival::{BLOCK_SAMPLES, Patch};

/// Squares of up to this many facets a side are gone through whole.
const MOST_FACETS: usize = 4;

/// A point of the lattice, and the progress that the front has made since it passed there.
type Corner = (DVec2, f64);

/// Traces one patch on a lattice of triangles, as `faceted_arrival` in `shaders/fronts.glsl` reads it.
pub(crate) struct Contour<'a> {
    pub patch: &'a Patch,
    pub progress: f64,
    /// The side of the lattice's squares in samples: a power of two, up to `BLOCK_SAMPLES`.
    pub facet: f64,
    /// How far, in map units, the line may stray from the lattice's.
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
        let (arrival, mut leads) = (&self.patch.arrival, [[0.0; MOST_FACETS + 1]; MOST_FACETS + 1]);
        // A bit for each corner that is taken, row by row.
        let mut taken = [0_u32; MOST_FACETS + 1];
        for y in 0..=facets {
            for (x, lead) in leads[y][..=facets].iter_mut().enumerate() {
                let point = at(x, y);
                let arrives = if self.facet >= 1.0 { arrival.at_corner(point.as_uvec2()) } else { arrival.at(point) };
                *lead = self.progress - arrives;
                taken[y] |= u32::from(*lead >= 0.0) << x;
            }
        }
        for y in 0..facets {
            let crossed = (taken[y] ^ taken[y + 1]) | (taken[y] ^ taken[y] >> 1) | (taken[y + 1] ^ taken[y + 1] >> 1);
            for x in (0..facets).filter(|x| crossed >> x & 1 == 1) {
                let corner = |x: usize, y: usize| (self.in_seed_space(at(x, y)), leads[y][x]);
                self.cross_facet([corner(x, y), corner(x + 1, y), corner(x + 1, y + 1), corner(x, y + 1)], piece);
            }
        }
    }

    fn cross_facet(&self, [a, b, c, d]: [Corner; 4], piece: &mut impl FnMut([DVec2; 2])) {
        let halves = [cross_triangle(a, b, c), cross_triangle(a, c, d)];
        // Two pieces that go nearly straight on over the diagonal are one.
        if let [Some(first), Some(second)] = halves
            && (a.1 >= 0.0) != (c.1 >= 0.0)
        {
            let ([from, bend], [_, to]) = if a.1 >= 0.0 { (first, second) } else { (second, first) };
            if (to - from).perp_dot(bend - from).powi(2) < self.slack.powi(2) * from.distance_squared(to) {
                return piece([from, to]);
            }
        }
        halves.into_iter().flatten().for_each(piece);
    }
}

/// Going round a triangle, the line starts where the way leaves what is taken, and ends where it enters.
fn cross_triangle(a: Corner, b: Corner, c: Corner) -> Option<[DVec2; 2]> {
    let (before, lone, after) = match [a.1 >= 0.0, b.1 >= 0.0, c.1 >= 0.0] {
        [true, false, false] | [false, true, true] => (c, a, b),
        [false, true, false] | [true, false, true] => (a, b, c),
        [false, false, true] | [true, true, false] => (b, c, a),
        _ => return None,
    };
    let toward = |(other, lead): Corner| lone.0.lerp(other, lone.1 / (lone.1 - lead));
    Some(if lone.1 >= 0.0 { [toward(after), toward(before)] } else { [toward(before), toward(after)] })
}
