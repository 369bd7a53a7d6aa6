//! The distance fields: for each tile, the way to the nearest frontier and to the nearest shore.

use super::{
    edge_field::EdgeField,
    look::{Look, Reach, lines::Stretches},
    view::TILE,
};
use crate::{
    Result,
    flood::passes::{Encoding, Field, Flooder, halving},
    gpu::{Gpu, Output, Program, ProgramSpec, uniforms},
};

/// `STEPS_PER_PX` in `shaders/distance_field.glsl`, for a tile.
const ENCODING: Encoding = Encoding::short(64 * TILE as i32);
const SEED: ProgramSpec = ProgramSpec::cover("seed_distance.frag", &["u_edges", "u_tiles"], Output::Replace);
const POLISH: ProgramSpec = ProgramSpec::cover("polish.frag", &["u_edges", "u_field"], Output::Replace);
/// Flags of `shaders/edge_field.glsl`.
const FRONTIER: i32 = 1 << 21;
const SHORE: i32 = 1 << 22;

uniforms! {
    struct SeedUniforms { u_stretches: Stretches, u_flag: i32 }
}

pub(crate) struct DistanceFields {
    gpu: Gpu,
    pub frontiers: Field,
    pub shores: Field,
    seed: Program<SeedUniforms>,
    polish: Program<SeedUniforms>,
}

impl DistanceFields {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let (frontiers, shores) = (Field::new(gpu, ENCODING), Field::new(gpu, ENCODING));
        Ok(Self {
            gpu: gpu.clone(),
            frontiers,
            shores,
            seed: Program::new(gpu, SEED, &[])?,
            polish: Program::new(gpu, POLISH, &[])?,
        })
    }

    pub fn run(&mut self, flooder: &Flooder, look: &Look, edges: &EdgeField) -> Result<()> {
        let fields = [
            (&mut self.frontiers, Some(look.frontiers), FRONTIER, ["seed frontiers", "flood frontiers"]),
            (&mut self.shores, look.shores, SHORE, ["seed shores", "flood shores"]),
        ];
        for (field, reach, u_flag, [seeding, flooding]) in fields {
            let Some(Reach { far_px, .. }) = reach else { continue };
            field.resize(edges.tiles.size())?;
            self.gpu.mark(seeding);
            let uniforms = SeedUniforms { u_stretches: look.lines.stretches, u_flag };
            self.seed.cover(field.surface(), &[edges.edges.texture(), edges.tiles.texture()], &uniforms);
            self.gpu.mark(flooding);
            // A pixel asks tiles up to a tile away, and an edge lies up to half a tile from the one that holds it.
            flooder.flood(field, halving((far_px / TILE as f32 + 1.5).ceil() as u32));
            field.rewrite(|from, to| self.polish.cover(to, &[edges.edges.texture(), from], &uniforms));
        }
        Ok(())
    }
}
