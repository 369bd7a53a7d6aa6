//! `marchland record`

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use color_quant::NeuQuant;
use indicatif::{ProgressBar, ProgressStyle};
use marchland::{Layer, Map, Renderer, Snapshot};

use super::{
    context::with_gpu,
    framing::{Flight, Framing},
    overlays::Overlays,
    values,
};
use crate::output;

const DEFAULT_WIDTH: u32 = 800;
const MAX_FRAMES: f64 = 20_000.0;
/// How many frames, spread over the recording, a GIF's palette is made from.
const PALETTE_FRAMES: u32 = 6;
/// The palette's last place, which stands for a pixel that has not changed.
const UNCHANGED: u8 = 255;
const LAST_FRAME_CENTISECONDS: u16 = 120;

#[derive(clap::Args)]
pub struct Arguments {
    /// The map file
    map: PathBuf,
    /// NAME.gif, or NAME.png for NAME-0001.png and so on
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    framing: Framing,
    #[command(flatten)]
    flight: Flight,
    #[command(flatten)]
    style: values::StyleFlag,
    #[command(flatten)]
    overlays: Overlays,
    /// The time of the first frame [default: the timeline's start]
    #[arg(long, value_parser = marchland::import::time_of, allow_hyphen_values = true)]
    from: Option<f64>,
    /// The time of the last frame [default: the end of the history]
    #[arg(long, value_parser = marchland::import::time_of, allow_hyphen_values = true)]
    to: Option<f64>,
    /// How long the recording lasts [default: as the timeline plays it, from 2 to 20]
    #[arg(long, value_parser = values::positive)]
    seconds: Option<f64>,
    /// Frames a second
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=50))]
    fps: u32,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { map: path, output, framing, flight, style, overlays, from, to, seconds, fps } = arguments;
    output::require_ending(&output, &["gif", "png"])?;
    let (map, style) = (Map::open(&path)?, style.load()?);
    values::warn_of_fonts(&style, &map);
    let (timeline, flies) = (map.timeline(), flight.flies()?);
    let end = map.history_span().map(|span| if timeline.per_second < 0.0 { *span.start() } else { *span.end() });
    let from = from.unwrap_or(timeline.start);
    let to = to.or(end).or(flies.then_some(from));
    let to = to.with_context(|| format!("{} has no history to record, and the camera does not fly", path.display()))?;
    let (given_seconds, seconds) = (seconds, ((to - from) / timeline.per_second).abs());
    let seconds = given_seconds.unwrap_or(if seconds.is_nan() { 2.0 } else { seconds.clamp(2.0, 20.0) });
    let frames = (seconds * f64::from(fps)).round().max(2.0);
    ensure!(frames <= MAX_FRAMES, "that is {frames} frames, and the limit is {MAX_FRAMES}");

    with_gpu(move |gpu| {
        let mut renderer = Renderer::with_gpu(gpu, style)?;
        let progress = ProgressBar::new(frames as u64)
            .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left")?);
        let mut next_frame = None;
        let mut draw = |frame: u32| {
            let share = f64::from(frame) / (frames - 1.0);
            let time = from * (1.0 - share) + to * share;
            overlays.apply(&mut renderer, &map, time)?;
            if next_frame.replace(frame + 1) == Some(frame) {
                renderer.step_fades((fps as f32).recip());
            }
            let flown = (share * flight.flight.map_or(1.0, |flight| seconds / flight)).min(1.0);
            let view = flight.view(framing, &map, DEFAULT_WIDTH, flown);
            Ok(renderer.snapshot(&map, time, &view, Layer::Map)?)
        };
        if output::ends_in(&output, &["gif"]) {
            output::save_with(&output, |file| write_gif(file, frames as u32, fps, &mut draw, &progress))?;
        } else {
            write_pngs(&output, frames as u32, &mut draw, &progress)?;
        }
        progress.finish_and_clear();
        eprintln!("recorded {frames} frames, from {from} to {to}");
        Ok(())
    })
}

type Draw<'a> = &'a mut dyn FnMut(u32) -> Result<Snapshot>;

fn write_pngs(path: &Path, frames: u32, draw: Draw<'_>, progress: &ProgressBar) -> Result<()> {
    let (stem, digits) = (path.file_stem().unwrap_or_default().to_string_lossy(), frames.to_string().len().max(4));
    let path_of = |frame: u32| path.with_file_name(format!("{stem}-{:0digits$}.png", frame + 1));
    for frame in progress.wrap_iter(0..frames) {
        output::save(&path_of(frame), &output::png(&draw(frame)?)?)?;
    }
    if path_of(frames).exists() {
        eprintln!("warning: {} and any after it are left from a longer recording", path_of(frames).display());
    }
    Ok(())
}

/// One palette serves every frame, and a frame holds only the pixels that changed: nothing flickers, and the file is
/// small.
fn write_gif(file: &mut dyn Write, frames: u32, fps: u32, draw: Draw<'_>, progress: &ProgressBar) -> Result<()> {
    let (mut samples, mut size) = (Vec::new(), [0; 2]);
    for sample in 0..PALETTE_FRAMES {
        let snapshot = draw((frames - 1) * (2 * sample + 1) / (2 * PALETTE_FRAMES))?;
        size = snapshot.size.to_array().map(|side| side as u16);
        let stride = (snapshot.pixels.len() / 100_000) | 1;
        samples
            .extend(snapshot.pixels.iter().step_by(stride).flat_map(|&[red, green, blue, _]| [red, green, blue, 255]));
    }
    let palette = NeuQuant::new(2, usize::from(UNCHANGED), &samples);
    let mut encoder = gif::Encoder::new(file, size[0], size[1], &[palette.color_map_rgb(), vec![0; 3]].concat())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;

    let mut shown: Vec<Option<[u8; 4]>> = vec![None; usize::from(size[0]) * usize::from(size[1])];
    for frame in progress.wrap_iter(0..frames) {
        let index = |(pixel, shown): (&[u8; 4], &mut Option<[u8; 4]>)| {
            let is_same = shown.replace(*pixel) == Some(*pixel);
            if is_same { UNCHANGED } else { palette.index_of(&[pixel[0], pixel[1], pixel[2], 255]) as u8 }
        };
        let indices: Vec<u8> = draw(frame)?.pixels.iter().zip(&mut shown).map(index).collect();
        let mut picture = gif::Frame::from_indexed_pixels(size[0], size[1], indices, Some(UNCHANGED));
        picture.delay = if frame + 1 == frames {
            LAST_FRAME_CENTISECONDS
        } else {
            ((frame + 1) * 100 / fps - frame * 100 / fps) as u16
        };
        encoder.write_frame(&picture)?;
    }
    encoder.into_inner()?;
    Ok(())
}
