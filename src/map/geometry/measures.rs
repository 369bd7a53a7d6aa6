//! Roughly where each province lies and how large it is, found from its outline alone.

use glam::{DVec2, Vec2};

use super::{Geometry, polygon::sides};
use crate::ProvinceId;

/// In seed space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Measure {
    pub area: f32,
    /// The middle and half the size of a rectangle around it, which may reach across the seam.
    pub centre: Vec2,
    pub half: Vec2,
}

pub(super) fn measure(geometry: &Geometry, province: ProvinceId) -> Measure {
    let (domain, cells) = (&geometry.domain, geometry.cells_of(province));
    let Some(&first) = cells.first() else { return Measure::default() };
    let (origin, (top_left, bottom_right)) = (geometry.cells[first as usize].seed.as_dvec2(), domain.padded());
    let (mut min, mut max, mut area) = (DVec2::ZERO, DVec2::ZERO, 0.0);
    let mut is_open = geometry.edges_around(province).next().is_none();
    // The sum of y dx around an outline is its area, wherever the seam cuts it.
    let mut add = |from: DVec2, to: DVec2| {
        let step = domain.shortest(from - origin);
        (min, max) = (min.min(step).min(step + to - from), max.max(step).max(step + to - from));
        (from.y + to.y - 2.0 * origin.y) * (from.x - to.x) / 2.0
    };
    let (slack, mut lap) = (1e-6 * domain.size.max_element(), 0.0);
    for edge in geometry.edges_around(province) {
        area += add(edge.from, edge.to);
        lap += edge.to.x - edge.from.x;
        let inset = (edge.from.min(edge.to) - top_left).min(bottom_right - edge.from.max(edge.to));
        is_open |= inset.y < slack || (inset.x < slack && !domain.wrap);
    }
    // Where the map's edge closes the outline, the cells have to be cut out one by one.
    if is_open || area <= 0.0 || lap.abs() > domain.size.x / 2.0 {
        let around = |corners: Vec<DVec2>| sides(&corners).map(|(from, to)| add(from, to)).sum::<f64>();
        area = cells.iter().map(|&cell| geometry.polygon(cell)).map(around).sum();
    }
    Measure { area: area as f32, centre: (origin + (min + max) / 2.0).as_vec2(), half: ((max - min) / 2.0).as_vec2() }
}
