//! Keeps an imported map's way to its sources when it is saved in another folder.

use std::{path::Path, sync::Arc};

use anyhow::Result;
use marchland::{
    edit::Files,
    import::{Origin, SeedFile},
};

use crate::output::{path_from, real_folder};

/// The seed files that have moved, as they were and as they are. The states of one map share a few.
#[derive(Default)]
pub struct Moves(Vec<[Arc<[u8]>; 2]>);

impl Moves {
    /// Mends `moved`, which is the map `old_name` of `old` under the name `name`.
    pub fn follow(&mut self, old: &Files, old_name: &str, moved: &mut Files, name: &str) -> Result<()> {
        let seeds = |files: &Files, name: &str| Some(SeedFile::named_in(name, files.get(name)?)?.name);
        let (Some(from), Some(to)) = (seeds(old, old_name), seeds(moved, name)) else { return Ok(()) };
        let [from_folder, to_folder] = [&from, &to].map(|name| real_folder(Path::new(name)));
        let Some(bytes) = moved.get_mut(&to).filter(|_| from_folder != to_folder) else { return Ok(()) };
        if let Some([_, mended]) = self.0.iter().find(|[before, _]| before == bytes) {
            *bytes = Arc::clone(mended);
            return Ok(());
        }
        let mended = Origin::with_sources_renamed(&from, bytes, |name| path_from(&to_folder, &from_folder.join(name)))?;
        self.0.push([std::mem::replace(bytes, mended.into()), Arc::clone(bytes)]);
        Ok(())
    }
}
