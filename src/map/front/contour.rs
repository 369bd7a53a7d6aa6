//! Where a front is: the line along which its arrival field equals its progress.

use glam::{DVec2, UVec2, Vec2};

use super::arrival::{BLOCK_SAMPLES, Patch};

/// Squares of up to this many facets a side are gone through whole.
const MOST_FACETS: usize = BLOCK_SAMPLES as usize;
const ROW: usize = MOST_FACETS + 1;

/// At each point of such a square, row by row: the progress that the front has made since it passed there.
type Leads = [[f32; ROW]; ROW];

/// The place of a facet's diagonal, after those of its four sides.
const DIAGONAL: usize = 4;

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

    /// Those of a square, and how many points apart its facets' corners are.
    fn leads(&self, corner: DVec2, facets: usize) -> (Leads, usize) {
        let (arrival, first, mut leads) = (&self.patch.arrival, corner.as_uvec2(), Leads::default());
        if self.facet >= 1.0 && (first + BLOCK_SAMPLES).cmple(arrival.extent()).all() {
            arrival.at_corners(first, &mut leads);
            leads.as_flattened_mut().iter_mut().for_each(|lead| *lead = self.progress as f32 - *lead);
            return (leads, self.facet as usize);
        }
        for (y, row) in (0..).zip(&mut leads[..=facets]) {
            for (x, lead) in (0..).zip(&mut row[..=facets]) {
                *lead = (self.progress - arrival.at(corner + UVec2::new(x, y).as_dvec2() * self.facet)) as f32;
            }
        }
        (leads, 1)
    }

    /// Goes through a square of so many `facets` a side.
    fn cross(&self, corner: DVec2, facets: usize, piece: &mut impl FnMut([DVec2; 2])) {
        let (leads, stride) = self.leads(corner, facets);
        let (leads, steps) = (leads.as_flattened(), [0, stride, stride * (ROW + 1), stride * ROW]);
        // A bit for each point, since a branch for each would be guessed wrong too often.
        let taken = (0..).zip(leads).fold(0_u32, |bits, (point, &lead)| bits | u32::from(lead >= 0.0) << point);
        let line = |step: usize| (0..facets).fold(0, |bits, facet| bits | 1 << (facet * step));
        let mut crossed = (taken ^ taken >> steps[1] | taken ^ taken >> steps[2] | taken ^ taken >> steps[3])
            & (line(steps[1]) * line(steps[3]));
        let side = self.facet * self.patch.spacing;
        let (origin, apart, slack) = (self.in_seed_space(corner), side / stride as f64, (self.slack / side) as f32);
        while crossed != 0 {
            let point = crossed.trailing_zeros() as usize;
            let first = origin + UVec2::new((point % ROW) as u32, (point / ROW) as u32).as_dvec2() * apart;
            let own = [leads[point], leads[point + steps[1]], leads[point + steps[2]], leads[point + steps[3]]];
            cross_facet(own, slack, |[from, to]| piece([first + from.as_dvec2() * side, first + to.as_dvec2() * side]));
            crossed &= crossed - 1;
        }
    }
}

/// Gives the pieces in a unit square, from the leads at its corners. They go round from the origin, first along x.
fn cross_facet([a, b, c, d]: [f32; 4], slack: f32, mut piece: impl FnMut([Vec2; 2])) {
    // Each side is measured along its axis, so that two facets agree on the one that they share.
    let points = [
        Vec2::new(a / (a - b), 0.0),
        Vec2::new(1.0, b / (b - c)),
        Vec2::new(d / (d - c), 1.0),
        Vec2::new(0.0, a / (a - d)),
        Vec2::splat(a / (a - c)),
    ];
    let taken = u32::from(a >= 0.0) | u32::from(b >= 0.0) << 1 | u32::from(c >= 0.0) << 2 | u32::from(d >= 0.0) << 3;
    let halves =
        [cross_triangle(taken & 7, [0, 1, DIAGONAL]), cross_triangle(taken & 1 | taken >> 2 << 1, [DIAGONAL, 2, 3])];
    // Two pieces that go nearly straight on over the diagonal are one.
    if (taken ^ taken >> 2) & 1 == 1
        && let [Some(first), Some(second)] = halves
    {
        let (from, to) = (points[first[0].min(second[0])], points[first[1].min(second[1])]);
        if (to - from).perp_dot(points[DIAGONAL] - from).powi(2) < slack * slack * from.distance_squared(to) {
            return piece([from, to]);
        }
    }
    for [from, to] in halves.into_iter().flatten() {
        piece([points[from], points[to]]);
    }
}

/// Going round a triangle, the line starts on the side that leaves what is taken, and ends on the one that enters it.
/// `taken` has a bit for the start of each of its `sides`.
fn cross_triangle(taken: u32, sides: [usize; 3]) -> Option<[usize; 2]> {
    let next = (taken >> 1 | taken << 2) & 7;
    (taken != next).then(|| [sides[(taken & !next) as usize / 2 % 3], sides[(next & !taken) as usize / 2 % 3]])
}
