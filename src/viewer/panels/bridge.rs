//! Runs egui in macroquad's window: input goes in, and triangles come out.

use std::collections::HashSet;

use egui::{Context, Event, Key, Modifiers};
use egui_miniquad::EguiMq;
use macroquad::{input::utils, window::screen_dpi_scale};
use miniquad::{KeyCode, KeyMods, RenderingBackend};

use super::input::{Batches, Input};
#[cfg(target_os = "linux")]
use crate::viewer::host::DeadKeys;

/// How many notches of a wheel miniquad means by `delta`.
fn notches(delta: egui::Vec2) -> egui::Vec2 {
    // macOS gives a trackpad's move in whole points, and a wheel's in tenths of a line, sped up by some fraction.
    let is_trackpad = delta == delta.round();
    match std::env::consts::OS {
        _ if cfg!(target_arch = "wasm32") => delta / 100.0,
        "macos" => delta / if is_trackpad { 100.0 } else { 10.0 },
        "windows" => delta / 120.0,
        _ => delta,
    }
}

pub struct Bridge {
    egui: EguiMq,
    subscriber: usize,
    batches: Batches,
    held: HashSet<KeyCode>,
    is_drawn: bool,
    #[cfg(target_os = "linux")]
    dead_keys: Option<DeadKeys>,
    /// Whether a key that typed nothing has been pressed since the last character, and whether that has just come.
    may_be_accented: [bool; 2],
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
        Self {
            egui: EguiMq::new(gl()),
            subscriber: utils::register_input_subscriber(),
            batches: Batches::new(cfg!(any(windows, target_os = "macos"))),
            held: HashSet::new(),
            is_drawn: true,
            #[cfg(target_os = "linux")]
            dead_keys: DeadKeys::new().ok(),
            may_be_accented: [false; 2],
        }
    }

    pub fn context(&self) -> &Context {
        self.egui.egui_ctx()
    }

    /// Lays the panels out once for each batch of the input that has come, and once if none has.
    pub fn run(&mut self, mut lay_out: impl FnMut(&Context)) {
        utils::repeat_all_miniquad_input(&mut self.batches, self.subscriber);
        #[cfg(target_os = "linux")]
        self.dead_keys.take_if(|keys| self.batches.has_keys() && keys.listen().is_err());
        let first = self.batches.pop().unwrap_or_default();
        self.pass(&first, &mut lay_out);
        while let Some(batch) = self.batches.pop() {
            self.pass(&batch, &mut lay_out);
        }
    }

    fn pass(&mut self, batch: &[Input], lay_out: &mut impl FnMut(&Context)) {
        // egui-miniquad wants each pass drawn. The frame is cleared before the last one is.
        self.draw();
        batch.iter().for_each(|&input| self.feed(input));
        let mut has_f1 = batch.iter().any(|input| matches!(input, Input::Key { key: KeyCode::F1, is_down: true, .. }));
        self.egui.run(gl(), |_, context| {
            // egui-miniquad tells egui of the display's density only when that changes, and never of F1.
            context.set_pixels_per_point(screen_dpi_scale());
            if std::mem::take(&mut has_f1) {
                let modifiers = Modifiers::NONE;
                let press = Event::Key { key: Key::F1, physical_key: None, pressed: true, repeat: false, modifiers };
                context.input_mut(|input| input.events.push(press));
            }
            lay_out(context);
        });
        self.is_drawn = false;
    }

    pub fn draw(&mut self) {
        if !std::mem::replace(&mut self.is_drawn, true) {
            self.egui.draw(gl());
        }
    }

    fn feed(&mut self, input: Input) {
        match input {
            Input::Motion(x, y) => self.egui.mouse_motion_event(x, y),
            Input::Wheel(x, y) => {
                let turn = notches(egui::vec2(x, y));
                self.egui.mouse_wheel_event(turn.x, turn.y);
            }
            Input::Button { button, x, y, is_down: true } => self.egui.mouse_button_down_event(button, x, y),
            Input::Button { button, x, y, is_down: false } => self.egui.mouse_button_up_event(button, x, y),
            Input::Key { key, modifiers, is_down: true } => {
                let [follows_dead_key, has_typed] = &mut self.may_be_accented;
                *follows_dead_key |= !std::mem::take(has_typed);
                self.held.insert(key);
                self.egui.key_down_event(key, modifiers);
                // A shortcut's key is not held: if Ctrl were let go first, the S of a save would pan.
                if modifiers.ctrl || modifiers.logo {
                    self.egui.key_up_event(key, modifiers);
                }
            }
            Input::Key { key, modifiers, is_down: false } => {
                self.held.remove(&key);
                self.egui.key_up_event(key, modifiers);
            }
            Input::Character(character, modifiers) => {
                self.hold(modifiers);
                self.typed(character).chars().for_each(|character| self.egui.char_event(character));
            }
            // No key's release arrives after this.
            Input::FocusLost => {
                self.held.drain().for_each(|key| self.egui.key_up_event(key, KeyMods::default()));
                self.hold(KeyMods::default());
            }
        }
    }

    /// What `character` types after the accents before it. Only on X11 is that left to us, and there it comes before its key.
    fn typed(&mut self, character: char) -> String {
        let [_follows_dead_key, _] = std::mem::replace(&mut self.may_be_accented, [false, true]);
        #[cfg(target_os = "linux")]
        if let Some(keys) = self.dead_keys.as_mut().filter(|_| _follows_dead_key) {
            return keys.accented(character);
        }
        character.into()
    }

    /// egui-miniquad judges clicks, the wheel and characters by the modifiers of the last key.
    fn hold(&mut self, modifiers: KeyMods) {
        self.egui.key_up_event(KeyCode::Unknown, modifiers);
    }
}
