//! A map's files as they have been parsed, before anything checks that they make a map.

use std::{collections::BTreeMap, io, sync::Arc};

use super::splice::Splicer;
use crate::{MapSpec, Result, map::file::MapFiles, source::Source};

/// The bytes of each of a map's files, by name.
pub type Files = BTreeMap<String, Arc<[u8]>>;

pub(crate) struct Draft {
    pub(super) files: Files,
    pub(super) parsed: Arc<MapFiles>,
}

impl Draft {
    /// With what `files` now say. It keeps the files that the map no longer names.
    pub(super) fn parsed_again(self) -> Result<Self> {
        let Self { files, parsed } = self;
        let mut read = |name: &str| files.get(name).map(|bytes| bytes.to_vec()).ok_or(io::ErrorKind::NotFound.into());
        Ok(Self {
            parsed: Arc::new(MapFiles::read_after(&parsed.parts[0].source.name, Some(&parsed), &mut read)?),
            files,
        })
    }

    pub fn spec(&self) -> &MapSpec {
        &self.parsed.spec
    }

    /// With the changes that `splice` makes to its text.
    pub fn spliced(mut self, splice: impl FnOnce(&MapSpec, &mut Splicer<'_>) -> Result<()>) -> Result<Self> {
        let mut splicer = Splicer::new(&self.parsed);
        splice(self.spec(), &mut splicer)?;
        for (name, text) in splicer.finish() {
            self.files.entry(name.to_owned()).and_modify(|bytes| *bytes = Source::encode(&text, bytes).into());
        }
        self.parsed_again()
    }
}
