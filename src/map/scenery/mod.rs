//! What lies on the ground and has no bearing on the borders: terrain, rivers, roads, places and routes.

pub(crate) mod check;
mod flow;
pub(crate) mod raster;
pub(super) mod spec;

use std::sync::{Arc, OnceLock};

use glam::{DVec2, DVec3};

use self::{
    raster::Raster,
    spec::{PathKind, PathSpec, PlaceSpec, Route},
};
use super::{
    geography::Geography,
    geometry::{
        Domain,
        chains::{Chains, Polyline},
        z_order,
    },
    ids::Revision,
    spec::MapSpec,
};
use crate::source::Findings;

#[derive(Debug)]
pub(crate) struct Scenery {
    pub revision: Revision,
    pub geography: Option<Geography>,
    /// The picture and the heights.
    pub terrain: [Option<Arc<Raster>>; 2],
    pub paths: Vec<PathSpec>,
    pub places: Vec<PlaceSpec>,
    pub routes: Vec<Route>,
    chains: OnceLock<Chains>,
}

impl Scenery {
    /// What is the same as in `earlier` is not made again. The faults are those of the terrain's files.
    pub(super) fn new(spec: &MapSpec, earlier: Option<(&Arc<Self>, &MapSpec)>) -> (Arc<Self>, Findings) {
        let earlier = earlier.filter(|(_, old)| old.terrain == spec.terrain);
        let is_alike = |old: &MapSpec| {
            (old.size, old.wrap, old.geography, &old.paths, &old.places, &old.routes)
                == (spec.size, spec.wrap, spec.geography, &spec.paths, &spec.places, &spec.routes)
        };
        let (terrain, faults) = match earlier {
            Some((scenery, old)) if is_alike(old) => return (Arc::clone(scenery), Findings::default()),
            Some((scenery, _)) => (scenery.terrain.clone(), Findings::default()),
            None => terrain_of(spec),
        };
        let (paths, places, routes) = (spec.paths.clone(), spec.places.clone(), spec.routes.clone());
        let (revision, chains) = Default::default();
        (Arc::new(Self { revision, geography: spec.geography, terrain, paths, places, routes, chains }), faults)
    }

    /// The paths as chains. The first side of each is its [`PathKind`], and a river's weights are its flows.
    pub fn chains(&self, domain: Domain) -> &Chains {
        self.chains.get_or_init(|| {
            let [rivers, roads] = PathKind::ALL.map(|kind| {
                // Those that lie near each other have to be near each other in the list.
                let mut paths = Vec::from_iter(self.paths.iter().filter(|path| path.kind == kind));
                paths
                    .sort_by_cached_key(|path| path.points.first().map(|&first| z_order(first, domain.size.as_vec2())));
                Vec::from_iter(
                    paths.iter().map(|path| Vec::from_iter(path.points.iter().map(|&point| DVec2::from(point)))),
                )
            });
            let flows = flow::flows(&rivers, domain).into_iter();
            let rivers = rivers.into_iter().zip(flows).map(|(points, flows)| (PathKind::River, points, flows));
            let roads = roads.into_iter().map(|points| (PathKind::Road, points, Vec::new()));
            let lines = rivers.chain(roads).flat_map(|(kind, points, weights)| {
                let weighted = points.into_iter().zip(weights.into_iter().chain(std::iter::repeat(0.0)));
                cut_at_seam(weighted.map(|(point, weight)| point.extend(weight)), domain)
                    .into_iter()
                    .map(move |points| Polyline { side: kind as u32, points })
            });
            Chains::of_lines(lines, domain)
        })
    }
}

#[cfg(feature = "terrain")]
fn terrain_of(spec: &MapSpec) -> ([Option<Arc<Raster>>; 2], Findings) {
    let mut faults = Findings::default();
    let rasters = spec.terrain.files().map(|(field, file)| {
        let (file, path) = (file?, crate::source::path!["terrain", field]);
        let decoded = Raster::decode(&file.bytes, field == "heights");
        decoded.map_err(|fault| faults.add(&path, || format!("{} {fault}", file.name))).ok()
    });
    (rasters, faults)
}

#[cfg(not(feature = "terrain"))]
fn terrain_of(_: &MapSpec) -> ([Option<Arc<Raster>>; 2], Findings) {
    Default::default()
}

/// The parts of a line that lie between crossings of the seam. Each point has its weight as z.
fn cut_at_seam(points: impl Iterator<Item = DVec3>, domain: Domain) -> Vec<Vec<DVec3>> {
    let (mut parts, mut part) = (Vec::new(), Vec::<DVec3>::new());
    for to in points {
        let lap = part.last().map_or(0.0, |from| domain.laps((to - *from).truncate()).x);
        if let Some(&from) = part.last().filter(|_| lap != 0.0) {
            let (beyond, edge) = (to.with_x(to.x - lap), if lap > 0.0 { 0.0 } else { domain.size.x });
            let crossing =
                from.lerp(beyond, if from.x == beyond.x { 0.0 } else { (edge - from.x) / (beyond.x - from.x) });
            part.push(crossing.with_x(edge));
            parts.push(std::mem::replace(&mut part, vec![crossing.with_x(edge + lap)]));
        }
        part.push(to);
    }
    parts.push(part);
    parts
}
