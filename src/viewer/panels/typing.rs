//! Mends what is typed. egui-miniquad judges each character by the modifiers of the key before it, so the letter of a
//! shortcut gets through and the next one is lost.

use egui_macroquad::egui::{Context, Event};
use macroquad::input::utils;
use miniquad::{EventHandler, KeyMods};

pub struct Typing {
    subscriber: usize,
    typed: Vec<Event>,
}

impl Default for Typing {
    fn default() -> Self {
        Self { subscriber: utils::register_input_subscriber(), typed: Vec::new() }
    }
}

impl Typing {
    pub fn mend(&mut self, context: &Context) {
        utils::repeat_all_miniquad_input(self, self.subscriber);
        // Longer text was pasted.
        let is_typed = |event: &Event| matches!(event, Event::Text(text) if text.chars().count() == 1);
        context.input_mut(|input| {
            if !input.events.iter().filter(|event| is_typed(event)).eq(&self.typed) {
                input.events.retain(|event| !is_typed(event));
                input.events.splice(..0, self.typed.iter().cloned());
            }
        });
        self.typed.clear();
    }
}

impl EventHandler for Typing {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn char_event(&mut self, character: char, modifiers: KeyMods, _repeat: bool) {
        // Windows reports AltGr as Ctrl with Alt, and macOS gives function keys characters of private use.
        let is_shortcut = (modifiers.ctrl && !modifiers.alt) || modifiers.logo;
        if !is_shortcut && !character.is_control() && !('\u{e000}'..='\u{f8ff}').contains(&character) {
            self.typed.push(Event::Text(character.into()));
        }
    }
}
