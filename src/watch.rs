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

use crate::{
    Map, Result, Style,
    source::{read_file, real_name},
};

const INTERVAL: Duration = Duration::from_millis(15);
/// The pause is at least this many times as long as a look at all the files took, since a mod has thousands.
const REST: u32 = 8;
const MAX_PAUSE: Duration = Duration::from_millis(400);
/// A failure is only reported once its files have stood this long, since an editor may be halfway through a save.
const GRACE: Duration = Duration::from_millis(300);
/// A file that is there but cannot be read is tried again after pauses that double, up to this.
const MAX_RETRY_PAUSE: Duration = Duration::from_secs(2);

/// Follows files. It loads once at the start, again after each save, and when a file that it could not read
/// can be. Dropping it ends its thread.
///
/// ```no_run
/// # use marchland::{Map, Watcher};
/// # let mut map = Map::open("world.ron")?;
/// let watcher = Watcher::map("world.ron");
/// // In each frame:
/// match watcher.poll() {
///     Some(Ok(edited)) => drop(map.reload(edited)?),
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
        Self::through_link(path.as_ref(), |name, read| Map::load(name, read))
    }
}

impl Watcher<Style> {
    /// Follows a style file and those it refers to.
    pub fn style(path: impl AsRef<Path>) -> Self {
        Self::through_link(path.as_ref(), |name, read| Style::load(name, read))
    }
}

impl<T: Send + 'static> Watcher<T> {
    /// Like [`Watcher::new`], for the file at `path`. `load` is given its [`real_name`], and runs again if `path` is a
    /// link that is pointed elsewhere.
    pub fn through_link(
        path: &Path,
        mut load: impl FnMut(&str, &mut dyn FnMut(&str) -> io::Result<Vec<u8>>) -> Result<T> + Send + 'static,
    ) -> Self {
        let path = path.to_string_lossy().into_owned();
        Self::new(move |read| {
            let real = real_name(&path);
            load(&real, &mut |name| read(if name == real { &path } else { name }))
        })
    }

    /// Follows whichever files `load` gets through the function that it is given, whether they exist or not. A folder
    /// cannot be read, but one that is asked for is followed for the files that come into it and leave it.
    pub fn new(load: impl FnMut(&mut dyn FnMut(&str) -> io::Result<Vec<u8>>) -> Result<T> + Send + 'static) -> Self {
        Self::with_reader(load, |name| read_file(name))
    }

    fn with_reader(
        mut load: impl FnMut(&mut dyn FnMut(&str) -> io::Result<Vec<u8>>) -> Result<T> + Send + 'static,
        mut read: impl FnMut(&str) -> io::Result<Vec<u8>> + Send + 'static,
    ) -> Self {
        let ((report, results), (keep_going, dropped)) = (mpsc::channel(), mpsc::channel());
        std::thread::spawn(move || -> Option<()> {
            let pause = |time: Duration| {
                (dropped.recv_timeout(time.max(INTERVAL)) == Err(RecvTimeoutError::Timeout)).then_some(())
            };
            loop {
                let (mut files, mut unread) = (Vec::new(), Vec::new());
                let result = load(&mut |name| {
                    let (stamp, bytes) = (Stamp::of(name), read(name));
                    // A lock or a network's hiccup passes with no change to the stamp.
                    let may_pass = stamp.is_some() && bytes.is_err() && !Path::new(name).is_dir();
                    unread.extend(may_pass.then(|| name.to_owned()));
                    files.push((name.to_owned(), stamp));
                    bytes
                });
                let (loaded, delay) = (Instant::now(), if result.is_ok() { Duration::ZERO } else { GRACE });
                let (mut result, mut retry) = (Some(result), INTERVAL);
                let mut looking = Instant::now();
                while files.iter().all(|(name, stamp)| Stamp::of(name) == *stamp) {
                    let look = looking.elapsed();
                    if loaded.elapsed() >= retry {
                        if unread.iter().any(|name| read(name).is_ok()) {
                            break;
                        }
                        retry = loaded.elapsed() + retry.min(MAX_RETRY_PAUSE);
                    }
                    if let Some(result) = result.take_if(|_| loaded.elapsed() >= delay) {
                        report.send(result).ok()?;
                    }
                    pause((REST * look).min(MAX_PAUSE))?;
                    looking = Instant::now();
                }
                // A save in progress gets a moment to finish.
                pause(INTERVAL)?;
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

#[cfg(test)]
mod tests {
    use std::sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    };

    use super::*;

    #[test]
    fn a_read_that_failed_is_tried_again_though_the_file_has_not_changed() {
        let is_locked = Arc::new(AtomicBool::new(true));
        let lock = Arc::clone(&is_locked);
        let watcher = Watcher::with_reader(
            |read| Map::load("maps/tutorial.ron", read),
            move |name| if lock.load(Ordering::Relaxed) { Err(io::Error::other("locked")) } else { read_file(name) },
        );
        let next = || watcher.wait(Duration::from_secs(60)).unwrap();
        assert!(next().unwrap_err().to_string().contains("locked"));
        is_locked.store(false, Ordering::Relaxed);
        assert!(next().is_ok());
    }
}
