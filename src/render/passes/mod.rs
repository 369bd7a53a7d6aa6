//! One file and one shader a pass. None imports another.

mod bands;
mod blocks;
mod composite;
mod cuts;
mod depth;
mod distances;
pub(crate) mod labels;
mod lines;
mod near;
mod outlines;
mod routes;
mod tiles;

use super::frame::features::Features;
use crate::{Result, flood::passes::Flooder, gpu::Gpu};

pub(super) struct Passes {
    pub features: Features,
    pub flooder: Flooder,
    pub labels: labels::Labels,
    pub blocks: blocks::Blocks,
    pub cuts: cuts::Cuts,
    pub near: near::Near,
    pub lines: lines::Lines,
    pub outlines: outlines::Outlines,
    pub tiles: tiles::Tiles,
    pub distances: distances::Distances,
    pub bands: bands::Bands,
    pub composite: composite::Composite,
    pub depth: depth::Depth,
    pub routes: routes::Routes,
}

impl Passes {
    pub fn compile(gpu: &Gpu, features: Features) -> Result<Self> {
        Ok(Self {
            features,
            flooder: Flooder::new(gpu, &[])?,
            labels: labels::Labels::new(gpu)?,
            blocks: blocks::Blocks::new(gpu, features)?,
            cuts: cuts::Cuts::new(gpu, features)?,
            near: near::Near::new(gpu, features)?,
            lines: lines::Lines::new(gpu, features)?,
            outlines: outlines::Outlines::new(gpu, features)?,
            tiles: tiles::Tiles::new(gpu, features)?,
            distances: distances::Distances::new(gpu)?,
            bands: bands::Bands::new(gpu, features)?,
            composite: composite::Composite::new(gpu, features)?,
            depth: depth::Depth::new(gpu, features)?,
            routes: routes::Routes::new(gpu)?,
        })
    }
}
