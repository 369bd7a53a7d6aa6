//! The distance fields: for each tile, the way to the nearest frontier and to the nearest shore. They are seeded from
//! the near field, and flooded.

use crate::{
    Result,
    flood::passes::{Flooder, halving},
    gpu::{Gpu, Output, Program, uniforms},
    render::frame::{Frame, camera::TILE},
    shaders::{cover, layouts},
};

layouts!(FRONTIER_SHIFT, SHORE_SHIFT);
const READS: [&str; 2] = ["u_near_depths", "u_near"];

uniforms! {
    struct Uniforms { u_near_slice: i32, u_flag_shift: i32 }
}

pub(crate) struct Distances {
    /// For distances at each tile, and at each pixel.
    seed: [Program<Uniforms>; 2],
    polish: Program<Uniforms>,
}

impl Distances {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let seed = |defines| Program::new(gpu, cover("passes/seed_distance.frag", &READS, Output::Replace), defines);
        let polish = cover("passes/polish.frag", &["u_near_depths", "u_near", "u_field"], Output::Replace);
        Ok(Self { seed: [seed(&[])?, seed(&["EXACT"])?], polish: Program::new(gpu, polish, &[])? })
    }

    pub fn run(&self, flooder: &Flooder, frame: &mut Frame<'_>) {
        let ([depths, near], Frame { gpu, plan, fields, .. }) = (frame.textures(READS), frame);
        let u_near_slice = fields.near_slice;
        for (field, reach_px, flag_shift, [seeding, flooding]) in [
            (&mut fields.frontiers, Some(plan.frontiers_px), FRONTIER_SHIFT, ["seed frontiers", "flood frontiers"]),
            (&mut fields.shores, plan.shores_px, SHORE_SHIFT, ["seed shores", "flood shores"]),
        ] {
            let (Some(reach_px), uniforms) = (reach_px, Uniforms { u_near_slice, u_flag_shift: flag_shift as i32 })
            else {
                continue;
            };
            gpu.mark(seeding);
            self.seed[usize::from(plan.is_exact)].cover(field.surface(), &[depths, near], &uniforms);
            gpu.mark(flooding);
            // A pixel asks tiles up to a tile away, and an edge lies up to half a tile from the one that holds it.
            flooder.flood(field, halving((reach_px / TILE as f32 + 1.5).ceil() as u32));
            if plan.is_exact {
                field.rewrite(|from, to| self.polish.cover(to, &[depths, near, from], &uniforms));
            }
        }
    }
}
