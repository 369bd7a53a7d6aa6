//! How one name is written.

use crate::{Lettering, Rgba};

/// The least ratio of brightness at which large letters read well, by WCAG.
const LEAST_CONTRAST: f32 = 3.0;

#[derive(Clone, Copy)]
pub(crate) struct Pen {
    pub size_px: f32,
    pub spacing: f32,
    pub color: Rgba,
    pub halo: Rgba,
}

impl Pen {
    pub fn new(Lettering { spacing, color, halo, .. }: Lettering, size_px: f32) -> Self {
        Self { size_px, spacing, color, halo }
    }

    pub fn faded(self, opacity: f32) -> Self {
        Self { color: self.color.faded(opacity), halo: self.halo.faded(opacity), ..self }
    }

    /// Ink near black or white that would be lost on `ground` turns into its opposite, and becomes the halo. A strong
    /// halo needs no such help.
    pub fn on(self, ground: Rgba) -> Self {
        let (ink, ground) = (luminance(self.color), luminance(ground));
        let contrast = |ink: f32| (ink.max(ground) + 0.05) / (ink.min(ground) + 0.05);
        let opposite = Rgba::hex(if ink < 0.5 { 0xfffaf0 } else { 0x14100c });
        let is_lost = contrast(ink) < LEAST_CONTRAST * 1.25 && contrast(luminance(opposite)) > contrast(ink);
        if !is_lost || (0.05..0.75).contains(&ink) || self.halo.0[3] >= 128 {
            return self;
        }
        Self { color: opposite.faded(self.color.to_floats()[3].sqrt()), halo: self.color.faded(0.5), ..self }
    }
}

fn luminance(color: Rgba) -> f32 {
    let [red, green, blue, _] = color.to_floats().map(|channel| channel * channel * (0.8 + 0.2 * channel));
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}
