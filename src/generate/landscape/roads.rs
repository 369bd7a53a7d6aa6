//! Roads between neighbouring towns, by the easiest way. A road that is there already is the easiest.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap},
};

use fastrand::Rng;

use super::{
    curves,
    grid::Grid,
    survey::{Noise, Survey},
    towns::Town,
};
use crate::{PathKind, PathSpec};

/// In provinces' widths.
const LONGEST: f32 = 5.0;
/// A road is looked for among the ways that are at most this many times as long as the straight one.
const DETOUR: f32 = 1.9;
/// What a texel of road costs, where one of level ground costs about 1.5.
const ROAD_TOLL: f32 = 0.55;

/// The cells that a road leads to from each.
type Network = BTreeMap<usize, BTreeSet<usize>>;

pub(super) fn build(
    survey: &Survey<'_>,
    towns: &[Town],
    is_open: &Grid<bool>,
    [heights, rivers]: [&Grid<f32>; 2],
    rng: &mut Rng,
) -> Vec<PathSpec> {
    let (shape, going) = (is_open.shape, Noise::new(survey.shape, 0.55 * survey.span, 2, 0.7, rng));
    let banks = rivers.clone().blurred(2.0);
    let tolls = shape.fill(|cell| {
        let centre = shape.centre(cell);
        let is_shore = || shape.around(cell).iter().any(|&(next, _)| !is_open[next]);
        is_open[cell].then(|| {
            let ground = 1.5 + 1.5 * going.at(centre) + 9.0 * banks.at(centre) + f32::from(u8::from(is_shore()));
            (ground.max(0.6), heights.at(centre))
        })
    });
    let mut network = Network::new();
    for [from, to] in neighbours(towns, is_open, LONGEST * survey.span) {
        for step in way(from, to, &tolls, &network).unwrap_or_default().windows(2) {
            network.entry(step[0]).or_default().insert(step[1]);
            network.entry(step[1]).or_default().insert(step[0]);
        }
    }

    let forks = network.iter().filter(|(_, onward)| onward.len() != 2).map(|(&cell, _)| cell);
    let (stops, mut roads) = (BTreeSet::from_iter(forks.chain(towns.iter().map(|town| town.cell))), Vec::new());
    for &stop in &stops {
        while let Some(cells) = take_stretch(&mut network, stop, &stops) {
            let mut points = curves::halved(&curves::through(shape, &cells));
            curves::relax(&mut points, 8);
            let points = curves::thinned(&points).into_iter().map(|point| survey.on_map(point)).collect();
            roads.push(PathSpec { kind: PathKind::Road, name: None, points });
        }
    }
    roads
}

/// Removes a road that leads from the cell `from` to the next of `stops`, if one is left.
fn take_stretch(network: &mut Network, from: usize, stops: &BTreeSet<usize>) -> Option<Vec<usize>> {
    let (mut cells, mut here) = (vec![from], from);
    while cells.len() == 1 || !stops.contains(&here) {
        let next = network.get_mut(&here)?.pop_first()?;
        network.get_mut(&next)?.remove(&here);
        cells.push(next);
        here = next;
    }
    Some(cells)
}

/// The cells of the pairs of towns that have no third well between them, the nearest pair first.
fn neighbours(towns: &[Town], is_open: &Grid<bool>, longest: f32) -> Vec<[usize; 2]> {
    let shape = is_open.shape;
    let centres = Vec::from_iter(towns.iter().map(|town| shape.centre(town.cell)));
    let gap = |a: usize, b: usize| shape.shortest(centres[a] - centres[b]).length();
    let mut pairs = Vec::new();
    for a in 0..towns.len() {
        let near = Vec::from_iter((0..towns.len()).filter(|&b| b != a && gap(a, b) < longest));
        let is_direct = |b: usize| near.iter().all(|&c| c == b || gap(a, c).max(gap(c, b)) > 0.94 * gap(a, b));
        let direct = near.iter().filter(|&&b| a < b && is_direct(b));
        pairs.extend(direct.map(|&b| (gap(a, b).to_bits(), [towns[a].cell, towns[b].cell])));
    }
    pairs.sort_unstable();
    pairs.into_iter().map(|pair| pair.1).collect()
}

/// `tolls` has the cost of a texel and the height, wherever a road can go.
fn way(from: usize, to: usize, tolls: &Grid<Option<(f32, f32)>>, network: &Network) -> Option<Vec<usize>> {
    let shape = tolls.shape;
    let gap = |a: usize, b: usize| shape.shortest(shape.centre(a) - shape.centre(b)).length();
    let (mut queue, mut came_from) = (BinaryHeap::from([Reverse((0_u32, from, from))]), HashMap::new());
    let (mut offers, longest) = (HashMap::new(), DETOUR * gap(from, to));
    while let Some(Reverse((cost, cell, last))) = queue.pop() {
        if *came_from.entry(cell).or_insert(last) != last {
            continue;
        }
        if cell == to {
            return Some(std::iter::successors(Some(to), |cell| (*cell != from).then(|| came_from[cell])).collect());
        }
        let (height, roads) = (tolls[cell]?.1, network.get(&cell));
        for (next, length) in shape.around(cell) {
            let Some((toll, next_height)) = tolls[next] else { continue };
            let is_road = roads.is_some_and(|roads| roads.contains(&next));
            let step = if is_road { ROAD_TOLL * length } else { toll * length + 14.0 * (next_height - height).abs() };
            let offer = cost + (16.0 * step) as u32;
            if offers.get(&next).is_none_or(|&known| offer < known) && gap(from, next) + gap(next, to) < longest {
                offers.insert(next, offer);
                queue.push(Reverse((offer, next, cell)));
            }
        }
    }
    None
}
