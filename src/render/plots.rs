//! Who holds what, as the table that `shaders/plots.glsl` reads. It is rewritten only when a change begins or ends.

use std::ops::Range;

use super::{
    cells::{Cells, ClearanceGrid},
    fronts::Fronts,
    scene::Subject,
};
use crate::{
    ChangeId, CountryId, Error, Highlight, Kind, Map, Result, Rgba,
    gpu::{Gpu, Record, Table, Uploader},
    map::{build::country_neighbours, geometry::Clearance, ids::Revision, palette},
};

/// The edge field has 21 bits for a plot.
const MAX_PLOTS: usize = 1 << 21;
/// Records are compared, and sent if they differ, this many at a time.
const PAGE: usize = 4096;
const FRONTS_PER_FRAME: u32 = 1;
/// On land that nobody holds, the provinces are all there is to see, so their lines fade as if they were eight times as
/// large.
const BARE_LAND_STEPS: u8 = 30;
const INTERIOR: u32 = 1 << 22;
/// With fewer provinces than this, little of a map is both small enough to have no lines and far from a frontier.
const LEAST_CROWD: usize = 4000;
const MAX_QUIET_BOXES: f64 = 100_000.0;

/// The stretch of time around `time` that has none of `events` in it.
pub(super) fn calm_around(time: f64, events: impl Iterator<Item = f64>) -> Range<f64> {
    events.fold(f64::NEG_INFINITY..f64::INFINITY, |calm, event| {
        if event <= time { calm.start.max(event)..calm.end } else { calm.start..calm.end.min(event) }
    })
}

pub(crate) struct Plots {
    pub table: Table,
    /// Changes whenever the table is made again.
    pub revision: Revision,
    /// How far each place is from a province that is not interior.
    pub quiet: ClearanceGrid,
    records: Vec<Record>,
    /// What the table holds.
    sent: Vec<Record>,
    /// The revisions, and the times, for which the table is right.
    valid: Option<([Revision; 5], Range<f64>)>,
    /// The countries' colours from the style's palette, if it has one, and the geometry and style they are for.
    recolored: (Vec<Rgba>, [Revision; 2]),
}

