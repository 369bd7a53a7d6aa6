//! Finds a point well inside a province.

use std::{cmp::Reverse, sync::OnceLock};

use glam::{DVec2, Vec2};

use super::{Edge, Geometry};
use crate::ProvinceId;

/// How many of a province's roomiest cells are searched.
const CELLS: usize = 24;

/// Edges that lie near each other, in a disc, so that most can be passed over together.
struct Bunch<'a> {
    centre: DVec2,
    radius: f64,
    edges: &'a [Edge],
}

impl<'a> Bunch<'a> {
    fn new(edges: &'a [Edge]) -> Self {
        let ends = || edges.iter().flat_map(|edge| [edge.from, edge.to]);
        let centre = ends().sum::<DVec2>() / (2 * edges.len()) as f64;
        Self { centre, radius: ends().map(|end| end.distance_squared(centre)).fold(0.0, f64::max).sqrt(), edges }
    }
}

/// How far `point` is from the bunches and the map's edge, or anything up to `least` if it is no farther than that.
fn room(geometry: &Geometry, bunches: &[Bunch<'_>], point: DVec2, least: f64) -> f64 {
    let (domain, apart) = (geometry.domain, |to: DVec2| geometry.domain.shortest(to - point).length());
    let inset = |point: DVec2| {
        let inset = point.min(domain.size - point);
        if domain.wrap { inset.y } else { inset.min_element() }
    };
    // Only near the map's edge does it matter that the warp has moved the point.
    let edge_of_map = inset(if inset(point) < 4.0 * domain.margin { geometry.to_map_space(point) } else { point });
    let mut room = bunches.iter().map(|bunch| apart(bunch.edges[0].from)).fold(edge_of_map, f64::min);
    for bunch in bunches {
        if room > least && apart(bunch.centre) - bunch.radius < room {
            room = bunch.edges.iter().map(|edge| edge.distance(point, &domain)).fold(room, f64::min);
        }
    }
    room
}

impl Geometry {
    pub fn anchor(&self, province: ProvinceId) -> Option<Vec2> {
        let anchors = self.anchors.get_or_init(|| vec![OnceLock::new(); self.provinces().len()]);
        *anchors[self.roster.index(province)?].get_or_init(|| self.find_anchor(province))
    }

    fn find_anchor(&self, province: ProvinceId) -> Option<Vec2> {
        // Cells that meet in the middle of a province have their seeds far apart, on opposite sides of it.
        let breadth = |&cell: &u32| {
            let longest = self.links_of(cell).iter().rfind(|link| link.border() == 0);
            Reverse(longest.map_or(u32::MAX, |link| self.step(cell, link).as_vec2().length_squared().to_bits()))
        };
        let mut cells = self.cells_of(province).to_vec();
        cells.sort_by_cached_key(breadth);
        // Cells are in Z order, so edges that follow each other lie near each other.
        let outline: Vec<Edge> = self.edges_around(province).collect();
        let bunches: Vec<Bunch<'_>> = outline.chunks(outline.len().isqrt().max(1)).map(Bunch::new).collect();
        let better = |best: (f64, DVec2), point: DVec2| {
            let room = room(self, &bunches, point, best.0);
            if room > best.0 { (room, point) } else { best }
        };

        let sites = cells.iter().take(CELLS).map(|&cell| self.polygon(cell)).flat_map(|corners| {
            let middle = corners.iter().sum::<DVec2>() / corners.len() as f64;
            [middle].into_iter().chain(corners.into_iter().flat_map(move |corner| [corner, corner.lerp(middle, 0.25)]))
        });
        let mut best = sites.fold((f64::NEG_INFINITY, DVec2::NAN), better);
        // A step shorter than the room cannot leave the province.
        for share in [0.5, 0.5, 0.25, 0.25, 0.1, 0.1] {
            let (length, from) = (share * best.0.max(0.0), best.1);
            let steps = (0..9).map(|at| DVec2::new(f64::from(at % 3 - 1), f64::from(at / 3 - 1)) * length);
            best = steps.map(|step| from + step).fold(best, better);
        }
        let anchor = best.1.is_finite().then(|| self.domain.wrapped(self.on_map(best.1)).as_vec2())?;
        (self.province_at(self.to_seed_space(anchor.into())) == Some(province)).then_some(anchor)
    }
}
