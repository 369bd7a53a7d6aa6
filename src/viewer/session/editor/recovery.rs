//! A copy of the unsaved edits which outlasts a crash, a kill, a logout or a closed tab.

use std::{
    collections::BTreeMap,
    io,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use marchland::edit::{Document, Edit, Files};
use serde::{Deserialize, Serialize};

use super::{Editor, disk::identity, merge::Record};
use crate::{viewer::host::copies, worlds::UNTITLED};

/// A copy is written no more often than this.
const PAUSE_SECONDS: f64 = 1.0;

/// Files go by their full paths, since the map may next be opened from another folder.
#[derive(Serialize, Deserialize)]
struct Contents {
    main: String,
    /// In seconds since 1970.
    written: f64,
    files: BTreeMap<String, Vec<u8>>,
    /// For each file that was edited, what it held on disk, if the edits were made on top of that.
    bases: BTreeMap<String, Option<Vec<u8>>>,
    /// The edits that lead to `files` from what was on disk, if any do.
    edits: Option<Vec<Record>>,
    /// What was being typed, which `files` lack.
    draft: Option<Record>,
}

/// What tells one copy from the next.
type Version = (Files, Option<Edit>);

/// A copy that another viewer left of the open map.
pub struct Offer {
    path: PathBuf,
    contents: Contents,
}

impl Offer {
    pub fn age_seconds(&self) -> f64 {
        miniquad::date::now() - self.contents.written
    }

    /// What the map's main file is called.
    pub fn name(&self) -> &str {
        &self.contents.main
    }

    pub fn discard(self) -> Result<()> {
        copies::remove(&self.path)
    }
}

/// One viewer's copy. Each has its own, so that two on one map do not overwrite each other's.
pub struct Recovery {
    /// With none, nothing is kept.
    folder: Option<PathBuf>,
    /// Where the copy is, and what it holds.
    kept: Option<(PathBuf, Version)>,
    /// What could not be written. It is tried again after the next edit.
    failed: Option<Version>,
    pause_seconds: f64,
}

impl Recovery {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, kept: None, failed: None, pause_seconds: 0.0 }
    }

    /// Brings the copy up to date, unless that was done a moment ago. `seconds` have passed since the last call.
    pub fn follow(&mut self, editor: &Editor, seconds: f64) -> Result<()> {
        self.pause_seconds -= seconds;
        let is_paused = self.pause_seconds > 0.0 || self.failed == Some(editor.version());
        if is_paused && editor.is_at_risk() { Ok(()) } else { self.keep(editor).map(drop) }
    }

    /// Brings the copy up to date now, and says whether there is one.
    pub fn keep(&mut self, editor: &Editor) -> Result<bool> {
        let (Some(folder), true) = (&self.folder, editor.is_at_risk()) else { return self.clear().map(|()| false) };
        let version = editor.version();
        // Another viewer may have been told to discard it.
        if self.kept.as_ref().is_some_and(|(path, kept)| *kept == version && copies::exists(path)) {
            return Ok(true);
        }
        (self.pause_seconds, self.failed) = (PAUSE_SECONDS, Some(version.clone()));
        let path =
            self.kept.as_ref().map_or_else(|| copies::free_path(folder, &prefix(editor)), |(path, _)| path.clone());
        copies::write(&path, &postcard::to_allocvec(&editor.contents())?)
            .context("no recovery copy of your edits can be kept")?;
        (self.kept, self.failed) = (Some((path, version)), None);
        Ok(true)
    }

    /// Whether there are edits that no copy has yet.
    pub fn is_behind(&self, editor: &Editor) -> bool {
        editor.is_at_risk() && self.kept.as_ref().is_none_or(|(_, kept)| *kept != editor.version())
    }

    /// Removes the copy, for the edits are saved or were given up.
    pub fn clear(&mut self) -> Result<()> {
        self.kept.take().map_or(Ok(()), |(path, _)| copies::remove(&path))
    }

    /// The latest copy that another viewer made of the map that `editor` has. Maps with no file count as one.
    pub fn offer(&self, editor: &Editor) -> Option<Offer> {
        let main = editor.key(editor.document.name());
        copies::read_all(self.folder.as_ref()?, &prefix(editor))
            .into_iter()
            .filter(|(path, _)| self.kept.as_ref().is_none_or(|(own, _)| own != path))
            .filter_map(|(path, bytes)| Some(Offer { contents: postcard::from_bytes(&bytes).ok()?, path }))
            .filter(|offer| {
                if editor.is_on_disk { offer.contents.main == main } else { !Path::new(offer.name()).is_absolute() }
            })
            .max_by(|a, b| a.contents.written.total_cmp(&b.contents.written))
    }

    /// Makes the edits of `offer` a step of `editor`'s. The old copy goes only once there is a new one.
    pub fn restore(&mut self, offer: Offer, editor: &mut Editor) -> Result<()> {
        editor.take_up(&offer.contents)?;
        self.keep(editor)?;
        offer.discard()
    }
}

