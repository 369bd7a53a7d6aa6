//! Keeps the ground that was drawn on a map when it is imported again.

use std::collections::BTreeSet;

use super::{Imported, Origin, refusal};
use crate::{
    Result, Shapes,
    edit::{
        Document,
        ground::{
            Stroke,
            record::{Record, fingerprint},
            redraw::redraw,
        },
    },
    map::{
        geometry::{Geometry, Reseeding},
        ids::Roster,
    },
};

impl Imported {
    /// Makes `shapes`, which the sources now give, those that have the strokes of `record` on them.
    pub(super) fn keep_drawn(
        &mut self,
        record: Record,
        earlier: &Document,
        last: &Origin,
        shapes: &mut Shapes,
    ) -> Result<Record> {
        let (old, ground, count) = (earlier.spec(), fingerprint(shapes), record.strokes.len());
        if count == 0 {
            return Ok(record);
        } else if ground == record.ground {
            shapes.extend(old.shapes.clone());
            return Ok(record);
        } else if old.size != self.spec.size || last.frame().is_some_and(|frame| Some(frame) != self.origin.frame()) {
            let advice = "keep its size and its bounds, or give up the drawing with --force";
            let cause = "the ground would shift under what was drawn on it";
            return Err(refusal(earlier.name(), format!("{cause}: {advice}")));
        }
        self.notes.push(format!(
            "the source's ground has changed, and what was drawn on it is drawn again (strokes: {count})"
        ));

        // Each shape stands for a province here.
        for stroke in &record.strokes {
            shapes.entry(stroke.to.clone()).or_default();
        }
        let (names, roster) = (Vec::from_iter(shapes.keys().cloned()), Roster::default());
        let place = |name: &String| names.binary_search(name).ok().map(|place| place as u32);
        let seeds = (0..)
            .zip(shapes.values())
            .flat_map(|(at, seeds)| seeds.iter().map(move |&seed| (seed, roster.province(at))));
        let mut geometry = Geometry::new(old.size, self.spec.wrap, None, seeds.collect(), names.len())?;
        for drawn in &record.strokes {
            let from =
                drawn.from.as_ref().map(|from| Vec::from_iter(BTreeSet::from_iter(from.iter().filter_map(place))));
            let stroke =
                Stroke { rings: &drawn.rings, from: from.as_deref(), to: place(&drawn.to).unwrap_or_default() };
            let redrawn = redraw(&geometry, &stroke)?;
            let gone = &redrawn.spent | &redrawn.idle;
            let losers = gone.iter().map(|&cell| geometry.cells[cell as usize].province.place);
            let seeds =
                BTreeSet::from_iter(losers.chain(redrawn.added.iter().map(|added| added.1))).into_iter().map(|place| {
                    let kept = geometry.cells_of(roster.province(place)).iter().filter(|cell| !gone.contains(cell));
                    let added = redrawn.added.iter().filter(|added| added.1 == place).map(|added| added.0);
                    (place, Vec::from_iter(kept.map(|&cell| geometry.cells[cell as usize].seed).chain(added)))
                });
            let (seeds, places) = (Vec::from_iter(seeds), (0..names.len() as u32).map(Some).collect());
            shapes.extend(seeds.iter().map(|(place, seeds)| (names[*place as usize].clone(), seeds.clone())));
            geometry = geometry.reseeded(&Reseeding { roster, provinces: names.len(), places, seeds })?;
        }
        Ok(Record { ground, ..record })
    }
}
