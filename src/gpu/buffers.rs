//! Buffers. No pass has vertex data: a vertex shader gets all it needs from its index, and four numbers an instance.

use miniquad::{BufferId, BufferSource, BufferType, BufferUsage};

use super::{
    Deletion,
    device::{Gpu, Room},
};

struct Buffer {
    gpu: Gpu,
    id: BufferId,
    room: Room,
}

impl Drop for Buffer {
    fn drop(&mut self) {
        self.gpu.discard(Deletion::Buffer(self.id));
    }
}

pub(crate) struct Indices(Buffer);

impl Indices {
    pub fn new(gpu: &Gpu, indices: &[u32]) -> Self {
        let source = BufferSource::slice(indices);
        let id = gpu.with(|context| context.new_buffer(BufferType::IndexBuffer, BufferUsage::Immutable, source));
        Self(Buffer { room: gpu.take_room(4 * indices.len() as u64), gpu: gpu.clone(), id })
    }

    /// Six for each of `count` rectangles, which have four vertices each.
    pub fn of_quads(gpu: &Gpu, count: u32) -> Self {
        Self::new(gpu, &Vec::from_iter((0..count).flat_map(|quad| [0, 1, 2, 2, 1, 3].map(|corner| 4 * quad + corner))))
    }

    pub(super) fn id(&self) -> BufferId {
        self.0.id
    }

    pub(super) fn len(&self) -> usize {
        self.0.room.bytes as usize / 4
    }
}

/// What each instance of a draw is given.
pub(crate) struct Instances {
    buffer: Buffer,
    sent: Vec<[f32; 4]>,
}

impl Instances {
    pub fn new(gpu: &Gpu) -> Self {
        Self { buffer: Self::buffer(gpu, 256), sent: Vec::new() }
    }

    fn buffer(gpu: &Gpu, capacity: usize) -> Buffer {
        let source = BufferSource::empty::<[f32; 4]>(capacity);
        let id = gpu.with(|context| context.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, source));
        Buffer { room: gpu.take_room(16 * capacity as u64), gpu: gpu.clone(), id }
    }

    pub fn set(&mut self, instances: &[[f32; 4]]) {
        if self.sent == instances {
            return;
        }
        if 16 * instances.len() as u64 > self.buffer.room.bytes {
            self.buffer = Self::buffer(&self.buffer.gpu, instances.len().next_power_of_two());
        }
        instances.clone_into(&mut self.sent);
        self.buffer.gpu.with(|context| context.buffer_update(self.buffer.id, BufferSource::slice(instances)));
    }

    pub(super) fn id(&self) -> BufferId {
        self.buffer.id
    }

    pub fn len(&self) -> usize {
        self.sent.len()
    }
}
