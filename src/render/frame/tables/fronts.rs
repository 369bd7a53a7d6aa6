//! The running fronts, as the tables that `shaders/fronts.glsl` reads. Shaders get progress, never the time.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    ChangeId, Map, ProvinceId, Result,
    gpu::{Gpu, Record, Stage, Table, Uploader},
    map::{
        front::{BLOCK_SAMPLES, Front, Patch},
        ids::Revision,
        ledger::Change,
    },
    render::frame::camera::Camera,
    threads,
};

/// Progress for a front that has not set out: it has arrived nowhere, not even on its taker's land.
const WAITING: f64 = -1e6;

/// Making a front takes a fraction of a millisecond, so a live frame leaves it until the GPU is busy, and shows the front
/// in a later one. Only one that has come farther than this when first seen is made at once, while the frame has
/// marched over no more than so many provinces.
const MAY_WAIT_UNTIL: f64 = 0.15;
const MOST_AT_ONCE: usize = 300;
/// The fronts made after one frame cross about this many provinces together, and one more for so many that wait.
const PROVINCES_PER_FRAME: usize = 3;
const BACKLOG_PER_PROVINCE: usize = 250;
/// Growing the table of arrivals sends them all again, so room is made early for up to this many fronts that wait.
const MOST_FORESEEN: usize = 256;
const WORTH_THREADS: usize = 64;

