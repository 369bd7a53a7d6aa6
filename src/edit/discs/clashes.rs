//! Finds the seeds that are in a disc or off the map, and what would get each out.

use glam::DVec2;

use super::{
    row::{Corner, Grain, Row},
    strips::Strips,
};
use crate::{
    map::geometry::{Domain, reach::Circle},
    threads::gather,
};

/// A corner shrinks to this share of the way to a seed in it, which stands its posts abreast of that.
const CLEARANCE: f64 = 0.999;
/// Neighbours can go on shrinking each other so. After so many times, a corner takes this share instead.
const PATIENCE: u8 = 5;
const HASTY_CLEARANCE: f64 = 0.9;
/// In one round it keeps at least this share of its radius.
const MOST_SHRINK: f64 = 0.3;
/// One whose own seed is off the map shrinks by this.
const SHRINK: f64 = 0.72;
/// Between two lines, a seed that is over this share of the way across is drawn back to that.
const FAT: f64 = 0.45;
const THIN: f64 = 0.3;
/// So many of the seeds in a disc are looked at in a round.
const CROWD: usize = 32;

#[derive(Clone, Copy)]
pub(super) enum Remedy {
    /// A corner gets no larger than `radius`.
    Shrink { corner: u32, radius: f64 },
    /// The seeds of a post come within `off` of their line.
    Thin { row: u32, post: u32, off: f64 },
    /// A gap gets a post, whose seeds are within `off` of the line.
    Divide { row: u32, gap: u32, along: f64, off: f64 },
}

pub(super) struct Clashes<'a> {
    pub domain: Domain,
    pub grain: Grain,
    pub corners: &'a [Corner],
    pub rows: &'a [Row],
}

impl Clashes<'_> {
    /// For the clashes among some `corners`, and some `posts`, each of which is a row and a place in it.
    pub fn remedies(&self, corners: &[u32], posts: &[[u32; 2]]) -> Vec<Remedy> {
        let pair = |[row, post]: [u32; 2]| {
            let row = &self.rows[row as usize];
            row.pair(&row.posts[post as usize])
        };
        let strips = Strips::new(self.domain, posts.iter().flat_map(|&post| pair(post)).zip(0..));
        let deepest = |Circle { centre, radius }: Circle, own: Option<u32>| {
            let near = (radius > self.grain.harmless())
                .then(|| strips.around(self.domain.wrapped(centre), DVec2::splat(radius)));
            let inside = near.into_iter().flatten().filter(|&(step, seed)| {
                step.length_squared() < 0.999_999 * radius * radius && Some(posts[seed as usize / 2][0]) != own
            });
            inside.take(CROWD).min_by_key(|(step, _)| step.length_squared().to_bits())
        };
        let mut remedies = gather(corners.len(), |at| {
            let Corner { disc, shrinks, is_pinned, .. } = self.corners[corners[at] as usize];
            let (step, _) = if is_pinned { None } else { deepest(disc, None) }?;
            let clearance = if shrinks < PATIENCE { CLEARANCE } else { HASTY_CLEARANCE };
            let radius = (clearance * step.length()).max(MOST_SHRINK * disc.radius);
            Some(Remedy::Shrink { corner: corners[at], radius })
        });
        remedies.extend(gather(posts.len(), |at| {
            let (own @ [row, gap], own_pair) = (posts[at], pair(posts[at]));
            let line = &self.rows[row as usize];
            let disc = (gap as usize + 1 < line.posts.len()).then(|| line.disc(gap as usize));
            let clash = disc.and_then(|disc| {
                let (step, seed) = deepest(disc, Some(row))?;
                let (other, side) = (posts[seed as usize / 2], seed as usize % 2);
                let seeds = pair(other);
                Some(self.against(own, other, [disc.centre + step, disc.centre + step + seeds[1 - side] - seeds[side]]))
            });
            let is_off_map = own_pair.iter().any(|&seed| !self.domain.contains(seed));
            clash.into_iter().flatten().flatten().chain(is_off_map.then(|| self.halve(own)).flatten())
        }));
        remedies
    }

    /// For `seed`, which with `twin` is the post `other`, and is in the disc that follows the post `own`.
    fn against(&self, own @ [row, gap]: [u32; 2], other: [u32; 2], [seed, twin]: [DVec2; 2]) -> [Option<Remedy>; 2] {
        let line = &self.rows[row as usize];
        let across = |point: DVec2| line.way.perp_dot(point - line.from).abs();
        let (along, away, apart) = (line.way.dot(seed - line.from), across(seed), across(seed.midpoint(twin)));
        let off = (THIN * apart).max(self.grain.nearest);
        let fat = off * FAT / THIN;

        let is_theirs_fat = away < (1.0 - FAT) * apart
            && seed.distance(twin) > 2.0 * fat
            && self.rows[other[0] as usize].posts.len() > 1;
        let [from, to] = [gap, gap + 1].map(|at| line.posts[at as usize].along);
        let post = gap + u32::from(along > from.midpoint(to));
        let ours = line.posts[post as usize].off;
        let is_ours_fat = ours > fat.max(0.8 * away);
        if is_theirs_fat || is_ours_fat {
            // Ours is named even if it stays, so that its disc is searched for other seeds again.
            let ours = Remedy::Thin { row, post, off: if is_ours_fat { off } else { f64::MAX } };
            return [Some(ours), is_theirs_fat.then_some(Remedy::Thin { row: other[0], post: other[1], off })];
        }
        let room = (away * away - ours * ours).max(0.0).sqrt();
        [self.divide(own, line.place_against(gap as usize, along, room), off), None]
    }

    /// Makes the disc after a post smaller, by a new post as near to `along` as it can stand.
    pub fn divide(&self, [row, gap]: [u32; 2], along: f64, off: f64) -> Option<Remedy> {
        let (line, least) = (&self.rows[row as usize], self.grain.harmless() / 2.0);
        let [a, b] = [gap, gap + 1].map(|at| line.posts[at as usize]);
        let [near, far] = line.ends.map(|end| self.corners[end as usize]).map(|it| it.disc.radius * it.clearing());
        let [first, last] = [(a.along + least).max(near), (b.along - least).min(line.length - far)];
        if first <= last {
            Some(Remedy::Divide { row, gap, along: along.clamp(first, last), off })
        } else {
            self.halve([row, gap + u32::from(b.off > a.off)])
        }
    }

    /// Brings a post's seeds nearer to their line, if they can be.
    fn halve(&self, [row, post]: [u32; 2]) -> Option<Remedy> {
        let line = &self.rows[row as usize];
        if line.posts.len() > 1 {
            let off = line.posts[post as usize].off / 2.0;
            return (off > self.grain.nearest).then_some(Remedy::Thin { row, post, off });
        }
        let radius = |end: &u32| self.corners[*end as usize].disc.radius;
        let free = line.ends.into_iter().filter(|end| !self.corners[*end as usize].is_pinned);
        let corner = free.max_by_key(|end| radius(end).to_bits()).filter(|end| radius(end) > self.grain.least)?;
        Some(Remedy::Shrink { corner, radius: SHRINK * radius(&corner) })
    }
}
