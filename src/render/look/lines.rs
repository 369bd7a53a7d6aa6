//! The style's lines, as the tables of `shaders/line_kinds.glsl`.

use crate::{
    Highlight, Line, Map, Outline, Style,
    gpu::uniforms,
    render::{cells::LARGEST_SIZE, marks::Marks},
};

/// `LINE_KINDS` in the shader.
const KINDS: usize = 13;
/// Every pixel this near an edge knows of it, whatever the lines' widths.
const LEAST_REACH_PX: f32 = 1.5;
/// A frontier's or a shore's line that reaches farther than this is drawn from the distance fields.
pub(crate) const MOST_REACH_PX: f32 = 8.0;
/// A stretch is long enough to span the gap between two tiles' points.
const HALF_STRETCH_PX: f32 = 2.75;

pub(crate) type LineTable = [[f32; 4]; KINDS];

uniforms! {
    /// `Stretches` in `shaders/edge_field.glsl`.
    pub(crate) struct Stretches { reach_px: f32, half_px: f32, px_per_step: f32, steps_per_px: f32 }
}

/// Each kind of line but the two outlines. Those that `map` has no use for have no width.
pub(crate) fn of(style: &Style, map: &Map) -> [Line; KINDS - 2] {
    let given = |line: Line, is_needed: bool| if is_needed { line } else { Line::default() };
    let has_relations = !map.politics.relations.is_empty();
    [
        Line::default(),
        given(style.sea_border, map.has_water),
        style.province_border,
        given(style.region_border, !map.regions.is_empty()),
        given(style.impassable_border, map.has_impassable),
        style.country_border,
        given(style.vassal_border, has_relations),
        given(style.ally_border, has_relations),
        given(style.war_border, has_relations),
        given(style.lake_shore, map.has_water),
        given(style.coast, map.has_water),
    ]
}

/// Whether a pixel needs more than what its own neighbours know, to draw `line`.
pub(crate) fn is_wide(line: Line, scale: f32) -> bool {
    line.width > 0.0 && (line.width + line.softness) * scale > 2.0 * LEAST_REACH_PX
}

#[derive(Clone, Debug)]
pub(crate) struct Lines {
    pub stretches: Stretches,
    pub shapes: LineTable,
    pub colors: LineTable,
    pub manners: LineTable,
    /// How far the ink of a frontier reaches, and that of a shore.
    pub frontier_px: f32,
    pub shore_px: f32,
    /// The size of a province that is three pixels across.
    pub tiny_size: f32,
    /// The largest size at which provinces have no lines.
    pub faded_size: f32,
}

impl Lines {
    /// `scale` is the view's pixel ratio, and `map_px` the length of the map's longer side on screen.
    pub fn new(style: &Style, map: &Map, marks: &Marks, scale: f32, map_px: f32) -> Self {
        let outline = |outline: Outline, highlight: &Highlight| {
            let width = if *highlight == Highlight::None { 0.0 } else { outline.width };
            Line { width, color: outline.color, ..Line::default() }
        };
        let (borders, outlines) =
            (of(style, map), [outline(style.hover, &marks.hover), outline(style.selection, &marks.selection)]);
        let lines: [Line; KINDS] =
            std::array::from_fn(|kind| borders.get(kind).copied().unwrap_or_else(|| outlines[kind - borders.len()]));

        // A line under a pixel wide is drawn a pixel wide, and fainter.
        let shapes = lines.map(|line| {
            let (half_px, edge_px) = ((line.width * scale).max(1.0) / 2.0, 1.0 + line.softness * scale);
            let period_px = if line.gap > 0.0 { (line.dash + line.gap) * scale } else { 0.0 };
            if line.width > 0.0 { [half_px, half_px + edge_px / 2.0, edge_px.recip(), period_px] } else { [0.0; 4] }
        });
        let colors = lines.map(|line| {
            let [red, green, blue, alpha] = line.color.to_floats();
            [red, green, blue, alpha * (line.width * scale).min(1.0)]
        });
        let size = |across_px: f32| LARGEST_SIZE + 10.0 * (across_px.max(1e-20) / map_px).log2();
        let faded_size = lines[1..3]
            .iter()
            .filter(|line| line.width > 0.0)
            .map(|line| size(line.fade * scale))
            .fold(f32::MAX, f32::min);
        let manners = lines.map(|line| {
            let steps = -size(line.fade * scale);
            [line.dash * scale / 2.0, line.tint, (steps / 10.0).min(1.0), 0.0]
        });

        let reach = |kinds: std::ops::Range<usize>| shapes[kinds].iter().map(|shape| shape[1]).fold(0.0, f32::max);
        let (frontier_px, shore_px) = (reach(5..9), reach(9..11));
        let reach_px =
            frontier_px.max(shore_px).clamp(LEAST_REACH_PX, MOST_REACH_PX).max(reach(0..5)).max(reach(11..KINDS));
        let px_per_step = (reach_px + HALF_STRETCH_PX) / 127.0;
        let stretches =
            Stretches { reach_px, half_px: HALF_STRETCH_PX, px_per_step, steps_per_px: px_per_step.recip() };
        Self { stretches, shapes, colors, manners, frontier_px, shore_px, tiny_size: size(3.0), faded_size }
    }
}
