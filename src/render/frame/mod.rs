//! What the passes read and write. Nothing here imports a pass.

pub(crate) mod camera;
pub(crate) mod capsules;
mod categories;
mod conversions;
pub(crate) mod effects;
pub(crate) mod features;
pub(crate) mod fields;
pub(crate) mod globe;
pub(crate) mod groups;
pub(crate) mod inspection;
pub(crate) mod layer;
pub(crate) mod lines;
pub(crate) mod marks;
pub(crate) mod mode;
pub(crate) mod plan;
pub(crate) mod request;
pub(crate) mod sight;
pub(crate) mod tables;
pub(crate) mod view;

use miniquad::TextureId;

use self::{
    camera::Camera,
    fields::{Fields, Inputs},
    plan::Plan,
    request::Request,
    tables::Tables,
};
use crate::gpu::Gpu;

/// One picture in the making, or one strip of it.
pub(crate) struct Frame<'a> {
    pub gpu: &'a Gpu,
    pub request: &'a Request<'a>,
    pub plan: &'a Plan,
    pub camera: &'a Camera,
    pub tables: &'a mut Tables,
    pub fields: &'a mut Fields,
}

impl Frame<'_> {
    /// The textures that the shaders call `samplers`.
    pub fn textures<const N: usize>(&self, samplers: [&str; N]) -> [TextureId; N] {
        samplers.map(|name| self.fields.texture(name).unwrap_or_else(|| self.tables.texture(name)))
    }

    /// All that its fields follow from.
    pub fn inputs(&self) -> Inputs {
        let revisions = [self.tables.plots.painting, self.tables.fronts.revision, self.request.map.scenery.revision];
        (self.camera.uniforms, revisions, self.request.product)
    }
}
