//! The texture that holds each glyph that has been needed, packed in shelves.

use foldhash::HashMap;
use glam::{UVec2, Vec2};

use super::{sdf, text::GlyphKey};
use crate::{
    Font,
    gpu::{Gpu, Image},
};

const LEAST_SIDE: u32 = 1024;
const MOST_SIDE: u32 = 4096;
pub(super) const DOT: GlyphKey = (u16::MAX, 0);

#[derive(Clone, Copy)]
pub(super) struct Sprite {
    /// Texels from the glyph's origin to its top left corner.
    pub corner: Vec2,
    pub place: UVec2,
    pub size: UVec2,
}

pub(super) struct Atlas {
    pub image: Image,
    pub side: u32,
    /// Whether a glyph has been turned away for want of room.
    pub is_full: bool,
    sprites: HashMap<GlyphKey, Option<Sprite>>,
    pen: UVec2,
    next_shelf: u32,
}

impl Atlas {
    pub fn new(gpu: &Gpu) -> Self {
        Self::of_side(gpu, LEAST_SIDE)
    }

    fn of_side(gpu: &Gpu, side: u32) -> Self {
        let image = Image::new(gpu, side, &vec![0; (side * side) as usize]);
        Self { image, side, is_full: false, sprites: HashMap::default(), pen: UVec2::ZERO, next_shelf: 0 }
    }

    /// Starts afresh, and says whether that is with more room.
    pub fn grow(&mut self, gpu: &Gpu) -> bool {
        let side = (2 * self.side).min(MOST_SIDE).min(gpu.max_side());
        std::mem::replace(self, Self::of_side(gpu, side)).side < side
    }

    pub fn sprite(&mut self, key: GlyphKey, fonts: &[Font]) -> Option<Sprite> {
        if let Some(&known) = self.sprites.get(&key) {
            return known;
        }
        let field =
            if key == DOT { sdf::of_dot() } else { sdf::of_glyph(&fonts.get(usize::from(key.0))?.face()?, key.1) };
        let sprite = field.and_then(|field| {
            if self.pen.x + field.size.x > self.side {
                self.pen = UVec2::new(0, self.next_shelf);
            }
            let place = self.pen;
            self.is_full |= place.y + field.size.y > self.side;
            (self.pen.x, self.next_shelf) = (place.x + field.size.x, self.next_shelf.max(place.y + field.size.y));
            (!self.is_full).then(|| self.image.write(place, field.size, &field.bytes))?;
            Some(Sprite { corner: field.corner, place, size: field.size })
        });
        self.sprites.insert(key, sprite);
        sprite
    }
}
