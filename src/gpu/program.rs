//! A compiled pair of shaders, and the draws that it can make.

use std::{marker::PhantomData, ops::Range};

use miniquad::{
    BlendFactor, BlendState, BlendValue, BufferId, BufferLayout, Comparison, Equation, Pipeline, PipelineParams,
    PrimitiveType, ShaderId, ShaderMeta, ShaderSource, TextureId, UniformBlockLayout, UniformsSource, VertexAttribute,
    VertexFormat, VertexStep, gl,
};

use super::{Deletion, Gpu, Indices, Instances, Surface, Uniform, glsl::Text};
use crate::{Error, Result};

const GL_MAX: u32 = 0x8008;

/// How what a program draws meets what is there.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Output {
    Replace,
    /// Premultiplied colour, over it.
    Blend,
    /// It replaces what has a greater depth.
    Nearest,
    /// The same, and it writes nothing but its depth.
    DepthOnly,
    /// Each channel keeps the greater value.
    Most,
}

#[derive(Clone, Copy)]
pub(crate) struct ProgramSpec {
    pub vertex: &'static str,
    pub fragment: &'static str,
    /// The samplers, in the order in which a draw gives their textures.
    pub samplers: &'static [&'static str],
    /// The attribute that holds an instance's numbers, if it is drawn with [`Instances`].
    pub instance: Option<&'static str>,
    pub primitive: PrimitiveType,
    pub output: Output,
}

pub(crate) struct Program<U> {
    gpu: Gpu,
    shader: ShaderId,
    pipeline: Pipeline,
    output: Output,
    uniforms: PhantomData<U>,
}

impl<U: Uniform> Program<U> {
    pub fn new(gpu: &Gpu, spec: ProgramSpec, defines: &[&str]) -> Result<Self> {
        let [vertex, fragment] = [spec.vertex, spec.fragment]
            .map(|name| Text::assemble(gpu.0.dialect, &gpu.0.sources.borrow(), name, defines));
        let (vertex, fragment) = (vertex?, fragment?);
        let mut uniforms = Vec::new();
        U::describe("", &mut uniforms);
        let images = spec.samplers.iter().map(|&name| name.to_owned()).collect();
        let meta = ShaderMeta { uniforms: UniformBlockLayout { uniforms }, images };
        let source = ShaderSource::Glsl { vertex: &vertex.code, fragment: &fragment.code };
        let shader = gpu.with(|context| context.new_shader(source, meta)).map_err(|error| {
            let in_vertex = matches!(
                error,
                miniquad::ShaderError::CompilationError { shader_type: miniquad::ShaderType::Vertex, .. }
            );
            let (name, text) = if in_vertex { (spec.vertex, &vertex) } else { (spec.fragment, &fragment) };
            Error::Shader { name: name.to_owned(), log: text.explain(&error.to_string()) }
        })?;

        let over =
            BlendState::new(Equation::Add, BlendFactor::One, BlendFactor::OneMinusValue(BlendValue::SourceAlpha));
        let color_blend = matches!(spec.output, Output::Blend | Output::Most).then_some(over);
        let depth_write = matches!(spec.output, Output::Nearest | Output::DepthOnly);
        let has_color = spec.output != Output::DepthOnly;
        let depth_test = if depth_write { Comparison::Less } else { Comparison::Always };
        let params = PipelineParams {
            primitive_type: spec.primitive,
            color_blend,
            depth_test,
            depth_write,
            color_write: (has_color, has_color, has_color, has_color),
            ..Default::default()
        };
        let layout = spec.instance.map(|_| BufferLayout { step_func: VertexStep::PerInstance, ..Default::default() });
        let attribute = spec.instance.map(|name| VertexAttribute::new(name, VertexFormat::Float4));
        let pipeline =
            gpu.with(|context| context.new_pipeline(layout.as_slice(), attribute.as_slice(), shader, params));
        gpu.0.compiled.set(gpu.0.compiled.get() + 1);
        Ok(Self { gpu: gpu.clone(), shader, pipeline, output: spec.output, uniforms: PhantomData })
    }

    /// Runs the fragment shader on every pixel of `surface`.
    pub fn cover(&self, surface: Surface, textures: &[TextureId], uniforms: &U) {
        self.submit(surface, textures, uniforms, (self.gpu.0.triangle, None), |context| context.draw(0, 3, 1));
    }

    /// Draws the vertices that `ranges` of `indices` name.
    pub fn draw(
        &self,
        surface: Surface,
        textures: &[TextureId],
        uniforms: &U,
        indices: &Indices,
        ranges: impl IntoIterator<Item = Range<usize>>,
    ) {
        self.submit(surface, textures, uniforms, (indices.id(), None), |context| {
            for range in ranges.into_iter().filter(|range| !range.is_empty()) {
                context.draw(range.start as i32, range.len() as i32, 1);
            }
        });
    }

    /// Draws all of `indices` once for each of `instances`.
    pub fn draw_each(
        &self,
        surface: Surface,
        textures: &[TextureId],
        uniforms: &U,
        indices: &Indices,
        instances: &Instances,
    ) {
        if instances.len() > 0 {
            self.submit(surface, textures, uniforms, (indices.id(), Some(instances.id())), |context| {
                context.draw(0, indices.len() as i32, instances.len() as i32);
            });
        }
    }

    fn submit(
        &self,
        surface: Surface,
        textures: &[TextureId],
        uniforms: &U,
        (indices, instances): (BufferId, Option<BufferId>),
        draw: impl FnOnce(&dyn miniquad::RenderingBackend),
    ) {
        // miniquad has no such blend, and believes that it has set one that adds.
        let blend_by = |equation: u32| {
            if self.output == Output::Most {
                // SAFETY: the context is current, and every version that we run on has this equation.
                unsafe { gl::glBlendEquationSeparate(equation, equation) };
            }
        };
        self.gpu.begin(surface, |context| {
            context.apply_pipeline(&self.pipeline);
            context.apply_viewport(surface.corner.x, surface.corner.y, surface.size.x as i32, surface.size.y as i32);
            context.apply_bindings_from_slice(instances.as_slice(), indices, textures);
            context.apply_uniforms(UniformsSource::table(uniforms));
            blend_by(GL_MAX);
            draw(context);
            blend_by(gl::GL_FUNC_ADD);
        });
    }
}

impl<U> Drop for Program<U> {
    fn drop(&mut self) {
        self.gpu.discard(Deletion::Program(self.pipeline, self.shader));
    }
}
