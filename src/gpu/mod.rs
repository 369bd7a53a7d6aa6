//! A thin layer over miniquad: the context, render targets, data tables and programs. All the library's
//! `unsafe` is here.
#![allow(unsafe_code)]

#[cfg(feature = "headless")]
mod headless;
mod image;
mod indices;
mod program;
mod shaders;
mod table;
mod target;
#[cfg(feature = "bench")]
mod timer;
mod uniforms;

use std::{
    any::Any,
    cell::{Cell, RefCell},
    ffi::CStr,
    rc::{Rc, Weak},
};

use glam::{IVec2, Mat4, UVec2};
use miniquad::{BufferId, RenderPass, RenderingBackend, gl};

pub(crate) use image::Image;
pub(crate) use indices::Indices;
pub(crate) use program::{Output, Program, ProgramSpec};
pub use shaders::Shaders;
pub(crate) use table::{Record, Table, Uploader};
pub(crate) use target::{Format, Surface, Target};
pub(crate) use uniforms::{Uniform, member_name, uniforms};

use crate::{Error, Result};

const GL_RENDERER: u32 = 0x1F01;

/// An OpenGL context to draw with. Clones share it.
#[derive(Clone)]
pub struct Gpu(Rc<Device>);

struct Device {
    backend: Backend,
    /// The first lines of every shader, which pick the GLSL dialect.
    dialect: &'static str,
    shaders: RefCell<Shaders>,
    /// What has been uploaded for one renderer, and may serve others while it lives.
    shared: RefCell<Vec<Weak<dyn Any>>>,
    bytes: Rc<Cell<u64>>,
    max_side: u32,
    /// The indices of the one triangle that covers a target.
    triangle: BufferId,
    is_in_batch: Cell<bool>,
    #[cfg(feature = "bench")]
    timer: RefCell<Option<timer::Timer>>,
}

enum Backend {
    Macroquad,
    #[cfg(feature = "headless")]
    Headless(Box<RefCell<headless::Context>>),
}

impl Backend {
    fn with<R>(&self, work: impl FnOnce(&mut dyn RenderingBackend) -> R) -> R {
        match self {
            // SAFETY: macroquad lends its context on its own thread, and `work` never calls back into macroquad.
            Self::Macroquad => work(unsafe { macroquad::window::get_internal_gl() }.quad_context),
            #[cfg(feature = "headless")]
            Self::Headless(context) => work(context.borrow_mut().current()),
        }
    }
}

/// Where macroquad would draw next.
pub(crate) struct Canvas {
    pub surface: Surface,
    pub clip_from_world: Mat4,
    pub pixel_ratio: f32,
}

impl Gpu {
    /// The context of macroquad's window. Like macroquad's own functions, it must be called from its main loop.
    ///
    /// # Errors
    /// Says what is needed if the context is older than OpenGL 3.2, OpenGL ES 3 or WebGL 2.
    pub fn macroquad() -> Result<Self> {
        thread_local!(static WINDOW: RefCell<Weak<Device>> = const { RefCell::new(Weak::new()) });
        let gpu = WINDOW
            .with_borrow(Weak::upgrade)
            .map_or_else(|| Self::new(Backend::Macroquad), |device| Ok(Self(device)))?;
        WINDOW.set(Rc::downgrade(&gpu.0));
        Ok(gpu)
    }

    /// A context with no window and no display, for tools and tests. It needs EGL, so it works on Linux alone.
    ///
    /// # Errors
    /// Says what to install if there is no EGL, or no driver for it.
    #[cfg(feature = "headless")]
    pub fn headless() -> Result<Self> {
        Self::new(Backend::Headless(Box::new(RefCell::new(headless::Context::new()?))))
    }

    fn new(backend: Backend) -> Result<Self> {
        let dialect = shaders::dialect(&backend.with(|context| context.info()).gl_version_string)?;
        let mut max_side = 0;
        // SAFETY: the context is current, and this query writes one integer.
        unsafe { gl::glGetIntegerv(gl::GL_MAX_TEXTURE_SIZE, &raw mut max_side) };
        let triangle = backend.with(|context| indices::buffer(context, &[0, 1, 2]));
        Ok(Self(Rc::new(Device {
            backend,
            dialect,
            shaders: RefCell::default(),
            shared: RefCell::default(),
            bytes: Rc::default(),
            max_side: max_side as u32,
            triangle,
            is_in_batch: Cell::new(false),
            #[cfg(feature = "bench")]
            timer: RefCell::new(None),
        })))
    }

