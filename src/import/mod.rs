//! Makes maps from province bitmaps, GeoJSON, TopoJSON, shapefiles and Azgaar's worlds.
//!
//! Each source becomes shared borders, and the borders become seeds, so an imported map is drawn like any other.
//!
//! ```no_run
//! use marchland::import::{Recipe, Source, Tables};
//!
//! let source = Source::Bitmap { image: "provinces.bmp".into(), table: Some("definition.csv".into()), wrap: true };
//! let imported = Recipe { source, tables: Tables::default() }.run(|name| std::fs::read(name), |_| {})?;
//! for (name, bytes) in imported.into_document("world.ron")?.files() {
//!     std::fs::write(name, bytes)?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod azgaar;
mod bitmap;
mod changes;
mod dated;
mod drawn;
mod features;
mod geo;
mod layers;
mod merge;
mod mods;
mod origin;
mod seed_name;
mod seeding;
mod tables;
mod update;

use std::{
    collections::{HashMap, HashSet},
    io,
};

use serde::{Deserialize, Serialize};

pub use crate::Projection;
pub use features::content::Format;
pub use geo::GeoOptions;
pub use origin::Origin;
pub use seed_name::SeedFile;
pub use tables::{Tables, dates::time_of};

use crate::{Error, Fault, Kind, MapSpec, Result, source::unreadable};

/// Of notes of one kind, those past this many are only counted.
const MAX_NOTES: usize = 40;

/// What gives a map its ground. Each `String` names a file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Source {
    /// A picture with one colour a province. A map unit is a pixel.
    Bitmap {
        /// A PNG or a BMP.
        image: String,
        /// The table that says which colour is which province.
        table: Option<String>,
        /// Whether the east edge joins the west.
        wrap: bool,
    },
    /// Polygons: GeoJSON, TopoJSON or a shapefile, each plain or zipped.
    GeoJson(String, GeoOptions),
    /// Pairs of a date and the polygons of that time, which become a history.
    Dated(Vec<(String, String)>, GeoOptions),
    /// The full JSON or the cells export of Azgaar's Fantasy Map Generator.
    Azgaar(String),
    /// A mod or a game of Paradox's, with its history. Its folders are listed from the disk. The reader is asked for
    /// each of them too, and may refuse: a [`Watcher`](crate::Watcher) learns in that way of files that come and go.
    /// One that has the files elsewhere, as in an archive, answers for the folder with the path of each in it, a line each.
    Mod {
        /// The mod's folder, or the game's.
        folder: String,
        /// The folders that it lies over, from the game's own up.
        bases: Vec<String>,
    },
}

/// The names of files that show more of a world. All but the picture are GeoJSON, TopoJSON or shapefiles, in the source's
/// coordinates.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Layers {
    /// The colours of the land: the whole globe, equirectangular, or for a flat map one to stretch over it.
    pub picture: Option<String>,
    /// Lines, which may run either way.
    pub rivers: Option<String>,
    /// Points with names.
    pub places: Option<String>,
    /// Polygons to cut out of the land.
    pub lakes: Option<String>,
    /// Polygons with names, which share out the open water.
    pub seas: Option<String>,
}

/// All that an import reads.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Recipe {
    /// The ground.
    pub source: Source,
    /// The rest of the world.
    pub tables: Tables,
}

/// What an import made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    /// The map. Each province claims the one shape that has its id.
    pub spec: MapSpec,
    /// What was odd in the input, and what was done about it.
    pub notes: Vec<String>,
    /// How it was made. The seed file keeps this for the next update.
    pub origin: Origin,
}

impl Recipe {
    /// Imports, getting the bytes of each file from `read`, and telling `progress` of each stage as it begins.
    ///
    /// # Errors
    /// Names a file that cannot be read, or the place in one that cannot be used, and why.
    pub fn run(&self, read: impl FnMut(&str) -> io::Result<Vec<u8>>, progress: impl FnMut(&str)) -> Result<Imported> {
        self.run_again(&Origin::default(), read, progress)
    }

    /// As [`Recipe::run`], for an update. What this recipe leaves out is as it was in `earlier`, and so is the frame.
    /// An empty string leaves an option out for good.
    ///
    /// # Errors
    /// As for [`Recipe::run`].
    pub fn run_again(
        &self,
        earlier: &Origin,
        mut read: impl FnMut(&str) -> io::Result<Vec<u8>>,
        mut progress: impl FnMut(&str),
    ) -> Result<Imported> {
        let (recipe, origin) = earlier.next(self)?;
        let mut read =
            |name: &str| read(name).map_err(|error| with_advice(error, earlier.sources.iter().any(|it| it == name)));
        let (notes, ids_of_colors) = Default::default();
        let mut job = Job { reader: &mut read, progress: &mut progress, notes, origin, ids_of_colors, frame: None };
        let spec = import(&recipe, &mut job)?;
        Ok(Imported { spec, notes: job.notes, origin: job.origin })
    }
}

fn with_advice(error: io::Error, is_remembered: bool) -> io::Error {
    let advice = match error.kind() {
        io::ErrorKind::NotFound if is_remembered => {
            "the map remembers it from the last import, but it or the map has moved: give its flag again, with its path"
        }
        io::ErrorKind::IsADirectory => "it is a folder: give a file, or use `marchland import mod` for a mod",
        _ => return error,
    };
    io::Error::new(error.kind(), advice)
}

