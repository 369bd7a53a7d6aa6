//! A map's geometry on the GPU, laid out as `shaders/cells.glsl` reads it.

use std::{ops::Range, sync::Arc};

use glam::{DVec2, Vec2};

use crate::{
    ProvinceId, Result,
    gpu::{Gpu, Indices, Record, Table, Uploader, uniforms},
    map::geometry::{Geometry, QUADTREE_LEVELS, arcs::arcs, z_order},
};

/// Records are sent in batches of this many, so that a large map is never in memory twice.
const BATCH: usize = 1 << 16;

/// The size of a province as large as the map. Sizes count in tenths of a doubling.
pub(crate) const LARGEST_SIZE: f32 = 240.0;

uniforms! {
    /// `ClearanceGrid` in `shaders/clearance.glsl`.
    pub(crate) struct ClearanceGrid { corner: Vec2, size: Vec2, box_side: f32, table: i32 }
}

pub(crate) struct Cells {
    pub geometry: Arc<Geometry>,
    /// The cells with their links, then the borders, then the warp, then the clearance.
    pub table: Table,
    pub warp_table: u32,
    clearance_table: u32,
    /// Every cell, sorted by the first level of the quadtree at which it stands for its node, then from north to south.
    pub scatter_order: Indices,
    scatter_ys: Vec<f32>,
    level_starts: Vec<usize>,
    /// The longest link: a flood that carries seeds this far leaves next to no texel out.
    pub widest: f64,
    /// Whether the borders know how far along their whole line they lie.
    pub has_arcs: bool,
    /// The size of each province, evened out with its neighbours'.
    pub sizes: Vec<u8>,
}

impl Cells {
    pub fn upload(gpu: &Gpu, uploader: &Uploader, geometry: &Arc<Geometry>, has_arcs: bool) -> Result<Self> {
        let address = |cell: u32| Self::address(geometry, cell);
        // A map with no seeds gets one cell that is nowhere, so that a walk always has a start.
        let border_table = (geometry.cells.len() + geometry.links.len()).max(1) as u32;
        let warp_table = border_table + geometry.spans.len() as u32;

        let cells = (0..).zip(&geometry.cells).flat_map(|(index, cell)| {
            let links = geometry.links_of(index);
            let header = [cell.seed.x.to_bits(), cell.seed.y.to_bits(), cell.province.0 + 1, links.len() as u32];
            std::iter::once(header).chain(links.iter().map(move |link| {
                let border = if link.border == 0 { 0 } else { border_table + link.border - 1 };
                [link.delta.x.to_bits(), link.delta.y.to_bits(), address(link.to), border]
            }))
        });
        let mut borders = vec![Record::default(); geometry.spans.len()];
        for link in geometry.links.iter().filter(|link| link.border != 0) {
            let [from, to] = geometry.spans[link.border as usize - 1].map(f32::to_bits);
            borders[link.border as usize - 1] = [from, to, geometry.cells[link.to as usize].province.0 + 1, 0];
        }
        if has_arcs {
            borders
                .iter_mut()
                .zip(arcs(geometry, geometry.measures().len()))
                .for_each(|(border, arc)| border[3] = arc.to_bits());
        }
        let warp: Vec<Record> =
            geometry.warp.iter().flat_map(|warp| &warp.shifts).flat_map(|shift| shift.records()).collect();

        let mut table = Table::new(gpu);
        let (clearance_table, steps) = (warp_table + warp.len() as u32, geometry.clearance().steps.chunks(16));
        let clearance =
            steps.map(|bytes| bytemuck::cast(std::array::from_fn::<u8, 16, _>(|at| bytes[at.min(bytes.len() - 1)])));
        table.reserve(clearance_table as usize + clearance.len())?;
        let mut records = cells
            .chain(geometry.cells.is_empty().then_some([0; 4]))
            .chain(borders)
            .chain(warp)
            .chain(clearance)
            .peekable();
        let (mut batch, mut sent) = (Vec::new(), 0);
        while records.peek().is_some() {
            batch.clear();
            batch.extend(records.by_ref().take(BATCH));
            uploader.write(&mut table, sent, &batch);
            sent += batch.len();
        }

        let order = scatter_order(geometry);
        let indices: Vec<u32> = order.iter().map(|entry| address(entry.2)).chain([0]).collect();
        Ok(Self {
            geometry: Arc::clone(geometry),
            table,
            warp_table,
            has_arcs,
            sizes: sizes(geometry),
            clearance_table,
            scatter_order: Indices::new(gpu, &indices),
            scatter_ys: order.iter().map(|entry| entry.1).collect(),
            level_starts: (0..=QUADTREE_LEVELS + 1)
                .map(|level| order.partition_point(|entry| entry.0 < level))
                .collect(),
            widest: f64::from(geometry.links.iter().map(|link| link.delta.length_squared()).fold(0.0, f32::max).sqrt()),
        })
    }

    pub fn clearance_grid(&self, origin: DVec2) -> ClearanceGrid {
        let grid = self.geometry.clearance();
        let (corner, size) = ((grid.corner - origin).as_vec2(), grid.size.as_vec2());
        ClearanceGrid { corner, size, box_side: grid.box_side as f32, table: self.clearance_table as i32 }
    }

    /// Where a cell's header is in the table.
    pub fn address(geometry: &Geometry, cell: u32) -> u32 {
        cell + geometry.cells[cell as usize].first_link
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

fn sizes(geometry: &Geometry) -> Vec<u8> {
    let longest = geometry.domain.size.max_element() as f32;
    let steps: Vec<f32> = geometry
        .measures()
        .iter()
        .map(|measure| 10.0 * (measure.area.sqrt() / longest).log2() + LARGEST_SIZE)
        .collect();
    let evened = |(province, &own): (u32, &f32)| {
        let around = geometry.neighbours(ProvinceId(province));
        let pull: f32 = around.iter().map(|next| (steps[next.index()] - own).clamp(-10.0, 10.0)).sum();
        (own + pull / (around.len() + 1) as f32).round() as u8
    };
    (0..).zip(&steps).map(evened).collect()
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
