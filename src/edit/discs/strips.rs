//! Finds the points in a rectangle: they are sorted into level strips, and from west to east in each.

use glam::DVec2;

use crate::map::geometry::{Domain, Lists};

pub(crate) struct Strips {
    domain: Domain,
    per_unit: f64,
    /// Each point, with its place in the list that this was made from.
    strips: Lists<(DVec2, u32)>,
}

impl Strips {
    pub fn new(domain: Domain, points: impl Iterator<Item = (DVec2, u32)>) -> Self {
        let points = Vec::from_iter(points.map(|(point, place)| (domain.wrapped(point), place)));
        let total = points.len() as f64;
        let count = (3.0 * (total * domain.size.y / domain.size.x).sqrt()).min(total) as usize + 1;
        let per_unit = count as f64 / domain.size.y;
        let mut strips = Lists::grouped(count, points.iter().map(|&it| (strip(it.0.y * per_unit, count) as u32, it)));
        strips.sort_each_by(|a, b| a.0.x.total_cmp(&b.0.x));
        Self { domain, per_unit, strips }
    }

    /// Those within `half` of `centre` along each axis, and perhaps a few more, each as its step from `centre`.
    pub fn around(&self, centre: DVec2, half: DVec2) -> impl Iterator<Item = (DVec2, u32)> {
        let (width, wraps) = (self.domain.size.x, self.domain.wrap);
        let laps = [(0.0, true), (width, wraps && centre.x < half.x), (-width, wraps && centre.x + half.x > width)];
        laps.into_iter().filter(|lap| lap.1).flat_map(move |(lap, _)| {
            let centre = centre + DVec2::X * lap;
            let [first, last] = [-half.y, half.y].map(|y| strip((centre.y + y) * self.per_unit, self.strips.keys()));
            (first..=last).flat_map(move |strip| {
                let points = self.strips.of(strip);
                let within = points[points.partition_point(|(point, _)| point.x < centre.x - half.x)..].iter();
                within.map(move |&(point, place)| (point - centre, place)).take_while(move |(step, _)| step.x <= half.x)
            })
        })
    }
}

/// The one of `count` strips that is nearest to `depth`, which is in strips from the top.
fn strip(depth: f64, count: usize) -> usize {
    (depth as usize).min(count - 1)
}
