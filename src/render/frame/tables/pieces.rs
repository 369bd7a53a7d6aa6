//! The lines that are traced in each frame: those of the running fronts, as `shaders/passes/cut.frag` reads them, and
//! the crossings, as `crossing.vert` does.

use std::sync::Arc;

use glam::DVec2;

use super::{
    batches::{self, BATCH},
    fronts::Fronts,
    legs::arc_steps,
};
use crate::{
    Map, ProvinceId, Result,
    gpu::{Gpu, Instances, Record, Stage},
    map::{
        front::Contour,
        geometry::{Lists, polygon::clip},
        ids::Revision,
    },
    render::frame::camera::Camera,
};

/// How far a line may stray, to make one piece of two.
const SLACK_PX: f64 = 0.08;

/// A crossing runs this far onto the land at each end, so that the narrowest still shows.
const LANDFALL_PX: f64 = 5.0;

pub(crate) struct Pieces {
    pub stage: Stage,
    pub batches: Instances,
    pub crossing_batches: Instances,
    /// Each crossing's ends and plots, and the geometry and the list that those are of.
    crossings: Vec<([DVec2; 2], [u32; 2])>,
    crossings_of: Option<(Revision, Arc<Lists<ProvinceId>>)>,
    records: Vec<Record>,
    listed: Vec<[f32; 4]>,
}

impl Pieces {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let ([batches, crossing_batches], stage) = ([(); 2].map(|()| Instances::new(gpu)), Stage::new(gpu, 1)?);
        let (crossings, crossings_of, records, listed) = Default::default();
        Ok(Self { stage, batches, crossing_batches, crossings, crossings_of, records, listed })
    }

    pub fn trace(&mut self, fronts: &Fronts, map: &Map, camera: &Camera) -> Result<()> {
        let domain = map.geometry.domain;
        self.records.clear();
        self.listed.clear();
        for (place, patch, progress, facet) in fronts.under_way() {
            let (centre, first) = (domain.shortest(patch.centre - camera.origin), self.records.len());
            let is_wanted = |middle: DVec2, half: f64| camera.sees(camera.origin + middle, half + domain.margin);
            let slack = SLACK_PX * camera.units_per_px;
            Contour { patch, progress, facet, slack, centre, is_wanted }.trace(&mut self.records);
            let radius = f64::from(patch.arrival.extent().x) * patch.spacing / 2.0 + domain.margin;
            for shift in camera.laps(camera.origin.x + centre.x - radius..camera.origin.x + centre.x + radius) {
                self.listed.extend(batches::of(
                    [shift as f32, place as f32 + 1.0],
                    0,
                    first..self.records.len(),
                    BATCH / 2,
                ));
            }
        }
        self.batches.set(&self.listed);
        self.trace_crossings(map, camera);
        self.stage.set(&self.records)
    }

    fn trace_crossings(&mut self, map: &Map, camera: &Camera) {
        let is_current = |(geometry, list): &(Revision, Arc<_>)| {
            *geometry == map.geometry.revision && Arc::ptr_eq(list, &map.crossings)
        };
        if !self.crossings_of.as_ref().is_some_and(is_current) {
            let pairs = map
                .ledger
                .provinces()
                .flat_map(|a| map.crossings(a).iter().filter(move |b| a < **b).map(move |&b| [a, b]));
            let placed =
                |[a, b]: [ProvinceId; 2]| Some((map.crossing_ends(a, b)?.map(DVec2::from), [a.place + 1, b.place + 1]));
            self.crossings = pairs.filter_map(placed).collect();
            self.crossings_of = Some((map.geometry.revision, Arc::clone(&map.crossings)));
        }
        let (first, landfall) =
            (self.records.len(), LANDFALL_PX * f64::from(camera.uniforms.pixel_ratio) * camera.units_per_px);
        let straight = camera.straight(camera.unit());
        for &([from, to], [a, b]) in &self.crossings {
            let Some(heading) = (to - from).try_normalize() else { continue };
            for start in camera.laps(from.x.min(to.x)..from.x.max(to.x)).map(|shift| from + DVec2::X * shift) {
                let span = [-landfall, from.distance(to) + landfall];
                let Some(span) = clip(start, heading, span, camera.shown.min, camera.shown.max) else { continue };
                for shares in parts(span[1] - span[0], straight) {
                    let span = shares.map(|share| span[0] + (span[1] - span[0]) * share);
                    let [own, next] = arc_steps(DVec2::splat(span[0]), camera.level);
                    let ends = span.map(|along| (start + heading * along - camera.origin).as_vec2());
                    self.records.extend([bytemuck::cast(ends), [own, next, a, b]]);
                }
            }
        }
        self.listed.clear();
        self.listed.extend(batches::of([0.0; 2], 0, first..self.records.len(), 2 * BATCH));
        self.crossing_batches.set(&self.listed);
    }
}

/// The shares of a segment of `length` at which each of the parts starts and ends that are no longer than `straight`.
fn parts(length: f64, straight: f64) -> impl Iterator<Item = [f64; 2]> {
    let count = if length > straight { (length / straight).ceil().min(256.0) } else { 1.0 };
    (0..count as u32).map(move |part| [part, part + 1].map(|end| f64::from(end) / count))
}
