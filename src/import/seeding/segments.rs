//! Finds the segments near a point or another segment.

use glam::DVec2;

use crate::map::geometry::{
    Domain,
    boxes::{Bounds, Scattered},
    polygon::nearest_on_segment,
};

/// Each segment's ends, and what it belongs to.
pub(in crate::import) struct Segments<T> {
    domain: Domain,
    segments: Vec<([DVec2; 2], T)>,
    tree: Scattered,
}

impl<T: Copy> Segments<T> {
    pub fn new(domain: Domain, segments: impl Iterator<Item = ([DVec2; 2], T)>) -> Self {
        let segments = Vec::from_iter(segments);
        let tree = Scattered::new(segments.iter().map(|(ends, _)| Bounds::around(*ends)).collect());
        Self { domain, segments, tree }
    }

    /// Calls `found` with each that may touch `region`. It does not look across the seam.
    pub fn search(&self, region: Bounds, mut found: impl FnMut([DVec2; 2], T)) {
        self.tree.search(region, |place| found(self.segments[place].0, self.segments[place].1));
    }

    /// Calls `is_enough` with the step from `point` to each within `reach`, until it says so.
    pub fn near(&self, point: DVec2, reach: f64, mut is_enough: impl FnMut(DVec2, T) -> bool) {
        let width = self.domain.size.x;
        let laps = if self.domain.wrap { &[0.0, width, -width][..] } else { &[0.0] };
        for point in laps.iter().map(|lap| point + DVec2::X * *lap) {
            let region = Bounds::around([point]).grown(reach);
            let visit = |place: usize| {
                let ([from, to], owner) = self.segments[place];
                let step = nearest_on_segment(point, from, to) - point;
                step.length() <= reach && is_enough(step, owner)
            };
            if self.tree.any(region, visit) {
                return;
            }
        }
    }

    /// The step from `point` to the nearest within `reach`.
    pub fn nearest(&self, point: DVec2, reach: f64) -> Option<(DVec2, T)> {
        (0..6).rev().find_map(|narrowings| {
            let mut best: Option<(DVec2, T)> = None;
            self.near(point, reach / 4_f64.powi(narrowings), |step, owner| {
                best = best.filter(|best| best.0.length_squared() <= step.length_squared()).or(Some((step, owner)));
                false
            });
            best
        })
    }
}
