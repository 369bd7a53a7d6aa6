//! The desktop, with the system's file dialogs.

use std::{
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, Sender},
    time::{Duration, Instant},
};

use rfd::FileDialog;

use super::News;

/// Nobody closes a dialog this soon, so it cannot have opened.
const LEAST_OPEN: Duration = Duration::from_millis(300);

pub struct Host {
    sender: Sender<News>,
    news: Receiver<News>,
}

impl Host {
    /// For the window that is open.
    pub fn new() -> Self {
        let (sender, news) = mpsc::channel();
        #[cfg(target_os = "linux")]
        {
            let sender = sender.clone();
            std::thread::spawn(move || super::x11::report(&sender));
        }
        #[cfg(windows)]
        super::windows::report(sender.clone());
        Self { sender, news }
    }

    pub fn news(&mut self) -> Option<News> {
        self.news.try_recv().ok()
    }

    fn ask(&self, beside: &Path, title: &str, show: impl FnOnce(FileDialog) -> Option<News> + Send + 'static) {
        let (sender, start) = (self.sender.clone(), Instant::now());
        let (title, folder) = (title.to_owned(), crate::output::real_folder(beside));
        let run = move || {
            let answer = show(FileDialog::new().set_title(title).set_directory(folder));
            let _ = sender.send(answer.unwrap_or_else(|| match start.elapsed() < LEAST_OPEN {
                true => News::Failed(
                    "no file dialog would open: install zenity, or your desktop's xdg-desktop-portal".into(),
                ),
                false => News::Cancelled,
            }));
        };
        // There, rfd panics off the main thread, since miniquad runs a loop of its own. This runs it between frames.
        #[cfg(target_os = "macos")]
        dispatch2::DispatchQueue::main().exec_async(run);
        #[cfg(not(target_os = "macos"))]
        std::thread::spawn(run);
    }

    /// Has the user pick files, or a folder, starting in that of the file `beside`.
    pub fn pick(&self, beside: &Path, is_folder: bool) {
        match is_folder {
            true => self.ask(beside, "Open a mod", |dialog| Some(News::Paths(vec![dialog.pick_folder()?]))),
            false => {
                self.ask(beside, "Open a map, a style or what to import", |dialog| dialog.pick_files().map(News::Paths))
            }
        }
    }

    /// Has the user say where to save what might be called `suggestion`.
    pub fn choose_target(&self, suggestion: PathBuf) {
        let name = suggestion.file_name().unwrap_or_default().to_string_lossy().into_owned();
        self.ask(&suggestion, "Save as", |dialog| dialog.set_file_name(name).save_file().map(News::Target));
    }

    /// Saves `bytes` as the file `name`.
    pub fn deliver(&self, name: &Path, bytes: &[u8]) -> anyhow::Result<()> {
        crate::output::save(name, bytes)
    }

    /// The address of a map that a page was opened with.
    pub fn linked_map(&self) -> Option<String> {
        None
    }

    /// A page needs to know whether a field is being typed in, and whether closing it would lose edits.
    pub fn set_state(&mut self, _is_typing: bool, _would_lose_edits: bool) {}
}
