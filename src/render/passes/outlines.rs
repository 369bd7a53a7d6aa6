//! The highlights' outlines, in the line field's depths: for each pixel, the one that covers it most.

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
    struct Uniforms { placing: Placing, u_near_slice: i32, u_most_reach_px: f32 }
}

pub(crate) struct Outlines(Capsules<Uniforms>);

impl Outlines {
    pub fn new(gpu: &Gpu, features: Features) -> Result<Self> {
        let defines = [features.defines(), vec!["OUTLINES"]].concat();
        Capsules::new(gpu, "passes/outline.frag", Output::DepthOnly, &defines).map(Self)
    }

    pub fn run(&self, frame @ Frame { plan, fields, .. }: &Frame<'_>) {
        if plan.outline_reach_px > 0.0 || !self.0.is_warm() {
            frame.gpu.mark("outlines");
            let uniforms = Uniforms {
                placing: Placing::of(frame),
                u_near_slice: fields.near_slice,
                u_most_reach_px: plan.outline_reach_px,
            };
            self.0.draw(fields.inked(plan).rows(0, frame.camera.size.y), frame, Draw::Marks, &uniforms);
        }
    }
}
