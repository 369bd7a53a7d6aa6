//! A map and its seed file on disk: which seed file is its own, and how to save both or neither.

use std::{
    fs, iter,
    path::{Path, PathBuf},
};

use anyhow::Result;
use marchland::{edit::Document, import::SeedFile, tooling::read_file};

use crate::output::{self, ends_in, is_same_file, real_folder};

/// The file that `map` links to, or else `map`.
pub fn real_path(map: &Path) -> PathBuf {
    fs::canonicalize(map).ok().filter(|_| map.is_symlink()).unwrap_or_else(|| map.into())
}

pub fn seed_file(map: &Path) -> Option<SeedFile> {
    SeedFile::named_in(&real_path(map).to_string_lossy(), &read_file(map).ok()?)
}

/// The names that a file which belongs to `map` may have: `world.seeds`, `world-2.seeds` and so on.
pub fn names_after(map: &Path, ending: &str) -> impl Iterator<Item = String> {
    let stem = map.file_stem().unwrap_or_default().to_string_lossy();
    iter::once(format!("{stem}.{ending}")).chain((2..u32::MAX).map(move |number| format!("{stem}-{number}.{ending}")))
}

/// The name of a seed file beside `map` that is not there yet.
pub fn free_seed_file(map: &Path) -> String {
    names_after(map, "seeds").find(|name| !map.with_file_name(name).exists()).unwrap_or_default()
}

/// Whether a map other than `map`, beside it or beside `seeds`, has those seeds.
pub fn is_shared(seeds: &Path, map: &Path) -> bool {
    let mut folders = vec![real_folder(map), real_folder(seeds)];
    folders.dedup();
    let files = folders.into_iter().flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
    files
        .filter(|file| ends_in(file, &["ron"]) && file.is_file() && !is_same_file(file, map))
        .any(|file| seed_file(&file).is_some_and(|other| is_same_file(other.name, seeds)))
}

/// Writes the files that have changed. Wherever even a kill stops it, the map's text fits its seeds.
pub fn save(document: &Document, is_changed: impl Fn(&str) -> bool) -> Result<()> {
    let (map, text) = (Path::new(document.name()), &document.files()[document.name()]);
    let seeds = SeedFile::named_in(document.name(), text);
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
