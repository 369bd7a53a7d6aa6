//! The seeds' Voronoi cells, as a graph that both the CPU and the shaders walk.
//!
//! Positions here are in seed space: map space after the warp.

mod adjacency;
mod anchor;
mod borders;
pub(crate) mod boxes;
mod cell;
pub(crate) mod chains;
mod corridor;
mod domain;
mod lists;
mod locate;
mod measures;
pub(crate) mod polygon;
pub(crate) mod reach;
mod relink;
mod reseed;
mod rings;
mod seeds;
pub(crate) mod triangulate;
mod way;

use std::sync::{Arc, OnceLock};

use glam::{DVec2, Vec2};

use self::{cell::Spans, chains::Chains, seeds::sort_key};
pub(crate) use self::{
    cell::{Cell, Edge, Link},
    domain::Domain,
    lists::{Lists, sorted},
    measures::Measure,
    reseed::Reseeding,
    seeds::{QUADTREE_LEVELS, canonical, is_on_map, z_order},
};
use super::{
    ids::{ProvinceId, Revision, Roster},
    warp::Warp,
};
use crate::Result;

/// Going through this many cells takes some milliseconds.
pub(crate) const WORTH_A_THREAD: usize = 10_000;

#[derive(Clone, Debug)]
pub(crate) struct Geometry {
    /// That of the provinces in `cells`.
    pub roster: Roster,
    pub revision: Revision,
    pub domain: Domain,
    pub warp: Option<Arc<Warp>>,
    /// In Z order, so that cells near each other on the map are near each other in memory.
    pub cells: Vec<Cell>,
    pub links: Vec<Link>,
    spans: Spans,
    /// No point of the map is farther than this from its seed.
    pub widest: f64,
    hints: locate::Hints,
    chains: OnceLock<Arc<Chains>>,
    measures: OnceLock<Vec<Measure>>,
    anchors: OnceLock<Vec<OnceLock<Option<Vec2>>>>,
    cells_of: Lists<u32>,
    neighbours: Lists<ProvinceId>,
}

impl Geometry {
    /// Two seeds at one point belong to one province. Those that the warp takes no point near are left out.
    pub fn new(
        size: Vec2,
        wrap: bool,
        warp: Option<Arc<Warp>>,
        seeds: Vec<(Vec2, ProvinceId)>,
        provinces: usize,
    ) -> Result<Self> {
        let domain = Domain { size: size.as_dvec2(), wrap, margin: warp.as_ref().map_or(0.0, |warp| warp.amplitude) };
        let mut cells: Vec<Cell> = seeds
            .into_iter()
            .filter(|(seed, _)| domain.holds(*seed))
            .map(|(seed, province)| Cell { seed: canonical(seed, size, wrap), province, first_link: 0 })
            .collect();
        cells.sort_by_cached_key(|cell| sort_key(cell.seed, size));
        cells.dedup_by_key(|cell| cell.seed);
        Self::of_cells(domain, warp, cells, provinces)
    }

    /// `cells` are in order.
    fn of_cells(domain: Domain, warp: Option<Arc<Warp>>, mut cells: Vec<Cell>, provinces: usize) -> Result<Self> {
        let cells_of = Lists::grouped(provinces, cells.iter().map(|cell| cell.province.place).zip(0..));
        let (count, lookup) = (cells.len(), (locate::Hints::new(&cells, domain.size), cells_of));
        let triangulate::Linked { links, spans, widest } = triangulate::link(&mut cells, count, &domain)?;
        let linked = triangulate::Linked { links, spans: Spans::new(spans), widest };
        let mut geometry = Self::assembled(domain, warp, cells, linked, lookup);
        geometry.neighbours = adjacency::neighbours(&geometry, std::iter::empty(), |_| true);
        Ok(geometry)
    }

    /// With no neighbours yet.
    fn assembled(
        domain: Domain,
        warp: Option<Arc<Warp>>,
        cells: Vec<Cell>,
        triangulate::Linked { links, spans, widest }: triangulate::Linked<Spans>,
        (hints, cells_of): (locate::Hints, Lists<u32>),
    ) -> Self {
        let mut geometry = Self {
            roster: cells.first().map_or_else(Roster::default, |cell| cell.province.roster),
            revision: Revision::next(),
            anchors: OnceLock::new(),
            hints,
            chains: OnceLock::new(),
            measures: OnceLock::new(),
            cells_of,
            neighbours: Lists::from_sorted(0, &[]),
            domain,
            warp,
            cells,
            links,
            spans,
            widest,
        };
        let (min, max) = domain.padded();
        for corner in [min, max, min.with_x(max.x), min.with_y(max.y)] {
            let seed = geometry.locate(corner).map_or(corner, |cell| geometry.cells[cell as usize].seed.as_dvec2());
            geometry.widest = geometry.widest.max(domain.shortest(corner - seed).length());
        }
        geometry
    }

    pub fn provinces(&self) -> impl ExactSizeIterator<Item = ProvinceId> {
        (0..self.cells_of.keys() as u32).map(|place| self.roster.province(place))
    }

    /// Made when first drawn or asked about.
    pub fn chains(&self) -> &Chains {
        self.chains.get_or_init(|| Arc::new(Chains::new(self)))
    }

    /// Starts to make a large map's chains on another thread. Where there is none, `chains` makes them.
    pub fn trace_ahead(self: &Arc<Self>) {
        if self.chains.get().is_none() && self.cells.len() > WORTH_A_THREAD {
            let geometry = Arc::clone(self);
            drop(std::thread::Builder::new().spawn(move || _ = geometry.chains()));
        }
    }

    /// Of each province. Made when first drawn.
    pub fn measures(&self) -> &[Measure] {
        self.measures.get_or_init(|| self.provinces().map(|province| measures::measure(self, province)).collect())
    }

    pub fn cells_of(&self, province: ProvinceId) -> &[u32] {
        self.roster.index(province).map_or(&[], |index| self.cells_of.of(index))
    }

    pub fn neighbours(&self, province: ProvinceId) -> &[ProvinceId] {
        self.roster.index(province).map_or(&[], |index| self.neighbours.of(index))
    }

    /// The borders of a province, in no particular order.
    pub fn edges_around(&self, province: ProvinceId) -> impl Iterator<Item = Edge> {
        self.cells_of(province).iter().flat_map(|&cell| self.borders_of(cell))
    }

    pub fn to_seed_space(&self, map_pos: DVec2) -> DVec2 {
        self.warp.as_ref().map_or(map_pos, |warp| map_pos + warp.shift(map_pos))
    }

    pub fn to_map_space(&self, seed_pos: DVec2) -> DVec2 {
        self.warp.as_ref().map_or(seed_pos, |warp| warp.undo(seed_pos))
    }

    /// The points of the map along a straight line of seed space, from its start and short of its end.
    pub fn bent(&self, from: DVec2, to: DVec2) -> impl Iterator<Item = DVec2> {
        let steps = self.warp.as_ref().map_or(1.0, |warp| (from.distance(to) / warp.spacing).ceil().clamp(1.0, 1024.0));
        (0..steps as u32).map(move |step| self.on_map(from.lerp(to, f64::from(step) / steps)))
    }

    /// The point of the map that shows `seed_pos`, or the nearest to it.
    pub fn on_map(&self, seed_pos: DVec2) -> DVec2 {
        let map_pos = self.to_map_space(seed_pos);
        let held = map_pos.clamp(DVec2::ZERO, self.domain.size);
        DVec2::new(if self.domain.wrap { map_pos.x } else { held.x }, held.y)
    }
}
