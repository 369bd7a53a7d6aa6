//! Jump flooding on the GPU for anything else that a game needs, on the renderer's own shaders. It knows no map.
//!
//! A [`Flood`] takes points or a mask, and finds each pixel's nearest seed and its distance. Draw those into a render
//! target for a material, or read them back.
//!
//! ```
//! use marchland::{Gpu, flood::Flood, glam::{uvec2, vec2}};
//!
//! // In a window: `Flood::new()`.
//! let mut flood = Flood::with_gpu(&Gpu::headless()?)?;
//! flood.points(uvec2(4, 1), [vec2(0.5, 0.5), vec2(3.5, 0.5)])?;
//! assert_eq!(flood.labels()?, [Some(0), Some(0), Some(1), Some(1)]);
//! assert_eq!(flood.distances()?, [0.0, 1.0, 1.0, 0.0]);
//! # Ok::<(), marchland::Error>(())
//! ```

pub(crate) mod passes;
mod points;
mod schedule;

use glam::UVec2;
use macroquad::texture::{RenderTarget, Texture2D};
use miniquad::TextureId;

use self::{
    passes::{Encoding, Field, Flooder},
    points::Points,
};
pub use self::{points::Seed, schedule::Schedule};
use crate::{
    Error, Result,
    gpu::{Format, Gpu, Output, Program, Surface, Target, uniforms},
    shaders,
};

/// GLSL, for any version from 100 on, that decodes the texels of a [`Product`]. Sample it with the nearest filter.
#[doc = concat!("```glsl\n", include_str!("../../shaders/flood/decode.glsl"), "```")]
pub const GLSL: &str = include_str!("../../shaders/flood/decode.glsl");

/// What the longer side of a field measures in its offsets.
const SIDE_UNITS: u32 = 1 << 26;
/// The farthest distance that a product can hold.
const MOST_PX: f32 = 32_767.0;

uniforms! {
    struct MaskUniforms { u_by_alpha: i32, u_at_edges: i32, u_unit: i32, u_none: i32 }
    struct ResolveUniforms {
        u_by_alpha: i32,
        u_unit: i32,
        u_is_signed: i32,
        u_reach_px: f32,
        u_product: i32,
        u_grow_px: f32,
    }
}

