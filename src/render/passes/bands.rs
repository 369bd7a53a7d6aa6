//! What the broad effects come to at each tile. The composite blends between tiles.

use crate::{
    Result,
    gpu::{Gpu, Output, Program, uniforms},
    render::frame::{
        Frame,
        camera::CameraUniforms,
        features::{Feature, Features},
    },
    shaders::cover,
};

const READS: [&str; 9] = [
    "u_geometry",
    "u_plots",
    "u_fronts",
    "u_arrivals",
    "u_near_depths",
    "u_near",
    "u_tiles",
    "u_frontiers",
    "u_shores",
];

uniforms! {
    struct Uniforms { u_camera: CameraUniforms, u_near_slice: i32, u_band_inverses_px: [f32; 4] }
}

pub(crate) struct Bands {
    strengths: Option<Program<Uniforms>>,
    nearest_holders: Option<Program<Uniforms>>,
}

impl Bands {
    pub fn new(gpu: &Gpu, features: Features) -> Result<Self> {
        let compile = |feature: Feature, name| {
            let program = || Program::new(gpu, cover(name, &READS, Output::Replace), &features.defines());
            features.has(feature).then(program).transpose()
        };
        Ok(Self {
            strengths: compile(Feature::BANDS, "passes/bands.frag")?,
            nearest_holders: compile(Feature::OUTER_GLOW, "passes/nearest_holders.frag")?,
        })
    }

    pub fn run(&self, frame @ Frame { fields, .. }: &Frame<'_>) {
        frame.gpu.mark("bands");
        let uniforms = Uniforms {
            u_camera: frame.camera.uniforms,
            u_near_slice: fields.near_slice,
            u_band_inverses_px: frame.plan.band_inverses_px,
        };
        let rows = fields.tiles.size().y;
        for (program, first) in [(&self.strengths, 0), (&self.nearest_holders, rows)] {
            let half = fields.bands.surface().rows(first, rows);
            program.iter().for_each(|program| program.cover(half, &frame.textures(READS), &uniforms));
        }
    }
}
