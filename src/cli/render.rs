//! `marchland render`

use std::path::PathBuf;

use anyhow::Result;
use image::ColorType;
use marchland::{Layer, Map, Renderer, Snapshot};

use super::{context::with_gpu, framing::Framing, overlays::Overlays, values};
use crate::output;

const DEFAULT_WIDTH: u32 = 1920;

#[derive(clap::Args)]
pub struct Arguments {
    /// The map file
    map: PathBuf,
    /// The PNG to write
    #[arg(short, long, value_name = "PNG")]
    output: PathBuf,
    #[command(flatten)]
    framing: Framing,
    /// The time to show [default: the timeline's start]
    #[arg(long, value_parser = marchland::import::time_of, allow_hyphen_values = true)]
    time: Option<f64>,
    #[command(flatten)]
    style: values::StyleFlag,
    #[command(flatten)]
    overlays: Overlays,
    /// The picture, or one of the fields that it is made from
    #[arg(long, value_enum, ignore_case = true, default_value = "map")]
    layer: LayerName,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LayerName {
    /// The picture
    Map,
    /// 8-bit RGB: 65536 R + 256 G + B is the province's place in the file, from 1
    Provinces,
    /// The same for the country, or the group, that holds each pixel
    Countries,
    /// 16-bit grey: 256 times the pixels to the nearest frontier, true up to 64
    Distance,
}

pub fn run(arguments: Arguments) -> Result<()> {
    output::require_ending(&arguments.output, &["png"])?;
    let (map, style) = (Map::open(&arguments.map)?, arguments.style.load()?);
    super::imported::refuse_to_replace_source(&arguments.map, &arguments.output)?;
    values::warn_of_fonts(&style, &map);
    let view = arguments.framing.view(&map, DEFAULT_WIDTH);
    let time = arguments.time.unwrap_or(map.timeline().start);
    let layer = match arguments.layer {
        LayerName::Map => Layer::Map,
        LayerName::Provinces => Layer::Provinces,
        LayerName::Countries => Layer::Countries,
        LayerName::Distance => Layer::Distance,
    };
    with_gpu(move |gpu| {
        let mut renderer = Renderer::with_gpu(gpu, style)?;
        arguments.overlays.apply(&mut renderer, &map, time)?;
        let snapshot = renderer.snapshot(&map, time, &view, layer)?;
        output::save(&arguments.output, &png(&snapshot, layer)?)
    })
}

fn png(snapshot: &Snapshot, layer: Layer) -> Result<Vec<u8>> {
    let (color, samples): (_, Vec<u8>) = match layer {
        Layer::Map => return output::png(snapshot),
        Layer::Distance => (ColorType::L16, snapshot.numbers().flat_map(|it| (it as u16).to_ne_bytes()).collect()),
        _ => {
            (ColorType::Rgb8, snapshot.pixels.iter().flat_map(|&[low, middle, high, _]| [high, middle, low]).collect())
        }
    };
    output::png_of(snapshot.size, color, &samples)
}
