//! An imported map on disk: which seed file is its own, where its sources are, and how to save it.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use marchland::{
    edit::Document,
    import::{Imported, Origin, SeedFile},
    read_file,
};

use crate::output::{self, is_same_file, real_folder};

/// The file that `map` links to, or else `map`.
pub fn real_path(map: &Path) -> PathBuf {
    fs::canonicalize(map).ok().filter(|_| map.is_symlink()).unwrap_or_else(|| map.into())
}

fn seed_file(map: &Path) -> Option<SeedFile> {
    SeedFile::named_in(&real_path(map).to_string_lossy(), &read_file(map).ok()?)
}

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

/// The name of a seed file beside `map` that is not there yet: `world.seeds`, `world-2.seeds` and so on.
fn free_seed_file(map: &Path) -> String {
    let stem = map.file_stem().unwrap_or_default().to_string_lossy();
    let names = (1..u32::MAX)
        .map(|number| format!("{stem}{}.seeds", if number > 1 { format!("-{number}") } else { "".into() }));
    names.into_iter().find(|name| !map.with_file_name(name).exists()).unwrap_or_default()
}

/// Whether a map other than `map`, beside it or beside `seeds`, has those seeds.
fn is_shared(seeds: &Path, map: &Path) -> bool {
    let mut folders = vec![real_folder(map), real_folder(seeds)];
    folders.dedup();
    let files = folders.into_iter().flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
    files
        .filter(|file| output::require_ending(file, "ron").is_ok() && file.is_file() && !is_same_file(file, map))
        .any(|file| seed_file(&file).is_some_and(|other| is_same_file(other.name, seeds)))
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

/// Writes the files that differ from `earlier`'s. Wherever even a kill stops it, the map's text fits its seeds.
pub fn save(document: &Document, earlier: Option<&Document>) -> Result<()> {
    let (map, text) = (Path::new(document.name()), &document.files()[document.name()]);
    let seeds = SeedFile::named_in(document.name(), text);
    let is_changed = |name: &str| earlier.is_none_or(|earlier| earlier.files().get(name) != document.files().get(name));
    let mut files: Vec<(&Path, &[u8])> = document
        .files()
        .iter()
        .filter(|(name, _)| is_changed(name))
        .map(|(name, bytes)| (Path::new(name), &**bytes))
        .collect();
    files.sort_by_key(|(path, _)| *path == map);
    let is_replaced = |name: &str| is_changed(name) && Path::new(name).exists();
    let Some(seeds) = seeds.filter(|seeds| is_replaced(&seeds.name) && is_replaced(document.name())) else {
        return output::save_together(&files, None);
    };
    // Two files cannot be replaced at once, so the map first moves to a spare copy of the new seeds.
    let spare = free_seed_file(map);
    let (spare_path, moved) = (map.with_file_name(&spare), seeds.map_naming(&spare));
    files.splice(..0, [(&*spare_path, &*document.files()[&seeds.name]), (map, &*moved)]);
    output::save_together(&files, Some(&spare_path))
}
