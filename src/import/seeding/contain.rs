//! Which province's border contains a point.

use std::ops::Range;

use glam::DVec2;

use super::{Chain, NONE};
use crate::map::geometry::{
    Domain,
    boxes::Bounds,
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

/// Some of a band's sides, or of its runs, and how far west and east they go.
struct Stretch {
    xs: [f64; 2],
    parts: Range<usize>,
}

impl Stretch {
    fn new(xs: impl Iterator<Item = f64>, parts: Range<usize>) -> Self {
        Self { xs: xs.fold([f64::MAX, f64::MIN], |[west, east], x| [west.min(x), east.max(x)]), parts }
    }

    fn spans(&self, x: f64) -> bool {
        (self.xs[0]..=self.xs[1]).contains(&x)
    }
}

#[derive(Default)]
struct Band {
    sides: Vec<Side>,
    /// Of sides that follow one another. Seen from its west or its east, a run is as good as one side from end to end.
    runs: Vec<Stretch>,
    /// Of the runs of one province.
    groups: Vec<Stretch>,
}

/// The borders, cut into level bands.
pub(in crate::import) struct Areas<'a> {
    chains: &'a [Chain],
    per_unit: f64,
    bands: Vec<Band>,
    /// Each province's tallest side, and the rectangle around it all.
    extents: Vec<(Option<Side>, Bounds)>,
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
            extents: vec![(None, Bounds::NOTHING); provinces],
            sizes: Vec::new(),
        };
        let mut areas = vec![0.0; provinces];
        for (chain, line) in (0..).zip(chains) {
            for (province, is_turned) in line.sides.into_iter().zip([false, true]).filter(|side| side.0 != NONE) {
                for side in (0..line.points.len() as u32 - 1).map(|place| Side { province, chain, place, is_turned }) {
                    let [from, to] = this.ends(side);
                    areas[province as usize] += from.perp_dot(to);
                    let (first, last) = (this.band(from.y.min(to.y)), this.band(from.y.max(to.y)));
                    this.bands[first..=last].iter_mut().for_each(|band| band.sides.push(side));
                    let height = |side: Side| (this.ends(side)[1].y - this.ends(side)[0].y).abs();
                    let (tallest, bounds) = this.extents[province as usize];
                    let tallest = tallest.filter(|&tallest| height(tallest) >= height(side)).or(Some(side));
                    this.extents[province as usize] = (tallest, bounds.with(Bounds::around([from, to])));
                }
            }
        }
        // Where provinces overlap, the smaller wins.
        let mut bands = std::mem::take(&mut this.bands);
        for Band { sides, runs, groups } in &mut bands {
            sides.sort_by_key(|side| (areas[side.province as usize].abs().to_bits(), side.province));
            for group in sides.chunk_by(|a, b| a.province == b.province) {
                let follows =
                    |a: &Side, b: &Side| (a.chain, a.is_turned, a.place + 1) == (b.chain, b.is_turned, b.place);
                let first = runs.len();
                for run in group.chunk_by(follows).flat_map(|run| run.chunks(run.len().isqrt().max(8))) {
                    let start = runs.last().map_or(0, |last| last.parts.end);
                    let xs = run.iter().flat_map(|&side| this.ends(side)).map(|end| end.x);
                    runs.push(Stretch::new(xs, start..start + run.len()));
                }
                groups.push(Stretch::new(runs[first..].iter().flat_map(|run| run.xs), first..runs.len()));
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
        let Band { sides, runs, groups } = &self.bands[self.band(point.y)];
        let crossings = |run: &Stretch| {
            let (sides, is_near) = (&sides[run.parts.clone()], run.spans(point.x));
            let [first, last] = [sides[0], sides[sides.len() - 1]].map(|side| self.ends(side));
            let [from, to] = if sides[0].is_turned { [last[0], first[1]] } else { [first[0], last[1]] };
            let each = sides.iter().take(if is_near { sides.len() } else { 0 });
            each.filter_map(|&side| self.crossing(side, point.y))
                .chain(crossing(from, to, point.y).filter(|_| !is_near))
        };
        let mut near = groups.iter().filter(|group| group.spans(point.x)).map(|group| &runs[group.parts.clone()]);
        near.find(|runs| winds_around(runs.iter().flat_map(crossings), point.x))
            .map(|runs| sides[runs[0].parts.start].province)
    }

    /// A point well inside `province`, if it has any area: the middle of its widest stretch on a few level lines.
    pub fn point_in(&self, province: u32) -> Option<DVec2> {
        let (Some(tallest), Bounds { min, max }) = self.extents[province as usize] else { return None };
        let ([from, to], mut widest) = (self.ends(tallest), (0.0, None));
        // The shares are odd ones, so that no line runs along a level border.
        let ys = [0.137, 0.311, 0.487, 0.673, 0.859].map(|share| min.y + share * (max.y - min.y));
        for y in ys.into_iter().chain([from.midpoint(to).y]) {
            let sides = self.bands[self.band(y)].sides.iter().filter(|side| side.province == province);
            let mut xs: Vec<f64> = sides.filter_map(|&side| Some(self.crossing(side, y)?.0)).collect();
            xs.sort_by(f64::total_cmp);
            for span in xs.chunks_exact(2) {
                if span[1] - span[0] > widest.0 {
                    widest = (span[1] - span[0], Some(DVec2::new(span[0].midpoint(span[1]), y)));
                }
            }
        }
        widest.1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_point_in_a_province_is_not_in_a_hair_of_it() {
        let corners = [(1.0, 1.0), (1.0001, 60.0), (9.0, 60.0), (9.0, 90.0), (1.0, 90.0), (1.0, 1.0)];
        let chains = [Chain { points: corners.map(DVec2::from).into(), sides: [0, NONE] }];
        let areas = Areas::new(&chains, Domain { size: DVec2::splat(100.0), wrap: false, margin: 0.0 }, 1);
        let point = areas.point_in(0).unwrap();
        assert!(point.x == 5.0 && (60.1..89.9).contains(&point.y), "{point}");
    }
}
