//! Cuts two sets of lines where they cross, so that they meet at their ends alone.

use glam::DVec2;

use super::segments::Segments;
use crate::map::geometry::{Domain, boxes::Bounds, polygon::meeting};

pub(super) type Line = Vec<DVec2>;

/// A line's place, its segment's, and a point of that.
pub(super) type Cut = ((usize, usize), DVec2);

/// Where each of the two is crossed by the other.
pub(super) fn crossings(domain: Domain, [many, few]: [&[Line]; 2]) -> [Vec<Cut>; 2] {
    let (others, mut cuts) = (Segments::new(domain, segments(few)), [Vec::new(), Vec::new()]);
    for ([from, to], own) in segments(many) {
        others.search(Bounds::around([from, to]), |[start, end], other| {
            let shares = meeting([from, to], [start, end]);
            if shares.iter().all(|share| (0.0..=1.0).contains(share)) {
                let crossing = from + (to - from) * shares[0];
                // Where the two share a vertex, rounding must not make another beside it.
                let is_it = |end: &DVec2| end.distance(crossing) < 1e-9 * domain.size.max_element();
                let point = [from, to, start, end].into_iter().find(is_it).unwrap_or(crossing);
                cuts[0].push((own, point));
                cuts[1].push((other, point));
            }
        });
    }
    cuts
}

fn segments(lines: &[Line]) -> impl Iterator<Item = ([DVec2; 2], (usize, usize))> {
    let lines = lines.iter().enumerate();
    lines.flat_map(|(line, points)| (1..points.len()).map(move |at| ([points[at - 1], points[at]], (line, at))))
}

/// `lines`, parted at `cuts`, and without each stretch between two points that `is_kept` refuses.
pub(super) fn pieces(lines: &[Line], mut cuts: Vec<Cut>, is_kept: impl Fn(DVec2, DVec2) -> bool) -> Vec<Line> {
    let along = |&((line, at), point): &Cut| ((line, at), lines[line][at - 1].distance(point).to_bits());
    cuts.sort_by_key(along);
    let (mut cuts, mut pieces, mut goes_on) = (cuts.into_iter().peekable(), Vec::<Line>::new(), false);
    for ([mut from, end], own) in segments(lines) {
        goes_on &= own.1 > 1;
        let stops = std::iter::from_fn(|| cuts.next_if(|cut| cut.0 == own).map(|cut| (cut.1, true)));
        for (to, is_cut) in stops.chain([(end, false)]) {
            if from != to {
                let is_kept = is_kept(from, to);
                match pieces.last_mut().filter(|_| goes_on) {
                    _ if !is_kept => {}
                    Some(piece) => piece.push(to),
                    None => pieces.push(vec![from, to]),
                }
                goes_on = is_kept;
            }
            (from, goes_on) = (to, goes_on && !is_cut);
        }
    }
    pieces
}
