//! The style's lines, as the tables of `shaders/line_kinds.glsl` and `shaders/effects/lines.glsl`.

use std::ops::Range;

use crate::{Line, Style, gpu::uniforms, shaders::layouts};

layouts!(
    LINE_KINDS,
    RIVER_LINE,
    SEA_LINE,
    PROVINCE_LINE,
    REGION_LINE,
    COUNTRY_LINE,
    IMPASSABLE_LINE,
    ROAD_LINE,
    INK_BITS,
    MOST_SHEETS,
    ARC_STEPS_PER_PX
);
const KINDS: usize = LINE_KINDS as usize;
const INKS: usize = (4 * MOST_SHEETS as usize) << INK_BITS;

/// The size of a province as large as the map. Sizes count in tenths of a doubling.
pub(crate) const LARGEST_SIZE: f32 = 240.0;

/// Kinds that seldom meet but at their ends. They share a byte of the line field, where the one that covers more wins.
const FAMILIES: [Range<u32>; 4] =
    [RIVER_LINE..COUNTRY_LINE, COUNTRY_LINE..IMPASSABLE_LINE, IMPASSABLE_LINE..ROAD_LINE, ROAD_LINE..LINE_KINDS];
/// Where a wider border meets another, that would show, so each of its family gets a byte of its own.
const WIDEST_SHARED: f32 = 4.5;

/// Each kind of line.
fn of(style: &Style) -> [Line; KINDS] {
    let mut lines =
        [Line::default(), style.river].into_iter().chain(of_borders(style)).chain([style.road, style.crossing]);
    std::array::from_fn(|_| lines.next().unwrap_or_default())
}

/// Those that lie on edges.
pub(crate) fn of_borders(style: &Style) -> [Line; (ROAD_LINE - SEA_LINE) as usize] {
    [
        style.sea_border,
        style.province_border,
        style.region_border,
        style.country_border,
        style.vassal_border,
        style.ally_border,
        style.war_border,
        style.impassable_border,
        style.lake_shore,
        style.coast,
    ]
}

/// Each kind's byte of the line field, counted from the lowest, and its ink there.
pub(crate) struct Storeys([[usize; 2]; KINDS]);

impl Storeys {
    pub fn new(style: &Style) -> Self {
        let (lines, mut places, mut next) = (of(style), [[0; 2]; KINDS], 0);
        for family in FAMILIES {
            let kinds = family.clone().map(|kind| kind as usize).filter(|&kind| lines[kind].width > 0.0);
            // Roads and crossings always share, since the sheets have no room for them apart.
            let is_shared = family.start == ROAD_LINE
                || kinds.clone().all(|kind| lines[kind].width + lines[kind].softness <= WIDEST_SHARED);
            for (place, kind) in kinds.clone().enumerate() {
                // Between two that both cover a pixel, the more opaque wins.
                let rank = |kind: usize| (lines[kind].color.0[3], kind);
                let ink = kinds.clone().filter(|&other| rank(other) < rank(kind)).count();
                places[kind] = if is_shared { [next, ink] } else { [next + place, 0] };
            }
            next += if is_shared { kinds.count().min(1) } else { kinds.count() };
        }
        Self(places)
    }

    pub fn is_lowest_tinted(&self, style: &Style) -> bool {
        of(style).iter().zip(self.0).any(|(line, [storey, _])| storey == 0 && line.width > 0.0 && line.tint > 0.0)
    }

    pub fn sheets(&self) -> u32 {
        self.0.iter().map(|place| place[0] as u32 / 4 + 1).max().unwrap_or(1)
    }
}

