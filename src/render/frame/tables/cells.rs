//! A map's geometry on the GPU, laid out as `shaders/cells.glsl` reads it.

use std::{ops::Range, sync::Arc};

use crate::{
    Result,
    gpu::{Gpu, Indices, Record, Table, Uploader},
    map::geometry::{Geometry, QUADTREE_LEVELS, z_order},
    render::frame::lines::LARGEST_SIZE,
};

/// Records are sent in batches of this many, so that a large map is never in memory twice.
const BATCH: usize = 1 << 16;

pub(crate) struct Cells {
    pub geometry: Arc<Geometry>,
    /// The cells with their links, then the warp.
    pub table: Table,
    /// Where each cell's header is in it.
    pub addresses: Vec<u32>,
    pub warp_table: u32,
    /// Every cell, sorted by the first level of the quadtree at which it stands for its node, then from north to south.
    pub scatter_order: Indices,
    scatter_ys: Vec<f32>,
    level_starts: Vec<usize>,
    /// The size of each province, evened out with its neighbours'.
    pub sizes: Vec<u8>,
    /// Their median.
    pub usual_size: u8,
}

impl Cells {
    pub fn upload(gpu: &Gpu, uploader: &Uploader, geometry: &Arc<Geometry>) -> Result<Self> {
        let mut length = 0;
        let lengths = (0..geometry.cells.len() as u32).map(|cell| 1 + geometry.links_of(cell).len().div_ceil(4));
        let addresses: Vec<u32> = lengths
            .map(|own| {
                length += own as u32;
                length - own as u32
            })
            .collect();
        // A map with no seeds gets one cell that is nowhere, so that a walk always has a start.
        let warp_table = length.max(1);
        let cells = (0..geometry.cells.len() as u32).flat_map(|cell| records(geometry, cell, &addresses));
        let warp: Vec<Record> =
            geometry.warp.iter().flat_map(|warp| &warp.shifts).flat_map(|shift| shift.records()).collect();

        let mut table = Table::new(gpu);
        table.reserve(warp_table as usize + warp.len())?;
        let mut records = cells.chain(geometry.cells.is_empty().then_some([0; 4])).chain(warp).peekable();
        let (mut batch, mut sent) = (Vec::new(), 0);
        while records.peek().is_some() {
            batch.clear();
            batch.extend(records.by_ref().take(BATCH));
            uploader.write(&mut table, sent, &batch);
            sent += batch.len();
        }

        drop(records);

        let (order, sizes) = (scatter_order(geometry), sizes(geometry));
        let mut sorted = sizes.clone();
        sorted.sort_unstable();
        let indices: Vec<u32> = order.iter().map(|entry| addresses[entry.2 as usize]).chain([0]).collect();
        Ok(Self {
            geometry: Arc::clone(geometry),
            table,
            addresses,
            warp_table,
            usual_size: sorted.get(sorted.len() / 2).copied().unwrap_or(LARGEST_SIZE as u8),
            sizes,
            scatter_order: Indices::new(gpu, &indices),
            scatter_ys: order.iter().map(|entry| entry.1).collect(),
            level_starts: (0..=QUADTREE_LEVELS + 1)
                .map(|level| order.partition_point(|entry| entry.0 < level))
                .collect(),
        })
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

/// A cell's header and links.
fn records<'a>(geometry: &'a Geometry, index: u32, addresses: &'a [u32]) -> impl Iterator<Item = Record> + 'a {
    let (cell, groups) = (geometry.cells[index as usize], geometry.links_of(index).chunks(4));
    let header = [cell.seed.x.to_bits(), cell.seed.y.to_bits(), cell.province.place + 1, groups.len() as u32];
    let groups = groups
        .map(move |links| std::array::from_fn(|at| addresses[links.get(at).map_or(index, |link| link.to) as usize]));
    std::iter::once(header).chain(groups)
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
