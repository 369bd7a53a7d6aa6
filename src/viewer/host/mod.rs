//! What the viewer runs in, a desktop or a web page: its file dialogs, its drops and its downloads.

#[cfg(target_os = "linux")]
mod dead_keys;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod news;
#[cfg(target_arch = "wasm32")]
mod page;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;

#[cfg(target_os = "linux")]
pub use self::dead_keys::DeadKeys;
#[cfg(not(target_arch = "wasm32"))]
pub use self::desktop::Host;
pub use self::news::News;
#[cfg(target_arch = "wasm32")]
pub use self::page::{Host, copies};

/// A page has no files of its own, so what it saves is downloaded.
pub const IS_PAGE: bool = cfg!(target_arch = "wasm32");
