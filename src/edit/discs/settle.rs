//! Mends clashes in rounds. Each looks only around what the last one changed.

use std::cmp::Reverse;

use glam::DVec2;

use super::{
    Net,
    clashes::{Clashes, Remedy},
    row::{Corner, Post, Row},
};
use crate::{
    Error, Result, limits,
    map::geometry::{
        Lists,
        boxes::{Bounds, Scattered},
        reach::Circle,
        sorted,
    },
};

/// All rounds together look at no more posts than this.
const MOST_LOOKS: usize = 16 * limits::SEEDS;

/// If more than one post in so many has moved, it is quicker to look at them all.
const FEW: usize = 24;

/// Numbers in the order that they came, each only once.
struct Set {
    items: Vec<u32>,
    has: Vec<bool>,
}

impl Set {
    fn new(bound: usize) -> Self {
        Self { items: Vec::new(), has: vec![false; bound] }
    }

    fn insert(&mut self, item: u32) {
        self.items.extend((!std::mem::replace(&mut self.has[item as usize], true)).then_some(item));
    }

    fn take(&mut self) -> Vec<u32> {
        self.items.iter().for_each(|&item| self.has[item as usize] = false);
        std::mem::take(&mut self.items)
    }
}

struct Settling<'a> {
    net: &'a mut Net,
    /// The rows that end at each corner.
    meeting: Lists<u32>,
    /// All that each row's discs can ever cover.
    reaches: Scattered,
    /// The rows that have to be fitted again.
    stale: Set,
    /// Both of these are empty between uses.
    rows: Set,
    corners: Set,
    posts: usize,
}

impl Net {
    /// Places the posts. `room` says how large a disc around a point may be, up to a radius.
    pub fn settle(&mut self, progress: &mut dyn FnMut(&str), mut room: impl FnMut(DVec2, f64) -> f64) -> Result<()> {
        for corner in self.corners.iter_mut().filter(|corner| !corner.is_pinned) {
            corner.cap = room(corner.disc.centre, corner.cap);
        }
        let (mut settling, mut looks) = (Settling::new(self), 0);
        for round in 1_u32.. {
            let changed = settling.fit()?;
            if changed.is_empty() {
                break;
            }
            if round.is_power_of_two() {
                progress(&format!("placing {} seeds, round {round}", 2 * settling.posts));
            }
            let (corners, posts) = settling.around(&changed);
            looks += posts.len();
            if looks > MOST_LOOKS {
                return Err(Error::Limit("too many borders run too close beside each other: simplify them".into()));
            }
            let Net { domain, grain, .. } = *settling.net;
            let clashes = Clashes { domain, grain, corners: &settling.net.corners, rows: &settling.net.rows };
            let mut remedies = clashes.remedies(&corners, &posts);
            for (place, row) in changed.into_iter().map(|row| (row, &clashes.rows[row as usize])) {
                for (gap, Circle { centre, radius }) in (0..).zip(row.discs()) {
                    if radius > grain.least && room(domain.wrapped(centre), radius) < radius {
                        let middle = row.posts[gap].along.midpoint(row.posts[gap + 1].along);
                        remedies.extend(clashes.divide([place, gap as u32], middle, f64::MAX));
                    }
                }
            }
            // A new post renumbers those after it, and one is enough for a gap.
            let divided = |remedy: &Remedy| match *remedy {
                Remedy::Divide { row, gap, .. } => Some((row, Reverse(gap))),
                _ => None,
            };
            remedies.sort_by_key(divided);
            remedies.dedup_by(|a, b| divided(a).is_some() && divided(a) == divided(b));
            remedies.into_iter().for_each(|remedy| settling.apply(remedy));
        }
        Ok(())
    }
}

fn bounds(discs: impl IntoIterator<Item = Circle>) -> Bounds {
    Bounds::around(discs.into_iter().flat_map(|Circle { centre, radius }| [centre - radius, centre + radius]))
}

/// The disc before the post `at`. The first is a corner's, and so is the one after the last post.
fn disc_before(row: &Row, at: usize, corners: &[Corner]) -> Circle {
    let radius = |end: usize| corners[row.ends[end] as usize].disc.radius;
    match at {
        0 => Circle { centre: row.from, radius: radius(0) },
        _ if at == row.posts.len() => Circle { centre: row.from + row.way * row.length, radius: radius(1) },
        _ => row.disc(at - 1),
    }
}

/// The discs of `row` that overlap `disc`, as [`disc_before`] counts them.
fn overlapping(row: &Row, disc: Circle, corners: &[Corner]) -> impl Iterator<Item = usize> {
    let step = disc.centre - row.from;
    let before = |reach: f64| row.posts.partition_point(|post| post.along < row.way.dot(step) + reach);
    let is_near = row.way.perp_dot(step).abs() < disc.radius + row.widest;
    let beside = if is_near { before(-disc.radius)..before(disc.radius) + 1 } else { 0..0 };
    beside.filter(move |&at| {
        let own = disc_before(row, at, corners);
        own.centre.distance_squared(disc.centre) < (own.radius + disc.radius).powi(2)
    })
}

