//! The pieces of a front's line in the *facets* that it crosses once: squares of two triangles each.
//!
//! Which way the line goes through one cannot be guessed, and the answer takes long to come. So facets are gathered, and
//! worked out side by side with no branch.

use glam::Vec2;

const BATCH: usize = 96;
/// The most that may be added at once.
const MOST_ADDED: usize = 16;

/// One number for each facet of a batch.
type Column = [f32; BATCH];

pub(super) struct Facets<'a> {
    /// Their side, and how far the line may stray to make one piece of two.
    pub side: f32,
    slack: f32,
    count: usize,
    /// Where the first corner is.
    xs: Column,
    ys: Column,
    leads: [Column; 4],
    pieces: &'a mut Vec<[u32; 4]>,
}

impl<'a> Facets<'a> {
    pub fn new(side: f32, slack: f32, pieces: &'a mut Vec<[u32; 4]>) -> Self {
        Self { side, slack, count: 0, xs: [0.0; BATCH], ys: [0.0; BATCH], leads: [[0.0; BATCH]; 4], pieces }
    }

    /// Takes each as its first corner, and the corners' *leads*: the progress that the front has made since it passed them.
    /// The corners go round, first along x.
    #[inline]
    pub fn add(&mut self, facets: impl Iterator<Item = (Vec2, [f32; 4])>) {
        let mut count = self.count;
        for (first, leads) in facets {
            (self.xs[count], self.ys[count]) = first.into();
            self.leads.iter_mut().zip(leads).for_each(|(column, lead)| column[count] = lead);
            count += 1;
        }
        self.count = count;
        if count > BATCH - MOST_ADDED {
            self.flush();
        }
    }

    /// Adds the bits of the two ends of each piece that is still owed.
    pub fn flush(&mut self) {
        let (count, slack) = (std::mem::take(&mut self.count).min(BATCH), self.slack / self.side);
        let (mut xs, mut ys, mut counts) = ([[0.0; BATCH]; 3], [[0.0; BATCH]; 3], [0; BATCH]);
        for at in 0..count.next_multiple_of(4) {
            let ([a, b, c, d], first) = (&self.leads, Vec2::new(self.xs[at], self.ys[at]));
            let (points, bends) = cross([a[at], b[at], c[at], d[at]], slack);
            for end in 0..points.len() {
                (xs[end][at], ys[end][at]) = (first + points[end] * self.side).into();
            }
            counts[at] = 1 + u32::from(bends);
        }
        let (mut pieces, mut end) = ([[0.0; 4]; 2 * BATCH], 0);
        for at in 0..count {
            pieces[end] = [xs[0][at], ys[0][at], xs[1][at], ys[1][at]];
            pieces[end + 1] = [xs[1][at], ys[1][at], xs[2][at], ys[2][at]];
            end += counts[at] as usize;
        }
        self.pieces.extend_from_slice(bytemuck::cast_slice::<[f32; 4], _>(&pieces[..end]));
    }
}

/// Where the line comes into a unit square, bends on its diagonal and leaves, and whether it does bend. If not, the
/// second point is where it leaves.
#[inline(always)]
fn cross([a, b, c, d]: [f32; 4], slack: f32) -> ([Vec2; 3], bool) {
    let pick = |is_first: bool, first: Vec2, second: Vec2| Vec2::select(glam::BVec2::splat(is_first), first, second);
    let is_apart = |lead: f32| (lead >= 0.0) != (a >= 0.0);
    // Each side is measured along its axis, so that two facets agree on the one that they share.
    let (ab, bc) = (Vec2::new(a / (a - b), 0.0), Vec2::new(1.0, b / (b - c)));
    let (ad, dc) = (Vec2::new(0.0, a / (a - d)), Vec2::new(d / (d - c), 1.0));
    // It runs from the one to the other if `a` is taken.
    let (one, other) =
        (pick(is_apart(b), ab, pick(is_apart(c), bc, dc)), pick(is_apart(d), ad, pick(is_apart(c), dc, bc)));
    let (from, bend, to) = (pick(a >= 0.0, one, other), Vec2::splat(a / (a - c)), pick(a >= 0.0, other, one));
    let bends = is_apart(c) & ((to - from).perp_dot(bend - from).powi(2) >= slack * slack * from.distance_squared(to));
    ([from, pick(bends, bend, to), to], bends)
}
