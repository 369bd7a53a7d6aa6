//! The routes, over the picture.

use glam::Vec2;

use crate::{
    Result,
    gpu::{Gpu, Output, Program, ProgramSpec, Surface, uniforms},
    render::frame::{request::Request, tables::Tables},
    shaders::cover,
};

const MARGINS_PX: Vec2 = Vec2::new(1.2, 3.5);

uniforms! {
    struct Uniforms { u_corner_px: Vec2, u_half_size_px: Vec2, u_margins_px: Vec2 }
}

pub(crate) struct Routes(Program<Uniforms>);

impl Routes {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let spec = cover("passes/route.frag", &["u_routes"], Output::Blend);
        Program::new(gpu, ProgramSpec { vertex: "passes/route.vert", instance: Some("a_batch"), ..spec }, &[]).map(Self)
    }

    pub fn run(&self, gpu: &Gpu, surface: Surface, request: &Request<'_>, tables: &mut Tables) -> Result<()> {
        gpu.mark("routes");
        tables.arrows.trace(&tables.uploader, request)?;
        let uniforms = Uniforms {
            u_corner_px: surface.corner.as_vec2(),
            u_half_size_px: surface.size.as_vec2() / 2.0,
            u_margins_px: MARGINS_PX * request.view.pixel_ratio,
        };
        self.0.draw_each(
            surface,
            &[tables.arrows.table.texture()],
            &uniforms,
            &tables.capsules,
            &tables.arrows.batches,
        );
        Ok(())
    }
}
