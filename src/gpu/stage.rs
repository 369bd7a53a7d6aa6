//! Records as they go to the GPU. miniquad's web loader can only upload bytes, so a shader has to join those.

use glam::UVec2;
use miniquad::TextureId;

use super::{Format, Gpu, Target, glsl::ROW_BITS};
use crate::Result;

pub(crate) type Record = [u32; 4];

pub(super) const ROW: usize = 1 << ROW_BITS;

/// What changes in every frame is read from here, which saves a pass. The rest is unpacked into a table.
pub(crate) struct Stage {
    gpu: Gpu,
    target: Target,
}

impl Stage {
    /// One with room for so many `records`.
    pub fn new(gpu: &Gpu, records: usize) -> Result<Self> {
        let mut target = Target::new(gpu, Format::Rgba8);
        target.resize(UVec2::new(ROW as u32, (4 * records).div_ceil(ROW) as u32))?;
        Ok(Self { gpu: gpu.clone(), target })
    }

    pub fn texture(&self) -> TextureId {
        self.target.texture()
    }

    /// Replaces the first records, and grows if it has to.
    pub fn set(&mut self, records: &[Record]) -> Result<()> {
        if 4 * records.len() > ROW * self.target.size().y as usize {
            *self = Self::new(&self.gpu, records.len().next_power_of_two())?;
        }
        self.write(records);
        Ok(())
    }

    /// The same, for records that fit.
    pub(super) fn write(&self, records: &[Record]) {
        let bytes: &[u8] = bytemuck::cast_slice(records);
        let (whole, rest) = bytes.split_at(bytes.len() / (4 * ROW) * (4 * ROW));
        let rows = (whole.len() / (4 * ROW)) as i32;
        for (y, width, height, bytes) in [(0, ROW, rows, whole), (rows, rest.len() / 4, 1, rest)] {
            if !bytes.is_empty() {
                self.gpu.with(|gl| gl.texture_update_part(self.texture(), 0, y, width as i32, height, bytes));
            }
        }
    }
}
