//! Which way round the globe a ring's edges go.

use glam::DVec2;

use crate::map::geometry::polygon::sides;

/// A step across the 180th meridian that is shorter than this many degrees is surely meant as one.
const CROSSING: f64 = 90.0;
const SAME: f64 = 1e-6;

/// The ring with no jump at the 180th meridian. One that goes round a pole is closed over it.
pub(super) fn unwound(ring: &[DVec2]) -> Vec<DVec2> {
    let mut ring = ring.to_vec();
    ring.dedup();
    if ring.len() > 1 && ring.first() == ring.last() {
        ring.pop();
    }
    let mut lap = 0.0;
    for (turn, point) in turns(&ring).into_iter().zip(&mut ring) {
        point.x += lap;
        lap += turn;
    }
    if let (true, Some(&first)) = (lap != 0.0, ring.first()) {
        let pole = 90_f64.copysign(ring.iter().map(|point| point.y).sum());
        ring.extend([first + DVec2::X * lap, DVec2::new(first.x + lap, pole), DVec2::new(first.x, pole)]);
    }
    ring
}

/// The degrees to add after each edge: a whole turn where it crosses the meridian.
fn turns(ring: &[DVec2]) -> Vec<f64> {
    let steps: Vec<f64> = sides(ring).map(|(from, to)| to.x - from.x).collect();
    let is_whole = |step: f64| (step.abs() - 360.0).abs() < SAME;
    // Long edges are as they are written, unless the other way round is short, or as short as the ring's other edges.
    let lengths = || steps.iter().filter(|&&step| !is_whole(step)).map(|step| step.abs());
    let usual = lengths().filter(|&length| length <= 180.0).fold(CROSSING - 2.0 * SAME, f64::max);
    let crosses = lengths().any(|length| length > 180.0 && 360.0 - length < usual + SAME);
    let turn =
        |&step: &f64| if is_whole(step) || (crosses && step.abs() > 180.0) { -360_f64.copysign(step) } else { 0.0 };
    let stitched: Vec<f64> = steps.iter().map(turn).collect();

    // A step from 180° to -180° has no length in a ring that is stitched across the meridian. In one that was cut along
    // the meridian, it really does run from one edge of the world to the other.
    let is_along = |at: usize| steps[at % steps.len()].abs() < SAME;
    let spans_world = |at: usize| is_whole(steps[at]) && (is_along(at + 1) || is_along(at + steps.len() - 1));
    let cut: Vec<f64> = (0..steps.len()).map(|at| if spans_world(at) { 0.0 } else { stitched[at] }).collect();
    let closes = |turns: &[f64]| turns.iter().sum::<f64>() == 0.0;
    let reaches = |way: f64| ring.iter().any(|point| (SAME..180.0 - SAME).contains(&(point.x * way)));
    if closes(&stitched) && (!closes(&cut) || (reaches(1.0) && reaches(-1.0))) { stitched } else { cut }
}

/// The west and east of all that the widest gap between `rings` leaves.
pub(super) fn longitudes(rings: impl Iterator<Item = Vec<DVec2>>) -> (f64, f64) {
    let span = |ring: Vec<DVec2>| {
        let (west, east) =
            ring.iter().fold((f64::MAX, f64::MIN), |(west, east), point| (west.min(point.x), east.max(point.x)));
        (west <= east).then(|| ((west + 180.0).rem_euclid(360.0) - 180.0, east - west))
    };
    let mut spans: Vec<(f64, f64)> = rings.filter_map(span).collect();
    spans.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut reached, mut widest) =
        (spans.iter().map(|(west, length)| west + length - 360.0).fold(f64::MIN, f64::max), (0.0, -180.0));
    for (west, length) in spans {
        widest = if west - reached > widest.0 { (west - reached, west) } else { widest };
        reached = reached.max(west + length);
    }
    (widest.1, widest.1 + 360.0 - widest.0)
}
