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
    shaders::layouts,
};

layouts!(NEAR_SLICES);

uniforms! {
    struct Uniforms { placing: Placing, u_near_slice: i32, u_frontiers_only: i32 }
}

pub(crate) struct Near(Capsules<Uniforms>);

impl Near {
    pub fn new(gpu: &Gpu, features: Features) -> Result<Self> {
        Capsules::new(gpu, "passes/near.frag", Output::Nearest, &features.defines()).map(Self)
    }

    pub fn run(&self, frame: &mut Frame<'_>) {
        let surface = frame.fields.near.surface();
        // Each frame has a slice of the depths that is nearer than the last one's, so the field is seldom cleared.
        if frame.fields.near_slice == 0 {
            frame.gpu.mark("clear");
            frame.gpu.clear_depth(surface.pass);
            frame.fields.near_slice = NEAR_SLICES as i32;
        }
        frame.fields.near_slice -= 1;
        let u_frontiers_only = frame.request.product.is_distance().into();
        let uniforms =
            Uniforms { placing: Placing::of(frame), u_near_slice: frame.fields.near_slice, u_frontiers_only };
        self.0.draw(surface, frame, Draw::Near, &uniforms, ["near chains", "near contested", "near fronts"]);
    }
}
