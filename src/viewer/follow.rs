//! Following the files of the map, the style and the shaders, and what is wrong with each.

use std::{path::PathBuf, time::Duration};

use marchland::{Watcher, edit::Document, tooling::Shaders};

use crate::worlds;

/// Something that is loaded again whenever its files are saved.
pub struct Followed<T> {
    watcher: Option<Watcher<T>>,
    waiting: Option<marchland::Result<T>>,
    /// Why its files cannot be used as they stand.
    pub trouble: Option<String>,
    /// Whether they have yet to be read for the first time.
    pub is_loading: bool,
}

impl<T: Send + 'static> Followed<T> {
    pub fn new(watcher: Option<Watcher<T>>) -> Self {
        Self { is_loading: watcher.is_some(), watcher, waiting: None, trouble: None }
    }

    /// Hands a version that has newly loaded to `take`. Either's failure goes to standard error, and is kept.
    pub fn update(&mut self, take: impl FnOnce(T) -> anyhow::Result<()>) {
        let Some(result) = self.watcher.as_ref().and_then(Watcher::poll).or(self.waiting.take()) else { return };
        self.is_loading = false;
        self.trouble = result.map_err(Into::into).and_then(take).err().map(|error| format!("{error:#}"));
        self.trouble.iter().for_each(|trouble| eprintln!("error: {trouble}"));
    }

    /// Sleeps for `patience`, or until a version has loaded.
    pub fn sleep(&mut self, patience: Duration) {
        match &self.watcher {
            Some(watcher) => self.waiting = watcher.wait(patience).or(self.waiting.take()),
            // A browser paces frames itself, and cannot sleep.
            None if cfg!(target_arch = "wasm32") => {}
            None => std::thread::sleep(patience),
        }
    }
}

/// A map, and the notes of the import that made it.
pub type Loaded = (Document, Vec<String>);

pub fn map(name: String, mut earlier: Option<Document>) -> Followed<Loaded> {
    Followed::new(Some(Watcher::through_link(name.as_ref(), move |name, read| {
        let document = Document::load(name, read, earlier.as_ref())?;
        earlier = Some(document.clone());
        Ok((document, Vec::new()))
    })))
}

pub fn folder(mut source: worlds::Mod) -> Followed<Loaded> {
    Followed::new(Some(Watcher::new(move |read| source.load(read))))
}

/// Follows `folder`, or else the `shaders/` of the checkout that this program was built in and still runs from.
pub fn shaders(folder: Option<PathBuf>) -> Followed<Shaders> {
    let in_checkout = || {
        let program = std::env::current_exe().ok()?;
        let checkout = program.ancestors().find(|folder| folder.ends_with("target"))?.parent()?;
        Some(checkout.join("shaders")).filter(|folder| folder.join("passes/composite.frag").exists())
    };
    let watch = |folder: PathBuf| Watcher::new(move |read| Shaders::load(&folder.to_string_lossy(), read));
    Followed::new(folder.or_else(in_checkout).map(watch))
}