uniforms! {
    pub(crate) struct LineKinds { u_line_shapes: [[f32; 4]; KINDS], u_line_slots: [[i32; 4]; KINDS], u_most_reach_px: f32 }
    pub(crate) struct Inks { u_ink_colors: [[f32; 4]; INKS], u_ink_tints: [[f32; 4]; INKS], u_river_ink: i32 }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lines {
    pub kinds: LineKinds,
    inks: Inks,
    pub sheets: u32,
    /// How far the ink of any line or path reaches.
    pub reach_px: f32,
    /// No line is drawn between like provinces whose sizes add up to no more than this. It moves in coarse steps.
    pub faded_sizes: i32,
    /// Each kind's dash with its gap, in pixels, and the share of that which is inked.
    periods: [[f32; 2]; KINDS],
}

impl Lines {
    /// `scale` is the pixel ratio, and `map_px` the map's longer side.
    pub fn new(style: &Style, scale: f32, map_px: f32) -> Self {
        let (storeys, mut lines): (_, Self) = (
            Storeys::new(style),
            Self {
                kinds: bytemuck::Zeroable::zeroed(),
                inks: bytemuck::Zeroable::zeroed(),
                sheets: 1,
                reach_px: 0.0,
                faded_sizes: i32::MAX,
                periods: [[0.0; 2]; KINDS],
            },
        );
        for (kind, line) in of(style).into_iter().enumerate().filter(|(_, line)| line.width > 0.0) {
            let [storey, ink] = storeys.0[kind];
            // A line under a pixel wide is drawn a pixel wide, and fainter.
            let (half_px, edge_px) = ((line.width * scale).max(1.0) / 2.0, 1.0 + line.softness * scale);
            let faded_size = LARGEST_SIZE + 10.0 * ((line.fade * scale).max(1e-20) / map_px).log2();
            let shape = [half_px, half_px + edge_px / 2.0, edge_px.recip(), (-faded_size / 10.0).min(1.0)];
            let period_px = ((line.dash + line.gap) * scale).max(0.1);
            let cycles =
                if line.gap > 0.0 { 2_f64.powi(32) / f64::from(period_px * ARC_STEPS_PER_PX as f32) } else { 0.0 };
            lines.kinds.u_line_shapes[kind] = shape;
            lines.kinds.u_line_slots[kind] = [storey as i32 / 4, storey as i32 % 4, ink as i32, cycles.round() as i32];
            lines.reach_px = lines.reach_px.max(shape[1]);
            if (SEA_LINE..ROAD_LINE).contains(&(kind as u32)) {
                lines.kinds.u_most_reach_px = lines.kinds.u_most_reach_px.max(shape[1]);
            }
            lines.periods[kind] = [period_px, line.dash * scale / period_px];

            let [red, green, blue, alpha] = line.color.to_floats();
            lines.inks.u_ink_colors[storey << INK_BITS | ink] =
                [red, green, blue, alpha * (line.width * scale).min(1.0)];
            lines.inks.u_ink_tints[storey << INK_BITS | ink][0] = line.tint;
            if (SEA_LINE..REGION_LINE).contains(&(kind as u32)) {
                lines.faded_sizes = lines.faded_sizes.min((faded_size / 4.0).floor() as i32 * 8);
            }
        }
        lines.inks.u_river_ink = if style.river.width > 0.0 { storeys.0[RIVER_LINE as usize][1] as i32 } else { -1 };
        Self { sheets: storeys.sheets(), ..lines }
    }

    /// The inks, with the lines inside countries deepened by `closeness`, so that they hold their own against terrain.
    pub fn inks(&self, closeness: f32) -> Inks {
        let mut inks = self.inks;
        for kind in [PROVINCE_LINE, REGION_LINE].map(|kind| kind as usize) {
            let [sheet, byte, ink, _] = self.kinds.u_line_slots[kind];
            let alpha = &mut inks.u_ink_colors[((4 * sheet + byte) << INK_BITS | ink) as usize][3];
            if self.kinds.u_line_shapes[kind][0] > 0.0 {
                *alpha = 1.0 - (1.0 - *alpha).powf(1.0 + 1.5 * closeness);
            }
        }
        inks
    }

    /// `u_line_dashes`.
    pub fn dashes(&self) -> [[f32; 4]; KINDS] {
        self.periods.map(|[period_px, share]| [share, period_px, 2.0 * period_px, 0.0])
    }

    /// The size at which a kind of line is gone, in coarse steps.
    pub fn faded_size(&self, kind: u32) -> i32 {
        let [half_px, .., whole] = self.kinds.u_line_shapes[kind as usize];
        if half_px > 0.0 { (-whole * 2.5).floor() as i32 * 4 } else { i32::MAX }
    }
}