/// A shape: the pixels that are at least half covered.
#[derive(Clone, Copy, Debug)]
pub enum Mask<'a> {
    /// What is opaque in a texture.
    Alpha(&'a Texture2D),
    /// What is both white and opaque in a texture.
    White(&'a Texture2D),
    /// A size, and a byte of coverage for each pixel, row after row.
    Bytes(UVec2, &'a [u8]),
}

/// What to make of a flood, as a texture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Product {
    /// Each pixel's nearest seed, for `flood_label` in [`GLSL`].
    Labels,
    /// The distance to it, to 1/256 of a pixel, for `flood_distance`.
    Distances,
    /// White, and opaque within this many pixels of the seeds or the shape, with an antialiased edge.
    Dilated(f32),
    /// White, and opaque where it is at least this many pixels inside the shape of a signed flood.
    Eroded(f32),
}

/// Floods, and keeps the last result on the GPU. It takes 32 bytes of GPU memory a pixel.
pub struct Flood {
    /// The passes that the next flood runs.
    pub schedule: Schedule,
    /// How many pixels the next flood has to reach. That drops its long passes, and pixels beyond get no seed.
    pub reach: Option<f32>,
    gpu: Gpu,
    flooders: [Flooder; 2],
    field: Field,
    points: Points,
    seed_mask: Program<MaskUniforms>,
    resolve: Program<ResolveUniforms>,
    /// What [`Mask::Bytes`] is uploaded to, and the texture of the last mask, which a signed field reads its sign from.
    uploaded: Target,
    mask: Option<Texture2D>,
    last: ResolveUniforms,
}

impl Flood {
    /// For macroquad's window. It must be made in macroquad's main loop.
    ///
    /// # Errors
    /// Says what is needed if OpenGL is too old.
    pub fn new() -> Result<Self> {
        Self::with_gpu(&Gpu::macroquad()?)
    }

    /// For any context, such as one with no window.
    ///
    /// # Errors
    /// Gives the driver's messages if it refuses a shader.
    pub fn with_gpu(gpu: &Gpu) -> Result<Self> {
        let mut flood = Self {
            schedule: Schedule::default(),
            reach: None,
            gpu: gpu.clone(),
            flooders: [Flooder::new(gpu, &["TIES", "WEIGHTS"])?, Flooder::new(gpu, &["TIES"])?],
            field: Field::new(gpu, Encoding::labelled(1)),
            points: Points::new(gpu)?,
            seed_mask: Program::new(gpu, shaders::cover("flood/seed_mask.frag", &["u_mask"], Output::Replace), &[])?,
            resolve: Program::new(
                gpu,
                shaders::cover("flood/resolve.frag", &["u_field", "u_mask"], Output::Replace),
                &[],
            )?,
            uploaded: Target::new(gpu, Format::Rgba8),
            mask: None,
            last: bytemuck::Zeroable::zeroed(),
        };
        flood.points(UVec2::ONE, None::<Seed>)?;
        Ok(flood)
    }

    /// The size of the last flood.
    pub fn size(&self) -> UVec2 {
        self.field.size()
    }

    /// Floods a field of `size` pixels from `seeds`, each labelled with its place among them. Of two that are equally
    /// near, the earlier wins.
    ///
    /// # Errors
    /// Refuses a size that is zero or too large for the GPU, and a seed that is not finite or is very far off.
    pub fn points(&mut self, size: UVec2, seeds: impl IntoIterator<Item = impl Into<Seed>>) -> Result<()> {
        self.begin(size)?;
        self.flooders[0].clear(&self.field);
        let mut widest = 0.0_f32;
        self.points.draw(
            &self.field,
            seeds.into_iter().map(Into::into).inspect(|seed: &Seed| widest = widest.max(seed.radius)),
        )?;
        self.run(usize::from(widest == 0.0));
        Ok(())
    }

    /// Floods from every pixel of a shape. A label is the nearest such pixel's place, counted row after row.
    ///
    /// # Errors
    /// Refuses a mask that is empty or too large for the GPU, or whose bytes are not of its size.
    pub fn mask(&mut self, mask: Mask<'_>) -> Result<()> {
        self.seed_from(mask, false)
    }

    /// Floods from a shape's edge, which its antialiasing places to a fraction of a pixel. Distances are negative
    /// inside it, and a label is the place of a pixel at the edge. The mask's border is no edge. A texture has to stay
    /// as it is until the products have been taken.
    ///
    /// # Errors
    /// As for [`Flood::mask`].
    pub fn signed(&mut self, mask: Mask<'_>) -> Result<()> {
        self.seed_from(mask, true)
    }

    fn begin(&mut self, size: UVec2) -> Result<()> {
        if size.min_element() == 0 || self.reach.is_some_and(|reach| reach.is_nan() || reach < 0.0) {
            return Err(Error::Argument(format!(
                "a flood of {}x{} with a reach of {:?} covers nothing",
                size.x, size.y, self.reach
            )));
        }
        self.gpu.flush();
        self.field.resize(size)?;
        self.field.encoding.unit = (SIDE_UNITS / size.max_element().next_power_of_two()) as i32;
        let u_reach_px = self.reach.map_or(MOST_PX, |reach| reach.min(MOST_PX));
        (self.mask, self.last) =
            (None, ResolveUniforms { u_unit: self.field.encoding.unit, u_reach_px, ..bytemuck::Zeroable::zeroed() });
        Ok(())
    }

    fn seed_from(&mut self, mask: Mask<'_>, is_signed: bool) -> Result<()> {
        match mask {
            Mask::Alpha(texture) | Mask::White(texture) => {
                self.begin(texture.size().as_uvec2())?;
                self.mask = Some(texture.clone());
            }
            Mask::Bytes(size, bytes) if bytes.len() as u64 == u64::from(size.x) * u64::from(size.y) => {
                self.begin(size)?;
                self.uploaded.resize(size)?;
                self.uploaded.write(&Vec::from_iter(bytes.iter().map(|&byte| [byte; 4])));
            }
            Mask::Bytes(size, bytes) => {
                return Err(Error::Argument(format!(
                    "a mask of {}x{} cannot have {} bytes",
                    size.x,
                    size.y,
                    bytes.len()
                )));
            }
        }
        (self.last.u_by_alpha, self.last.u_is_signed) =
            (i32::from(!matches!(mask, Mask::White(_))), i32::from(is_signed));
        let Encoding { unit: u_unit, none: u_none, .. } = self.field.encoding;
        let uniforms =
            MaskUniforms { u_by_alpha: self.last.u_by_alpha, u_at_edges: self.last.u_is_signed, u_unit, u_none };
        self.seed_mask.cover(self.field.surface(), &[self.mask_texture()], &uniforms);
        self.run(1);
        Ok(())
    }

    fn mask_texture(&self) -> TextureId {
        self.mask.as_ref().map_or(self.uploaded.texture(), Texture2D::raw_miniquad_id)
    }

    fn run(&mut self, flooder: usize) {
        let reach = (self.last.u_reach_px.ceil() as u32 + 1).min(self.size().max_element() - 1);
        self.flooders[flooder].flood(&mut self.field, self.schedule.steps(reach));
    }

    fn resolve(&self, surface: Surface, product: Product) {
        let (u_product, u_grow_px) = match product {
            Product::Labels => (0, 0.0),
            Product::Distances => (1, 0.0),
            Product::Dilated(px) => (2, px),
            Product::Eroded(px) => (2, -px),
        };
        self.resolve.cover(
            surface,
            &[self.field.texture(), self.mask_texture()],
            &ResolveUniforms { u_product, u_grow_px, ..self.last },
        );
    }

    /// Fills `target` with a product of the last flood, without leaving the GPU.
    ///
    /// # Errors
    /// Refuses a target of another size.
    pub fn draw_into(&self, target: &RenderTarget, product: Product) -> Result<()> {
        let size = target.texture.size().as_uvec2();
        if size != self.size() {
            return Err(Error::Argument(format!("the flood's size is {}, and the target's is {size}", self.size())));
        }
        self.gpu.flush();
        self.resolve(Surface::of(target.render_pass.raw_miniquad_id(), size), product);
        Ok(())
    }

    /// Reads a product back, as RGBA, row after row. It waits for the GPU.
    ///
    /// # Errors
    /// Fails if the GPU cannot hold one more texture of this size.
    pub fn read(&self, product: Product) -> Result<Vec<[u8; 4]>> {
        let mut target = Target::new(&self.gpu, Format::Rgba8);
        target.resize(self.size())?;
        self.resolve(target.surface(), product);
        Ok(target.read())
    }

    /// Reads back each pixel's label. It has none if no seed is in reach.
    ///
    /// # Errors
    /// As for [`Flood::read`].
    pub fn labels(&self) -> Result<Vec<Option<u32>>> {
        Ok(self.read(Product::Labels)?.into_iter().map(|bytes| u32::from_le_bytes(bytes).checked_sub(1)).collect())
    }

    /// Reads back the distance from each pixel's centre. It is infinite if no seed is in reach.
    ///
    /// # Errors
    /// As for [`Flood::read`].
    pub fn distances(&self) -> Result<Vec<f32>> {
        let distance =
            |[low, middle, high, _]: [u8; 4]| (i32::from_le_bytes([low, middle, high, 0]) - 0x80_0000) as f32 / 256.0;
        Ok(self
            .read(Product::Distances)?
            .into_iter()
            .map(distance)
            .map(|px| if px.abs() > MOST_PX { px * f32::INFINITY } else { px })
            .collect())
    }
}

impl std::fmt::Debug for Flood {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Flood").field("size", &self.size()).field("schedule", &self.schedule).finish_non_exhaustive()
    }
}
