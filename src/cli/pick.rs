//! `marchland pick`

use std::{
    io::{BufWriter, Write, stdout},
    path::PathBuf,
};

use anyhow::Result;
use marchland::{Map, glam::DVec2};

use super::values;

#[derive(clap::Args)]
pub struct Arguments {
    /// The map file
    map: PathBuf,
    /// The time at which to ask [default: the timeline's start]
    #[arg(long, value_parser = marchland::import::time_of, allow_hyphen_values = true)]
    time: Option<f64>,
    /// Points in map units
    #[arg(value_name = "X,Y", required = true, value_parser = values::point)]
    points: Vec<DVec2>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let map = Map::open(&arguments.map)?;
    let time = arguments.time.unwrap_or(map.timeline().start);
    let mut out = BufWriter::new(stdout().lock());
    for &point in &arguments.points {
        let province = map.province_at(point).and_then(|id| map.province(id)).map_or("-", |province| &province.id);
        let holder = map.holder_at(point, time).and_then(|id| map.country(id)).map_or("-", |country| &country.id);
        writeln!(out, "{province}\t{holder}")?;
    }
    Ok(out.flush()?)
}

/// Puts a point with a negative x in brackets. It would be read as a flag otherwise, and letting points begin with a
/// hyphen would make a point of any flag that follows them.
pub fn shield(argument: std::ffi::OsString) -> std::ffi::OsString {
    match argument.to_str() {
        Some(text) if text.starts_with('-') && values::point(text).is_ok() => format!("({text})").into(),
        _ => argument,
    }
}
