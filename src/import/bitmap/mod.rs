//! Province bitmaps: one colour a province.

mod blends;
mod lines;
mod pixels;
mod smooth;
mod trace;
mod tracing;

use std::collections::{HashMap, HashSet};

use glam::{DVec2, IVec2};

pub(super) use self::{
    pixels::describe,
    tracing::{Patch, Tracing, Way},
};
use self::{
    pixels::{Pixels, TRANSPARENT},
    trace::WAYS,
};
use super::{
    Job,
    features::content::Content,
    refusal,
    seeding::Borders,
    tables::definitions::{self, Definitions},
};
use crate::{Kind, MapSpec, ProvinceSpec, Result, limits, map::geometry::Domain};

/// Vertices keep this far from the centres of pixels, and features this small need not be exact.
const LEAST_PX: f64 = 0.08;

pub(super) fn import(image: &str, table: Option<&str>, wrap: bool, job: &mut Job<'_>) -> Result<(MapSpec, Borders)> {
    let definitions = table.map(|name| definitions::read(job.read_text(name)?)).transpose()?;
    let mut pixels = Pixels::decode(image, &Content::require_picture(image, job.read(image)?, job)?)?;
    let mut firsts = pixels.colors(image)?;
    let listed: HashSet<u32> = definitions.iter().flat_map(|table| &table.rows).map(|row| row.color).collect();
    let unlisted: Vec<(u32, IVec2)> = firsts.iter().copied().filter(|first| !listed.contains(&first.0)).collect();
    job.note_each(blends::strays(image, &pixels, &unlisted)?.into_iter().map(|(color, IVec2 { x, y })| {
        format!("{image}: the colour {} at ({x}, {y}) is a blend of those beside it: paint over it", describe(color))
    }));
    let placeholder = definitions.iter().flat_map(|table| &table.rows).find(|row| row.is_placeholder());
    let suspects = unlisted.iter().map(|first| first.0).chain(placeholder.map(|row| row.color));
    let lines = lines::erase(&mut pixels, &mut firsts, &Vec::from_iter(suspects));
    job.note_each(lines.into_iter().map(|color| {
        format!(
            "{image}: the colour {} is only lines between provinces, so its pixels go to them; name it in a table to keep it",
            describe(color)
        )
    }));

    let (provinces, places) = assign(image, &firsts, definitions, job)?;
    pixels.number(&places);
    Ok((MapSpec { provinces, ..MapSpec::default() }, borders(image, pixels, wrap, job)?))
}

/// `pixels` are numbered by province.
fn borders(image: &str, pixels: Pixels, wrap: bool, job: &mut Job<'_>) -> Result<Borders> {
    (job.progress)("tracing the borders");
    let traces = trace::trace(&pixels)
        .ok_or_else(|| refusal(image, format!("its borders need more than the limit of {} seeds", limits::SEEDS)))?;
    let domain = Domain { size: DVec2::from(pixels.size), wrap, margin: 0.0 };
    let chains = smooth::smooth(&traces, pixels.size, wrap);
    let is_at_border = |pixel: &IVec2| WAYS.into_iter().any(|way| pixels.at(*pixel + way) != pixels.at(*pixel));
    let witnesses =
        pixels.places().filter(is_at_border).map(|pixel| (pixel.as_vec2() + 0.5, pixels.at(pixel))).collect();
    Ok(Borders { domain, chains, least: LEAST_PX, uncovered: None, witnesses })
}

/// The provinces, and the place among them of each painted colour. `firsts` has each colour's first pixel.
fn assign(
    image: &str,
    firsts: &[(u32, IVec2)],
    table: Option<Definitions>,
    job: &mut Job<'_>,
) -> Result<(Vec<ProvinceSpec>, HashMap<u32, u32>)> {
    let (painted, mut places): (HashSet<u32>, _) = (firsts.iter().map(|first| first.0).collect(), HashMap::new());
    let mut provinces = Vec::new();
    if let Some(table @ Definitions { rows, .. }) = &table {
        places = table.places(&painted, job)?;
        let unpainted = rows.iter().filter(|row| !painted.contains(&row.color));
        job.note_each(unpainted.map(|row| {
            let (id, color) = (&row.province.id, describe(row.color));
            format!("{}: `{id}` has no pixels of {color}, and so no ground", table.name())
        }));
        provinces.extend(rows.iter().map(|row| row.province.clone()));
    }

    let taken: HashSet<String> = provinces.iter().map(|province| province.id.clone()).collect();
    let mut notes = Vec::new();
    for &(color, IVec2 { x, y }) in firsts {
        places.entry(color).or_insert_with(|| {
            let (id, kind) = if color == TRANSPARENT {
                ("transparent".into(), Kind::Sea)
            } else {
                (format!("{color:06x}"), Kind::Land)
            };
            let id = if taken.contains(&id) { format!("#{id}") } else { id };
            notes.extend(table.is_some().then(|| {
                format!(
                    "{image}: the table lacks the colour {}, first at ({x}, {y}); it is now the province `{id}`",
                    describe(color)
                )
            }));
            provinces.push(ProvinceSpec { id, kind, ..ProvinceSpec::default() });
            provinces.len() as u32 - 1
        });
    }
    job.note_each(notes);
    Ok((provinces, places))
}
