//! The rivers and roads, as pages of chains that have a kind, a size and a width in place of two plots.

use super::{
    pages::{Pages, Source},
    sifting::Span,
};
use crate::{
    PathKind, Result,
    gpu::Uploader,
    map::geometry::chains::Chain,
    render::frame::{camera::Camera, lines::LARGEST_SIZE, plan::Plan, request::Request},
    shaders::layouts,
};

layouts!(RIVER_LINE, ROAD_LINE, PATH_SIZE_BITS, PATH_SIZE_STEPS);

/// A spring has this share of the greatest river's width, and gains the rest as this power of its flow.
const SPRING: f64 = 0.22;
const WIDENING: f64 = 0.4;

/// A road has the size of the `usual` province, and a river that of its length upstream.
pub(super) fn aim(
    pages: &mut Pages,
    uploader: &Uploader,
    &Request { map, .. }: &Request<'_>,
    plan: &Plan,
    camera: &Camera,
    usual_size: u8,
) -> Result<()> {
    let (geometry, chains) = (&*map.geometry, map.scenery.chains(map.geometry.domain));
    let sides = |chain: &Chain, weight: f64| {
        let (kind, size, share) = if chain.sides[0] == PathKind::Road as u32 {
            (ROAD_LINE, usual_size.into(), 1.0)
        } else {
            let size = f64::from(LARGEST_SIZE) + 10.0 * (weight / geometry.domain.size.max_element()).log2();
            (RIVER_LINE, size.min(255.0), SPRING + (1.0 - SPRING) * (weight / chains.most_weight).powf(WIDENING))
        };
        [kind, (size * f64::from(PATH_SIZE_STEPS)) as u32 | ((255.0 * share).round() as u32) << PATH_SIZE_BITS]
    };
    let revisions = [geometry.revision, map.scenery.revision];
    pages.update(uploader, &Source { geometry, chains, revisions, sides: &sides, has_arcs: true }, camera)?;
    let faded = [RIVER_LINE, ROAD_LINE].map(|kind| plan.lines.faded_size(kind));
    // A river is at its largest at the end of a span.
    let shows = |&Span { sides: [kind, word], .. }: &Span| {
        ((word & ((1 << PATH_SIZE_BITS) - 1)) / PATH_SIZE_STEPS) as i32 >= faded[usize::from(kind == ROAD_LINE)]
    };
    pages.list_batches((map.scenery.revision, faded), |span| [false, shows(span), false, false]);
    Ok(())
}
