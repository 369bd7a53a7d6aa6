//! What the viewer writes: the map, a screenshot and exports. In a browser each is a download.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use marchland::export::{self, By};

use super::{App, Departure, Dialog, Output};
use crate::{
    output::{self, ends_in},
    viewer::{
        follow,
        host::IS_PAGE,
        opening::archive,
        session::{Editor, Session},
    },
};

impl Output {
    fn ending(&self) -> &'static str {
        match self {
            Self::Map(_) => "ron",
            Self::GeoJson => "geojson",
            Self::Svg => "svg",
        }
    }
}

impl App {
    /// Saves, asking first where the map has no file, or its file has changed.
    pub fn ask_to_save(&mut self, then: Option<Departure>) {
        let Some(Session { editor, .. }) = &self.session else { return };
        if !editor.is_on_disk {
            self.ask_where(Output::Map(then));
        } else if let Some(name) = editor.endangered() {
            self.dialog = Some(Dialog::Overwrite { name: name.clone(), then });
        } else {
            self.save(Editor::save, then);
        }
    }

    pub fn ask_where(&mut self, output: Output) {
        let Some(session) = &self.session else { return };
        let suggestion = Path::new(session.editor.document().name()).with_extension(output.ending());
        if IS_PAGE {
            self.write(output, &suggestion);
        } else {
            self.host.choose_target(suggestion);
            self.dialog = Some(Dialog::Choosing(Some(output)));
        }
    }

    /// The dialog has asked about replacing `path`, but not about the file that it is once it has the right ending.
    pub fn take_target(&mut self, path: PathBuf) {
        let Some(Dialog::Choosing(Some(output))) = self.dialog.take_if(|it| matches!(it, Dialog::Choosing(_))) else {
            return;
        };
        let ended = PathBuf::from(format!("{}.{}", path.display(), output.ending()));
        match ends_in(&path, &[output.ending()]) {
            true => self.write(output, &path),
            false if ended.exists() => self.report(Err(anyhow!(
                "{} is there already: choose it by its whole name to replace it",
                ended.display()
            ))),
            false => self.write(output, &ended),
        }
    }

    fn write(&mut self, output: Output, path: &Path) {
        let Some(session) = &self.session else { return };
        let (map, time, mut bytes) = (session.map(), session.clock.time, Vec::new());
        let exported = match output {
            Output::Map(then) if IS_PAGE => return self.download(then),
            Output::Map(then) => return self.save_as(path, then),
            Output::GeoJson => export::geojson(map, By::Province, time, &mut bytes),
            Output::Svg => export::svg(map, By::Country, time, self.screen.renderer().style(), &mut bytes),
        };
        self.deliver(path, exported.map(|()| bytes).map_err(Into::into));
    }

    fn deliver(&mut self, path: &Path, bytes: Result<Vec<u8>>) -> bool {
        let outcome = bytes.and_then(|bytes| self.host.deliver(path, &bytes));
        let is_done = outcome.is_ok();
        match outcome {
            Ok(()) => self.tell_done(format!("Saved {}", path.display())),
            failure => self.report(failure),
        }
        is_done
    }

    /// A map of several files goes as a zip, which opens again as it is.
    fn download(&mut self, then: Option<Departure>) {
        let Some(document) = self.session.as_ref().map(|session| session.editor.document().clone()) else { return };
        let (name, files) = (Path::new(document.name()), document.files());
        let is_done = match files.len() {
            1 => self.deliver(name, Ok(files[document.name()].to_vec())),
            _ => self.deliver(&name.with_extension("zip"), archive::packed(files)),
        };
        if let Some(session) = self.session.as_mut().filter(|_| is_done) {
            session.editor.count_as_saved();
            self.dialog = None;
            then.into_iter().for_each(|departure| self.depart(departure));
        }
    }

    fn save_as(&mut self, path: &Path, then: Option<Departure>) {
        let name = path.to_string_lossy().into_owned();
        let own_name = |app: &Self| {
            let editor = app.session.as_ref().map(|session| &session.editor).filter(|editor| editor.is_on_disk);
            editor.map(|editor| editor.document().name().to_owned())
        };
        let (before, goes_on) = (own_name(self), then.is_none());
        self.save(|editor| editor.save_as(&name), then);
        if let Some(name) = own_name(self).filter(|after| goes_on && Some(after) != before.as_ref()) {
            let document = self.session.as_ref().map(|session| session.editor.document().clone());
            (self.map_files, self.follows_mod, self.offer) = (follow::map(name, document), false, None);
            // The copy is of the map under its old name.
            let cleared = self.recovery.clear();
            self.report(cleared);
        }
    }

    pub fn save(&mut self, write: impl FnOnce(&mut Editor) -> Result<()>, then: Option<Departure>) {
        let Some(Session { editor, .. }) = &mut self.session else { return };
        self.dialog = None;
        match write(editor) {
            Ok(()) => {
                let message = format!("Saved {}", editor.document().name());
                self.tell_done(message);
                then.into_iter().for_each(|departure| self.depart(departure));
            }
            failure => self.report(failure),
        }
    }

    /// Saves the map as it shows, without the panels, in the current folder.
    pub fn screenshot(&mut self) {
        let Some(picture) = self.session.as_ref().map(|session| self.screen.screenshot(session)) else { return };
        self.deliver(&output::free_picture_path(), picture.and_then(|picture| output::png(&picture)));
    }
}
