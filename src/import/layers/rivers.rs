//! Lines, as rivers that run to the sea.
//!
//! A search spreads upstream from the sea, along the lines and over the gaps between them. A gap costs far more than
//! any length of river, so each network drains by whichever end comes closest to the sea, or to a river that does.
//! Far from the sea, it ends in a lake, or else where its lines end as they are drawn.

use std::{cmp::Reverse, collections::BinaryHeap};

use glam::DVec2;

use super::{Layer, ground::Ground, name_of, shortened};
use crate::{
    Kind, PathKind, PathSpec, Result,
    import::{refusal, seeding::segments::Segments},
    limits,
    map::geometry::polygon::thinned,
};

/// As shares of the map's size: ends this near touch, a mouth is drawn on over a gap this wide, and a river may still
/// drain into one this far off.
const TOUCH: f64 = 1.0 / 8000.0;
const BRIDGE: f64 = 1.0 / 1000.0;
const FAR: f64 = 1.0 / 600.0;
/// What counts as a gap of this share: a lake with no way out, a line's last point in dry land, and its first.
const LAKE_END: f64 = 1.0 / 300.0;
const DRY_ENDS: [f64; 2] = [1.0 / 200.0, 1.0 / 100.0];
/// Where canals give water two ways to the sea, one against its lines' direction counts as so many times as long.
const AGAINST_COST: f64 = 8.0;
/// A gap costs as much as a river this many times as long.
const GAP_COST: f64 = 1e4;
/// Crossing a lake costs as much as a river of this share, so that a line through the lake is the way, and is turned.
const LAKE_TOLL: f64 = 0.5;
/// An end looks at this many segments near it, and as many farther off, and may drain into so many of their lines.
const MAX_SEGMENTS: usize = 512;
const MAX_OUTLETS: usize = 6;

/// A way for water to come from the node `from`, and the point that a river which goes that way is drawn on to.
struct Inflow {
    from: usize,
    cost: f64,
    bridge: Option<DVec2>,
}

pub(super) fn lay(layer: &Layer, ground: &Ground<'_>, tolerance: f64) -> Result<Vec<PathSpec>> {
    let (domain, mut lines, mut names) = (ground.domain, Vec::new(), Vec::new());
    for feature in &layer.features {
        let parts = feature.lines.iter().flat_map(|line| layer.frame.place_line(line));
        lines.extend(parts.map(|part| thinned(&part, tolerance / 2.0, domain)));
        names.resize(lines.len(), name_of(feature));
    }
    if lines.is_empty() {
        return Err(layer.astray());
    } else if lines.iter().map(Vec::len).sum::<usize>() > limits::PATH_POINTS {
        return Err(refusal(&layer.name, format!("it has more than the limit of {} points", limits::PATH_POINTS)));
    }
    let (mut rest, mut paths) = (&drain(&inflows(&lines, ground))[..], Vec::new());
    for (line, name) in lines.iter().zip(names) {
        let drains = rest.split_off(..line.len()).unwrap_or_default();
        let cost = |at: &usize| drains[*at].0.to_bits();
        // A line that is drawn from one source to another is two rivers.
        let mouth = (0..line.len()).min_by_key(cost).unwrap_or_default();
        let last = line.len() - 1;
        let is_end = |end: usize| drains[end].0 - drains[mouth].0 < LAKE_END * domain.size.max_element();
        let mouth = [last, 0].into_iter().filter(|&end| is_end(end)).min_by_key(cost).unwrap_or(mouth);
        for part in [line[..=mouth].to_vec(), line[mouth..].iter().rev().copied().collect()] {
            let bridge = drains[mouth].1.filter(|_| part.len() > 1);
            let mut points = Vec::from_iter(part.into_iter().chain(bridge).map(|point| shortened(point, domain)));
            points.dedup();
            paths.extend((points.len() > 1).then(|| PathSpec { kind: PathKind::River, name: name.clone(), points }));
        }
    }
    Ok(paths)
}

