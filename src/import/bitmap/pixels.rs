//! A bitmap's pixels.

use std::{collections::HashMap, io::Cursor};

use glam::IVec2;
use image::{ImageFormat, io::Reader};

use crate::{
    Result,
    import::{refusal, seeding::NONE},
    limits,
};

/// The largest mods have 12,000 a side.
const MAX_PIXELS: u64 = 150_000_000;
/// The one value of all pixels that are wholly transparent.
pub(super) const TRANSPARENT: u32 = 1 << 24;

pub(super) struct Pixels {
    pub size: IVec2,
    /// Row after row: colours as `0xRRGGBB` at first, and provinces later.
    pub values: Vec<u32>,
}

impl Pixels {
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self> {
        let format = match image::guess_format(bytes) {
            Ok(format @ (ImageFormat::Png | ImageFormat::Bmp)) => format,
            Ok(ImageFormat::Jpeg) => {
                return Err(refusal(name, "it is a JPEG, which blurs colours: save the original as a PNG or a BMP"));
            }
            _ => return Err(refusal(name, "it is neither a PNG nor a BMP")),
        };
        let damaged = |cause| refusal(name, format!("the image is damaged: {cause}"));
        let (width, height) = Reader::with_format(Cursor::new(bytes), format).into_dimensions().map_err(damaged)?;
        if !(1..=MAX_PIXELS).contains(&(u64::from(width) * u64::from(height))) || width.max(height) > 1 << 16 {
            let cause = format!("it is {width}x{height}, and the limit is {MAX_PIXELS} pixels, 65536 a side");
            return Err(refusal(name, cause));
        }
        let mut reader = Reader::with_format(Cursor::new(bytes), format);
        reader.no_limits();
        let image = reader.decode().map_err(damaged)?;
        let is_deep = image.color().bytes_per_pixel() > image.color().channel_count();
        if is_deep && image.as_bytes().chunks(2).any(|sample| sample[0] != sample[1]) {
            let cause = "it has 16 bits a channel, and colours that differ in the low 8 would merge: save it with 8";
            return Err(refusal(name, cause));
        }
        let size = IVec2::new(width as i32, height as i32);
        if !image.color().has_alpha() {
            let value = |&image::Rgb([red, green, blue])| u32::from_be_bytes([0, red, green, blue]);
            return Ok(Self { size, values: image.into_rgb8().pixels().map(value).collect() });
        }
        let image = image.into_rgba8();
        // Many programs leave the fourth byte of a BMP at zero.
        let has_alpha = image.pixels().any(|pixel| pixel[3] > 0);
        let value = |&image::Rgba([red, green, blue, alpha])| {
            if alpha == 0 && has_alpha { TRANSPARENT } else { u32::from_be_bytes([0, red, green, blue]) }
        };
        Ok(Self { size, values: image.pixels().map(value).collect() })
    }

    /// Replaces each colour with its province's place.
    pub fn number(&mut self, places: &HashMap<u32, u32>) {
        self.values.chunk_by_mut(|a, b| a == b).for_each(|run| run.fill(places[&run[0]]));
    }

    /// Off the bitmap it is `NONE`.
    pub fn at(&self, pixel: IVec2) -> u32 {
        let is_inside = (pixel.x as u32) < self.size.x as u32 && (pixel.y as u32) < self.size.y as u32;
        if is_inside { self.values[(pixel.y * self.size.x + pixel.x) as usize] } else { NONE }
    }

    pub fn places(&self) -> impl Iterator<Item = IVec2> {
        (0..self.size.y).flat_map(|y| (0..self.size.x).map(move |x| IVec2::new(x, y)))
    }

    /// Each colour of the file `name`, with its first pixel, in reading order.
    pub fn colors(&self, name: &str) -> Result<Vec<(u32, IVec2)>> {
        let (most, mut is_seen) = (limits::PROVINCES, vec![false; TRANSPARENT as usize + 1]);
        let is_first = |(color, _): &(u32, IVec2)| !std::mem::replace(&mut is_seen[*color as usize], true);
        let firsts = Vec::from_iter(self.values.iter().copied().zip(self.places()).filter(is_first).take(most + 1));
        if firsts.len() > most {
            let advice = "was it saved with antialiasing, or as a JPEG?";
            return Err(refusal(name, format!("it has more than the limit of {most} colours: {advice}")));
        }
        Ok(firsts)
    }
}

/// A colour, in a message.
pub(in crate::import) fn describe(color: u32) -> String {
    let [_, red, green, blue] = color.to_be_bytes();
    if color == TRANSPARENT { "that is transparent".into() } else { format!("#{color:06x} ({red}, {green}, {blue})") }
}
