//! `marchland check`

use std::path::PathBuf;

use anyhow::Result;
use marchland::{CountryId, Map, ProvinceId, edit::Document};
use serde::Serialize;

#[derive(clap::Args)]
pub struct Arguments {
    /// The map file
    map: PathBuf,
    /// Print the map's countries and provinces, with their lieges, neighbours and crossings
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
    liege: Option<&'a str>,
}

#[derive(Serialize)]
struct Province<'a> {
    id: &'a str,
    name: Option<&'a str>,
    owner: Option<&'a str>,
    kind: &'a str,
    neighbours: Vec<&'a str>,
    crossings: Vec<&'a str>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let document = Document::open(&arguments.map)?;
    let (map, warnings) = (document.map(), document.warnings());
    warnings.listed.iter().for_each(|warning| eprintln!("warning: {warning}"));
    if warnings.unlisted > 0 {
        eprintln!("...and {} more warnings", warnings.unlisted);
    }
    if arguments.json {
        return super::print_json(&describe(map));
    }
    let (provinces, countries) = (map.provinces().len(), map.countries().len());
    eprintln!("{}: no faults (provinces: {provinces}, countries: {countries})", arguments.map.display());
    Ok(())
}

fn describe(map: &Map) -> Description<'_> {
    let country_id = |id: Option<CountryId>| Some(&*map.country(id?)?.id);
    let province_ids = |ids: &[ProvinceId]| ids.iter().filter_map(|&id| Some(&*map.province(id)?.id)).collect();
    let provinces = map.provinces().map(|(id, province)| Province {
        id: &province.id,
        name: province.name.as_deref(),
        owner: country_id(map.owner(id, f64::NEG_INFINITY)),
        kind: province.kind.name(),
        neighbours: province_ids(map.neighbours(id)),
        crossings: province_ids(map.crossings(id)),
    });
    let countries = map.countries().map(|(id, country)| Country {
        id: &country.id,
        name: country.name.as_deref(),
        liege: country_id(map.liege(id, f64::NEG_INFINITY)),
    });
    Description { size: map.size().into(), countries: countries.collect(), provinces: provinces.collect() }
}
