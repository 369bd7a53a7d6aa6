//! The viewer as a whole: what is open, the files that it follows, and the commands that the panels give it.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use marchland::{Shaders, Style, Watcher, edit::Document, generate};

use super::{
    StyleSource,
    follow::{self, Followed},
    screen::Screen,
    session::{Editor, Offer, Recovery, Reload, Session},
};
use crate::worlds;

const EMPTY_MAP: &str = "Map(
    version: 1,
    size: (1600, 900),
    warp: (amplitude: 14, wavelength: 90),
    countries: [],
    provinces: [],
)
";
const NOTICE_SECONDS: f64 = 5.0;

/// What puts the open map away.
#[derive(Clone)]
pub enum Departure {
    BuiltIn,
    Empty,
    World(generate::Options),
    Open(PathBuf),
    /// A mod's folder, and those that it lies over.
    Mod(PathBuf, Vec<String>),
    /// A file that a browser handed over.
    Bytes(Vec<u8>),
    Quit,
}

/// A question that waits for its answer. A save may be on the way to a departure.
#[derive(Clone)]
pub enum Dialog {
    Help,
    Open { path: String },
    World(generate::Options),
    Unsaved(Departure),
    SaveAs { path: String, then: Option<Departure> },
    Overwrite { name: String, then: Option<Departure> },
}

pub struct App {
    pub session: Option<Session>,
    pub screen: Screen,
    pub dialog: Option<Dialog>,
    pub style_source: StyleSource,
    pub has_quit: bool,
    pub is_hidden: bool,
    /// A passing message, whether it is of a failure, and the seconds that it has left.
    pub notice: Option<(String, bool, f64)>,
    /// Edits to the open map that another viewer left unsaved.
    pub offer: Option<Offer>,
    pub recovery: Recovery,
    pub map_files: Followed<Document>,
    /// Whether those are a mod's, so that the map has no file of its own.
    follows_mod: bool,
    style_files: Followed<Style>,
    shader_files: Followed<Shaders>,
}

impl App {
    pub fn new(style: StyleSource, shaders: Option<PathBuf>, recovery: Recovery) -> Result<Self> {
        let mut app = Self {
            session: None,
            screen: Screen::new(Style::default())?,
            dialog: None,
            style_source: style.clone(),
            has_quit: false,
            is_hidden: false,
            notice: None,
            offer: None,
            recovery,
            map_files: Followed::new(None),
            follows_mod: false,
            style_files: Followed::new(None),
            shader_files: follow::shaders(shaders),
        };
        app.use_style(style)?;
        Ok(app)
    }

    pub fn tell(&mut self, message: impl Into<String>) {
        self.notice = Some((message.into(), false, NOTICE_SECONDS));
    }

    /// Shows a failure, if that is what `outcome` is.
    pub fn report(&mut self, outcome: Result<()>) {
        if let Err(error) = outcome {
            eprintln!("error: {error:#}");
            self.notice = Some((format!("{error:#}"), true, 2.0 * NOTICE_SECONDS));
        }
    }

    /// Runs `work` on the open map, if there is one, and shows its failure.
    pub fn attempt(&mut self, work: impl FnOnce(&mut Session) -> Result<()>) {
        let outcome = self.session.as_mut().map_or(Ok(()), work);
        self.report(outcome);
    }

    /// Why files cannot be used as they stand.
    pub fn troubles(&self) -> impl Iterator<Item = &String> {
        [&self.map_files.trouble, &self.style_files.trouble, &self.shader_files.trouble].into_iter().flatten()
    }

    /// Takes in the files that have been saved.
    pub fn follow_files(&mut self) {
        let mut reload = Reload::Same;
        self.map_files.update(|document| {
            if let Some(session) = &mut self.session {
                reload = session.with_editor(|editor| Ok(editor.reload(document)))?;
            } else {
                self.offer =
                    self.recovery.offer(&self.session.insert(Session::new(document, !self.follows_mod)).editor);
            }
            Ok(())
        });
        if reload == Reload::Merged {
            self.tell("The file changed on disk. Your unsaved edits now lie on top of it.");
        }
        self.style_files.update(|style| self.screen.set_style(style));
        self.shader_files.update(|shaders| self.screen.set_shaders(shaders));
    }

    /// Keeps the recovery copy up to date. `seconds` have passed since the last call.
    pub fn keep_edits(&mut self, seconds: f64) {
        let outcome = self.session.as_ref().map_or(Ok(()), |session| self.recovery.follow(&session.editor, seconds));
        self.report(outcome);
    }

    /// Restores or discards the edits on offer, and offers the next if there are more.
    pub fn answer_offer(&mut self, restores: bool) {
        let (Some(offer), Some(session)) = (self.offer.take(), &mut self.session) else { return };
        let outcome = if restores { session.restore(&mut self.recovery, offer) } else { offer.discard() };
        if !restores && outcome.is_ok() {
            self.offer = self.recovery.offer(&session.editor);
        }
        self.report(outcome);
    }

