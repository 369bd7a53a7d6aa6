//! Gives each point of the chains the coarsest level of detail that has it.
//!
//! Douglas-Peucker proposes each level. Then, from the finest up, a shortcut is refused if it would pass over any other
//! point. So no chain comes to cross another, or to leave an island on its other side.

use std::ops::Range;

use glam::DVec2;

use super::trace::Chain;
use crate::map::geometry::{
    boxes::{Bounds, BoxTree},
    polygon::{crossing, distance_to_segment, winds_around},
};

/// A level of detail. Level `n` is for about 2ⁿ map units a pixel.
pub(crate) type Level = i8;

const POINTS_PER_BOX: usize = 8;

/// How far a level strays from the true border: a quarter of one of its pixels.
pub(crate) fn tolerance(level: Level) -> f64 {
    0.25 * f64::from(level).exp2()
}

/// No level whose tolerance is under `tolerances` leaves anything out, and those above them are all alike. The
/// first points keep the levels that are `known`.
pub(super) fn levels(chains: &[Chain], points: &[DVec2], known: &[Level], tolerances: Range<f64>) -> Vec<Level> {
    let mut errors = vec![f32::INFINITY; points.len()];
    let mut ends: Vec<[u32; 2]> = chains.iter().map(junctions).collect();
    ends.sort_unstable();
    for chain in chains.iter().filter(|chain| chain.points.start >= known.len()) {
        // Two chains between the same junctions would close up, and a ring needs three corners.
        let first = ends.partition_point(|&other| other < junctions(chain));
        let is_twin = ends.get(first + 1) == Some(&junctions(chain));
        let kept = if chain.junctions[0] == chain.junctions[1] { 2 } else { u32::from(is_twin) };
        rank(points, chain.points.clone(), kept, &mut errors);
    }
    let level = |error: f64| (error / tolerance(0)).log2().floor() as Level;
    let coarsest = level(tolerances.end);
    let mut levels: Vec<Level> = errors.iter().map(|&error| level(f64::from(error).max(tolerances.start))).collect();
    levels[..known.len()].copy_from_slice(known);

    let mut alive: Vec<u32> = (0..points.len() as u32).collect();
    while let Some(level) = alive.iter().map(|&at| levels[at as usize]).min().filter(|&level| level < coarsest) {
        let point = |&at: &u32| points[at as usize];
        let tree =
            BoxTree::new(alive.chunks(POINTS_PER_BOX).map(|some| Bounds::around(some.iter().map(point))).collect());
        let mut shortcuts: Vec<Range<usize>> = Vec::new();
        let mut from = 0;
        for (place, &at) in alive.iter().enumerate().filter(|(_, at)| levels[**at as usize] > level) {
            shortcuts.extend((place > from + 1 && at as usize > known.len()).then_some(from..place));
            from = place;
        }
        while let Some(shortcut) = shortcuts.pop() {
            if !passes_over_any(points, &alive, &tree, &shortcut, tolerance(level + 1)) {
                continue;
            }
            let spanned = shortcut.start + 1..shortcut.end;
            let Some(kept) = spanned.max_by_key(|&place| errors[alive[place] as usize].to_bits()) else { continue };
            levels[alive[kept] as usize] = level + 1;
            shortcuts.extend([shortcut.start..kept, kept..shortcut.end].into_iter().filter(|part| part.len() > 1));
        }
        alive.retain(|&at| levels[at as usize] > level);
    }
    alive.into_iter().for_each(|at| levels[at as usize] = Level::MAX);
    levels
}

fn junctions(chain: &Chain) -> [u32; 2] {
    let [from, to] = chain.junctions;
    [from.min(to), from.max(to)]
}

/// Sets how far the polyline would stray without each inner point. The first `kept` splits are never undone.
fn rank(points: &[DVec2], span: Range<usize>, kept: u32, errors: &mut [f32]) {
    let mut pending = vec![(span.start, span.end - 1, f32::INFINITY, kept)];
    while let Some((from, to, above, kept)) = pending.pop() {
        let inner = from + 1..to;
        for at in inner.clone() {
            errors[at] = distance_to_segment(points[at], points[from], points[to]) as f32;
        }
        let most = errors[inner.clone()].iter().copied().fold(0.0, f32::max);
        // Of those that are nearly the farthest, the middlemost keeps a zigzag from taking quadratic time.
        let Some(split) = inner.filter(|&at| errors[at] >= 0.9 * most).min_by_key(|at| at.abs_diff((from + to) / 2))
        else {
            continue;
        };
        errors[split] = if kept > 0 { f32::INFINITY } else { most.min(above) };
        let halves = [(from, split), (split, to)].into_iter().filter(|(from, to)| to - from > 1);
        pending.extend(halves.map(|(from, to)| (from, to, errors[split], kept.saturating_sub(1))));
    }
}

/// Whether going straight from the first of `shortcut` to its end, both places in `alive`, passes or grazes a point.
fn passes_over_any(points: &[DVec2], alive: &[u32], tree: &BoxTree, shortcut: &Range<usize>, tolerance: f64) -> bool {
    let ring = || alive[shortcut.start..=shortcut.end].iter().map(|&at| points[at as usize]);
    let ([from, to], graze) =
        ([shortcut.start, shortcut.end].map(|place| points[alive[place] as usize]), tolerance / 64.0);
    let crossings = |y: f64| ring().zip(ring().skip(1).chain([from])).filter_map(move |(a, b)| crossing(a, b, y));
    let region = Bounds::around(ring()).grown(graze);
    let is_in_the_way = |place: usize| {
        let point = points[alive[place] as usize];
        if (shortcut.start..=shortcut.end).contains(&place) || !region.touches(Bounds { min: point, max: point }) {
            return false;
        }
        let (distance, from_ends) =
            (distance_to_segment(point, from, to), point.distance(from).min(point.distance(to)));
        from_ends > 0.0
            && distance < 2.0 * tolerance
            && ((distance < graze && from_ends > 4.0 * graze) || winds_around(crossings(point.y), point.x))
    };
    let places = |leaf: usize| leaf * POINTS_PER_BOX..((leaf + 1) * POINTS_PER_BOX).min(alive.len());
    tree.any(|bounds| bounds.touches(region), |leaf| places(leaf).any(is_in_the_way))
}
