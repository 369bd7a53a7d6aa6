//! `marchland sdf`

use std::{io::Cursor, path::PathBuf};

use anyhow::{Context, Result, ensure};
use image::{ColorType, GrayAlphaImage, io::Reader};
use marchland::{
    flood::{Flood, Mask, Schedule},
    glam::UVec2,
};

use super::context::with_gpu;
use crate::output;

/// A pixel takes 45 bytes, and a software driver 800 MB besides, so this many fit in 2 GB.
const MAX_PIXELS: u64 = 1 << 24;
const STEPS_PER_PX: f32 = 16.0;

#[derive(clap::Args)]
pub struct Arguments {
    /// A PNG or a BMP of a white shape
    mask: PathBuf,
    /// The PNG to write, in 16-bit grey: 32768 + 16 times the pixels to the shape's edge, negative inside
    #[arg(short, long, value_name = "PNG")]
    output: PathBuf,
    /// Take what is opaque as the shape, whatever its colour
    #[arg(long)]
    alpha: bool,
}

fn decode(bytes: &[u8]) -> Result<GrayAlphaImage> {
    let reader = || Reader::new(Cursor::new(bytes)).with_guessed_format();
    let (width, height) = reader()?.into_dimensions()?;
    ensure!(
        u64::from(width) * u64::from(height) <= MAX_PIXELS,
        "it is {width}x{height}, and the limit is {MAX_PIXELS} pixels, such as 4096x4096"
    );
    Ok(reader()?.decode()?.into_luma_alpha8())
}

pub fn run(Arguments { mask, output, alpha }: Arguments) -> Result<()> {
    output::require_ending(&output, &["png"])?;
    ensure!(!output::is_same_file(&mask, &output), "the output would replace the mask");
    let image = marchland::tooling::read_file(&mask)
        .map_err(Into::into)
        .and_then(|bytes| decode(&bytes))
        .with_context(|| format!("cannot read {}", mask.display()))?;
    let coverage = |&image::LumaA([white, opacity]): &_| {
        if alpha { opacity } else { (u16::from(white) * u16::from(opacity) / 255) as u8 }
    };
    let (size, bytes): (_, Vec<u8>) = (UVec2::from(image.dimensions()), image.pixels().map(coverage).collect());
    drop(image);
    if bytes.iter().all(|&byte| (byte < 128) == (bytes[0] < 128)) {
        eprintln!(
            "warning: the mask has no edge, so the field is flat: its shape is what is {}",
            if alpha { "opaque" } else { "white, or with --alpha, what is opaque" }
        );
    }
    with_gpu(move |gpu| {
        let mut flood = Flood::with_gpu(gpu)?;
        (flood.schedule, flood.reach) = (Schedule::JfaSquared, Some(32768.0 / STEPS_PER_PX));
        flood.signed(Mask::Bytes(size, &bytes))?;
        let grey =
            flood.distances()?.into_iter().flat_map(|px| ((32768.0 + STEPS_PER_PX * px).round() as u16).to_ne_bytes());
        output::save(&output, &output::png_of(size, ColorType::L16, &Vec::from_iter(grey))?)
    })
}
