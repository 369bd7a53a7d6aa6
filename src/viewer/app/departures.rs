//! Opening and making maps, and putting away the one that is open.

use std::path::{Path, PathBuf};

use anyhow::Result;
use marchland::{Style, edit::Files, generate};

use super::{App, Departure, Dialog};
use crate::{
    output::ends_in,
    viewer::{
        StyleSource,
        follow::{self, Followed},
        host::IS_PAGE,
        opening::{self, Opened},
        session::{Editor, Session, Tool},
        work::Work,
    },
    worlds,
};

const EMPTY_MAP: &str = "Map(
    version: 1,
    size: (1600, 900),
    warp: (amplitude: 14, wavelength: 90),
    countries: [],
    provinces: [],
)
";

impl App {
    /// Opens the map that a page links to, or else `first`, and offers the edits that were left unsaved.
    pub async fn start(&mut self, first: Departure) {
        if let Some(address) = self.host.linked_map() {
            self.take(opening::fetch(&address).await);
        }
        if self.session.is_none() {
            let failure = self.failure.take();
            self.depart(first);
            self.failure = failure;
        }
        self.offer = self.session.as_ref().and_then(|session| self.recovery.offer(&session.editor));
    }

    pub fn pick(&mut self, is_folder: bool) {
        let beside = self.session.as_ref().map_or("_", |session| session.editor.document().name());
        self.host.pick(Path::new(beside), is_folder);
        self.dialog = (!IS_PAGE).then_some(Dialog::Choosing(None));
    }

    /// Follows a mod's folder, a map or a style. Any other files are read, and imported.
    pub fn open_paths(&mut self, paths: Vec<PathBuf>) {
        let own_map =
            |path: &PathBuf| if ends_in(path, &["seeds"]) { path.with_extension("ron") } else { path.clone() };
        let texts = paths.iter().map(own_map).filter(|path| ends_in(path, &["ron"]) && path.is_file());
        let (styles, mut maps): (Vec<_>, Vec<_>) = texts.partition(|path| Style::open(path).is_ok());
        maps.dedup();
        if let Some(style) = styles.first() {
            let outcome = self.use_style(StyleSource::File(style.clone()));
            self.failure = None;
            self.report(outcome);
        }
        let is_main = |path: &&PathBuf| {
            maps.len() == 1 || marchland::tooling::read_file(path).is_ok_and(|bytes| opening::is_main(&bytes))
        };
        match (&paths[..], maps.iter().find(is_main).or(maps.first())) {
            ([folder], _) if folder.is_dir() => self.ask_to(Departure::Mod(folder.clone(), Vec::new())),
            (_, Some(map)) => self.ask_to(Departure::Open(map.clone())),
            _ if styles.is_empty() && !paths.is_empty() => {
                self.work = Some(Work::new("Opening", move || opening::open(opening::read(&paths)?, &Files::new())));
            }
            _ => {}
        }
    }

    pub fn open_files(&mut self, files: Files) {
        let earlier = self.waiting.clone();
        self.waiting
            .extend(files.clone().into_iter().filter(|(name, _)| !ends_in(name, &["zip"]) && !name.contains('/')));
        self.work = Some(Work::new("Opening", move || opening::open(files, &earlier)));
    }

    pub fn generate(&mut self, options: generate::Options) {
        self.work = Some(Work::new("Making a world", move || {
            let map = Some(worlds::untitled(&worlds::generated(options)?)?);
            Ok(Opened { map, is_new: true, ..Opened::default() })
        }));
    }

    pub(super) fn take(&mut self, opened: Result<Opened>) {
        let Opened { map, is_new, style, notes } = match opened {
            Ok(opened) => opened,
            Err(error) => return self.report(Err(error)),
        };
        // A picture that was imported may yet turn out to be some map's terrain.
        self.waiting.retain(|name, _| is_new && ends_in(name, &["png"]));
        self.failure = None;
        if let Some(style) = style {
            (self.style_source, self.style_files) = (None, Followed::new(None));
            let outcome = self.screen.set_style(style);
            self.report(outcome);
        }
        map.into_iter().for_each(|map| self.ask_to(Departure::Made(map, is_new, notes.clone())));
    }

    /// Departs, unless there are unsaved edits to ask about.
    pub fn ask_to(&mut self, departure: Departure) {
        if self.session.as_ref().is_some_and(|session| session.editor.is_dirty()) {
            self.dialog = Some(Dialog::Unsaved(departure));
        } else {
            self.depart(departure);
        }
    }

    pub fn depart(&mut self, departure: Departure) {
        (self.dialog, self.offer, self.failure, self.work) = (None, None, None, None);
        let cleared = self.recovery.clear();
        self.report(cleared);
        self.follows_mod = matches!(departure, Departure::Mod(..));
        let loaded = |files: Files| worlds::untitled(&files).ok().map(|document| Session::new(document, false));
        let (session, followed) = match departure {
            Departure::Quit => return self.has_quit = true,
            Departure::Open(path) => (None, follow::map(path.to_string_lossy().into_owned(), None)),
            Departure::Mod(folder, bases) => (None, follow::folder(worlds::Mod::new(&folder, bases))),
            Departure::BuiltIn => {
                let mut session = loaded(worlds::built_in());
                session.iter_mut().for_each(|session| session.clock.loops = true);
                (session, Followed::new(None))
            }
            Departure::Empty => {
                let mut session = loaded(worlds::alone(EMPTY_MAP.as_bytes()));
                session.iter_mut().for_each(|session| session.tools.tool = Tool::Found);
                (session, Followed::new(None))
            }
            Departure::Made(document, is_new, notes) => {
                let editor = if is_new { Editor::of_unsaved(document) } else { Editor::new(document, false) };
                (Some(Session { notes, ..Session::of(editor) }), Followed::new(None))
            }
        };
        (self.session, self.map_files) = (session, followed);
    }
}
