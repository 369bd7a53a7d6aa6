//! `marchland import`

use std::{
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use marchland::{
    Watcher,
    edit::Document,
    import::{GeoOptions, Imported, Layers, Origin, Projection, Recipe, Source, Tables},
};

use super::{imported, values};
use crate::output;

#[derive(clap::Subcommand)]
pub enum Arguments {
    /// A PNG or a BMP with one colour a province
    Bitmap {
        image: String,
        /// The table that says which colour is which province, such as a Paradox definition.csv
        #[arg(long, value_name = "FILE")]
        table: Option<String>,
        /// Join the east edge to the west
        #[arg(long)]
        wrap: bool,
        #[command(flatten)]
        common: Common,
    },
    /// Polygons in GeoJSON, plain or gzipped
    Geojson {
        file: String,
        #[command(flatten)]
        options: Geo,
        #[command(flatten)]
        common: Common,
    },
    /// Polygons in a shapefile: the .shp, or a zip that holds it
    Shapefile {
        file: String,
        #[command(flatten)]
        options: Geo,
        #[command(flatten)]
        common: Common,
    },
    /// The cells export of Azgaar's Fantasy Map Generator
    Azgaar {
        cells: String,
        #[command(flatten)]
        common: Common,
    },
    /// A whole mod or game, with its history: Europa Universalis IV, Victoria 2 or 3, Hearts of Iron IV or Crusader Kings III
    Mod {
        folder: String,
        /// The game's own folder, for what the mod leaves as it is. Give it again for each mod in between
        #[arg(long = "base", value_name = "FOLDER")]
        bases: Vec<String>,
        #[command(flatten)]
        common: Common,
    },
}

#[derive(clap::Args)]
pub struct Common {
    /// The map file to write. Its seeds go in a file beside it
    #[arg(short, long, value_name = "MAP")]
    output: PathBuf,
    /// A table with more columns for provinces: id, and name, owner, kind, region or any attribute
    #[arg(long, value_name = "FILE")]
    provinces: Option<String>,
    /// A table of countries: id, name, color
    #[arg(long, value_name = "FILE")]
    countries: Option<String>,
    /// A table of changes: date, province, owner
    #[arg(long, value_name = "FILE")]
    history: Option<String>,
    /// How long a change takes if its row does not say [default: 0]
    #[arg(long, value_name = "YEARS", value_parser = values::number)]
    duration: Option<f64>,
    /// A Paradox default.map, for its seas and lakes
    #[arg(long, value_name = "FILE")]
    default_map: Option<String>,
    #[command(flatten)]
    layers: LayerFiles,
    /// Replace the map if there is one
    #[arg(long, conflicts_with = "update")]
    force: bool,
    /// Take in what changed in the sources, and keep what was edited by hand. Flags left out are as before
    #[arg(long)]
    update: bool,
    /// Stay, and update whenever a source is saved
    #[arg(long)]
    watch: bool,
}

#[derive(clap::Args)]
struct LayerFiles {
    /// The colours of the land: the whole globe, equirectangular, or for a flat map a picture to stretch over it
    #[arg(long, value_name = "FILE")]
    picture: Option<String>,
    /// Lines to draw as rivers, in GeoJSON or a shapefile
    #[arg(long, value_name = "FILE")]
    rivers: Option<String>,
    /// Points to mark and name, such as cities
    #[arg(long, value_name = "FILE")]
    places: Option<String>,
    /// Polygons to cut out of the land
    #[arg(long, value_name = "FILE")]
    lakes: Option<String>,
    /// Named polygons that share out the open water
    #[arg(long, value_name = "FILE")]
    seas: Option<String>,
}

#[derive(clap::Args)]
pub struct Geo {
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

impl From<Geo> for GeoOptions {
    fn from(Geo { id, name, country, region, kind, attributes, projection, bounds, tolerance }: Geo) -> Self {
        let projection = projection.map(|name| match name {
            ProjectionName::Equirectangular => Projection::Equirectangular,
            ProjectionName::Miller => Projection::Miller,
            ProjectionName::Mercator => Projection::Mercator,
            ProjectionName::Planar => Projection::Planar,
        });
        Self { id, name, country, region, kind, attributes, projection, bounds, tolerance }
    }
}

pub fn run(arguments: Arguments) -> Result<()> {
    let (source, common) = match arguments {
        Arguments::Bitmap { image, table, wrap, common } => (Source::Bitmap { image, table, wrap }, common),
        Arguments::Geojson { file, options, common } | Arguments::Shapefile { file, options, common } => {
            (Source::GeoJson(file, options.into()), common)
        }
        Arguments::Azgaar { cells, common } => (Source::Azgaar(cells), common),
        Arguments::Mod { folder, bases, common } => (Source::Mod { folder, bases }, common),
    };
    let Common { output, provinces, countries, history, duration, default_map, layers, force, update, watch } = common;
    let LayerFiles { picture, rivers, places, lakes, seas } = layers;
    let layers = Layers { picture, rivers, places, lakes, seas };
    output::require_ending(&output, "ron")?;
    let updates = (update || (watch && !force)) && output.exists();
    for path in [&output, &output.with_extension("seeds")] {
        anyhow::ensure!(
            updates || force || !path.exists(),
            "{} already exists: add --update to keep its edits, or --force to replace it",
            path.display()
        );
    }

    output::end_between_saves()?;
    let recipe = Recipe { source, tables: Tables { provinces, countries, history, duration, default_map, layers } };
    let (style, updates) =
        (ProgressStyle::with_template("{spinner} {elapsed} {msg}")?, Arc::new(AtomicBool::new(updates)));
    let (map, has_origin) = (output.clone(), Arc::clone(&updates));
    let mut last = Origin::default();
    let mut import = move |read: &mut dyn FnMut(&str) -> std::io::Result<Vec<u8>>| {
        let spinner =
            ProgressBar::new_spinner().with_style(style.clone()).with_finish(indicatif::ProgressFinish::AndClear);
        spinner.enable_steady_tick(Duration::from_millis(120));
        let mut earlier = if has_origin.load(Ordering::SeqCst) { imported::origin(&map)? } else { Origin::default() };
        earlier.reuse_tracing(&last);
        let imported = recipe.run_again(&earlier, read, |stage| spinner.set_message(stage.to_owned()));
        imported.inspect(|imported| last.reuse_tracing(&imported.origin))
    };
    let mut written = None;
    let mut write = |imported| write(imported, &output, updates.load(Ordering::SeqCst), force, &mut written);
    if !watch {
        return write(import(&mut |name| marchland::read_file(name))?);
    }
    let watcher = Watcher::new(import);
    loop {
        let Some(imported) = watcher.wait(Duration::from_secs(3600)) else { continue };
        match imported.map_err(Into::into).and_then(&mut write) {
            Ok(()) => updates.store(true, Ordering::SeqCst),
            Err(error) => eprintln!("error: {error:#}"),
        }
        eprintln!("waiting for the next save; Ctrl+C ends");
    }
}

/// `written` is what the last call wrote, whose geometry may serve again.
fn write(
    mut imported: Imported,
    path: &Path,
    updates: bool,
    force: bool,
    written: &mut Option<Document>,
) -> Result<()> {
    let real = imported::real_path(path);
    let open = || Document::load(&real.to_string_lossy(), |name| marchland::read_file(name), written.as_ref());
    let earlier = updates.then(open).transpose()?;
    let sources = imported.origin.sources().to_vec();
    imported::settle(&mut imported, &real);
    let updated = earlier.as_ref().map(|earlier| imported.update(earlier)).transpose()?;
    imported.notes.iter().for_each(|note| eprintln!("note: {note}"));
    let document = updated.map_or_else(|| imported.into_document(&real.to_string_lossy()), Ok)?;
    imported::guard_picture(&document, earlier.as_ref(), &sources, force)?;
    imported::save(&document, earlier.as_ref())?;
    let (spec, seeds) = (document.spec(), document.spec().shapes.values().map(Vec::len).sum::<usize>());
    eprintln!(
        "{}: {} provinces, {} countries, {seeds} seeds",
        path.display(),
        spec.provinces.len(),
        spec.countries.len()
    );
    *written = Some(document);
    Ok(())
}