/// How the names of a map's copies begin.
fn prefix(editor: &Editor) -> String {
    let main = if editor.is_on_disk { editor.key(editor.document.name()) } else { UNTITLED.into() };
    let stem = Path::new(&main).file_stem().unwrap_or_default().to_string_lossy();
    stem.chars().take(40).chain(['-']).collect()
}

impl Editor {
    fn key(&self, name: &str) -> String {
        if self.is_on_disk { identity(name).to_string_lossy().into_owned() } else { name.into() }
    }

    fn version(&self) -> Version {
        (self.document.files().clone(), self.draft.clone())
    }

    fn contents(&self) -> Contents {
        let base = |name: &String| self.saved.get(name).filter(|_| !self.is_behind()).map(|bytes| bytes.to_vec());
        Contents {
            main: self.key(self.document.name()),
            written: miniquad::date::now(),
            files: self.document.files().iter().map(|(name, bytes)| (self.key(name), bytes.to_vec())).collect(),
            bases: (self.document.files().keys())
                .filter(|name| self.draft.is_some() || self.unsaved().any(|unsaved| unsaved == *name))
                .map(|name| (self.key(name), base(name)))
                .collect(),
            edits: self.edits.clone(),
            draft: self.draft_record(),
        }
    }

    fn take_up(&mut self, Contents { main, files, bases, edits, draft, .. }: &Contents) -> Result<()> {
        let load = |prefers_disk: bool| {
            let read = |name: &str| {
                let key = self.key(name);
                let on_disk = self.saved.get(name).filter(|_| prefers_disk && !bases.contains_key(&key));
                let bytes = on_disk.map(|bytes| bytes.to_vec()).or_else(|| files.get(&key).cloned());
                bytes.ok_or(io::ErrorKind::NotFound.into())
            };
            Document::load(if self.is_on_disk { self.document.name() } else { main }, read, Some(&self.document))
        };
        let mut edits = edits.clone().filter(|_| self.is_on_disk);
        // With no edits to make again, files that were not edited stay as they are now, if the rest still fits them.
        let mut document = load(self.is_on_disk && edits.is_none() && draft.is_none()).or_else(|_| load(false))?;
        // Half an id may be one that is taken.
        if let Some((typed, draft)) = draft.as_ref().and_then(|draft| Some((document.apply(&draft.edit).ok()?, draft)))
        {
            document = typed;
            edits.iter_mut().for_each(|edits| edits.push(draft.clone()));
        }
        if !self.is_on_disk {
            *self = Self::of_unsaved(document);
            return Ok(());
        }
        let loses_a_change = document.files().iter().any(|(name, bytes)| {
            let base = bases.get(&self.key(name)).and_then(Option::as_deref);
            self.saved.get(name).is_some_and(|saved| saved != bytes && base != Some(saved))
        });
        if edits.is_some() || loses_a_change {
            return self.replay(document, edits);
        }
        self.step_to(document, None, self.saved_generation);
        Ok(())
    }
}
