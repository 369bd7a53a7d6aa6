//! The seeds' Voronoi cells, as a graph that both the CPU and the shaders walk.
//!
//! Positions here are in seed space: map space after the warp.

mod adjacency;
mod anchor;
mod borders;
pub(crate) mod boxes;
pub(crate) mod chains;
mod corridor;
mod locate;
mod measures;
pub(crate) mod polygon;
pub(crate) mod reach;
mod relink;
mod reseed;
mod rings;
pub(crate) mod triangulate;
mod way;

use std::{
    ops::Range,
    sync::{Arc, OnceLock},
};

use glam::{DVec2, Vec2};

use self::chains::Chains;
pub(crate) use self::{measures::Measure, reseed::Reseeding};
use super::{
    ids::{ProvinceId, Revision, Roster},
    warp::Warp,
};
use crate::Result;

/// Going through this many cells takes some milliseconds.
pub(crate) const WORTH_A_THREAD: usize = 10_000;

/// A seed and the ground that is nearest to it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    pub seed: Vec2,
    pub province: ProvinceId,
    /// Where its links start. They are sorted, shortest first.
    pub first_link: u32,
}

/// The way from a cell to one that it shares an edge with.
#[derive(Clone, Copy, Debug, bytemuck::Zeroable)]
pub(crate) struct Link {
    pub to: u32,
    /// Its `border`, above two bits for the laps of the map that it goes: -1, 0 or 1. An edit copies every link.
    word: u32,
}

impl Link {
    fn new(to: u32, border: u32, laps: i32) -> Self {
        Self { to, word: border << 2 | (laps + 1) as u32 }
    }

    /// The edge's place in `spans`, from 1, or 0 where both cells are in one province.
    pub fn border(self) -> u32 {
        self.word >> 2
    }

    fn laps(self) -> i32 {
        (self.word & 3) as i32 - 1
    }

    /// The same, once so many spans have been put before its own.
    fn shifted(self, spans: u32) -> Self {
        Self { word: self.word + (spans << 2) * u32::from(self.border() != 0), ..self }
    }
}

/// Where each border starts and ends, measured from the middle of its link along the `perp` of its step.
#[derive(Clone, Debug)]
struct Spans {
    /// Edits leave these as they are, though some may then be no link's, and add theirs after them.
    shared: Arc<Vec<[f64; 2]>>,
    added: Vec<[f64; 2]>,
}

impl Spans {
    fn new(spans: Vec<[f64; 2]>) -> Self {
        Self { shared: Arc::new(spans), added: Vec::new() }
    }

    fn len(&self) -> usize {
        self.shared.len() + self.added.len()
    }

    /// By a link's `border`.
    fn of(&self, border: u32) -> [f64; 2] {
        let place = border as usize - 1;
        self.shared.get(place).copied().unwrap_or_else(|| self.added[place - self.shared.len()])
    }
}

/// A straight stretch of a province's outline.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub from: DVec2,
    pub to: DVec2,
    pub across: ProvinceId,
}

/// The rectangle that a map covers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Domain {
    pub size: DVec2,
    pub wrap: bool,
    /// How far the warp can take a point off the rectangle.
    pub margin: f64,
}

impl Domain {
    /// The short way round is the right one for a step of no more than this.
    #[cfg(any(feature = "edit", feature = "generate"))]
    pub fn longest_step(&self) -> f64 {
        if self.wrap { self.size.x / 4.0 } else { f64::INFINITY }
    }

    /// The corners of all that a point of the map can be warped to.
    pub fn padded(&self) -> (DVec2, DVec2) {
        let margin = DVec2::new(if self.wrap { 0.0 } else { self.margin }, self.margin);
        (-margin, self.size + margin)
    }

    /// Whether a seed may lie at `point`.
    pub fn holds(&self, point: Vec2) -> bool {
        let (min, max) = self.padded();
        point.as_dvec2().clamp(min, max) == point.as_dvec2()
    }

    pub fn contains(&self, point: DVec2) -> bool {
        (0.0..=self.size.y).contains(&point.y) && (0.0..=self.size.x).contains(&self.wrapped(point).x)
    }

    /// Whether a point of seed space is on the map, however the warp moves it.
    pub fn is_well_inside(&self, point: DVec2) -> bool {
        self.contains(point - self.margin) && self.contains(point + self.margin)
    }

    /// The same point, between the west and east edges.
    pub fn wrapped(&self, point: DVec2) -> DVec2 {
        if self.wrap && !(0.0..self.size.x).contains(&point.x) {
            point.with_x(point.x.rem_euclid(self.size.x))
        } else {
            point
        }
    }

    /// From `point` to `edge`, the short way round.
    pub fn distance(&self, edge: &Edge, point: DVec2) -> f64 {
        let middle = (edge.from + edge.to) / 2.0;
        let point = middle + self.shortest(point - middle);
        polygon::distance_to_segment(point, edge.from, edge.to)
    }

    /// The same step, taken the short way round.
    pub fn shortest(&self, step: DVec2) -> DVec2 {
        step - self.laps(step)
    }

