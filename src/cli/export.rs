//! `marchland export`

use std::path::PathBuf;

use anyhow::Result;
use marchland::{
    Map,
    export::{self, By},
};

use super::values;
use crate::output;

#[derive(clap::Args)]
pub struct Arguments {
    /// The map file
    map: PathBuf,
    /// NAME.geojson or NAME.svg
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// What each shape is of
    #[arg(long, value_enum, ignore_case = true, default_value = "country")]
    by: Subject,
    /// The time to show [default: the timeline's start]
    #[arg(long, value_parser = marchland::import::time_of, allow_hyphen_values = true)]
    time: Option<f64>,
    #[command(flatten)]
    style: values::StyleFlag,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Subject {
    Country,
    Province,
}

pub fn run(Arguments { map: path, output, by, time, style }: Arguments) -> Result<()> {
    output::require_ending(&output, &["geojson", "svg"])?;
    let is_svg = output::ends_in(&output, &["svg"]);
    let (map, style) = (Map::open(&path)?, style.load()?);
    super::imported::refuse_to_replace_source(&path, &output)?;
    let (time, by) = (time.unwrap_or(map.timeline().start), [By::Country, By::Province][by as usize]);
    if by == By::Country && map.provinces().all(|(id, _)| map.owner(id, time).is_none()) {
        eprintln!("warning: no country owns anything at {time}: try --time, or --by province");
    }
    output::save_with(&output, |file| {
        Ok(if is_svg { export::svg(&map, by, time, &style, file) } else { export::geojson(&map, by, time, file) }?)
    })
}