pub(crate) struct Fronts {
    /// Whether fronts may be put off, and those that have been: missing, or perhaps out of date.
    is_live: bool,
    /// How much had been marched over when the frame began.
    work: usize,
    waiting: Vec<ChangeId>,
    /// Those of the last frame, sorted.
    waited: Vec<ChangeId>,
    /// The last that was made of those.
    served: Option<ChangeId>,
    /// Changes whenever `table` does.
    pub revision: Revision,
    pub table: Stage,
    sent: Vec<Record>,
    /// For each patch, its progress if it has set out, and its facet.
    advances: Vec<(Option<f64>, f64)>,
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
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let (running, stored, records, sent) = Default::default();
        Ok(Self {
            is_live: false,
            work: 0,
            waiting: Vec::new(),
            waited: Vec::new(),
            served: None,
            revision: Revision::next(),
            table: Stage::new(gpu, 1)?,
            sent,
            advances: Vec::new(),
            arrivals: Table::new(gpu),
            running,
            patches: 0,
            stored,
            free: 0..0,
            records,
        })
    }

    pub fn clear(&mut self, map: &Map, is_live: bool) {
        (self.is_live, self.work) = (is_live, map.holdings().made.work());
        std::mem::swap(&mut self.waited, &mut self.waiting);
        self.waiting.clear();
        self.running.clear();
        self.patches = 0;
    }

    /// Makes a still picture's fronts on several threads, if there are many.
    pub fn make_ahead(map: &Map, time: f64) {
        let running = map.ledger.provinces().flat_map(|province| map.ledger.running(province, ChangeId::after(time)));
        let (changes, holdings) = (BTreeMap::from_iter(running.map(|change| (change.id, change))), map.holdings());
        if changes.len() > WORTH_THREADS {
            threads::each(changes.into_values(), |change| drop(holdings.front(change)));
        }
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

    fn front_of(&mut self, map: &Map, change: &Change, time: f64) -> Option<Arc<Front>> {
        let may_wait = change.progress(time) < MAY_WAIT_UNTIL
            || self.waited.binary_search(&change.id).is_ok()
            || map.holdings().made.work() > self.work + MOST_AT_ONCE;
        match map.holdings().last_front(change) {
            Some((front, true)) => Some(front),
            last if self.is_live && (last.is_some() || may_wait) => {
                self.waiting.push(change.id);
                last.map(|(front, _)| front)
            }
            _ => Some(map.holdings().front(change)),
        }
    }

    pub fn is_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Makes some of the fronts that were put off, taking them in turn.
    pub fn catch_up(&mut self, map: &Map) {
        self.waiting.sort_unstable();
        self.waiting.dedup();
        let (earlier, later) = self.waiting.split_at(self.waiting.partition_point(|&id| Some(id) <= self.served));
        let enough = map.holdings().made.work() + PROVINCES_PER_FRAME + self.waiting.len() / BACKLOG_PER_PROVINCE;
        let changes = later.iter().chain(earlier).filter_map(|&id| map.ledger.change(id));
        for change in changes.take_while(|_| map.holdings().made.work() < enough) {
            map.holdings().front(change);
            self.served = Some(change.id);
        }
    }

    /// Each patch that has set out: its place in `table`, itself, its progress and its facet.
    pub fn under_way(&self) -> impl Iterator<Item = (usize, &Patch, f64, f64)> {
        let patches = self.running.values().flat_map(|(front, first)| (*first..).zip(&front.patches));
        patches.filter_map(|(place, patch)| Some((place, &**patch, self.advances[place].0?, self.advances[place].1)))
    }

    /// Uploads the arrival fields of the running fronts that are not there yet.
    pub fn send_arrivals(&mut self, uploader: &Uploader) -> Result<()> {
        let size = |front: &Front| front.patches.iter().map(|patch| patch.arrival.record_count()).sum::<usize>();
        self.stored.retain(|id, (stored, _)| self.running.get(id).is_some_and(|(front, _)| Arc::ptr_eq(front, stored)));
        let missing = self.running.iter().filter(|(id, _)| !self.stored.contains_key(id));
        let total: usize = self.running.values().map(|(front, _)| size(front)).sum();
        let foreseen = total / self.running.len().max(1) * self.waiting.len().min(MOST_FORESEEN);
        if missing.map(|(_, (front, _))| size(front)).sum::<usize>() + foreseen / 2 > self.free.len() {
            self.stored.clear();
            self.free = 0..0;
            let room = 2 * total + foreseen;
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

    /// Uploads how far each front has come at `time`, and where it lies from the camera's origin.
    pub fn advance(&mut self, map: &Map, time: f64, camera: &Camera) -> Result<()> {
        let (domain, records) = (map.geometry.domain, &mut self.records);
        let warp_bend = map.geometry.warp.as_ref().map_or(0.0, |warp| warp.bend) * camera.units_per_px;
        let bend_per_px = warp_bend.max((2.0 * camera.units_per_px / camera.straight(camera.units_per_px)).powi(2));
        records.clear();
        records.resize(2 * self.patches, Record::default());
        self.advances.resize(self.patches, (None, 1.0));
        for (id, (front, first_patch)) in &self.running {
            let progress =
                map.ledger.change(*id).map(|change| change.progress(time)).filter(|&progress| progress > 0.0);
            let mut first_sample = self.stored.get(id).map_or(0, |stored| stored.1);
            for (place, patch) in (*first_patch..).zip(&front.patches) {
                let (centre, extent) = (domain.shortest(patch.centre - camera.origin), patch.arrival.extent());
                let facet = facet(patch.spacing / camera.units_per_px, bend_per_px);
                let numbers = [centre.x, centre.y, patch.spacing.recip(), progress.unwrap_or(WAITING)];
                let [facet_bits, length] = [facet, patch.length].map(|number| (number as f32).to_bits());
                records[2 * place] = numbers.map(|number| (number as f32).to_bits());
                records[2 * place + 1] = [first_sample as u32, extent.x | extent.y << 16, facet_bits, length];
                first_sample += patch.arrival.record_count();
                self.advances[place] = (progress, facet);
            }
        }
        if *records != self.sent {
            self.table.set(records)?;
            std::mem::swap(records, &mut self.sent);
            self.revision = Revision::next();
        }
        Ok(())
    }
}

/// The side, in samples, of a lattice on which a front's line is within about a tenth of a pixel. A front bends over a
/// sample or two, and the warp or a globe by `bend_per_px`.
fn facet(sample_px: f64, bend_per_px: f64) -> f64 {
    let side_px = (2.0 * sample_px).min(bend_per_px.recip()).sqrt().clamp(3.0, 16.0);
    (side_px / sample_px).log2().round().exp2().min(BLOCK_SAMPLES.into())
}
