//! The block field: the true cell and plot at the centre of each block, from its flooded label.

use crate::{
    Result,
    gpu::{Gpu, Output, Program, uniforms},
    render::frame::{Frame, camera::CameraUniforms, features::Features, fields::LabelGrid},
    shaders::cover,
};

const READS: [&str; 5] = ["u_geometry", "u_plots", "u_fronts", "u_arrivals", "u_label_field"];

uniforms! {
    struct Uniforms { u_camera: CameraUniforms, u_labels: LabelGrid }
}

pub(crate) struct Blocks(Program<Uniforms>);

impl Blocks {
    pub fn new(gpu: &Gpu, features: Features) -> Result<Self> {
        Program::new(gpu, cover("passes/blocks.frag", &READS, Output::Replace), &features.defines()).map(Self)
    }

    pub fn run(&self, frame: &Frame<'_>) {
        frame.gpu.mark("blocks");
        let uniforms = Uniforms { u_camera: frame.camera.uniforms, u_labels: frame.fields.label_grid };
        self.0.cover(frame.fields.blocks.surface(), &frame.textures(READS), &uniforms);
    }
}
