//! The label field: seeds scattered into a coarse grid and flooded, so that every walk starts next to its goal.

use glam::{DVec2, UVec2, Vec2};
use miniquad::PrimitiveType;

use super::{scene::Shot, view::FrameUniforms};
use crate::{
    Result,
    flood::{
        Schedule,
        passes::{Encoding, Field, Flooder},
    },
    gpu::{Gpu, Indices, Output, Program, ProgramSpec, Surface, uniforms},
};

const PX_PER_TEXEL: u32 = 8;
const ENCODING: Encoding = Encoding::labelled(16);
/// At this many points of each side, the rim is given its true nearest seed, which stands for all that are off screen.
const RIM_POINTS: usize = 24;

uniforms! {
    /// `LabelGrid` in `shaders/label_field.glsl`.
    pub(crate) struct LabelGrid { centre: Vec2, size: Vec2, texels_per_unit: f32, unit: f32 }
    struct ScatterUniforms { u_frame: FrameUniforms, u_labels: LabelGrid, u_to_rim: i32, u_rim: [[i32; 4]; RIM_POINTS] }
}

impl LabelGrid {
    /// A grid of `size` square texels over what `shot` shows. One texel measures `unit` in an offset.
    pub fn over(shot: &Shot<'_>, size: UVec2, unit: i32) -> Self {
        let (min, max) = shot.frame.seen;
        let extent = (max - min).max(DVec2::splat(f64::from(shot.frame.uniforms.units_per_px)));
        Self {
            centre: ((min + max) / 2.0 - shot.frame.origin).as_vec2(),
            size: size.as_vec2(),
            texels_per_unit: (size.as_dvec2() / extent).min_element() as f32,
            unit: unit as f32,
        }
    }
}

/// Draws seeds as points.
pub(crate) struct Scatter {
    program: Program<ScatterUniforms>,
    rim: Indices,
}

impl Scatter {
    pub fn new(gpu: &Gpu, fragment: &'static str) -> Result<Self> {
        let (samplers, primitive) = (&["u_geometry"], PrimitiveType::Points);
        let spec = ProgramSpec { vertex: "scatter.vert", fragment, samplers, primitive, output: Output::Replace };
        Ok(Self {
            program: Program::new(gpu, spec, &[])?,
            rim: Indices::new(gpu, &Vec::from_iter(0..4 * RIM_POINTS as u32)),
        })
    }

    pub fn draw(&self, surface: Surface, shot: &Shot<'_>, grid: LabelGrid) {
        let (cells, (min, max)) = (&shot.cells, shot.frame.seen);
        let rim: [u32; 4 * RIM_POINTS] = std::array::from_fn(|index| {
            let along = (index % RIM_POINTS) as f64 / RIM_POINTS as f64;
            let share = [[along, 0.0], [1.0, along], [1.0 - along, 1.0], [0.0, 1.0 - along]][index / RIM_POINTS];
            let cell = cells.geometry.locate(min + (max - min) * DVec2::from(share));
            cell.map_or(0, |cell| cells.addresses[cell as usize])
        });
        let (textures, mut uniforms) = (
            [cells.table.texture()],
            ScatterUniforms { u_frame: shot.frame.uniforms, u_labels: grid, u_to_rim: 1, u_rim: bytemuck::cast(rim) },
        );
        self.program.draw(surface, &textures, &uniforms, &self.rim, std::iter::once(0..rim.len()));
        uniforms.u_to_rim = 0;
        let seeds = cells.thinned(f64::from(grid.texels_per_unit).recip(), min.y..max.y);
        self.program.draw(surface, &textures, &uniforms, &cells.scatter_order, seeds);
    }
}

/// Where a frame's label field lay, and how it was flooded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LabelFlood {
    /// The map position of the first texel's corner.
    pub corner: DVec2,
    /// The side of a texel, in map units.
    pub texel_side: f64,
    /// Texels across and down.
    pub size: UVec2,
    reach: u32,
}

impl LabelFlood {
    /// How many texels each pass jumps: 1, and then halving from a step as long as the widest cell.
    pub fn steps(&self) -> impl Iterator<Item = u32> + use<> {
        Schedule::OnePlusJfa.steps(self.reach)
    }
}

pub(crate) struct LabelField {
    gpu: Gpu,
    pub field: Field,
    scatter: Scatter,
    /// Stops the flood after this many passes.
    pub pass_limit: usize,
    /// How the last frame was flooded.
    pub last: Option<LabelFlood>,
}

impl LabelField {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self {
            gpu: gpu.clone(),
            field: Field::new(gpu, ENCODING),
            scatter: Scatter::new(gpu, "scatter.frag")?,
            pass_limit: usize::MAX,
            last: None,
        })
    }

    pub fn run(&mut self, flooder: &Flooder, shot: &Shot<'_>) -> Result<LabelGrid> {
        let size = (shot.frame.size + PX_PER_TEXEL - 1) / PX_PER_TEXEL;
        self.field.resize(size)?;
        let grid = LabelGrid::over(shot, size, ENCODING.unit);
        self.gpu.mark("scatter");
        flooder.clear(&self.field);
        self.scatter.draw(self.field.surface(), shot, grid);

        self.gpu.mark("flood labels");
        let reach = ((shot.cells.geometry.widest * f64::from(grid.texels_per_unit)) as u32)
            .saturating_add(2)
            .min(size.max_element() - 1);
        let texel_side = f64::from(grid.texels_per_unit).recip();
        let corner = shot.frame.origin + grid.centre.as_dvec2() - size.as_dvec2() * texel_side / 2.0;
        let flood = self.last.insert(LabelFlood { corner, texel_side, size, reach });
        flooder.flood(&mut self.field, flood.steps().take(self.pass_limit));
        Ok(grid)
    }
}
