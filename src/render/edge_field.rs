//! The edge field: each pixel's exact plot and the edge beside it. A coarse pass first finds the tiles with no edge.

use super::{
    cells::ClearanceGrid,
    features::{Feature, Features},
    label_field::{LabelField, LabelGrid},
    look::{
        Look,
        lines::{LineTable, Stretches},
    },
    scene::Shot,
    view::{FrameUniforms, TILE},
};
use crate::{
    Result,
    gpu::{Format, Gpu, Output, Program, ProgramSpec, Target, uniforms},
};

const TILES: ProgramSpec =
    ProgramSpec::cover("tiles.frag", &["u_geometry", "u_plots", "u_label_field"], Output::Replace);
const EDGES: ProgramSpec = ProgramSpec::cover(
    "edges.frag",
    &["u_geometry", "u_plots", "u_fronts", "u_arrivals", "u_tiles"],
    Output::Stencilled,
);
const PLAIN_EDGES: ProgramSpec = ProgramSpec::cover("plain_edges.frag", &["u_tiles"], Output::Stencil);

uniforms! {
    struct TileUniforms {
        u_frame: FrameUniforms,
        u_labels: LabelGrid,
        u_clearance: ClearanceGrid,
        u_quiet: ClearanceGrid,
        u_faded_size: f32,
        u_stretches: Stretches,
        u_line_shapes: LineTable,
    }
    struct EdgeUniforms {
        u_frame: FrameUniforms,
        u_tiny_size: f32,
        u_faded_size: f32,
        u_stretches: Stretches,
        u_line_shapes: LineTable,
    }
}

pub(crate) struct EdgeField {
    gpu: Gpu,
    pub tiles: Target,
    pub edges: Target,
    find_tiles: Program<TileUniforms>,
    find_plain_edges: Program<EdgeUniforms>,
    find_edges: Program<EdgeUniforms>,
}

impl EdgeField {
    pub fn new(gpu: &Gpu, features: Features) -> Result<Self> {
        let defines = &features.defines();
        Ok(Self {
            gpu: gpu.clone(),
            tiles: Target::new(gpu, Format::Rgba32U),
            edges: Target::with_depth(gpu, if features.has(Feature::DASHES) { Format::Rgba32U } else { Format::Rg32U }),
            find_tiles: Program::new(gpu, TILES, defines)?,
            find_plain_edges: Program::new(gpu, PLAIN_EDGES, defines)?,
            find_edges: Program::new(gpu, EDGES, defines)?,
        })
    }

    pub fn resize(&mut self, shot: &Shot<'_>) -> Result<()> {
        self.edges.resize(shot.frame.size)?;
        self.tiles.resize(shot.frame.size / TILE)
    }

    pub fn run(&self, shot: &Shot<'_>, look: &Look, labels: &LabelField, u_labels: LabelGrid) {
        let ([geometry, plots, fronts, arrivals], u_frame) = (shot.tables(), shot.frame.uniforms);
        self.gpu.mark("tiles");
        let uniforms = TileUniforms {
            u_frame,
            u_labels,
            u_quiet: shot.plots.quiet.seen_from(shot.frame.origin),
            u_faded_size: look.lines.faded_size,
            u_clearance: shot.cells.clearance_grid(shot.frame.origin),
            u_stretches: look.lines.stretches,
            u_line_shapes: look.lines.shapes,
        };
        self.find_tiles.cover(self.tiles.surface(), &[geometry, plots, labels.field.texture()], &uniforms);

        self.gpu.mark("plain edges");
        let uniforms = EdgeUniforms {
            u_frame,
            u_tiny_size: look.lines.tiny_size,
            u_faded_size: look.lines.faded_size,
            u_stretches: look.lines.stretches,
            u_line_shapes: look.lines.shapes,
        };
        self.find_plain_edges.cover(self.edges.surface(), &[self.tiles.texture()], &uniforms);
        self.gpu.mark("tangled edges");
        self.find_edges.cover(
            self.edges.surface(),
            &[geometry, plots, fronts, arrivals, self.tiles.texture()],
            &uniforms,
        );
        self.gpu.start();
    }
}
