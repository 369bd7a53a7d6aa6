//! The tiles: the plot of every pixel that has no edge near.

use crate::{
    Result,
    gpu::{Gpu, Output, Program, uniforms},
    render::frame::{Frame, camera::CameraUniforms, features::Features},
    shaders::cover,
};

const READS: [&str; 4] = ["u_near_depths", "u_near", "u_blocks", "u_plots"];

uniforms! {
    struct Uniforms { u_camera: CameraUniforms, u_near_slice: i32, u_is_flat: i32 }
}

pub(crate) struct Tiles(Program<Uniforms>);

impl Tiles {
    pub fn new(gpu: &Gpu, features: Features) -> Result<Self> {
        Program::new(gpu, cover("passes/tiles.frag", &READS, Output::Replace), &features.defines()).map(Self)
    }

    pub fn run(&self, frame: &Frame<'_>) {
        frame.gpu.mark("tiles");
        let (u_camera, u_is_flat) = (frame.camera.uniforms, frame.request.sight.is_flat.into());
        let uniforms = Uniforms { u_camera, u_near_slice: frame.fields.near_slice, u_is_flat };
        self.0.cover(frame.fields.tiles.surface(), &frame.textures(READS), &uniforms);
    }
}
