//! Mends clashes in rounds. Each looks only around what the last one changed.

use std::cmp::Reverse;

use glam::DVec2;

use super::{
    Net,
    clashes::{Clashes, Remedy},
    row::{Corner, Row},
};
use crate::{
    Error, Result, limits,
    map::geometry::{
        Lists,
        boxes::{Bounds, Scattered},
        reach::Circle,
    },
};

/// All rounds together look at no more posts than this.
const MOST_LOOKS: usize = 16 * limits::SEEDS;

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

    /// The rectangle around `row` with discs of these `radii` at its ends, and around its other `discs`.
    fn bounds(row: &Row, radii: [f64; 2], discs: impl Iterator<Item = Circle>) -> Bounds {
        let ends = [row.from, row.from + row.way * row.length].into_iter().zip(radii);
        let discs = ends.chain(discs.map(|disc| (disc.centre, disc.radius)));
        Bounds::around(discs.flat_map(|(centre, radius)| [centre - radius, centre + radius]))
    }
}

impl<'a> Settling<'a> {
    fn new(net: &'a mut Net) -> Self {
        let ends = (0..).zip(&net.rows).flat_map(|(place, row)| row.ends.map(|end| (end, place)));
        let meeting = Lists::grouped(net.corners.len(), ends);
        let reach = |row: &Row| {
            let widest = Circle { centre: row.from + row.way * row.length / 2.0, radius: 0.6 * row.length };
            Net::bounds(row, row.ends.map(|end| net.corners[end as usize].cap), [widest].into_iter())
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

    /// The corners and the posts of all rows that may clash with those that have `changed`.
    fn around(&mut self, changed: &[u32]) -> (Vec<u32>, Vec<[u32; 2]>) {
        let Net { domain, corners, rows, .. } = &*self.net;
        if changed.len() > rows.len() / 4 {
            (0..rows.len() as u32).for_each(|row| self.rows.insert(row));
        } else {
            for row in changed.iter().map(|&row| &rows[row as usize]) {
                let bounds = Net::bounds(row, row.ends.map(|end| corners[end as usize].disc.radius), row.discs());
                for lap in [0.0, 1.0, -1.0].into_iter().take(if domain.wrap { 3 } else { 1 }) {
                    let [min, max] = [bounds.min, bounds.max].map(|corner| corner + DVec2::X * lap * domain.size.x);
                    self.reaches.search(Bounds { min, max }, |row| self.rows.insert(row as u32));
                }
            }
        }
        let mut posts = Vec::new();
        for (place, row) in self.rows.take().into_iter().map(|row| (row, &rows[row as usize])) {
            row.ends.into_iter().for_each(|end| self.corners.insert(end));
            posts.extend((0..row.posts.len() as u32).map(|post| [place, post]));
        }
        (self.corners.take(), posts)
    }

    fn apply(&mut self, remedy: Remedy) {
        match remedy {
            Remedy::Shrink { corner: place, radius } => {
                let mut corner = self.net.corners[place as usize];
                corner.limit(radius);
                self.set(place, corner);
            }
            Remedy::Thin { row: place, post, off } => {
                let (row, post) = (&mut self.net.rows[place as usize], post as usize);
                row.posts[post].cap = row.posts[post].cap.min(off);
                self.stale.insert(place);
                if post == 0 || post + 1 == row.posts.len() {
                    let end = row.ends[usize::from(post > 0)];
                    let corner = self.net.corners[end as usize];
                    self.set(end, Corner { spread: corner.spread.min(off / corner.disc.radius), ..corner });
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
