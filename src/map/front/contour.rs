//! Where a front is: the line along which its arrival field equals its progress.

use glam::{DVec2, UVec2, Vec2};

use super::arrival::{BLOCK_SAMPLES, Patch};

/// A square has this many spans of the spline on a side, and as many facets at most.
const SPANS: usize = BLOCK_SAMPLES as usize;

/// The spline's samples for one square, each as a *lead*: the progress that the front has made since it passed there.
type Net = [[f32; SPANS + 2]; SPANS + 2];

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
        let (Patch { arrival, spacing, ranges, .. }, progress) = (self.patch, self.progress as f32);
        let rest = (self.progress - f64::from(progress)) as f32;
        let (columns, half) = (arrival.extent().x / BLOCK_SAMPLES, arrival.extent().as_dvec2() / 2.0);
        for (block, _) in (0..).zip(ranges).filter(|(_, range)| (range[0] <= progress) & (progress <= range[1])) {
            let first = UVec2::new(block % columns, block / columns) * BLOCK_SAMPLES;
            let mut net: Net = arrival.window(first);
            net.as_flattened_mut().iter_mut().for_each(|sample| *sample = (progress - *sample) + rest);
            self.descend(&net, (first.as_dvec2() - half) * *spacing, 1.0, wanted, piece);
        }
    }

    /// Goes through the square from `corner`, whose spans are each `span` of the patch's samples.
    fn descend(
        &self,
        net: &Net,
        corner: DVec2,
        span: f64,
        wanted: &impl Fn(DVec2, f64) -> bool,
        piece: &mut impl FnMut([DVec2; 2]),
    ) {
        let half = SPANS as f64 / 2.0 * span * self.patch.spacing;
        if !wanted(corner + half, half) {
            return;
        }
        match self.facet / span {
            4.0.. => self.cross::<4>(net, corner, piece),
            2.0.. => self.cross::<2>(net, corner, piece),
            1.0.. => self.cross::<1>(net, corner, piece),
            _ => {
                for (x, y) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
                    let quarter = quarter(net, x, y);
                    let taken: u32 = quarter.as_flattened().iter().map(|&lead| u32::from(lead >= 0.0)).sum();
                    if (1..quarter.as_flattened().len() as u32).contains(&taken) {
                        self.descend(
                            &quarter,
                            corner + DVec2::new(x as f64, y as f64) * half,
                            span / 2.0,
                            wanted,
                            piece,
                        );
                    }
                }
            }
        }
    }

    /// The same, for one whose facets have `STRIDE` spans on a side.
    fn cross<const STRIDE: usize>(&self, net: &Net, corner: DVec2, piece: &mut impl FnMut([DVec2; 2])) {
        const ROW: usize = 8;
        // Each corner has a bit, since a branch for each would be guessed wrong too often.
        let (mut leads, mut taken, mut facets) = ([0.0; ROW * (SPANS + 1)], 0_u64, 0_u64);
        for y in 0..SPANS / STRIDE + 1 {
            for x in 0..SPANS / STRIDE + 1 {
                let sum = |x: usize| net[STRIDE * y][x] + net[STRIDE * y + 1][x];
                leads[y * ROW + x] = sum(STRIDE * x) + sum(STRIDE * x + 1);
                taken |= u64::from(leads[y * ROW + x] >= 0.0) << (y * ROW + x);
                facets |= u64::from(x.max(y) < SPANS / STRIDE) << (y * ROW + x);
            }
        }
        let mut crossed = (taken ^ taken >> 1 | taken ^ taken >> ROW | taken ^ taken >> (ROW + 1)) & facets;
        let side = self.facet * self.patch.spacing;
        let slack = (self.slack / side) as f32;
        while crossed != 0 {
            let at = crossed.trailing_zeros() as usize;
            let first = DVec2::new((at % ROW) as f64, (at / ROW) as f64);
            let placed = |end: Vec2| corner + (first + end.as_dvec2()) * side;
            let own = [leads[at], leads[at + 1], leads[at + ROW + 1], leads[at + ROW]];
            cross_facet(own, slack, |[from, to]| piece([placed(from), placed(to)]));
            crossed &= crossed - 1;
        }
    }
}

/// The net of the same spline over a quarter of the square, by Chaikin's corner cutting.
fn quarter(net: &Net, x: usize, y: usize) -> Net {
    let cut =
        |at: usize, sample: &dyn Fn(usize) -> f32| 0.75 * sample(at.div_ceil(2)) + 0.25 * sample(at / 2 + 1 - at % 2);
    let (mut rows, mut quarter) = ([[0.0; SPANS + 2]; SPANS / 2 + 2], Net::default());
    for (row, coarse) in rows.iter_mut().zip(&net[SPANS / 2 * y..]) {
        for (at, fine) in row.iter_mut().enumerate() {
            *fine = cut(at, &|at| coarse[SPANS / 2 * x + at]);
        }
    }
    for (at, row) in quarter.iter_mut().enumerate() {
        for (column, fine) in row.iter_mut().enumerate() {
            *fine = cut(at, &|at| rows[at][column]);
        }
    }
    quarter
}

/// Gives the pieces in a unit square, from the leads at its corners. They go round from the origin, first along x.
fn cross_facet([a, b, c, d]: [f32; 4], slack: f32, mut piece: impl FnMut([Vec2; 2])) {
    // Each side is measured along its axis, so that two facets agree on the one that they share.
    let (ab, bc) = (Vec2::new(a / (a - b), 0.0), Vec2::new(1.0, b / (b - c)));
    let (ad, dc) = (Vec2::new(0.0, a / (a - d)), Vec2::new(d / (d - c), 1.0));
    let is_apart = |lead: f32| (lead >= 0.0) != (a >= 0.0);
    // Each is given as it runs if `a` is taken.
    let mut give = |from: Vec2, to: Vec2| piece(if a >= 0.0 { [from, to] } else { [to, from] });
    if is_apart(c) {
        let (from, to) = (if is_apart(b) { ab } else { bc }, if is_apart(d) { ad } else { dc });
        let bend = Vec2::splat(a / (a - c));
        // Two pieces that go nearly straight on over the diagonal are one.
        if (to - from).perp_dot(bend - from).powi(2) < slack * slack * from.distance_squared(to) {
            return give(from, to);
        }
        give(from, bend);
        return give(bend, to);
    }
    if is_apart(b) {
        give(ab, bc);
    }
    if is_apart(d) {
        give(dc, ad);
    }
}
