//! Accents that are typed before their letters. On X11 miniquad gives such a key no character, and the letter bare.
//!
//! A connection of its own hears the same presses, with what the layout makes of each.

use std::collections::VecDeque;

use anyhow::Result;
use unicode_normalization::UnicodeNormalization;
use x11rb::{
    connection::Connection,
    protocol::{
        Event,
        xproto::{ChangeWindowAttributesAux, ConnectionExt, EventMask, KeyButMask, KeyPressEvent},
    },
    rust_connection::RustConnection,
};

/// The keysyms from `dead_grave` on: the combining mark of each, and what it types before a space.
const FIRST_DEAD: u32 = 0xfe50;
const MARKS: &str = "\u{300}\u{301}\u{302}\u{303}\u{304}\u{306}\u{307}\u{308}\u{30a}\u{30b}\u{30c}\u{327}\u{328}\u{345}\u{3099}\u{309a}\u{323}\u{309}\u{31b}";
const ALONE: &str = "`'^~¯˘˙\"°˝ˇ¸˛";
/// Shift, Control and their kin, and the keys that choose a level.
const MODIFIERS: [std::ops::RangeInclusive<u32>; 3] = [0xffe1..=0xffee, 0xfe01..=0xfe13, 0xff7e..=0xff7f];

pub struct DeadKeys {
    x: RustConnection,
    /// The places in `MARKS` of the accents that wait for a letter.
    waiting: Vec<usize>,
    /// For each letter that followed accents and that miniquad has yet to report, those accents.
    typed: VecDeque<Vec<usize>>,
}

impl DeadKeys {
    pub fn new() -> Result<Self> {
        let (x, screen) = x11rb::connect(None)?;
        let window = super::x11::own_window(&x, screen)?;
        x.change_window_attributes(window, &ChangeWindowAttributesAux::new().event_mask(EventMask::KEY_PRESS))?
            .check()?;
        Ok(Self { x, waiting: Vec::new(), typed: VecDeque::new() })
    }

    fn keysym(&self, press: &KeyPressEvent) -> Result<u32> {
        let keysyms = self.x.get_keyboard_mapping(press.detail, 1)?.reply()?.keysyms;
        // A key lists two levels of each of two layouts, and then the first layout's two with AltGr.
        let is_second_layout = u16::from(press.state) >> 13 & 3 != 0;
        let pair = if press.state.contains(KeyButMask::MOD5) { 4 } else { 2 * usize::from(is_second_layout) };
        let places = [pair + usize::from(press.state.contains(KeyButMask::SHIFT)), pair, 0];
        Ok(places.into_iter().filter_map(|place| keysyms.get(place).copied()).find(|&keysym| keysym != 0).unwrap_or(0))
    }

    /// Takes in the presses that have come so far.
    pub fn listen(&mut self) -> Result<()> {
        self.x.get_input_focus()?.reply()?;
        while let Some(event) = self.x.poll_for_event()? {
            let Event::KeyPress(press) = event else { continue };
            match self.keysym(&press)? {
                dead if (FIRST_DEAD..FIRST_DEAD + MARKS.chars().count() as u32).contains(&dead) => {
                    self.waiting.push((dead - FIRST_DEAD) as usize);
                }
                keysym if MODIFIERS.iter().any(|range| range.contains(&keysym)) => {}
                // Escape, Backspace and the arrows give the accents up.
                0xfe00..=0xffff => self.waiting.clear(),
                _ => self.typed.extend(Some(std::mem::take(&mut self.waiting)).filter(|accents| !accents.is_empty())),
            }
        }
        Ok(())
    }

    /// What `letter` types, if it came after a key with no character.
    pub fn accented(&mut self, letter: char) -> String {
        let Some(accents) = self.typed.pop_front().filter(|_| !letter.is_control()) else { return letter.into() };
        let marked =
            String::from_iter([letter].into_iter().chain(accents.iter().filter_map(|&at| MARKS.chars().nth(at))).nfc());
        let alone = accents.iter().filter_map(|&at| ALONE.chars().nth(at));
        if marked.chars().count() == 1 { marked } else { alone.chain((letter != ' ').then_some(letter)).collect() }
    }
}
