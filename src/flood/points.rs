//! Puts points into a field as its seeds.

use glam::{IVec2, UVec2, Vec2};
use miniquad::PrimitiveType;

use super::passes::Field;
use crate::{
    Error, Result,
    gpu::{Gpu, Indices, Output, Program, ProgramSpec, Record, Table, Uploader, uniforms},
    limits, shaders,
};

/// A seed may lie this many times the field's longer side from it, and have that long a radius.
const MOST_SIDES_AWAY: f32 = 2.0;
/// A seed whose texel is taken looks this far for a free one.
const MOST_RINGS: i32 = 4;
const SPEC: ProgramSpec = ProgramSpec {
    vertex: "flood/point.vert",
    primitive: PrimitiveType::Points,
    ..shaders::cover("scatter.frag", &["u_seeds"], Output::Replace)
};

uniforms! {
    struct Uniforms { u_size: Vec2 }
}

/// A point to flood from. A `Vec2` converts to one with no weight.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Seed {
    /// In pixels from the top left corner, so the first pixel's centre is at (0.5, 0.5). It may be off the field.
    pub position: Vec2,
    /// Its weight in a power diagram: a pixel goes to the seed with the least distance² − radius².
    pub radius: f32,
}

impl From<Vec2> for Seed {
    fn from(position: Vec2) -> Self {
        Self { position, radius: 0.0 }
    }
}

pub(super) struct Points {
    gpu: Gpu,
    uploader: Uploader,
    table: Table,
    program: Program<Uniforms>,
    /// 0, 1, 2 and so on, and how many.
    counting: (Indices, usize),
    records: Vec<Record>,
    /// A bit for each texel.
    taken: Vec<u64>,
}

impl Points {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let (uploader, program, counting) =
            (shaders::uploader(gpu)?, Program::new(gpu, SPEC, &[])?, (Indices::new(gpu, &[0]), 1));
        Ok(Self {
            gpu: gpu.clone(),
            uploader,
            table: Table::new(gpu),
            program,
            counting,
            records: Vec::new(),
            taken: Vec::new(),
        })
    }

    pub fn draw(&mut self, field: &Field, seeds: impl Iterator<Item = Seed>) -> Result<()> {
        let (size, unit) = (field.size(), f64::from(field.encoding.unit));
        let most = MOST_SIDES_AWAY * size.max_element() as f32;
        self.records.clear();
        self.taken.clear();
        self.taken.resize((size.x as usize * size.y as usize).div_ceil(64), 0);
        for (index, Seed { position, radius }) in seeds.enumerate() {
            let inside = position.clamp(Vec2::ZERO, size.as_vec2() - 0.01);
            if index >= limits::SEEDS {
                return Err(Error::Limit(format!("a flood has at most {} seeds", limits::SEEDS)));
            }
            if !(position.distance(inside) <= most && (0.0..=most).contains(&radius)) {
                return Err(Error::Argument(format!(
                    "seed {index} is at {position} with radius {radius}: seeds may lie within {most} of the field, with radii up to that"
                )));
            }
            let Some(texel) = self.claim(inside, size) else { continue };
            let offset = ((position.as_dvec2() - texel.as_dvec2() - 0.5) * unit).round().as_ivec2().as_uvec2();
            let weight = (f64::from(radius) * unit).powi(2) as f32;
            self.records.extend([
                [texel.x as u32, texel.y as u32, 0, 0],
                [offset.x, offset.y, index as u32 + 1, weight.to_bits()],
            ]);
        }
        let count = self.records.len() / 2;
        if self.counting.1 < count {
            self.counting = (
                Indices::new(&self.gpu, &Vec::from_iter(0..count.next_power_of_two() as u32)),
                count.next_power_of_two(),
            );
        }
        self.uploader.fill(&mut self.table, &self.records)?;
        self.program.draw(
            field.surface(),
            &[self.table.texture()],
            &Uniforms { u_size: size.as_vec2() },
            &self.counting.0,
            std::iter::once(0..count),
        );
        Ok(())
    }

    /// A texel holds one seed, with its true offset. One that finds its own taken gets the nearest that is free.
    fn claim(&mut self, point: Vec2, size: UVec2) -> Option<IVec2> {
        let bit = |texel: IVec2| texel.y as usize * size.x as usize + texel.x as usize;
        let is_free = |texel: &IVec2| {
            texel.as_uvec2().cmplt(size).all() && self.taken[bit(*texel) / 64] >> (bit(*texel) % 64) & 1 == 0
        };
        let texel = (0..=MOST_RINGS).find_map(|ring| {
            let square = (-ring..=ring).flat_map(|y| (-ring..=ring).map(move |x| point.as_ivec2() + IVec2::new(x, y)));
            square.filter(is_free).min_by_key(|texel| (texel.as_vec2() + 0.5).distance_squared(point).to_bits())
        })?;
        self.taken[bit(texel) / 64] |= 1 << (bit(texel) % 64);
        Some(texel)
    }
}
