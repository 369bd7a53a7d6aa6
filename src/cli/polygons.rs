//! The arguments of the importers that take polygons.

use std::path::Path;

use anyhow::{Context, Result};
use marchland::import::{Format, GeoOptions, Projection, Source};

use super::values;

#[derive(clap::Args)]
pub struct Polygons {
    /// The file, or for a history several as DATE=FILE, such as 1914=europe-1914.json
    #[arg(required = true, value_name = "FILE")]
    files: Vec<String>,
    /// The object of a TopoJSON file, or the file in a zip [default: the object with the most polygons]
    #[arg(long, value_name = "NAME")]
    object: Option<String>,
    /// The property that gives the date from which a feature is there, to make a history
    #[arg(long, value_name = "PROPERTY")]
    from: Option<String>,
    /// The property that gives the date at which it ends
    #[arg(long, value_name = "PROPERTY")]
    until: Option<String>,
    /// The property that gives each province's id [default: a usual one]
    #[arg(long, value_name = "PROPERTY")]
    id: Option<String>,
    /// The property that gives its name [default: a usual one]
    #[arg(long, value_name = "PROPERTY")]
    name: Option<String>,
    /// The property that gives its owner [default: a usual one]
    #[arg(long, value_name = "PROPERTY")]
    country: Option<String>,
    /// The property that gives its region
    #[arg(long, value_name = "PROPERTY")]
    region: Option<String>,
    /// The property that says land, sea, lake or impassable
    #[arg(long, value_name = "PROPERTY")]
    kind: Option<String>,
    /// Properties to keep as attributes
    #[arg(long, value_name = "PROPERTY,...", value_delimiter = ',')]
    attributes: Vec<String>,
    /// [default: miller for a world, mercator for a region, planar for what is not degrees]
    #[arg(long, value_enum, ignore_case = true)]
    projection: Option<ProjectionName>,
    /// The coordinates are planar, and y runs down as on a screen
    #[arg(long)]
    y_down: bool,
    /// What the map spans [default: the features, with a margin]
    #[arg(long, value_name = "W,S,E,N", allow_hyphen_values = true, value_parser = |text: &str| values::numbers::<4>(text, "WEST,SOUTH,EAST,NORTH"))]
    bounds: Option<[f64; 4]>,
    /// How many map units a border may move, of 3600 along the map [default: 0.05]
    #[arg(long, value_name = "UNITS", value_parser = values::number)]
    tolerance: Option<f64>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ProjectionName {
    Equirectangular,
    Miller,
    Mercator,
    Planar,
}

impl Polygons {
    pub fn source(self, format: Format) -> Result<Source> {
        let projection = self.projection.map(|name| match name {
            ProjectionName::Equirectangular => Projection::Equirectangular,
            ProjectionName::Miller => Projection::Miller,
            ProjectionName::Mercator => Projection::Mercator,
            ProjectionName::Planar => Projection::Planar,
        });
        let options = GeoOptions {
            id: self.id,
            name: self.name,
            country: self.country,
            region: self.region,
            kind: self.kind,
            attributes: self.attributes,
            projection,
            bounds: self.bounds,
            tolerance: self.tolerance,
            y_down: self.y_down,
            format: Some(format),
            object: self.object,
            from: self.from,
            until: self.until,
        };
        let dated = |file: &String| {
            let (date, name) = file.split_once('=').filter(|_| !Path::new(file).exists())?;
            Some((date.into(), name.into()))
        };
        if let [file] = &self.files[..]
            && dated(file).is_none()
        {
            return Ok(Source::GeoJson(file.clone(), options));
        }
        let undated =
            |file: &String| format!("{file} has no date: give each of several files as DATE=FILE, such as 1914={file}");
        let files = self.files.iter().map(|file| dated(file).with_context(|| undated(file)));
        Ok(Source::Dated(files.collect::<Result<_>>()?, options))
    }
}
