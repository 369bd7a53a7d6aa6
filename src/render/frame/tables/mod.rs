//! All that the passes read of a map, kept up to date on the GPU.

mod arrows;
pub(crate) mod batches;
mod cells;
mod fronts;
mod highlights;
mod legs;
mod pages;
mod paths;
mod pieces;
mod plots;
mod powers;
mod relations;
mod runs;
mod sifting;
mod terrain;

use std::{rc::Rc, sync::Arc};

use miniquad::TextureId;

use self::{
    arrows::Arrows,
    fronts::Fronts,
    pages::{Pages, Source},
    pieces::Pieces,
    runs::Runs,
    terrain::Terrain,
};
pub(crate) use self::{
    cells::Cells,
    legs::arc_steps,
    plots::{Plots, calm_around},
    powers::Powers,
    sifting::Draw,
    terrain::NOISE_SIDE,
};
use super::{camera::Camera, features::Feature, plan::Plan, request::Request};
use crate::{
    Error, Map, Result,
    gpu::{Gpu, Indices, Instances, Uploader},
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
    /// Those of the rivers and roads.
    pub paths: Pages,
    pub arrows: Arrows,
    pub terrain: Terrain,
    runs: Runs,
    /// The vertices of one batch of capsules.
    pub capsules: Indices,
    pub empty_batch: Instances,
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
            fronts: Fronts::new(gpu)?,
            pieces: Pieces::new(gpu)?,
            pages: Pages::new(gpu),
            runs: Runs::new(gpu),
            capsules: Indices::of_quads(gpu, batches::BATCH as u32),
            paths: Pages::new(gpu),
            arrows: Arrows::new(gpu),
            terrain: Terrain::default(),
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
        let (geometry, faded_sizes) = (&*request.map.geometry, plan.lines.faded_sizes);
        let borders = Source {
            geometry,
            chains: geometry.chains(),
            revisions: [geometry.revision; 2],
            sides: &|chain, _| chain.sides.map(|side| side + 1),
            has_arcs: has_dashes,
        };
        self.pages.update(&self.uploader, &borders, &camera)?;
        self.pages.list_batches((self.plots.revision, [faded_sizes; 2]), |span| {
            sifting::of_border(span, &self.plots, faded_sizes)
        });
        if request.has_paths() {
            paths::aim(&mut self.paths, &self.uploader, request, plan, &camera, self.cells.usual_size)?;
        }
        if has_dashes {
            self.runs.update(&self.uploader, &request.map.geometry, &self.plots, camera.level)?;
        }
        self.terrain.update(&self.gpu, request);
        Ok(camera)
    }

    /// The same, for the fronts' arrival fields alone.
    pub fn aim_fronts(&mut self, &Request { map, time, .. }: &Request<'_>, camera: &Camera) -> Result<Camera> {
        self.gpu.mark("upload");
        self.fronts.advance(map, time, camera)?;
        let mut camera = *camera;
        camera.uniforms.warp_table = self.cells.warp_table as i32;
        Ok(camera)
    }

    /// It is apart from `aim` so that it can be done while the GPU floods the labels.
    pub fn trace_pieces(&mut self, map: &Map, camera: &Camera) -> Result<()> {
        self.gpu.mark("upload");
        self.pieces.trace(&self.fronts, map, camera)
    }

    /// The one that the shaders call `sampler`.
    pub fn texture(&self, sampler: &str) -> TextureId {
        // WebGL wants a texture of the right kind even for a sampler that is not read.
        let unread = self.uploader.stage();
        match sampler {
            "u_geometry" => self.cells.table.texture(),
            "u_plots" => self.plots.table.table.texture(),
            "u_fronts" => self.fronts.table.texture(),
            "u_arrivals" => self.fronts.arrivals.texture(),
            "u_pieces" => self.pieces.stage.texture(),
            "u_legs" => self.pages.legs.texture(),
            "u_arcs" => self.pages.arcs.texture(),
            "u_runs" => self.runs.table.table.texture(),
            "u_noise" => self.terrain.noise.as_ref().map_or(unread, |noise| noise.0.texture()),
            "u_picture" => self.terrain.picture.as_ref().map_or(unread, |picture| picture.image.texture()),
            "u_relief" => self.terrain.relief.as_ref().map_or(unread, |relief| relief.image.texture()),
            _ => unreachable!("no table is called {sampler}"),
        }
    }
}

/// Renderers on one GPU share an upload of the same geometry.
fn cells_of(gpu: &Gpu, uploader: &Uploader, geometry: &Arc<Geometry>) -> Result<Rc<Cells>> {
    let shared = gpu.shared::<Cells>().find(|cells| cells.geometry.revision == geometry.revision);
    shared.map_or_else(|| Cells::upload(gpu, uploader, geometry).map(|cells| gpu.share(cells)), Ok)
}
