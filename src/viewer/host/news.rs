//! What happens around the viewer that macroquad does not tell of.

use std::path::PathBuf;

use marchland::edit::Files;

#[allow(dead_code, reason = "each host has news of some kinds only")]
pub enum News {
    /// Files or a folder, dropped or picked.
    Paths(Vec<PathBuf>),
    /// The same from a browser, which hands over the bytes.
    Files(Files),
    /// Where to save.
    Target(PathBuf),
    /// A file dialog was closed with no choice.
    Cancelled,
    Failed(String),
    Hidden(bool),
}
