//! The tiles: the plot of every pixel that has no edge near.

use crate::{
    Result,
    gpu::{Gpu, Output, Program, uniforms},
    render::frame::Frame,
    shaders::cover,
};

const READS: [&str; 3] = ["u_near_depths", "u_near", "u_blocks"];

uniforms! {
    struct Uniforms { u_near_slice: i32 }
}

pub(crate) struct Tiles(Program<Uniforms>);

impl Tiles {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        Program::new(gpu, cover("passes/tiles.frag", &READS, Output::Replace), &[]).map(Self)
    }

    pub fn run(&self, frame: &Frame<'_>) {
        frame.gpu.mark("tiles");
        self.0.cover(
            frame.fields.tiles.surface(),
            &frame.textures(READS),
            &Uniforms { u_near_slice: frame.fields.near_slice },
        );
    }
}
