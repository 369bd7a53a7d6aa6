//! A map's geometry on the GPU, laid out as `shaders/cells.glsl` reads it.

use std::{ops::Range, sync::Arc};

use glam::{DVec2, Vec2};

use crate::{
    Result,
    gpu::{Gpu, Indices, Record, Table, Uploader, uniforms},
    map::geometry::{Clearance, Geometry, Link, QUADTREE_LEVELS, arcs::arcs, z_order},
};

/// Records are sent in batches of this many, so that a large map is never in memory twice.
const BATCH: usize = 1 << 16;

/// The size of a province as large as the map. Sizes count in tenths of a doubling.
pub(crate) const LARGEST_SIZE: f32 = 240.0;

uniforms! {
    /// `ClearanceGrid` in `shaders/clearance.glsl`.
    pub(crate) struct ClearanceGrid { corner: Vec2, size: Vec2, box_side: f32, table: i32 }
}

impl ClearanceGrid {
    /// For a grid whose records start at `table`.
    pub fn new(grid: &Clearance, table: u32) -> Self {
        Self {
            corner: grid.corner.as_vec2(),
            size: grid.size.as_vec2(),
            box_side: grid.box_side as f32,
            table: table as i32,
        }
    }

    pub fn seen_from(self, origin: DVec2) -> Self {
        Self { corner: self.corner - origin.as_vec2(), ..self }
    }
}

pub(crate) struct Cells {
    pub geometry: Arc<Geometry>,
    /// The cells with their links and borders, then the warp, then the clearance.
    pub table: Table,
    /// Where each cell's header is in it.
    pub addresses: Vec<u32>,
    pub warp_table: u32,
    clearance_table: u32,
    /// Every cell, sorted by the first level of the quadtree at which it stands for its node, then from north to south.
    pub scatter_order: Indices,
    scatter_ys: Vec<f32>,
    level_starts: Vec<usize>,
    /// Whether the borders know how far along their whole line they lie.
    pub has_arcs: bool,
    /// The size of each province, evened out with its neighbours'.
    pub sizes: Vec<u8>,
}

impl Cells {
    pub fn upload(gpu: &Gpu, uploader: &Uploader, geometry: &Arc<Geometry>, has_arcs: bool) -> Result<Self> {
        let mut length = 0;
        let lengths = (0..geometry.cells.len() as u32).map(|cell| geometry.links_of(cell));
        let lengths = lengths
            .map(|links| 1 + 3 * links.len().div_ceil(4) + 2 * links.iter().filter(|link| link.border != 0).count());
        let addresses: Vec<u32> = lengths
            .map(|own| {
                length += own as u32;
                length - own as u32
            })
            .collect();
        // A map with no seeds gets one cell that is nowhere, so that a walk always has a start.
        let warp_table = length.max(1);
        let arcs = if has_arcs { arcs(geometry) } else { Vec::new() };
        let cells = (0..geometry.cells.len() as u32).flat_map(|cell| records(geometry, cell, &addresses, &arcs));
        let warp: Vec<Record> =
            geometry.warp.iter().flat_map(|warp| &warp.shifts).flat_map(|shift| shift.records()).collect();

        let mut table = Table::new(gpu);
        let (clearance_table, clearance) = (warp_table + warp.len() as u32, geometry.clearance().records());
        table.reserve(clearance_table as usize + clearance.len())?;
        let mut records =
            cells.chain(geometry.cells.is_empty().then_some([0; 4])).chain(warp).chain(clearance).peekable();
        let (mut batch, mut sent) = (Vec::new(), 0);
        while records.peek().is_some() {
            batch.clear();
            batch.extend(records.by_ref().take(BATCH));
            uploader.write(&mut table, sent, &batch);
            sent += batch.len();
        }

        drop(records);

        let order = scatter_order(geometry);
        let indices: Vec<u32> = order.iter().map(|entry| addresses[entry.2 as usize]).chain([0]).collect();
        Ok(Self {
            geometry: Arc::clone(geometry),
            table,
            addresses,
            warp_table,
            has_arcs,
            sizes: sizes(geometry),
            clearance_table,
            scatter_order: Indices::new(gpu, &indices),
            scatter_ys: order.iter().map(|entry| entry.1).collect(),
            level_starts: (0..=QUADTREE_LEVELS + 1)
                .map(|level| order.partition_point(|entry| entry.0 < level))
                .collect(),
        })
    }

