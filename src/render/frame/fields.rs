//! The render targets that the passes hand on to one another.

use glam::{DVec2, UVec2, Vec2};
use miniquad::TextureId;

use super::{
    camera::{BLOCK, Camera, CameraUniforms, TILE},
    plan::Plan,
    request::Product,
};
use crate::{
    Result,
    flood::{
        Schedule,
        passes::{Encoding, Field},
    },
    gpu::{Format, Gpu, Surface, Target, uniforms},
    map::ids::Revision,
    shaders::layouts,
};

layouts!(NEAR_SLICES, STEPS_PER_PX, NO_OFFSET);
/// The side of a texel of the label field. A finer one would save the walks less than its flood costs.
const LABEL_PX: u32 = 2 * BLOCK;
const DISTANCES: Encoding = Encoding { none: NO_OFFSET as i32, ..Encoding::short((STEPS_PER_PX * TILE) as i32) };

uniforms! {
    /// `LabelGrid` in `shaders/label_field.glsl`.
    pub(crate) struct LabelGrid { centre: Vec2, size: Vec2, texels_per_unit: f32, unit: f32 }
}

impl LabelGrid {
    /// A grid of `size` square texels over what `camera` sees. One texel measures `unit` in an offset.
    pub fn over(camera: &Camera, size: UVec2, unit: i32) -> Self {
        let (min, max) = camera.seen;
        let extent = (max - min).max(DVec2::splat(camera.units_per_px));
        Self {
            centre: ((min + max) / 2.0 - camera.origin).as_vec2(),
            size: size.as_vec2(),
            texels_per_unit: (size.as_dvec2() / extent).min_element() as f32,
            unit: unit as f32,
        }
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
    pub(crate) reach: u32,
}

impl LabelFlood {
    /// How many texels each pass jumps: halving, from a step as long as the widest cell. Walks mend what it gets wrong.
    pub fn steps(&self) -> impl Iterator<Item = u32> + use<> {
        Schedule::Jfa.steps(self.reach)
    }
}

pub(crate) type Inputs = (CameraUniforms, [Revision; 3], Product);

pub(crate) struct Fields {
    pub labels: Field,
    pub label_grid: LabelGrid,
    pub label_flood: Option<LabelFlood>,
    pub blocks: Target,
    pub cuts: Target,
    pub near: Target,
    /// The slice of its depths, and of the line field's, that is this frame's.
    pub near_slice: i32,
    pub lines: Target,
    /// Their plots, and the seeds of the next two.
    pub tiles: Target,
    pub frontiers: Field,
    pub shores: Field,
    /// Above its own texels it has the nearest holders', since a shader can read few textures.
    pub bands: Target,
    /// All that they were last made from.
    pub made_from: Option<Inputs>,
}

impl Fields {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            labels: Field::new(gpu, Encoding::labelled(16)),
            label_grid: bytemuck::Zeroable::zeroed(),
            label_flood: None,
            blocks: Target::new(gpu, Format::Rg32U),
            cuts: Target::new(gpu, Format::Rgba32U),
            near: Target::of(gpu, [Format::R32U, Format::Depth]),
            near_slice: 0,
            lines: Target::of(gpu, [Format::Rgba8, Format::Depth]),
            tiles: Target::of(gpu, [Format::R32U, DISTANCES.format, DISTANCES.format]),
            frontiers: Field::new(gpu, DISTANCES),
            shores: Field::new(gpu, DISTANCES),
            bands: Target::smooth(gpu),
            made_from: None,
        }
    }

    pub fn resize(&mut self, &Camera { size, .. }: &Camera, plan: &Plan) -> Result<()> {
        let sheets = size * UVec2::new(1, plan.lines.sheets);
        if [self.near.size(), self.lines.size()] != [size, sheets] {
            self.near_slice = 0;
        }
        self.lines.resize(sheets)?;
        self.near.resize(size)?;
        self.tiles.resize(size / TILE).and(self.bands.resize(size / TILE * UVec2::new(1, 2)))?;
        [&mut self.frontiers, &mut self.shores].into_iter().try_for_each(|field| field.resize(size / TILE))?;
        self.labels.resize(size / LABEL_PX).and(self.blocks.resize(size / BLOCK))
    }

    /// The line field, which nothing reads in the guard band.
    pub fn inked(&self, plan: &Plan) -> Surface {
        Surface { margin: plan.guard_px, ..self.lines.surface() }
    }

    /// Empties the near field and the line field. Each frame has a slice of the depths that is nearer than the last
    /// one's, so those seldom have to be cleared.
    pub fn clear(&mut self, gpu: &Gpu, plan: &Plan) {
        gpu.mark("clear");
        if self.near_slice == 0 {
            [&self.near, &self.lines].into_iter().for_each(|field| gpu.clear_depth(field.surface()));
            self.near_slice = NEAR_SLICES as i32;
        }
        self.near_slice -= 1;
        gpu.clear(self.inked(plan));
        gpu.start();
        self.made_from = None;
    }

    /// The one that the shaders call `sampler`.
    pub fn texture(&self, sampler: &str) -> Option<TextureId> {
        Some(match sampler {
            "u_label_field" => self.labels.texture(),
            "u_blocks" => self.blocks.texture(),
            "u_cuts" => self.cuts.texture(),
            "u_near" => self.near.texture(),
            "u_near_depths" => self.near.texture_at(1),
            "u_lines" => self.lines.texture(),
            "u_outlines" => self.lines.texture_at(1),
            "u_tiles" => self.tiles.texture(),
            "u_frontiers" => self.frontiers.texture(),
            "u_shores" => self.shores.texture(),
            "u_bands" => self.bands.texture(),
            _ => return None,
        })
    }
}
