//! A frame read back from the GPU.

use glam::UVec2;

/// What a frame or a [`Snapshot`] shows. All are read from the same fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layer {
    /// The picture.
    #[default]
    Map,
    /// The province at each pixel's centre: its index plus 1, or 0 for none.
    Provinces,
    /// The holder of each pixel's centre: its index plus 1, or 0 for none.
    Countries,
    /// 256 times the pixels to the nearest frontier, in view or not. True up to 64 px, and at least that beyond.
    Distance,
    /// Both of a pixel's fields: its number in `Provinces` in the low 20 bits, and above them, 32 times the pixels to
    /// the nearest frontier, up to 64.
    Fields,
    /// The picture without its lettering. Draw this, then your own things, and then [`Layer::Names`].
    Ground,
    /// The lettering alone, with the dots of tiny countries.
    Names,
}

/// GLSL, for any version from 100 on, that decodes the texels of a texture which [`Layer::Fields`] or
/// [`Layer::Countries`] was drawn into. Sample it with the nearest filter.
#[doc = concat!("```glsl\n", include_str!("../../../shaders/decode.glsl"), "```")]
pub const FIELDS_GLSL: &str = include_str!("../../../shaders/decode.glsl");

/// The pixels of one [`Layer`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    /// Width and height.
    pub size: UVec2,
    /// Row after row from the top. In the picture each is RGBA with straight alpha; in other layers, see
    /// [`Self::numbers`].
    pub pixels: Vec<[u8; 4]>,
}

impl Snapshot {
    /// The number at each pixel, for any layer but the picture.
    pub fn numbers(&self) -> impl ExactSizeIterator<Item = u32> {
        self.pixels.iter().map(|&bytes| u32::from_le_bytes(bytes))
    }

    pub(crate) fn unpremultiply(&mut self) {
        for pixel in self.pixels.iter_mut().filter(|pixel| (1..255).contains(&pixel[3])) {
            let alpha = u32::from(pixel[3]);
            pixel[..3]
                .iter_mut()
                .for_each(|channel| *channel = ((u32::from(*channel) * 255 + alpha / 2) / alpha).min(255) as u8);
        }
    }
}
