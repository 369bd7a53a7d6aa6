//! Colours that borders were drawn in, which are no provinces.

use std::collections::{BTreeSet, HashMap, HashSet};

use glam::IVec2;

use super::pixels::Pixels;
use crate::import::seeding::NONE;

const WAYS: [IVec2; 4] = [IVec2::NEG_Y, IVec2::NEG_X, IVec2::X, IVec2::Y];
/// A colour is thin if fewer than one in so many of its pixels have it on all four sides.
const THIN: usize = 10;
/// A net has this many pixels...
const LEAST_PIXELS: usize = 12;
/// ...and parts half of all colours, but no fewer than the first of these, or any more than the second.
const PARTED: [usize; 2] = [3, 24];

/// Takes those of `suspects` that are lines out of `pixels` and of `firsts`, which has every colour, and returns them.
pub(super) fn erase(pixels: &mut Pixels, firsts: &mut Vec<(u32, IVec2)>, suspects: &[u32]) -> BTreeSet<u32> {
    let lines = find(pixels, suspects, firsts.len());
    paint_over(pixels, &lines);
    firsts.retain(|first| !lines.contains(&first.0));
    lines
}

/// Those of `suspects` that are thin, and mostly lie between solid colours, and between many. There are `colors` in all.
fn find(pixels: &Pixels, suspects: &[u32], colors: usize) -> BTreeSet<u32> {
    if suspects.is_empty() {
        return BTreeSet::new();
    }
    let thin = thin_colors(pixels);
    let is_long = |color: &u32| thin.get(color).is_some_and(|&count| count >= LEAST_PIXELS);
    let mut nets: HashMap<u32, (usize, HashSet<u32>)> =
        suspects.iter().copied().filter(is_long).map(|color| (color, Default::default())).collect();
    let is_any = !nets.is_empty();
    for (color, pixel) in pixels.values.iter().zip(pixels.places()).take_while(|_| is_any) {
        let Some((between, parted)) = nets.get_mut(color) else { continue };
        // Where two provinces were each outlined, the line is two pixels wide.
        let beyond = |way: IVec2| {
            [1, 2].map(|far| pixels.at(pixel + way * far)).into_iter().find(|other| !thin.contains_key(other))
        };
        let across = |way: IVec2| Some([beyond(way)?, beyond(-way)?]).filter(|[a, b]| a != b);
        if let Some(pair) = across(IVec2::X).or_else(|| across(IVec2::Y)) {
            *between += 1;
            parted.extend(pair.into_iter().filter(|&other| other != NONE));
        }
    }
    let many = (colors / 2).clamp(PARTED[0], PARTED[1]);
    nets.retain(|color, (between, parted)| 2 * *between > thin[color] && parted.len() >= many);
    nets.into_keys().collect()
}

/// Each, with how many pixels it has.
fn thin_colors(pixels: &Pixels) -> HashMap<u32, usize> {
    let (mut counts, mut places) = (HashMap::<u32, (usize, usize)>::new(), pixels.places());
    for run in pixels.values.chunk_by(|a, b| a == b) {
        let is_inner = |pixel: &IVec2| WAYS.iter().all(|&way| pixels.at(*pixel + way) == run[0]);
        let (all, inner) = counts.entry(run[0]).or_default();
        *all += run.len();
        *inner += places.by_ref().take(run.len()).filter(is_inner).count();
    }
    counts.into_iter().filter(|(_, (all, inner))| inner * THIN < *all).map(|(color, (all, _))| (color, all)).collect()
}

/// Gives each pixel of `lines` the commonest other colour beside it, from the edges of a line inward.
fn paint_over(pixels: &mut Pixels, lines: &BTreeSet<u32>) {
    let is_line = |pixels: &Pixels, pixel: IVec2| lines.contains(&pixels.at(pixel));
    let all = pixels.places().take_while(|_| !lines.is_empty());
    let mut pending: Vec<IVec2> = all.filter(|&pixel| is_line(pixels, pixel)).collect();
    while !pending.is_empty() {
        let heir = |&pixel: &IVec2| {
            let beside = WAYS.map(|way| pixels.at(pixel + way));
            let others = beside.into_iter().filter(|color| *color != NONE && !lines.contains(color));
            Some((pixel, others.max_by_key(|color| beside.iter().filter(|other| *other == color).count())?))
        };
        let painted: Vec<(IVec2, u32)> = pending.iter().filter_map(heir).collect();
        for &(pixel, color) in &painted {
            pixels.values[(pixel.y * pixels.size.x + pixel.x) as usize] = color;
        }
        let beside = painted.iter().flat_map(|(pixel, _)| WAYS.map(|way| *pixel + way));
        pending = beside.filter(|&pixel| is_line(pixels, pixel)).collect();
        pending.sort_unstable_by_key(IVec2::to_array);
        pending.dedup();
    }
}
