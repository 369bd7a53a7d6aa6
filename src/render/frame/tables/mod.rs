//! All that the passes read of a map, kept up to date on the GPU.

pub(crate) mod batches;
mod cells;
mod fronts;
mod highlights;
mod pages;
mod pieces;
mod plots;
mod powers;
mod relations;
mod runs;
mod sifting;

use std::{rc::Rc, sync::Arc};

use miniquad::TextureId;

pub(crate) use self::{
    cells::Cells,
    pages::arc_steps,
    plots::{Plots, calm_around},
    powers::Powers,
    sifting::Draw,
};
use self::{fronts::Fronts, pages::Pages, pieces::Pieces, runs::Runs};
use super::{camera::Camera, effects, features::Feature, plan::Plan, request::Request};
use crate::{
    Error, Map, Result,
    gpu::{Gpu, Image, Indices, Instances, Uploader},
    map::geometry::Geometry,
    shaders,
};

pub(crate) struct Tables {
    gpu: Gpu,
    pub uploader: Uploader,
    pub cells: Rc<Cells>,
    pub plots: Plots,
    pub fronts: Fronts,
    pub pieces: Pieces,
    pub pages: Pages,
    runs: Runs,
    /// The vertices of one batch of capsules.
    pub capsules: Indices,
    pub empty_batch: Instances,
    /// Made when a style first has grain.
    grain: Option<Image>,
}

impl Tables {
    pub fn new(gpu: &Gpu, map: &Map) -> Result<Self> {
        let uploader = shaders::uploader(gpu)?;
        let mut empty_batch = Instances::new(gpu);
        empty_batch.set(&[[0.0; 4]]);
        Ok(Self {
            empty_batch,
            gpu: gpu.clone(),
            cells: cells_of(gpu, &uploader, &map.geometry)?,
            uploader,
            plots: Plots::new(gpu),
            fronts: Fronts::new(gpu),
            pieces: Pieces::new(gpu),
            pages: Pages::new(gpu),
            runs: Runs::new(gpu),
            capsules: Indices::of_quads(gpu, batches::BATCH as u32),
            grain: None,
        })
    }

    /// Uploads what has changed of the map, whatever the camera is.
    pub fn update(&mut self, request @ &Request { map, time, .. }: &Request<'_>) -> Result<()> {
        if !time.is_finite() {
            return Err(Error::Argument(format!("the time is {time}, which is not a finite number")));
        }
        self.gpu.mark("upload");
        if self.cells.geometry.revision != map.geometry.revision {
            self.cells = cells_of(&self.gpu, &self.uploader, &map.geometry)?;
        }
        self.plots.update(&self.uploader, &mut self.fronts, &self.cells, request)
    }

    /// Uploads what `camera` needs, and gives it with where the warp is in the tables.
    pub fn aim(&mut self, request: &Request<'_>, plan: &Plan, camera: &Camera) -> Result<Camera> {
        let (camera, has_dashes) = (self.aim_fronts(request, camera)?, request.features.has(Feature::DASHES));
        self.pages.update(&self.uploader, &request.map.geometry, &camera, has_dashes)?;
        self.pages.list_batches(&self.plots, plan.lines.faded_sizes);
        if has_dashes {
            self.runs.update(&self.uploader, &request.map.geometry, &self.plots, camera.level)?;
        }
        if request.features.has(Feature::GRAIN) {
            self.grain.get_or_insert_with(|| Image::new(&self.gpu, effects::GRAIN_SIDE, &effects::grain()));
        } else {
            self.grain = None;
        }
        Ok(camera)
    }

    /// The same, for the fronts' arrival fields alone.
    pub fn aim_fronts(&mut self, &Request { map, time, .. }: &Request<'_>, camera: &Camera) -> Result<Camera> {
        self.gpu.mark("upload");
        self.fronts.advance(&self.uploader, map, time, camera)?;
        let mut camera = *camera;
        camera.uniforms.warp_table = self.cells.warp_table as i32;
        Ok(camera)
    }

    /// It is apart from `aim` so that it can be done while the GPU draws the chains.
    pub fn trace_pieces(&mut self, map: &Map, camera: &Camera) -> Result<()> {
        self.gpu.mark("upload");
        self.pieces.trace(&self.uploader, &self.fronts, map, camera)
    }

    /// The one that the shaders call `sampler`.
    pub fn texture(&self, sampler: &str) -> TextureId {
        match sampler {
            "u_geometry" => self.cells.table.texture(),
            "u_plots" => self.plots.table.table.texture(),
            "u_fronts" => self.fronts.table.table.texture(),
            "u_arrivals" => self.fronts.arrivals.texture(),
            "u_pieces" => self.pieces.table.texture(),
            "u_points" => self.pages.points.texture(),
            "u_arcs" => self.pages.arcs.texture(),
            "u_runs" => self.runs.table.table.texture(),
            // Without grain, nothing reads it.
            "u_grain" => self.grain.as_ref().map_or(self.cells.table.texture(), Image::texture),
            _ => unreachable!("no table is called {sampler}"),
        }
    }
}

/// Renderers on one GPU share an upload of the same geometry.
fn cells_of(gpu: &Gpu, uploader: &Uploader, geometry: &Arc<Geometry>) -> Result<Rc<Cells>> {
    let shared = gpu.shared::<Cells>().find(|cells| cells.geometry.revision == geometry.revision);
    shared.map_or_else(|| Cells::upload(gpu, uploader, geometry).map(|cells| gpu.share(cells)), Ok)
}
