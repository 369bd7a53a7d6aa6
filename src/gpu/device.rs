//! The context, and what belongs to it as a whole.

use std::{
    any::Any,
    cell::{Cell, RefCell},
    ffi::CStr,
    rc::{Rc, Weak},
};

use miniquad::{BufferId, BufferSource, BufferType, BufferUsage, PassAction, RenderPass, RenderingBackend, gl};

use super::{
    Deletion, Surface,
    glsl::{self, Sources},
};
use crate::Result;

const GL_RENDERER: u32 = 0x1F01;

/// An OpenGL context to draw with. Clones share it.
#[derive(Clone)]
pub struct Gpu(pub(super) Rc<Device>);

pub(super) struct Device {
    host: Box<dyn Host>,
    /// The first lines of every shader, which pick the GLSL dialect.
    pub dialect: &'static str,
    pub sources: RefCell<Sources>,
    /// What has been uploaded for one renderer, and may serve others while it lives.
    shared: RefCell<Vec<Weak<dyn Any>>>,
    bytes: Rc<Cell<u64>>,
    pub compiled: Cell<u64>,
    max_side: u32,
    /// The indices of the one triangle that covers a target.
    pub triangle: BufferId,
    is_in_batch: Cell<bool>,
    /// The render target that is known to be bound. Binding one takes a driver longer than drawing to it.
    bound: Cell<Option<RenderPass>>,
    #[cfg(feature = "bench")]
    /// While a profile is taken: a query for each mark, the last still running.
    pub timer: RefCell<Option<Vec<(&'static str, u32)>>>,
}

/// Whatever owns a context.
pub(crate) trait Host {
    /// Makes the context current.
    fn enter(&self) {}

    /// Calls `work` once, with the context current.
    fn lend(&self, work: &mut dyn FnMut(&mut dyn RenderingBackend));

    /// Has `deletion` run while the context lives, which it may no longer do.
    fn discard(&self, deletion: Deletion);

    fn is_window(&self) -> bool;
}

impl dyn Host {
    fn with<R>(&self, work: impl FnOnce(&mut dyn RenderingBackend) -> R) -> R {
        let (mut work, mut result) = (Some(work), None);
        self.lend(&mut |context| result = work.take().map(|work| work(context)));
        result.unwrap_or_else(|| unreachable!("a host lends its context once"))
    }
}

thread_local!(static WINDOW: RefCell<Weak<Device>> = const { RefCell::new(Weak::new()) });

impl Gpu {
    /// The one of this thread's window, if that is in use.
    pub(crate) fn of_window() -> Option<Self> {
        WINDOW.with_borrow(Weak::upgrade).map(Self)
    }

    pub(crate) fn is_window(&self) -> bool {
        self.0.host.is_window()
    }

    pub(crate) fn new(host: Box<dyn Host>, sources: Sources) -> Result<Self> {
        host.enter();
        let dialect = host.with(glsl::dialect)?;
        let mut max_side = 0;
        // SAFETY: the context is current, and this query writes one integer.
        unsafe { gl::glGetIntegerv(gl::GL_MAX_TEXTURE_SIZE, &raw mut max_side) };
        let corners = BufferSource::slice(&[0_u32, 1, 2]);
        let triangle =
            host.with(|context| context.new_buffer(BufferType::IndexBuffer, BufferUsage::Immutable, corners));
        let device = Rc::new(Device {
            host,
            dialect,
            sources: RefCell::new(sources),
            shared: RefCell::default(),
            bytes: Rc::default(),
            compiled: Cell::new(0),
            max_side: max_side as u32,
            triangle,
            is_in_batch: Cell::new(false),
            bound: Cell::new(None),
            #[cfg(feature = "bench")]
            timer: RefCell::new(None),
        });
        if device.host.is_window() {
            WINDOW.set(Rc::downgrade(&device));
        }
        Ok(Self(device))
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

    /// How many programs have been compiled on it. Each can hold up a frame.
    pub fn programs_compiled(&self) -> u64 {
        self.0.compiled.get()
    }

    pub(super) fn take_room(&self, bytes: u64) -> Room {
        self.0.bytes.set(self.memory() + bytes);
        Room { total: Rc::clone(&self.0.bytes), bytes }
    }

    /// Sets the text that programs are compiled from, and gives what it was.
    pub(crate) fn replace_sources(&self, sources: Sources) -> Sources {
        self.0.sources.replace(sources)
    }

    /// Fills a target of colours with transparent black.
    pub(crate) fn clear(&self, surface: Surface) {
        self.begin(surface, |context| context.clear(Some((0.0, 0.0, 0.0, 0.0)), None, None));
    }

    /// Sets a target's depth to the farthest.
    pub(crate) fn clear_depth(&self, surface: Surface) {
        self.begin(surface, |context| context.clear(None, Some(1.0), None));
    }

    pub(super) fn begin(&self, surface: Surface, work: impl FnOnce(&mut dyn RenderingBackend)) {
        let is_bound = surface.pass.is_some() && self.0.bound.get() == surface.pass;
        self.with(|context| {
            match surface.framebuffer {
                _ if is_bound => {}
                // SAFETY: the context is current. miniquad would bind it for reading too, which is slower.
                Some(name) => unsafe { gl::glBindFramebuffer(gl::GL_DRAW_FRAMEBUFFER, name) },
                None => context.begin_pass(surface.pass, PassAction::Nothing),
            }
            let margin = surface.margin as i32;
            let (corner, size) = (surface.corner + margin, surface.size.as_ivec2() - 2 * margin);
            // SAFETY: the context is current. miniquad turns this on only with a pipeline, and off after a pass.
            unsafe { gl::glEnable(gl::GL_SCISSOR_TEST) };
            context.apply_scissor_rect(corner.x, corner.y, size.x, size.y);
            work(context);
            if self.0.is_in_batch.get() {
                self.0.bound.set(surface.pass);
            } else {
                context.end_render_pass();
            }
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
        // Asking which context is current takes a system call.
        if !self.0.is_in_batch.get() {
            self.0.host.enter();
        }
        self.0.bound.set(None);
        self.0.host.with(work)
    }

    pub(super) fn discard(&self, deletion: Deletion) {
        self.0.bound.set(None);
        self.0.host.discard(deletion);
    }

    /// Runs `passes` without going back to the window's framebuffer after each, which costs the driver time.
    pub(crate) fn batch<R>(&self, passes: impl FnOnce() -> R) -> R {
        self.0.host.enter();
        self.0.is_in_batch.set(true);
        let result = passes();
        self.with(|context| context.end_render_pass());
        self.0.is_in_batch.set(false);
        result
    }

    /// Names the work from here to the next mark, for a profile.
    #[cfg(not(feature = "bench"))]
    pub(crate) fn mark(&self, _pass: &'static str) {}

    /// Has the GPU begin on what it has been given, while the rest of the frame is put together.
    pub(crate) fn start(&self) {
        // SAFETY: the context is current.
        self.with(|_| unsafe { gl::glFlush() });
    }
}

/// Counts toward [`Gpu::memory`] for as long as it lives.
pub(super) struct Room {
    total: Rc<Cell<u64>>,
    pub bytes: u64,
}

impl Drop for Room {
    fn drop(&mut self) {
        self.total.set(self.total.get() - self.bytes);
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        self.host.discard(Deletion::Buffer(self.triangle));
    }
}

impl std::fmt::Debug for Gpu {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Gpu").field(&self.name()).finish()
    }
}
