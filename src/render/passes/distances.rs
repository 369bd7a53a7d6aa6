//! The distance fields: for each tile, the way to the nearest frontier and to the nearest shore. They are flooded from
//! the tiles' seeds.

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
    polish: Program<Uniforms>,
}

impl Distances {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let polish = cover("passes/polish.frag", &["u_near_depths", "u_near", "u_field"], Output::Replace);
        Ok(Self { polish: Program::new(gpu, polish, &[])? })
    }

    pub fn run(&self, flooder: &Flooder, frame: &mut Frame<'_>) {
        let ([depths, near], Frame { gpu, plan, fields, .. }) = (frame.textures(READS), frame);
        let u_near_slice = fields.near_slice;
        for (field, seeds, reach_px, flag_shift, name) in [
            (&mut fields.frontiers, 1, Some(plan.frontiers_px), FRONTIER_SHIFT, "flood frontiers"),
            (&mut fields.shores, 2, plan.shores_px, SHORE_SHIFT, "flood shores"),
        ] {
            let (Some(reach_px), uniforms) = (reach_px, Uniforms { u_near_slice, u_flag_shift: flag_shift as i32 })
            else {
                continue;
            };
            gpu.mark(name);
            // A pixel asks tiles up to a tile away, and an edge lies up to half a tile from the one that holds it.
            let steps = halving((reach_px / TILE as f32 + 1.5).ceil() as u32);
            flooder.flood_from(fields.tiles.texture_at(seeds), field, steps);
            if plan.is_exact {
                field.rewrite(|from, to| self.polish.cover(to, &[depths, near, from], &uniforms));
            }
        }
    }
}
