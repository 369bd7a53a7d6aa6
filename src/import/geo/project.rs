//! From longitude and latitude, or a plane with y up, to a map's rectangle.

use glam::DVec2;

use super::meridian::{longitudes, unwound};
use crate::{
    Error, Geography, Projection, Result,
    import::features::{Feature, Polygon},
    map::geometry::{
        Domain,
        boxes::Bounds,
        polygon::{sides, signed_area},
    },
};

/// The length of an imported map's longer side.
const SIDE: f64 = 3600.0;
/// Default bounds leave this share of their size around the features.
const MARGIN: f64 = 0.03;
/// Features that leave no wider gap in longitude are a whole world.
const WORLD_GAP: f64 = 40.0;

#[derive(Clone, Copy)]
pub(in crate::import) struct Frame {
    pub domain: Domain,
    pub projection: Projection,
    /// West, south, east and north.
    pub bounds: [f64; 4],
    /// Whether the top of a planar map is its least y.
    pub is_y_down: bool,
}

impl Frame {
    /// What is not given is chosen to suit `features`. Without `has_margin`, default bounds fit them tightly.
    pub fn new(
        features: &[Feature],
        projection: Option<Projection>,
        bounds: Option<[f64; 4]>,
        has_margin: bool,
    ) -> Result<Self> {
        let rings = || features.iter().flat_map(|feature| feature.polygons.iter().flatten());
        let Bounds { mut min, mut max } = Bounds::around(rings().flatten().copied());
        let is_global = min.cmpge(DVec2::new(-360.0, -90.001)).all() && max.cmple(DVec2::new(360.001, 90.001)).all();
        if !is_global && projection.is_some_and(|projection| projection != Projection::Planar) {
            return Err(Error::Argument(format!(
                "the coordinates run from {min} to {max}, so they are not degrees: leave the projection out"
            )));
        }
        let is_planar = !is_global || projection == Some(Projection::Planar);
        if !is_planar {
            (min.x, max.x) = longitudes(rings().map(|ring| unwound(ring)));
        }
        let is_world = !is_planar && max.x - min.x > 360.0 - WORLD_GAP;
        let margin = if has_margin { MARGIN * (max - min).max_element() } else { 0.0 };
        let [west, south, mut east, north] = bounds.unwrap_or(match (is_planar, is_world) {
            (true, _) => [min.x - margin, min.y - margin, max.x + margin, max.y + margin],
            (_, true) => [-180.0, (min.y - 2.0).max(-90.0), 180.0, (max.y + 2.0).min(90.0)],
            _ => [min.x - margin, (min.y - margin).max(-90.0), max.x + margin, (max.y + margin).min(90.0)],
        });
        east += if !is_planar && east < west { 360.0 } else { 0.0 };
        let usual =
            if north - south < 70.0 && north.max(-south) < 80.0 { Projection::Mercator } else { Projection::Miller };
        let projection = if is_planar { Projection::Planar } else { projection.unwrap_or(usual) };
        let extent = DVec2::new(east - west, projection.northing(north) - projection.northing(south));
        if !(extent.min_element() > extent.max_element() * 1e-4
            && (is_planar || (extent.x < 360.001 && north.max(-south) <= 90.0)))
        {
            return Err(Error::Argument(format!(
                "the bounds {west},{south},{east},{north} are not west, south, east and north of an area on the map"
            )));
        }
        let size = (extent * SIDE / extent.max_element()).as_vec2().as_dvec2();
        let domain = Domain { size, wrap: !is_planar && extent.x > 359.999, margin: 0.0 };
        Ok(Self { domain, projection, bounds: [west, south, east, north], is_y_down: false })
    }

    /// A planar map has none.
    pub fn geography(&self) -> Option<Geography> {
        let [west, south, east, north] = self.bounds;
        let most = if self.projection == Projection::Mercator { crate::map::geography::MERCATOR_LIMIT } else { 90.0 };
        let bounds = [west, south.max(-most), east, north.min(most)];
        (self.projection != Projection::Planar).then_some(Geography { projection: self.projection, bounds })
    }

    fn upright(&self, point: DVec2) -> DVec2 {
        if self.is_y_down { point.with_y(self.bounds[1] + self.bounds[3] - point.y) } else { point }
    }

    /// Where `point` lies in map units, which may be off the map.
    pub fn locate(&self, point: DVec2) -> DVec2 {
        let ([west, south, east, north], point) = (self.bounds, self.upright(point));
        let flat = DVec2::new((point.x - west) / (east - west), (north - point.y) / (north - south));
        self.geography().map_or(flat, |geography| geography.share_at(point)) * self.domain.size
    }

