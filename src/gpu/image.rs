//! Textures of bytes, which shaders read smoothly.

use glam::UVec2;
use miniquad::{MipmapFilterMode, TextureAccess, TextureFormat, TextureId, TextureParams, TextureSource, TextureWrap};

use super::{
    Deletion,
    device::{Gpu, Room},
};

pub(crate) struct Image {
    gpu: Gpu,
    texture: TextureId,
    _room: Room,
}

impl Image {
    /// One of a byte a texel, which shaders read as alpha. `bytes` are those of a square of `side`.
    pub fn new(gpu: &Gpu, side: u32, bytes: &[u8]) -> Self {
        let params = TextureParams { width: side, height: side, format: TextureFormat::Alpha, ..Default::default() };
        let texture =
            gpu.with(|context| context.new_texture(TextureAccess::Static, TextureSource::Bytes(bytes), params));
        Self { _room: gpu.take_room(u64::from(side * side)), gpu: gpu.clone(), texture }
    }

    /// A blank one with mipmaps, of four `bytes` a texel or of one. It `repeats` across and down, or not.
    pub fn with_mipmaps(gpu: &Gpu, size: UVec2, bytes: u32, repeats: [bool; 2]) -> Self {
        let params = TextureParams {
            width: size.x,
            height: size.y,
            format: if bytes == 1 { TextureFormat::Alpha } else { TextureFormat::RGBA8 },
            mipmap_filter: MipmapFilterMode::Linear,
            ..Default::default()
        };
        let [across, down] = repeats.map(|repeats| if repeats { TextureWrap::Repeat } else { TextureWrap::Clamp });
        let texture = gpu.with(|context| {
            let texture = context.new_texture(TextureAccess::Static, TextureSource::Empty, params);
            context.texture_set_wrap(texture, across, down);
            texture
        });
        let room = gpu.take_room(u64::from(size.x) * u64::from(size.y) * u64::from(bytes) * 4 / 3);
        Self { _room: room, gpu: gpu.clone(), texture }
    }

    pub fn texture(&self) -> TextureId {
        self.texture
    }

    pub fn write(&self, corner: UVec2, size: UVec2, bytes: &[u8]) {
        let (corner, size) = (corner.as_ivec2(), size.as_ivec2());
        self.gpu.with(|context| context.texture_update_part(self.texture, corner.x, corner.y, size.x, size.y, bytes));
    }

    pub fn renew_mipmaps(&self) {
        self.gpu.with(|context| context.texture_generate_mipmaps(self.texture));
    }
}

impl Drop for Image {
    fn drop(&mut self) {
        self.gpu.discard(Deletion::Texture(self.texture));
    }
}
