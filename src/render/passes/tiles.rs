//! The tiles: the plot of every pixel that has no edge near, and the seeds of the distance fields.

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

/// For distances at each tile, and at each pixel.
pub(crate) struct Tiles([Program<Uniforms>; 2]);

impl Tiles {
    pub fn new(gpu: &Gpu, features: Features) -> Result<Self> {
        let spec = cover("passes/tiles.frag", &READS, Output::Replace);
        let [coarse, fine] =
            [vec![], vec!["EVERY_PIXEL"]].map(|more| Program::new(gpu, spec, &[features.defines(), more].concat()));
        Ok(Self([coarse?, fine?]))
    }

    pub fn run(&self, frame: &Frame<'_>) {
        frame.gpu.mark("tiles");
        let (u_camera, u_is_flat) = (frame.camera.uniforms, frame.request.sight.is_flat.into());
        let uniforms = Uniforms { u_camera, u_near_slice: frame.fields.near_slice, u_is_flat };
        self.0[usize::from(frame.plan.is_exact)].cover(frame.fields.tiles.surface(), &frame.textures(READS), &uniforms);
    }
}
