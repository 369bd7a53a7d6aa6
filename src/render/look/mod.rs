//! A style as the passes need it: uniforms, and how far each field must reach.

pub(crate) mod effects;
pub(crate) mod lines;

use glam::Vec2;

use self::lines::Lines;
use super::{
    composite::Product,
    features::{Feature, Features},
    marks::Marks,
};
use crate::{Map, Style, View};

/// Within this distance, points a tile apart would give a visibly scalloped field.
const EXACT_PX: f32 = 6.0;
/// The farthest that the fields' offsets can reach.
const MAX_REACH_PX: f32 = 200.0;

/// How far from its edges a distance field is needed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reach {
    /// Within this, distances are to the edges themselves.
    pub exact_px: f32,
    pub far_px: f32,
}

impl Reach {
    fn new(line_px: f32, band_px: f32) -> Self {
        Self { exact_px: (line_px + 1.0).max(band_px.min(EXACT_PX)), far_px: line_px.max(band_px).min(MAX_REACH_PX) }
    }

    pub fn uniform(self) -> Vec2 {
        Vec2::new(self.exact_px, self.far_px)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Look {
    pub lines: Lines,
    pub frontiers: Reach,
    pub shores: Option<Reach>,
    /// `u_band_inverses_px` in `shaders/effects/band.glsl`.
    pub band_inverses_px: [f32; 4],
    /// How far past the view the fields have to go.
    pub guard_px: f32,
}

impl Look {
    pub fn new(style: &Style, map: &Map, marks: &Marks, features: Features, view: &View, product: Product) -> Self {
        let scale = view.pixel_ratio;
        let mut lines = Lines::new(style, map, marks, scale, map.size().max_element() * view.px_per_unit() as f32);
        if product.shows_provinces() || features.has(Feature::OVERLAYS) {
            lines.faded_size = f32::MIN;
        }
        let frontiers = Reach::new(
            lines.frontier_px,
            product.least_reach_px().max(style.gradient.width.max(style.outer_glow.width) * scale),
        );
        let fall = if features.has(Feature::SHADOW) { style.shadow.x.hypot(style.shadow.y) + 1.0 } else { 0.0 };
        let water = style.shallows.width.max(style.ripples.width).max(style.shadow.width / 2.0 + fall);
        let shores = features.has(Feature::SHORES).then(|| Reach::new(lines.shore_px, water * scale));
        let shore_guard_px = shores.map_or(0.0, |shores| shores.far_px.max(fall * scale + 8.0));
        let guard_px = shore_guard_px.max(frontiers.far_px).max(lines.stretches.reach_px / 2.0);
        let band_inverses_px = band_widths(style).map(|width| (width * scale).max(0.01).recip());
        Self { lines, frontiers, shores, band_inverses_px, guard_px }
    }
}

pub(super) fn band_widths(style: &Style) -> [f32; 4] {
    [style.gradient.width, style.shallows.width, style.outer_glow.width, style.front_glow.width]
}
