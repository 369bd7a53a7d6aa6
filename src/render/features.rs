//! Which effects the shaders are compiled with. One that is off is not in them, and so costs nothing.

use super::{Highlight, look::lines, marks::Marks};
use crate::{Map, Style};

macro_rules! features {
    ($($name:ident),*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms, reason = "they are spelled as the shaders spell them")]
        #[derive(Clone, Copy)]
        pub(crate) enum Feature { $($name),* }

        const NAMES: &[&str] = &[$(stringify!($name)),*];
    };
}

features![
    WARP,
    REGIONS,
    RELATIONS,
    DASHES,
    TINTS,
    FADES,
    GRADIENT,
    OUTER_GLOW,
    SHORES,
    WIDE_SHORES,
    SHALLOWS,
    RIPPLES,
    SHADOW,
    FRONT_GLOW,
    GRAIN,
    DITHER,
    MODES,
    STRIPES,
    FOG,
    MARKS
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Features(u32);

impl Features {
    /// What it takes to draw `map`. What a game turns on and off as it goes stays on if it is in `last`, since
    /// compiling again would drop a frame each time.
    pub fn new(style: &Style, map: &Map, marks: &Marks, last: Self) -> Self {
        use Feature::*;
        let [shallows, ripples, shadow] =
            [style.shallows.width, style.ripples.width, style.shadow.width].map(|width| map.has_water && width > 0.0);
        let wide_shores = map.has_water && [style.coast, style.lake_shore].into_iter().any(lines::is_wide);
        let has_relation_lines =
            [style.war_border, style.ally_border, style.vassal_border].iter().any(|line| line.width > 0.0);
        let drawn = || lines::of(style, map).into_iter().filter(|line| line.width > 0.0);
        let (gradient, outer_glow) = (style.gradient.width > 0.0, style.outer_glow.width > 0.0);
        let flags = [
            (WARP, map.geometry.warp.is_some()),
            (REGIONS, !map.regions.is_empty() && style.region_border.width > 0.0),
            (RELATIONS, has_relation_lines && (last.has(RELATIONS) || !map.politics.relations.is_empty())),
            (DASHES, drawn().any(|line| line.gap > 0.0)),
            (TINTS, drawn().any(|line| line.tint > 0.0)),
            (FADES, drawn().any(|line| line.fade > 0.0)),
            (GRADIENT, gradient),
            (OUTER_GLOW, outer_glow),
            (SHORES, shallows || ripples || shadow || wide_shores),
            (WIDE_SHORES, wide_shores),
            (SHALLOWS, shallows),
            (RIPPLES, ripples),
            (SHADOW, shadow),
            (FRONT_GLOW, style.front_glow.width > 0.0),
            (GRAIN, style.grain > 0.0),
            (DITHER, gradient || outer_glow || shallows || shadow),
            (MODES, last.has(MODES) || marks.modes.is_showing()),
            (STRIPES, style.stripes.share > 0.0 && (last.has(STRIPES) || !map.politics.occupiers.is_empty())),
            (FOG, last.has(FOG) || !marks.fog.is_empty()),
            (MARKS, last.has(MARKS) || marks.hover != Highlight::None || marks.selection != Highlight::None),
        ];
        Self(flags.into_iter().fold(0, |bits, (feature, is_on)| bits | u32::from(is_on) << feature as u32))
    }

    pub fn has(self, feature: Feature) -> bool {
        self.0 >> feature as u32 & 1 == 1
    }

    pub fn defines(self) -> Vec<&'static str> {
        (0..).zip(NAMES).filter_map(|(bit, &name)| (self.0 >> bit & 1 == 1).then_some(name)).collect()
    }
}