/// What flows into each node. The nodes are the points of `lines`, then the provinces, for the lakes, and last the sea.
fn inflows(lines: &[Vec<DVec2>], ground: &Ground<'_>) -> Vec<Vec<Inflow>> {
    let (domain, size) = (ground.domain, ground.domain.size.max_element());
    let points =
        Vec::from_iter(lines.iter().enumerate().flat_map(|(line, points)| points.iter().map(move |&at| (line, at))));
    let sea = points.len() + ground.provinces.len();
    let mut inflows = Vec::from_iter((0..=sea).map(|_| Vec::new()));
    let steps = (1..points.len()).filter(|&node| points[node - 1].0 == points[node].0);
    let run = |node: usize| domain.shortest(points[node].1 - points[node - 1].1);
    for node in steps.clone() {
        inflows[node].push(Inflow { from: node - 1, cost: run(node).length(), bridge: None });
        inflows[node - 1].push(Inflow { from: node, cost: AGAINST_COST * run(node).length(), bridge: None });
    }
    let segments = Segments::new(domain, steps.map(|node| ([points[node].1 - run(node), points[node].1], node)));

    let is_inner = |node: usize| node > 0 && points.get(node + 1).is_some_and(|next| next.0 == points[node - 1].0);
    for (end, &(line, point)) in points.iter().enumerate().filter(|(node, _)| !is_inner(*node)) {
        // `slack` is the share of the map that is no gap at all.
        let mut join = |to: usize, step: DVec2, slack: f64| {
            let gap = (step.length() - slack * size).max(0.0);
            let bridge = (step != DVec2::ZERO && step.length() < BRIDGE * size).then_some(point + step);
            let toll = if (points.len()..sea).contains(&to) { LAKE_TOLL * size } else { 0.0 };
            inflows[to].push(Inflow { from: end, cost: gap * GAP_COST + toll + step.length(), bridge });
            if gap == 0.0 && to != sea {
                inflows[end].push(Inflow { from: to, cost: step.length(), bridge: None });
            }
        };
        let mut near = Vec::new();
        for (reach, most) in [(TOUCH, MAX_SEGMENTS), (FAR, 2 * MAX_SEGMENTS)] {
            segments.near(point, reach * size, |step, node| {
                near.extend((points[node].0 != line).then_some((step, node)));
                near.len() >= most
            });
        }
        near.sort_by_key(|(step, node)| (points[*node].0, step.length().to_bits()));
        near.dedup_by_key(|(_, node)| points[*node].0);
        near.sort_by_key(|(step, _)| step.length().to_bits());
        let is_last = points.get(end + 1).is_none_or(|next| next.0 != line);
        let is_loose = near.first().is_none_or(|(step, _)| step.length() > TOUCH * size);
        let dry_end = DRY_ENDS[usize::from(!(is_last && is_loose))] * size;
        for (step, node) in near.into_iter().take(MAX_OUTLETS) {
            let distance = |node: &usize| domain.shortest(points[*node].1 - point).length().to_bits();
            join(std::cmp::min_by_key(node - 1, node, distance), step, TOUCH);
        }

        let (kind, here) = (ground.kind_at(point), ground.geometry.province_at(point));
        let lake = here.filter(|_| kind == Kind::Lake).map(|lake| (DVec2::ZERO, lake));
        let shore = || ground.shores.nearest(point, FAR * size).map(|(step, (_, lake))| (step, lake));
        if let Some((step, lake)) = lake.or_else(shore) {
            join(points.len() + lake.index(), step, TOUCH);
        }
        let coast = || ground.coasts.nearest(point, dry_end).map(|(step, _)| step);
        let step = (kind == Kind::Sea).then_some(DVec2::ZERO).or_else(coast);
        join(sea, step.unwrap_or(DVec2::X * dry_end), 2.0 * TOUCH);
    }
    let lakes = (points.len()..sea).map(|from| Inflow { from, cost: LAKE_END * size * GAP_COST, bridge: None });
    inflows[sea].extend(lakes);
    inflows
}

/// For each node, the cost of its way to the last, and the bridge that the way begins with.
fn drain(inflows: &[Vec<Inflow>]) -> Vec<(f64, Option<DVec2>)> {
    let (sea, mut drains) = (inflows.len() - 1, vec![(f64::MAX, None); inflows.len()]);
    drains[sea].0 = 0.0;
    let mut queue = BinaryHeap::from([Reverse((0, sea))]);
    while let Some(Reverse((bits, node))) = queue.pop() {
        if bits != drains[node].0.to_bits() {
            continue;
        }
        for inflow in &inflows[node] {
            let cost = f64::from_bits(bits) + inflow.cost;
            if cost < drains[inflow.from].0 {
                drains[inflow.from] = (cost, inflow.bridge);
                queue.push(Reverse((cost.to_bits(), inflow.from)));
            }
        }
    }
    drains
}
