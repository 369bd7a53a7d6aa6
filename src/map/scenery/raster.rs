//! The terrain's pictures, decoded.

use std::sync::Arc;

use glam::UVec2;

/// Rows of texels, from the top.
#[derive(Debug)]
pub(crate) enum Texels {
    Colors(Vec<[u8; 3]>),
    Heights(Vec<u16>),
}

#[derive(Debug)]
pub(crate) struct Raster {
    pub size: UVec2,
    pub texels: Texels,
    /// What it was decoded from.
    #[cfg_attr(not(feature = "terrain"), expect(dead_code, reason = "only the decoder compares files"))]
    file: Arc<[u8]>,
}

impl Raster {
    pub fn new(size: UVec2, texels: Texels) -> Arc<Self> {
        Arc::new(Self { size, texels, file: Arc::default() })
    }

    /// A file that is in use already is not decoded again, so an edit of a map's text costs neither that nor an
    /// upload. The error says what is wrong with the file.
    #[cfg(feature = "terrain")]
    pub fn decode(file: &Arc<[u8]>, is_heights: bool) -> Result<Arc<Self>, String> {
        use std::sync::{Mutex, PoisonError, Weak};

        static IN_USE: Mutex<Vec<Weak<Raster>>> = Mutex::new(Vec::new());
        let in_use = || IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        let is_it = |known: &Arc<Self>| matches!(known.texels, Texels::Heights(_)) == is_heights && known.file == *file;
        if let Some(known) = in_use().iter().filter_map(Weak::upgrade).find(is_it) {
            return Ok(known);
        }
        let image = decode_image(file)?;
        let size = UVec2::new(image.width(), image.height());
        let texels = if is_heights {
            Texels::Heights(image.into_luma16().into_raw())
        } else {
            Texels::Colors(bytemuck::cast_slice(&image.into_rgb8()).to_vec())
        };
        let (raster, mut in_use) = (Arc::new(Self { size, texels, file: Arc::clone(file) }), in_use());
        in_use.retain(|known| known.strong_count() > 0);
        in_use.push(Arc::downgrade(&raster));
        Ok(raster)
    }
}

/// The error says what is wrong with the file.
#[cfg(feature = "terrain")]
pub(crate) fn decode_image(file: &[u8]) -> Result<image::DynamicImage, String> {
    use crate::limits::PICTURE_PIXELS;

    let format = image::guess_format(file).map_err(|_| "is neither a PNG nor a JPEG")?;
    let reader = || image::io::Reader::with_format(std::io::Cursor::new(file), format);
    let fault = |cause: image::ImageError| match cause {
        image::ImageError::Unsupported(cause) => format!("cannot be read, so save it as a PNG or a JPEG: {cause}"),
        cause => format!("is damaged: {cause}"),
    };
    let (width, height) = reader().into_dimensions().map_err(fault)?;
    if !(1..=PICTURE_PIXELS).contains(&(u64::from(width) * u64::from(height))) {
        return Err(format!("is {width}x{height}, and the limit is {PICTURE_PIXELS} pixels"));
    }
    let mut reader = reader();
    reader.no_limits();
    reader.decode().map_err(fault)
}
