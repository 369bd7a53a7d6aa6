//! Which province's border contains a point.

use glam::DVec2;

use super::{Chain, NONE};
use crate::map::geometry::{
    Domain,
    polygon::{crossing, winds_around},
};

/// A segment, with its province on the side that `perp` points to.
#[derive(Clone, Copy)]
struct Side {
    province: u32,
    chain: u32,
    /// Its first point's place in the chain.
    place: u32,
    is_turned: bool,
}

/// The sides of one province in one band, and how far west and east they go.
struct Group {
    xs: [f64; 2],
    sides: std::ops::Range<usize>,
}

/// The borders, cut into level bands.
pub(in crate::import) struct Areas<'a> {
    chains: &'a [Chain],
    per_unit: f64,
    bands: Vec<(Vec<Side>, Vec<Group>)>,
    /// Each province's tallest side.
    tallest: Vec<Option<Side>>,
    /// The square root of each province's area.
    pub sizes: Vec<f64>,
}

impl<'a> Areas<'a> {
    pub fn new(chains: &'a [Chain], domain: Domain, provinces: usize) -> Self {
        let count = chains.iter().map(|chain| chain.points.len()).sum::<usize>().isqrt() * 2 + 1;
        let bands = std::iter::repeat_with(Default::default).take(count).collect();
        let mut this = Self {
            chains,
            per_unit: count as f64 / domain.size.y,
            bands,
            tallest: vec![None; provinces],
            sizes: Vec::new(),
        };
        let mut areas = vec![0.0; provinces];
        for (chain, line) in (0..).zip(chains) {
            for (province, is_turned) in line.sides.into_iter().zip([false, true]).filter(|side| side.0 != NONE) {
                for side in (0..line.points.len() as u32 - 1).map(|place| Side { province, chain, place, is_turned }) {
                    let [from, to] = this.ends(side);
                    areas[province as usize] += from.perp_dot(to);
                    let (first, last) = (this.band(from.y.min(to.y)), this.band(from.y.max(to.y)));
                    this.bands[first..=last].iter_mut().for_each(|band| band.0.push(side));
                    let height = |side: Side| (this.ends(side)[1].y - this.ends(side)[0].y).abs();
                    if this.tallest[province as usize].is_none_or(|tallest| height(tallest) < height(side)) {
                        this.tallest[province as usize] = Some(side);
                    }
                }
            }
        }
        // Where provinces overlap, the smaller wins.
        let mut bands = std::mem::take(&mut this.bands);
        for (sides, groups) in &mut bands {
            sides.sort_unstable_by_key(|side| (areas[side.province as usize].abs().to_bits(), side.province));
            for group in sides.chunk_by(|a, b| a.province == b.province) {
                let xs = group
                    .iter()
                    .flat_map(|&side| this.ends(side))
                    .fold([f64::MAX, f64::MIN], |xs, end| [xs[0].min(end.x), xs[1].max(end.x)]);
                let first = groups.last().map_or(0, |last| last.sides.end);
                groups.push(Group { xs, sides: first..first + group.len() });
            }
        }
        Self { bands, sizes: areas.into_iter().map(|twice| (twice.abs() / 2.0).sqrt()).collect(), ..this }
    }

    fn band(&self, y: f64) -> usize {
        ((y * self.per_unit) as usize).min(self.bands.len() - 1)
    }

    fn ends(&self, side: Side) -> [DVec2; 2] {
        let points = &self.chains[side.chain as usize].points[side.place as usize..];
        [points[usize::from(side.is_turned)], points[usize::from(!side.is_turned)]]
    }

    /// Where `side` crosses the level line at `y`, and which way.
    fn crossing(&self, side: Side, y: f64) -> Option<(f64, i32)> {
        let [from, to] = self.ends(side);
        crossing(from, to, y)
    }

    pub fn province_at(&self, point: DVec2) -> Option<u32> {
        let (sides, groups) = &self.bands[self.band(point.y)];
        let mut near = groups
            .iter()
            .filter(|group| (group.xs[0]..=group.xs[1]).contains(&point.x))
            .map(|group| &sides[group.sides.clone()]);
        near.find(|sides| winds_around(sides.iter().filter_map(|&side| self.crossing(side, point.y)), point.x))
            .map(|sides| sides[0].province)
    }

    /// A point inside `province`, if it has any area.
    pub fn point_in(&self, province: u32) -> Option<DVec2> {
        let [from, to] = self.ends(self.tallest[province as usize]?);
        let y = (from.y + to.y) / 2.0;
        let sides = self.bands[self.band(y)].0.iter().filter(|side| side.province == province);
        let mut xs: Vec<f64> = sides.filter_map(|&side| Some(self.crossing(side, y)?.0)).collect();
        xs.sort_by(f64::total_cmp);
        Some(DVec2::new((xs.first()? + xs.get(1)?) / 2.0, y))
    }
}
