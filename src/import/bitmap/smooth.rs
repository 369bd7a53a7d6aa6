//! Turns staircases into smooth lines with few vertices.
//!
//! Each crack has a *gate*: the stretch between the centres of the two pixels that it separates. A line that goes
//! through every gate leaves every pixel in its province.

use std::collections::HashMap;

use glam::{DMat2, DVec2, IVec2};

use super::{LEAST_PX, trace::Trace};
use crate::import::seeding::{Chain, NONE};

/// A vertex keeps well within its gate. A straight line has to be let graze the centres of the pixels at its steps.
const HALF_GATE: f64 = 0.5 - LEAST_PX;
const HALF_WIDE_GATE: f64 = 0.494;
/// Two straight runs this long meet at a true corner, which stays sharp.
const CORNER_RUN: usize = 3;
const MAX_BLURS: usize = 14;
/// How far, on average, a line may bulge from the segment that stands for it.
const MOST_BULGE: f64 = 0.085;
const LONGEST_RUN: usize = 400;
/// A junction moves toward where the lines through this many cracks of each trace would meet.
const JUNCTION_CRACKS: usize = 8;

pub(super) fn smooth(traces: &[Trace], size: IVec2, wrap: bool) -> Vec<Chain> {
    let junctions = place_junctions(traces, size, wrap);
    let chain = |trace: &Trace| {
        let place = |corner: IVec2| junctions.get(&corner).copied().unwrap_or(corner.as_dvec2());
        let mut corners = trace.corners.clone();
        let is_edge = trace.sides.contains(&NONE);
        if let Some(&first) = true_corners(&corners, is_edge).first().filter(|_| trace.is_ring) {
            corners = [&corners[first..], &corners[1..=first]].concat();
        }
        let breaks: Vec<usize> =
            [0].into_iter().chain(true_corners(&corners, is_edge)).chain([corners.len() - 1]).collect();
        if trace.is_ring && breaks.len() == 2 && corners == trace.corners {
            return Chain { points: fit(&corners, None), sides: trace.sides };
        }
        let mut points = vec![place(corners[0])];
        for piece in breaks.windows(2).map(|ends| &corners[ends[0]..=ends[1]]) {
            let ends = [place(piece[0]), place(piece[piece.len() - 1])];
            points.extend(if is_edge { vec![ends[1]] } else { fit(piece, Some(ends)).split_off(1) });
        }
        Chain { points, sides: trace.sides }
    };
    traces.iter().map(chain).collect()
}

/// The places in `corners` of the turns that stay sharp. Along the bitmap's edge, all do.
fn true_corners(corners: &[IVec2], is_edge: bool) -> Vec<usize> {
    let steps: Vec<IVec2> = corners.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let runs: Vec<usize> = steps.chunk_by(|a, b| a == b).map(<[IVec2]>::len).collect();
    let turns = runs.windows(2).scan(0, |place, pair| {
        *place += pair[0];
        Some((is_edge || pair[0].min(pair[1]) >= CORNER_RUN).then_some(*place))
    });
    turns.flatten().collect()
}

/// A junction may go anywhere between the centres of the four pixels around it.
fn place_junctions(traces: &[Trace], size: IVec2, wrap: bool) -> HashMap<IVec2, DVec2> {
    let mut pulls = HashMap::<IVec2, (DMat2, DVec2)>::new();
    for corners in
        traces.iter().filter(|trace| !trace.is_ring && !trace.sides.contains(&NONE)).map(|trace| &trace.corners)
    {
        let count = corners.len().min(JUNCTION_CRACKS + 1);
        for start in [corners[..count].to_vec(), corners.iter().rev().take(count).copied().collect()] {
            let start = &start[..=true_corners(&start, false).first().copied().unwrap_or(count - 1)];
            let middles: Vec<DVec2> =
                start.windows(2).map(|pair| (pair[0] + pair[1] - 2 * start[0]).as_dvec2() / 2.0).collect();
            let mean = |points: &[DVec2]| points.iter().sum::<DVec2>() / points.len().max(1) as f64;
            let (near, far) = middles.split_at(middles.len() / 2);
            let normal = (mean(far) - mean(near)).perp().normalize_or_zero();
            let (matrix, pull) = pulls.entry(start[0]).or_insert((DMat2::IDENTITY * 0.3, DVec2::ZERO));
            *matrix += DMat2::from_cols(normal * normal.x, normal * normal.y);
            *pull += normal * normal.dot(mean(&middles));
        }
    }
    let place = |(corner, (matrix, pull)): (IVec2, (DMat2, DVec2))| {
        let is_on_edge = corner.cmpeq(IVec2::ZERO) | corner.cmpeq(size);
        let shift = (matrix.inverse() * pull).clamp(DVec2::splat(-0.3), DVec2::splat(0.3));
        // The two sides of the seam have to agree.
        let shift = if wrap && is_on_edge.x { DVec2::ZERO } else { DVec2::select(is_on_edge, DVec2::ZERO, shift) };
        (corner, corner.as_dvec2() + shift)
    };
    pulls.into_iter().map(place).collect()
}

