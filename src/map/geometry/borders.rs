//! Looks chains up: by the provinces on their sides, and by the rectangles that they pass through.

use glam::DVec2;

use super::{
    Geometry,
    boxes::Bounds,
    chains::{Chain, Chains, Cutter, Level, tolerance},
    polygon::length,
    sorted,
};
use crate::ProvinceId;

/// A chain, as the province on one side of it sees it.
pub(super) struct Border<'a> {
    /// The place of the province on the other side.
    pub across: u32,
    chains: &'a Chains,
    chain: &'a Chain,
    is_reversed: bool,
}

impl Border<'_> {
    /// In the order that has the province on the side that `perp` points to.
    pub fn points(&self, level: Level) -> Vec<DVec2> {
        let mut points = self.chains.points_at(self.chain, level);
        if self.is_reversed {
            points.reverse();
        }
        points
    }
}

impl Geometry {
    pub(super) fn chains_around(&self, place: u32) -> impl Iterator<Item = Border<'_>> {
        let chains = self.chains();
        chains.beside(place).map(move |chain| {
            let is_reversed = chain.sides[0] != place;
            Border { across: chain.sides[usize::from(!is_reversed)], chains, chain, is_reversed }
        })
    }

    /// The polylines between two neighbours, in map space, with `a` on the side that `perp` points to.
    pub fn border(&self, a: ProvinceId, b: ProvinceId) -> Vec<Vec<DVec2>> {
        if self.neighbours(a).binary_search(&b).is_err() {
            return Vec::new();
        }
        let shared = self.chains_around(a.place).filter(|border| border.across == b.place);
        shared
            .map(|border| border.points(Level::MIN).into_iter().map(|point| self.domain.snapped(point)).collect())
            .collect()
    }

    /// The middle of the longest polyline between two neighbours.
    pub fn border_point(&self, a: ProvinceId, b: ProvinceId) -> Option<DVec2> {
        let longest = self.border(a.min(b), a.max(b)).into_iter().max_by_key(|line| length(line).to_bits())?;
        let mut left = length(&longest) / 2.0;
        longest.windows(2).find_map(|step| {
            let step_length = step[0].distance(step[1]);
            left -= step_length;
            // The step is straight in seed space only.
            let [from, to] = [step[0], step[1]].map(|point| self.to_seed_space(point));
            (left < 0.0).then(|| self.on_map(to.lerp(from, -left / step_length)))
        })
    }

    /// The provinces that have ground in a rectangle of map space, in order.
    pub fn provinces_in(&self, region: Bounds) -> Vec<ProvinceId> {
        let (size, mut places) = (self.domain.size, Vec::new());
        let mut parts = vec![region];
        if self.domain.wrap {
            let width = region.max.x - region.min.x;
            let west = if width < size.x { region.min.x.rem_euclid(size.x) } else { 0.0 };
            let copy = |west: f64| Bounds { min: region.min.with_x(west), max: region.max.with_x(west + width) };
            parts = vec![copy(west)];
            parts.extend((west + width > size.x).then(|| copy(west - size.x)));
        }
        for part in parts.into_iter().filter(|part| part.touches(Bounds { min: DVec2::ZERO, max: size })) {
            let (min, max) = (part.min.max(DVec2::ZERO), part.max.min(size));
            // A province that only lies against the rectangle has no ground in it.
            let (middle, grain) = ((min + max) / 2.0, self.domain.grain());
            let inside = Bounds { min: (min + grain).min(middle), max: (max - grain).max(middle) };
            places.extend(self.province_at(self.to_seed_space(middle)).map(|province| province.place));
            self.chains().search(inside, |at| {
                let chain = &self.chains().chains[at];
                places.extend(self.enters(chain, inside).then_some(chain.sides).into_iter().flatten());
            });
        }
        sorted(places).into_iter().map(|place| self.roster.province(place)).collect()
    }

    /// Whether `chain` comes into `region`, as the warp bends it between its points.
    fn enters(&self, chain: &Chain, region: Bounds) -> bool {
        let (chains, mut vertices) = (self.chains(), Vec::new());
        let mut enters = chains.points[chain.points.clone()].iter().any(|&point| region.is_met_by(point, point));
        if !enters {
            let level = (self.domain.grain() / tolerance(0)).log2() as Level;
            let cutter = Cutter { geometry: self, chains, level, region, longest: f64::INFINITY };
            chains.detail(chain, Level::MIN, &mut vertices);
            for step in vertices.windows(2) {
                cutter.cut(&step[0], &step[1], &mut |from, to| enters |= region.is_met_by(from.position, to.position));
            }
        }
        enters
    }
}
