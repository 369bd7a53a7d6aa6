//! The window's input, cut into batches that each do one thing.
//!
//! egui takes all of a batch at once, and its widgets act in the order of the layout. So a click and a key that fell
//! in one slow frame have to come in batches of their own, or the key might act first.

use std::collections::VecDeque;

use miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase};

use super::layout::Layout;

const SETTLING_PASSES: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    Motion(f32, f32),
    Wheel(f32, f32),
    Button { button: MouseButton, x: f32, y: f32, is_down: bool },
    Key { key: KeyCode, modifiers: KeyMods, is_down: bool },
    Character(char, KeyMods),
    FocusLost,
}

#[derive(Default)]
pub struct Batches {
    batches: VecDeque<Vec<Input>>,
    layout: Option<Layout>,
}

impl Batches {
    /// `has_places` is whether the system names keys by their places.
    pub fn new(has_places: bool) -> Self {
        Self { layout: has_places.then(Layout::default), ..Self::default() }
    }

    pub fn pop(&mut self) -> Option<Vec<Input>> {
        let batch = self.batches.pop_front()?;
        let is_command = |input: &Input| matches!(input, Input::Key { modifiers, is_down: true, .. } if modifiers.ctrl || modifiers.logo);
        // The dialog that a command opens hears nothing until it has been measured and brought to the front.
        if batch.iter().any(is_command) {
            (0..SETTLING_PASSES).for_each(|_| self.batches.push_front(Vec::new()));
        }
        Some(batch)
    }

    #[cfg(target_os = "linux")]
    pub fn has_keys(&self) -> bool {
        self.batches.iter().flatten().any(|input| matches!(input, Input::Key { .. }))
    }

    fn push(&mut self, input: Input) {
        // Some systems report a key's character before the key, and some after.
        let is_typing = |input: &Input| matches!(input, Input::Key { is_down: true, .. } | Input::Character(..));
        let is_button = |input: &Input| matches!(input, Input::Button { .. });
        let Some(last) = self.batches.back_mut() else { return self.batches.push_back(vec![input]) };
        let acts = is_typing(&input) || is_button(&input);
        if last.last().is_some_and(is_button) || (acts && last.iter().any(is_typing)) {
            self.batches.push_back(vec![input]);
        } else {
            last.push(input);
        }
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

/// egui-miniquad does not know the keypad's Enter.
fn plain(key: KeyCode) -> KeyCode {
    if key == KeyCode::KpEnter { KeyCode::Enter } else { key }
}

/// Windows reports AltGr as Ctrl with Alt. A key with it types a character, and is no shortcut.
fn is_alt_gr(modifiers: KeyMods) -> bool {
    modifiers.ctrl && modifiers.alt
}

impl EventHandler for Batches {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.push(Input::Motion(x, y));
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.push(Input::Wheel(x, y));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.push(Input::Button { button, x, y, is_down: true });
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.push(Input::Button { button, x, y, is_down: false });
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, _repeat: bool) {
        let last = self.batches.back_mut().and_then(|batch| batch.last_mut());
        if let (Some(layout), Some(Input::Key { key, is_down: true, .. })) = (&mut self.layout, last) {
            *key = layout.press(*key, character);
        }
        self.push(Input::Character(character, KeyMods { ctrl: modifiers.ctrl && !is_alt_gr(modifiers), ..modifiers }));
    }

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, _repeat: bool) {
        let (key, modifiers) = (plain(key), after(key, true, modifiers));
        if !is_alt_gr(modifiers) {
            self.push(Input::Key { key, modifiers, is_down: true });
        }
    }

    fn key_up_event(&mut self, key: KeyCode, modifiers: KeyMods) {
        let key = self.layout.as_mut().map_or(key, |layout| layout.release(key));
        let key = plain(key);
        self.push(Input::Key { key, modifiers: after(key, false, modifiers), is_down: false });
    }

    /// macroquad has already made a mouse of it.
    fn touch_event(&mut self, _phase: TouchPhase, _id: u64, _x: f32, _y: f32) {}

    /// This is also how a loss of focus arrives.
    fn window_minimized_event(&mut self) {
        self.push(Input::FocusLost);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shortcut_goes_by_its_letter_on_german_french_and_russian_keyboards() {
        use KeyCode::*;
        let modifiers = KeyMods { ctrl: true, ..KeyMods::default() };
        for (place, typed, key) in [
            (Y, '\x1a', Z),
            (W, 'z', Z),
            (Semicolon, 'm', M),
            (M, ',', Unknown),
            (Z, 'я', Z),
            (Key1, '&', Key1),
            (Enter, '\n', Enter),
        ] {
            let mut batches = Batches::new(true);
            batches.key_down_event(place, modifiers, false);
            batches.char_event(typed, modifiers, false);
            batches.key_up_event(place, modifiers);
            let inputs = Vec::from(batches.batches).concat();
            assert_eq!([inputs[0], inputs[2]], [true, false].map(|is_down| Input::Key { key, modifiers, is_down }));
        }
    }

    #[test]
    fn alt_gr_types_its_character_and_presses_no_key() {
        let (mut batches, alt_gr) = (Batches::default(), KeyMods { ctrl: true, alt: true, ..KeyMods::default() });
        batches.key_down_event(KeyCode::Q, alt_gr, false);
        batches.char_event('@', alt_gr, false);
        assert_eq!(batches.batches, [[Input::Character('@', KeyMods { ctrl: false, ..alt_gr })]]);
    }
}
