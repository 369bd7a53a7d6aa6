//! The near field: for each pixel beside an edge that shows, its plot and the way to that edge.

use crate::{
    Result,
    gpu::{Gpu, Output, uniforms},
    render::frame::{
        Frame,
        capsules::{Capsules, Placing},
        features::Features,
    },
};

uniforms! {
    struct Uniforms { placing: Placing, u_frontiers_only: i32 }
}

pub(crate) struct Near(Capsules<Uniforms>);

impl Near {
    pub fn new(gpu: &Gpu, features: Features) -> Result<Self> {
        Capsules::new(gpu, "passes/near.frag", Output::Nearest, &features.defines()).map(Self)
    }

    pub fn run(&self, frame: &Frame<'_>) {
        let surface = frame.fields.near.surface();
        frame.gpu.mark("clear");
        frame.gpu.clear_depth(surface.pass);
        let uniforms =
            Uniforms { placing: Placing::of(frame), u_frontiers_only: frame.request.product.is_distance().into() };
        self.0.draw(surface, frame, &uniforms, ["near chains", "near fronts"]);
    }
}
