//! The passes of a frame, in their order.

use super::{
    composite::Composite,
    distance_field::DistanceFields,
    edge_field::EdgeField,
    label_field::{LabelField, LabelGrid},
    look::{self, Look},
    scene::Shot,
};
use crate::{Result, Style, flood::Flooder, gpu::Gpu};

/// The passes that make the fields, and the fields themselves.
pub(crate) struct Fields {
    flooder: Flooder,
    pub labels: LabelField,
    pub edges: EdgeField,
    pub distances: DistanceFields,
    pub label_grid: LabelGrid,
}

impl Fields {
    pub fn run(&mut self, shot: &Shot<'_>, look: &Look) -> Result<()> {
        // The largest target goes first, so that a view too large for the GPU is refused before any is made.
        self.edges.resize(shot)?;
        self.label_grid = self.labels.run(&self.flooder, shot)?;
        self.edges.run(shot, look, &self.labels, self.label_grid);
        self.distances.run(&self.flooder, look, &self.edges)
    }
}

pub(crate) struct Passes {
    /// What the geometry asked of the shaders that these were compiled from.
    pub geometry_defines: &'static [&'static str],
    pub fields: Fields,
    pub composite: Composite,
}

impl Passes {
    pub fn compile(gpu: &Gpu, style: &Style, geometry_defines: &'static [&'static str]) -> Result<Self> {
        let defines = [geometry_defines, &look::defines(style)].concat();
        let fields = Fields {
            flooder: Flooder::new(gpu)?,
            labels: LabelField::new(gpu)?,
            edges: EdgeField::new(gpu, &defines)?,
            distances: DistanceFields::new(gpu)?,
            label_grid: bytemuck::Zeroable::zeroed(),
        };
        Ok(Self { geometry_defines, fields, composite: Composite::new(gpu, &defines)? })
    }
}
