//! The near field: for each pixel beside an edge that shows, its plot and the way to that edge.

use crate::{
    Result,
    gpu::{Gpu, Output, uniforms},
    render::frame::{
        Frame,
        capsules::{Capsules, Placing},
        features::Features,
        tables::Draw,
    },
};

uniforms! {
    struct Uniforms { placing: Placing, u_near_slice: i32, u_frontiers_only: i32, u_has_terrain: i32 }
}

pub(crate) struct Near(Capsules<Uniforms>);

impl Near {
    pub fn new(gpu: &Gpu, features: Features) -> Result<Self> {
        Capsules::new(gpu, "passes/near.frag", Output::Nearest, &features.defines()).map(Self)
    }

    pub fn run(&self, frame @ Frame { fields, .. }: &Frame<'_>) {
        frame.gpu.mark("near");
        let u_frontiers_only = frame.request.product.is_distance().into();
        let (placing, u_has_terrain) = (Placing::of(frame), frame.tables.terrain.is_shown().into());
        let uniforms = Uniforms { placing, u_near_slice: fields.near_slice, u_frontiers_only, u_has_terrain };
        self.0.draw(fields.near.surface(), frame, Draw::Near, &uniforms);
    }
}
