//! A style as the passes need it: uniforms, how far each field must reach, and which effects to compile in.

use glam::Vec2;

use super::{Highlight, marks::Marks};
use crate::{Band, Line, Map, Outline, Style, gpu::uniforms};

/// `LINE_KINDS` in `shaders/line_kinds.glsl`.
const LINE_KINDS: usize = 8;
/// Every pixel this near an edge knows of it, whatever the lines' widths.
const LEAST_STRETCH_REACH_PX: f32 = 1.5;
/// Lines wider than this reach are drawn from the distance fields.
const MOST_STRETCH_REACH_PX: f32 = 8.0;
/// A stretch is long enough to span the gap between two tiles' points.
const HALF_STRETCH_PX: f32 = 2.75;
/// Within this distance, points a tile apart would give a visibly scalloped field.
const EXACT_PX: f32 = 6.0;
/// The farthest that the fields' offsets can reach.
const MAX_REACH_PX: f32 = 200.0;

pub(crate) type LineTable = [[f32; 4]; LINE_KINDS];

uniforms! {
    /// `Stretches` in `shaders/edge_field.glsl`.
    pub(crate) struct Stretches { reach_px: f32, half_px: f32, px_per_step: f32 }
    pub(crate) struct BandUniforms { color: [f32; 4], inverse_px: f32 }
    /// `Ground` in `shaders/ground.glsl`.
    pub(crate) struct Ground { terrain: [[f32; 4]; 4], washes: [[f32; 4]; 2], fill: Vec2, gradient: Vec2, shallows: BandUniforms, glow: BandUniforms }
}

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
    pub stretches: Stretches,
    pub line_shapes: LineTable,
    pub line_colors: LineTable,
    pub ground: Ground,
    pub background: [f32; 4],
    pub frontiers: Reach,
    pub shores: Option<Reach>,
}

impl Look {
    /// `scale` is the view's pixel ratio. The frontier field reaches at least `least_reach_px`.
    pub fn new(style: &Style, map: &Map, marks: &Marks, scale: f32, least_reach_px: f32) -> Self {
        let outline = |outline: Outline, highlight: &Highlight| Line {
            width: if *highlight == Highlight::None { 0.0 } else { outline.width },
            color: outline.color,
            ..Line::default()
        };
        let lines = [
            Line::default(),
            style.sea_border,
            style.province_border,
            style.lake_shore,
            style.coast,
            style.country_border,
            outline(style.hover, &marks.hover),
            outline(style.selection, &marks.selection),
        ];
        let line_shapes = lines.map(|line| shape(line, scale));
        let [lake_px, coast_px, country_px] =
            [style.lake_shore, style.coast, style.country_border].map(|line| shape(line, scale)[1]);
        let reach_px =
            line_shapes.iter().map(|shape| shape[1]).fold(LEAST_STRETCH_REACH_PX, f32::max).min(MOST_STRETCH_REACH_PX);

        let inverse = |width: f32| (width * scale).max(0.01).recip();
        let band = |band: Band| BandUniforms { color: band.color.to_floats(), inverse_px: inverse(band.width) };
        Self {
            stretches: Stretches {
                reach_px,
                half_px: HALF_STRETCH_PX,
                px_per_step: (reach_px + HALF_STRETCH_PX) / 127.0,
            },
            line_shapes,
            line_colors: lines.map(|line| ink(line, scale)),
            ground: Ground {
                terrain: [style.land, style.sea, style.lake, style.impassable].map(|color| color.to_floats()),
                washes: [style.hover.fill.to_floats(), style.selection.fill.to_floats()],
                fill: Vec2::new(style.fill, style.water_fill),
                gradient: Vec2::new(style.gradient.strength, inverse(style.gradient.width)),
                shallows: band(style.shallows),
                glow: band(style.front_glow),
            },
            background: style.background.to_floats(),
            frontiers: Reach::new(country_px, least_reach_px.max(style.gradient.width * scale)),
            shores: (map.has_water && needs_shores(style))
                .then(|| Reach::new(lake_px.max(coast_px), style.shallows.width * scale)),
        }
    }

    /// How far past the view the fields have to go.
    pub fn reach_px(&self) -> f32 {
        self.shores.map_or(0.0, |shores| shores.far_px).max(self.frontiers.far_px)
    }
}

fn needs_shores(style: &Style) -> bool {
    style.shallows.width > 0.0 || has_wide_shores(style)
}

fn has_wide_shores(style: &Style) -> bool {
    style.coast.width.max(style.lake_shore.width) > 2.0 * LEAST_STRETCH_REACH_PX
}

/// The effects that the composite has to be compiled with.
pub(crate) fn defines(style: &Style) -> Vec<&'static str> {
    let effects = [
        ("GRADIENT", style.gradient.width > 0.0),
        ("SHORES", needs_shores(style)),
        ("WIDE_SHORES", has_wide_shores(style)),
        ("SHALLOWS", style.shallows.width > 0.0),
        ("GLOW", style.front_glow.width > 0.0),
    ];
    effects.into_iter().filter_map(|(define, is_on)| is_on.then_some(define)).collect()
}

/// An entry of `u_line_shapes`. A line under a pixel wide is drawn a pixel wide, and fainter.
fn shape(line: Line, scale: f32) -> [f32; 4] {
    let half_px = (line.width * scale).max(1.0) / 2.0;
    if line.width > 0.0 { [half_px, half_px + 0.5, 1.0, 0.0] } else { [0.0; 4] }
}

fn ink(line: Line, scale: f32) -> [f32; 4] {
    let [red, green, blue, alpha] = line.color.to_floats();
    [red, green, blue, alpha * (line.width * scale).min(1.0)]
}