    pub fn clearance_grid(&self, origin: DVec2) -> ClearanceGrid {
        ClearanceGrid::new(self.geometry.clearance(), self.clearance_table).seen_from(origin)
    }

    /// The parts of `scatter_order` that lie within `ys` and leave a seed in every square of `side` that has one.
    pub fn thinned(&self, side: f64, ys: Range<f64>) -> impl Iterator<Item = Range<usize>> {
        let deepest = (self.geometry.domain.size.max_element() / side).log2().ceil().max(0.0) as usize;
        self.level_starts.windows(2).take(deepest.saturating_add(1)).map(move |level| {
            let first_past =
                |y: f64| level[0] + self.scatter_ys[level[0]..level[1]].partition_point(|&other| f64::from(other) < y);
            first_past(ys.start)..first_past(ys.end)
        })
    }
}

/// A cell's header, links and borders.
fn records<'a>(
    geometry: &'a Geometry,
    index: u32,
    addresses: &'a [u32],
    arcs: &'a [f32],
) -> impl Iterator<Item = Record> + 'a {
    let (cell, links) = (geometry.cells[index as usize], geometry.links_of(index));
    let borders = links.iter().filter(|link| link.border != 0);
    let (count, groups) = (borders.clone().count() as u32, links.len().div_ceil(4) as u32);
    let counts = [
        (cell.province.place + 1) | count << 21,
        groups | u32::from((count as usize) < links.len()) << 20 | count >> 11 << 21,
    ];
    let group = move |links: &[Link]| {
        let steps: [Vec2; 4] = std::array::from_fn(|at| links.get(at).map_or(Vec2::ZERO, |link| link.delta));
        let [first, second]: [Record; 2] = bytemuck::cast(steps);
        [first, second, std::array::from_fn(|at| links.get(at).map_or(0, |link| addresses[link.to as usize]))]
    };
    let border = move |link: &Link| {
        let (place, step) = (link.border as usize - 1, link.delta.as_dvec2());
        let [x, y, gap] = step.normalize().extend(step.length() / 2.0).as_vec3().to_array().map(f32::to_bits);
        let ([from, to], arc) =
            (geometry.spans[place].map(f32::to_bits), arcs.get(place).map_or(0, |arc| arc.to_bits()));
        [[x, y, gap, geometry.cells[link.to as usize].province.place + 1], [from, to, arc, addresses[link.to as usize]]]
    };
    let header = [cell.seed.x.to_bits(), cell.seed.y.to_bits(), counts[0], counts[1]];
    std::iter::once(header).chain(links.chunks(4).flat_map(group)).chain(borders.flat_map(border))
}

fn sizes(geometry: &Geometry) -> Vec<u8> {
    let longest = geometry.domain.size.max_element() as f32;
    let steps: Vec<f32> = geometry
        .measures()
        .iter()
        .map(|measure| 10.0 * (measure.area.sqrt() / longest).log2() + LARGEST_SIZE)
        .collect();
    let evened = |steps: Vec<f32>| {
        let mean = |(province, &own): (u32, &f32)| {
            let around = geometry.neighbours(geometry.roster.province(province));
            own + around.iter().map(|next| (steps[next.index()] - own).clamp(-8.0, 8.0)).sum::<f32>()
                / (around.len() + 1) as f32
        };
        (0..).zip(&steps).map(mean).collect::<Vec<f32>>()
    };
    evened(evened(steps)).into_iter().map(|size| size.round() as u8).collect()
}

/// Level, y and index of each cell, sorted. Cells are in Z order, so the first of each node stands for it.
fn scatter_order(geometry: &Geometry) -> Vec<(u32, f32, u32)> {
    let mut last_code = None;
    let mut order: Vec<_> = (0..)
        .zip(&geometry.cells)
        .map(|(index, cell)| {
            let code = z_order(cell.seed, geometry.domain.size.as_vec2());
            let differing = last_code.replace(code).map(|last| (u64::BITS - (last ^ code).leading_zeros()).div_ceil(2));
            (differing.map_or(0, |levels| (QUADTREE_LEVELS + 1 - levels).min(QUADTREE_LEVELS)), cell.seed.y, index)
        })
        .collect();
    order.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2)));
    order
}
