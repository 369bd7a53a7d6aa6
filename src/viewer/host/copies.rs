//! Recovery copies on the desktop: files in a folder.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

use crate::output;

/// One that no other viewer would choose.
pub fn free_path(folder: &Path, prefix: &str) -> PathBuf {
    output::free_path(|number| folder.join(format!("{prefix}{}-{number}.unsaved", std::process::id())))
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    output::save(path, bytes)
}

pub fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        outcome => outcome.with_context(|| format!("cannot remove {}", path.display())),
    }
}

/// Those whose names begin with `prefix`.
pub fn read_all(folder: &Path, prefix: &str) -> Vec<(PathBuf, Vec<u8>)> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let own = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix));
    own.filter_map(|entry| Some((entry.path(), fs::read(entry.path()).ok()?))).collect()
}
