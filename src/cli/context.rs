//! A GL context for commands that show nothing.

use anyhow::Result;
use marchland::Gpu;

#[cfg(target_os = "linux")]
pub fn with_gpu(work: impl FnOnce(&Gpu) -> Result<()> + 'static) -> Result<()> {
    work(&Gpu::headless()?)
}

/// Elsewhere there is no EGL, so the context is a small window's.
#[cfg(not(target_os = "linux"))]
pub fn with_gpu(work: impl FnOnce(&Gpu) -> Result<()> + 'static) -> Result<()> {
    let conf = crate::viewer::window::conf("Marchland", marchland::glam::UVec2::splat(64));
    crate::viewer::window::open(conf, async move { work(&Gpu::macroquad()?) })
}
