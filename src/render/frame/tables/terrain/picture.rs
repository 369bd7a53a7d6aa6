//! The terrain's picture, with the water masked out along the map's own coast.

use std::{cell::RefCell, ops::Range, sync::Arc};

use glam::{DVec2, UVec2, Vec3};

use super::{Key, fitted, shrunk_row};
use crate::{
    Map, Province,
    gpu::{Gpu, Image},
    map::{geometry::polygon::crossing, ids::Revision, scenery::raster::Texels},
};

/// What a texel counts for that is on land but by the coast, where it may have some of the sea's colour.
const DOUBTFUL: u8 = 24;
const ROWS_PER_WRITE: usize = 64;

/// The texels of one row whose centres are on land.
type DryRow = Vec<Range<u32>>;

#[derive(Default)]
struct Coast {
    of: Option<(Revision, Arc<[Province]>)>,
    rows: Vec<DryRow>,
    average: Vec3,
}

pub(crate) struct Picture {
    pub(super) key: Key,
    pub image: Image,
    pub size: UVec2,
    factors: UVec2,
    coast: RefCell<Coast>,
}

impl Picture {
    pub(super) fn new(gpu: &Gpu, key: Key) -> Self {
        let (size, factors) = fitted(key.raster.size, gpu);
        Self {
            image: Image::with_mipmaps(gpu, size, 4, [key.wraps, false]),
            key,
            size,
            factors,
            coast: RefCell::default(),
        }
    }

    /// The colour of all its land together.
    pub fn average(&self) -> Vec3 {
        self.coast.borrow().average
    }

    /// Uploads the rows in which the coast of `map` is not where it was.
    pub fn follow_coast(&self, map: &Map) {
        let (coast, Texels::Colors(colors)) = (&mut *self.coast.borrow_mut(), &self.key.raster.texels) else { return };
        let is_current =
            |(geometry, kinds): &(_, _)| *geometry == map.geometry.revision && Arc::ptr_eq(kinds, &map.provinces);
        if coast.of.replace((map.geometry.revision, Arc::clone(&map.provinces))).as_ref().is_some_and(is_current) {
            return;
        }
        let (rows, width) = (dry_rows(map, self.size), self.size.x as usize);
        let around = |y: usize| y.saturating_sub(1)..(y + 2).min(rows.len());
        let (mut texels, mut has_changed) = (Vec::new(), false);
        for first in (0..rows.len()).step_by(ROWS_PER_WRITE) {
            let ys = first..(first + ROWS_PER_WRITE).min(rows.len());
            let read = around(ys.start).start..around(ys.end - 1).end;
            if coast.rows.get(read.clone()) == Some(&rows[read]) {
                continue;
            }
            texels.clear();
            texels.resize(ys.len() * width, [0_u8; 4]);
            for (y, row) in ys.clone().zip(texels.chunks_mut(width)) {
                if self.factors == UVec2::ONE {
                    mask(row, &colors[y * width..][..width], &rows[y], &rows[around(y)]);
                } else {
                    let means =
                        shrunk_row(self.key.raster.size, self.factors, y as u32, |at| colors[at].map(f32::from));
                    let means = Vec::from_iter(means.into_iter().map(|mean| mean.map(|part| part.round() as u8)));
                    mask(row, &means, &rows[y], &rows[around(y)]);
                }
            }
            self.image.write(UVec2::Y * first as u32, UVec2::new(self.size.x, ys.len() as u32), texels.as_flattened());
            has_changed = true;
        }
        if has_changed {
            self.image.renew_mipmaps();
            let dry = (0..).zip(&rows).step_by(rows.len() / 64 + 1).flat_map(|(y, row)| {
                row.iter().flat_map(|span| span.clone().step_by(8)).map(move |x| UVec2::new(x, y) * self.factors)
            });
            let color = |at: UVec2| colors[at.y as usize * self.key.raster.size.x as usize + at.x as usize];
            let sum: glam::Vec4 = dry.map(|at| Vec3::from(color(at).map(f32::from)).extend(255.0)).sum();
            coast.average = if sum.w > 0.0 { sum.truncate() / sum.w } else { Vec3::splat(0.5) };
        }
        coast.rows = rows;
    }
}

/// Fills the land of one row, premultiplied. A texel is sure if those beside it, and in the rows `around`, are dry too.
fn mask(row: &mut [[u8; 4]], colors: &[[u8; 3]], dry: &DryRow, around: &[DryRow]) {
    let (mut votes, width) = (vec![0_u8; row.len()], row.len() as u32);
    for span in around.iter().flatten() {
        let inner =
            (span.start + u32::from(span.start > 0)) as usize..(span.end - u32::from(span.end < width)) as usize;
        votes.get_mut(inner).into_iter().flatten().for_each(|votes| *votes += 1);
    }
    for x in dry.iter().flat_map(|span| span.start as usize..span.end as usize) {
        let is_sure = usize::from(votes[x]) == around.len();
        let faint = |part: u8| ((u16::from(part) * u16::from(DOUBTFUL) + 127) / 255) as u8;
        let [red, green, blue] = if is_sure { colors[x] } else { colors[x].map(faint) };
        row[x] = [red, green, blue, if is_sure { 255 } else { DOUBTFUL }];
    }
}

fn dry_rows(map: &Map, size: UVec2) -> Vec<DryRow> {
    let (chains, texels_per_unit) = (map.geometry.chains(), size.as_dvec2() / map.geometry.domain.size);
    // For each row: where the coast crosses it, and whether there is land to the east of that.
    let mut crossings: Vec<Vec<(f64, bool)>> = vec![Vec::new(); size.y as usize];
    for chain in &chains.chains {
        let are_dry = chain.sides.map(|side| !map.provinces[side as usize].kind.is_water());
        for ends in chains.points[chain.points.clone()].windows(2).take_while(|_| are_dry[0] != are_dry[1]) {
            let [from, to] = [ends[0], ends[1]].map(|end| end * texels_per_unit);
            let [first, end] = [from.y.min(to.y), from.y.max(to.y)].map(|y| (y + 0.5).next_down() as usize);
            for y in first..end {
                let found = crossing(from, to, y as f64 + 0.5).map(|(x, way)| (x, are_dry[usize::from(way > 0)]));
                crossings.get_mut(y).into_iter().for_each(|row| row.extend(found));
            }
        }
    }
    let row = |(y, mut crossings): (usize, Vec<(f64, bool)>)| {
        crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
        let is_wet = |province| map.province(province).is_some_and(|province| province.kind.is_water());
        let is_dry = || !map.province_at(DVec2::new(0.5, y as f64 + 0.5) / texels_per_unit).is_some_and(is_wet);
        let (mut start, mut spans) =
            (crossings.first().map_or_else(is_dry, |first| !first.1).then_some(0), DryRow::new());
        for (x, is_dry) in crossings.into_iter().chain([(f64::from(size.x), false)]) {
            let x = (x.round() as u32).min(size.x);
            spans.extend(start.take_if(|_| !is_dry).map(|start| start..x).filter(|span| !span.is_empty()));
            start = start.or(is_dry.then_some(x));
        }
        spans
    };
    crossings.into_iter().enumerate().map(row).collect()
}
