//! Segments, polylines and rings in the plane.

use glam::DVec2;

/// Each corner of a ring, with the next.
pub(crate) fn sides<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// A ring's area, negative if it turns from y toward x.
pub(crate) fn signed_area(ring: &[DVec2]) -> f64 {
    sides(ring).map(|(from, to)| (from - ring[0]).perp_dot(to - ring[0])).sum::<f64>() / 2.0
}

/// The point between `from` and `to` that is nearest to `point`.
pub(crate) fn nearest_on_segment(point: DVec2, from: DVec2, to: DVec2) -> DVec2 {
    let run = to - from;
    from + run * ((point - from).dot(run) / run.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
}

pub(crate) fn distance_to_segment(point: DVec2, from: DVec2, to: DVec2) -> f64 {
    nearest_on_segment(point, from, to).distance(point)
}

pub(crate) fn distance_between_segments(a: [DVec2; 2], b: [DVec2; 2]) -> f64 {
    let parts = |[from, to]: [DVec2; 2], ends: [DVec2; 2]| {
        ends.map(|end| (to - from).perp_dot(end - from)).iter().product::<f64>() < 0.0
    };
    let gaps = [(a, b), (b, a)].map(|(ends, [from, to])| ends.map(|end| distance_to_segment(end, from, to)));
    if parts(a, b) && parts(b, a) { 0.0 } else { gaps.into_iter().flatten().fold(f64::INFINITY, f64::min) }
}

pub(crate) fn length(polyline: &[DVec2]) -> f64 {
    polyline.windows(2).map(|step| step[0].distance(step[1])).sum()
}

/// Where the segment from `from` to `to` crosses the level line at `y`, and which way.
pub(crate) fn crossing(from: DVec2, to: DVec2, y: f64) -> Option<(f64, i32)> {
    ((from.y <= y) != (to.y <= y))
        .then(|| (from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y), if to.y > from.y { 1 } else { -1 }))
}

/// Whether rings with these `crossings` of a level line wind around its point at `x`.
pub(crate) fn winds_around(crossings: impl IntoIterator<Item = (f64, i32)>, x: f64) -> bool {
    crossings.into_iter().filter(|crossing| crossing.0 > x).map(|crossing| crossing.1).sum::<i32>() != 0
}

/// The shares of the way along each of two lines at which they meet.
#[cfg(feature = "edit")]
pub(crate) fn meeting([from, to]: [DVec2; 2], [start, end]: [DVec2; 2]) -> [f64; 2] {
    let (run, other) = (to - from, end - start);
    [other, run].map(|way| (start - from).perp_dot(way) / run.perp_dot(other))
}

/// `line` without the points that it passes within `tolerance` of anyway. Its steps go the short way round.
#[cfg(any(feature = "edit", feature = "generate"))]
pub(crate) fn thinned(line: &[DVec2], tolerance: f64, domain: super::Domain) -> Vec<DVec2> {
    /// This bounds the work.
    const MOST_LEFT_OUT: usize = 64;
    let (mut kept, mut from) = (Vec::from_iter(line.first().copied()), 0);
    for to in 2..line.len() {
        let step = |place: usize| domain.shortest(line[place] - line[from]);
        let strays = |place: usize| distance_to_segment(step(place), DVec2::ZERO, step(to)) > tolerance;
        if to - from > MOST_LEFT_OUT || step(to).length() > domain.longest_step() || (from + 1..to).any(strays) {
            from = to - 1;
            kept.push(line[from]);
        }
    }
    kept.extend(line.last());
    kept
}

/// The part of `span`, on the line through `origin` along `direction`, that lies between `min` and `max`.
pub(crate) fn clip(origin: DVec2, direction: DVec2, mut span: [f64; 2], min: DVec2, max: DVec2) -> Option<[f64; 2]> {
    for axis in 0..2 {
        if direction[axis] != 0.0 {
            let [a, b] = [min, max].map(|side| (side[axis] - origin[axis]) / direction[axis]);
            span = [span[0].max(a.min(b)), span[1].min(a.max(b))];
        } else if !(min[axis]..=max[axis]).contains(&origin[axis]) {
            return None;
        }
    }
    (span[0] < span[1]).then_some(span)
}
