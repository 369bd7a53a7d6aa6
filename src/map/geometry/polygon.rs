//! Cells as polygons, and the pieces that a province is in.

use glam::DVec2;

use super::Geometry;

impl Geometry {
    /// The corners of a cell, in order, as far as the padded map goes. It may reach across the seam.
    pub fn polygon(&self, cell: u32) -> Vec<DVec2> {
        let (seed, (mut min, mut max)) = (self.cells[cell as usize].seed.as_dvec2(), self.domain.padded());
        if self.domain.wrap {
            (min.x, max.x) = (seed.x - self.domain.size.x / 2.0, seed.x + self.domain.size.x / 2.0);
        }
        let (mut corners, mut kept) = (vec![min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)], Vec::new());
        for delta in self.links_of(cell).iter().map(|link| self.step(cell, link)) {
            let beyond = |point: DVec2| (point - seed - delta / 2.0).dot(delta);
            for (from, to) in sides(&corners) {
                kept.extend((beyond(from) <= 0.0).then_some(from));
                if (beyond(from) <= 0.0) != (beyond(to) <= 0.0) {
                    kept.push(from.lerp(to, beyond(from) / (beyond(from) - beyond(to))));
                }
            }
            std::mem::swap(&mut corners, &mut kept);
            kept.clear();
        }
        corners
    }

    /// The points of the map along a straight line of seed space, from its start and short of its end.
    pub fn bent(&self, from: DVec2, to: DVec2) -> impl Iterator<Item = DVec2> {
        let steps = self.warp.as_ref().map_or(1.0, |warp| (from.distance(to) / warp.spacing).ceil().clamp(1.0, 1024.0));
        (0..steps as u32).map(move |step| self.on_map(from.lerp(to, f64::from(step) / steps)))
    }

    /// The point of the map that shows `seed_pos`, or the nearest to it.
    pub fn on_map(&self, seed_pos: DVec2) -> DVec2 {
        let map_pos = self.to_map_space(seed_pos);
        let held = map_pos.clamp(DVec2::ZERO, self.domain.size);
        DVec2::new(if self.domain.wrap { map_pos.x } else { held.x }, held.y)
    }

    /// The area that a cell has on the map.
    #[cfg(feature = "edit")]
    pub fn area(&self, cell: u32) -> f64 {
        let outline: Vec<DVec2> = sides(&self.polygon(cell)).flat_map(|(from, to)| self.bent(from, to)).collect();
        signed_area(&outline)
    }

    /// The groups of a province's cells that touch.
    #[cfg(feature = "edit")]
    pub fn pieces(&self, province: crate::ProvinceId) -> Vec<Vec<u32>> {
        crate::graph::groups(self.cells_of(province), |cell| self.links_of(cell).iter().map(|link| link.to))
    }
}

/// Each corner of a ring, with the next.
pub(crate) fn sides<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// A ring's area, negative if it turns from y toward x.
pub(crate) fn signed_area(ring: &[DVec2]) -> f64 {
    sides(ring).map(|(from, to)| (from - ring[0]).perp_dot(to - ring[0])).sum::<f64>() / 2.0
}

/// The point between `from` and `to` that is nearest to `point`.
pub(crate) fn nearest_on_segment(point: DVec2, from: DVec2, to: DVec2) -> DVec2 {
    let run = to - from;
    from + run * ((point - from).dot(run) / run.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
}

pub(crate) fn distance_to_segment(point: DVec2, from: DVec2, to: DVec2) -> f64 {
    nearest_on_segment(point, from, to).distance(point)
}

pub(crate) fn distance_between_segments(a: [DVec2; 2], b: [DVec2; 2]) -> f64 {
    let parts = |[from, to]: [DVec2; 2], ends: [DVec2; 2]| {
        ends.map(|end| (to - from).perp_dot(end - from)).iter().product::<f64>() < 0.0
    };
    let gaps = [(a, b), (b, a)].map(|(ends, [from, to])| ends.map(|end| distance_to_segment(end, from, to)));
    if parts(a, b) && parts(b, a) { 0.0 } else { gaps.into_iter().flatten().fold(f64::INFINITY, f64::min) }
}

pub(crate) fn length(polyline: &[DVec2]) -> f64 {
    polyline.windows(2).map(|step| step[0].distance(step[1])).sum()
}

/// Where the segment from `from` to `to` crosses the level line at `y`, and which way.
pub(crate) fn crossing(from: DVec2, to: DVec2, y: f64) -> Option<(f64, i32)> {
    ((from.y <= y) != (to.y <= y))
        .then(|| (from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y), if to.y > from.y { 1 } else { -1 }))
}

/// Whether rings with these `crossings` of a level line wind around its point at `x`.
pub(crate) fn winds_around(crossings: impl IntoIterator<Item = (f64, i32)>, x: f64) -> bool {
    crossings.into_iter().filter(|crossing| crossing.0 > x).map(|crossing| crossing.1).sum::<i32>() != 0
}

/// The shares of the way along each of two lines at which they meet.
#[cfg(feature = "edit")]
pub(crate) fn meeting([from, to]: [DVec2; 2], [start, end]: [DVec2; 2]) -> [f64; 2] {
    let (run, other) = (to - from, end - start);
    [other, run].map(|way| (start - from).perp_dot(way) / run.perp_dot(other))
}

/// `line` without the points that it passes within `tolerance` of anyway. Its steps go the short way round.
#[cfg(any(feature = "edit", feature = "generate"))]
pub(crate) fn thinned(line: &[DVec2], tolerance: f64, domain: super::Domain) -> Vec<DVec2> {
    /// This bounds the work.
    const MOST_LEFT_OUT: usize = 64;
    let (mut kept, mut from) = (Vec::from_iter(line.first().copied()), 0);
    for to in 2..line.len() {
        let step = |place: usize| domain.shortest(line[place] - line[from]);
        let strays = |place: usize| distance_to_segment(step(place), DVec2::ZERO, step(to)) > tolerance;
        if to - from > MOST_LEFT_OUT || step(to).length() > domain.longest_step() || (from + 1..to).any(strays) {
            from = to - 1;
            kept.push(line[from]);
        }
    }
    kept.extend(line.last());
    kept
}
