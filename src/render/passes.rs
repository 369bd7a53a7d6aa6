//! The passes of a frame, in their order.

use super::{
    bands::Bands,
    composite::Composite,
    distance_field::DistanceFields,
    edge_field::EdgeField,
    features::Features,
    label_field::{LabelField, LabelGrid},
    look::Look,
    scene::Shot,
    view::FrameUniforms,
};
use crate::{Result, flood::passes::Flooder, gpu::Gpu, map::ids::Revision};

/// The passes that make the fields, and the fields themselves.
pub(crate) struct Fields {
    flooder: Flooder,
    pub labels: LabelField,
    pub edges: EdgeField,
    pub distances: DistanceFields,
    pub bands: Bands,
    pub label_grid: LabelGrid,
    /// All that the fields were last made from.
    made_from: Option<(FrameUniforms, [Revision; 2], [f32; 2], usize)>,
}

impl Fields {
    /// If it `may_reuse` them, it does nothing where the fields would come out as they are.
    pub fn run(&mut self, shot: &Shot<'_>, look: &Look, may_reuse: bool) -> Result<()> {
        let inputs = (
            shot.frame.uniforms,
            [shot.plots.revision, shot.fronts.revision],
            [look.frontiers.far_px, look.lines.faded_size],
            self.labels.pass_limit,
        );
        if self.made_from.take() != Some(inputs) || !may_reuse {
            self.make(shot, look)?;
        }
        self.made_from = Some(inputs);
        Ok(())
    }

    fn make(&mut self, shot: &Shot<'_>, look: &Look) -> Result<()> {
        // The largest target goes first, so that a view too large for the GPU is refused before any is made.
        self.edges.resize(shot)?;
        self.label_grid = self.labels.run(&self.flooder, shot)?;
        self.edges.run(shot, look, &self.labels, self.label_grid);
        self.distances.run(&self.flooder, look, &self.edges)?;
        self.bands.run(shot, look, &self.edges, &self.distances)
    }
}

pub(crate) struct Passes {
    pub features: Features,
    pub fields: Fields,
    pub composite: Composite,
}

impl Passes {
    pub fn compile(gpu: &Gpu, features: Features) -> Result<Self> {
        let fields = Fields {
            flooder: Flooder::new(gpu, &[])?,
            labels: LabelField::new(gpu)?,
            edges: EdgeField::new(gpu, features)?,
            bands: Bands::new(gpu, features)?,
            distances: DistanceFields::new(gpu)?,
            made_from: None,
            label_grid: bytemuck::Zeroable::zeroed(),
        };
        Ok(Self { features, fields, composite: Composite::new(gpu, features)? })
    }
}
