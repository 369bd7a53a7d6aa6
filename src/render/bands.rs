//! What the broad effects come to at each tile. The composite blends between tiles.

use super::{
    distance_field::DistanceFields,
    edge_field::EdgeField,
    features::{Feature, Features},
    look::Look,
    scene::Shot,
    view::FrameUniforms,
};
use crate::{
    Result,
    gpu::{Gpu, Output, Program, ProgramSpec, Target, uniforms},
};

const BANDS: ProgramSpec = ProgramSpec::cover(
    "bands.frag",
    &["u_geometry", "u_plots", "u_fronts", "u_arrivals", "u_edges", "u_frontiers", "u_shores"],
    Output::Replace,
);
const HOLDERS: ProgramSpec =
    ProgramSpec::cover("nearest_holders.frag", &["u_plots", "u_edges", "u_field"], Output::Replace);

uniforms! {
    struct Uniforms { u_frame: FrameUniforms, u_band_inverses_px: [f32; 4] }
}

pub(crate) struct Bands {
    gpu: Gpu,
    pub strengths: Target,
    pub nearest_holders: Target,
    find_strengths: Option<Program<Uniforms>>,
    find_holders: Option<Program<()>>,
}

impl Bands {
    pub fn new(gpu: &Gpu, features: Features) -> Result<Self> {
        Ok(Self {
            gpu: gpu.clone(),
            strengths: Target::smooth(gpu),
            nearest_holders: Target::smooth(gpu),
            find_strengths: features
                .has(Feature::BANDS)
                .then(|| Program::new(gpu, BANDS, &features.defines()))
                .transpose()?,
            find_holders: features.has(Feature::OUTER_GLOW).then(|| Program::new(gpu, HOLDERS, &[])).transpose()?,
        })
    }

    pub fn run(&mut self, shot: &Shot<'_>, look: &Look, edges: &EdgeField, distances: &DistanceFields) -> Result<()> {
        self.gpu.mark("bands");
        let ([geometry, plots, fronts, arrivals], size) = (shot.tables(), edges.tiles.size());
        let (edges, frontiers, shores) =
            (edges.edges.texture(), distances.frontiers.texture(), distances.shores.texture());
        if let Some(program) = &self.find_strengths {
            self.strengths.resize(size)?;
            let uniforms = Uniforms { u_frame: shot.frame.uniforms, u_band_inverses_px: look.band_inverses_px };
            program.cover(
                self.strengths.surface(),
                &[geometry, plots, fronts, arrivals, edges, frontiers, shores],
                &uniforms,
            );
        }
        if let Some(program) = &self.find_holders {
            self.nearest_holders.resize(size)?;
            program.cover(self.nearest_holders.surface(), &[plots, edges, frontiers], &());
        }
        Ok(())
    }
}
