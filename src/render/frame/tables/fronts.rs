//! The running fronts, as the tables that `shaders/fronts.glsl` reads. Shaders get progress, never the time.

use std::{collections::BTreeMap, sync::Arc};

use glam::DVec2;

use super::batches::{self, BATCH};
use crate::{
    ChangeId, Map, ProvinceId, Result,
    gpu::{Gpu, Instances, Mirrored, Record, Table, Uploader},
    map::{
        front::{BLOCK_SAMPLES, Contour, Front},
        ids::Revision,
        ledger::Change,
    },
    render::frame::camera::Camera,
};

/// Progress for a front that has not set out: it has arrived nowhere, not even on its taker's land.
const WAITING: f64 = -1e6;

/// Making a front takes a fraction of a millisecond. When many set out at once, those that have come less far than this
/// may wait for a later frame.
const MAY_WAIT_UNTIL: f64 = 0.15;

pub(crate) struct Fronts {
    /// How many more may be made in this frame, and whether any has been left waiting.
    allowance: u32,
    pub is_waiting: bool,
    /// Changes whenever `table` does.
    pub revision: Revision,
    /// Each running patch, and then the pieces of their lines.
    pub table: Mirrored,
    pub batches: Instances,
    listed: Vec<[f32; 4]>,
    pub arrivals: Table,
    /// Each running change's front, and the place in `table` of its first patch.
    running: BTreeMap<ChangeId, (Arc<Front>, usize)>,
    patches: usize,
    /// The fronts in `arrivals`, and where each starts. Finished ones stay until their room is needed.
    stored: BTreeMap<ChangeId, (Arc<Front>, usize)>,
    free: std::ops::Range<usize>,
    records: Vec<Record>,
}

impl Fronts {
    pub fn new(gpu: &Gpu) -> Self {
        let (running, stored, records) = Default::default();
        Self {
            allowance: 0,
            is_waiting: false,
            revision: Revision::next(),
            table: Mirrored::new(gpu),
            batches: Instances::new(gpu),
            listed: Vec::new(),
            arrivals: Table::new(gpu),
            running,
            patches: 0,
            stored,
            free: 0..0,
            records,
        }
    }

    pub fn clear(&mut self, allowance: u32) {
        (self.allowance, self.is_waiting) = (allowance, false);
        self.running.clear();
        self.patches = 0;
    }

    /// Notes that `change` is crossing `province`, and gives the number, from 1, of the patch that covers it,
    /// unless it has to wait.
    pub fn enlist(&mut self, map: &Map, change: &Change, province: ProvinceId, time: f64) -> Option<u32> {
        if !self.running.contains_key(&change.id) {
            let front = self.front_of(map, change, time)?;
            self.patches += front.patches.len();
            self.running.insert(change.id, (Arc::clone(&front), self.patches - front.patches.len()));
        }
        let (front, first) = &self.running[&change.id];
        Some((*first + front.patch_index(province)) as u32 + 1)
    }

    /// Once the frame's allowance is spent, a front that may be out of date serves a little longer.
    fn front_of(&mut self, map: &Map, change: &Change, time: f64) -> Option<Arc<Front>> {
        let last = match map.holdings().last_front(change) {
            Some((front, true)) => return Some(front),
            last => last.map(|(front, _)| front),
        };
        if self.allowance == 0 && (last.is_some() || change.progress(time) < MAY_WAIT_UNTIL) {
            self.is_waiting = true;
            return last;
        }
        let front = map.holdings().front(change);
        self.allowance = self.allowance.saturating_sub(u32::from(last.as_ref() != Some(&front)));
        Some(front)
    }

