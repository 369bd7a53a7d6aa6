//! How a map looks. A style is data: a preset, and the fields that differ from it.

mod file;
pub(crate) mod font;
mod setting;

use std::collections::BTreeMap;

pub use file::Preset;
pub use font::Font;
use setting::settings;

use crate::Rgba;

settings! {
    /// How a map looks. `docs/style.md` shows each field. Lengths are pixels, doubled on a display of twice the
    /// density.
    ///
    /// ```
    /// use marchland::{Preset, Style};
    ///
    /// let mut style = Style::from_ron("Style(base: Plain, country_border: (width: 3))")?;
    /// assert_eq!(style.province_border, Preset::Plain.style().province_border);
    /// style.sea = "#123".parse()?;
    /// # Ok::<(), marchland::Error>(())
    /// ```
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Style with base: Preset {
        /// What lies off the map.
        background: Rgba,
        /// Land, under its holder's colour.
        land: Rgba,
        /// Seas.
        sea: Rgba,
        /// Lakes.
        lake: Rgba,
        /// Impassable land.
        impassable: Rgba,
        /// How much of its holder's colour land takes, from 0 to 1.
        fill: f32 = 0.0..=1.0,
        /// How much of that water takes, where it has a holder.
        water_fill: f32 = 0.0..=1.0,
        /// How much of the land's colour is the terrain's picture, from 0 to 1.
        picture: f32 = 0.0..=1.0,
        /// How strongly the terrain's heights are lit from the north-west, from 0 to 1.
        relief: f32 = 0.0..=1.0,
        /// How much noise stands in for what the terrain is too coarse to show, from 0 to 1.
        detail: f32 = 0.0..=1.0,
        /// How the countries' colours draw back from the terrain as the camera nears.
        close_up: CloseUp,
        /// The air at a globe's rim, and at the horizon.
        air: Band,
        /// How much darker a globe gets where it turns from the light, from 0 to 1.
        globe_shade: f32 = 0.0..=1.0,
        /// Colours that take the place of the countries' own, so that neighbours differ. Most styles have none.
        palette: Vec<Rgba>,
        /// The holder's colour deepening toward each frontier.
        gradient: Gradient,
        /// The holder's colour spilling onto ground that nobody holds.
        outer_glow: Gradient,
        /// The shadow that land casts on water.
        shadow: Shadow,
        /// The colour of water near land.
        shallows: Band,
        /// Lines in the water that follow the shore.
        ripples: Ripples,
        /// The light behind a moving front.
        front_glow: Band,
        /// How strongly the paper's grain shows, from 0 to 1.
        grain: f32 = 0.0..=1.0,
        /// The line where the holder changes.
        country_border: Line,
        /// It takes the country line's place between countries at war.
        war_border: Line,
        /// It takes the country line's place between allies.
        ally_border: Line,
        /// It takes the country line's place inside a realm.
        vassal_border: Line,
        /// The line between regions.
        region_border: Line,
        /// The line between provinces.
        province_border: Line,
        /// The line between provinces of water.
        sea_border: Line,
        /// The line around impassable land.
        impassable_border: Line,
        /// The line where land meets sea. It takes the place of the country line there.
        coast: Line,
        /// The line where land meets a lake. It takes the place of the country line there.
        lake_shore: Line,
        /// Rivers. The width is that of the greatest at its mouth, and `fade` goes by the length upstream.
        river: Line,
        /// Roads.
        road: Line,
        /// The link across a strait.
        crossing: Line,
        /// Until a realm is this many pixels across, all of it has its top country's colour and name.
        realm_size: f32 = 0.0..=8192.0,
        /// The outline of what is selected.
        selection: Outline,
        /// The outline of what is hovered over.
        hover: Outline,
        /// How much of a map mode's colour the ground takes, from 0 to 1.
        mode_fill: f32 = 0.0..=1.0,
        /// The colours that numbers go through in a map mode, from the least to the greatest.
        ramp: Vec<Rgba>,
        /// The colours of values in a map mode, such as `"forest"`, in lower case. Other values get one each.
        categories: BTreeMap<String, Rgba>,
        /// The occupier's colour on occupied land.
        stripes: Stripes,
        /// What the fog of war does to the ground.
        fog: Fog,
        /// The radius of the dot that marks a country too small to see. At 0 there is none.
        tiny_country: f32 = 0.0..=16.0,
        /// The names of countries, which grow with them up to `size`.
        country_names: Lettering,
        /// The names of provinces, where there is room.
        province_names: Lettering,
        /// The names of seas and lakes, where there is room.
        water_names: Lettering,
        /// The names of places of rank 2. Those of rank 1 are a little larger, and the rest smaller.
        place_names: Lettering,
        /// The radius of a place's mark, which has the colours of its name. At 0 there is none.
        place_mark: f32 = 0.0..=16.0,
        /// Fonts to take each letter from, before the built-in one.
        fonts: Vec<Font>,
    }
}

