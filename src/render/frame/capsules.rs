//! Draws the chains and the fronts in view as capsules, for any pass that measures distances to them.

use std::cell::Cell;

use glam::{DVec2, IVec2};

use super::{
    Frame,
    camera::CameraUniforms,
    lines::LineKinds,
    tables::{Draw, arc_steps},
};
use crate::{
    Result,
    gpu::{Gpu, Output, Program, ProgramSpec, Surface, Uniform, uniforms},
    shaders::cover,
};

pub(crate) const READS: [&str; 10] =
    ["u_geometry", "u_plots", "u_fronts", "u_arrivals", "u_blocks", "u_legs", "u_arcs", "u_runs", "u_pieces", "u_cuts"];

uniforms! {
    pub(crate) struct Placing { u_camera: CameraUniforms, u_paging: [f32; 4] }
    pub(crate) struct Strokes { kinds: LineKinds, u_ruler: [i32; 4], u_turn: IVec2, u_realm_fade: f32 }
}

impl Placing {
    pub fn of(frame: &Frame<'_>) -> Self {
        Self { u_camera: frame.camera.uniforms, u_paging: frame.tables.pages.paging }
    }
}

impl Strokes {
    pub fn of(Frame { plan, camera, tables, .. }: &Frame<'_>, sheet: i32, is_former: bool) -> Self {
        let [x, y] = camera.origin.to_array().map(|along| arc_steps(DVec2::splat(along), camera.level));
        let u_ruler = [x[0], y[0], x[1], y[1]].map(|steps| steps as i32);
        Self {
            kinds: plan.lines.kinds,
            u_ruler,
            u_turn: IVec2::new(sheet, is_former.into()),
            u_realm_fade: tables.plots.powers.realm_fade,
        }
    }
}

pub(crate) fn spec(vertex: &'static str, fragment: &'static str, output: Output) -> ProgramSpec {
    ProgramSpec { vertex, instance: Some("a_batch"), ..cover(fragment, &READS, output) }
}

pub(crate) struct Capsules<U> {
    chains: Program<U>,
    contested: Program<U>,
    fronts: Program<U>,
    is_warm: Cell<bool>,
}

impl<U: Uniform> Capsules<U> {
    pub fn new(gpu: &Gpu, fragment: &'static str, output: Output, defines: &[&str]) -> Result<Self> {
        let spec = |vertex| spec(vertex, fragment, output);
        Ok(Self {
            is_warm: Cell::new(false),
            chains: Program::new(gpu, spec("passes/chain.vert"), defines)?,
            contested: Program::new(gpu, spec("passes/chain.vert"), &[defines, &["CONTESTED"]].concat())?,
            fronts: Program::new(gpu, spec("passes/front.vert"), &[defines, &["FRONT"]].concat())?,
        })
    }

    /// Whether it has drawn before.
    pub fn is_warm(&self) -> bool {
        self.is_warm.get()
    }

    /// Draws the chains of `draw`, those that are contested, and the fronts.
    pub fn draw(&self, surface: Surface, frame: &Frame<'_>, draw: Draw, uniforms: &U) {
        let (tables, textures) = (&frame.tables, frame.textures(READS));
        let each =
            |program: &Program<U>, batches| program.draw_each(surface, &textures, uniforms, &tables.capsules, batches);
        // Drivers finish compiling at the first draw, which had better not be that of the first conquest.
        if !self.is_warm.replace(true) {
            [&self.chains, &self.contested, &self.fronts]
                .into_iter()
                .for_each(|program| each(program, &tables.empty_batch));
        }
        each(&self.chains, tables.pages.batches(draw));
        each(&self.contested, tables.pages.batches(Draw::Contested));
        each(&self.fronts, &tables.pieces.batches);
    }
}
