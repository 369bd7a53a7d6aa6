//! Opening the window.

use std::{cell::Cell, rc::Rc};

use anyhow::Result;
use macroquad::conf::Conf;
use marchland::glam::UVec2;

pub fn conf(title: &str, size: UVec2) -> Conf {
    let mut conf = Conf::default();
    let window = &mut conf.miniquad_conf;
    (window.window_width, window.window_height) = size.as_ivec2().into();
    window.window_title = title.into();
    window.high_dpi = true;
    window.platform.linux_wm_class = "marchland";
    window.platform.webgl_version = miniquad::conf::WebGLVersion::WebGL2;
    conf
}

/// Runs `main` in a window, until it ends or the window is closed.
pub fn open(conf: Conf, main: impl Future<Output = Result<()>> + 'static) -> Result<()> {
    let outcome = Rc::new(Cell::new(None));
    let slot = Rc::clone(&outcome);
    let started = Rc::new(Cell::new(false));
    let has_started = Rc::clone(&started);
    // miniquad panics if it finds no display or no GL. Until the window is up, that is a message and not a crash.
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let run = std::panic::AssertUnwindSafe(|| {
        macroquad::Window::from_config(conf, async move {
            has_started.set(true);
            std::panic::set_hook(usual_hook);
            slot.set(Some(main.await));
        });
    });
    match std::panic::catch_unwind(run) {
        Ok(()) => outcome.take().unwrap_or(Ok(())),
        Err(panic) if started.get() => std::panic::resume_unwind(panic),
        Err(_) => anyhow::bail!(
            "cannot open a window: it needs a display and OpenGL 3.3 (on Debian and Ubuntu: apt install libgl1 \
             libgl1-mesa-dri libxi6 libxkbcommon0). `marchland render` works without a display"
        ),
    }
}
