//! An OpenGL context with no window, through EGL's device platform.

use super::device::Host;
use crate::Result;

pub(crate) fn open() -> Result<Box<dyn Host>> {
    #[cfg(target_os = "linux")]
    return Ok(Box::new(egl_device::Context::new()?));
    #[cfg(not(target_os = "linux"))]
    Err(crate::Error::Gl("only Linux can draw without a window: open one, and use its context".into()))
}

#[cfg(target_os = "linux")]
mod egl_device {
    use std::{
        cell::RefCell,
        ffi::c_void,
        sync::{Mutex, MutexGuard, Once, OnceLock, PoisonError},
    };

    use khronos_egl as egl;

    use miniquad::{GlContext, RenderingBackend};

    use crate::{
        Error, Result,
        gpu::{Deletion, Host},
    };

    const PLATFORM_DEVICE: egl::Enum = 0x313F;
    const ADVICE: &str =
        "install a graphics driver with EGL (on Debian and Ubuntu: apt install libegl1 libegl-mesa0 libgl1-mesa-dri)";

    /// Each with its bit in a config, and its version. Small boards have only the second.
    const APIS: [(egl::Enum, egl::Int, [egl::Int; 2]); 2] =
        [(egl::OPENGL_API, egl::OPENGL_BIT, [3, 3]), (egl::OPENGL_ES_API, egl::OPENGL_ES3_BIT, [3, 0])];

    type Egl = egl::DynamicInstance<egl::EGL1_5>;

    /// Threads take turns at the driver. Mesa's llvmpipe looks through the work of every context on a display, and in
    /// version 22.3 it does so while their threads free it.
    fn turn() -> MutexGuard<'static, ()> {
        static DRIVER: Mutex<()> = Mutex::new(());
        DRIVER.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub struct Context {
        egl: &'static Egl,
        display: egl::Display,
        raw: egl::Context,
        quad: RefCell<GlContext>,
    }

    impl Context {
        pub fn new() -> Result<Self> {
            // The library stays loaded for good: miniquad keeps pointers into it.
            static EGL: OnceLock<Result<Egl, String>> = OnceLock::new();
            static FUNCTIONS: Once = Once::new();
            let missing =
                |cause: &str| Error::Gl(format!("no OpenGL 3.3 or OpenGL ES 3 without a window ({cause}): {ADVICE}"));
            // SAFETY: what loads under this name is the system's EGL.
            let egl = EGL.get_or_init(|| unsafe { Egl::load_required() }.map_err(|error| error.to_string()));
            let egl = egl.as_ref().map_err(|cause| missing(cause))?;
            let _turn = turn();
            // Drivers list real devices before software ones.
            let opened =
                devices(egl).into_iter().find_map(|device| APIS.iter().find_map(|api| open(egl, device, api).ok()));
            let (display, raw) = opened.ok_or_else(|| missing("EGL has no device that offers it"))?;
            FUNCTIONS.call_once(|| {
                miniquad::gl::load_gl_funcs(|name| {
                    // SAFETY: miniquad casts each pointer to the type of the function it asked for.
                    egl.get_proc_address(name)
                        .map(|function| unsafe { std::mem::transmute::<_, unsafe extern "C" fn()>(function) })
                });
            });
            Ok(Self { egl, display, raw, quad: RefCell::new(GlContext::new()) })
        }
    }

    impl Host for Context {
        fn is_window(&self) -> bool {
            false
        }

        fn discard(&self, deletion: Deletion) {
            self.enter();
            self.lend(&mut |context| deletion.run(context));
        }

        fn enter(&self) {
            if self.egl.get_current_context() != Some(self.raw) {
                let _turn = turn();
                // It was made current in the same way before, so this can only fail with the device lost.
                let _ = self.egl.make_current(self.display, None, None, Some(self.raw));
            }
        }

        fn lend(&self, work: &mut dyn FnMut(&mut dyn RenderingBackend)) {
            let _turn = turn();
            work(&mut *self.quad.borrow_mut());
        }
    }

    impl Drop for Context {
        fn drop(&mut self) {
            let _turn = turn();
            let _ = self.egl.make_current(self.display, None, None, None);
            let _ = self.egl.destroy_context(self.display, self.raw);
        }
    }

    fn devices(egl: &Egl) -> Vec<*mut c_void> {
        type Query = unsafe extern "system" fn(i32, *mut *mut c_void, *mut i32) -> u32;
        let (mut devices, mut count) = (vec![std::ptr::null_mut(); 32], 0);
        if let Some(query) = egl.get_proc_address("eglQueryDevicesEXT") {
            // SAFETY: this is the function's type, and it writes at most the given number of devices.
            unsafe {
                std::mem::transmute::<extern "system" fn(), Query>(query)(32, devices.as_mut_ptr(), &raw mut count)
            };
        }
        devices.truncate(count as usize);
        devices
    }

    fn open(
        egl: &Egl,
        device: *mut c_void,
        &(api, bit, [major, minor]): &(egl::Enum, egl::Int, [egl::Int; 2]),
    ) -> Result<(egl::Display, egl::Context), egl::Error> {
        // SAFETY: EGL itself listed the device.
        let display = unsafe { egl.get_platform_display(PLATFORM_DEVICE, device, &[egl::ATTRIB_NONE]) }?;
        egl.initialize(display)?;
        egl.bind_api(api)?;
        let wanted = [egl::SURFACE_TYPE, egl::PBUFFER_BIT, egl::RENDERABLE_TYPE, bit, egl::NONE];
        let config = egl.choose_first_config(display, &wanted)?.ok_or(egl::Error::BadConfig)?;
        let version = [egl::CONTEXT_MAJOR_VERSION, major, egl::CONTEXT_MINOR_VERSION, minor, egl::NONE];
        let context = egl.create_context(display, config, None, &version)?;
        egl.make_current(display, None, None, Some(context))?;
        Ok((display, context))
    }
}
