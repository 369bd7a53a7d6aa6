//! All that the passes read of a map, kept up to date on the GPU.

use std::rc::Rc;

use super::{View, cells::Cells, fronts::Fronts, marks::Marks, plots::Plots, view::Frame};
use crate::{
    Error, Map, Result,
    gpu::{Gpu, Uploader},
};

pub(crate) struct Scene {
    gpu: Gpu,
    uploader: Uploader,
    cells: Option<Rc<Cells>>,
    plots: Plots,
    fronts: Fronts,
}

/// A scene that is ready for one frame's passes.
pub(crate) struct Shot<'a> {
    pub frame: Frame,
    pub cells: Rc<Cells>,
    pub plots: &'a Plots,
    pub fronts: &'a Fronts,
}

impl Shot<'_> {
    /// The textures of `u_geometry`, `u_plots`, `u_fronts` and `u_arrivals`.
    pub fn tables(&self) -> [miniquad::TextureId; 4] {
        [&self.cells.table, &self.plots.table, &self.fronts.table, &self.fronts.arrivals].map(|table| table.texture())
    }
}

impl Scene {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self {
            gpu: gpu.clone(),
            uploader: Uploader::new(gpu)?,
            cells: None,
            plots: Plots::new(gpu),
            fronts: Fronts::new(gpu),
        })
    }

    /// Uploads what has changed, for fields that reach `reach_px` past `view`.
    pub fn prepare(&mut self, map: &Map, marks: &Marks, time: f64, view: &View, reach_px: f32) -> Result<Shot<'_>> {
        if !time.is_finite() {
            return Err(Error::Argument(format!("the time is {time}, which is not a finite number")));
        }
        self.gpu.mark("upload");
        let kept = self.cells.take().filter(|cells| cells.geometry.revision == map.geometry.revision);
        let cells = kept.map_or_else(|| Cells::upload(&self.gpu, &self.uploader, &map.geometry).map(Rc::new), Ok)?;
        self.cells = Some(Rc::clone(&cells));
        let frame = Frame::new(view, reach_px, &map.geometry, cells.warp_table)?;
        self.plots.update(&self.uploader, &mut self.fronts, map, marks, time)?;
        self.fronts.advance(&self.uploader, map, time, frame.origin)?;
        Ok(Shot { frame, cells, plots: &self.plots, fronts: &self.fronts })
    }
}
