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
use marchland::{
    Watcher,
    edit::Document,
    import::{Format, Imported, Layers, Origin, Recipe, Source, Tables},
};

use super::{imported, polygons::Polygons, progress::Progress, values};
use crate::{output, saving};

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
    /// Polygons in GeoJSON, plain or packed. With dates, they become a history
    Geojson {
        #[command(flatten)]
        polygons: Polygons,
        #[command(flatten)]
        common: Common,
    },
    /// Polygons in TopoJSON, plain or packed
    Topojson {
        #[command(flatten)]
        polygons: Polygons,
        #[command(flatten)]
        common: Common,
    },
    /// Polygons in a shapefile: the .shp, or a zip that holds it
    Shapefile {
        #[command(flatten)]
        polygons: Polygons,
        #[command(flatten)]
        common: Common,
    },
    /// The full JSON, or the cells as GeoJSON, from Azgaar's Fantasy Map Generator
    Azgaar {
        file: String,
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

pub fn run(arguments: Arguments) -> Result<()> {
    let (source, common) = match arguments {
        Arguments::Bitmap { image, table, wrap, common } => (Source::Bitmap { image, table, wrap }, common),
        Arguments::Geojson { polygons, common } => (polygons.source(Format::GeoJson)?, common),
        Arguments::Topojson { polygons, common } => (polygons.source(Format::TopoJson)?, common),
        Arguments::Shapefile { polygons, common } => (polygons.source(Format::Shapefile)?, common),
        Arguments::Azgaar { file, common } => (Source::Azgaar(file), common),
        Arguments::Mod { folder, bases, common } => (Source::Mod { folder, bases }, common),
    };
    let Common { output, provinces, countries, history, duration, default_map, layers, force, update, watch } = common;
    let LayerFiles { picture, rivers, places, lakes, seas } = layers;
    let layers = Layers { picture, rivers, places, lakes, seas };
    output::require_ending(&output, &["ron"])?;
    let updates = (update || (watch && !force)) && output.exists();
    for path in [&output, &output.with_extension("seeds")] {
        anyhow::ensure!(
            updates || force || !path.exists(),
            "{} already exists: add --update to keep its edits, or --force to replace it",
            path.display()
        );
    }

    super::signals::on_end(output::end_between_saves)?;
    let recipe = Recipe { source, tables: Tables { provinces, countries, history, duration, default_map, layers } };
    let updates = Arc::new(AtomicBool::new(updates));
    let (map, has_origin) = (output.clone(), Arc::clone(&updates));
    let mut last = Origin::default();
    let mut import = move |read: &mut dyn FnMut(&str) -> std::io::Result<Vec<u8>>| {
        let progress = Progress::start();
        let mut earlier = if has_origin.load(Ordering::SeqCst) { imported::origin(&map)? } else { Origin::default() };
        earlier.reuse_tracing(&last);
        let imported = recipe.run_again(&earlier, read, |stage| progress.stage(stage));
        imported.inspect(|imported| last.reuse_tracing(&imported.origin))
    };
    let mut written = None;
    let mut write = |imported| write(imported, &output, updates.load(Ordering::SeqCst), force, &mut written);
    if !watch {
        return write(import(&mut |name| marchland::tooling::read_file(name))?);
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
    let (real, progress) = (saving::real_path(path), Progress::start());
    progress.stage("building the map");
    let open = || Document::load(&real.to_string_lossy(), |name| marchland::tooling::read_file(name), written.as_ref());
    let earlier = updates.then(open).transpose()?;
    let sources = imported.origin.sources().to_vec();
    imported::settle(&mut imported, &real);
    let updated = earlier.as_ref().map(|earlier| imported.update(earlier)).transpose()?;
    imported.notes.iter().for_each(|note| progress.note(note));
    let document = updated.map_or_else(|| imported.into_document(&real.to_string_lossy()), Ok)?;
    imported::guard_picture(&document, earlier.as_ref(), &sources, force)?;
    progress.stage("saving");
    let is_changed = |name: &str| earlier.as_ref().is_none_or(|it| it.files().get(name) != document.files().get(name));
    saving::save(&document, is_changed)?;
    drop(progress);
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
