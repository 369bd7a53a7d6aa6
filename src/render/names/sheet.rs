//! The glyphs of one frame, laid out in the picture's pixels with y down, and the pass that draws them.

use glam::{Mat2, Vec2};

use super::{
    atlas::{Atlas, DOT},
    pen::Pen,
    projection::Projection,
    sdf::TEXELS_PER_EM,
    text::{GlyphKey, Text},
};
use crate::{
    Font, Result, Rgba,
    gpu::{Gpu, Indices, Output, Program, ProgramSpec, Record, Stage, Surface, uniforms},
    shaders,
};

const MAX_GLYPHS: usize = 16_384;
const HALO_PX: f32 = 1.3;
const RECORDS_PER_GLYPH: usize = 3;
const SPEC: ProgramSpec =
    ProgramSpec { vertex: "glyph.vert", ..shaders::cover("glyph.frag", &["u_glyphs", "u_atlas"], Output::Blend) };

uniforms! {
    struct Uniforms { u_clip_per_px: Vec2, u_atlas_size: Vec2, u_halo_px: f32 }
}

struct Stamp {
    key: GlyphKey,
    origin_px: Vec2,
    /// The steps of one em along the baseline and down.
    axes: Mat2,
    colors: [Rgba; 2],
}

pub(super) struct Sheet {
    gpu: Gpu,
    pub fonts: Vec<Font>,
    atlas: Atlas,
    stamps: Vec<Stamp>,
    records: Vec<Record>,
    stage: Stage,
    quads: Indices,
    program: Program<Uniforms>,
}

impl Sheet {
    pub fn new(gpu: &Gpu, fonts: Vec<Font>) -> Result<Self> {
        let (atlas, stage, quads, program) = (
            Atlas::new(gpu),
            Stage::new(gpu, RECORDS_PER_GLYPH * MAX_GLYPHS)?,
            Indices::of_quads(gpu, MAX_GLYPHS as u32),
            Program::new(gpu, SPEC, &[])?,
        );
        Ok(Self { gpu: gpu.clone(), fonts, atlas, records: Vec::new(), stamps: Vec::new(), stage, quads, program })
    }

    pub fn put(&mut self, key: GlyphKey, origin_px: Vec2, axes: Mat2, pen: Pen) {
        if self.stamps.len() < MAX_GLYPHS {
            self.stamps.push(Stamp { key, origin_px, axes, colors: [pen.color, pen.halo] });
        }
    }

    pub fn dot(&mut self, at_px: Vec2, pen: Pen) {
        self.put(DOT, at_px, Mat2::IDENTITY * (4.0 * pen.size_px), pen);
    }

    pub fn write_upright(&mut self, text: &Text, middle_px: Vec2, pen: Pen) {
        text.each_glyph(pen.spacing, |glyph, ems| {
            self.put(glyph.key, middle_px + (ems + glyph.offset) * pen.size_px, Mat2::IDENTITY * pen.size_px, pen);
        });
    }

    /// Finds each stamp's glyph in the atlas, and leaves out those that miss the picture.
    fn record(&mut self, size: Vec2) {
        self.records.clear();
        for &Stamp { key, origin_px, axes, colors } in &self.stamps {
            let reach = 3.0 * (axes.x_axis.abs() + axes.y_axis.abs());
            if (origin_px - size / 2.0).abs().cmpgt(size / 2.0 + reach).any() {
                continue;
            }
            let Some(sprite) = self.atlas.sprite(key, &self.fonts) else { continue };
            let px_from_texel = axes * TEXELS_PER_EM.recip();
            let corner = origin_px + px_from_texel * sprite.corner;
            let (place, extent) = (sprite.place.x | sprite.place.y << 16, sprite.size.x | sprite.size.y << 16);
            self.records.extend([
                bytemuck::cast(px_from_texel.to_cols_array()),
                [corner.x.to_bits(), corner.y.to_bits(), place, extent],
                [colors[0].to_bits(), colors[1].to_bits(), 0, 0],
            ]);
        }
    }

    /// Draws all that has been written since the last time.
    pub fn draw(&mut self, surface: Surface, projection: &Projection) -> Result<()> {
        self.record(projection.size);
        let mut may_retry = true;
        while self.atlas.is_full && may_retry {
            may_retry = self.atlas.grow(&self.gpu);
            self.record(projection.size);
        }
        let has_halos = self.stamps.drain(..).any(|stamp| stamp.colors[1].0[3] > 0);
        if self.records.is_empty() {
            return Ok(());
        }
        self.gpu.mark("names");
        self.stage.set(&self.records)?;
        let u_clip_per_px = Vec2::new(2.0, if projection.is_bottom_up { -2.0 } else { 2.0 }) / projection.size;
        for u_halo_px in has_halos.then_some(HALO_PX * projection.scale).into_iter().chain([0.0]) {
            let uniforms = Uniforms { u_clip_per_px, u_atlas_size: Vec2::splat(self.atlas.side as f32), u_halo_px };
            let textures = [self.stage.texture(), self.atlas.image.texture()];
            self.program.draw(
                surface,
                &textures,
                &uniforms,
                &self.quads,
                std::iter::once(0..6 * self.records.len() / RECORDS_PER_GLYPH),
            );
        }
        Ok(())
    }
}
