//! A document with its undo history, and how it stands to the files on disk.

use std::{fs, path::Path};

use anyhow::{Result, ensure};
use marchland::edit::{Document, Edit, Files};

use crate::output::{self, Staged};

const MAX_UNDO_STEPS: usize = 500;
const MAX_UNDO_BYTES: usize = 512 << 20;

struct State {
    files: Files,
    /// The edits that lead here from what is on disk, if any do.
    edits: Option<Vec<Edit>>,
}

/// What became of a version that another program saved.
#[derive(Debug, PartialEq)]
pub enum Reload {
    Same,
    Taken,
    /// The unsaved edits were made again on top of it.
    Merged,
    /// They could not be, and the user has to choose.
    Conflict,
}

pub struct Editor {
    document: Document,
    edits: Option<Vec<Edit>>,
    /// What the disk held when last read or written, or what a map with no file began as.
    saved: Files,
    pub is_on_disk: bool,
    past: Vec<State>,
    future: Vec<State>,
    rival: Option<Document>,
}

impl Editor {
    pub fn new(document: Document, is_on_disk: bool) -> Self {
        let (saved, past, future) = (document.files().clone(), Vec::new(), Vec::new());
        Self { document, edits: Some(Vec::new()), saved, is_on_disk, past, future, rival: None }
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    fn unsaved(&self) -> impl Iterator<Item = (&String, &[u8])> {
        let files = self.document.files().iter();
        files.filter(|(name, bytes)| self.saved.get(*name) != Some(bytes)).map(|(name, bytes)| (name, &bytes[..]))
    }

    pub fn is_dirty(&self) -> bool {
        self.unsaved().next().is_some()
    }

    pub fn has_conflict(&self) -> bool {
        self.rival.is_some()
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Makes `document` the present, and gives the state that was.
    fn swap(&mut self, document: Document, edits: Option<Vec<Edit>>) -> State {
        let files = std::mem::replace(&mut self.document, document).files().clone();
        let edits = if self.is_dirty() { edits } else { Some(Vec::new()) };
        State { files, edits: std::mem::replace(&mut self.edits, edits) }
    }

    fn step_to(&mut self, document: Document, edits: Option<Vec<Edit>>) {
        let last = self.swap(document, edits);
        let step_bytes: usize = last.files.values().map(|bytes| bytes.len()).max().unwrap_or_default();
        self.past.push(last);
        let kept = (MAX_UNDO_BYTES / step_bytes.max(1)).clamp(4, MAX_UNDO_STEPS);
        self.past.drain(..self.past.len().saturating_sub(kept));
        self.future.clear();
    }

    pub fn apply(&mut self, edit: Edit) -> Result<()> {
        let edited = self.document.apply(&edit)?;
        if edited.files() == self.document.files() {
            return Ok(());
        }
        // A drag through the colour picker is one step.
        let mut edits = self.edits.clone();
        let is_same_drag = |last: &mut Edit| match (&*last, &edit) {
            (Edit::SetColor { id: last, .. }, Edit::SetColor { id, .. }) => last == id,
            _ => false,
        };
        let continues = edits.as_mut().and_then(|edits| edits.pop_if(is_same_drag)).is_some() && !self.can_redo();
        edits.iter_mut().for_each(|edits| edits.push(edit.clone()));
        if continues {
            self.swap(edited, edits);
        } else {
            self.step_to(edited, edits);
        }
        Ok(())
    }

    pub fn undo(&mut self) -> Result<()> {
        let Some(state) = self.past.pop() else { return Ok(()) };
        let left = self.swap(self.document.with_files(&state.files)?, state.edits);
        self.future.push(left);
        Ok(())
    }

    pub fn redo(&mut self) -> Result<()> {
        let Some(state) = self.future.pop() else { return Ok(()) };
        let left = self.swap(self.document.with_files(&state.files)?, state.edits);
        self.past.push(left);
        Ok(())
    }

    /// From now on the disk holds `files`, from which no recorded edits lead anywhere.
    fn rebase(&mut self, files: Files) {
        (self.saved, self.rival) = (files, None);
        self.edits = (!self.is_dirty()).then(Vec::new);
        self.past.iter_mut().chain(&mut self.future).for_each(|state| state.edits = None);
    }

    /// Takes in what is on disk now. That is a step like any other, so it can be undone.
    pub fn reload(&mut self, theirs: Document) -> Reload {
        if *theirs.files() == self.saved || theirs.files() == self.document.files() {
            if *theirs.files() != self.saved {
                self.rebase(theirs.files().clone());
            }
            self.rival = None;
            return Reload::Same;
        }
        let (was_dirty, edits) = (self.is_dirty(), self.edits.clone());
        let replay =
            |edits: &Vec<Edit>| edits.iter().try_fold(theirs.clone(), |document, edit| document.apply(edit)).ok();
        let Some(merged) = edits.as_ref().and_then(replay) else {
            self.rival = Some(theirs);
            return Reload::Conflict;
        };
        self.rebase(theirs.files().clone());
        self.step_to(merged, edits);
        if was_dirty { Reload::Merged } else { Reload::Taken }
    }

    /// Ends a conflict. The version that loses is one undo away.
    pub fn resolve(&mut self, keep_mine: bool) {
        let Some(theirs) = self.rival.take() else { return };
        let mine = self.document.clone();
        self.rebase(theirs.files().clone());
        self.step_to(theirs, None);
        if keep_mine {
            self.step_to(mine, None);
        }
    }

    /// The first file that saving would replace, although it holds text that this editor has not taken in.
    pub fn endangered(&self) -> Option<&String> {
        let differs = |name: &&String| {
            fs::read(name).is_ok_and(|bytes| self.saved.get(*name).is_none_or(|saved| **saved != bytes))
        };
        self.unsaved().map(|(name, _)| name).find(differs)
    }

    /// Writes the files that have changed. None takes its place until all are on disk.
    pub fn save(&mut self) -> Result<()> {
        let is_gone = |name: &String| !Path::new(name).exists();
        let files =
            self.document.files().iter().filter(|(name, bytes)| self.saved.get(*name) != Some(bytes) || is_gone(name));
        let staged = files.map(|(name, bytes)| Staged::new(Path::new(name), |file| Ok(file.write_all(bytes)?)));
        staged.collect::<Result<Vec<_>>>()?.into_iter().try_for_each(Staged::commit)?;
        self.rebase(self.document.files().clone());
        Ok(())
    }

    /// Writes a map of one file under a new name, by which it goes from now on.
    pub fn save_as(&mut self, name: &str) -> Result<()> {
        ensure!(self.document.files().len() == 1, "a map of several files can only be saved where it is");
        let bytes = &self.document.files()[self.document.name()];
        let renamed = Document::load(name, |_| Ok(bytes.to_vec()), Some(&self.document))?;
        output::save(Path::new(name), |file| Ok(file.write_all(bytes)?))?;
        for state in self.past.iter_mut().chain(&mut self.future) {
            let bytes = state.files.remove(self.document.name());
            state.files.extend(bytes.map(|bytes| (name.to_owned(), bytes)));
        }
        (self.document, self.is_on_disk) = (renamed, true);
        self.rebase(self.document.files().clone());
        Ok(())
    }

    /// Writes each unsaved file under a free name beside its own, for when there is no time to ask.
    pub fn rescue(&self) -> Result<()> {
        self.unsaved().try_for_each(|(name, bytes)| {
            let stem = Path::new(name).with_extension("");
            let path = output::free_path(|number| format!("{}.unsaved-{number}.ron", stem.display()));
            output::save(&path, |file| Ok(file.write_all(bytes)?))?;
            eprintln!("unsaved edits are in {}: rename it to {name} to keep them", path.display());
            Ok(())
        })
    }
}
