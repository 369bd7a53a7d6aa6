//! Colours as files spell them.

use std::{fmt, str::FromStr};

use crate::Error;

/// An sRGB colour with straight (not premultiplied) alpha.
///
/// ```
/// let rust: marchland::Rgba = "#A53".parse()?;
/// assert_eq!(rust, marchland::Rgba([0xaa, 0x55, 0x33, 0xff]));
/// # Ok::<(), marchland::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rgba(pub [u8; 4]);

impl Rgba {
    /// No colour at all.
    pub const CLEAR: Self = Self([0; 4]);

    /// An opaque colour from its `0xRRGGBB` code.
    pub const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self([red, green, blue, 255])
    }

    /// The colour `share` of the way from this one to `other`.
    #[must_use]
    pub fn mix(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
            (from + (to - from) * share).round() as u8
        }))
    }

    /// The colour `share` of the way along `stops`, which are evenly spaced from 0 to 1.
    pub fn ramp(stops: &[Self], share: f32) -> Self {
        let place = share.clamp(0.0, 1.0) * stops.len().saturating_sub(1) as f32;
        let stop = |index: usize| stops.get(index).or(stops.last()).copied().unwrap_or_default();
        if share.is_nan() { Self::CLEAR } else { stop(place as usize).mix(stop(place as usize + 1), place.fract()) }
    }

    /// The same colour, `share` as opaque.
    pub(crate) fn faded(self, share: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (f32::from(alpha) * share).round() as u8])
    }

    pub(crate) fn to_floats(self) -> [f32; 4] {
        self.0.map(|channel| f32::from(channel) / 255.0)
    }

    pub(crate) fn premultiplied(self) -> [f32; 4] {
        let [red, green, blue, alpha] = self.to_floats();
        [red * alpha, green * alpha, blue * alpha, alpha]
    }

    pub(crate) fn to_bits(self) -> u32 {
        u32::from_le_bytes(self.0)
    }
}

impl FromStr for Rgba {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let digits: Option<Vec<u8>> =
            text.strip_prefix('#').and_then(|hex| hex.chars().map(|c| c.to_digit(16).map(|d| d as u8)).collect());
        match digits.as_deref() {
            Some(&[r, g, b]) => Ok(Self([r * 17, g * 17, b * 17, 255])),
            Some(pairs) if matches!(pairs.len(), 6 | 8) => Ok(Self(std::array::from_fn(|channel| {
                pairs.get(2 * channel..2 * channel + 2).map_or(255, |pair| pair[0] * 16 + pair[1])
            }))),
            _ => Err(Error::Argument(format!("{text:?} is not a colour: write #rgb, #rrggbb or #rrggbbaa"))),
        }
    }
}

impl fmt::Display for Rgba {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue, alpha] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")?;
        if alpha < 255 { write!(f, "{alpha:02x}") } else { Ok(()) }
    }
}

impl From<Rgba> for macroquad::color::Color {
    fn from(Rgba([red, green, blue, alpha]): Rgba) -> Self {
        Self::from_rgba(red, green, blue, alpha)
    }
}

impl From<macroquad::color::Color> for Rgba {
    fn from(color: macroquad::color::Color) -> Self {
        Self(color.to_vec().to_array().map(|channel| (channel * 255.0).round() as u8))
    }
}
