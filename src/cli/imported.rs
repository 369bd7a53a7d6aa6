//! An imported map on disk: where its sources and its seeds are.

use std::{fs, path::Path};

use anyhow::{Result, ensure};
use marchland::{
    edit::Document,
    import::{Imported, Origin},
    tooling::read_file,
};

use crate::{
    output::{self, is_same_file, real_folder},
    saving::{free_seed_file, is_shared, seed_file},
};

/// How `map` was imported, with its sources named so that they open from here.
pub fn origin(map: &Path) -> marchland::Result<Origin> {
    let Some(seeds) = seed_file(map) else { return Ok(Origin::default()) };
    let (mut origin, folder) =
        (Origin::load(&seeds.name, |name| read_file(name))?, real_folder(Path::new(&seeds.name)));
    origin.rename_sources(|name| {
        let path = folder.join(name);
        fs::canonicalize(&path).unwrap_or(path).to_string_lossy().into_owned()
    });
    Ok(origin)
}

/// Guards what `map` was imported from against being named as an output, even if either has moved since.
pub fn refuse_to_replace_source(map: &Path, output: &Path) -> Result<()> {
    if !output.is_file() {
        return Ok(());
    }
    let origin = origin(map)?;
    let is_it =
        |source: &Path| is_same_file(source, output) || (!source.exists() && source.file_name() == output.file_name());
    let is_source = origin.sources().iter().map(Path::new).any(is_it)
        || read_file(output).is_ok_and(|bytes| origin.was_read_from(&bytes));
    ensure!(!is_source, "{} was imported from {}: give the output another name", map.display(), output.display());
    Ok(())
}

/// Gives `imported` a seed file that no map but `map` has, and names its sources from there, so that a folder can move.
pub fn settle(imported: &mut Imported, map: &Path) {
    let usual = map.with_extension("seeds").file_name().unwrap_or_default().to_string_lossy().into_owned();
    let current = seed_file(map).map_or(Some(usual), |seeds| seeds.is_named_after_map().then_some(seeds.relative));
    let relative = match current {
        Some(relative)
            if !map.with_file_name(&relative).exists() || !is_shared(&map.with_file_name(&relative), map) =>
        {
            relative
        }
        _ => {
            let free = free_seed_file(map);
            imported.notes.push(format!("its seeds go to {free}, so that no copy of the map changes with it"));
            free
        }
    };
    let folder = real_folder(&map.with_file_name(&relative));
    imported.origin.rename_sources(|name| output::path_from(&folder, Path::new(name)));
    imported.spec.seed_file = Some(relative);
}

/// Refuses to write the terrain's pictures over a source, or without `force` over a file that is not the map's.
pub fn guard_picture(document: &Document, earlier: Option<&Document>, sources: &[String], force: bool) -> Result<()> {
    for (field, picture) in document.spec().terrain.files().into_iter().filter_map(|(field, file)| Some((field, file?)))
    {
        let path = Path::new(document.name()).with_file_name(&picture.name);
        if !read_file(&path).is_ok_and(|bytes| bytes != *picture.bytes) {
            continue;
        }
        let is_own = earlier.is_some_and(|earlier| earlier.files().keys().any(|name| is_same_file(name, &path)));
        let is_source = sources.iter().any(|source| is_same_file(source, &path));
        ensure!(!is_source && (is_own || force), "the map's {field} would replace {}: move that away", path.display());
    }
    Ok(())
}
