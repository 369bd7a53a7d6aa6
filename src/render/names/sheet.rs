//! The glyphs of one frame, laid out in the picture's pixels with y down, and the pass that draws them.

use glam::{DAffine2, DVec2, Vec2};

use super::{
    atlas::{Atlas, DOT},
    fit::Arc,
    sdf::TEXELS_PER_EM,
    text::{GlyphKey, Text},
};
use crate::{
    Font, Map, Result, Rgba, View,
    gpu::{Gpu, Indices, Output, Program, ProgramSpec, Record, Surface, Table, Uploader, uniforms},
    shaders,
};

const MAX_GLYPHS: usize = 16_384;
const HALO_PX: f32 = 1.3;
/// A view that shows a map that wraps more often than this has names on this many copies.
const MAX_COPIES: i32 = 9;
const SPEC: ProgramSpec =
    ProgramSpec { vertex: "glyph.vert", ..shaders::cover("glyph.frag", &["u_glyphs", "u_atlas"], Output::Blend) };

uniforms! {
    struct Uniforms { u_clip_per_px: Vec2, u_atlas_size: Vec2, u_halo_px: f32 }
}

/// From the map to the picture as its reader sees it.
#[derive(Clone, Copy)]
pub(super) struct Projection {
    px_from_map: DAffine2,
    pub size: Vec2,
    pub px_per_unit: f32,
    pub scale: f32,
    /// The map position in the middle, how far from it the picture reaches, and the map's width if it wraps.
    middle: DVec2,
    reach: DVec2,
    lap: Option<f64>,
    is_bottom_up: bool,
}

impl Projection {
    pub fn new(view: &View, surface: Surface, map: &Map) -> Self {
        // A window's rows run from the bottom. A texture is shown whichever way up leaves its map unmirrored.
        let (matrix, half) = (view.map_from_px.matrix2, view.size.as_dvec2() / 2.0);
        let is_bottom_up = surface.pass.is_none() || matrix.determinant() < 0.0;
        Self {
            px_from_map: if is_bottom_up { view.flipped() } else { *view }.map_from_px.inverse(),
            size: view.size.as_vec2(),
            px_per_unit: crate::render::frame::sight::Sight::new(view).focus.px_per_unit as f32,
            scale: view.pixel_ratio,
            middle: view.map_from_px.transform_point2(half),
            reach: matrix.x_axis.abs() * half.x + matrix.y_axis.abs() * half.y,
            lap: map.wraps().then(|| map.size().x.into()),
            is_bottom_up,
        }
    }

    /// The pixel of each copy of `point` that is within `radius` of the picture.
    pub fn copies(&self, point: DVec2, radius: f32) -> impl Iterator<Item = Vec2> + use<> {
        let (Self { px_from_map, middle, lap, .. }, reach) = (*self, self.reach + f64::from(radius));
        let laps = |side: f64| lap.map_or(0.0, |lap| (middle.x + side * reach.x - point.x) / lap);
        let first = laps(-1.0).ceil();
        let count = if (point.y - middle.y).abs() < reach.y {
            ((laps(1.0).floor() - first) as i32).saturating_add(1)
        } else {
            0
        };
        (0..count.min(MAX_COPIES))
            .map(move |copy| point + DVec2::X * (first + f64::from(copy)) * lap.unwrap_or_default())
            .filter(move |point| (point.x - middle.x).abs() < reach.x)
            .map(move |point| px_from_map.transform_point2(point).as_vec2())
    }

    /// The point of the map at a pixel.
    pub fn map_pos(&self, px: Vec2) -> DVec2 {
        self.px_from_map.inverse().transform_point2(px.as_dvec2())
    }

    pub fn step_px(&self, step: Vec2) -> Vec2 {
        self.px_from_map.transform_vector2(step.as_dvec2()).as_vec2()
    }
}

/// How one name is written.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub size_px: f32,
    pub spacing: f32,
    pub color: Rgba,
    pub halo: Rgba,
}

pub(super) struct Sheet {
    gpu: Gpu,
    pub fonts: Vec<Font>,
    pub atlas: Atlas,
    records: Vec<Record>,
    has_halos: bool,
    table: Table,
    quads: Indices,
    program: Program<Uniforms>,
}

impl Sheet {
    pub fn new(gpu: &Gpu, fonts: Vec<Font>) -> Result<Self> {
        let (atlas, table, quads, program) = (
            Atlas::new(gpu),
            Table::new(gpu),
            Indices::of_quads(gpu, MAX_GLYPHS as u32),
            Program::new(gpu, SPEC, &[])?,
        );
        Ok(Self { gpu: gpu.clone(), fonts, atlas, records: Vec::new(), has_halos: false, table, quads, program })
    }

    pub fn clear(&mut self) {
        self.records.clear();
        self.has_halos = false;
    }

    /// `em_px` is the step of one em along the glyph's baseline.
    fn put(&mut self, key: GlyphKey, origin_px: Vec2, em_px: Vec2, pen: Pen) {
        let Some(sprite) = self.atlas.sprite(key, &self.fonts).filter(|_| self.records.len() < 2 * MAX_GLYPHS) else {
            return;
        };
        let texel_px = em_px / TEXELS_PER_EM;
        let corner = origin_px + texel_px.rotate(sprite.corner);
        self.records.push([corner.x, corner.y, texel_px.x, texel_px.y].map(f32::to_bits));
        self.records.push([
            sprite.place.x | sprite.place.y << 16,
            sprite.size.x | sprite.size.y << 16,
            pen.color.to_bits(),
            pen.halo.to_bits(),
        ]);
        self.has_halos |= pen.halo.0[3] > 0;
    }

    pub fn dot(&mut self, at_px: Vec2, pen: Pen) {
        self.put(DOT, at_px, Vec2::X * 4.0 * pen.size_px, pen);
    }

    /// Writes `text` along `arc`, whose middle is at `middle_px`, in whichever direction reads from left to right.
    pub fn write(&mut self, text: &Text, arc: &Arc, middle_px: Vec2, pen: Pen, projection: &Projection) {
        let heading = projection.step_px(arc.at(0.0).1);
        let units_per_em = pen.size_px / heading.length() * heading.x.signum();
        let spacing = if text.gaps > 0.0 { pen.spacing } else { 0.0 };
        for glyph in &text.glyphs {
            let (step, direction) =
                arc.at((glyph.middle + glyph.letter * spacing - text.length(spacing) / 2.0) * units_per_em);
            let em_px = projection.step_px(direction).normalize_or_zero() * pen.size_px * heading.x.signum();
            self.put(glyph.key, middle_px + projection.step_px(step) + em_px.rotate(glyph.offset), em_px, pen);
        }
    }

    pub fn draw(&mut self, surface: Surface, uploader: &Uploader, projection: &Projection) -> Result<()> {
        if self.records.is_empty() {
            return Ok(());
        }
        self.gpu.mark("names");
        self.table.reserve(2 * MAX_GLYPHS)?;
        uploader.write(&mut self.table, 0, &self.records);
        let u_clip_per_px = Vec2::new(2.0, if projection.is_bottom_up { -2.0 } else { 2.0 }) / projection.size;
        for u_halo_px in self.has_halos.then_some(HALO_PX * projection.scale).into_iter().chain([0.0]) {
            let uniforms = Uniforms { u_clip_per_px, u_atlas_size: Vec2::splat(self.atlas.side as f32), u_halo_px };
            let textures = [self.table.texture(), self.atlas.image.texture()];
            self.program.draw(surface, &textures, &uniforms, &self.quads, std::iter::once(0..3 * self.records.len()));
        }
        Ok(())
    }
}
