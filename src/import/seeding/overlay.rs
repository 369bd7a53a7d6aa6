//! The source's ground with lakes and seas laid over it: what lies at a point, and which lines still part anything.

use std::collections::HashSet;

use glam::DVec2;

use super::{
    Borders, Chain, NONE, Waters,
    contain::Areas,
    cut::{Line, crossings, pieces},
};

/// What lies beside a line is looked for this share of the map away.
const BESIDE: f64 = 1e-8;

pub(super) struct Overlay<'a> {
    borders: &'a Borders,
    waters: &'a Waters,
    ground: Areas<'a>,
    lakes: Areas<'a>,
    seas: Areas<'a>,
}

impl<'a> Overlay<'a> {
    pub fn new(borders: &'a Borders, waters: &'a Waters) -> Self {
        let [ground, lakes, seas] = [&borders.chains, &waters.lakes, &waters.seas]
            .map(|chains| Areas::new(chains, borders.domain, waters.is_open.len()));
        Self { borders, waters, ground, lakes, seas }
    }

    /// Open water is not yet shared out among the seas.
    pub fn province_at(&self, point: DVec2) -> Option<u32> {
        let rest = self.borders.uncovered.as_ref().map(|rest| rest.province);
        self.lake_at(point).or_else(|| self.ground.province_at(point)).or(rest)
    }

    pub fn lake_at(&self, point: DVec2) -> Option<u32> {
        self.lakes.province_at(point)
    }

    /// The sea whose polygon covers `point`, even if that is land.
    pub fn sea_at(&self, point: DVec2) -> Option<u32> {
        self.seas.province_at(point)
    }

    fn is_open(&self, point: DVec2) -> bool {
        self.province_at(point).is_some_and(|province| self.waters.is_open[province as usize])
    }

    pub fn point_in(&self, province: u32) -> Option<DVec2> {
        self.ground.point_in(province).or_else(|| self.lakes.point_in(province))
    }

    /// The square root of each province's area.
    pub fn sizes(&self) -> Vec<f64> {
        self.ground.sizes.iter().zip(&self.lakes.sizes).map(|(ground, lake)| ground + lake).collect()
    }

    /// The source's borders outside the lakes, the lakes' shores, and the lines between seas where they are in water.
    pub fn lines(&self) -> Vec<Line> {
        let (domain, mut seen) = (self.borders.domain, HashSet::new());
        let own = self.borders.chains.iter().filter(|chain| {
            // Provinces that lie on top of each other repeat their borders, a segment a chain.
            (self.borders.uncovered.is_some() || !chain.sides.contains(&NONE))
                && !matches!(chain.points[..], [a, b] if !seen.insert([a.x, a.y, b.x, b.y].map(f64::to_bits)))
        });
        let copied = |chains: &[Chain]| Vec::from_iter(chains.iter().map(|chain| chain.points.clone()));
        let mut lines: Vec<Line> = own.map(|chain| chain.points.clone()).collect();
        let beside = |from: DVec2, to: DVec2| {
            let step = (to - from).perp().normalize() * BESIDE * domain.size.max_element();
            [step, -step].map(|step| from.midpoint(to) + step)
        };
        if !self.waters.lakes.is_empty() {
            let shores = copied(&self.waters.lakes);
            let [on_lines, on_shores] = crossings(domain, [&lines, &shores]);
            lines = pieces(&lines, on_lines, |from, to| beside(from, to).iter().all(|&at| self.lake_at(at).is_none()));
            lines.extend(pieces(&shores, on_shores, |_, _| true));
        }
        if !self.waters.seas.is_empty() {
            let parts_seas =
                |from, to| matches!(beside(from, to).map(|at| self.sea_at(at)), [Some(a), Some(b)] if a != b);
            let limits = pieces(&copied(&self.waters.seas), Vec::new(), parts_seas);
            let [on_lines, on_limits] = crossings(domain, [&lines, &limits]);
            lines = pieces(&lines, on_lines, |_, _| true);
            lines.extend(pieces(&limits, on_limits, |from, to| beside(from, to).iter().all(|&at| self.is_open(at))));
        }
        lines
    }

    /// The stretches of the seam, as pairs of y, that have one province to the east and another to the west.
    pub fn seam(&self) -> impl Iterator<Item = [f64; 2]> {
        let size = self.borders.domain.size;
        let chains = [&self.borders.chains, &self.waters.lakes, &self.waters.seas].into_iter().flatten();
        let points = chains.flat_map(|chain| &chain.points).filter(|point| point.x == 0.0 || point.x == size.x);
        let mut ys: Vec<f64> = points.map(|point| point.y).chain([0.0, size.y]).collect();
        ys.sort_by(f64::total_cmp);
        ys.dedup();
        let differs = move |&[from, to]: &[f64; 2]| {
            let sides = [1e-7, size.x - 1e-7].map(|x| DVec2::new(x, (from + to) / 2.0));
            let [east, west] = sides.map(|at| self.province_at(at));
            east != west
                || (self.is_open(sides[0]) && matches!(sides.map(|at| self.sea_at(at)), [Some(a), Some(b)] if a != b))
        };
        (1..ys.len()).map(move |at| [ys[at - 1], ys[at]]).filter(differs)
    }
}
