//! miniquad render targets, with the integer formats that miniquad does not name.

use glam::{IVec2, UVec2};
use miniquad::{FilterMode, RawId, RenderPass, TextureId, TextureParams, gl};

use super::{
    Deletion, Surface,
    device::{Gpu, Room},
};
use crate::{Error, Result};

/// Integer formats can be drawn to everywhere, WebGL 2 included, and are never filtered or dithered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Format {
    Rgba8,
    #[cfg(feature = "bench")]
    R32I,
    R32U,
    Rg16I,
    Rgba32I,
    Rg32U,
    Rgba32U,
    Depth,
}

impl Format {
    fn bytes(self) -> u64 {
        match self {
            Self::Rg32U => 8,
            Self::Rgba32I | Self::Rgba32U => 16,
            _ => 4,
        }
    }

    /// GL's internal format, channels and type, where they are not miniquad's default.
    fn raw(self) -> Option<(u32, u32, u32)> {
        match self {
            Self::Rgba8 => None,
            #[cfg(feature = "bench")]
            Self::R32I => Some((gl::GL_R32I, gl::GL_RED_INTEGER, gl::GL_INT)),
            Self::Depth => Some((gl::GL_DEPTH_COMPONENT24, gl::GL_DEPTH_COMPONENT, gl::GL_UNSIGNED_INT)),
            Self::R32U => Some((gl::GL_R32UI, gl::GL_RED_INTEGER, gl::GL_UNSIGNED_INT)),
            Self::Rg16I => Some((gl::GL_RG16I, gl::GL_RG_INTEGER, gl::GL_SHORT)),
            Self::Rgba32I => Some((gl::GL_RGBA32I, gl::GL_RGBA_INTEGER, gl::GL_INT)),
            Self::Rg32U => Some((gl::GL_RG32UI, gl::GL_RG_INTEGER, gl::GL_UNSIGNED_INT)),
            Self::Rgba32U => Some((gl::GL_RGBA32UI, gl::GL_RGBA_INTEGER, gl::GL_UNSIGNED_INT)),
        }
    }
}

pub(crate) struct Target {
    gpu: Gpu,
    size: UVec2,
    /// One for each of a shader's outputs, and then the depth buffer if it has one.
    textures: [Option<(TextureId, Format)>; 3],
    pass: RenderPass,
    framebuffer: u32,
    _room: Room,
}

impl Target {
    /// A target of one texel.
    pub fn new(gpu: &Gpu, format: Format) -> Self {
        Self::of(gpu, [format])
    }

    /// One with a texture of each of up to three `formats`. The last may be for depths.
    pub fn of<const N: usize>(gpu: &Gpu, formats: [Format; N]) -> Self {
        let nearest = FilterMode::Nearest;
        let params =
            TextureParams { width: 1, height: 1, min_filter: nearest, mag_filter: nearest, ..Default::default() };
        let ids = formats.map(|_| gpu.with(|context| context.new_render_texture(params)));
        let textures = std::array::from_fn(|place| Some((*ids.get(place)?, formats[place])));
        textures.iter().flatten().for_each(|&(texture, format)| allocate(gpu, texture, format, UVec2::ONE));
        let (colors, depth) = ids.split_at(N - usize::from(formats.ends_with(&[Format::Depth])));
        let pass = gpu.with(|context| context.new_render_pass_mrt(colors, None, depth.first().copied()));
        let mut name = 0;
        // SAFETY: the context is current, and this query writes one integer.
        gpu.begin(Surface::of(pass, UVec2::ONE), |_| unsafe {
            gl::glGetIntegerv(gl::GL_FRAMEBUFFER_BINDING, &raw mut name)
        });
        let (gpu, _room, framebuffer) = (gpu.clone(), gpu.take_room(0), name as u32);
        Self { gpu, size: UVec2::ONE, textures, pass, framebuffer, _room }
    }

    /// An `Rgba8` target that shaders read between its texels.
    pub fn smooth(gpu: &Gpu) -> Self {
        let target = Self::new(gpu, Format::Rgba8);
        gpu.with(|context| {
            context.texture_set_filter(target.texture(), FilterMode::Linear, miniquad::MipmapFilterMode::None)
        });
        target
    }

    /// Changes the size, if it differs. The contents are then undefined.
    pub fn resize(&mut self, size: UVec2) -> Result<()> {
        let (size, most) = (size.max(UVec2::ONE), self.gpu.max_side());
        if size.max_element() > most {
            return Err(Error::Gl(format!(
                "this needs a texture of {}x{}, and the GPU's limit is {most} a side",
                size.x, size.y
            )));
        }
        if size != self.size {
            let texel = self.textures.iter().flatten().map(|(_, format)| format.bytes()).sum::<u64>();
            (self.size, self._room) = (size, self.gpu.take_room(u64::from(size.x) * u64::from(size.y) * texel));
            self.textures.iter().flatten().for_each(|&(texture, format)| allocate(&self.gpu, texture, format, size));
        }
        Ok(())
    }

    pub fn size(&self) -> UVec2 {
        self.size
    }

    pub fn texture(&self) -> TextureId {
        self.texture_at(0)
    }

    /// That of the format at `place`. Shaders read a depth as a number from 0 to 1.
    pub fn texture_at(&self, place: usize) -> TextureId {
        self.textures[place].map_or_else(|| unreachable!("a target has no texture {place}"), |(texture, _)| texture)
    }

    pub fn surface(&self) -> Surface {
        Surface { framebuffer: Some(self.framebuffer), ..Surface::of(self.pass, self.size) }
    }

    /// Replaces all the texels of an `Rgba8` target.
    pub fn write(&mut self, texels: &[[u8; 4]]) {
        self.gpu.with(|context| context.texture_update(self.texture(), texels.as_flattened()));
    }

    /// The texels of an `Rgba8` target, from its first row. It waits for the GPU.
    pub fn read(&self) -> Vec<[u8; 4]> {
        let mut texels = vec![[0; 4]; self.size.x as usize * self.size.y as usize];
        self.gpu.with(|context| context.texture_read_pixels(self.texture(), bytemuck::cast_slice_mut(&mut texels)));
        texels
    }
}

fn allocate(gpu: &Gpu, texture: TextureId, format: Format, size: UVec2) {
    gpu.with(|context| {
        context.texture_resize(texture, size.x, size.y, None);
        let Some((internal, channels, kind)) = format.raw() else { return };
        // This empties miniquad's cache of bindings, which is then true again once nothing is bound.
        context.commit_frame();
        // SAFETY: the texture is alive, and a null pointer allocates without reading.
        unsafe {
            #[allow(irrefutable_let_patterns, reason = "Apple's targets also have Metal ids")]
            let RawId::OpenGl(name) = context.texture_raw_id(texture) else { return };
            let IVec2 { x, y } = size.as_ivec2();
            gl::glBindTexture(gl::GL_TEXTURE_2D, name);
            gl::glTexImage2D(gl::GL_TEXTURE_2D, 0, internal as i32, x, y, 0, channels, kind, std::ptr::null());
            gl::glBindTexture(gl::GL_TEXTURE_2D, 0);
        }
    });
}

impl Drop for Target {
    fn drop(&mut self) {
        self.gpu.discard(Deletion::Pass(self.pass));
    }
}