impl<'a> Settling<'a> {
    fn new(net: &'a mut Net) -> Self {
        let ends = (0..).zip(&net.rows).flat_map(|(place, row)| row.ends.map(|end| (end, place)));
        let meeting = Lists::grouped(net.corners.len(), ends);
        let reach = |row: &Row| {
            let [near, far] = row.ends.map(|end| net.corners[end as usize].cap);
            let discs = [(0.0, near), (0.5, 0.6 * row.length), (1.0, far)];
            bounds(discs.map(|(share, radius)| Circle { centre: row.from + row.way * row.length * share, radius }))
        };
        let reaches = Scattered::new(net.rows.iter().map(reach).collect());
        let [mut stale, rows, corners] = [net.rows.len(), net.rows.len(), net.corners.len()].map(Set::new);
        (0..net.rows.len() as u32).for_each(|row| stale.insert(row));
        Self { net, meeting, reaches, stale, rows, corners, posts: 0 }
    }

    fn set(&mut self, place: u32, corner: Corner) {
        let old = std::mem::replace(&mut self.net.corners[place as usize], corner);
        if (old.disc.radius, old.spread) != (corner.disc.radius, corner.spread) {
            self.meeting.of(place as usize).iter().for_each(|&row| self.stale.insert(row));
        }
    }

    /// Fits the stale rows, and those whose corners that resizes. Returns them all.
    fn fit(&mut self) -> Result<Vec<u32>> {
        while !self.stale.items.is_empty() {
            for place in std::mem::take(&mut self.stale.items) {
                let row = &mut self.net.rows[place as usize];
                let (ends, before) = (row.ends, row.posts.len());
                let mut corners = ends.map(|end| self.net.corners[end as usize]);
                row.fit(&mut corners, self.net.grain);
                self.posts += row.posts.len() - before;
                ends.into_iter().zip(corners).for_each(|(end, corner)| self.set(end, corner));
                self.stale.has[place as usize] = false;
                self.rows.insert(place);
                if 2 * self.posts > limits::SEEDS {
                    let limit = limits::SEEDS;
                    return Err(Error::Limit(format!(
                        "the borders need more than the limit of {limit} seeds: simplify them"
                    )));
                }
            }
        }
        Ok(self.rows.take())
    }

    /// The corners and the posts of the discs that overlap one whose post has moved, in the rows that have `changed`.
    fn around(&mut self, changed: &[u32]) -> (Vec<u32>, Vec<[u32; 2]>) {
        let Net { domain, corners, rows, .. } = &mut *self.net;
        let moved = changed.iter().flat_map(|&row| &rows[row as usize].posts).filter(|post| !post.is_checked).count();
        let (is_few, mut posts, mut discs) = (moved < self.posts / FEW, Vec::new(), Vec::new());
        for row in changed.iter().filter(|_| is_few).map(|&row| &rows[row as usize]) {
            let has_moved = |at: &usize| row.posts[at.saturating_sub(1)..].iter().take(2).any(|post| !post.is_checked);
            discs.clear();
            discs.extend((0..=row.posts.len()).filter(has_moved).map(|at| disc_before(row, at, corners)));
            let Bounds { min, max } = bounds(discs.iter().copied());
            for lap in [0.0, 1.0, -1.0].into_iter().take(if domain.wrap { 3 } else { 1 }) {
                let lap = DVec2::X * lap * domain.size.x;
                self.reaches.search(Bounds { min: min + lap, max: max + lap }, |place| {
                    let other = &rows[place];
                    for disc in &discs {
                        for at in overlapping(other, Circle { centre: disc.centre + lap, ..*disc }, corners) {
                            let last = other.posts.len();
                            posts.extend([at.max(1) - 1, at.min(last - 1)].map(|post| [place as u32, post as u32]));
                            if at == 0 || at == last {
                                self.corners.insert(other.ends[usize::from(at > 0)]);
                            }
                        }
                    }
                });
            }
        }
        changed.iter().for_each(|&row| rows[row as usize].posts.iter_mut().for_each(|post| post.is_checked = true));
        if is_few {
            return (self.corners.take(), sorted(posts));
        }
        let all =
            (0..).zip(rows.iter()).flat_map(|(place, row)| (0..row.posts.len() as u32).map(move |at| [place, at]));
        ((0..corners.len() as u32).collect(), all.collect())
    }

    fn apply(&mut self, remedy: Remedy) {
        match remedy {
            Remedy::Shrink { corner: place, radius } => {
                let mut corner = self.net.corners[place as usize];
                corner.limit(radius);
                corner.shrinks = corner.shrinks.saturating_add(1);
                self.set(place, corner);
            }
            Remedy::Thin { row: place, post, off } => {
                let (row, post) = (&mut self.net.rows[place as usize], post as usize);
                row.posts[post] = Post { cap: row.posts[post].cap.min(off), is_checked: false, ..row.posts[post] };
                self.stale.insert(place);
                if post == 0 || post + 1 == row.posts.len() {
                    let end = row.ends[usize::from(post > 0)];
                    let mut corner = self.net.corners[end as usize];
                    corner.thin(off, self.net.grain);
                    self.set(end, corner);
                }
            }
            Remedy::Divide { row, gap, along, off } => {
                self.net.rows[row as usize].divide(gap as usize, along, off);
                self.posts += 1;
                self.stale.insert(row);
            }
        }
    }
}
