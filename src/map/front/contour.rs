//! Where a front is: the line along which its arrival field equals its progress.

use glam::{DVec2, UVec2};

use super::{
    arrival::{Corners, Net, Patch, ROW, SPANS, corners},
    facets::Facets,
};

/// Traces one patch on a lattice of triangles, as `faceted_arrival` in `shaders/fronts.glsl` reads it.
pub(crate) struct Contour<'a, W> {
    pub patch: &'a Patch,
    pub progress: f64,
    /// The side of the lattice's squares in samples: a power of two, up to `BLOCK_SAMPLES`.
    pub facet: f64,
    /// How far, in map units, the line may stray from the lattice's.
    pub slack: f64,
    /// Where the patch's centre is taken to be.
    pub centre: DVec2,
    /// Whether to trace a square, given its middle and half a side.
    pub is_wanted: W,
}

impl<W: Fn(DVec2, f64) -> bool> Contour<'_, W> {
    /// Adds the bits of each piece's two ends, in seed space. What is taken is on the side that `perp` points to.
    pub fn trace(&self, pieces: &mut Vec<[u32; 4]>) {
        let Patch { arrival, spacing, blocks, ranges, .. } = self.patch;
        let (progress, stride) = (self.progress as f32, self.facet as u32);
        let (rest, half) = ((self.progress - f64::from(progress)) as f32, arrival.extent().as_dvec2() / 2.0);
        let facets = &mut Facets::new((self.facet * spacing) as f32, self.slack as f32, pieces);
        for (blocks, ranges) in blocks.chunks(32).zip(ranges.chunks(32)) {
            let holds = |range: &[f32; 2]| u32::from((range[0] <= progress) & (progress <= range[1]));
            for at in ones(ranges.iter().rfold(0, |bits, range| bits << 1 | holds(range))) {
                let block = &blocks[at as usize];
                let corner = self.centre + (block.first.as_dvec2() - half) * *spacing;
                if stride == 0 {
                    // Counted from the progress, the samples keep their precision however often they are halved.
                    let mut net: Net = arrival.window(block.first);
                    net.as_flattened_mut().iter_mut().for_each(|sample| *sample = (*sample - progress) - rest);
                    self.descend(&net, corner, 1.0, facets);
                } else if self.wants(corner, 1.0) {
                    cross(&block.corners, progress, corner, stride, facets);
                }
            }
        }
        facets.flush();
    }

    fn wants(&self, corner: DVec2, span: f64) -> bool {
        let half = SPANS as f64 / 2.0 * span * self.patch.spacing;
        (self.is_wanted)(corner + half, half)
    }

    /// Halves the square from `corner`, whose spans are each `span` of the patch's samples, until they are facets.
    fn descend(&self, net: &Net, corner: DVec2, span: f64, facets: &mut Facets<'_>) {
        if !self.wants(corner, span) {
            return;
        }
        if span <= self.facet {
            return cross(&corners(net), 0.0, corner, 1, facets);
        }
        for (x, y) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let (quarter, half) = (quarter(net, x, y), SPANS as f64 / 2.0 * span * self.patch.spacing);
            let taken: u32 = quarter.as_flattened().iter().map(|&sample| u32::from(sample <= 0.0)).sum();
            if (1..quarter.as_flattened().len() as u32).contains(&taken) {
                self.descend(&quarter, corner + DVec2::new(x as f64, y as f64) * half, span / 2.0, facets);
            }
        }
    }
}

/// Finds the facets in which `corners` pass `level`. Those are of the square from `corner`, and a facet has `stride` of its
/// spans on a side.
fn cross(corners: &Corners, level: f32, corner: DVec2, stride: u32, facets: &mut Facets<'_>) {
    let taken = (0..corners.len()).fold(0, |bits, at| bits | u32::from(corners[at] <= level) << at);
    // Each corner has a bit, and each row two octal digits. These are the corners that are a facet's first.
    let (row, firsts) = (ROW as u32, [0o17_17_17_17, 0o05_00_05, 0o01][stride as usize / 2]);
    let (b, c, d) = (stride, (row + 1) * stride, row * stride);
    let (corner, span_side) = (corner.as_vec2(), facets.side / stride as f32);
    let facet = |at: u32, [b, c, d]: [u32; 3]| {
        let lead = |step: u32| level - corners[(at + step) as usize % corners.len()];
        (corner + UVec2::new(at % row, at / row).as_vec2() * span_side, [lead(0), lead(b), lead(c), lead(d)])
    };
    let (from_b, from_c, from_d) = (taken ^ taken >> b, taken ^ taken >> c, taken ^ taken >> d);
    let (crossed, twice) = ((from_b | from_c | from_d) & firsts, from_b & !from_c & from_d & firsts);
    facets.add(ones(crossed & !twice).map(|at| facet(at, [b, c, d])));
    // Where the line cuts off two corners, each is taken alone, with the other as like the first.
    ones(twice).for_each(|at| facets.add([facet(at, [b, c, 0]), facet(at, [0, c, d])].into_iter()));
}

/// The places of the bits that are set. A branch for each would be guessed wrong too often.
fn ones(mut bits: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        place
    })
}

/// The net of the same spline over a quarter of the square, by Chaikin's corner cutting.
fn quarter(net: &Net, x: usize, y: usize) -> Net {
    let cut =
        |at: usize, sample: &dyn Fn(usize) -> f32| 0.75 * sample(at.div_ceil(2)) + 0.25 * sample(at / 2 + 1 - at % 2);
    let (mut rows, mut quarter) = ([[0.0; ROW]; SPANS / 2 + 2], Net::default());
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
