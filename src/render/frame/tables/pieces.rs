//! The lines of the running fronts, as `shaders/passes/front.vert` reads them. They are traced in each frame.

use glam::DVec2;

use super::{
    batches::{self, BATCH},
    fronts::Fronts,
};
use crate::{
    Result,
    gpu::{Gpu, Instances, Record, Table, Uploader},
    map::{front::Contour, geometry::Domain},
    render::frame::camera::Camera,
};

/// How far a line may stray, to make one piece of two.
const SLACK_PX: f64 = 0.08;

pub(crate) struct Pieces {
    pub table: Table,
    pub batches: Instances,
    records: Vec<Record>,
    listed: Vec<[f32; 4]>,
}

impl Pieces {
    pub fn new(gpu: &Gpu) -> Self {
        Self { table: Table::new(gpu), batches: Instances::new(gpu), records: Vec::new(), listed: Vec::new() }
    }

    pub fn trace(&mut self, uploader: &Uploader, fronts: &Fronts, domain: Domain, camera: &Camera) -> Result<()> {
        self.records.clear();
        self.listed.clear();
        for (place, patch, progress, facet) in fronts.under_way() {
            let (centre, first) = (domain.shortest(patch.centre - camera.origin), self.records.len());
            let is_seen = |middle: DVec2, half: f64| camera.sees(patch.centre + middle, half + domain.margin);
            let slack = SLACK_PX * camera.units_per_px / patch.spacing;
            Contour { patch, progress, facet, slack }.trace(&is_seen, &mut |ends| {
                self.records.push(bytemuck::cast(ends.map(|end| (centre + end).as_vec2())));
            });
            let radius = f64::from(patch.arrival.extent().x) * patch.spacing / 2.0 + domain.margin;
            for shift in camera.laps(camera.origin.x + centre.x - radius..camera.origin.x + centre.x + radius) {
                self.listed.extend(batches::of(
                    [shift as f32, place as f32 + 1.0],
                    first..self.records.len(),
                    BATCH / 2,
                ));
            }
        }
        self.batches.set(&self.listed);
        uploader.fill(&mut self.table, &self.records)
    }
}
