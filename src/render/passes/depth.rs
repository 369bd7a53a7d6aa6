//! The ground's depth, in the caller's buffer, so that a game's 3D pieces stand on it.

use glam::Vec2;

use crate::{
    Result,
    gpu::{Gpu, Output, Program, Surface, uniforms},
    render::frame::{Frame, camera::CameraUniforms, features::Features},
    shaders::cover,
};

uniforms! {
    struct Uniforms { u_camera: CameraUniforms, u_to_field: Vec2 }
}

pub(crate) struct Depth(Program<Uniforms>);

impl Depth {
    pub fn new(gpu: &Gpu, features: Features) -> Result<Self> {
        Program::new(gpu, cover("passes/depth.frag", &[], Output::DepthOnly), &features.bare(&[])).map(Self)
    }

    pub fn run(&self, surface: Surface, Frame { gpu, camera, .. }: &Frame<'_>) {
        gpu.mark("depth");
        let u_to_field = (camera.guard - surface.corner).as_vec2();
        self.0.cover(surface, &[], &Uniforms { u_camera: camera.uniforms, u_to_field });
    }
}
