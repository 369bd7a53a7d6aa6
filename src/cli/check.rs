//! `marchland check`

use std::{
    io::{BufWriter, Write, stdout},
    path::PathBuf,
};

use anyhow::Result;
use marchland::{Map, edit::Document};
use serde::Serialize;

#[derive(clap::Args)]
pub struct Arguments {
    /// The map file
    map: PathBuf,
    /// Print the map's countries and provinces, with their neighbours
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Description<'a> {
    size: [f32; 2],
    countries: Vec<Country<'a>>,
    provinces: Vec<Province<'a>>,
}

#[derive(Serialize)]
struct Country<'a> {
    id: &'a str,
    name: Option<&'a str>,
}

#[derive(Serialize)]
struct Province<'a> {
    id: &'a str,
    name: Option<&'a str>,
    owner: Option<&'a str>,
    kind: &'a str,
    neighbours: Vec<&'a str>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let document = Document::open(&arguments.map)?;
    let (map, warnings) = (document.map(), document.warnings());
    warnings.listed.iter().for_each(|warning| eprintln!("warning: {warning}"));
    if warnings.unlisted > 0 {
        eprintln!("...and {} more warnings", warnings.unlisted);
    }
    if arguments.json {
        let mut out = BufWriter::new(stdout().lock());
        serde_json::to_writer(&mut out, &describe(map)).map_err(std::io::Error::from)?;
        writeln!(out)?;
        out.flush()?;
    } else {
        eprintln!(
            "{}: no faults (provinces: {}, countries: {})",
            arguments.map.display(),
            map.provinces().len(),
            map.countries().len()
        );
    }
    Ok(())
}

fn describe(map: &Map) -> Description<'_> {
    let provinces = map.provinces().map(|(id, province)| Province {
        id: &province.id,
        name: province.name.as_deref(),
        owner: map.owner(id, f64::NEG_INFINITY).and_then(|owner| map.country(owner)).map(|country| &*country.id),
        kind: province.kind.name(),
        neighbours: map.neighbours(id).iter().filter_map(|&next| map.province(next)).map(|next| &*next.id).collect(),
    });
    let countries = map.countries().map(|(_, country)| Country { id: &country.id, name: country.name.as_deref() });
    Description { size: map.size().into(), countries: countries.collect(), provinces: provinces.collect() }
}
