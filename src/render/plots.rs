//! Who holds what, as the table that `shaders/plots.glsl` reads. It is rewritten only when a change begins or ends.

use std::ops::Range;

use super::{fronts::Fronts, marks::Marks};
use crate::{
    ChangeId, CountryId, Error, Highlight, Map, Result,
    gpu::{Gpu, Record, Table, Uploader},
    map::ids::Revision,
};

/// The edge field has 21 bits for a plot.
const MAX_PLOTS: usize = 1 << 21;
/// Records are compared, and sent if they differ, this many at a time.
const PAGE: usize = 4096;

pub(crate) struct Plots {
    pub table: Table,
    records: Vec<Record>,
    /// What the table holds.
    sent: Vec<Record>,
    /// The map's revisions, and the times, for which the table is right.
    valid: Option<([Revision; 3], Range<f64>)>,
}

impl Plots {
    pub fn new(gpu: &Gpu) -> Self {
        Self { table: Table::new(gpu), records: Vec::new(), sent: Vec::new(), valid: None }
    }

    /// Brings the table, and the list of running `fronts`, up to `time`.
    pub fn update(
        &mut self,
        uploader: &Uploader,
        fronts: &mut Fronts,
        map: &Map,
        marks: &Marks,
        time: f64,
    ) -> Result<()> {
        let revisions = [map.geometry.revision, map.ledger.revision, marks.revision];
        if self.valid.as_ref().is_some_and(|(seen, calm)| *seen == revisions && calm.contains(&time)) {
            return Ok(());
        }
        self.valid = None;
        fronts.clear();
        self.list(fronts, map, marks, ChangeId::after(time));
        if self.records.len() > 2 * MAX_PLOTS {
            return Err(Error::Argument(format!(
                "provinces and the fronts crossing them number more than {MAX_PLOTS}"
            )));
        }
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
        self.valid = Some((revisions, map.ledger.calm_around(time)));
        Ok(())
    }

    fn list(&mut self, fronts: &mut Fronts, map: &Map, marks: &Marks, moment: ChangeId) {
        let records = &mut self.records;
        records.clear();
        records.resize(2 * (map.provinces().len() + 1), Record::default());
        for (id, province) in map.provinces() {
            let plot = |holder: Option<CountryId>, front: u32| {
                let color = holder.and_then(|holder| map.country(holder)).map_or(0, |country| country.color.to_bits());
                let is_in = |highlight: &Highlight| u32::from(highlight.covers(id, holder));
                let traits = province.kind as u32 | is_in(&marks.hover) << 2 | is_in(&marks.selection) << 3;
                let holder = holder.map_or(0, |holder| u32::from(holder.0) + 1);
                [[holder | traits << 16, color, 0, front], [id.0 + 1, 0, 0, 0]]
            };
            let mut last = 2 * (id.index() + 1);
            records[last..last + 2].copy_from_slice(&plot(map.ledger.settled_holder(id, moment), 0));
            for change in map.ledger.running(id, moment) {
                records[last][2] = records.len() as u32 / 2;
                last = records.len();
                records.extend(plot(change.to, fronts.enlist(map, change, id)));
            }
        }
    }
}
