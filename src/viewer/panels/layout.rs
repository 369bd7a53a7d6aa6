//! Keys by their letters. On Windows and macOS, miniquad names a key by its place on a US keyboard, and then sends
//! the character that it has in the user's layout.

use std::collections::HashMap;

use miniquad::KeyCode::{self, *};

const LETTERS: [KeyCode; 26] = [A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z];
/// The other places where some layout has a letter.
const MARKS: [KeyCode; 9] = [Apostrophe, Comma, Minus, Period, Slash, Semicolon, LeftBracket, RightBracket, Backslash];

/// The keys that are down under another name than that of their place.
#[derive(Default)]
pub struct Layout(HashMap<KeyCode, KeyCode>);

impl Layout {
    /// The name of the key at `place`, which has just typed `character`. In other scripts, a key keeps its place's.
    pub fn press(&mut self, place: KeyCode, character: char) -> KeyCode {
        let key = match character {
            _ if !LETTERS.contains(&place) && !MARKS.contains(&place) => place,
            // With Ctrl, a letter types its control character.
            '\x01'..='\x1a' | 'A'..='Z' | 'a'..='z' => LETTERS[character as usize % 32 - 1],
            '!'..='~' => Unknown,
            _ => place,
        };
        self.0.insert(place, key);
        key
    }

    pub fn release(&mut self, place: KeyCode) -> KeyCode {
        self.0.remove(&place).unwrap_or(place)
    }
}