    pub fn undo(&mut self) {
        let is_behind = |app: &Self| app.session.as_ref().is_some_and(|session| session.editor.is_behind());
        let was_behind = is_behind(self);
        self.attempt(|session| session.with_editor(Editor::undo));
        if is_behind(self) && !was_behind {
            self.tell("That undid a change made on disk. Redo brings it back.");
        }
    }

    pub fn use_style(&mut self, source: StyleSource) -> Result<()> {
        self.style_files = Followed::new(match &source {
            StyleSource::Preset(preset) => self.screen.set_style(preset.style()).map(|()| None)?,
            StyleSource::File(path) => Some(Watcher::style(path)),
        });
        self.style_source = source;
        Ok(())
    }

    /// Opens a map or a mod, or takes up a style, whichever is at `path`.
    pub fn open(&mut self, path: PathBuf) {
        self.notice = None;
        if Style::open(&path).is_ok() {
            let outcome = self.use_style(StyleSource::File(path));
            self.report(outcome);
        } else if path.is_dir() {
            self.ask_to(Departure::Mod(path, Vec::new()));
        } else if !path.is_file() {
            self.report(Err(anyhow!("there is no file {}", path.display())));
        } else if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron")) {
            let advice = "`marchland import` makes maps from pictures and GeoJSON";
            self.report(Err(anyhow!("{} is not a .ron file: {advice}", path.display())));
        } else {
            self.ask_to(Departure::Open(path));
        }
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
        (self.dialog, self.offer) = (None, None);
        let cleared = self.recovery.clear();
        self.report(cleared);
        self.follows_mod = matches!(departure, Departure::Mod(..));
        let files = match &departure {
            Departure::Quit => return self.has_quit = true,
            Departure::Open(path) => {
                (self.session, self.map_files) = (None, follow::map(path.to_string_lossy().into_owned(), None));
                return;
            }
            Departure::Mod(folder, bases) => {
                (self.session, self.map_files) = (None, follow::folder(worlds::Mod::new(folder, bases.clone())));
                return;
            }
            Departure::BuiltIn => Ok(worlds::built_in()),
            Departure::Empty => Ok(worlds::alone(EMPTY_MAP.as_bytes())),
            Departure::World(options) => worlds::generated(*options),
            Departure::Bytes(bytes) => Ok(worlds::alone(bytes)),
        };
        match files.and_then(|files| Document::load(worlds::UNTITLED, worlds::reader(&files), None)) {
            Ok(document) => {
                let session = self.session.insert(Session::new(document, false));
                session.clock.loops = matches!(departure, Departure::BuiltIn);
                if matches!(departure, Departure::BuiltIn) {
                    self.offer = self.recovery.offer(&session.editor);
                }
                if matches!(departure, Departure::Empty) {
                    session.tools.tool = super::session::Tool::Found;
                }
                self.map_files = Followed::new(None);
            }
            Err(error) => self.report(Err(error.into())),
        }
    }

    /// Saves, asking first where the map has no file, or its file has changed.
    pub fn ask_to_save(&mut self, then: Option<Departure>) {
        let Some(Session { editor, .. }) = &self.session else { return };
        if !editor.is_on_disk {
            self.dialog = Some(Dialog::SaveAs { path: String::new(), then });
        } else if let Some(name) = editor.endangered() {
            self.dialog = Some(Dialog::Overwrite { name: name.clone(), then });
        } else {
            self.save(Editor::save, then);
        }
    }

    pub fn save_as(&mut self, path: &Path, then: Option<Departure>) {
        let name = path.to_string_lossy().into_owned();
        let own_name = |app: &Self| {
            app.session
                .as_ref()
                .map(|session| &session.editor)
                .filter(|editor| editor.is_on_disk)
                .map(|editor| editor.document().name().to_owned())
        };
        let before = own_name(self);
        self.save(|editor| editor.save_as(&name), then);
        if let Some(name) = own_name(self).filter(|after| Some(after) != before.as_ref()) {
            let document = self.session.as_ref().map(|session| session.editor.document().clone());
            (self.map_files, self.follows_mod, self.offer) = (follow::map(name, document), false, None);
            // The copy is of the map under its old name.
            let cleared = self.recovery.clear();
            self.report(cleared);
        }
    }

    pub fn save(&mut self, write: impl FnOnce(&mut Editor) -> Result<()>, then: Option<Departure>) {
        let Some(Session { editor, .. }) = &mut self.session else { return };
        match write(editor) {
            Ok(()) => {
                let message = format!("Saved {}", editor.document().name());
                self.tell(message);
                self.dialog = None;
                then.into_iter().for_each(|departure| self.depart(departure));
            }
            failure => self.report(failure),
        }
    }

    pub fn screenshot(&mut self) {
        match self.session.as_ref().map(|session| self.screen.screenshot(session)) {
            Some(Ok(name)) => self.tell(format!("Saved {name}")),
            Some(Err(error)) => self.report(Err(error)),
            None => {}
        }
    }
}
