//! Joins loose pieces of border into lines, with none of the specks and kinks that rounding has left in them.

use glam::DVec2;

use crate::{
    edit::discs::strips::Strips,
    graph::clusters,
    map::geometry::{
        Domain,
        polygon::{distance_to_segment, sides, thinned},
        reach::Circle,
    },
};

pub(super) struct Line {
    /// Each is between the west and east edges, and a short way from the one before.
    pub points: Vec<DVec2>,
    /// The radius of the kept circle that each end is the centre of.
    pub pins: [Option<f64>; 2],
}

/// Points within `weld` of each other become one, and so do lines that run that near each other.
pub(super) fn join(pieces: &[[DVec2; 2]], pins: &[Circle], weld: f64, domain: Domain) -> Vec<Line> {
    let short = pieces.iter().flat_map(|&[from, to]| {
        let count = (from.distance(to) / domain.longest_step()).ceil().max(1.0);
        (0..count as u32).flat_map(move |part| [part, part + 1].map(|end| from.lerp(to, f64::from(end) / count)))
    });
    let points = Vec::from_iter(pins.iter().map(|pin| pin.centre).chain(short).map(|point| domain.wrapped(point)));
    let (strips, mut leaders) = (Strips::new(domain, points.iter().copied().zip(0..)), vec![None; points.len()]);
    for (place, &point) in points.iter().enumerate() {
        if leaders[place].is_none() {
            let near = strips.around(point, DVec2::splat(weld)).filter(|(step, _)| step.length() <= weld);
            near.for_each(|(_, other)| _ = leaders[other as usize].get_or_insert(place));
        }
    }
    let leader = |place: usize| leaders[place].unwrap_or(place);
    let (mut radii, mut linked) = (vec![None; points.len()], vec![Vec::new(); points.len()]);
    for (place, pin) in pins.iter().enumerate() {
        let radius: &mut Option<f64> = &mut radii[leader(place)];
        *radius = Some(radius.unwrap_or_default().max(pin.radius));
    }
    for [from, to] in (pins.len()..points.len()).step_by(2).map(|place| [leader(place), leader(place + 1)]) {
        let half = domain.shortest(points[to] - points[from]) / 2.0;
        let near = strips.around(domain.wrapped(points[from] + half), half.abs() + weld);
        let mut passed = Vec::from_iter(near.filter(|&(step, other)| {
            leader(other as usize) == other as usize
                && step.dot(half).abs() < half.length_squared()
                && distance_to_segment(step, -half, half) < weld
        }));
        passed.sort_by(|a, b| a.0.dot(half).total_cmp(&b.0.dot(half)));
        let mut a = from;
        for b in passed.into_iter().map(|(_, other)| other as usize).chain([to]) {
            if a != b && !linked[a].contains(&b) {
                linked[a].push(b);
                linked[b].push(a);
            }
            a = b;
        }
    }

    let is_end = Vec::from_iter(linked.iter().zip(&radii).map(|(links, pin)| links.len() != 2 || pin.is_some()));
    let mut lines = Vec::new();
    // What is left after the lines between ends is rings.
    for first in (0..points.len()).filter(|&place| is_end[place]).chain(0..points.len()) {
        while !linked[first].is_empty() {
            let (mut line, mut at) = (vec![points[first]], first);
            while let Some(next) = linked[at].pop() {
                linked[next].retain(|&other| other != at);
                line.push(points[next]);
                at = next;
                if is_end[at] {
                    break;
                }
            }
            // Else a border would get finer each time that it was seeded.
            lines.push(Line { points: thinned(&line, 0.4 * weld, domain), pins: [radii[first], radii[at]] });
        }
    }
    lines
}

/// For each side of each line, a number that it shares with those that it is known to enclose the same ground with.
/// `perp` of line `n` points to side `2n`.
pub(super) fn faces(lines: &[Line], domain: Domain) -> Vec<usize> {
    // Where lines meet: the point, the way out of it, and the side that `perp` of that points to.
    let mut ends = Vec::new();
    for (place, Line { points, pins }) in lines.iter().enumerate() {
        let last = points.len() - 1;
        for (end, [at, next]) in
            [[0, 1], [last, last - 1]].into_iter().enumerate().filter(|(end, _)| pins[*end].is_none())
        {
            let out = domain.shortest(points[next] - points[at]);
            ends.push((points[at].to_array().map(f64::to_bits), out.y.atan2(out.x), 2 * place + end));
        }
    }
    ends.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let junctions = ends.chunk_by(|a, b| a.0 == b.0).filter(|ends| ends.len() > 1);
    clusters(2 * lines.len(), junctions.flat_map(sides).map(|(end, next)| [end.2, next.2 ^ 1]))
}
