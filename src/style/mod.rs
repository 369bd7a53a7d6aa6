//! How a map looks. A style is data: a preset, and the fields that differ from it.

mod file;
mod setting;

pub use file::Preset;
use setting::settings;

use crate::Rgba;

settings! {
    /// How a map looks. `docs/style.md` shows each field. Lengths are pixels, doubled on a display of twice the density.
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
        /// The holder's colour deepening toward each frontier.
        gradient: Gradient,
        /// The colour of water near land.
        shallows: Band,
        /// The light behind a moving front.
        front_glow: Band,
        /// The line where the holder changes.
        country_border: Line,
        /// The line between provinces.
        province_border: Line,
        /// The line between provinces of water.
        sea_border: Line,
        /// The line where land meets sea. It takes the place of the country line there.
        coast: Line,
        /// The line where land meets a lake. It takes the place of the country line there.
        lake_shore: Line,
        /// The outline of what is selected.
        selection: Outline,
        /// The outline of what is hovered over.
        hover: Outline,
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
    }
}

settings! {
    /// A country's colour deepening toward its frontier.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    #[non_exhaustive]
    pub struct Gradient {
        /// How many pixels inward it reaches. At 0 it is not drawn.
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
