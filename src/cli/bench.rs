//! `marchland bench`

use std::{
    io::{Write, stdout},
    path::PathBuf,
    time::Instant,
};

use anyhow::Result;
use marchland::{
    Map,
    bench::{self, Options, Report},
    edit::Document,
    glam::UVec2,
    tooling::Shaders,
};
use serde::Serialize;

use super::{context::with_gpu, framing::Angles, print_json, values};

#[derive(clap::Args)]
pub struct Arguments {
    /// The map file
    #[arg(required_unless_present = "scatter")]
    map: Option<PathBuf>,
    /// Time a map of this many provinces at random, in place of a file
    #[arg(long, value_name = "PROVINCES", conflicts_with = "map", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    scatter: Option<u32>,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", value_parser = values::size, default_value = "1920x1080")]
    size: UVec2,
    /// How many frames to time
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frames: u32,
    /// How many fronts to keep running
    #[arg(long, default_value_t = 20)]
    fronts: usize,
    /// How many times closer than the whole map to look
    #[arg(long, default_value_t = 1.0, value_parser = values::positive)]
    zoom: f64,
    #[command(flatten)]
    angles: Angles,
    #[command(flatten)]
    style: values::StyleFlag,
    #[command(flatten)]
    grouping: values::GroupFlag,
    /// Compile the shaders in this folder, to try a change to them
    #[arg(long, value_name = "FOLDER")]
    shaders: Option<String>,
    /// Time edits of the ground in place of frames: each from the call until the picture that shows it
    #[arg(long)]
    edits: bool,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Figures {
    load_ms: f64,
    #[serde(flatten)]
    report: Report,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { map, scatter, size, frames, fronts, zoom, angles, style, grouping, shaders, edits, json } =
        arguments;
    let text = scatter.map(|provinces| bench::scattered(provinces as usize).to_string()).unwrap_or_default();
    let start = Instant::now();
    let open =
        || map.as_ref().map_or_else(|| Document::load("map.ron", |_| Ok(text.clone().into()), None), Document::open);
    let document = edits.then(open).transpose()?;
    let map = match &document {
        Some(document) => document.map().clone(),
        None => map.map_or_else(move || Map::from_ron(&text), Map::open)?,
    };
    let load_ms = start.elapsed().as_secs_f64() * 1e3;
    let shaders =
        shaders.map(|folder| Shaders::load(&folder, |name| std::fs::read(name))).transpose()?.unwrap_or_default();
    let (style, Angles { globe, tilt, turn }) = (style.load()?, angles);
    let groups = grouping.groups(&map, &style)?;
    let options = Options { size, frames, fronts, zoom, globe, tilt, turn, shaders, groups, style };
    with_gpu(move |gpu| {
        if let Some(document) = &document {
            let times = bench::edits(gpu, document, &options)?;
            return if json { print_json(&times) } else { print_edits(&times) };
        }
        let figures = Figures { load_ms, report: bench::run(gpu, &map, &options)? };
        if json { print_json(&figures) } else { print(&figures, &map, &options) }
    })
}

fn print_edits(times: &bench::EditTimes) -> Result<()> {
    let mut out = stdout().lock();
    writeln!(out, "{}\n\n{:<22}{:>9}{:>9}{:>9}", times.renderer, "ms", "median", "slowest", "editing")?;
    for bench::EditTime { name, shown_ms, edited_ms } in &times.edits {
        writeln!(out, "{name:<22}{:>9.0}{:>9.0}{:>9.0}", shown_ms.median, shown_ms.p99, edited_ms.median)?;
    }
    Ok(())
}

fn print(Figures { load_ms, report }: &Figures, map: &Map, options: &Options) -> Result<()> {
    let (mut out, UVec2 { x, y }) = (stdout().lock(), options.size);
    writeln!(out, "{}", report.renderer)?;
    writeln!(
        out,
        "{x}x{y}, {} provinces, {} fronts, {} frames; loaded in {load_ms:.0} ms\n",
        map.provinces().len(),
        report.fronts,
        options.frames
    )?;
    writeln!(out, "{:<20}{:>9}{:>9}", "ms", "median", "p99")?;
    for (name, spread) in [
        ("one copy", report.copy_ms),
        ("textbook", report.textbook_ms),
        ("1,000 set_owner", report.set_owner_ms),
        ("new fronts", report.new_fronts_ms),
        ("regrouping", report.regroup_ms),
        ("at rest, reusing", report.at_rest_ms),
        ("Marchland", report.frame_ms),
        ("  of which CPU", report.cpu_ms),
    ] {
        writeln!(out, "{name:<20}{:>9.2}{:>9.2}", spread.median, spread.p99)?;
    }
    for (name, median) in &report.passes_ms {
        writeln!(out, "  {name:<18}{median:>9.2}")?;
    }
    let bench::Conquests { count, total_ms, frames, worst_delay_ms } = report.conquests;
    writeln!(
        out,
        "\n{count} conquests at once take {total_ms:.0} ms over {frames} frames, and delay none by over {worst_delay_ms:.1} ms"
    )?;
    Ok(writeln!(
        out,
        "{:.1} times as fast as the textbook pipeline, in {:.0} MB of GPU memory",
        report.textbook_ms.median / report.frame_ms.median,
        report.gpu_mb
    )?)
}
