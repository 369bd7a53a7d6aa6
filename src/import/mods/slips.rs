//! What is wrong in a mod's files. None of it stops the import.

use std::{cell::RefCell, fmt::Display, panic::Location};

/// Of slips of one kind, those past this many are only counted.
const LISTED: usize = 5;

/// A line of a file. Line 0 is the file as a whole.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spot {
    file: u32,
    pub line: u32,
}

impl Spot {
    pub fn on_line(self, line: u32) -> Self {
        Self { line, ..self }
    }
}

struct Alike {
    reporter: &'static Location<'static>,
    listed: Vec<String>,
    unlisted: usize,
}

#[derive(Default)]
pub(super) struct Slips {
    files: RefCell<Vec<String>>,
    kinds: RefCell<Vec<Alike>>,
}

impl Slips {
    pub fn file(&self, name: &str) -> Spot {
        let mut files = self.files.borrow_mut();
        files.push(name.into());
        Spot { file: files.len() as u32 - 1, line: 0 }
    }

    /// Slips are alike if one line of code reports them.
    #[track_caller]
    pub fn add(&self, at: Spot, message: impl Display) {
        let (reporter, mut kinds) = (Location::caller(), self.kinds.borrow_mut());
        let place = kinds.iter().position(|kind| kind.reporter == reporter).unwrap_or_else(|| {
            kinds.push(Alike { reporter, listed: Vec::new(), unlisted: 0 });
            kinds.len() - 1
        });
        if kinds[place].listed.len() == LISTED {
            kinds[place].unlisted += 1;
            return;
        }
        let line = if at.line > 0 { format!(":{}", at.line) } else { String::new() };
        let note = format!("{}{line}: {message}", self.files.borrow()[at.file as usize]);
        kinds[place].listed.push(note.replace(char::is_control, " "));
    }

    pub fn notes(&self) -> Vec<String> {
        let notes = |Alike { listed, unlisted, .. }| {
            listed.into_iter().chain((unlisted > 0).then(|| format!("...and {unlisted} more like that")))
        };
        self.kinds.take().into_iter().flat_map(notes).collect()
    }
}
