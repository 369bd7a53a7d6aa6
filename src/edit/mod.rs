//! Edits a map's files as a person would: only the text that has to change does, so comments and layout survive.

mod apply;
mod change;
pub(crate) mod discs;
mod draft;
mod drawing;
mod entry;
mod follow;
pub(crate) mod ground;
mod relocate;
pub(crate) mod splice;
mod stored;
mod warnings;

use std::{io, path::Path, sync::Arc};

pub use change::Edit;
use draft::Draft;
pub use draft::Files;
pub use entry::Entry;
pub use ground::Area;
pub use relocate::relocate;

use crate::{
    Faults, Map, MapSpec, Result,
    map::file::MapFiles,
    source::{read_file, real_name},
};

/// A map together with its files. An edit makes a new document, and leaves this one as it was.
///
/// ```
/// use marchland::edit::{Document, Edit};
///
/// let text = "Map(size: (9, 9), provinces: [(id: 1) /* the first */])";
/// let document = Document::load("map.ron", |_| Ok(text.into()), None)?;
/// let edited = document.apply(&Edit::NameProvince { id: "1".into(), name: Some("Ostmark".into()) })?;
/// assert_eq!(*edited.files()["map.ron"], *br#"Map(size: (9, 9), provinces: [(id: 1, name: "Ostmark") /* the first */])"#);
/// # Ok::<(), marchland::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Document {
    files: Files,
    parsed: Arc<MapFiles>,
    map: Arc<Map>,
}

impl Document {
    /// Reads the map file at `path`, and those it refers to.
    ///
    /// # Errors
    /// As for [`Map::open`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::load(&real_name(path), |name| read_file(name), None)
    }

    /// Reads a map as [`Map::load`] does. What is the same as in `earlier` is not made again.
    ///
    /// # Errors
    /// As for [`Map::open`].
    pub fn load(name: &str, mut read: impl FnMut(&str) -> io::Result<Vec<u8>>, earlier: Option<&Self>) -> Result<Self> {
        let mut files = Files::new();
        let parsed = MapFiles::read_after(name, earlier.map(|earlier| &*earlier.parsed), &mut |name| {
            read(name).inspect(|bytes| drop(files.insert(name.into(), bytes[..].into())))
        })?;
        Self::of(Draft { files, parsed: Arc::new(parsed) }, earlier)
    }

    pub(crate) fn of(Draft { files, parsed }: Draft, earlier: Option<&Self>) -> Result<Self> {
        let map = Map::from_files(&parsed, earlier.map(|earlier| (earlier.map(), earlier.spec())))?;
        // Here, and not in the first frame that draws it.
        map.geometry.chains();
        map.geometry.measures();
        Ok(Self { files, map: Arc::new(map), parsed })
    }

    /// The document that `files`, another state of this one's, make.
    ///
    /// # Errors
    /// Lists their faults.
    pub fn with_files(&self, files: &Files) -> Result<Self> {
        Self::of(self.draft(files.clone()).parsed_again()?, Some(self))
    }

    /// The name of the main file.
    pub fn name(&self) -> &str {
        &self.parsed.parts[0].source.name
    }

    /// Each file, in the encoding that it came in.
    pub fn files(&self) -> &Files {
        &self.files
    }

    /// What the files say, all together.
    pub fn spec(&self) -> &MapSpec {
        &self.parsed.spec
    }

    /// The map that they make.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// What is legal, but usually a slip.
    pub fn warnings(&self) -> Faults {
        warnings::find(self.spec(), &self.map).placed(|path, message| self.parsed.place(path, message))
    }

    /// The document after `edit`.
    ///
    /// # Errors
    /// Refuses an edit that names what is not there, or that would leave the map with a fault.
    pub fn apply(&self, edit: &Edit) -> Result<Self> {
        let spliced = || self.draft(self.files.clone()).spliced(|spec, text| apply::apply(edit, spec, text));
        Self::of(drawing::drawn(self, edit)?.map_or_else(spliced, Ok)?, Some(self))
    }

    /// Its text, to be spliced, with `files` in place of its own.
    pub(crate) fn draft(&self, files: Files) -> Draft {
        Draft { files, parsed: Arc::clone(&self.parsed) }
    }
}
