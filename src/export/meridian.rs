//! Brings rings in degrees within 180° east and west, as RFC 7946 asks.

use glam::DVec2;

use crate::map::geometry::polygon::sides;

/// Cuts `rings`, which lie between the longitudes `west` and `east`, at the 180th meridian. If those are a lap apart,
/// the rings are joined there. `round` is how their points were rounded.
pub(super) fn rewrapped(
    rings: Vec<Vec<DVec2>>,
    [west, east]: [f64; 2],
    round: impl Fn(DVec2) -> DVec2,
) -> Vec<Vec<DVec2>> {
    if west >= -180.0 && east <= 180.0 {
        return rings;
    }
    let meridian = 360.0 * ((west + 180.0) / 360.0).floor() + 180.0;
    let is_on_cut = |point: DVec2| [west, meridian, east].contains(&point.x);
    // Each side, and the one that follows it. Those that start or end on a cut are listed, to be joined along it.
    let (mut kept, mut next, mut loose) = (Vec::<[DVec2; 2]>::new(), Vec::new(), [Vec::new(), Vec::new()]);
    for ring in &rings {
        let points = Vec::from_iter(sides(ring).flat_map(|(from, to)| {
            let [left, right] = if from.x < to.x { [from, to] } else { [to, from] };
            let crossing = || round(left.lerp(right, (meridian - left.x) / (right.x - left.x))).with_x(meridian);
            std::iter::once(from).chain((left.x < meridian && meridian < right.x).then(crossing))
        }));
        let first = kept.len();
        for (from, to) in sides(&points).filter(|(from, to)| from.x != to.x || !is_on_cut(*from)) {
            let shift = DVec2::X * (meridian + if from.x.max(to.x) > meridian { 180.0 } else { -180.0 });
            for (point, loose) in [from, to].into_iter().zip(&mut loose) {
                loose.extend(is_on_cut(point).then_some(kept.len()));
            }
            kept.push([from, to].map(|point| round(point - shift)));
        }
        next.extend((first + 1..kept.len()).chain([first]).take(kept.len() - first).map(Some));
    }
    // Along a cut, the stretches that close the rings do not overlap, so ends and starts pair off in order.
    for (end, loose) in loose.iter_mut().enumerate() {
        loose.sort_by(|&a, &b| {
            kept[a][end].x.total_cmp(&kept[b][end].x).then(kept[a][end].y.total_cmp(&kept[b][end].y))
        });
    }
    loose[0].iter().zip(&loose[1]).for_each(|(&start, &end)| next[end] = Some(start));
    let follow = |mut side: usize| {
        let mut ring = Vec::new();
        while let Some(following) = next[side].take() {
            ring.push(kept[side][0]);
            ring.extend(Some(kept[side][1]).filter(|&end| end != kept[following][0]));
            side = following;
        }
        ring
    };
    (0..kept.len()).map(follow).collect()
}
