//! What happens to the window that macroquad does not tell of.

use std::path::PathBuf;

#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only X11 has such news"))]
pub enum News {
    Dropped(PathBuf),
    Hidden(bool),
}