    /// The parts of `line` that show, in map units. Where the map wraps, a step may cross the seam.
    pub fn place_line(&self, line: &[DVec2]) -> Vec<Vec<DVec2>> {
        let (size, mut parts) = (self.domain.size, Vec::<Vec<DVec2>>::new());
        let lap = self.geography().map_or(f64::INFINITY, |geography| size.x * 360.0 / geography.extent().x);
        for step in line.windows(2) {
            let [from, to] = [step[0], step[1]].map(|point| self.locate(point));
            let (run, mut shown) = (self.domain.shortest(to - from), [0.0_f64, 1.0]);
            for axis in usize::from(self.domain.wrap)..2 {
                let [near, far] = [0.0, size[axis]].map(|edge| (edge - from[axis]) / run[axis]);
                // A step along the very edge gives a share that is no number, and is not cut.
                if !(near.is_nan() || far.is_nan()) {
                    shown = [shown[0].max(near.min(far)), shown[1].min(near.max(far))];
                }
            }
            // A longer step is one across the far side of the globe.
            if shown[0] < shown[1] && run.x.abs() <= lap / 2.0 {
                let at = |share: f64| if share == 1.0 { to } else { self.domain.wrapped(from + run * share) };
                let [first, last] = shown.map(|share| at(share).clamp(DVec2::ZERO, size));
                match parts.last_mut().filter(|part| part.last() == Some(&first)) {
                    Some(part) => part.push(last),
                    None => parts.push(vec![first, last]),
                }
            }
        }
        parts
    }

    /// Those that [`Frame::place`] gives for all of `feature`, if they may have an area.
    pub fn rings(&self, feature: &Feature) -> impl Iterator<Item = Vec<DVec2>> {
        feature.polygons.iter().flat_map(|polygon| self.place(polygon)).filter(|ring| ring.len() > 2)
    }

    /// The rings of `polygon` that show, in map units. Each has what it encloses on the side that `perp` points to.
    fn place(&self, polygon: &Polygon) -> Vec<Vec<DVec2>> {
        let ([west, south, east, north], is_planar) = (self.bounds, self.projection == Projection::Planar);
        let [top, bottom] = [north, south].map(|latitude| self.projection.northing(latitude));
        let mut placed = Vec::new();
        for (index, ring) in polygon.iter().enumerate() {
            let mut ring =
                if is_planar { ring.iter().map(|&point| self.upright(point)).collect() } else { unwound(ring) };
            // y is about to turn over.
            if (signed_area(&ring) > 0.0) == (index == 0) {
                ring.reverse();
            }
            for lap in if is_planar { &[0.0][..] } else { &[-360.0, 0.0, 360.0] } {
                if ring.iter().any(|point| point.x + lap > west) && ring.iter().any(|point| point.x + lap < east) {
                    let on_map = |point: &DVec2| {
                        let from_corner = DVec2::new(point.x + lap - west, top - self.projection.northing(point.y));
                        from_corner / DVec2::new(east - west, top - bottom) * self.domain.size
                    };
                    placed.push(clip(ring.iter().map(on_map).collect(), self.domain.size));
                }
            }
        }
        placed
    }
}

impl std::fmt::Display for Frame {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let projection = format!("{:?}", self.projection).to_lowercase();
        let [west, south, east, north] = self.bounds.map(|side| side as f32);
        write!(f, "it is laid out as by --projection {projection} --bounds={west},{south},{east},{north}")
    }
}

/// The part of `ring` within `size`. A side is cut at the same point whichever way it runs.
fn clip(mut ring: Vec<DVec2>, size: DVec2) -> Vec<DVec2> {
    for (axis, limit, way) in [(0, 0.0, -1.0), (0, size.x, 1.0), (1, 0.0, -1.0), (1, size.y, 1.0)] {
        let is_in = |point: DVec2| (point[axis] - limit) * way <= 0.0;
        let cut = |(from, to): (DVec2, DVec2)| {
            let (inner, outer) = if is_in(from) { (from, to) } else { (to, from) };
            let mut crossing = inner.lerp(outer, (limit - inner[axis]) / (outer[axis] - inner[axis]));
            crossing[axis] = limit;
            is_in(from).then_some(from).into_iter().chain((is_in(from) != is_in(to)).then_some(crossing))
        };
        ring = sides(&ring).flat_map(cut).collect();
    }
    ring
}
