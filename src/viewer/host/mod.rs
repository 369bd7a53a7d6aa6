//! What the viewer runs in, a desktop or a web page: its file dialogs, drops, downloads and recovery copies.

#[cfg(not(target_arch = "wasm32"))]
pub mod copies;
#[cfg(target_os = "linux")]
mod dead_keys;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(target_arch = "wasm32")]
mod page;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;

use std::path::PathBuf;

use marchland::edit::Files;

#[cfg(target_os = "linux")]
pub use self::dead_keys::DeadKeys;
#[cfg(not(target_arch = "wasm32"))]
pub use self::desktop::Host;
#[cfg(target_arch = "wasm32")]
pub use self::page::{Host, copies};

/// A page has no files of its own, so what it saves is downloaded.
pub const IS_PAGE: bool = cfg!(target_arch = "wasm32");

/// What happens around the viewer that macroquad does not tell of.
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
