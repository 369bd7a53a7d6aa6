//! Makes one arrival field: decides where the front starts, and marches it over a group of provinces.

use std::cell::OnceCell;

use glam::{DVec2, IVec2};

use super::{
    arrival::{BLOCK_SAMPLES, Patch},
    footing::Footing,
    grid::{Grid, bounds},
    march,
};
use crate::{
    graph::components,
    map::{
        geometry::{Edge, Geometry},
        ids::ProvinceId,
        spline::Spline,
    },
};

const NODES_PER_PROVINCE: f64 = 250.0;
const NODES: std::ops::RangeInclusive<f64> = 600.0..=8000.0;
/// Nodes this many spacings from the start are timed by their true distance to it, and the rest by marching.
const START_RADIUS: f64 = 1.5;
/// Nodes this near an outline are marched over, so that no neck or island slips between them.
const OUTLINE_RADIUS: f64 = 0.8;
/// The front sets out this many spacings behind the start, and stops as far past the last node, so that the
/// spline's smoothing cannot make land change hands in a jump.
const RUN_UP: f64 = 0.4;

/// Makes the patch over `group` that `footing` gives, and says whether it had to ask for the taker's `home`.
pub(super) fn patch(
    geometry: &Geometry,
    group: &[ProvinceId],
    footing: &Footing,
    home: &dyn Fn() -> Vec<ProvinceId>,
) -> (Patch, bool) {
    let sweep = Sweep { geometry, footing, home, home_outline: OnceCell::new() };
    (sweep.patch(group), sweep.home_outline.get().is_some())
}

struct Sweep<'a> {
    geometry: &'a Geometry,
    footing: &'a Footing,
    home: &'a dyn Fn() -> Vec<ProvinceId>,
    /// Found only if some part does not touch the taker's land.
    home_outline: OnceCell<Vec<Edge>>,
}

/// A grid with what is known of each node.
struct Ground {
    grid: Grid,
    /// Whether the front can pass.
    open: Vec<bool>,
    /// Whether the taker holds it already.
    held: Vec<bool>,
    /// Spacings to the nearest start, where one is near.
    from_start: Vec<f64>,
}

