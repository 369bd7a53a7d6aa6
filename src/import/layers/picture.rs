//! The terrain's picture: as it is for a flat map, and else reprojected from equirectangular.

use glam::DVec2;
use image::{ImageFormat, RgbImage, codecs::jpeg::JpegEncoder};

use crate::{
    Geography, Result, TerrainFile,
    import::{Job, refusal},
    map::scenery::raster::decode_image,
};

/// A reprojected picture has at most this many pixels to a map unit.
const PIXELS_A_UNIT: f64 = 2.0;
const QUALITY: u8 = 88;
/// A picture's shape may be off by this share, as when it has a row and a column for both edges.
const ASPECT_SLACK: f64 = 0.02;

/// Its name is only the end of one, which follows the seed file's stem.
pub(super) fn read(name: &str, job: &mut Job<'_>) -> Result<TerrainFile> {
    let bytes = job.read(name)?;
    let source = decode_image(&bytes).map_err(|fault| refusal(name, format!("it {fault}")))?.into_rgb8();
    let globe = job.frame.and_then(|frame| Some((frame.geography()?, frame.domain.size)));
    let (ending, bytes) = match (globe, image::guess_format(&bytes)) {
        (None, Ok(ImageFormat::Png)) => ("png", bytes),
        (None, Ok(ImageFormat::Jpeg)) => ("jpg", bytes),
        (None, _) => ("jpg", encoded(name, &source)?),
        (Some((geography, size)), _) => {
            (job.progress)("reprojecting the picture");
            let covered = covered(&source, &geography).ok_or_else(|| {
                let ((width, height), advice) = (source.dimensions(), "give the whole globe, twice as wide as high");
                refusal(name, format!("it is {width}x{height}: {advice}, or just the map's bounds, in square degrees"))
            })?;
            ("jpg", encoded(name, &reprojected(&source, covered, &geography, size))?)
        }
    };
    job.origin.remember_picture("picture", &bytes);
    Ok(TerrainFile { name: format!("picture.{ending}"), bytes: bytes.into() })
}

fn encoded(name: &str, picture: &RgbImage) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let encoded = JpegEncoder::new_with_quality(&mut bytes, QUALITY).encode_image(picture);
    encoded.map_err(|cause| refusal(name, format!("it cannot be saved as a JPEG: {cause}")))?;
    Ok(bytes)
}

/// The north-west corner of what `source` shows and its degrees each way, which its shape tells.
fn covered(source: &RgbImage, geography: &Geography) -> Option<[DVec2; 2]> {
    let ([west, south, _, north], aspect) = (geography.bounds, f64::from(source.width()) / f64::from(source.height()));
    let own = [DVec2::new(west, north), DVec2::new(geography.extent().x, north - south)];
    let choices = [[DVec2::new(-180.0, 90.0), DVec2::new(360.0, 180.0)], own];
    choices.into_iter().find(|[_, span]| (span.x / span.y / aspect - 1.0).abs() < ASPECT_SLACK)
}

/// Every projection is cylindrical, so rows and columns are filtered apart.
fn reprojected(source: &RgbImage, [corner, span]: [DVec2; 2], geography: &Geography, size: DVec2) -> RgbImage {
    let pixels = DVec2::new(source.width().into(), source.height().into());
    let width = (pixels.x * geography.extent().x / span.x).min(PIXELS_A_UNIT * size.x);
    let new = (size * width / size.x).round().max(DVec2::ONE);
    let [columns, rows] = [0, 1].map(|axis| {
        let edge = |at: u32| {
            let degrees = geography.degrees_at(DVec2::splat(f64::from(at) / new[axis]));
            ((degrees - corner) * DVec2::new(1.0, -1.0) / span * pixels)[axis]
        };
        let wraps = axis == 0 && span.x > 359.999;
        Vec::from_iter((0..new[axis] as u32).map(|at| taps([edge(at), edge(at + 1)], pixels[axis] as i64, wraps)))
    });
    let (stride, mut picture) = (3 * source.width() as usize, RgbImage::new(new.x as u32, new.y as u32));
    for (row, taps) in picture.rows_mut().zip(rows) {
        let mut blend = vec![0.0_f32; stride];
        for (y, weight) in taps {
            let bytes = &source.as_raw()[y * stride..][..stride];
            blend.iter_mut().zip(bytes).for_each(|(sum, &byte)| *sum += weight * f32::from(byte));
        }
        for (pixel, taps) in row.zip(&columns) {
            let color = taps.iter().map(|&(x, weight)| weight * glam::Vec3::from_slice(&blend[3 * x..]));
            pixel.0 = (color.sum::<glam::Vec3>() + 0.5).to_array().map(|channel| channel as u8);
        }
    }
    picture
}

/// The places and weights of those of `count` pixels that make the one between `from` and `to`: Catmull and Rom's
/// filter, widened where the picture shrinks.
fn taps([from, to]: [f64; 2], count: i64, wraps: bool) -> Vec<(usize, f32)> {
    let (centre, scale) = ((from + to) / 2.0 - 0.5, (to - from).max(1.0));
    let weight = |at: i64| match (at as f64 - centre).abs() / scale {
        x if x < 1.0 => (1.5 * x - 2.5) * x * x + 1.0,
        x => ((2.5 - 0.5 * x) * x - 4.0) * x + 2.0,
    };
    let near = (centre - 2.0 * scale).ceil() as i64..=(centre + 2.0 * scale).floor() as i64;
    let total: f64 = near.clone().map(weight).sum();
    let place = |at: i64| if wraps { at.rem_euclid(count) } else { at.clamp(0, count - 1) };
    near.map(|at| (place(at) as usize, (weight(at) / total) as f32)).collect()
}
