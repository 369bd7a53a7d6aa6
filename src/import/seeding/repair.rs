//! Checks the cells that the seeds really make, and mends what the borders could not.

use glam::Vec2;

use super::{Borders, slivers};
use crate::{
    Result,
    import::Job,
    map::{geometry::Geometry, ids::Roster},
};

const MAX_ROUNDS: usize = 8;

pub(super) fn repair(borders: &Borders, sizes: &[f64], seeds: &mut [Vec<Vec2>], job: &mut Job<'_>) -> Result<()> {
    for _ in 0..MAX_ROUNDS {
        let all = (0..)
            .zip(&*seeds)
            .flat_map(|(province, seeds)| seeds.iter().map(move |&seed| (seed, Roster::default().province(province))));
        let geometry =
            Geometry::new(borders.domain.size.as_vec2(), borders.domain.wrap, None, all.collect(), seeds.len())?;
        if let Some(sea) = &borders.uncovered {
            let slivers = slivers::close(&geometry, sea, borders.least, sizes, seeds);
            job.note_each(
                (slivers > 0).then(|| format!("{slivers} slivers between features were given to a neighbour")),
            );
        }
        // A witness that is in the wrong province becomes a seed of the right one.
        let mut astray = borders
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
