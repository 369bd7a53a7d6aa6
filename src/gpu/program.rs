//! A compiled pair of shaders, and the draws that it can make.

use std::{marker::PhantomData, ops::Range};

use miniquad::{
    BlendFactor, BlendState, BlendValue, BufferId, Comparison, Equation, PassAction, Pipeline, PipelineParams,
    PrimitiveType, ShaderId, ShaderMeta, ShaderSource, TextureId, UniformBlockLayout, UniformsSource,
};

use super::{Gpu, Indices, Surface, Uniform, shaders};
use crate::{Error, Result};

/// How what a program draws meets what is there.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Output {
    Replace,
    /// Premultiplied colour, over it.
    Blend,
    /// It replaces, and sets the depth: to 1 where a later program is to draw, and to 0 elsewhere.
    Stencil,
    /// It replaces where the depth is 1. The GPU runs it for no other pixel.
    Stencilled,
}

#[derive(Clone, Copy)]
pub(crate) struct ProgramSpec {
    pub vertex: &'static str,
    pub fragment: &'static str,
    /// The samplers, in the order in which a draw gives their textures.
    pub samplers: &'static [&'static str],
    pub primitive: PrimitiveType,
    pub output: Output,
}

impl ProgramSpec {
    /// A program that runs `fragment` once for each pixel of its surface.
    pub const fn cover(fragment: &'static str, samplers: &'static [&'static str], output: Output) -> Self {
        Self { vertex: "cover.vert", fragment, samplers, primitive: PrimitiveType::Triangles, output }
    }
}

pub(crate) struct Program<U> {
    gpu: Gpu,
    shader: ShaderId,
    pipeline: Pipeline,
    uniforms: PhantomData<U>,
}

impl<U: Uniform> Program<U> {
    pub fn new(gpu: &Gpu, spec: ProgramSpec, defines: &[&str]) -> Result<Self> {
        let [vertex, fragment] = [spec.vertex, spec.fragment].map(|name| shaders::Text::assemble(gpu, name, defines));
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
        let color_blend = (spec.output == Output::Blend).then_some(over);
        let depth_test = if spec.output == Output::Stencilled { Comparison::Less } else { Comparison::Always };
        let depth_write = matches!(spec.output, Output::Stencil | Output::Stencilled);
        let params = PipelineParams {
            primitive_type: spec.primitive,
            color_blend,
            depth_test,
            depth_write,
            ..Default::default()
        };
        let pipeline = gpu.with(|context| context.new_pipeline(&[], &[], shader, params));
        Ok(Self { gpu: gpu.clone(), shader, pipeline, uniforms: PhantomData })
    }

    /// Runs the fragment shader on every pixel of `surface`.
    pub fn cover(&self, surface: Surface, textures: &[TextureId], uniforms: &U) {
        self.submit(surface, textures, uniforms, self.gpu.0.triangle, std::iter::once(0..3));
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
        self.submit(surface, textures, uniforms, indices.id, ranges);
    }

    fn submit(
        &self,
        surface: Surface,
        textures: &[TextureId],
        uniforms: &U,
        indices: BufferId,
        ranges: impl IntoIterator<Item = Range<usize>>,
    ) {
        self.gpu.with(|context| {
            context.begin_pass(surface.pass, PassAction::Nothing);
            context.apply_pipeline(&self.pipeline);
            context.apply_viewport(surface.corner.x, surface.corner.y, surface.size.x as i32, surface.size.y as i32);
            context.apply_bindings_from_slice(&[], indices, textures);
            context.apply_uniforms(UniformsSource::table(uniforms));
            for range in ranges.into_iter().filter(|range| !range.is_empty()) {
                context.draw(range.start as i32, range.len() as i32, 1);
            }
            if !self.gpu.0.is_in_batch.get() {
                context.end_render_pass();
            }
        });
    }
}

impl<U> Drop for Program<U> {
    fn drop(&mut self) {
        self.gpu.with(|context| {
            context.delete_pipeline(self.pipeline);
            context.delete_shader(self.shader);
        });
    }
}