settings! {
    /// A line that is as wide at every zoom.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    #[non_exhaustive]
    pub struct Line {
        /// Pixels, both sides together. At 0 it is not drawn.
        width: f32 = 0.0..=64.0,
        /// The ink.
        color: Rgba,
        /// Over how many more pixels each edge fades out.
        softness: f32 = 0.0..=32.0,
        /// How much each side takes of its own holder's colour, from 0 to 1.
        tint: f32 = 0.0..=1.0,
        /// The length of a dash.
        dash: f32 = 0.0..=256.0,
        /// The length of the gap between dashes. At 0 the line is solid.
        gap: f32 = 0.0..=256.0,
        /// Where provinces are this many pixels across the line is gone, and at twice that it is whole.
        fade: f32 = 0.0..=256.0,
    }
}

settings! {
    /// How the countries' colours draw back to their gradient, so that the terrain shows. A map with none keeps them.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    #[non_exhaustive]
    pub struct CloseUp {
        /// They begin to once the usual province is this many pixels across, and the map overflows the picture. At 0
        /// they never do.
        size: f32 = 0.0..=8192.0,
        /// The `fill` that is left, from 0 to 1.
        fill: f32 = 0.0..=1.0,
    }
}

settings! {
    /// The shadow that land casts on water.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    #[non_exhaustive]
    pub struct Shadow {
        /// Over how many pixels its edge fades. At 0 it is not drawn.
        width: f32 = 0.0..=64.0,
        /// How far it falls to the east.
        x: f32 = -16.0..=16.0,
        /// How far it falls to the south.
        y: f32 = -16.0..=16.0,
        /// Its colour.
        color: Rgba,
    }
}

settings! {
    /// Lines in the water that follow the shore, and fade with their distance from it.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    #[non_exhaustive]
    pub struct Ripples {
        /// How many pixels out they reach. At 0 they are not drawn.
        width: f32 = 0.0..=64.0,
        /// Pixels from the shore to the first. Later ones lie farther and farther apart.
        spacing: f32 = 2.0..=32.0,
        /// The ink.
        color: Rgba,
    }
}

settings! {
    /// The occupier's colour on occupied land.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    #[non_exhaustive]
    pub struct Stripes {
        /// About how many pixels lie from one stripe to the next.
        spacing: f32 = 4.0..=128.0,
        /// The share of the ground that they cover. At 0 they are not drawn.
        share: f32 = 0.0..=1.0,
    }
}

settings! {
    /// What the fog of war does to the ground.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    #[non_exhaustive]
    pub struct Fog {
        /// How much of its colour it drains, from 0 to 1.
        grey: f32 = 0.0..=1.0,
        /// The colour that it lays on top.
        color: Rgba,
    }
}

settings! {
    /// How names are written.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    #[non_exhaustive]
    pub struct Lettering {
        /// The font's size in pixels. At 0 no names are drawn.
        size: f32 = 0.0..=256.0,
        /// The ink.
        color: Rgba,
        /// A thin rim that sets the letters off from the ground.
        halo: Rgba,
        /// Extra room between letters, as a share of the size.
        spacing: f32 = 0.0..=2.0,
        /// Whether they are all capitals.
        capitals: bool,
    }
}

settings! {
    /// How a [`Highlight`](crate::Highlight) shows.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    #[non_exhaustive]
    pub struct Outline {
        /// Pixels, both sides together. At 0 it is not drawn.
        width: f32 = 0.0..=8.0,
        /// The ink.
        color: Rgba,
        /// A wash over all that is inside.
        fill: Rgba,
        /// How many times a second both dim and come back. At 0 they are steady.
        pulse: f32 = 0.0..=10.0,
    }
}

impl Outline {
    /// A steady line, with no wash.
    pub fn new(width: f32, color: impl Into<Rgba>) -> Self {
        Self { width, color: color.into(), ..Self::default() }
    }

    /// The same, with a wash.
    #[must_use]
    pub fn with_fill(self, fill: impl Into<Rgba>) -> Self {
        Self { fill: fill.into(), ..self }
    }

    /// The same, pulsing so many times a second.
    #[must_use]
    pub fn with_pulse(self, pulse: f32) -> Self {
        Self { pulse, ..self }
    }

    pub(crate) fn validate(&self) -> crate::Result<()> {
        let mut trail = setting::Trail::default();
        setting::Setting::check(self, &mut trail);
        trail.findings.verdict(crate::source::Findings::in_code)
    }
}

settings! {
    /// A country's colour, fading with the distance from its frontier.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    #[non_exhaustive]
    pub struct Gradient {
        /// How many pixels it reaches. At 0 it is not drawn.
        width: f32 = 0.0..=64.0,
        /// How near to the full colour it comes at the frontier, from 0 to 1.
        strength: f32 = 0.0..=1.0,
    }
}

settings! {
    /// A colour that fades with the distance from an edge.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    #[non_exhaustive]
    pub struct Band {
        /// How many pixels it reaches. At 0 it is not drawn.
        width: f32 = 0.0..=64.0,
        /// The colour at the edge.
        color: Rgba,
    }
}

impl Default for Style {
    fn default() -> Self {
        Preset::default().style()
    }
}
