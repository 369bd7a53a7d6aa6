//! A square grid of nodes over some provinces.

use glam::{DVec2, IVec2};

use crate::{ProvinceId, map::geometry::Geometry};

/// Nodes past the provinces on every side, so that a spline over the grid has all the samples it needs.
const MARGIN: i32 = 2;
const MAX_SIDE: f64 = 256.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    pub centre: DVec2,
    pub spacing: f64,
    pub size: IVec2,
    /// After how many columns the nodes repeat, where the grid goes all the way round a map that wraps.
    period: Option<i32>,
}

impl Grid {
    /// About `nodes` nodes over the rectangle of seed space from `min` to `max`.
    pub fn over(geometry: &Geometry, (min, max): (DVec2, DVec2), nodes: f64) -> Self {
        let (domain, mut extent) = (&geometry.domain, max - min);
        let least = (extent.max_element() / MAX_SIDE).max(domain.size.max_element() * 1e-7);
        let mut spacing = (extent.x * extent.y / nodes).sqrt().max(least);
        let mut period = None;
        if domain.wrap && extent.x + f64::from(2 * MARGIN + 2) * spacing > domain.size.x {
            let columns = (domain.size.x / spacing).ceil();
            (period, spacing, extent.x) = (Some(columns as i32), domain.size.x / columns, domain.size.x);
        }
        let size = (extent / spacing).ceil().min(DVec2::splat(4.0 * MAX_SIDE)).as_ivec2() + 1 + 2 * MARGIN;
        Self { centre: (min + max) / 2.0, spacing, size, period }
    }

    pub fn len(&self) -> usize {
        (self.size.x * self.size.y) as usize
    }

    /// The node at a column and a row. Columns that repeat share their nodes.
    pub fn node(&self, at: IVec2) -> Option<usize> {
        let column = self.period.map_or(at.x, |period| at.x.rem_euclid(period));
        let inside = (0..self.size.x).contains(&column) && (0..self.size.y).contains(&at.y);
        inside.then(|| (at.y * self.size.x + column) as usize)
    }

    pub fn nodes(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(|&node| self.period.is_none_or(|period| self.place(node).x < period))
    }

    /// A node's column and row.
    pub fn place(&self, node: usize) -> IVec2 {
        IVec2::new(node as i32 % self.size.x, node as i32 / self.size.x)
    }

    pub fn position(&self, node: usize) -> DVec2 {
        self.centre + (self.place(node).as_dvec2() - (self.size - 1).as_dvec2() / 2.0) * self.spacing
    }

    /// The nodes to the west, east, north and south.
    pub fn around(&self, node: usize) -> [Option<usize>; 4] {
        let place = self.place(node);
        [IVec2::NEG_X, IVec2::X, IVec2::NEG_Y, IVec2::Y].map(|step| self.node(place + step))
    }

    /// The nodes within `radius` of a point that is `from_centre` away, with their distances. Both are in spacings.
    pub fn near(&self, from_centre: DVec2, radius: f64) -> impl Iterator<Item = (usize, f64)> {
        let point = from_centre / self.spacing + (self.size - 1).as_dvec2() / 2.0;
        let (min, max) = ((point - radius).ceil().as_ivec2(), (point + radius).floor().as_ivec2());
        (min.y..=max.y)
            .flat_map(move |y| (min.x..=max.x).map(move |x| IVec2::new(x, y)))
            .filter_map(move |at| Some((self.node(at)?, at.as_dvec2().distance(point))))
            .filter(move |(_, distance)| *distance <= radius)
    }
}

/// The smallest rectangle of seed space around `provinces`, which are sorted. It may reach across the seam.
pub(crate) fn bounds(geometry: &Geometry, provinces: &[ProvinceId]) -> (DVec2, DVec2) {
    let domain = &geometry.domain;
    let (min, max) = domain.padded();
    let edges = provinces.iter().flat_map(|&province| geometry.edges_around(province));
    let mut boxes: Vec<(DVec2, DVec2)> = edges.map(|edge| (edge.from.min(edge.to), edge.from.max(edge.to))).collect();
    // Where no border closes the provinces, the map's edge does.
    for y in [min.y, max.y] {
        let [west, east] = [min.x, max.x].map(|x| DVec2::new(x, y));
        let is_ours =
            |corner: &DVec2| geometry.province_at(*corner).is_some_and(|at| provinces.binary_search(&at).is_ok());
        boxes.extend([west, east].into_iter().filter(is_ours).map(|corner| (corner, corner)));
    }
    let whole = boxes.iter().copied().reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
    if !domain.wrap {
        return whole;
    }

    // The rectangle leaves out the widest gap between borders that is not the provinces' own ground.
    let width = domain.size.x;
    let mut spans: Vec<(f64, f64)> = boxes.iter().map(|(from, to)| (domain.wrapped(*from).x, to.x - from.x)).collect();
    spans.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut reached = spans.iter().map(|(start, length)| start + length - width).fold(f64::MIN, f64::max);
    let (mut gap, mut west) = (0.0, 0.0);
    for (start, length) in spans {
        let middle = DVec2::new((reached + start) / 2.0, whole.0.y);
        if start - reached > gap && geometry.province_at(middle).is_some_and(|at| provinces.binary_search(&at).is_err())
        {
            (gap, west) = (start - reached, start);
        }
        reached = reached.max(start + length);
    }
    (DVec2::new(west, whole.0.y), DVec2::new(west + width - gap, whole.1.y))
}
