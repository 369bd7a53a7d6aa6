//! Decides what gives way. Names ask for room from the most important down, and each gets only what is left.

use std::ops::Range;

use foldhash::HashMap;
use glam::{IVec2, Vec2};

use super::{
    Step,
    heirs::Heirs,
    projection::{MARGIN_PX, Projection},
};

const FADE_SECONDS: f32 = 0.16;
const CELL_PX: f32 = 128.0;
/// The gap that a name needs to come, and the smaller one that it needs to stay, so that it never wavers.
const GAPS_PX: [f32; 2] = [4.0, 2.0];

/// The pixels within `radius` of a segment.
#[derive(Clone, Copy)]
pub(super) struct Capsule {
    pub ends: [Vec2; 2],
    pub radius: f32,
}

impl Capsule {
    pub fn disc(centre: Vec2, radius: f32) -> Self {
        Self { ends: [centre; 2], radius }
    }

    fn corners(self, gap: f32) -> [Vec2; 2] {
        let [from, to] = self.ends;
        [from.min(to) - self.radius - gap, from.max(to) + self.radius + gap]
    }

    fn gap(self, other: Self) -> f32 {
        let straddles = |[from, to]: [Vec2; 2], [a, b]: [Vec2; 2]| {
            (to - from).perp_dot(a - from) * (to - from).perp_dot(b - from) < 0.0
        };
        let square = |[from, to]: [Vec2; 2], points: [Vec2; 2]| {
            let run = to - from;
            let rest = |way: Vec2| way - run * (way.dot(run) / run.length_squared().max(1e-9)).clamp(0.0, 1.0);
            rest(points[0] - from).length_squared().min(rest(points[1] - from).length_squared())
        };
        let (own, theirs) = (self.ends, other.ends);
        let crosses = straddles(own, theirs) && straddles(theirs, own);
        let between = if crosses { 0.0 } else { square(own, theirs).min(square(theirs, own)).sqrt() };
        between - self.radius - other.radius
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Subject {
    /// The number of a power, and the serial of one of its parts.
    Country(u16, u16),
    Province(u32),
    Place(u32),
}

/// How one copy of a name stands, from frame to frame.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    key: (Subject, i32),
    /// From 0 to 1 it holds its room unseen, while lesser names leave. From 1 to 2 it fades in.
    level: f32,
    /// Which of the positions open to it it has.
    pub position: u8,
    /// Whether it reads against the direction of its arc.
    pub is_reversed: bool,
}

impl Standing {
    pub fn has_room(self) -> bool {
        self.level > 0.0
    }

    pub fn opacity(self) -> f32 {
        (self.level - 1.0).max(0.0)
    }

    /// Whether `value` is past `limit`. A name that shows is let off a little.
    pub fn passes(self, value: f32, limit: f32) -> bool {
        value > limit * if self.has_room() { 0.96 } else { 1.0 }
    }
}

/// The room that one name or dot has.
#[derive(Clone)]
struct Taken {
    corners: [Vec2; 2],
    /// Its places in `Crowd::capsules`.
    capsules: Range<u32>,
    is_inked: bool,
}

#[derive(Default)]
pub(super) struct Crowd {
    /// In this frame and in the last.
    standings: [HashMap<(Subject, i32), Standing>; 2],
    /// What has been given out in each square of the picture and its margin.
    cells: Vec<Vec<Taken>>,
    capsules: Vec<Capsule>,
    grid: IVec2,
    size: Vec2,
    scale: f32,
    keep_clear: Vec<[Vec2; 2]>,
    /// What is asking for room, and the corners of a rectangle around it.
    shape: Vec<Capsule>,
    around: [Vec2; 2],
}

impl Crowd {
    /// Begins a frame. One that no others lead up to owes nothing to the last.
    pub fn begin(&mut self, projection: &Projection, keep_clear: &[[Vec2; 2]], step: &Step) {
        self.standings.swap(0, 1);
        self.standings[..if step.seconds.is_finite() { 1 } else { 2 }].iter_mut().for_each(HashMap::clear);
        (self.size, self.scale) = (projection.size, projection.scale);
        self.grid = ((self.size / self.scale + 2.0 * MARGIN_PX) / CELL_PX).ceil().as_ivec2().min(IVec2::splat(256));
        self.cells.resize_with((self.grid.x * self.grid.y) as usize, Vec::new);
        self.cells.iter_mut().for_each(Vec::clear);
        self.capsules.clear();
        self.keep_clear.clear();
        self.keep_clear.extend(keep_clear.iter().map(|corners| corners.map(|corner| corner * projection.scale)));
    }

    pub fn carry_over(&mut self, heirs: &Heirs) {
        let moved = |((subject, lap), standing): (_, Standing)| {
            let key = match subject {
                Subject::Province(place) => (Subject::Province(heirs.of(place as usize)?.place), lap),
                _ => (subject, lap),
            };
            Some((key, Standing { key, ..standing }))
        };
        self.standings[0] = self.standings[0].drain().filter_map(moved).collect();
    }