    /// Uploads the arrival fields of the running fronts that are not there yet.
    pub fn send_arrivals(&mut self, uploader: &Uploader) -> Result<()> {
        let size = |front: &Front| front.patches.iter().map(|patch| patch.arrival.record_count()).sum::<usize>();
        self.stored.retain(|id, (stored, _)| self.running.get(id).is_some_and(|(front, _)| Arc::ptr_eq(front, stored)));
        let missing = self.running.iter().filter(|(id, _)| !self.stored.contains_key(id));
        if missing.map(|(_, (front, _))| size(front)).sum::<usize>() > self.free.len() {
            self.stored.clear();
            self.free = 0..0;
            let room = 2 * self.running.values().map(|(front, _)| size(front)).sum::<usize>();
            self.arrivals.reserve(room)?;
            self.free = 0..room;
        }
        self.records.clear();
        for (&id, (front, _)) in &self.running {
            self.stored.entry(id).or_insert_with(|| {
                let first = self.free.start + self.records.len();
                self.records.extend(front.patches.iter().flat_map(|patch| patch.arrival.records()));
                (Arc::clone(front), first)
            });
        }
        uploader.write(&mut self.arrivals, self.free.start, &self.records);
        self.free.start += self.records.len();
        Ok(())
    }

    /// Uploads how far each front has come at `time`, and its line where `camera` sees it.
    pub fn advance(&mut self, uploader: &Uploader, map: &Map, time: f64, camera: &Camera) -> Result<()> {
        let (domain, records) = (map.geometry.domain, &mut self.records);
        let bend = map.geometry.warp.as_ref().map_or(0.0, |warp| warp.bend);
        records.clear();
        records.resize(2 * self.patches, Record::default());
        self.listed.clear();
        for (id, (front, first_patch)) in &self.running {
            let progress =
                map.ledger.change(*id).map(|change| change.progress(time)).filter(|&progress| progress > 0.0);
            let mut first_sample = self.stored.get(id).map_or(0, |stored| stored.1);
            for (place, patch) in (*first_patch..).zip(&front.patches) {
                let (centre, extent) = (domain.shortest(patch.centre - camera.origin), patch.arrival.extent());
                let facet = facet(patch.spacing / camera.units_per_px, bend * camera.units_per_px);
                let numbers = [centre.x, centre.y, patch.spacing.recip(), progress.unwrap_or(WAITING)];
                let [facet_bits, length] = [facet, patch.length].map(|number| (number as f32).to_bits());
                records[2 * place] = numbers.map(|number| (number as f32).to_bits());
                records[2 * place + 1] = [first_sample as u32, extent.x | extent.y << 16, facet_bits, length];
                first_sample += patch.arrival.record_count();

                let (Some(progress), first) = (progress, records.len()) else { continue };
                let is_seen = |middle: DVec2, half: f64| camera.sees(patch.centre + middle, half + domain.margin);
                Contour { patch, progress, facet, slack: 0.08 * camera.units_per_px / patch.spacing }.trace(
                    &is_seen,
                    &mut |ends| {
                        records.push(bytemuck::cast(ends.map(|end| (centre + end).as_vec2())));
                    },
                );
                let radius = f64::from(extent.x) * patch.spacing / 2.0 + domain.margin;
                for shift in camera.laps(camera.origin.x + centre.x - radius..camera.origin.x + centre.x + radius) {
                    let own = [shift as f32, place as f32 + 1.0];
                    self.listed.extend(batches::of(own, first..records.len(), BATCH / 2));
                }
            }
        }
        self.batches.set(&self.listed);
        if self.table.set(uploader, records)? > 0 {
            self.revision = Revision::next();
        }
        Ok(())
    }
}

/// The side, in samples, of a lattice on which a front's line is within about a tenth of a pixel. A front bends over a
/// sample or two, and the warp by `bend_per_px`.
fn facet(sample_px: f64, bend_per_px: f64) -> f64 {
    let side_px = (2.0 * sample_px).min(bend_per_px.recip()).sqrt().clamp(3.0, 16.0);
    (side_px / sample_px).log2().round().exp2().min(BLOCK_SAMPLES.into())
}