/// A line through the gates of the cracks between `corners`, from one of `ends` to the other, or else round a ring.
fn fit(corners: &[IVec2], ends: Option<[DVec2; 2]>) -> Vec<DVec2> {
    let cracks =
        corners.windows(2).map(|pair| ((pair[0] + pair[1]).as_dvec2() / 2.0, (pair[1] - pair[0]).perp().as_dvec2()));
    let [first, last] = [0, 1].map(|end| ends.map(|ends| (ends[end], DVec2::ZERO)));
    let mut gates: Vec<(DVec2, DVec2)> = first.into_iter().chain(cracks).chain(last).collect();
    let count = gates.len();
    let beside = |at: usize| {
        if ends.is_some() {
            [at.saturating_sub(1), (at + 1).min(count - 1)]
        } else {
            [(at + count - 1) % count, (at + 1) % count]
        }
    };
    let blur = |mut points: Vec<DVec2>| {
        for _ in 0..(count * count / 60).min(MAX_BLURS) {
            let mean = |at: usize| {
                if gates[at].1 == DVec2::ZERO {
                    points[at]
                } else {
                    (points[beside(at)[0]] + points[beside(at)[1]] + 2.0 * points[at]) / 4.0
                }
            };
            points = (0..count).map(mean).collect();
        }
        points
    };
    // Adding back what a second blur takes keeps curves from shrinking.
    let slopes = first.map(|_| 0.0).into_iter().chain(slopes(corners)).chain([0.0]);
    let once = blur(gates.iter().zip(slopes).map(|(&(middle, across), rise)| middle + across * rise).collect());
    let curve: Vec<DVec2> = once.iter().zip(blur(once.clone())).map(|(once, twice)| 2.0 * *once - twice).collect();
    let through_gate = |at: usize| {
        let (middle, across) = gates[at];
        let normal = (curve[beside(at)[1]] - curve[beside(at)[0]]).perp().normalize_or_zero();
        middle + across * ((curve[at] - middle).dot(normal) / across.dot(normal).max(0.4)).clamp(-HALF_GATE, HALF_GATE)
    };
    let mut points: Vec<DVec2> = (0..count).map(through_gate).collect();
    if ends.is_none() {
        points.push(points[0]);
        gates.push(gates[0]);
    }
    let kept = std::iter::successors(Some(0), |&from| {
        (from + 1 < points.len()).then(|| from + farthest(&points[from..], &gates[from..]))
    });
    kept.map(|at| points[at]).collect()
}

/// How far across its gate each crack lies, if the long treads of a staircase are taken to slope from step to step.
/// No blur is wide enough to do that for a line that is nearly level.
fn slopes(corners: &[IVec2]) -> Vec<f64> {
    let steps: Vec<IVec2> = corners.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let runs: Vec<&[IVec2]> = steps.chunk_by(|a, b| a == b).collect();
    let rises = |at: usize| {
        let (run, beside) = (runs[at], |away: isize| runs.get(at.wrapping_add_signed(away)));
        let (length, riser) = (run.len() as f64, |away| {
            beside(away).map(|next| if next.len() == 1 { next[0].dot(run[0].perp()) } else { 0 })
        });
        let span = |away| beside(away).map_or(length, |tread| length.max(tread.len() as f64));
        // Which way it rises, where it passes the middle of its gates, and over what length.
        let (way, middle, span) = match (riser(-1), riser(1)) {
            _ if run.len() < 2 * CORNER_RUN => (0, 0.0, 1.0),
            (Some(before), Some(after)) if before == after => (before, length / 2.0, length),
            (Some(before), None) => (before, span(-2) / 2.0, span(-2)),
            (None, Some(after)) => (after, length - span(2) / 2.0, span(2)),
            _ => (0, 0.0, 1.0),
        };
        (0..run.len()).map(move |crack| f64::from(way) * (crack as f64 + 0.5 - middle) / span)
    };
    (0..runs.len()).flat_map(rises).collect()
}

/// The last of `points` that one segment from the first can reach, through the gates between and without a bulge.
fn farthest(points: &[DVec2], gates: &[(DVec2, DVec2)]) -> usize {
    let (mut best, mut cone, mut sum) = (1, None::<[DVec2; 2]>, DVec2::ZERO);
    for at in 2..points.len().min(LONGEST_RUN) {
        let (middle, across) = gates[at - 1];
        let posts = [-HALF_WIDE_GATE, HALF_WIDE_GATE].map(|side| middle + across * side - points[0]);
        let [low, high] = cone.get_or_insert(posts);
        *low = if low.perp_dot(posts[0]) > 0.0 { posts[0] } else { *low };
        *high = if high.perp_dot(posts[1]) < 0.0 { posts[1] } else { *high };
        if low.perp_dot(*high) < 0.0 || posts[0].perp_dot(posts[1]) <= 0.0 {
            break;
        }
        sum += points[at - 1] - points[0];
        let run = points[at] - points[0];
        let is_through =
            low.perp_dot(run) >= 0.0 && high.perp_dot(run) <= 0.0 && (run - posts[0]).perp_dot(across) > 0.0;
        if is_through && run.perp_dot(sum).abs() < MOST_BULGE * run.length() * at as f64 {
            best = at;
        }
    }
    best
}
