//! The last pass: from the fields to the picture, or to one field as numbers.

use glam::Vec2;

use super::{
    Inspection, Layer,
    features::{Feature, Features},
    label_field::LabelGrid,
    look::{
        Look,
        effects::{self, Effects},
        lines::{LineTable, Stretches},
    },
    passes::Fields,
    scene::Shot,
    view::FrameUniforms,
};
use crate::{
    Result,
    gpu::{Gpu, Image, Output, Program, ProgramSpec, Surface, uniforms},
};

const SAMPLERS: &[&str] = &[
    "u_geometry",
    "u_plots",
    "u_fronts",
    "u_arrivals",
    "u_edges",
    "u_frontiers",
    "u_shores",
    "u_label_field",
    "u_nearest_holders",
    "u_bands",
    "u_grain",
];

/// What the last pass makes of the fields.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Product {
    Layer(Layer),
    Inspection(Inspection),
}

impl Product {
    /// Whether each pixel needs its own province, even where that would not show in the picture.
    pub fn shows_provinces(self) -> bool {
        matches!(self, Self::Layer(Layer::Provinces | Layer::Fields) | Self::Inspection(_))
    }

    /// How far the frontier field has to reach for it, whatever the style.
    pub fn least_reach_px(self) -> f32 {
        if matches!(self, Self::Layer(Layer::Distance | Layer::Fields) | Self::Inspection(Inspection::Distance)) {
            64.0
        } else {
            0.0
        }
    }
}

uniforms! {
    struct Uniforms {
        u_frame: FrameUniforms,
        u_stretches: Stretches,
        u_line_shapes: LineTable,
        u_line_colors: LineTable,
        u_line_manners: LineTable,
        effects: Effects,
        u_to_field: Vec2,
        u_uv_per_px: Vec2,
        u_band_inverses_px: [f32; 4],
        u_frontier_reach: Vec2,
        u_shore_reach: Vec2,
        u_labels: LabelGrid,
        u_mode: i32,
    }
}

pub(crate) struct Composite {
    gpu: Gpu,
    picture: Program<Uniforms>,
    grain: Image,
    /// These are compiled when first asked for.
    numbers: Option<Program<Uniforms>>,
    diagrams: Option<Program<Uniforms>>,
}

impl Composite {
    pub fn new(gpu: &Gpu, features: Features) -> Result<Self> {
        let grain = if features.has(Feature::GRAIN) {
            Image::new(gpu, effects::GRAIN_SIDE, &effects::grain())
        } else {
            Image::new(gpu, 1, &[0])
        };
        let picture =
            Program::new(gpu, ProgramSpec::cover("composite.frag", SAMPLERS, Output::Blend), &features.defines())?;
        Ok(Self { gpu: gpu.clone(), picture, grain, numbers: None, diagrams: None })
    }

    /// Fails if a program that is compiled on demand would.
    pub fn check_others(&self) -> Result<()> {
        ["layer.frag", "inspect.frag"].into_iter().try_for_each(|name| compile_other(&self.gpu, name).map(drop))
    }

    pub fn run(
        &mut self,
        surface: Surface,
        product: Product,
        shot: &Shot<'_>,
        look: &Look,
        effects: Effects,
        fields: &Fields,
    ) -> Result<()> {
        let compile = |name| compile_other(&self.gpu, name);
        let (program, u_mode) = match product {
            Product::Layer(Layer::Map) => (&self.picture, 0),
            Product::Layer(layer) => (on_demand(&mut self.numbers, || compile("layer.frag"))?, layer as i32),
            Product::Inspection(inspection) => {
                (on_demand(&mut self.diagrams, || compile("inspect.frag"))?, inspection.mode())
            }
        };
        let uniforms = Uniforms {
            u_frame: shot.frame.uniforms,
            u_stretches: look.lines.stretches,
            u_line_shapes: look.lines.shapes,
            u_line_colors: look.lines.colors,
            u_line_manners: look.lines.manners,
            effects,
            u_to_field: (shot.frame.guard - surface.corner).as_vec2(),
            u_uv_per_px: shot.frame.size.as_vec2().recip(),
            u_band_inverses_px: look.band_inverses_px,
            u_frontier_reach: look.frontiers.uniform(),
            u_shore_reach: look.shores.map_or(Vec2::ZERO, |reach| reach.uniform()),
            u_labels: fields.label_grid,
            u_mode,
        };
        let [geometry, plots, fronts, arrivals] = shot.tables();
        let (frontiers, shores) = (fields.distances.frontiers.texture(), fields.distances.shores.texture());
        self.gpu.mark("composite");
        let (edges, labels, grain) =
            (fields.edges.edges.texture(), fields.labels.field.texture(), self.grain.texture());
        let [nearest_holders, bands] =
            [&fields.bands.nearest_holders, &fields.bands.strengths].map(|target| target.texture());
        let textures =
            [geometry, plots, fronts, arrivals, edges, frontiers, shores, labels, nearest_holders, bands, grain];
        program.cover(surface, &textures, &uniforms);
        Ok(())
    }
}

fn on_demand<T>(slot: &mut Option<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    match slot {
        Some(made) => Ok(made),
        None => Ok(slot.insert(make()?)),
    }
}

fn compile_other(gpu: &Gpu, name: &'static str) -> Result<Program<Uniforms>> {
    Program::new(gpu, ProgramSpec::cover(name, SAMPLERS, Output::Replace), &["EXACT"])
}
