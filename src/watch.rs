//! Loads something on a thread of its own, and again whenever a file that it read is saved.
//!
//! It looks at the files' metadata many times a second rather than subscribing to events. A name is resolved afresh
//! each time, so renaming, deleting, symbolic links, replaced folders and network drives need no cases of their own.

use std::{
    fs, io,
    path::Path,
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    time::{Duration, Instant, SystemTime},
};

use crate::{Map, Result, Style, source::read_file};

const INTERVAL: Duration = Duration::from_millis(15);
/// A failure is only reported once its files have stood this long, since an editor may be halfway through a save.
const GRACE: Duration = Duration::from_millis(300);

/// Follows files. It loads once at the start, and again after each save. Dropping it ends its thread.
///
/// ```no_run
/// # use marchland::{Map, Watcher};
/// # let mut map = Map::open("world.ron")?;
/// let watcher = Watcher::map("world.ron");
/// // In each frame:
/// match watcher.poll() {
///     Some(Ok(reloaded)) => map = reloaded,
///     Some(Err(error)) => eprintln!("{error}"),
///     None => {}
/// }
/// # Ok::<(), marchland::Error>(())
/// ```
#[derive(Debug)]
pub struct Watcher<T> {
    results: Receiver<Result<T>>,
    _keep_going: Sender<()>,
}

impl Watcher<Map> {
    /// Follows a map file and those it refers to.
    pub fn map(path: impl AsRef<Path>) -> Self {
        let name = path.as_ref().to_string_lossy().into_owned();
        Self::new(move |read| Map::load(&name, read))
    }
}

impl Watcher<Style> {
    /// Follows a style file and those it refers to.
    pub fn style(path: impl AsRef<Path>) -> Self {
        let name = path.as_ref().to_string_lossy().into_owned();
        Self::new(move |read| Style::load(&name, read))
    }
}

impl<T: Send + 'static> Watcher<T> {
    /// Follows whichever files `load` gets through the function that it is given, whether they exist or not.
    pub fn new(
        mut load: impl FnMut(&mut dyn FnMut(&str) -> io::Result<Vec<u8>>) -> Result<T> + Send + 'static,
    ) -> Self {
        let ((report, results), (keep_going, dropped)) = (mpsc::channel(), mpsc::channel());
        std::thread::spawn(move || -> Option<()> {
            let pause = || (dropped.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout)).then_some(());
            loop {
                let mut files = Vec::new();
                let result = load(&mut |name| {
                    files.push((name.to_owned(), Stamp::of(name)));
                    read_file(name)
                });
                let (loaded, delay) = (Instant::now(), if result.is_ok() { Duration::ZERO } else { GRACE });
                let mut result = Some(result);
                while files.iter().all(|(name, stamp)| Stamp::of(name) == *stamp) {
                    if let Some(result) = result.take_if(|_| loaded.elapsed() >= delay) {
                        report.send(result).ok()?;
                    }
                    pause()?;
                }
                // A save in progress gets a moment to finish.
                pause()?;
            }
        });
        Self { results, _keep_going: keep_going }
    }

    /// The latest result that has not been taken yet. It never waits.
    pub fn poll(&self) -> Option<Result<T>> {
        self.results.try_iter().last()
    }

    /// Like [`Watcher::poll`], but waits up to `patience` for a result.
    pub fn wait(&self, patience: Duration) -> Option<Result<T>> {
        let first = self.results.recv_timeout(patience).ok()?;
        self.poll().or(Some(first))
    }
}

/// What changes when a file is saved.
#[derive(PartialEq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    /// The inode, and when it last changed: a file can be replaced by one with the same length and date.
    #[cfg(unix)]
    identity: (u64, i64, i64),
}

impl Stamp {
    fn of(name: &str) -> Option<Self> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        let metadata = fs::metadata(name).ok()?;
        Some(Self {
            length: metadata.len(),
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            identity: (metadata.ino(), metadata.ctime(), metadata.ctime_nsec()),
        })
    }
}
