//! What a request comes to in pixels: its lines, and how far each field must reach.

use super::{
    features::{Feature, band_widths},
    lines::Lines,
    request::Request,
};

/// The farthest that the fields' offsets can reach.
const MAX_REACH_PX: f32 = 200.0;
/// How far the layers of distance are true.
const LAYER_REACH_PX: f32 = 64.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    pub lines: Lines,
    /// How far the widest highlight's outline reaches.
    pub outline_reach_px: f32,
    /// How far each distance field is flooded.
    pub frontiers_px: f32,
    pub shores_px: Option<f32>,
    /// Whether distances are read at each pixel, and not just at each tile.
    pub is_exact: bool,
    /// How many times as fine as the pixels the lines are traced.
    pub fineness: f64,
    /// `u_band_inverses_px` in `shaders/effects/band.glsl`.
    pub band_inverses_px: [f32; 4],
    /// How far past the view the fields have to go.
    pub guard_px: u32,
}

impl Plan {
    pub fn new(request @ &Request { style, features, product, view, .. }: &Request<'_>) -> Self {
        let reach = |width: f32| (width * view.pixel_ratio).min(MAX_REACH_PX);
        let bands_px = reach(style.gradient.width.max(style.outer_glow.width));
        let frontiers_px = if product.is_distance() { LAYER_REACH_PX } else { bands_px };
        let fall = if features.has(Feature::SHADOW) { style.shadow.x.hypot(style.shadow.y) + 1.0 } else { 0.0 };
        let water = style.shallows.width.max(style.ripples.width).max(style.shadow.width / 2.0 + fall);
        let shores_px =
            (features.has(Feature::SHORES) && request.map.has_water && product.is_picture()).then(|| reach(water));
        let guard_px = frontiers_px.max(shores_px.map_or(0.0, |shores_px| shores_px.max(reach(fall) + 8.0)));
        let outline_px =
            request.marks.highlights(style).map(|(_, outline)| outline.width).fold(0.0, f32::max) * view.pixel_ratio;
        Self {
            outline_reach_px: if outline_px > 0.0 && product.is_picture() {
                outline_px.max(1.0) / 2.0 + 0.5
            } else {
                0.0
            },
            lines: Lines::new(
                style,
                view.pixel_ratio,
                request.map.size().max_element() * request.sight.focus.px_per_unit as f32,
            ),
            frontiers_px,
            shores_px,
            is_exact: features.has(Feature::EXACT) || product.is_distance(),
            fineness: if product.is_distance() { 2.0 } else { 1.0 },
            band_inverses_px: band_widths(style).map(|width| (width * view.pixel_ratio).max(0.01).recip()),
            guard_px: (guard_px as u32 + 1).next_multiple_of(4).max(8),
        }
    }
}
