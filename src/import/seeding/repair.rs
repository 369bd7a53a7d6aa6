//! Checks the cells that the seeds really make, and mends what the borders could not.

use glam::Vec2;

use super::{Borders, geometry, overlay::Overlay, slivers};
use crate::{Result, import::Job};

const MAX_ROUNDS: usize = 8;

pub(super) fn repair(
    borders: &Borders,
    overlay: &Overlay<'_>,
    seeds: &mut [Vec<Vec2>],
    job: &mut Job<'_>,
) -> Result<()> {
    for _ in 0..MAX_ROUNDS {
        let geometry = geometry(borders.domain, seeds)?;
        if let Some(sea) = &borders.uncovered {
            let slivers = slivers::close(&geometry, sea, borders.least, &overlay.sizes(), seeds);
            if slivers > 0 {
                job.notes.push(format!("slivers between features were given to a neighbour, {slivers} in all"));
            }
        }
        // A witness that is in the wrong province becomes a seed of the right one.
        let is_astray = |(point, province): &&(Vec2, u32)| {
            geometry.province_at(point.as_dvec2()) != Some(geometry.roster.province(*province))
                && overlay.lake_at(point.as_dvec2()).is_none()
        };
        let mut astray = borders.witnesses.iter().filter(is_astray).peekable();
        if astray.peek().is_none() {
            break;
        }
        astray.for_each(|&(point, province)| seeds[province as usize].push(point));
    }
    Ok(())
}
