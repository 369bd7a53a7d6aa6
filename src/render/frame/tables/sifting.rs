//! Which chains each draw has to go through. It errs on the side of drawing: the vertex shader has the last word.

use super::plots::Plots;

/// The draws of chains.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Draw {
    /// Their sides differ in colour.
    Near,
    /// They may have a line.
    Lines,
    /// A highlight ends at them.
    Marks,
    /// A front is crossing a province beside them. They are in no other draw.
    Contested,
}

pub(super) const DRAWS: usize = 4;

/// Consecutive legs of a page that are of one chain.
#[derive(Clone, Copy)]
pub(super) struct Span {
    /// From the start of the page, to just past its last leg.
    pub end: u32,
    /// What its last leg has for its plots.
    pub sides: [u32; 2],
}

/// The draws that a border is in. A province line is gone where its sides' sizes add up to no more than `faded_sizes`.
pub(super) fn of_border(span: &Span, plots: &Plots, faded_sizes: i32) -> [bool; DRAWS] {
    let [a, b] = span.sides.map(|side| plots.outward(side - 1));
    if a.is_contested || b.is_contested {
        [false, false, false, true]
    } else {
        [a.look != b.look, a.traits != b.traits || a.size + b.size > faded_sizes, a.marks != b.marks, false]
    }
}

/// Lists, for each draw, where in the page its batches of up to `batch` legs start.
pub(super) fn sift(
    spans: &[Span],
    draws: &impl Fn(&Span) -> [bool; DRAWS],
    batch: u32,
    starts: &mut [Vec<u32>; DRAWS],
) {
    starts.iter_mut().for_each(Vec::clear);
    let (mut first, mut covered) = (0, [0; DRAWS]);
    for span in spans {
        let is_wanted = draws(span);
        for draw in (0..DRAWS).filter(|&draw| is_wanted[draw]) {
            while covered[draw] < span.end {
                let start = covered[draw].max(first);
                starts[draw].push(start);
                covered[draw] = start + batch;
            }
        }
        first = span.end;
    }
}
