//! GL objects that have been dropped. Windows destroys the context before a game's values, so a `drop` makes no GL call.

use miniquad::{BufferId, Pipeline, RenderPass, RenderingBackend, ShaderId, TextureId};

pub(crate) enum Deletion {
    Buffer(BufferId),
    Texture(TextureId),
    /// With its textures.
    Pass(RenderPass),
    Program(Pipeline, ShaderId),
}

impl Deletion {
    pub fn run(&self, context: &mut dyn RenderingBackend) {
        // GL may give a name to the next object made, which miniquad's cache would take for bound. This empties it.
        context.commit_frame();
        match *self {
            Self::Buffer(buffer) => context.delete_buffer(buffer),
            Self::Texture(texture) => context.delete_texture(texture),
            Self::Pass(pass) => {
                // In a batch, it may still be open.
                context.end_render_pass();
                context.delete_render_pass(pass);
            }
            Self::Program(pipeline, shader) => {
                context.delete_pipeline(pipeline);
                context.delete_shader(shader);
            }
        }
    }
}
