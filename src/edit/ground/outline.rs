//! The rings of a drawn area, in seed space: what lies inside them, and where they cross a border.

use glam::DVec2;

use crate::map::geometry::{
    Domain,
    boxes::{Bounds, BoxTree},
    polygon::{crossing, meeting, sides, winds_around},
};

pub(super) struct Outline {
    domain: Domain,
    pub bounds: Bounds,
    pub segments: Vec<[DVec2; 2]>,
    tree: BoxTree,
}

impl Outline {
    /// On a map that wraps, `rings` may lie across the seam, and are narrower than the map.
    pub fn new(rings: &[Vec<DVec2>], domain: Domain) -> Self {
        let segments = Vec::from_iter(rings.iter().flat_map(|ring| sides(ring)).map(<[DVec2; 2]>::from));
        let tree = BoxTree::new(segments.iter().map(|&ends| Bounds::around(ends)).collect());
        Self { domain, bounds: Bounds::around(rings.iter().flatten().copied()), segments, tree }
    }

    /// The steps, of whole laps, that take `region` to where it may touch the area.
    pub fn laps(&self, region: Bounds) -> impl Iterator<Item = DVec2> {
        let nearest = self.domain.laps((self.bounds.min + self.bounds.max - region.min - region.max) / 2.0);
        let others = if self.domain.wrap { &[0.0, -1.0, 1.0][..] } else { &[0.0] };
        let steps = others.iter().map(move |lap| nearest + DVec2::X * self.domain.size.x * *lap);
        steps.filter(move |&step| Bounds { min: region.min + step, max: region.max + step }.touches(self.bounds))
    }

    pub fn contains(&self, point: DVec2) -> bool {
        self.laps(Bounds::around([point])).map(|lap| point + lap).any(|point| {
            let mut crossings = Vec::new();
            self.tree.search(Bounds { min: point, max: point.with_x(f64::MAX) }, |at| {
                crossings.extend(crossing(self.segments[at][0], self.segments[at][1], point.y));
            });
            winds_around(crossings, point.x)
        })
    }

    /// Each segment that `line` crosses, and the shares of the way along the line and along that at which it does.
    pub fn crossings(&self, line: [DVec2; 2]) -> Vec<(usize, [f64; 2])> {
        let mut found = Vec::new();
        for [from, to] in self.laps(Bounds::around(line)).map(|lap| line.map(|end| end + lap)) {
            self.tree.search(Bounds::around([from, to]), |at| {
                let shares = meeting([from, to], self.segments[at]);
                found.extend(shares.iter().all(|share| (0.0..1.0).contains(share)).then_some((at, shares)));
            });
        }
        found
    }
}
