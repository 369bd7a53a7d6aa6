//! Shapes a name into a row of glyphs. Lengths are in ems.

use glam::Vec2;
use rustybuzz::{Direction, Face, UnicodeBuffer};

use crate::{Font, style::font::spells};

/// A longer name would fit nowhere.
const MAX_CHARS: usize = 120;

/// Which font, and which of its glyphs.
pub(super) type GlyphKey = (u16, u16);

#[derive(Debug)]
pub(super) struct Glyph {
    pub key: GlyphKey,
    /// Which letter it is part of, from the left, and where that letter's middle is when no room is added.
    pub letter: f32,
    pub middle: f32,
    /// From there, halfway up the row, to the glyph's origin. y points down.
    pub offset: Vec2,
}

#[derive(Debug, Default)]
pub(super) struct Text {
    pub glyphs: Vec<Glyph>,
    pub width: f32,
    /// In how many places room can be added: between all letters, or nowhere if they join.
    pub gaps: f32,
}

impl Text {
    /// Takes each character from the first of `fonts` that has it. One that none has is left out.
    pub fn new(name: &str, capitals: bool, fonts: &[Font]) -> Self {
        let faces: Vec<Face<'_>> = fonts.iter().filter_map(Font::face).collect();
        let name: String =
            name.split_whitespace().flat_map(|word| " ".chars().chain(word.chars())).skip(1).take(MAX_CHARS).collect();
        let mut runs: Vec<(usize, String)> = Vec::new();
        for character in if capitals { name.to_uppercase().chars().map(without_tonos).collect() } else { name }.chars()
        {
            let has_it = |font: &usize| spells(&faces[*font], character);
            let last = runs.last().map(|run| run.0).filter(|font| !character.is_alphabetic() && has_it(font));
            match (last.or_else(|| (0..faces.len()).find(has_it)), runs.last_mut()) {
                (Some(font), Some(run)) if run.0 == font => run.1.push(character),
                (Some(font), _) => runs.push((font, character.into())),
                (None, _) => {}
            }
        }
        let buffer = |(font, run): (usize, String)| {
            let mut buffer = UnicodeBuffer::new();
            buffer.push_str(&run);
            buffer.guess_segment_properties();
            (font, buffer)
        };
        let mut buffers: Vec<_> = runs.into_iter().map(buffer).collect();
        if buffers.first().is_some_and(|(_, buffer)| buffer.direction() == Direction::RightToLeft) {
            buffers.reverse();
        }
        let joins = name_joins(&buffers);
        let mut text = Self { gaps: -1.0, ..Self::default() };
        for (font, buffer) in buffers {
            text.append(font as u16, &faces[font], buffer, if capitals { 0.32 } else { 0.27 });
        }
        text.gaps = if joins { 0.0 } else { text.gaps.max(0.0) };
        text
    }

    fn append(&mut self, font: u16, face: &Face<'_>, buffer: UnicodeBuffer, rise: f32) {
        let (shaped, ems) = (rustybuzz::shape(face, &[], buffer), (face.units_per_em() as f32).recip());
        let glyphs: Vec<_> = shaped.glyph_infos().iter().zip(shaped.glyph_positions()).collect();
        for letter in glyphs.chunk_by(|a, b| a.0.cluster == b.0.cluster) {
            let middle = self.width + letter.iter().map(|(_, place)| place.x_advance as f32 * ems).sum::<f32>() / 2.0;
            self.gaps += 1.0;
            for (info, place) in letter {
                let offset =
                    Vec2::new(self.width - middle + place.x_offset as f32 * ems, rise - place.y_offset as f32 * ems);
                self.glyphs.push(Glyph { key: (font, info.glyph_id as u16), letter: self.gaps, middle, offset });
                self.width += place.x_advance as f32 * ems;
            }
        }
    }

    /// Its length with `spacing` added in each gap.
    pub fn length(&self, spacing: f32) -> f32 {
        self.width + self.gaps * spacing
    }
}

fn name_joins(runs: &[(usize, UnicodeBuffer)]) -> bool {
    use rustybuzz::script::{ARABIC, BENGALI, DEVANAGARI, GURMUKHI, MONGOLIAN, NKO, SYRIAC};
    runs.iter().any(|(_, run)| [ARABIC, BENGALI, DEVANAGARI, GURMUKHI, MONGOLIAN, NKO, SYRIAC].contains(&run.script()))
}

/// Greek that is all in capitals has no accents.
fn without_tonos(capital: char) -> char {
    "ΆΈΉΊΌΎΏ".chars().zip("ΑΕΗΙΟΥΩ".chars()).find(|pair| pair.0 == capital).map_or(capital, |pair| pair.1)
}
