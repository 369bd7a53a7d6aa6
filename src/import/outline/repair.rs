//! Checks the cells that the seeds really make, and mends what the outlines could not.

use glam::Vec2;

use super::Outlines;
use crate::map::ids::Roster;
use crate::{ProvinceId, Result, import::Job, map::geometry::Geometry};

/// A gap between provinces is a sliver if its mean width is under the first share of the map, or if it is under the
/// second and its length is this many widths.
const SLIVER_SHARES: [f64; 2] = [1.0 / 20_000.0, 1.0 / 1500.0];
const SLIVER_WIDTHS: f64 = 25.0;
const MAX_ROUNDS: usize = 8;

pub(super) fn repair(outlines: &Outlines, seeds: &mut [Vec<Vec2>], job: &mut Job<'_>) -> Result<()> {
    for _ in 0..MAX_ROUNDS {
        let all = (0..)
            .zip(&*seeds)
            .flat_map(|(province, seeds)| seeds.iter().map(move |&seed| (seed, Roster::default().province(province))));
        let geometry =
            Geometry::new(outlines.domain.size.as_vec2(), outlines.domain.wrap, None, all.collect(), seeds.len())?;
        if let Some(sea) = outlines.uncovered {
            let slivers = close_slivers(&geometry, geometry.roster.province(sea), seeds);
            job.note_each(
                (slivers > 0).then(|| format!("{slivers} slivers between features were given to a neighbour")),
            );
        }
        // A witness that is in the wrong province becomes a seed of the right one.
        let mut astray = outlines
            .witnesses
            .iter()
            .filter(|(point, province)| {
                geometry.province_at(point.as_dvec2()) != Some(geometry.roster.province(*province))
            })
            .peekable();
        if astray.peek().is_none() {
            break;
        }
        astray.for_each(|&(point, province)| seeds[province as usize].push(point));
    }
    Ok(())
}

fn close_slivers(geometry: &Geometry, sea: ProvinceId, seeds: &mut [Vec<Vec2>]) -> usize {
    let [thin, narrow] = SLIVER_SHARES.map(|share| share * geometry.domain.size.max_element());
    let (mut moved, mut count) = (std::collections::HashSet::new(), 0);
    for piece in geometry.pieces(sea).into_iter().filter(|piece| piece.len() < 20_000) {
        let shores: Vec<_> = piece
            .iter()
            .flat_map(|&cell| geometry.borders_of(cell))
            .map(|edge| (edge.across, edge.from.distance(edge.to)))
            .collect();
        let length = shores.iter().map(|shore| shore.1).sum::<f64>() / 2.0;
        let width = piece.iter().map(|&cell| geometry.area(cell)).sum::<f64>() / length;
        let is_between = shores.iter().any(|shore| shore.0 != shores[0].0);
        if is_between && (width < thin || (width < narrow && length > SLIVER_WIDTHS * width)) {
            let mut lengths = std::collections::BTreeMap::<ProvinceId, f64>::new();
            shores.iter().for_each(|&(province, length)| *lengths.entry(province).or_default() += length);
            let heir =
                lengths.into_iter().max_by_key(|(_, length)| length.to_bits()).map_or(sea, |(province, _)| province);
            let own = piece.iter().map(|&cell| geometry.cells[cell as usize].seed);
            moved.extend(own.clone().map(|seed| seed.to_array().map(f32::to_bits)));
            seeds[heir.index()].extend(own);
            count += 1;
        }
    }
    seeds[sea.index()].retain(|seed| !moved.contains(&seed.to_array().map(f32::to_bits)));
    count
}
