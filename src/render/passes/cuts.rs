//! The cut field: what is left of each piece of the fronts' lines, once it is cut to its change's provinces.

use std::cell::Cell;

use glam::{UVec2, Vec2};

use crate::{
    Result,
    gpu::{Gpu, Indices, Output, Program, uniforms},
    render::frame::{
        Frame,
        capsules::{Placing, READS, spec},
        features::Features,
    },
    shaders::layouts,
};

layouts!(BATCH, CUT_COLUMNS);

uniforms! {
    struct Uniforms { placing: Placing, u_field_size: Vec2 }
}

pub(crate) struct Cuts {
    program: Program<Uniforms>,
    rectangle: Indices,
    is_warm: Cell<bool>,
}

impl Cuts {
    pub fn new(gpu: &Gpu, features: Features) -> Result<Self> {
        let spec = spec("passes/cut.vert", "passes/cut.frag", Output::Replace);
        let program = Program::new(gpu, spec, &features.bare(&[]))?;
        Ok(Self { program, rectangle: Indices::of_quads(gpu, 1), is_warm: Cell::new(false) })
    }

    pub fn run(&self, frame: &mut Frame<'_>) -> Result<()> {
        frame.gpu.mark("cuts");
        let (batches, field) = (&frame.tables.pieces.batches, &mut frame.fields.cuts);
        let rows = 2 * (batches.len() as u32).div_ceil(CUT_COLUMNS).next_power_of_two();
        field.resize(UVec2::new(CUT_COLUMNS * BATCH, rows.max(field.size().y)))?;
        let (surface, u_field_size) = (field.surface(), field.size().as_vec2());
        let uniforms = Uniforms { placing: Placing::of(frame), u_field_size };
        // Drivers finish compiling at the first draw, which had better not be that of the first conquest.
        let is_idle = !self.is_warm.replace(true) && batches.len() == 0;
        let batches = if is_idle { &frame.tables.empty_batch } else { batches };
        self.program.draw_each(surface, &frame.textures(READS), &uniforms, &self.rectangle, batches);
        Ok(())
    }
}
