//! Loading with `await`, through macroquad: from disk on the desktop, and over HTTP on the web.

use std::{collections::HashMap, io};

use crate::{Map, Result, Style, map::file::MapFiles};

impl Map {
    /// Reads the map at `path`, and the files it refers to, with macroquad's `load_file`. It needs macroquad's window.
    ///
    /// ```no_run
    /// # async fn start() -> marchland::Result<()> {
    /// let map = marchland::Map::fetch("maps/earth.ron").await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// As for [`Map::open`].
    pub async fn fetch(path: &str) -> Result<Self> {
        Self::from_files(&with_files(|read| MapFiles::read(path, read)).await?, None)
    }
}

impl Style {
    /// Reads the style at `path`, and its fonts, as [`Map::fetch`] does a map.
    ///
    /// # Errors
    /// As for [`Style::open`].
    pub async fn fetch(path: &str) -> Result<Self> {
        with_files(|read| Self::load(path, read)).await
    }
}

/// A reader cannot wait, so this runs `load` again until it has asked for no file that has yet to be fetched.
async fn with_files<T>(load: impl Fn(&mut dyn FnMut(&str) -> io::Result<Vec<u8>>) -> Result<T>) -> Result<T> {
    let mut files: HashMap<String, io::Result<Vec<u8>>> = HashMap::new();
    loop {
        let mut wanted = Vec::new();
        let loaded = load(&mut |name| match files.get(name) {
            Some(Ok(bytes)) => Ok(bytes.clone()),
            Some(Err(cause)) => Err(io::Error::new(cause.kind(), cause.to_string())),
            None => {
                wanted.push(name.to_owned());
                // A file with nothing in it lets the loader go on, so one run finds every include of one depth.
                Ok(b"()".to_vec())
            }
        });
        if wanted.is_empty() {
            return loaded;
        }
        for name in wanted {
            let bytes = macroquad::file::load_file(&name).await.map_err(cause);
            files.insert(name, bytes);
        }
    }
}

fn cause(error: macroquad::Error) -> io::Error {
    match error {
        macroquad::Error::FileError { kind: miniquad::fs::Error::IOError(cause), .. } => cause,
        macroquad::Error::FileError { kind, .. } => io::Error::other(kind.to_string()),
        other => io::Error::other(other.to_string()),
    }
}
