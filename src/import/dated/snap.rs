//! Makes any segments meet at their ends alone, by snap rounding.
//!
//! Each end and each crossing makes its square of a grid *hot*, and each segment is led through the centres of the hot
//! squares that it passes. With exact arithmetic, no two of the pieces can then cross.

use glam::{DVec2, I64Vec2};

use crate::{
    Error, Result,
    import::seeding::segments::Segments,
    map::geometry::{Domain, boxes::Bounds},
};

const MAX_CROSSINGS: usize = 2_000_000;

pub(super) struct Snapped {
    /// The hot squares.
    pub points: Vec<I64Vec2>,
    /// The place of a segment, and two points in a row along it.
    pub pieces: Vec<(u32, [u32; 2])>,
}

/// The `segments` lie on a grid of `size` squares.
pub(super) fn snap(segments: &[[I64Vec2; 2]], size: DVec2) -> Result<Snapped> {
    let flat = |ends: &[I64Vec2; 2]| ends.map(|end| end.as_dvec2());
    let tree = Segments::new(Domain { size, wrap: false, margin: 0.0 }, segments.iter().map(flat).zip(0_u32..));
    let mut points = Vec::new();
    for (place, own) in (0..).zip(segments) {
        tree.search(Bounds::around(flat(own)), |_, other| {
            points.extend((other > place).then(|| crossing(*own, segments[other as usize])).flatten());
        });
        if points.len() > MAX_CROSSINGS {
            return Err(Error::Limit(format!(
                "the borders cross each other more than the limit of {MAX_CROSSINGS} times: simplify them"
            )));
        }
    }
    points.extend(segments.iter().flatten());
    points.sort_unstable_by_key(I64Vec2::to_array);
    points.dedup();

    let mut stops = Vec::new();
    for (number, &point) in (0_u32..).zip(&points) {
        tree.search(Bounds::around([point.as_dvec2()]), |_, place| {
            let [from, to] = segments[place as usize];
            stops.extend(passes([from, to], point).then(|| (place, (point - from).dot(to - from), number)));
        });
    }
    stops.sort_unstable();
    let pairs = stops.windows(2).filter(|pair| pair[0].0 == pair[1].0);
    Ok(Snapped { points, pieces: pairs.map(|pair| (pair[0].0, [pair[0].2, pair[1].2])).collect() })
}

/// The square in which two segments cross, unless they do so at an end.
fn crossing([from, to]: [I64Vec2; 2], [start, end]: [I64Vec2; 2]) -> Option<I64Vec2> {
    let (run, across) = (to - from, end - start);
    let whole = run.perp_dot(across);
    let shares = [across, run].map(|way| (start - from).perp_dot(way) * whole.signum());
    let (whole, is_within) = (whole.abs(), shares.iter().all(|share| (1..whole.abs()).contains(share)));
    is_within.then(|| from + (2 * run * shares[0] + whole).div_euclid(I64Vec2::splat(2 * whole)))
}

/// Whether the line through two points passes the square around `centre`, which has its lower sides and not its upper.
fn passes([from, to]: [I64Vec2; 2], centre: I64Vec2) -> bool {
    let run = to - from;
    let (off, reach) = (2 * run.perp_dot(centre - from), run.x.abs() + run.y.abs());
    // Through a corner, the line counts as if the square lay a hair to the west.
    off.abs() < reach || (off.abs() == reach && off.signum() != run.y.signum())
}