impl Plots {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            table: Table::new(gpu),
            quiet: bytemuck::Zeroable::zeroed(),
            revision: Revision::next(),
            records: Vec::new(),
            sent: Vec::new(),
            valid: None,
            recolored: Default::default(),
        }
    }

    /// The colour in which `country` is drawn.
    pub fn color(&self, map: &Map, country: CountryId) -> Rgba {
        self.recolored
            .0
            .get(country.index())
            .copied()
            .or(map.country(country).map(|country| country.color))
            .unwrap_or_default()
    }

    /// Brings the table, and the list of running `fronts`, up to the subject's time.
    pub fn update(
        &mut self,
        uploader: &Uploader,
        fronts: &mut Fronts,
        cells: &Cells,
        subject: &Subject<'_>,
    ) -> Result<()> {
        let &Subject { map, marks, time, style_revision, .. } = subject;
        let revisions =
            [map.geometry.revision, map.ledger.revision, map.politics.revision, marks.revision, style_revision];
        if self.valid.as_ref().is_some_and(|(seen, calm)| *seen == revisions && calm.contains(&time)) {
            return Ok(());
        }
        self.valid = None;
        self.recolor(subject);
        fronts.clear(if subject.is_live { FRONTS_PER_FRAME } else { u32::MAX });
        self.list(fronts, cells, subject);
        if self.records.len() > 2 * MAX_PLOTS {
            return Err(Error::Argument(format!(
                "provinces and the fronts crossing them number more than {MAX_PLOTS}"
            )));
        }
        self.list_relations(map, time);
        self.list_quiet(map);
        fronts.send_arrivals(uploader)?;

        if self.table.reserve(self.records.len())? {
            self.sent.clear();
        }
        for (first, page) in (0..).step_by(PAGE).zip(self.records.chunks(PAGE)) {
            if self.sent.get(first..first + page.len()) != Some(page) {
                uploader.write(&mut self.table, first, page);
            }
        }
        std::mem::swap(&mut self.sent, &mut self.records);
        self.revision = Revision::next();
        self.valid = (!fronts.is_waiting)
            .then(|| (revisions, calm_around(time, map.ledger.events().chain(map.politics.events()))));
        Ok(())
    }

    /// Countries keep the colours that they were first given, whatever they conquer later.
    fn recolor(&mut self, &Subject { map, style, style_revision, .. }: &Subject<'_>) {
        let (count, revisions) =
            (if style.palette.is_empty() { 0 } else { map.countries().len() }, [map.geometry.revision, style_revision]);
        let (colors, seen) = &mut self.recolored;
        colors.truncate(if std::mem::replace(seen, revisions) == revisions { count } else { 0 });
        if colors.len() < count {
            let given = (0..count).map(|country| colors.get(country).copied()).collect();
            *colors = palette::complete(given, &country_neighbours(&map.geometry, &map.ledger, count), &style.palette);
        }
    }

    fn list(&mut self, fronts: &mut Fronts, cells: &Cells, &Subject { map, marks, time, .. }: &Subject<'_>) {
        let (mut records, moment) = (std::mem::take(&mut self.records), ChangeId::after(time));
        records.clear();
        records.resize(2 * (map.provinces().len() + 1), Record::default());
        for (id, province) in map.provinces() {
            let (region, occupier) = (map.regions.get(id.index()).copied().unwrap_or_default(), map.occupier(id));
            let [mode, former_mode] = [&marks.modes.current, &marks.modes.former]
                .map(|colors| colors.get(id.index()).map_or(0, |color| color.to_bits()));
            let color = |country: Option<CountryId>| country.map_or(0, |country| self.color(map, country).to_bits());
            let fixed = province.kind as u32 | u32::from(marks.fog.binary_search(&id).is_ok()) << 4;
            let plot = |holder: Option<CountryId>, front: u32| {
                let is_in = |highlight: &Highlight| u32::from(highlight.covers(id, holder));
                let is_occupied = occupier.is_some() && occupier != holder;
                let is_bare = holder.is_none() && province.kind == Kind::Land;
                let size = cells.sizes[id.index()].saturating_add(if is_bare { BARE_LAND_STEPS } else { 0 });
                let traits = fixed
                    | u32::from(size) << 8
                    | is_in(&marks.hover) << 2
                    | is_in(&marks.selection) << 3
                    | u32::from(is_occupied) << 5;
                let number = holder.map_or(0, |holder| u32::from(holder.place) + 1);
                [
                    [number | traits << 16, color(holder), region << 21, front | region >> 11 << 21],
                    [id.place + 1, mode, former_mode, color(occupier)],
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
        mark_interiors(&mut records, map);
        self.records = records;
    }

    fn list_quiet(&mut self, map: &Map) {
        let count = map.provinces().len();
        let boxes = if count < LEAST_CROWD { 0.0 } else { (8.0 * count as f64).min(MAX_QUIET_BOXES) };
        let restless =
            map.ledger.provinces().filter(|province| self.records[2 * (province.index() + 1)][0] & INTERIOR == 0);
        let grid = Clearance::of_provinces(&map.geometry, boxes, restless);
        self.quiet = ClearanceGrid::new(&grid, self.records.len() as u32);
        self.records.extend(grid.records());
    }

    /// Adds the hash table that `relation_between` reads. At least half of it is empty.
    fn list_relations(&mut self, map: &Map, time: f64) {
        let relations =
            map.politics.relations.keys().filter_map(|&pair| Some((pair, map.politics.relation(pair, time)?)));
        let (first, mask) = (self.records.len(), (2 * relations.clone().count()).next_power_of_two() - 1);
        self.records[1] = [0, first as u32, mask as u32, 0];
        self.records.resize(first + mask + 1, Record::default());
        for ([a, b], relation) in relations {
            let key = (u32::from(a.place) + 1) << 16 | (u32::from(b.place) + 1);
            let mut slot = (key.wrapping_mul(0x9e37_79b1) >> 8) as usize;
            while self.records[first + (slot & mask)][0] != 0 {
                slot += 1;
            }
            self.records[first + (slot & mask)] = [key, relation as u32 + 1, 0, 0];
        }
    }
}

/// Sets `is_interior` in the provinces' own plots.
fn mark_interiors(records: &mut [Record], map: &Map) {
    // Holder, terrain and marks; and region and layer, of which the second is 0 or unlike any other's.
    let traits: Vec<[u32; 3]> = records[2..]
        .iter()
        .step_by(2)
        .take(map.provinces().len())
        .map(|plot| [plot[0] & 0xf_ffff, plot[2], plot[3]])
        .collect();
    for (province, own) in map.ledger.provinces().zip(&traits) {
        let is_interior = map.neighbours(province).iter().all(|next| traits[next.index()] == *own);
        records[2 * (province.index() + 1)][0] |= if is_interior { INTERIOR } else { 0 };
    }
}
