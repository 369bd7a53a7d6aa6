//! Where a [`Gpu`] comes from: macroquad's window, or EGL with none.
#![allow(unsafe_code)]

use std::{cell::RefCell, sync::Once};

use glam::{IVec2, Mat4, UVec2};
use macroquad::{
    experimental::coroutines::start_coroutine,
    window::{get_internal_gl, next_frame},
};
use miniquad::{RenderPass, RenderingBackend};

use crate::{
    Error, Result,
    gpu::{Deletion, Gpu, Host, Surface},
    shaders::Shaders,
};

thread_local! {
    /// What has been dropped, and waits for the window's context to be used or for the frame to end.
    static DISCARDED: RefCell<Vec<Deletion>> = const { RefCell::new(Vec::new()) };
}

struct Window;

impl Window {
    fn new() -> Self {
        static SWEEPER: Once = Once::new();
        SWEEPER.call_once(|| {
            start_coroutine::<()>(async {
                loop {
                    Self.lend(&mut |_| {});
                    next_frame().await;
                }
            });
        });
        Self
    }
}

impl Host for Window {
    fn lend(&self, work: &mut dyn FnMut(&mut dyn RenderingBackend)) {
        // SAFETY: macroquad lends its context on its own thread, and nothing here calls back into macroquad.
        let context = unsafe { get_internal_gl() }.quad_context;
        DISCARDED.take().iter().for_each(|deletion| deletion.run(context));
        work(context);
    }

    fn discard(&self, deletion: Deletion) {
        // The list is gone only when the thread ends, and the context with it.
        let _ = DISCARDED.try_with(|list| list.borrow_mut().push(deletion));
    }

    fn is_window(&self) -> bool {
        true
    }
}

/// Where macroquad would draw next.
pub(crate) struct Canvas {
    pub surface: Surface,
    pub clip_from_world: Mat4,
    pub has_depth: bool,
    pub pixel_ratio: f32,
}

impl Gpu {
    /// The context of macroquad's window. Like macroquad's own functions, it must be called from its main loop.
    ///
    /// # Errors
    /// Says what is needed if the context is older than OpenGL 3.3, OpenGL ES 3 or WebGL 2.
    pub fn macroquad() -> Result<Self> {
        Self::of_window().map_or_else(|| Self::new(Box::new(Window::new()), Shaders::default().0), Ok)
    }

    /// A context with no window and no display, for tools and tests. It needs EGL, so it works on Linux alone.
    /// Each thread may have its own. They take turns at the driver.
    ///
    /// # Errors
    /// Says what to install if there is no EGL, or no driver for it.
    #[cfg(feature = "headless")]
    pub fn headless() -> Result<Self> {
        Self::new(crate::gpu::headless::open()?, Shaders::default().0)
    }

    /// Draws what macroquad has batched, so that what follows lies on top, and sees it.
    pub(crate) fn flush(&self) {
        if self.is_window() {
            // SAFETY: as in `Window::lend`.
            unsafe { get_internal_gl() }.flush();
        }
    }

    /// Flushes, and tells where macroquad's camera points.
    pub(crate) fn canvas(&self) -> Result<Canvas> {
        if !self.is_window() {
            return Err(Error::Argument("this renderer has no window: take a `snapshot` instead".into()));
        }
        // SAFETY: as in `Window::lend`.
        let mut internal = unsafe { get_internal_gl() };
        internal.flush();
        let pass: Option<RenderPass> = internal.quad_gl.get_active_render_pass();
        let (x, y, width, height) = internal.quad_gl.get_viewport();
        let (screen, pixel_ratio) = (miniquad::window::screen_size(), miniquad::window::dpi_scale());
        let whole = pass.map_or((screen.0 as u32, screen.1 as u32), |pass| {
            internal.quad_context.texture_size(internal.quad_context.render_pass_texture(pass))
        });
        // With no viewport set, macroquad reports the window's size in points, whatever it draws to.
        let unset = (x, y, width, height) == (0, 0, (screen.0 / pixel_ratio) as i32, (screen.1 / pixel_ratio) as i32);
        let size = if unset { UVec2::from(whole) } else { IVec2::new(width, height).max(IVec2::ZERO).as_uvec2() };
        Ok(Canvas {
            surface: Surface { pass, framebuffer: None, corner: IVec2::new(x, y), size, has_depth: true, margin: 0 },
            clip_from_world: internal.quad_gl.get_projection_matrix(),
            has_depth: internal.quad_gl.is_depth_test_enabled(),
            pixel_ratio: if pass.is_some() { 1.0 } else { pixel_ratio },
        })
    }
}