    pub fn standing(&self, subject: Subject, lap: i32) -> Standing {
        let key = (subject, lap);
        self.standings[1].get(&key).copied().unwrap_or(Standing { key, level: 0.0, position: 0, is_reversed: false })
    }

    /// The cells under a rectangle, a row at a time.
    fn cells_under(&self, [min, max]: [Vec2; 2]) -> impl Iterator<Item = Range<usize>> + use<> {
        let cell =
            |px: Vec2| (px / (self.scale * CELL_PX) + MARGIN_PX / CELL_PX).as_ivec2().clamp(IVec2::ZERO, self.grid - 1);
        let (first, last, row) = (cell(min), cell(max).max(cell(min)), self.grid.x);
        (first.y..last.y + 1).map(move |y| (y * row + first.x) as usize..(y * row + last.x + 1) as usize)
    }

    fn set_shape(&mut self, outline: impl FnOnce(&mut Vec<Capsule>)) {
        self.shape.clear();
        outline(&mut self.shape);
        let corners = self.shape.iter().map(|own| own.corners(0.0));
        self.around = corners.fold([Vec2::MAX, Vec2::MIN], |[min, max], own| [min.min(own[0]), max.max(own[1])]);
    }

    fn take_shape(&mut self, is_inked: bool) {
        let first = self.capsules.len() as u32;
        self.capsules.extend_from_slice(&self.shape);
        let taken = Taken { corners: self.around, capsules: first..self.capsules.len() as u32, is_inked };
        for row in self.cells_under(self.around) {
            self.cells[row].iter_mut().for_each(|cell| cell.push(taken.clone()));
        }
    }

    /// Keeps later names off `capsule`, without hurrying any that is fading out there.
    pub fn reserve(&mut self, capsule: Capsule) {
        self.set_shape(|shape| shape.push(capsule));
        self.take_shape(false);
    }

    /// Whether the shape is within `gap` of any that was given out, or only of any that is inked.
    fn is_crowded(&self, gap: f32, by_ink_only: bool) -> bool {
        let around = [self.around[0] - gap, self.around[1] + gap];
        let is_close = |other: &Taken| {
            let theirs = &self.capsules[other.capsules.start as usize..other.capsules.end as usize];
            let mut near = self.shape.iter().filter(|own| overlap(own.corners(gap), other.corners));
            near.any(|own| theirs.iter().any(|&it| overlap(own.corners(gap), it.corners(0.0)) && own.gap(it) < gap))
        };
        let others = self.cells_under(around).flat_map(|row| &self.cells[row]).flatten();
        others.filter(|other| overlap(around, other.corners) && (other.is_inked || !by_ink_only)).any(is_close)
    }

    fn enters(&self, rectangle @ [min, max]: [Vec2; 2]) -> bool {
        let corners = [min, min.with_x(max.x), max, min.with_y(max.y), min];
        self.shape.iter().filter(|own| overlap(own.corners(0.0), rectangle)).any(|&own| {
            overlap([own.ends[0]; 2], rectangle)
                || corners.windows(2).any(|side| own.gap(Capsule { ends: [side[0], side[1]], radius: 0.0 }) < 0.0)
        })
    }

    /// Gives a name the first of its `positions` that is free, and fades it in or out. One that has room stays where
    /// it is. `outline` lists what it would cover in a position.
    pub fn admit(
        &mut self,
        standing: &mut Standing,
        is_wanted: bool,
        mut positions: impl Iterator<Item = u8>,
        step: &mut Step,
        outline: impl Fn(u8, &mut Vec<Capsule>),
    ) {
        let Standing { level, position, .. } = *standing;
        if !is_wanted && level <= 1.0 {
            standing.level = 0.0;
            return;
        }
        let gap = GAPS_PX[usize::from(standing.has_room())] * self.scale;
        let mut is_free = |&position: &u8| {
            self.set_shape(|shape| outline(position, shape));
            !self.is_crowded(gap, false) && !self.keep_clear.iter().any(|&rectangle| self.enters(rectangle))
        };
        let free = if standing.has_room() { Some(position).filter(&mut is_free) } else { positions.find(is_free) };
        let (shows, change) = (is_wanted && free.is_some(), step.seconds / FADE_SECONDS);
        let is_seen = self.shape.iter().any(|own| overlap(own.corners(0.0), [Vec2::ZERO, self.size]));
        standing.position = free.unwrap_or(position);
        standing.level = match (shows, is_seen) {
            (true, true) => (level + change).clamp(f32::MIN_POSITIVE, 2.0),
            (true, false) => 2.0,
            (false, true) if level - change > 1.0 && !self.is_crowded(0.0, true) => level - change,
            (false, _) => 0.0,
        };
        if standing.has_room() {
            step.is_unfinished |= !shows || standing.level < 2.0;
            self.standings[0].insert(standing.key, *standing);
            self.take_shape(standing.level > 1.0);
        } else {
            // Another position may be free.
            step.is_unfinished |= level > 0.0;
        }
    }
}

fn overlap(a: [Vec2; 2], b: [Vec2; 2]) -> bool {
    (a[0].cmple(b[1]) & b[0].cmple(a[1])).all()
}
