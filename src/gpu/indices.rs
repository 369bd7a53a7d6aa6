//! Index buffers. No pass has vertex data: a vertex shader gets all it needs from its index.

use miniquad::{BufferId, BufferSource, BufferType, BufferUsage, RenderingBackend};

use super::{Gpu, Room};

pub(crate) struct Indices {
    gpu: Gpu,
    pub(super) id: BufferId,
    _room: Room,
}

impl Indices {
    pub fn new(gpu: &Gpu, indices: &[u32]) -> Self {
        Self {
            _room: gpu.take_room(4 * indices.len() as u64),
            gpu: gpu.clone(),
            id: gpu.with(|context| buffer(context, indices)),
        }
    }
}

impl Drop for Indices {
    fn drop(&mut self) {
        self.gpu.with(|context| context.delete_buffer(self.id));
    }
}

pub(super) fn buffer(context: &mut dyn RenderingBackend, indices: &[u32]) -> BufferId {
    context.new_buffer(BufferType::IndexBuffer, BufferUsage::Immutable, BufferSource::slice(indices))
}
