//! Finds the points in a rectangle: they are sorted into level strips, and from west to east in each.

use glam::DVec2;

use crate::map::geometry::Domain;

pub(crate) struct Strips {
    domain: Domain,
    per_unit: f64,
    starts: Vec<u32>,
    /// Each point, with its place in the list that this was made from.
    points: Vec<(DVec2, u32)>,
}

impl Strips {
    pub fn new(domain: Domain, points: impl Iterator<Item = (DVec2, u32)>) -> Self {
        let unsorted: Vec<(DVec2, u32)> = points.map(|(point, place)| (domain.wrapped(point), place)).collect();
        let count = (3.0 * (unsorted.len() as f64 * domain.size.y / domain.size.x).sqrt()).min(unsorted.len() as f64)
            as usize
            + 1;
        let mut strips = Self {
            domain,
            per_unit: count as f64 / domain.size.y,
            starts: vec![0; count + 1],
            points: unsorted.clone(),
        };
        for (point, _) in &unsorted {
            let strip = strips.strip(point.y);
            strips.starts[strip + 1] += 1;
        }
        (0..count).for_each(|strip| strips.starts[strip + 1] += strips.starts[strip]);
        let mut next = strips.starts.clone();
        for entry in unsorted {
            let strip = strips.strip(entry.0.y);
            strips.points[next[strip] as usize] = entry;
            next[strip] += 1;
        }
        for ends in strips.starts.windows(2) {
            strips.points[ends[0] as usize..ends[1] as usize].sort_unstable_by(|a, b| a.0.x.total_cmp(&b.0.x));
        }
        strips
    }

    fn strip(&self, y: f64) -> usize {
        ((y * self.per_unit) as usize).min(self.starts.len() - 2)
    }

    /// Those within `half` of `centre` along each axis, and perhaps a few more, each as its step from `centre`.
    pub fn around(&self, centre: DVec2, half: DVec2) -> impl Iterator<Item = (DVec2, u32)> {
        let (width, wraps) = (self.domain.size.x, self.domain.wrap);
        let laps = [(0.0, true), (width, wraps && centre.x < half.x), (-width, wraps && centre.x + half.x > width)];
        laps.into_iter().filter(|lap| lap.1).flat_map(move |(lap, _)| {
            let centre = centre + DVec2::X * lap;
            (self.strip(centre.y - half.y)..=self.strip(centre.y + half.y)).flat_map(move |strip| {
                let points = &self.points[self.starts[strip] as usize..self.starts[strip + 1] as usize];
                let within = points[points.partition_point(|(point, _)| point.x < centre.x - half.x)..].iter();
                within.map(move |&(point, place)| (point - centre, place)).take_while(move |(step, _)| step.x <= half.x)
            })
        })
    }
}
