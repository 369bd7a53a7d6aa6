//! The viewer as a whole: what is open, the files that it follows, and the commands that the panels give it.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use marchland::{
    Shaders, Style, Watcher,
    edit::{Document, Files},
    generate,
};

use super::{
    StyleSource,
    follow::{self, Followed, Loaded},
    host::{Host, IS_PAGE},
    opening::{self, Opened},
    screen::Screen,
    session::{Editor, Offer, Recovery, Reload, Session},
    work::Work,
};
use crate::{output::ends_in, worlds};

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
    pub follows_mod: bool,
    style_files: Followed<Style>,
    shader_files: Followed<Shaders>,
}

impl App {
    pub fn new(style: StyleSource, shaders: Option<PathBuf>, recovery: Recovery) -> Result<Self> {
        let mut app = Self {
            session: None,
            screen: Screen::new(Style::default())?,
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
    pub fn tell_done(&mut self, message: String) {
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
        self.work
            .as_ref()
            .map(|work| &*work.what)
            .or((self.session.is_none() && self.map_files.is_loading).then_some("Loading"))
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

    pub fn pick(&mut self, is_folder: bool) {
        self.host
            .pick(Path::new(self.session.as_ref().map_or("_", |session| session.editor.document().name())), is_folder);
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
        let is_main =
            |path: &&PathBuf| maps.len() == 1 || marchland::read_file(path).is_ok_and(|bytes| opening::is_main(&bytes));
        match (&paths[..], maps.iter().find(is_main).or(maps.first())) {
            ([folder], _) if folder.is_dir() => self.ask_to(Departure::Mod(folder.clone(), Vec::new())),
            (_, Some(map)) => self.ask_to(Departure::Open(map.clone())),
            _ if styles.is_empty() && !paths.is_empty() => {
                self.work =
                    Some(Work::new("Opening".into(), move || opening::open(opening::read(&paths)?, &Files::new())));
            }
            _ => {}
        }
    }

    pub fn open_files(&mut self, files: Files) {
        let earlier = self.waiting.clone();
        self.waiting
            .extend(files.clone().into_iter().filter(|(name, _)| !ends_in(name, &["zip"]) && !name.contains('/')));
        self.work = Some(Work::new("Opening".into(), move || opening::open(files, &earlier)));
    }

    pub fn generate(&mut self, options: generate::Options) {
        self.work = Some(Work::new("Making a world".into(), move || {
            let map = Some(Document::load(worlds::UNTITLED, worlds::reader(&worlds::generated(options)?), None)?);
            Ok(Opened { map, is_new: true, ..Opened::default() })
        }));
    }

    pub fn take(&mut self, opened: Result<Opened>) {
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
        let loaded = |files: Files| {
            Document::load(worlds::UNTITLED, worlds::reader(&files), None).map(|it| Session::new(it, false))
        };
        let (session, followed) = match departure {
            Departure::Quit => return self.has_quit = true,
            Departure::Open(path) => (None, follow::map(path.to_string_lossy().into_owned(), None)),
            Departure::Mod(folder, bases) => (None, follow::folder(worlds::Mod::new(&folder, bases))),
            Departure::BuiltIn => {
                let mut session = loaded(worlds::built_in()).ok();
                session.iter_mut().for_each(|session| session.clock.loops = true);
                (session, Followed::new(None))
            }
            Departure::Empty => {
                let mut session = loaded(worlds::alone(EMPTY_MAP.as_bytes())).ok();
                session.iter_mut().for_each(|session| session.tools.tool = super::session::Tool::Found);
                (session, Followed::new(None))
            }
            Departure::Made(document, is_new, notes) => {
                let editor = if is_new { Editor::of_unsaved(document) } else { Editor::new(document, false) };
                (Some(Session { notes, ..Session::of(editor) }), Followed::new(None))
            }
        };
        (self.session, self.map_files) = (session, followed);
    }

    /// Offers the edits that were left unsaved of a map with no file.
    pub fn look_for_edits(&mut self) {
        self.offer = self.session.as_ref().and_then(|session| self.recovery.offer(&session.editor));
    }
}
