//! Who holds what, as the table that `shaders/plots.glsl` reads. Only the rows that change are sent.

use std::ops::Range;

use super::{cells::Cells, colors::Colors, fronts::Fronts, relations};
use crate::{
    ChangeId, CountryId, Error, Kind, Result,
    gpu::{Gpu, Mirrored, Record, Uploader},
    map::ids::Revision,
    render::frame::{marks::Highlight, request::Request},
    shaders::layouts,
};

layouts!(PLOT_BITS, TERRAIN_SHIFT, MARKS_SHIFT, FOGGED_SHIFT, OCCUPIED_SHIFT, IN_MODE_SHIFT, SIZE_SHIFT);
const MAX_PLOTS: usize = 1 << PLOT_BITS;
/// On land that nobody holds, the provinces are all there is to see, so their lines fade as if they were eight times as
/// large.
const BARE_LAND_STEPS: u8 = 30;

/// The stretch of time around `time` that has none of `events` in it.
pub(crate) fn calm_around(time: f64, events: impl Iterator<Item = f64>) -> Range<f64> {
    events.fold(f64::NEG_INFINITY..f64::INFINITY, |calm, event| {
        if event <= time { calm.start.max(event)..calm.end } else { calm.start..calm.end.min(event) }
    })
}

/// What the borders of a province go by.
pub(super) struct Outward {
    /// Equal in provinces of one colour.
    pub look: (u32, Record),
    /// Its settled holder with its terrain, and its region.
    pub traits: [u32; 2],
    pub marks: u32,
    pub size: i32,
    pub is_contested: bool,
}

pub(crate) struct Plots {
    pub table: Mirrored,
    pub colors: Colors,
    /// Changes whenever the table is made again.
    pub revision: Revision,
    records: Vec<Record>,
    /// The revisions, and the times, for which the table is right.
    valid: Option<([Revision; 5], Range<f64>)>,
}

impl Plots {
    pub fn new(gpu: &Gpu) -> Self {
        let (colors, records) = Default::default();
        Self { table: Mirrored::new(gpu), colors, revision: Revision::next(), records, valid: None }
    }

    pub(super) fn outward(&self, place: u32) -> Outward {
        let [[first, _, low, high], details] = [2, 3].map(|row| self.records[2 * place as usize + row]);
        Outward {
            look: (first & ((1 << SIZE_SHIFT) - 1), details),
            traits: [first & ((1 << MARKS_SHIFT) - 1), low >> PLOT_BITS | high >> PLOT_BITS << (32 - PLOT_BITS)],
            marks: first >> MARKS_SHIFT & 3,
            size: (first >> SIZE_SHIFT) as i32,
            is_contested: low & ((1 << PLOT_BITS) - 1) != 0,
        }
    }

    /// Brings the table, and the list of running `fronts`, up to the request's time.
    pub fn update(
        &mut self,
        uploader: &Uploader,
        fronts: &mut Fronts,
        cells: &Cells,
        request: &Request<'_>,
    ) -> Result<()> {
        let &Request { map, marks, time, style_revision, .. } = request;
        let revisions =
            [map.geometry.revision, map.ledger.revision, map.politics.revision, marks.revision, style_revision];
        if self.valid.as_ref().is_some_and(|(seen, calm)| *seen == revisions && calm.contains(&time)) {
            return Ok(());
        }
        self.valid = None;
        self.colors.update(request);
        fronts.clear(request.is_live);
        self.list(fronts, cells, request);
        if self.records.len() > 2 * MAX_PLOTS {
            return Err(Error::Argument(format!(
                "provinces and the fronts crossing them number more than {MAX_PLOTS}"
            )));
        }
        relations::list(&mut self.records, map, time);
        fronts.send_arrivals(uploader)?;
        self.table.set(uploader, &self.records)?;
        self.revision = Revision::next();
        self.valid = (!fronts.is_waiting())
            .then(|| (revisions, calm_around(time, map.ledger.events().chain(map.politics.events()))));
        Ok(())
    }

    fn list(&mut self, fronts: &mut Fronts, cells: &Cells, &Request { map, marks, time, .. }: &Request<'_>) {
        let (records, moment) = (&mut self.records, ChangeId::after(time));
        let color = |country: Option<CountryId>| country.map_or(0, |country| self.colors.of(map, country).to_bits());
        records.clear();
        records.resize(2 * (map.provinces().len() + 1), Record::default());
        for (id, province) in map.provinces() {
            let region = map.regions.get(id.index()).copied().unwrap_or_default();
            let [mode, former_mode] = [&marks.modes.current, &marks.modes.former]
                .map(|colors| colors.get(id.index()).map_or(0, |color| color.to_bits()));
            let fixed = (province.kind as u32) << TERRAIN_SHIFT
                | u32::from(marks.fog.binary_search(&id).is_ok()) << FOGGED_SHIFT
                | u32::from(mode | former_mode != 0) << IN_MODE_SHIFT;
            let plot = |holder: Option<CountryId>, front: u32| {
                let is_in = |highlight: &Highlight| u32::from(highlight.covers(id, holder));
                let occupier = map.occupier(id).filter(|&occupier| Some(occupier) != holder);
                let is_bare = holder.is_none() && province.kind == Kind::Land;
                let size = cells.sizes[id.index()].saturating_add(if is_bare { BARE_LAND_STEPS } else { 0 });
                let first = holder.map_or(0, |holder| u32::from(holder.place) + 1)
                    | fixed
                    | (is_in(&marks.hover) | is_in(&marks.selection) << 1) << MARKS_SHIFT
                    | u32::from(occupier.is_some()) << OCCUPIED_SHIFT
                    | u32::from(size) << SIZE_SHIFT;
                [
                    [first, color(holder), region << PLOT_BITS, front | region >> (32 - PLOT_BITS) << PLOT_BITS],
                    [mode, former_mode, color(occupier), 0],
                ]
            };
            let mut last = 2 * (id.index() + 1);
            records[last..last + 2].copy_from_slice(&plot(map.ledger.settled_holder(id, moment), 0));
            for change in map.ledger.running(id, moment) {
                let Some(front) = fronts.enlist(map, change, id, time) else { continue };
                records[last][2] |= records.len() as u32 / 2;
                last = records.len();
                records.extend(plot(change.to, front));
            }
        }
    }
}