    /// The whole laps of a map that wraps that `step` goes.
    pub fn laps(&self, step: DVec2) -> DVec2 {
        let is_past_half = self.wrap && step.x.abs() > self.size.x / 2.0;
        if is_past_half { DVec2::X * self.size.x * (step.x / self.size.x).round() } else { DVec2::ZERO }
    }
}

/// Lists of items, one list a key, in one allocation.
#[derive(Clone, Debug)]
pub(crate) struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy> Lists<T> {
    /// `pairs` are sorted by key, and every key is below `keys`.
    pub fn from_sorted(keys: usize, pairs: &[(u32, T)]) -> Self {
        let starts = (0..=keys as u32).map(|key| pairs.partition_point(|pair| pair.0 < key) as u32).collect();
        Self { starts, items: pairs.iter().map(|pair| pair.1).collect() }
    }

    /// The same from pairs in any order, which each list keeps.
    pub fn grouped(keys: usize, pairs: impl Iterator<Item = (u32, T)> + Clone) -> Self
    where
        T: Default,
    {
        let mut starts = vec![0; keys + 1];
        pairs.clone().for_each(|(key, _)| starts[key as usize + 1] += 1);
        (0..keys).for_each(|key| starts[key + 1] += starts[key]);
        let (mut items, mut next) = (vec![T::default(); starts[keys] as usize], starts.clone());
        for (key, item) in pairs {
            items[next[key as usize] as usize] = item;
            next[key as usize] += 1;
        }
        Self { starts, items }
    }

    /// Where the list of `key` starts among `items`.
    pub fn start(&self, key: usize) -> usize {
        self.starts[key] as usize
    }

    /// All the lists, one after another.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// An unknown key has an empty list.
    pub fn of(&self, key: usize) -> &[T] {
        self.starts.get(key..key + 2).map_or(&[], |ends| &self.items[ends[0] as usize..ends[1] as usize])
    }
}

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
    /// No point of the map is farther than this from its seed, and no link is longer.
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
        (0..self.cells_of.starts.len() as u32 - 1).map(|place| self.roster.province(place))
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

    pub fn link_range(&self, cell: u32) -> Range<usize> {
        let first = |cell: u32| self.cells.get(cell as usize).map_or(self.links.len(), |cell| cell.first_link as usize);
        first(cell)..first(cell + 1)
    }

    pub fn links_of(&self, cell: u32) -> &[Link] {
        &self.links[self.link_range(cell)]
    }

    pub fn cells_of(&self, province: ProvinceId) -> &[u32] {
        self.roster.index(province).map_or(&[], |index| self.cells_of.of(index))
    }

    pub fn neighbours(&self, province: ProvinceId) -> &[ProvinceId] {
        self.roster.index(province).map_or(&[], |index| self.neighbours.of(index))
    }

    /// From the seed of `cell` to that of one of its links.
    pub fn step(&self, cell: u32, link: &Link) -> DVec2 {
        let apart = self.cells[link.to as usize].seed.as_dvec2() - self.cells[cell as usize].seed.as_dvec2();
        apart + DVec2::X * f64::from(link.laps()) * self.domain.size.x
    }

    /// The borders of one cell with other provinces.
    pub fn borders_of(&self, cell: u32) -> impl Iterator<Item = Edge> {
        let seed = self.cells[cell as usize].seed.as_dvec2();
        self.links_of(cell).iter().filter(|link| link.border() != 0).map(move |link| {
            let (delta, span) = (self.step(cell, link), self.spans.of(link.border()));
            let [from, to] = span.map(|along| seed + delta / 2.0 + delta.perp() / delta.length() * along);
            Edge { from, to, across: self.cells[link.to as usize].province }
        })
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
}

/// The one spelling of a seed's position: no negative zero, and the seam counted as the west edge.
pub(crate) fn canonical(seed: Vec2, size: Vec2, wrap: bool) -> Vec2 {
    Vec2::new(if wrap && seed.x == size.x { 0.0 } else { seed.x }, seed.y) + 0.0
}

/// Whether a seed lies on a map of `size`, its edge included.
pub(crate) fn is_on_map(seed: Vec2, size: Vec2) -> bool {
    seed.cmpge(Vec2::ZERO).all() && seed.cmple(size).all()
}

/// What cells are in the order of.
fn sort_key(seed: Vec2, size: Vec2) -> (u64, [u32; 2]) {
    (z_order(seed, size), seed.to_array().map(f32::to_bits))
}

/// How many times `z_order` halves the map.
pub(crate) const QUADTREE_LEVELS: u32 = 24;

/// The path to a point in a quadtree over the square that holds the map: two bits a level.
pub(crate) fn z_order(point: Vec2, size: Vec2) -> u64 {
    let side = 1 << QUADTREE_LEVELS;
    let node = (point / size.max_element() * side as f32).as_uvec2().min(glam::UVec2::splat(side - 1));
    let spread = |bits: u32| {
        let halvings = [16, 8, 4, 2, 1].into_iter();
        halvings.fold(u64::from(bits), |code, by| (code | code << by) & (u64::MAX / ((1 << by) + 1)))
    };
    spread(node.x) | spread(node.y) << 1
}
