//! Shapes a name into one or two rows of glyphs. Lengths are in ems.

use glam::Vec2;
use rustybuzz::{Direction, Face, UnicodeBuffer, ttf_parser::GlyphId};

use super::{crowd::Capsule, pen::Pen};
use crate::{Font, style::font::spells};

/// A longer name would fit nowhere.
const MAX_CHARS: usize = 120;
/// From one row to the next.
const LEADING: f32 = 1.08;
/// The breadth that one row needs.
const BAND: f32 = 1.15;

/// Which font, and which of its glyphs.
pub(super) type GlyphKey = (u16, u16);

#[derive(Clone, Debug)]
pub(super) struct Glyph {
    pub key: GlyphKey,
    /// Which letter it is part of, from the left, and where that letter's middle is when no room is added.
    letter: f32,
    middle: f32,
    /// From there, halfway up the row, to the glyph's origin. y points down.
    pub offset: Vec2,
}

/// A name broken at the space or after the hyphen that leaves its halves most alike, if it has one.
pub(super) fn halves(name: &str) -> Option<[&str; 2]> {
    let halves = name.match_indices([' ', '-']).take(MAX_CHARS).map(|(at, _)| name.split_at(at + 1));
    let halves = halves.map(|(upper, lower)| [upper.trim(), lower.trim()]);
    let letters = |halves: &[&str; 2]| halves.map(|half| half.chars().count());
    halves.filter(|it| letters(it).iter().all(|&count| count > 1)).min_by_key(|it| letters(it).into_iter().max())
}

/// From the middle of a row down to its baseline.
fn rise(capitals: bool) -> f32 {
    if capitals { 0.32 } else { 0.27 }
}

#[derive(Clone, Debug)]
pub(super) struct Text(Vec<Row>);

impl Text {
    pub fn new(name: &str, capitals: bool, fonts: &[Font]) -> Self {
        Self(vec![Row::new(name, capitals, fonts)])
    }

    /// In two rows, if it can be broken.
    pub fn broken(name: &str, capitals: bool, fonts: &[Font]) -> Option<Self> {
        Some(Self(halves(name)?.map(|half| Row::new(half, capitals, fonts)).into()))
    }

    pub fn rows(&self) -> usize {
        self.0.len()
    }

    /// The breadth of ground that it needs.
    pub fn band(&self) -> f32 {
        BAND + LEADING * (self.rows() - 1) as f32
    }

    /// Its length with `spacing` added in each gap, and its height.
    pub fn extent(&self, spacing: f32) -> Vec2 {
        let length = self.0.iter().map(|row| row.length(spacing)).fold(0.0, f32::max);
        Vec2::new(length, 1.0 + LEADING * (self.rows() - 1) as f32)
    }

    /// The spacing that makes it `length` long.
    pub fn spacing_for(&self, length: f32) -> f32 {
        self.0.iter().map(|row| (length - row.width) / row.gaps.max(1.0)).fold(f32::MAX, f32::min)
    }

    /// Each row, and how far below the middle it is.
    fn levels(&self) -> impl Iterator<Item = (&Row, f32)> {
        self.0
            .iter()
            .zip(0u8..)
            .map(|(row, place)| (row, (f32::from(place) - (self.rows() - 1) as f32 / 2.0) * LEADING))
    }

    /// How far below the middle each row stands.
    #[cfg(feature = "export")]
    pub fn baselines(&self, capitals: bool) -> impl Iterator<Item = f32> {
        self.levels().map(move |(_, y)| y + rise(capitals))
    }

    /// Gives each glyph, and the way from the middle of the text to that of its letter.
    #[inline]
    pub fn each_glyph(&self, spacing: f32, mut give: impl FnMut(&Glyph, Vec2)) {
        for (row, y) in self.levels() {
            let (spacing, half) = (if row.gaps > 0.0 { spacing } else { 0.0 }, row.length(spacing) / 2.0);
            for glyph in &row.glyphs {
                give(glyph, Vec2::new(glyph.middle + glyph.letter * spacing - half, y));
            }
        }
    }

    /// For each row with ink, the right end of a capsule that covers it, from the middle of the text, and its radius.
    pub fn row_ends(&self, spacing: f32) -> impl Iterator<Item = (Vec2, f32)> {
        self.levels().filter_map(move |(row, y)| {
            let [top, bottom] = row.ink?;
            let radius = (bottom - top) / 2.0;
            Some((Vec2::new((row.length(spacing) / 2.0 - 0.2 * radius).max(0.0), y + top + radius), radius))
        })
    }

    /// What it covers when written upright.
    pub fn upright_outline(&self, middle_px: Vec2, pen: Pen) -> impl Iterator<Item = Capsule> {
        self.row_ends(pen.spacing).map(move |(end, radius)| Capsule {
            ends: [end.with_x(-end.x), end].map(|end| middle_px + end * pen.size_px),
            radius: radius * pen.size_px,
        })
    }
}

#[derive(Clone, Debug, Default)]
struct Row {
    glyphs: Vec<Glyph>,
    width: f32,
    /// The top and the bottom of its ink, down from its middle.
    ink: Option<[f32; 2]>,
    /// In how many places room can be added: between all letters, or nowhere if they join.
    gaps: f32,
}

impl Row {
    /// Takes each character from the first of `fonts` that has it. One that none has is left out.
    fn new(name: &str, capitals: bool, fonts: &[Font]) -> Self {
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
            text.append(font as u16, &faces[font], buffer, rise(capitals));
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
                if let Some(ink) = face.glyph_bounding_box(GlyphId(info.glyph_id as u16)) {
                    let own = [ink.y_max, ink.y_min].map(|y| offset.y - f32::from(y) * ems);
                    self.ink = Some(self.ink.map_or(own, |[top, bottom]| [top.min(own[0]), bottom.max(own[1])]));
                }
                self.width += place.x_advance as f32 * ems;
            }
        }
    }

    /// Its length with `spacing` added in each gap.
    fn length(&self, spacing: f32) -> f32 {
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
