//! Which provinces share a stretch of border inside the map.

use glam::DVec2;

use super::{Edge, Geometry, Lists};
use crate::ProvinceId;

/// Seeds are 32-bit floats, so provinces meant to meet at a point may share this much of the map's size by rounding.
const LEAST_BORDER: f64 = 5e-7;
/// How many points of a warped border near the map's edge are tried for lying inside it.
const SAMPLES: u32 = 64;

/// It looks only at the borders between two provinces that `is_new`. `known` has the places of the other pairs, both ways.
pub(super) fn neighbours(
    geometry: &Geometry,
    known: impl Iterator<Item = [u32; 2]>,
    is_new: impl Fn(ProvinceId) -> bool,
) -> Lists<ProvinceId> {
    let least = LEAST_BORDER * geometry.domain.size.max_element();
    let (mut pairs, mut stretches) = (Vec::from_iter(known.map(|[a, b]| (a, geometry.roster.province(b)))), Vec::new());
    for province in geometry.provinces().filter(|&province| is_new(province)) {
        stretches.clear();
        let edges = geometry.edges_around(province).filter(|edge| edge.across > province && is_new(edge.across));
        stretches.extend(edges.map(|edge| (edge.across, geometry.length_inside(&edge))));
        stretches.sort_by_key(|stretch| stretch.0);
        for border in stretches.chunk_by(|a, b| a.0 == b.0) {
            if border.iter().map(|stretch| stretch.1).sum::<f64>() > least {
                pairs.extend([(province.place, border[0].0), (border[0].0.place, province)]);
            }
        }
    }
    pairs.sort_unstable();
    Lists::from_sorted(geometry.provinces().len(), &pairs)
}

impl Geometry {
    /// The length of the part of `edge` that shows on the map, before the warp bends it.
    pub fn length_inside(&self, edge: &Edge) -> f64 {
        let domain = &self.domain;
        let is_safe = |end: DVec2| domain.is_well_inside(end);
        let length = edge.from.distance(edge.to);
        if self.warp.is_none() || (is_safe(edge.from) && is_safe(edge.to)) {
            return length;
        }
        let point = |sample: u32| edge.from.lerp(edge.to, (f64::from(sample) + 0.5) / f64::from(SAMPLES));
        let shown =
            (0..SAMPLES).map(point).filter(|&point| is_safe(point) || domain.contains(self.to_map_space(point)));
        length * shown.count() as f64 / f64::from(SAMPLES)
    }
}
