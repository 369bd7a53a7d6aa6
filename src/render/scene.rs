//! All that the passes read of a map, kept up to date on the GPU.

use std::rc::Rc;

use super::{
    View,
    cells::Cells,
    features::{Feature, Features},
    fronts::Fronts,
    marks::Marks,
    plots::Plots,
    view::Frame,
};
use crate::{
    Error, Map, Result, Style,
    gpu::{Gpu, Uploader},
    map::ids::Revision,
};

/// What a frame is to show.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub map: &'a Map,
    pub time: f64,
    pub view: &'a View,
    pub style: &'a Style,
    pub style_revision: Revision,
    pub marks: &'a Marks,
    pub features: Features,
    /// Whether more frames follow, to which work can be put off.
    pub is_live: bool,
}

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
    pub uploader: &'a Uploader,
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

    pub fn has_put_off_work(&self) -> bool {
        self.fronts.is_waiting
    }

    /// Uploads what has changed, for fields that reach `guard_px` past the view.
    pub fn prepare(&mut self, subject: &Subject<'_>, guard_px: f32) -> Result<Shot<'_>> {
        let &Subject { map, time, view, features, .. } = subject;
        if !time.is_finite() {
            return Err(Error::Argument(format!("the time is {time}, which is not a finite number")));
        }
        self.gpu.mark("upload");
        let needs_arcs = features.has(Feature::DASHES);
        let fits =
            |cells: &Rc<Cells>| cells.geometry.revision == map.geometry.revision && (cells.has_arcs || !needs_arcs);
        let kept = self.cells.take().filter(fits).or_else(|| self.gpu.shared().find(fits));
        let cells = kept.map_or_else(
            || Cells::upload(&self.gpu, &self.uploader, &map.geometry, needs_arcs).map(|cells| self.gpu.share(cells)),
            Ok,
        )?;
        self.cells = Some(Rc::clone(&cells));
        let frame = Frame::new(view, guard_px, &map.geometry, cells.warp_table)?;
        self.plots.update(&self.uploader, &mut self.fronts, &cells, subject)?;
        self.fronts.advance(&self.uploader, map, time, frame.origin)?;
        Ok(Shot { frame, cells, plots: &self.plots, fronts: &self.fronts, uploader: &self.uploader })
    }
}
