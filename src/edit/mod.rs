//! Edits a map's files as a person would: only the text that has to change does, so comments and layout survive.

mod apply;
mod draft;
mod relocate;
pub(crate) mod splice;
mod stored;
mod warnings;

use std::{io, path::Path, sync::Arc};

pub use apply::Edit;
use draft::Draft;
pub use draft::Files;
pub use relocate::relocate;

use crate::{Faults, Map, MapSpec, ProvinceSpec, Result, map::file::MapFiles, source::read_file};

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
        Self::load(&crate::real_name(path), |name| read_file(name), None)
    }

    /// Reads a map as [`Map::load`] does. If `earlier` has the same seeds, its geometry is shared and not built again.
    ///
    /// # Errors
    /// As for [`Map::open`].
    pub fn load(name: &str, mut read: impl FnMut(&str) -> io::Result<Vec<u8>>, earlier: Option<&Self>) -> Result<Self> {
        let mut files = Files::new();
        let parsed = MapFiles::read(name, &mut |name| {
            read(name).inspect(|bytes| drop(files.insert(name.into(), bytes[..].into())))
        })?;
        Self::of(Draft { files, parsed: Arc::new(parsed) }, earlier)
    }

    pub(crate) fn of(Draft { files, parsed }: Draft, earlier: Option<&Self>) -> Result<Self> {
        let geometry = earlier
            .filter(|earlier| same_geometry(earlier.spec(), &parsed.spec))
            .map(|earlier| Arc::clone(&earlier.map.geometry));
        let map = Map::from_files(&parsed, geometry)?;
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
        Self::of(Draft::parse(self.name(), files.clone())?, Some(self))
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
        Self::of(self.draft(self.files.clone()).spliced(|spec, text| apply::apply(edit, spec, text))?, Some(self))
    }

    /// Its text, to be spliced, with `files` in place of its own.
    pub(crate) fn draft(&self, files: Files) -> Draft {
        Draft { files, parsed: Arc::clone(&self.parsed) }
    }
}

fn same_geometry(a: &MapSpec, b: &MapSpec) -> bool {
    let is_alike = |(a, b): (&ProvinceSpec, &ProvinceSpec)| a.seeds == b.seeds && a.shapes == b.shapes;
    (a.size, a.wrap, a.warp, a.provinces.len(), &a.shapes) == (b.size, b.wrap, b.warp, b.provinces.len(), &b.shapes)
        && a.provinces.iter().zip(&b.provinces).all(is_alike)
}
