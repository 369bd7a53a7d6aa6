//! Taking in what other programs save, and saving without losing any of it unasked.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, ensure};
use marchland::{
    edit::{self, Document, Files},
    import::SeedFile,
};

use super::{
    Editor,
    merge::{Merge, Record, merge},
    sources::Moves,
};
use crate::{saving, worlds};

/// What became of a version that another program saved.
#[derive(Debug, PartialEq)]
pub enum Reload {
    Same,
    Taken,
    /// The unsaved edits were made again on top of it.
    Merged,
    /// They do not fit it, or would replace what it changed, and the user has to choose.
    Conflict,
}

pub(super) struct Conflict {
    theirs: Document,
    clashes: Vec<String>,
}

/// One path for all the ways of naming a file.
pub(super) fn identity(name: &str) -> PathBuf {
    fs::canonicalize(name).or_else(|_| std::path::absolute(name)).unwrap_or_else(|_| name.into())
}

impl Editor {
    /// While there is a conflict, the values that both sides changed. There are none if the edits do not fit at all.
    pub fn conflict(&self) -> Option<&[String]> {
        self.conflict.as_ref().map(|conflict| &conflict.clashes[..])
    }

    /// Whether the document lacks a change that another program saved, as it does once a reload is undone.
    pub fn is_behind(&self) -> bool {
        self.generation < self.saved_generation
    }

    /// From now on the disk holds `files`, from which no recorded edits lead anywhere.
    fn rebase(&mut self, files: Files, generation: u64) {
        (self.saved, self.saved_generation, self.conflict, self.is_dragging) = (files, generation, None, false);
        self.edits = (!self.is_dirty()).then(Vec::new);
        self.past.iter_mut().chain(&mut self.future).for_each(|state| state.edits = None);
    }

    fn next_generation(&mut self) -> u64 {
        self.generations += 1;
        self.generations
    }

    fn merge_onto(&self, theirs: &Document) -> Option<Merge> {
        merge(theirs, self.edits.as_ref()?)
    }

    /// Makes the draft an edit if it would replace what `theirs` has changed, so that the user is asked about it.
    fn take_clashing_draft(&mut self, theirs: &Document) {
        let Some(draft) = self.draft_record() else { return };
        let Ok(typed) = self.document.apply(&draft.edit) else { return };
        let edits = self.edits.clone().map(|edits| [edits, vec![draft]].concat());
        if edits.as_ref().and_then(|edits| merge(theirs, edits)).is_none_or(|merge| !merge.clashes.is_empty()) {
            self.step_to(typed, edits, self.generation);
            self.draft = None;
        }
    }

    /// Takes up `mine`, which `edits` made of an earlier version from disk, as if that had been replaced just now.
    pub(super) fn replay(&mut self, mine: Document, edits: Option<Vec<Record>>) -> Result<()> {
        let theirs = self.document.with_files(&self.saved)?;
        match edits.as_ref().and_then(|edits| merge(&theirs, edits)) {
            Some(merge) if merge.clashes.is_empty() => {
                self.step_to(merge.document, Some(merge.records), self.saved_generation);
            }
            merge => {
                self.step_to(mine, edits, 0);
                self.conflict = Some(Conflict { theirs, clashes: merge.map_or(Vec::new(), |merge| merge.clashes) });
            }
        }
        Ok(())
    }

    /// Takes in what is on disk now. That is a step like any other, so it can be undone.
    pub fn reload(&mut self, theirs: Document) -> Reload {
        if *theirs.files() == self.saved {
            self.conflict = None;
            return Reload::Same;
        }
        // A version that was replaced while it loaded may be an earlier save of this editor's. The next will follow.
        let is_replaced = |(name, bytes): (&String, &Arc<[u8]>)| fs::read(name).is_ok_and(|now| now != **bytes);
        if self.is_on_disk && theirs.files().iter().any(is_replaced) {
            return Reload::Same;
        }
        self.take_clashing_draft(&theirs);
        let (was_dirty, generation) = (self.is_dirty(), self.next_generation());
        if theirs.files() == self.document.files() {
            self.generation = generation;
            self.rebase(theirs.files().clone(), generation);
            return Reload::Same;
        }
        match self.merge_onto(&theirs) {
            Some(merge) if merge.clashes.is_empty() => {
                self.rebase(theirs.files().clone(), generation);
                self.step_to(merge.document, Some(merge.records), generation);
                if was_dirty { Reload::Merged } else { Reload::Taken }
            }
            merge => {
                self.conflict = Some(Conflict { theirs, clashes: merge.map_or(Vec::new(), |merge| merge.clashes) });
                Reload::Conflict
            }
        }
    }

    /// Ends a conflict. The version that loses is one undo away. Edits that are kept go on top of the disk's version
    /// if they fit it, so that it loses only the values that clash.
    pub fn resolve(&mut self, keep_mine: bool) {
        let Some(Conflict { theirs, .. }) = self.conflict.take() else { return };
        let mine = keep_mine.then(|| match self.merge_onto(&theirs) {
            Some(merge) => (merge.document, Some(merge.records)),
            None => (self.document.clone(), None),
        });
        let generation = self.next_generation();
        self.rebase(theirs.files().clone(), generation);
        self.step_to(theirs, None, generation);
        if let Some((document, edits)) = mine {
            self.step_to(document, edits, generation);
        }
    }

