//! Polygons with dates, or a file for each date, as provinces and a history.
//!
//! An *era* runs from one date to the next. Each cuts the map's *pieces* along its own borders, but a cut that would only
//! part a sliver from a piece is not made. The pieces that are left are the provinces.

mod eras;
mod history;
mod mend;
mod mesh;
mod piece;
mod provinces;
mod quilt;
mod slivers;
mod snap;
mod spans;
mod survey;

pub(super) use self::eras::{of_files, of_one_file};
use self::{
    eras::{Dated, Eras},
    history::History,
    piece::Piece,
    quilt::Quilt,
};
use super::{
    GeoOptions, Job,
    changes::timeline,
    geo::{self, simplify::simplify},
    refusal,
    seeding::{Borders, NONE, Uncovered},
};
use crate::{MapSpec, Result};

/// Files that `are_whole_maps` each mean to show all the land.
pub(super) fn import(
    dated: Dated,
    are_whole_maps: bool,
    options: &GeoOptions,
    job: &mut Job<'_>,
) -> Result<(MapSpec, Borders)> {
    let (tolerance, name) = (geo::tolerance(options)?, dated[0].0.source.name.clone());
    let (eras, domain) = Eras::new(dated, options, job)?;
    let mut quilt = Quilt::new(domain, &eras, job.progress)?;

    (job.progress)("writing the history");
    let filled = if are_whole_maps { quilt.fill_omissions(&eras) } else { 0 };
    job.note_each((filled > 0).then(|| {
        format!(
            "{filled} islands, lakes and bits of coast are missing or unnamed in some files, and go with the ground near them"
        )
    }));
    quilt.join_alike(&eras);
    quilt.sweep_crumbs(&eras);
    quilt.join_alike(&eras);
    if quilt.pieces.iter().all(Piece::is_sea) {
        return Err(refusal(&name, "none of its features lies within the bounds"));
    }
    let sea = quilt.pieces.iter().position(Piece::is_sea).unwrap_or_else(|| {
        quilt.pieces.push(Piece::default());
        quilt.pieces.len() - 1
    }) as u32;

    let measures = quilt.survey();
    let mut spec = MapSpec { provinces: provinces::provinces(&quilt, &measures, &eras, job), ..MapSpec::default() };
    History::new(&eras, &quilt.pieces, &measures).write(&mut spec, job);
    let mut known = eras.dates.iter().copied().filter(|date| date.is_finite());
    if let (Some(end), Some(first)) = (known.clone().next(), known.next_back()) {
        spec.timeline = timeline(first, end);
    }

    let mut chains = quilt.chains;
    chains.iter_mut().flat_map(|chain| &mut chain.sides).filter(|side| **side == sea).for_each(|side| *side = NONE);
    chains.retain(|chain| chain.sides != [NONE; 2]);
    simplify(&mut chains, domain, tolerance);
    let uncovered = Some(Uncovered { province: sea, shores: Vec::new(), ragged: 0.0 });
    Ok((spec, Borders { domain, chains, least: tolerance.max(geo::LEAST), uncovered, witnesses: Vec::new() }))
}
