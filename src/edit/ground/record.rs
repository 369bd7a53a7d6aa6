//! What was drawn on a map, which its seed file keeps so that an update can draw it again.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::{Shapes, edit::Document, map::file::seed_file};

/// One stroke. It names shapes, which outlast the renaming and the merging of provinces.
#[derive(Serialize, Deserialize)]
pub(crate) struct Drawn {
    /// In seed space.
    pub rings: Vec<Vec<DVec2>>,
    /// The shapes that gave up ground, unless any might.
    pub from: Option<Vec<String>>,
    pub to: String,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Record {
    /// The [`fingerprint`] of the shapes before the first stroke.
    pub ground: u64,
    pub strokes: Vec<Drawn>,
}

/// FNV-1a over each name and seed. It is kept in files, so it must never change.
pub(crate) fn fingerprint(shapes: &Shapes) -> u64 {
    let words = shapes.iter().filter(|(_, seeds)| !seeds.is_empty()).flat_map(|(name, seeds)| {
        name.bytes().map(u32::from).chain(seeds.iter().flat_map(|seed| seed.to_array().map(f32::to_bits)))
    });
    words.fold(0xcbf2_9ce4_8422_2325, |hash, word| (hash ^ u64::from(word)).wrapping_mul(0x100_0000_01b3))
}

impl Record {
    /// That in the seed file of `document`. There is none if it is damaged.
    pub fn of(document: &Document) -> Option<Self> {
        let bytes = &document.parsed.drawn;
        if bytes.is_empty() { Some(Self::default()) } else { postcard::from_bytes(bytes).ok() }
    }

    /// `seed_file`, which has none, with this one.
    pub fn added_to(&self, mut seed_file: Vec<u8>) -> Vec<u8> {
        if !self.strokes.is_empty() {
            seed_file.extend([seed_file::DRAWN, &postcard::to_allocvec(self).unwrap_or_default()].concat());
        }
        seed_file
    }
}