    /// The first file that saving would replace, although it holds a change from disk that the document lacks.
    pub fn endangered(&self) -> Option<&String> {
        let borrowed = self.borrowed_seed_file().map(|seeds| seeds.name);
        self.unsaved().filter(|name| Some(*name) != borrowed.as_ref()).find(|name| {
            let is_known = |bytes: Vec<u8>| self.saved.get(*name).is_some_and(|saved| **saved == bytes);
            match fs::read(name) {
                Ok(bytes) => self.is_behind() || !is_known(bytes),
                Err(_) => Path::new(name).exists(),
            }
        })
    }

    /// Writes the files that have changed.
    pub fn save(&mut self) -> Result<()> {
        self.claim_seed_file()?;
        saving::save(&self.document, |name| {
            self.unsaved().any(|unsaved| unsaved == name) || !Path::new(name).exists()
        })?;
        self.count_as_saved();
        Ok(())
    }

    /// For when the files have been handed over in some other way.
    pub fn count_as_saved(&mut self) {
        self.rebase(self.document.files().clone(), self.generation);
    }

    /// The seed file, if it has changed and its name is that of another map's, or of a file that was never read.
    fn borrowed_seed_file(&self) -> Option<SeedFile> {
        let (name, files) = (self.document.name(), self.document.files());
        let seeds =
            SeedFile::named_in(name, &files[name]).filter(|seeds| self.unsaved().any(|it| *it == seeds.name))?;
        let path = Path::new(&seeds.name);
        (path.exists() && (!self.saved.contains_key(&seeds.name) || saving::is_shared(path, Path::new(name))))
            .then_some(seeds)
    }

    /// Drawing on one map must not change a copy of it, so then its seeds go to a file of their own.
    fn claim_seed_file(&mut self) -> Result<()> {
        let Some(seeds) = self.borrowed_seed_file() else { return Ok(()) };
        let (name, mut files) = (self.document.name(), self.document.files().clone());
        let free = saving::free_seed_file(Path::new(name));
        files.insert(name.into(), seeds.map_naming(&free).into());
        let renamed = SeedFile::named_in(name, &files[name]).context("the map names no seed file")?;
        files.remove(&seeds.name).into_iter().for_each(|bytes| drop(files.insert(renamed.name.clone(), bytes)));
        self.document = self.document.with_files(&files)?;
        Ok(())
    }

    /// Writes the map under a new name, by which it goes from now on. Its other files go beside it, under free names
    /// that begin as that one does.
    pub fn save_as(&mut self, name: &str) -> Result<()> {
        let old_name = self.document.name().to_owned();
        if self.is_on_disk && identity(name) == identity(&old_name) {
            return self.save();
        }
        let is_own = self.is_on_disk && self.document.files().keys().any(|own| identity(own) == identity(name));
        ensure!(!is_own, "{name} is a part of this map: choose another name");

        let (mut names, mut moves) = (BTreeMap::new(), Moves::default());
        let mut relocate = |files: &Files| {
            let mut moved = edit::relocate(files, &old_name, name, |old| {
                let new = names.get(old).cloned().unwrap_or_else(|| companion_name(Path::new(name), old, &names));
                names.insert(old.to_owned(), new.clone());
                new
            })?;
            moves.follow(files, &old_name, &mut moved, name).map(|()| moved)
        };
        let files = relocate(self.document.files())?;
        let states = self.past.iter().chain(&self.future).map(|state| relocate(&state.files));
        let states = states.collect::<Result<Vec<_>, _>>()?;
        let moved = Document::load(name, worlds::reader(&files), Some(&self.document))?;
        saving::save(&moved, |_| true)?;

        self.past.iter_mut().chain(&mut self.future).zip(states).for_each(|(state, files)| state.files = files);
        (self.document, self.is_on_disk) = (moved, true);
        self.rebase(files, self.generation);
        Ok(())
    }
}

/// What to call the file `old` beside `main`: `new.seeds` or `new.west.ron`, with a number if that is taken.
fn companion_name(main: &Path, old: &str, given: &BTreeMap<String, String>) -> String {
    let old = Path::new(old).file_name().unwrap_or_default().to_string_lossy();
    // What an earlier Save As put in front does not pile up.
    let parts: Vec<&str> = old.split('.').collect();
    let ending = parts[parts.len().saturating_sub(if old.ends_with(".seeds") { 1 } else { 2 })..].join(".");
    let is_free = |name: &String| {
        let path = main.with_file_name(name);
        path != main && !path.exists() && !given.values().any(|other| other.to_lowercase() == name.to_lowercase())
    };
    saving::names_after(main, &ending).find(is_free).unwrap_or_default()
}
