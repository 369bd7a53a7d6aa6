//! The flood itself: passes between two render targets.
//!
//! A texel holds the offset from its centre to the nearest seed it has heard of, and that seed's label if the format
//! has room. Each pass lets it hear from eight texels a step away.

use glam::{IVec2, UVec2};
use miniquad::TextureId;

use crate::{
    Result,
    gpu::{Format, Gpu, Output, Program, Surface, Target, uniforms},
    shaders,
};

uniforms! {
    struct Jump { u_last: IVec2, u_step: i32, u_unit: i32, u_none: i32, u_reach_squared: f32 }
    struct Fill { u_value: [i32; 4] }
}

/// How a field spells its offsets.
#[derive(Clone, Copy)]
pub(crate) struct Encoding {
    pub format: Format,
    /// What one texel measures.
    pub unit: i32,
    /// Both parts of the offset where there is no seed: so far that any real seed is nearer.
    pub none: i32,
}

impl Encoding {
    /// Offsets alone, as far as `none / 2 / unit` texels.
    pub const fn short(unit: i32) -> Self {
        Self { format: Format::Rg16I, unit, none: i16::MAX as i32 }
    }

    /// Offsets of any length, with labels.
    pub const fn labelled(unit: i32) -> Self {
        Self { format: Format::Rgba32I, unit, none: 1 << 30 }
    }
}

/// A field and its twin, which take turns to be read and written.
pub(crate) struct Field {
    pub encoding: Encoding,
    targets: [Target; 2],
}

impl Field {
    pub fn new(gpu: &Gpu, encoding: Encoding) -> Self {
        Self { encoding, targets: [(); 2].map(|()| Target::new(gpu, encoding.format)) }
    }

    pub fn resize(&mut self, size: UVec2) -> Result<()> {
        self.targets.iter_mut().try_for_each(|target| target.resize(size))
    }

    pub fn size(&self) -> UVec2 {
        self.targets[0].size()
    }

    /// Where to draw the seeds.
    pub fn surface(&self) -> Surface {
        self.targets[0].surface()
    }

    /// Runs a pass that reads the field from the given texture and writes it anew to the given surface.
    pub fn rewrite(&mut self, pass: impl FnOnce(TextureId, Surface)) {
        pass(self.texture(), self.targets[1].surface());
        self.targets.swap(0, 1);
    }

    pub fn texture(&self) -> TextureId {
        self.targets[0].texture()
    }
}

pub(crate) struct Flooder {
    jump: Program<Jump>,
    fill: Program<Fill>,
}

impl Flooder {
    pub fn new(gpu: &Gpu, defines: &[&str]) -> Result<Self> {
        Ok(Self {
            jump: Program::new(gpu, shaders::cover("flood.frag", &["u_field"], Output::Replace), defines)?,
            fill: Program::new(gpu, shaders::cover("fill.frag", &[], Output::Replace), &[])?,
        })
    }

    /// Leaves `field` with no seeds.
    pub fn clear(&self, field: &Field) {
        let none = field.encoding.none;
        self.fill.cover(field.surface(), &[], &Fill { u_value: [none, none, 0, 0] });
    }

    /// Runs one pass for each of `steps`.
    pub fn flood(&self, field: &mut Field, steps: impl IntoIterator<Item = u32>) {
        self.flood_from(field.texture(), field, steps);
    }

    /// The same, with the first pass reading `seeds` in place of `field`.
    pub fn flood_from(&self, mut seeds: TextureId, field: &mut Field, steps: impl IntoIterator<Item = u32>) {
        let Encoding { unit, none, .. } = field.encoding;
        for step in steps {
            let uniforms = Jump {
                u_last: field.size().as_ivec2() - 1,
                u_step: step as i32,
                u_unit: unit,
                u_none: none,
                u_reach_squared: (none as f32 / 2.0).powi(2),
            };
            field.rewrite(|_, to| self.jump.cover(to, &[seeds], &uniforms));
            seeds = field.texture();
        }
    }
}

/// The halving steps that carry a seed `reach` texels along each axis.
pub(crate) fn halving(reach: u32) -> impl Iterator<Item = u32> + Clone {
    (0..u32::BITS - reach.leading_zeros()).rev().map(|power| 1 << power)
}
