//! A map's geometry on the GPU, laid out as `shaders/cells.glsl` reads it.

use std::{ops::Range, sync::Arc};

use crate::{
    Result,
    gpu::{Gpu, Indices, Record, Table, Uploader},
    map::geometry::{Geometry, Lists, QUADTREE_LEVELS, WORTH_A_THREAD, z_order},
    render::frame::lines::LARGEST_SIZE,
    shaders::layouts,
    threads::{MOST_THREADS, both, each},
};

layouts!(RIM_POINTS);
/// Cells are sent in batches of this many, so that a large map is never in memory twice.
const BATCH: usize = 1 << 14;
/// The map is cut into so many rows, of which only those in view are scattered.
const ROWS: usize = 256;

pub(crate) struct Cells {
    pub geometry: Arc<Geometry>,
    /// The cells with their links, then the warp.
    pub table: Table,
    /// Where each cell's header is in it.
    pub addresses: Vec<u32>,
    pub warp_table: u32,
    /// The vertices of `scatter.vert`: the points of the rim, and then every cell, sorted by the first level of the
    /// quadtree at which it stands for its node, then by its row.
    pub scatter_order: Indices,
    /// Where each row of each level starts in that.
    row_starts: Vec<usize>,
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
        let warp: Vec<Record> =
            geometry.warp.iter().flat_map(|warp| &warp.shifts).flat_map(|shift| shift.records()).collect();

        let mut table = Table::new(gpu);
        table.reserve(warp_table as usize + warp.len())?;
        let send = || {
            let mut batches: [Vec<Record>; MOST_THREADS] = Default::default();
            for wave in (0..geometry.cells.len()).step_by(MOST_THREADS * BATCH) {
                let firsts = (wave..geometry.cells.len()).step_by(BATCH);
                each(batches.iter_mut().zip(firsts.clone()), |(batch, first)| {
                    batch.clear();
                    let cells = first..(first + BATCH).min(addresses.len());
                    cells.for_each(|cell| list(batch, geometry, cell as u32, &addresses));
                });
                for (batch, first) in batches.iter().zip(firsts) {
                    uploader.write(&mut table, addresses[first] as usize, batch);
                }
            }
            uploader.write(&mut table, 0, geometry.cells.is_empty().then_some([0; 4]).as_slice());
            uploader.write(&mut table, warp_table as usize, &warp);
        };
        let ((), (order, sizes)) = both(geometry.cells.len() > WORTH_A_THREAD, send, || {
            (scatter_order(geometry, &addresses), sizes(geometry))
        });
        let mut sorted = sizes.clone();
        sorted.sort_unstable();
        Ok(Self {
            geometry: Arc::clone(geometry),
            table,
            addresses,
            warp_table,
            usual_size: sorted.get(sorted.len() / 2).copied().unwrap_or(LARGEST_SIZE as u8),
            sizes,
            scatter_order: Indices::new(gpu, order.items()),
            row_starts: (1..=ROWS * (QUADTREE_LEVELS as usize + 1) + 1).map(|row| order.start(row)).collect(),
        })
    }

    /// The parts of `scatter_order` to draw: the rim, and within `ys`, a seed in every square of `side` that has one.
    pub fn thinned(&self, side: f64, ys: Range<f64>) -> impl Iterator<Item = Range<usize>> {
        let deepest = (self.geometry.domain.size.max_element() / side).log2().ceil().max(0.0) as usize;
        let [first, last] = [ys.start, ys.end].map(|y| row_of(&self.geometry, y));
        let levels = 0..=deepest.min(QUADTREE_LEVELS as usize);
        let rows = move |level| self.row_starts[level * ROWS + first]..self.row_starts[level * ROWS + last + 1];
        std::iter::once(0..RIM_POINTS as usize).chain(levels.map(rows))
    }
}

fn row_of(geometry: &Geometry, y: f64) -> usize {
    ((y / geometry.domain.size.y * ROWS as f64) as usize).min(ROWS - 1)
}

/// Adds a cell's header and links to `records`.
fn list(records: &mut Vec<Record>, geometry: &Geometry, index: u32, addresses: &[u32]) {
    let (cell, links) = (geometry.cells[index as usize], geometry.links_of(index));
    let (first, count) = (records.len() + 1, links.len().div_ceil(4));
    records.push([cell.seed.x.to_bits(), cell.seed.y.to_bits(), cell.province.place + 1, count as u32]);
    records.resize(first + count, [addresses[index as usize]; 4]);
    let words = records[first..].as_flattened_mut().iter_mut();
    words.zip(links).for_each(|(word, link)| *word = addresses[link.to as usize]);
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

/// The rim's vertices, and then the cells' by level and row. Cells are in Z order, so the first of each node stands for it.
fn scatter_order(geometry: &Geometry, addresses: &[u32]) -> Lists<u32> {
    let mut last_code = None;
    let keys = Vec::from_iter(geometry.cells.iter().map(|cell| {
        let code = z_order(cell.seed, geometry.domain.size.as_vec2());
        let differing = last_code.replace(code).map(|last| (u64::BITS - (last ^ code).leading_zeros()).div_ceil(2));
        let level = differing.map_or(0, |levels| (QUADTREE_LEVELS + 1 - levels).min(QUADTREE_LEVELS));
        1 + level * ROWS as u32 + row_of(geometry, cell.seed.y.into()) as u32
    }));
    let cells = keys.iter().copied().zip(addresses.iter().map(|address| RIM_POINTS + address));
    Lists::grouped(ROWS * (QUADTREE_LEVELS as usize + 1) + 1, (0..RIM_POINTS).map(|point| (0, point)).chain(cells))
}
