//! The viewer as a whole: what is open, the files that it follows, and the commands that the panels give it.

mod departures;
mod saves;

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use marchland::{
    Style, Watcher,
    edit::{Document, Files},
    generate,
    tooling::Shaders,
};

use super::{
    StyleSource,
    follow::{self, Followed, Loaded},
    host::Host,
    opening::Opened,
    screen::Screen,
    session::{Editor, Offer, Recovery, Reload, Session},
    work::Work,
};

const NOTICE_SECONDS: f64 = 5.0;

/// What puts the open map away.
#[derive(Clone)]
pub enum Departure {
    BuiltIn,
    Empty,
    Open(PathBuf),
    /// A mod's folder, and those that it lies over.
    Mod(PathBuf, Vec<String>),
    /// A map in memory, whether it would be lost if it were not saved, and the notes of its import.
    Made(Document, bool, Vec<String>),
    Quit,
}

/// What a file dialog is asking the place of.
#[derive(Clone)]
pub enum Output {
    /// It may be on the way to a departure.
    Map(Option<Departure>),
    GeoJson,
    Svg,
}

/// A question that waits for its answer. A save may be on the way to a departure.
#[derive(Clone)]
pub enum Dialog {
    Help,
    /// The system's file dialog is open, for what to open or for where to save this.
    Choosing(Option<Output>),
    World(generate::Options),
    Unsaved(Departure),
    Overwrite {
        name: String,
        then: Option<Departure>,
    },
}

pub struct App {
    pub session: Option<Session>,
    pub screen: Screen,
    pub host: Host,
    pub dialog: Option<Dialog>,
    /// There is none for a style that was handed over.
    pub style_source: Option<StyleSource>,
    pub has_quit: bool,
    pub is_hidden: bool,
    /// A passing message, and the seconds that it has left.
    pub notice: Option<(String, f64)>,
    /// What last went wrong. It stays until it is dismissed, or something is opened, saved or edited.
    failure: Option<String>,
    /// What is being opened or made.
    work: Option<Work<Opened>>,
    /// Files that have not opened yet, and that the next may go with.
    waiting: Files,
    /// Edits to the open map that another viewer left unsaved.
    pub offer: Option<Offer>,
    pub recovery: Recovery,
    pub map_files: Followed<Loaded>,
    /// Whether those are a mod's, so that the map has no file of its own.
    follows_mod: bool,
    style_files: Followed<Style>,
    shader_files: Followed<Shaders>,
}

impl App {
    pub fn new(style: StyleSource, shaders: Option<PathBuf>, recovery: Recovery) -> Result<Self> {
        let mut app = Self {
            session: None,
            screen: Screen::new()?,
            dialog: None,
            style_source: None,
            has_quit: false,
            is_hidden: false,
            notice: None,
            failure: None,
            work: None,
            waiting: Files::new(),
            host: Host::new(),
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
        self.notice = Some((message.into(), NOTICE_SECONDS));
    }

    /// Tells of a success, which is the end of the last failure.
    fn tell_done(&mut self, message: String) {
        self.failure = None;
        self.tell(message);
    }

    /// Shows a failure, if that is what `outcome` is.
    pub fn report(&mut self, outcome: Result<()>) {
        if let Err(error) = outcome {
            eprintln!("error: {error:#}");
            self.failure = Some(format!("{error:#}"));
        }
    }

    /// Runs `work` on the open map, if there is one, and shows its failure.
    pub fn attempt(&mut self, work: impl FnOnce(&mut Session) -> Result<()>) {
        let Some(session) = &mut self.session else { return };
        let (steps, outcome) = (session.editor.steps, work(session));
        self.failure.take_if(|_| session.editor.steps != steps);
        self.report(outcome);
    }

    /// What has gone wrong, and why files cannot be used as they stand.
    pub fn troubles(&mut self) -> [&mut Option<String>; 4] {
        [&mut self.failure, &mut self.map_files.trouble, &mut self.style_files.trouble, &mut self.shader_files.trouble]
    }

    /// What the user is waiting for.
    pub fn doing(&self) -> Option<&str> {
        let is_loading = self.session.is_none() && self.map_files.is_loading;
        self.work.as_ref().map(|work| work.what).or(is_loading.then_some("Loading"))
    }

    /// Takes in the files that have been saved, and what has finished opening.
    pub fn follow_files(&mut self) {
        if let Some(opened) = self.work.as_mut().and_then(Work::poll) {
            self.work = None;
            self.take(opened);
        }
        let mut reload = Reload::Same;
        self.map_files.update(|(document, notes)| {
            if let Some(session) = &mut self.session {
                reload = session.with_editor(|editor| Ok(editor.reload(document)))?;
            } else {
                self.offer =
                    self.recovery.offer(&self.session.insert(Session::new(document, !self.follows_mod)).editor);
            }
            self.session.iter_mut().for_each(|session| session.notes.clone_from(&notes));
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
        if restores && !session.editor.is_on_disk && session.editor.is_dirty() {
            self.offer = Some(offer);
            return self.report(Err(anyhow!("that would replace the map that is open: save it first")));
        }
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
        self.style_source = Some(source);
        Ok(())
    }
}
