//! Which effects the shaders are compiled with. One that is off is not in them, and so costs nothing.

use super::lines::{self, Storeys};
use crate::Style;

macro_rules! features {
    ($($name:ident),*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms, reason = "they are spelled as the shaders spell them")]
        #[derive(Clone, Copy)]
        pub(crate) enum Feature { $($name),* }

        const NAMES: &[&str] = &[$(stringify!($name)),*];
    };
}

features![
    DASHES,
    TINTS,
    LOWEST_TINTS,
    SECOND_SHEET,
    THIRD_SHEET,
    BANDS,
    EXACT,
    OUTER_GLOW,
    SHORES,
    SHALLOWS,
    RIPPLES,
    SHADOW,
    FRONT_GLOW,
    GLOBE,
    GRAIN,
    DITHER
];

/// A band narrower than this would show the tiles that it is sampled at, so it is measured at each pixel.
const LEAST_SAMPLED_WIDTH: f32 = 14.0;

/// Of the gradient, the shallows, the outer glow and the fronts' glow.
pub(super) fn band_widths(style: &Style) -> [f32; 4] {
    [style.gradient.width, style.shallows.width, style.outer_glow.width, style.front_glow.width]
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Features(u32);

impl Features {
    /// They follow from the style and the ground's shape alone, so nothing that happens in a game waits for a compiler.
    pub fn new(style: &Style, is_globe: bool) -> Self {
        use Feature::*;
        let [shallows, ripples, shadow] =
            [style.shallows.width, style.ripples.width, style.shadow.width].map(|width| width > 0.0);
        let drawn = || lines::of_borders(style).into_iter().filter(|line| line.width > 0.0);
        let (gradient, outer_glow) = (style.gradient.width > 0.0, style.outer_glow.width > 0.0);
        let storeys = Storeys::new(style);
        let flags = [
            (DASHES, drawn().any(|line| line.gap > 0.0)),
            (TINTS, drawn().chain([style.river, style.road]).any(|line| line.tint > 0.0)),
            (LOWEST_TINTS, storeys.is_lowest_tinted(style)),
            (SECOND_SHEET, storeys.sheets() > 1),
            (THIRD_SHEET, storeys.sheets() > 2),
            (BANDS, gradient || outer_glow || shallows || style.front_glow.width > 0.0),
            (
                EXACT,
                ripples
                    || shadow
                    || band_widths(style)[..3].iter().any(|width| (0.01..LEAST_SAMPLED_WIDTH).contains(width)),
            ),
            (OUTER_GLOW, outer_glow),
            (SHORES, shallows || ripples || shadow),
            (SHALLOWS, shallows),
            (RIPPLES, ripples),
            (SHADOW, shadow),
            (FRONT_GLOW, style.front_glow.width > 0.0),
            (GLOBE, is_globe),
            (GRAIN, style.grain > 0.0),
            (DITHER, gradient || outer_glow || shallows || shadow),
        ];
        Self(flags.into_iter().fold(0, |bits, (feature, is_on)| bits | u32::from(is_on) << feature as u32))
    }

    pub fn has(self, feature: Feature) -> bool {
        self.0 >> feature as u32 & 1 == 1
    }

    /// `more`, and what a shader that has no effects needs of these.
    pub fn bare(self, more: &[&'static str]) -> Vec<&'static str> {
        more.iter().copied().chain(self.has(Feature::GLOBE).then_some("GLOBE")).collect()
    }

    pub fn defines(self) -> Vec<&'static str> {
        (0..).zip(NAMES).filter_map(|(bit, &name)| (self.0 >> bit & 1 == 1).then_some(name)).collect()
    }
}
