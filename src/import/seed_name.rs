//! Where a map says that its seeds are.

use std::{ops::Range, path::Path};

use crate::{
    map::file::write::quoted,
    source::{Source, beside, path, spans, string},
};

/// The seed file that a map's text names. It is found without loading the map.
#[derive(Clone, Debug)]
pub struct SeedFile {
    /// As the map has it.
    pub relative: String,
    /// As a reader is asked for it.
    pub name: String,
    map: Source,
    bytes: Vec<u8>,
    span: Range<usize>,
}

impl SeedFile {
    /// That of the map called `map`, whose main file is `bytes`.
    pub fn named_in(map: &str, bytes: &[u8]) -> Option<Self> {
        let source = Source::decode(map, bytes).ok()?;
        let span = spans::find(&source.text, &path!["seed_file"])?;
        let relative = string(&source.text[span.clone()])?;
        Some(Self { name: beside(map, &relative), relative, map: source, bytes: bytes.into(), span })
    }

    /// Whether it is `world.seeds` or `world-2.seeds` to `world.ron`. If not, the map is likely a copy of another.
    pub fn is_named_after_map(&self) -> bool {
        let [own, map] =
            [&self.name, &self.map.name].map(|name| Path::new(name).file_stem().unwrap_or_default().to_string_lossy());
        own == map || own.rsplit_once('-').is_some_and(|(stem, number)| stem == map && number.parse::<u32>().is_ok())
    }

    /// The map's main file, naming the seed file `relative` in place of this one.
    pub fn map_naming(&self, relative: &str) -> Vec<u8> {
        let mut text = self.map.text.clone();
        text.replace_range(self.span.clone(), &quoted(relative));
        Source::encode(&text, &self.bytes)
    }
}