    /// What the driver calls the device.
    pub fn name(&self) -> String {
        // SAFETY: the context is current, and GL returns null or a string that outlives the call.
        self.with(|_| unsafe {
            let name = gl::glGetString(GL_RENDERER);
            if name.is_null() { String::new() } else { CStr::from_ptr(name.cast()).to_string_lossy().into_owned() }
        })
    }

    /// The longest side that a texture can have.
    pub(crate) fn max_side(&self) -> u32 {
        self.0.max_side
    }

    /// The bytes in the textures and buffers that this crate holds on it now. A driver may pad them.
    pub fn memory(&self) -> u64 {
        self.0.bytes.get()
    }

    fn take_room(&self, bytes: u64) -> Room {
        self.0.bytes.set(self.memory() + bytes);
        Room { total: Rc::clone(&self.0.bytes), bytes }
    }

    /// Sets the text that programs are compiled from, and gives what it was.
    pub(crate) fn replace_shaders(&self, shaders: Shaders) -> Shaders {
        self.0.shaders.replace(shaders)
    }

    /// Fills a target of colours with transparent black.
    pub(crate) fn clear(&self, pass: Option<RenderPass>) {
        self.with(|context| {
            context.begin_pass(pass, miniquad::PassAction::clear_color(0.0, 0.0, 0.0, 0.0));
            context.end_render_pass();
        });
    }

    pub(crate) fn share<T: Any>(&self, upload: T) -> Rc<T> {
        let (upload, mut shared) = (Rc::new(upload), self.0.shared.borrow_mut());
        shared.retain(|other| other.strong_count() > 0);
        shared.push(Rc::<T>::downgrade(&upload));
        upload
    }

    pub(crate) fn shared<T: Any>(&self) -> impl Iterator<Item = Rc<T>> + use<T> {
        self.0.shared.borrow().clone().into_iter().filter_map(|upload| upload.upgrade()?.downcast().ok())
    }

    pub(crate) fn with<R>(&self, work: impl FnOnce(&mut dyn RenderingBackend) -> R) -> R {
        self.0.backend.with(work)
    }

    /// Runs `passes` without going back to the window's framebuffer after each, which costs the driver time.
    pub(crate) fn batch<R>(&self, passes: impl FnOnce() -> R) -> R {
        self.0.is_in_batch.set(true);
        let result = passes();
        self.0.is_in_batch.set(false);
        self.with(|context| context.end_render_pass());
        result
    }

    /// Names the work from here to the next mark, for a profile.
    #[cfg(not(feature = "bench"))]
    pub(crate) fn mark(&self, _pass: &'static str) {}

    /// Draws what macroquad has batched, so that what follows lies on top, and sees it.
    pub(crate) fn flush(&self) {
        if matches!(self.0.backend, Backend::Macroquad) {
            // SAFETY: as in `Backend::with`.
            unsafe { macroquad::window::get_internal_gl() }.flush();
        }
    }

    /// Has the GPU begin on what it has been given, while the rest of the frame is put together.
    pub(crate) fn start(&self) {
        // SAFETY: the context is current.
        self.with(|_| unsafe { gl::glFlush() });
    }

    /// Flushes, and tells where its camera points.
    pub(crate) fn macroquad_canvas(&self) -> Result<Canvas> {
        if !matches!(self.0.backend, Backend::Macroquad) {
            return Err(Error::Argument("this renderer has no window: take a `snapshot` instead".into()));
        }
        // SAFETY: as in `Backend::with`.
        let mut internal = unsafe { macroquad::window::get_internal_gl() };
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
            surface: Surface { pass, corner: IVec2::new(x, y), size },
            clip_from_world: internal.quad_gl.get_projection_matrix(),
            pixel_ratio: if pass.is_some() { 1.0 } else { pixel_ratio },
        })
    }
}

/// Counts toward [`Gpu::memory`] for as long as it lives.
struct Room {
    total: Rc<Cell<u64>>,
    bytes: u64,
}

impl Drop for Room {
    fn drop(&mut self) {
        self.total.set(self.total.get() - self.bytes);
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        self.backend.with(|context| context.delete_buffer(self.triangle));
    }
}

impl std::fmt::Debug for Gpu {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Gpu").field(&self.name()).finish()
    }
}
