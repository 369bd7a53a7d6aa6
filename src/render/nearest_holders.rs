//! For the outer glow: the colour of the country that is nearest to each tile.

use super::{distance_field::DistanceFields, edge_field::EdgeField, scene::Shot};
use crate::{
    Result,
    gpu::{Gpu, Output, Program, ProgramSpec, Target},
};

const SPEC: ProgramSpec =
    ProgramSpec::cover("nearest_holders.frag", &["u_plots", "u_edges", "u_field"], Output::Replace);

pub(crate) struct NearestHolders {
    gpu: Gpu,
    pub colors: Target,
    program: Program<()>,
}

impl NearestHolders {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self { gpu: gpu.clone(), colors: Target::smooth(gpu), program: Program::new(gpu, SPEC, &[])? })
    }

    pub fn run(&mut self, shot: &Shot<'_>, edges: &EdgeField, distances: &DistanceFields) -> Result<()> {
        self.gpu.mark("nearest holders");
        self.colors.resize(edges.tiles.size())?;
        let textures = [shot.plots.table.texture(), edges.edges.texture(), distances.frontiers.texture()];
        self.program.cover(self.colors.surface(), &textures, &());
        Ok(())
    }
}
