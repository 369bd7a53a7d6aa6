//! One folder on disk, a mod's or a game's, with its paths in lower case, as the games' own system finds them.

use std::{
    collections::{BTreeMap, BTreeSet},
    io,
    path::{Path, PathBuf},
};

use walkdir::WalkDir;

use crate::{Result, import::Job, source::unreadable};

/// The folders that bear on the map.
const SEARCHED: [&str; 7] = ["map", "map_data", "common", "history", "localisation", "localization", ".metadata"];

#[derive(Default)]
pub(super) struct Layer {
    pub root: PathBuf,
    pub files: BTreeMap<String, PathBuf>,
    pub folders: BTreeSet<String>,
    /// The folders in which it hides the files of the layers below it.
    pub replaced: Vec<String>,
}

impl Layer {
    pub fn list(root: &Path, job: &mut Job<'_>) -> Result<Self> {
        // A reader that follows files learns in this way of those that come and go.
        let mut follow = |folder: &Path| (job.reader)(&folder.to_string_lossy()).ok();
        let mut layer = Self { root: root.into(), ..Self::default() };
        if let Some(listing) = follow(root).filter(|_| !root.is_file()) {
            for path in String::from_utf8_lossy(&listing).lines() {
                let key = normal(path);
                layer.folders.extend(key.match_indices('/').map(|(end, _)| key[..end].to_owned()));
                layer.files.insert(key, format!("{}/{path}", root.display()).into());
            }
            return Ok(layer);
        }
        let opened = match root.metadata() {
            Ok(about) if about.is_dir() => root.read_dir(),
            Ok(_) => Err(io::Error::other("it is a file: give the mod's folder, or see `marchland import --help`")),
            Err(cause) => Err(cause),
        };
        opened.map_err(unreadable(&root.to_string_lossy()))?;

        let mut entries = WalkDir::new(root).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
        while let Some(entry) = entries.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    job.notes.push(format!("passed over: {error}"));
                    continue;
                }
            };
            let key = normal(&entry.path().strip_prefix(root).unwrap_or(entry.path()).to_string_lossy());
            if entry.file_type().is_file() {
                layer.files.insert(key, entry.into_path());
            } else if entry.file_type().is_dir() {
                if entry.depth() > 1 || SEARCHED.contains(&&*key) {
                    drop(follow(entry.path()));
                } else {
                    entries.skip_current_dir();
                }
                layer.folders.insert(key);
            }
        }
        Ok(layer)
    }

    pub fn has(&self, path: &str) -> bool {
        self.files.contains_key(path) || self.folders.contains(path)
    }
}

/// A path as a script spells it, as a key of [`Layer::files`].
pub(super) fn normal(path: &str) -> String {
    Vec::from_iter(path.split(['/', '\\']).filter(|step| !matches!(*step, "" | "."))).join("/").to_lowercase()
}
