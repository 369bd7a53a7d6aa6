//! The records of one page, as `shaders/passes/chain.vert` reads them.
//!
//! A *leg* is a few short segments of a chain, or one long one. It is drawn as one rectangle, since a GPU takes longer
//! over many that overlap than over a few more sums in each pixel.

use glam::DVec2;

use super::sifting::Span;
use crate::{
    gpu::Record,
    map::geometry::{
        boxes::Bounds,
        chains::{Chain, Level, Vertex, tolerance},
    },
    shaders::layouts,
};

layouts!(LEG_SEGMENTS, FADING_SHIFT, FADED_SHIFT, POINT_STEPS_PER_PX, MORPH_BITS, MORPH_STEPS_PER_PX, ARC_STEPS_PER_PX);
pub(super) const LEG_RECORDS: usize = LEG_SEGMENTS as usize / 2 + 1;

/// A leg of several segments is no longer than this, in its level's pixels.
const LONGEST_BENT: f64 = 14.0;

/// The chain that segments are of, at one level of detail.
pub(super) struct Course<'a> {
    pub place: usize,
    pub level: Level,
    /// The map units in a pixel of that.
    pub unit: f64,
    /// What a leg of some weight has for its two plots.
    pub sides: &'a dyn Fn(f64) -> [u32; 2],
    pub fade: u32,
    pub has_arcs: bool,
}

/// The last leg of a draft.
#[derive(Clone, Copy)]
struct Open {
    chain: usize,
    ends: [Vertex; 2],
    segments: usize,
    /// Where the chain goes on from, which may be a hair past its end.
    onward: DVec2,
}

/// A page in the making.
#[derive(Default)]
pub(super) struct Draft {
    pub legs: Vec<[Record; LEG_RECORDS]>,
    pub arcs: Vec<Record>,
    pub spans: Vec<Span>,
    open: Option<Open>,
}

impl Draft {
    /// Adds a segment to the page whose corner is `corner`.
    pub fn add(&mut self, course @ &Course { unit, .. }: &Course<'_>, corner: DVec2, from: &Vertex, to: &Vertex) {
        let before = self.open.take().filter(|open| open.chain == course.place && open.onward == from.position);
        // A segment of a few steps has no direction to speak of. The next one takes it in.
        if (to.position - from.position).abs().max_element() < 4.0 * unit / f64::from(POINT_STEPS_PER_PX) {
            self.open = before.map(|open| Open { onward: to.position, ..open });
            return;
        }
        let has_room = |open: &Open| {
            open.segments < LEG_SEGMENTS as usize && to.arcs.x - open.ends[0].arcs.x < LONGEST_BENT * unit
        };
        let (first, segments) = match before {
            Some(open) if has_room(&open) => (open.ends[0], open.segments + 1),
            _ => (before.map_or(*from, |open| open.ends[1]), 1),
        };
        let sides = (course.sides)((first.weight + to.weight) / 2.0);
        let mut leg = self.legs.pop_if(|_| segments > 1).unwrap_or_default();
        let pairs: &mut [[u32; 2]] = bytemuck::cast_slice_mut(&mut leg);
        pairs[..2].copy_from_slice(&[[sides[0] | course.fade, sides[1]], point(&first, corner, unit)]);
        pairs[1 + segments..].fill(point(to, corner, unit));
        self.legs.push(leg);

        if course.has_arcs {
            let ([own, next], lengths) = (arc_steps(first.arcs, course.level), arc_steps(to.arcs, course.level));
            let lengths = [lengths[0].wrapping_sub(own), lengths[1].wrapping_sub(next)];
            let lengths = lengths.map(|steps| (steps as i32).clamp(i16::MIN.into(), i16::MAX.into()) as u16);
            self.arcs.pop_if(|_| segments > 1);
            self.arcs.push([own, next, course.place as u32, u32::from(lengths[0]) | u32::from(lengths[1]) << 16]);
        }
        self.spans.pop_if(|_| before.is_some());
        self.spans.push(Span { end: self.legs.len() as u32, sides });
        self.open = Some(Open { chain: course.place, ends: [first, *to], segments, onward: to.position });
    }

    /// Moves its records to the end of those of `all`, and gives its spans.
    pub fn finish(&mut self, all: &mut Self) -> Vec<Span> {
        all.legs.append(&mut self.legs);
        all.arcs.append(&mut self.arcs);
        self.open = None;
        self.spans.drain(..).collect()
    }
}

/// Lengths in `level` and in the next, as they are counted for dashes.
pub(crate) fn arc_steps(arcs: DVec2, level: Level) -> [u32; 2] {
    let steps = arcs * DVec2::new(1.0, 0.5) * f64::from(ARC_STEPS_PER_PX) / f64::from(level).exp2();
    steps.to_array().map(|steps| steps as i64 as u32)
}

/// An island far smaller than a pixel loses its line, and at last is left out.
pub(super) fn fade(chain: &Chain, vertices: &[Vertex], level: Level) -> Option<u32> {
    if chain.junctions[0] != chain.junctions[1] {
        return Some(0);
    }
    let bounds = Bounds::around(vertices.iter().map(|vertex| vertex.position));
    match (bounds.max - bounds.min).max_element() / tolerance(level) {
        1.0.. => Some(0),
        0.5.. => Some(1 << FADING_SHIFT),
        0.04.. => Some(1 << FADED_SHIFT),
        _ => None,
    }
}

fn point(vertex: &Vertex, corner: DVec2, unit: f64) -> [u32; 2] {
    let steps = ((vertex.position - corner) / unit * f64::from(POINT_STEPS_PER_PX) + 0.5).floor().as_ivec2();
    let none = f64::from(1 << (MORPH_BITS - 1));
    let shift = (vertex.shift / unit * f64::from(MORPH_STEPS_PER_PX) + none + 0.5).min(DVec2::splat(2.0 * none - 1.0));
    (steps.as_uvec2() << MORPH_BITS | shift.as_uvec2()).to_array()
}
