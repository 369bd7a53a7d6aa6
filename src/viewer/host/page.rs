//! A web page. `web/viewer.js` is the other half: each side sends the other a verb, a name and some bytes.
#![allow(unsafe_code, reason = "the page's functions are foreign")]

use std::path::{Path, PathBuf};

use marchland::edit::Files;

use super::News;

unsafe extern "C" {
    /// Hands the page a verb and a name, with a line break between them, and some bytes. It keeps no pointer.
    fn page_ask(words: *const u8, words_length: usize, bytes: *const u8, length: usize) -> usize;
    /// Copies the answer, whose length that gave, to `buffer`.
    fn page_answer(buffer: *mut u8);
}

fn ask(verb: &str, name: &str, bytes: &[u8]) -> Vec<u8> {
    let words = format!("{verb}\n{name}");
    // SAFETY: the page reads within these two slices, and only during the call.
    let mut answer = vec![0; unsafe { page_ask(words.as_ptr(), words.len(), bytes.as_ptr(), bytes.len()) }];
    // SAFETY: the page writes as many bytes as it has just said.
    unsafe { page_answer(answer.as_mut_ptr()) };
    answer
}

fn ask_text(verb: &str, name: &str) -> String {
    String::from_utf8_lossy(&ask(verb, name, &[])).into_owned()
}

pub struct Host {
    state: Option<[bool; 2]>,
}

impl Host {
    pub fn new() -> Self {
        std::panic::set_hook(Box::new(|panic| drop(ask("crash", &panic.to_string(), &[]))));
        Self { state: None }
    }

    pub fn news(&mut self) -> Option<News> {
        let failure = ask_text("failure", "");
        if !failure.is_empty() {
            return Some(News::Failed(failure));
        }
        let names = ask_text("arrivals", "");
        let files: Files = names.lines().map(|name| (name.into(), ask("take", name, &[]).into())).collect();
        (!files.is_empty()).then_some(News::Files(files))
    }

    pub fn pick(&self, _beside: &Path, is_folder: bool) {
        ask("pick", if is_folder { "folder" } else { "files" }, &[]);
    }

    /// A browser asks where to put a download itself.
    pub fn choose_target(&self, _suggestion: PathBuf) {}

    pub fn deliver(&self, name: &Path, bytes: &[u8]) -> anyhow::Result<()> {
        ask("download", &name.file_name().unwrap_or_default().to_string_lossy(), bytes);
        Ok(())
    }

    pub fn linked_map(&self) -> Option<String> {
        Some(ask_text("link", "")).filter(|address| !address.is_empty())
    }

    pub fn set_state(&mut self, is_typing: bool, would_lose_edits: bool) {
        let state = [is_typing, would_lose_edits];
        if self.state.replace(state) != Some(state) {
            ask("state", "", &state.map(u8::from));
        }
    }
}

/// Recovery copies, in the browser's database.
pub mod copies {
    use std::path::{Path, PathBuf};

    use anyhow::Result;

    use super::{ask, ask_text};

    pub fn free_path(folder: &Path, prefix: &str) -> PathBuf {
        folder.join(format!("{prefix}{}", ask_text("unique", "")))
    }

    pub fn exists(path: &Path) -> bool {
        ask_text("copies", "").lines().any(|name| Path::new(name) == path)
    }

    /// The page tells of a failure later, as news.
    pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
        ask("keep", &path.to_string_lossy(), bytes);
        Ok(())
    }

    pub fn remove(path: &Path) -> Result<()> {
        ask("forget", &path.to_string_lossy(), &[]);
        Ok(())
    }

    pub fn read_all(folder: &Path, prefix: &str) -> Vec<(PathBuf, Vec<u8>)> {
        let (names, start) = (ask_text("copies", ""), folder.join(prefix).to_string_lossy().into_owned());
        names
            .lines()
            .filter(|name| name.starts_with(&start))
            .map(|name| (name.into(), ask("copy", name, &[])))
            .collect()
    }
}
