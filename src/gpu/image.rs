//! Textures of one byte a texel, which shaders read smoothly, as alpha, and which repeat.

use glam::UVec2;
use miniquad::{TextureAccess, TextureFormat, TextureId, TextureParams, TextureSource, TextureWrap};

use super::device::{Gpu, Room};

pub(crate) struct Image {
    gpu: Gpu,
    texture: TextureId,
    _room: Room,
}

impl Image {
    /// `bytes` are those of a square of `side`.
    pub fn new(gpu: &Gpu, side: u32, bytes: &[u8]) -> Self {
        let (format, wrap) = (TextureFormat::Alpha, TextureWrap::Repeat);
        let params = TextureParams { width: side, height: side, format, wrap, ..Default::default() };
        let texture =
            gpu.with(|context| context.new_texture(TextureAccess::Static, TextureSource::Bytes(bytes), params));
        Self { _room: gpu.take_room(u64::from(side * side)), gpu: gpu.clone(), texture }
    }

    pub fn texture(&self) -> TextureId {
        self.texture
    }

    pub fn write(&mut self, corner: UVec2, size: UVec2, bytes: &[u8]) {
        let (corner, size) = (corner.as_ivec2(), size.as_ivec2());
        self.gpu.with(|context| context.texture_update_part(self.texture, corner.x, corner.y, size.x, size.y, bytes));
    }
}

impl Drop for Image {
    fn drop(&mut self) {
        self.gpu.with(|context| {
            // As for a target.
            context.commit_frame();
            context.delete_texture(self.texture);
        });
    }
}
