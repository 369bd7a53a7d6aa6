//! The groups of fields that a style is made of.

use super::setting::settings;
use crate::Rgba;

settings! {
    /// A line that is as wide at every zoom.
    #[derive(Copy, Default)]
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

    /// How the countries' colours draw back to their gradient, so that the terrain shows. A map with none keeps them.
    #[derive(Copy, Default)]
    pub struct CloseUp {
        /// They begin to once the usual province is this many pixels across, and the map overflows the picture. At 0
        /// they never do.
        size: f32 = 0.0..=8192.0,
        /// The `fill` that is left, from 0 to 1.
        fill: f32 = 0.0..=1.0,
    }

    /// The shadow that land casts on water.
    #[derive(Copy, Default)]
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

    /// Lines in the water that follow the shore, and fade with their distance from it.
    #[derive(Copy, Default)]
    pub struct Ripples {
        /// How many pixels out they reach. At 0 they are not drawn.
        width: f32 = 0.0..=64.0,
        /// Pixels from the shore to the first. Later ones lie farther and farther apart.
        spacing: f32 = 2.0..=32.0,
        /// The ink.
        color: Rgba,
    }

    /// The occupier's colour on occupied land.
    #[derive(Copy, Default)]
    pub struct Stripes {
        /// About how many pixels lie from one stripe to the next.
        spacing: f32 = 4.0..=128.0,
        /// The share of the ground that they cover. At 0 they are not drawn.
        share: f32 = 0.0..=1.0,
    }

    /// What the fog of war does to the ground.
    #[derive(Copy, Default)]
    pub struct Fog {
        /// How much of its colour it drains, from 0 to 1.
        grey: f32 = 0.0..=1.0,
        /// The colour that it lays on top.
        color: Rgba,
    }

    /// How names are written.
    #[derive(Copy, Default)]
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

    /// How a [`Highlight`](crate::Highlight) shows.
    #[derive(Copy, Default)]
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

    /// A country's colour, fading with the distance from its frontier.
    #[derive(Copy, Default)]
    pub struct Gradient {
        /// How many pixels it reaches. At 0 it is not drawn.
        width: f32 = 0.0..=64.0,
        /// How near to the full colour it comes at the frontier, from 0 to 1.
        strength: f32 = 0.0..=1.0,
    }

    /// A colour that fades with the distance from an edge.
    #[derive(Copy, Default)]
    pub struct Band {
        /// How many pixels it reaches. At 0 it is not drawn.
        width: f32 = 0.0..=64.0,
        /// The colour at the edge.
        color: Rgba,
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
}
