//! Runs egui in macroquad's window: input goes in, and triangles come out.

use std::collections::HashSet;

use egui::Context;
use egui_miniquad::EguiMq;
use macroquad::{input::utils, window::screen_dpi_scale};
use miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, RenderingBackend};

/// What miniquad reports for one notch of a mouse wheel.
const WHEEL_NOTCH: f32 = if cfg!(target_arch = "wasm32") {
    100.0
} else if cfg!(target_os = "windows") {
    120.0
} else if cfg!(target_os = "macos") {
    10.0
} else {
    1.0
};

pub struct Bridge {
    egui: EguiMq,
    subscriber: usize,
    held: HashSet<KeyCode>,
}

/// miniquad's context, once what macroquad has batched is drawn.
#[allow(unsafe_code)]
fn gl() -> &'static mut dyn RenderingBackend {
    // SAFETY: this is macroquad's thread, and egui-miniquad does not use the context while it calls the panels.
    let mut internal = unsafe { macroquad::window::get_internal_gl() };
    internal.flush();
    internal.quad_context
}

impl Bridge {
    pub fn new() -> Self {
        Self { egui: EguiMq::new(gl()), subscriber: utils::register_input_subscriber(), held: HashSet::new() }
    }

    pub fn context(&self) -> &Context {
        self.egui.egui_ctx()
    }

    pub fn run(&mut self, mut lay_out: impl FnMut(&Context)) {
        utils::repeat_all_miniquad_input(self, self.subscriber);
        self.egui.run(gl(), |_, context| {
            // egui-miniquad tells egui of the display's density only when that changes.
            context.set_pixels_per_point(screen_dpi_scale());
            lay_out(context);
        });
    }

    pub fn draw(&mut self) {
        self.egui.draw(gl());
    }

    /// egui-miniquad judges clicks, the wheel and characters by the modifiers of the last key.
    fn hold(&mut self, modifiers: KeyMods) {
        self.egui.key_up_event(KeyCode::Unknown, modifiers);
    }
}

/// The modifiers once `key` has gone down or up. X11 reports those from before.
fn after(key: KeyCode, is_down: bool, modifiers: KeyMods) -> KeyMods {
    match key {
        KeyCode::LeftShift | KeyCode::RightShift => KeyMods { shift: is_down, ..modifiers },
        KeyCode::LeftControl | KeyCode::RightControl => KeyMods { ctrl: is_down, ..modifiers },
        KeyCode::LeftAlt | KeyCode::RightAlt => KeyMods { alt: is_down, ..modifiers },
        KeyCode::LeftSuper | KeyCode::RightSuper => KeyMods { logo: is_down, ..modifiers },
        _ => modifiers,
    }
}

impl EventHandler for Bridge {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.egui.mouse_motion_event(x, y);
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.egui.mouse_wheel_event(x / WHEEL_NOTCH, y / WHEEL_NOTCH);
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.egui.mouse_button_down_event(button, x, y);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.egui.mouse_button_up_event(button, x, y);
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, _repeat: bool) {
        // Windows reports AltGr as Ctrl with Alt.
        self.hold(KeyMods { ctrl: modifiers.ctrl && !modifiers.alt, ..modifiers });
        self.egui.char_event(character);
    }

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, _repeat: bool) {
        self.held.insert(key);
        self.egui.key_down_event(key, after(key, true, modifiers));
    }

    fn key_up_event(&mut self, key: KeyCode, modifiers: KeyMods) {
        self.held.remove(&key);
        self.egui.key_up_event(key, after(key, false, modifiers));
    }

    /// This is also how a loss of focus arrives, after which no key's release does.
    fn window_minimized_event(&mut self) {
        self.held.drain().for_each(|key| self.egui.key_up_event(key, KeyMods::default()));
        self.hold(KeyMods::default());
    }
}
