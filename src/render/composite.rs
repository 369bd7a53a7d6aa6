//! The last pass: from the fields to the picture, or to one field as numbers.

use glam::{IVec2, Vec2};

use super::{
    Layer,
    look::{Ground, LineTable, Look, Stretches},
    passes::Fields,
    scene::Shot,
    view::FrameUniforms,
};
use crate::{
    Result,
    gpu::{Gpu, Output, Program, ProgramSpec, Surface, uniforms},
};

const SAMPLERS: &[&str] = &["u_geometry", "u_plots", "u_fronts", "u_arrivals", "u_edges", "u_frontiers", "u_shores"];

uniforms! {
    struct Uniforms {
        u_frame: FrameUniforms,
        u_stretches: Stretches,
        u_line_shapes: LineTable,
        u_line_colors: LineTable,
        u_ground: Ground,
        u_background: [f32; 4],
        u_to_field: IVec2,
        u_frontier_reach: Vec2,
        u_shore_reach: Vec2,
        u_layer: i32,
    }
}

pub(crate) struct Composite {
    gpu: Gpu,
    picture: Program<Uniforms>,
    /// Compiled when a layer is first asked for.
    numbers: Option<Program<Uniforms>>,
}

impl Composite {
    pub fn new(gpu: &Gpu, defines: &[&str]) -> Result<Self> {
        let picture = Program::new(gpu, ProgramSpec::cover("composite.frag", SAMPLERS, Output::Blend), defines)?;
        Ok(Self { gpu: gpu.clone(), picture, numbers: None })
    }

    pub fn run(&mut self, surface: Surface, layer: Layer, shot: &Shot<'_>, look: &Look, fields: &Fields) -> Result<()> {
        let program = match (layer, &mut self.numbers) {
            (Layer::Map, _) => &self.picture,
            (_, Some(numbers)) => numbers,
            (_, numbers) => numbers.insert(Program::new(
                &self.gpu,
                ProgramSpec::cover("layer.frag", SAMPLERS, Output::Replace),
                &[],
            )?),
        };
        let uniforms = Uniforms {
            u_frame: shot.frame.uniforms,
            u_stretches: look.stretches,
            u_line_shapes: look.line_shapes,
            u_line_colors: look.line_colors,
            u_ground: look.ground,
            u_background: look.background,
            u_to_field: shot.frame.guard - surface.corner,
            u_frontier_reach: look.frontiers.uniform(),
            u_shore_reach: look.shores.map_or(Vec2::ZERO, |reach| reach.uniform()),
            u_layer: layer as i32,
        };
        let [geometry, plots, fronts, arrivals] = shot.tables();
        let (frontiers, shores) = (fields.distances.frontiers.texture(), fields.distances.shores.texture());
        self.gpu.mark("composite");
        program.cover(
            surface,
            &[geometry, plots, fronts, arrivals, fields.edges.edges.texture(), frontiers, shores],
            &uniforms,
        );
        Ok(())
    }
}
