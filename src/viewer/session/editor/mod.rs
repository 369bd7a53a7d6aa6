//! A document with its undo history, and how it stands to the files on disk.

mod disk;
mod merge;
mod recovery;
mod sources;

use anyhow::Result;
use marchland::edit::{Document, Edit, Files};

use self::{disk::Conflict, merge::Record};
pub use self::{
    disk::Reload,
    recovery::{Offer, Recovery},
};

const MAX_UNDO_STEPS: usize = 500;
const MAX_UNDO_BYTES: usize = 512 << 20;

struct State {
    files: Files,
    /// The edits that lead here from what is on disk, if any do.
    edits: Option<Vec<Record>>,
    /// The last version from disk that it has taken in: 1 as opened, and more for each save by another program.
    generation: u64,
}

pub struct Editor {
    document: Document,
    edits: Option<Vec<Record>>,
    generation: u64,
    /// What the disk held when last read or written, or what a map with no file began as.
    saved: Files,
    saved_generation: u64,
    generations: u64,
    pub is_on_disk: bool,
    /// Counts the changes of document.
    pub steps: u64,
    /// What the text being typed would do, if its field were left now.
    pub draft: Option<Edit>,
    /// The edit that was last tried out, between the files that it was tried on and what it made of them.
    trial: Option<(Files, Edit, Document)>,
    /// Whether the last step is a drag that may go on.
    is_dragging: bool,
    past: Vec<State>,
    future: Vec<State>,
    conflict: Option<Conflict>,
}

impl Editor {
    pub fn new(document: Document, is_on_disk: bool) -> Self {
        Self {
            saved: document.files().clone(),
            document,
            edits: Some(Vec::new()),
            generation: 1,
            saved_generation: 1,
            generations: 1,
            is_on_disk,
            steps: 0,
            draft: None,
            trial: None,
            is_dragging: false,
            past: Vec::new(),
            future: Vec::new(),
            conflict: None,
        }
    }

    /// For a map that was made here, and would be lost if it were not saved.
    pub fn of_unsaved(document: Document) -> Self {
        Self { saved: Files::new(), edits: None, ..Self::new(document, false) }
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    /// The names of the files that differ from those on disk.
    fn unsaved(&self) -> impl Iterator<Item = &String> {
        let files = self.document.files().iter();
        files.filter(|(name, bytes)| self.saved.get(*name) != Some(bytes)).map(|(name, _)| name)
    }

    pub fn is_dirty(&self) -> bool {
        self.unsaved().next().is_some()
    }

    /// Whether a crash would lose anything.
    pub fn is_at_risk(&self) -> bool {
        self.is_dirty() || self.draft.is_some()
    }

    fn draft_record(&self) -> Option<Record> {
        self.draft.clone().map(|draft| Record::new(draft, self.document.spec()))
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Makes `document` the present, and gives the state that was.
    fn swap(&mut self, document: Document, edits: Option<Vec<Record>>, generation: u64) -> State {
        let files = std::mem::replace(&mut self.document, document).files().clone();
        let (edits, generation) =
            if self.is_dirty() { (edits, generation) } else { (Some(Vec::new()), self.saved_generation) };
        (self.is_dragging, self.steps) = (false, self.steps + 1);
        State {
            files,
            edits: std::mem::replace(&mut self.edits, edits),
            generation: std::mem::replace(&mut self.generation, generation),
        }
    }

    fn step_to(&mut self, document: Document, edits: Option<Vec<Record>>, generation: u64) {
        let last = self.swap(document, edits, generation);
        let step_bytes: usize = last.files.values().map(|bytes| bytes.len()).max().unwrap_or_default();
        self.past.push(last);
        let kept = (MAX_UNDO_BYTES / step_bytes.max(1)).clamp(4, MAX_UNDO_STEPS);
        self.past.drain(..self.past.len().saturating_sub(kept));
        self.future.clear();
    }

    /// What `edit` would make of the document. If it is applied next, that work is not done again.
    pub fn try_out(&mut self, edit: Edit) -> Result<Document> {
        let made = self.document.apply(&edit)?;
        self.trial = Some((self.document.files().clone(), edit, made.clone()));
        Ok(made)
    }

    /// Makes `edits`, one after another, a step of their own.
    pub fn apply(&mut self, edits: impl IntoIterator<Item = Edit>) -> Result<()> {
        let (mut edited, mut records) = (self.document.clone(), self.edits.clone());
        for edit in edits {
            let next = match self.trial.take() {
                Some((files, tried, made)) if tried == edit && files == *edited.files() => made,
                _ => edited.apply(&edit)?,
            };
            records.iter_mut().for_each(|records| records.push(Record::new(edit.clone(), edited.spec())));
            edited = next;
        }
        if edited.files() != self.document.files() {
            self.step_to(edited, records, self.generation);
        }
        self.end_drag();
        Ok(())
    }

    /// Makes one step of all the edits until [`Editor::end_drag`]. Each must set the same value.
    pub fn drag(&mut self, edit: Edit) -> Result<()> {
        let edited = self.document.apply(&edit)?;
        if edited.files() == self.document.files() {
            return Ok(());
        }
        let mut edits = self.edits.clone();
        if let Some(edits) = &mut edits {
            match edits.last_mut().filter(|_| self.is_dragging) {
                Some(last) => last.edit = edit,
                None => edits.push(Record::new(edit, self.document.spec())),
            }
        }
        if self.is_dragging {
            self.swap(edited, edits, self.generation);
        } else {
            self.step_to(edited, edits, self.generation);
        }
        self.is_dragging = true;
        Ok(())
    }

    pub fn end_drag(&mut self) {
        self.is_dragging = false;
    }

    pub fn undo(&mut self) -> Result<()> {
        let Some(state) = self.past.pop() else { return Ok(()) };
        let left = self.swap(self.document.with_files(&state.files)?, state.edits, state.generation);
        self.future.push(left);
        Ok(())
    }

    pub fn redo(&mut self) -> Result<()> {
        let Some(state) = self.future.pop() else { return Ok(()) };
        let left = self.swap(self.document.with_files(&state.files)?, state.edits, state.generation);
        self.past.push(left);
        Ok(())
    }
}