fn import(Recipe { source, tables }: &Recipe, job: &mut Job<'_>) -> Result<MapSpec> {
    let (mut spec, borders) = match source {
        Source::Bitmap { image, table, wrap } => bitmap::import(image, table.as_deref(), *wrap, job)?,
        Source::GeoJson(file, options) if options.is_dated() => {
            dated::import(dated::of_one_file(file, options, job)?, false, options, job)?
        }
        Source::Dated(files, options) => dated::import(dated::of_files(files, options, job)?, true, options, job)?,
        Source::GeoJson(file, options) => geo::import(file, options, job)?,
        Source::Azgaar(file) => azgaar::import(file, job)?,
        Source::Mod { folder, bases } => return mods::import(folder, bases, tables, job),
    };
    let mut waters = layers::waters::read(&tables.layers, &borders, &mut spec, job)?;
    tables.join(&mut spec, job)?;
    spec.geography = job.frame.and_then(|frame| frame.geography());
    let scenery = layers::Scenery::read(&tables.layers, borders.domain, job)?;
    waters.find_open(&borders, &spec.provinces);
    (spec.size, spec.wrap) = (borders.domain.size.as_vec2(), borders.domain.wrap);
    let seeds = borders.seeds(&waters, job)?;
    scenery.lay(&borders, &seeds, &mut spec, job)?;
    if spec.countries.is_empty() && spec.provinces.iter().all(|province| province.kind == Kind::Land) {
        job.notes.push("it is all land that nobody owns: --provinces and --default-map give it owners and seas".into());
    }

    let shaped: HashSet<u32> = borders.chains.iter().flat_map(|chain| chain.sides).collect();
    let changed: HashSet<&String> = spec.history.iter().flat_map(|change| &change.provinces).collect();
    let mut hidden = Vec::new();
    for ((place, mut province), seeds) in (0..).zip(std::mem::take(&mut spec.provinces)).zip(seeds) {
        let is_spare = seeds.is_empty() && waters.is_optional(place);
        if seeds.is_empty() && !is_spare && shaped.contains(&place) {
            hidden.push(format!("`{}` lies wholly under other provinces, and so has no ground", province.id));
        }
        if !is_spare || changed.contains(&province.id) {
            province.shapes = vec![province.id.clone()];
            spec.shapes.insert(province.id.clone(), seeds);
            spec.provinces.push(province);
        }
    }
    job.note_each(hidden);
    Ok(spec)
}

struct Job<'a> {
    reader: &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>,
    progress: &'a mut dyn FnMut(&str),
    notes: Vec<String>,
    origin: Origin,
    /// The province that a bitmap's table gives each painted colour.
    ids_of_colors: HashMap<u32, String>,
    /// How the source's coordinates become the map's. A bitmap has none.
    frame: Option<geo::project::Frame>,
}

impl Job<'_> {
    fn read(&mut self, name: &str) -> Result<Vec<u8>> {
        (self.progress)(&format!("reading {name}"));
        let bytes = (self.reader)(name).map_err(unreadable(name))?;
        self.origin.sources.push(name.into());
        self.origin.fingerprints.push(fingerprint(&bytes));
        Ok(bytes)
    }

    fn read_if_there(&mut self, name: &str) -> Result<Option<Vec<u8>>> {
        match self.read(name) {
            Err(Error::Read { cause, .. }) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            read => read.map(Some),
        }
    }

    /// The text of a table that any program may have saved.
    fn read_text(&mut self, name: &str) -> Result<crate::source::Source> {
        let bytes = &self.read(name)?;
        let (text, encoding, _) = likely_encoding(bytes).decode(bytes);
        if !encoding.name().starts_with("UTF") {
            self.notes.push(format!("{name}: read as {}; if names look wrong, save it as UTF-8", encoding.name()));
        }
        Ok(crate::source::Source { name: name.to_owned(), text: text.into_owned() })
    }

    fn note_each(&mut self, notes: impl IntoIterator<Item = String>) {
        self.notes.extend(abridged(notes));
    }
}

/// The first of `notes`, which are of one kind, and a count of the rest.
fn abridged(notes: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut notes = notes.into_iter();
    let mut first: Vec<String> = notes.by_ref().take(MAX_NOTES).collect();
    first.extend(Some(notes.count()).filter(|&more| more > 0).map(|more| format!("...and {more} more like that")));
    first
}

/// A file's length and checksum, which tell whether it is the same as before.
type Fingerprint = (usize, u32);

fn fingerprint(bytes: &[u8]) -> Fingerprint {
    let mut checksum = flate2::Crc::new();
    checksum.update(bytes);
    (bytes.len(), checksum.sum())
}

fn likely_encoding(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    let mut detector = chardetng::EncodingDetector::new(chardetng::Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, chardetng::Utf8Detection::Allow)
}

/// A fault of the file `name` as a whole.
fn refusal(name: &str, message: impl std::fmt::Display) -> Error {
    Fault { message: format!("{name}: {message}"), place: None }.into()
}
