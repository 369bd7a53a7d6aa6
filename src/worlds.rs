//! The maps that the program brings or makes, as files.

use std::{io, path::Path};

use marchland::{
    Result,
    edit::{Document, Files},
    generate::{Options, landscape, world},
    import::{Origin, Recipe, Source, Tables},
};

/// What a map's main file is called until it is saved.
pub const UNTITLED: &str = "untitled.ron";

pub fn built_in() -> Files {
    let files: [(&str, &[u8]); 3] = [
        (UNTITLED, include_bytes!("../maps/continent.ron")),
        ("world-500-13-12.picture.jpg", include_bytes!("../maps/world-500-13-12.picture.jpg")),
        ("world-500-13-12.heights.png", include_bytes!("../maps/world-500-13-12.heights.png")),
    ];
    files.into_iter().map(|(name, bytes)| (name.into(), bytes.into())).collect()
}

/// The terrain's files are named after `options`, so the map's text is the same whatever it is saved as.
pub fn generated(options: Options) -> Result<Files> {
    let (Options { provinces, countries, seed, wrap }, mut spec) = (options, world(options)?);
    let (number, [flag, mark]) = (seed as i64, if wrap { [" --wrap", "-wrap"] } else { [""; 2] });
    landscape(&mut spec, seed, &format!("world-{provinces}-{countries}-{number}{mark}"))?;
    let command = format!("marchland generate --provinces {provinces} --countries {countries} --seed {number}{flag}");
    let mut files = alone(format!("// {command}\n{spec}").as_bytes());
    let terrain = spec.terrain.files().into_iter().filter_map(|(_, file)| file.cloned());
    files.extend(terrain.map(|file| (file.name, file.bytes)));
    Ok(files)
}

/// Makes the map of a mod's folder in memory, and makes it again with what has changed.
pub struct Mod {
    name: String,
    recipe: Recipe,
    origin: Origin,
    last: Option<Document>,
    notes: Vec<String>,
}

impl Mod {
    pub fn new(folder: &Path, bases: Vec<String>) -> Self {
        let own = folder.canonicalize().ok().and_then(|real| Some(real.file_name()?.to_string_lossy().into_owned()));
        let name = own.map_or(UNTITLED.into(), |own| format!("{own}.ron"));
        let source = Source::Mod { folder: folder.to_string_lossy().into_owned(), bases };
        let recipe = Recipe { source, tables: Tables::default() };
        Self { name, recipe, origin: Origin::default(), last: None, notes: Vec::new() }
    }

    /// Gives the notes too. Those that are new go to standard error.
    pub fn load(&mut self, read: impl FnMut(&str) -> io::Result<Vec<u8>>) -> Result<(Document, Vec<String>)> {
        let imported = self.recipe.run_again(&self.origin, read, |_| {})?;
        imported.notes.iter().filter(|note| !self.notes.contains(note)).for_each(|note| eprintln!("note: {note}"));
        self.notes.clone_from(&imported.notes);
        self.origin.reuse_tracing(&imported.origin);
        Ok((
            self.last.insert(imported.into_document_after(&self.name, self.last.as_ref())?).clone(),
            self.notes.clone(),
        ))
    }
}

/// A map of one file.
pub fn alone(bytes: &[u8]) -> Files {
    [(UNTITLED.into(), bytes.into())].into()
}

pub fn untitled(files: &Files) -> Result<Document> {
    Document::load(UNTITLED, reader(files), None)
}

/// Gives a loader the bytes of `files`.
pub fn reader(files: &Files) -> impl FnMut(&str) -> io::Result<Vec<u8>> {
    |name| files.get(name).map(|bytes| bytes.to_vec()).ok_or(io::ErrorKind::NotFound.into())
}