impl Sweep<'_> {
    /// The arrival field of `group`, which is sorted.
    fn patch(&self, group: &[ProvinceId]) -> Patch {
        let mut ground = self.survey(group);
        if self.footing.origin.is_none() {
            self.start_inside(&mut ground);
        }
        self.start_on_outline(&mut ground, group);

        let Ground { grid, open, held, from_start } = ground;
        let signed = |node: usize| if held[node] { -from_start[node].min(START_RADIUS) } else { from_start[node] };
        let mut times: Vec<f64> =
            (0..grid.len()).map(|node| if open[node] { signed(node) } else { f64::INFINITY }).collect();
        let parts = components(grid.len(), |node| open[node], |node| grid.around(node).into_iter().flatten());
        for part in &parts {
            if !part.iter().any(|&node| times[node].is_finite()) {
                let start = grid.position(self.landing(&grid, part)) - grid.centre;
                for (node, distance) in grid.near(start, START_RADIUS).filter(|(node, _)| part.contains(node)) {
                    times[node] = distance;
                }
            }
        }
        march::march(&grid, &open, &mut times);

        // Each part is crossed in the change's whole duration, however small it is.
        let mut length = 1.0_f64;
        for part in &parts {
            let span = part.iter().map(|&node| times[node]).fold(0.0, f64::max) + 2.0 * RUN_UP;
            part.iter().for_each(|&node| times[node] = (times[node] + RUN_UP) / span);
            length = length.max(span);
        }
        march::extend(&grid, &mut times, 3);
        // The spline goes on past the grid as it ends, until it has whole blocks.
        let (more, last) = ((2 - grid.size).rem_euclid(IVec2::splat(BLOCK_SAMPLES as i32)), grid.size - 1);
        let node = |at: IVec2| grid.node(at.with_y(at.y.min(last.y))).or_else(|| grid.node(at.min(last)));
        let sample =
            |x: u32, y: u32| node(IVec2::new(x as i32, y as i32)).map_or(1.0, |node| times[node].min(1.0) as f32);
        let arrival = Spline::new((grid.size + more).as_uvec2(), sample);
        Patch::new(
            grid.centre + more.as_dvec2() * grid.spacing / 2.0,
            grid.spacing,
            arrival,
            length * grid.spacing,
            |at| grid.node(at.as_ivec2()).is_some_and(|node| open[node]),
        )
    }

    fn taker_holds(&self, province: ProvinceId, seed_pos: DVec2) -> bool {
        self.footing.taker_holds(&self.geometry.domain, province, seed_pos)
    }

    /// Lays a grid over the group, with its own nodes open.
    fn survey(&self, group: &[ProvinceId]) -> Ground {
        let geometry = self.geometry;
        let (rectangle, (min, max)) = (bounds(geometry, group), geometry.domain.padded());
        let lay = |nodes: f64| {
            let grid = Grid::over(geometry, rectangle, nodes);
            let (mut open, mut held) = (vec![false; grid.len()], vec![false; grid.len()]);
            let mut last = None;
            for node in grid.nodes() {
                let point = geometry.domain.wrapped(grid.position(node));
                if point.clamp(min, max).distance(point) <= grid.spacing
                    && let Some(province) =
                        geometry.province_near(&mut last, point).filter(|at| group.binary_search(at).is_ok())
                {
                    (open[node], held[node]) = (true, self.taker_holds(province, point));
                }
            }
            Ground { from_start: vec![f64::INFINITY; grid.len()], grid, open, held }
        };
        let nodes = (NODES_PER_PROVINCE * group.len() as f64).clamp(*NODES.start(), *NODES.end());
        let ground = lay(nodes);
        // Far-flung islands fill little of their rectangle, and need a finer grid.
        let filled = ground.open.iter().filter(|open| **open).count() as f64 / nodes;
        if filled < 0.2 && group.iter().any(|&province| !geometry.cells_of(province).is_empty()) {
            lay(nodes * 0.4 / filled.max(0.01))
        } else {
            ground
        }
    }

    fn mark_start(&self, ground: &mut Ground, seed_pos: DVec2) {
        let (geometry, grid) = (self.geometry, ground.grid);
        for (node, distance) in grid.near(geometry.domain.shortest(seed_pos - grid.centre), START_RADIUS) {
            if !ground.open[node] && ground.from_start[node].is_infinite() {
                let point = grid.position(node);
                ground.held[node] =
                    geometry.province_at(point).is_some_and(|province| self.taker_holds(province, point));
            }
            ground.from_start[node] = ground.from_start[node].min(distance);
        }
    }

    /// Starts from the edge of what the taker holds inside the group: an earlier front, or its own province.
    fn start_inside(&self, ground: &mut Ground) {
        let (geometry, grid) = (self.geometry, ground.grid);
        let mut starts = Vec::new();
        for node in grid.nodes().filter(|&node| ground.held[node]) {
            for next in grid.around(node).into_iter().flatten().filter(|&next| ground.open[next] && !ground.held[next])
            {
                let mut held = grid.position(node);
                let mut step = geometry.domain.shortest(grid.position(next) - held);
                for _ in 0..4 {
                    step /= 2.0;
                    if geometry.province_at(held + step).is_some_and(|province| self.taker_holds(province, held + step))
                    {
                        held += step;
                    }
                }
                starts.push(held + step / 2.0);
            }
        }
        starts.into_iter().for_each(|start| self.mark_start(ground, start));
    }

    /// Starts from wherever the group's outline touches the taker's land, and opens the nodes along all of it.
    fn start_on_outline(&self, ground: &mut Ground, group: &[ProvinceId]) {
        let (geometry, grid) = (self.geometry, ground.grid);
        let edges = group.iter().flat_map(|&province| geometry.edges_around(province));
        // An imported border has many edges to a node. One sample in each quarter of a spacing will do.
        let (mut along_outline, mut last) = (Vec::new(), (DVec2::INFINITY, None));
        for edge in edges.filter(|edge| group.binary_search(&edge.across).is_err()) {
            let samples = (2.0 * edge.from.distance(edge.to) / grid.spacing).ceil().max(1.0);
            for sample in 0..samples as u32 {
                let point = edge.from.lerp(edge.to, (f64::from(sample) + 0.5) / samples);
                if last.1 == Some(edge.across) && last.0.distance_squared(point) < (grid.spacing / 4.0).powi(2) {
                    continue;
                }
                last = (point, Some(edge.across));
                if self.taker_holds(edge.across, point) {
                    self.mark_start(ground, point);
                }
                along_outline.extend(
                    grid.near(geometry.domain.shortest(point - grid.centre), OUTLINE_RADIUS).map(|near| near.0),
                );
            }
        }
        along_outline.into_iter().for_each(|node| ground.open[node] = true);
        grid.nodes().for_each(|node| ground.open[node] |= ground.held[node]);
    }

    /// Where a front starts in a part with no other start: nearest to the change's origin or the taker's land, or else
    /// in the middle.
    fn landing(&self, grid: &Grid, part: &[usize]) -> usize {
        let domain = &self.geometry.domain;
        let nearest_node = |distance: &dyn Fn(DVec2) -> f64| {
            let measured = part.iter().map(|&node| (distance(grid.position(node)), node));
            measured.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
        };
        if let Some(origin) = self.footing.origin.map(|origin| self.geometry.to_seed_space(origin)) {
            return nearest_node(&|point| domain.shortest(point - origin).length()).1;
        }
        let middle = part.iter().map(|&node| grid.position(node)).sum::<DVec2>() / part.len() as f64;
        let radius = -nearest_node(&|point| -point.distance(middle)).0;
        let mut edges: Vec<_> = self.home().iter().map(|edge| (edge.distance(middle, domain) - radius, edge)).collect();
        // A province of many islands asks this for each, and sorting a whole country's outline would take most of its time.
        let bound = edges.iter().map(|edge| edge.0).fold(f64::INFINITY, f64::min) + 2.0 * radius;
        edges.retain(|edge| edge.0 <= bound);
        edges.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut best = (f64::INFINITY, nearest_node(&|point| point.distance(middle)).1);
        for (at_least, edge) in edges {
            if at_least >= best.0 {
                break;
            }
            let found = nearest_node(&|point| edge.distance(point, domain));
            best = if found.0 < best.0 { found } else { best };
        }
        best.1
    }

    fn home(&self) -> &[Edge] {
        self.home_outline.get_or_init(|| {
            let home = (self.home)();
            let edges = home.iter().flat_map(|&province| self.geometry.edges_around(province));
            edges.filter(|edge| home.binary_search(&edge.across).is_err()).collect()
        })
    }
}
