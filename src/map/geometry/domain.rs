//! The rectangle that a map covers, and steps across its seam.

use glam::{DVec2, Vec2};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Domain {
    pub size: DVec2,
    pub wrap: bool,
    /// How far the warp can take a point off the rectangle.
    pub margin: f64,
}

impl Domain {
    /// The short way round is the right one for a step of no more than this.
    #[cfg(any(feature = "edit", feature = "generate"))]
    pub fn longest_step(&self) -> f64 {
        if self.wrap { self.size.x / 4.0 } else { f64::INFINITY }
    }

    /// The corners of all that a point of the map can be warped to.
    pub fn padded(&self) -> (DVec2, DVec2) {
        let margin = DVec2::new(if self.wrap { 0.0 } else { self.margin }, self.margin);
        (-margin, self.size + margin)
    }

    /// The same, but on a map that wraps, from `reach` west of `x` to as far east of it.
    pub fn padded_around(&self, x: f64, reach: f64) -> (DVec2, DVec2) {
        let (min, max) = self.padded();
        if self.wrap { (min.with_x(x - reach), max.with_x(x + reach)) } else { (min, max) }
    }

    /// Whether a seed may lie at `point`.
    pub fn holds(&self, point: Vec2) -> bool {
        let (min, max) = self.padded();
        point.as_dvec2().clamp(min, max) == point.as_dvec2()
    }

    pub fn contains(&self, point: DVec2) -> bool {
        (0.0..=self.size.y).contains(&point.y) && (0.0..=self.size.x).contains(&self.wrapped(point).x)
    }

    /// Whether a point of seed space is on the map, however the warp moves it.
    pub fn is_well_inside(&self, point: DVec2) -> bool {
        self.contains(point - self.margin) && self.contains(point + self.margin)
    }

    /// The same point, between the west and east edges.
    pub fn wrapped(&self, point: DVec2) -> DVec2 {
        if self.wrap && !(0.0..self.size.x).contains(&point.x) {
            point.with_x(point.x.rem_euclid(self.size.x))
        } else {
            point
        }
    }

    /// The same step, taken the short way round.
    pub fn shortest(&self, step: DVec2) -> DVec2 {
        step - self.laps(step)
    }

    /// The whole laps of a map that wraps that `step` goes.
    pub fn laps(&self, step: DVec2) -> DVec2 {
        let is_past_half = self.wrap && step.x.abs() > self.size.x / 2.0;
        if is_past_half { DVec2::X * self.size.x * (step.x / self.size.x).round() } else { DVec2::ZERO }
    }

    /// Points that are no farther apart than this differ only by rounding.
    pub fn grain(&self) -> f64 {
        self.size.max_element() * 1e-8
    }

    /// The same point, exactly on the map's edge if it is there but for rounding.
    pub fn snapped(&self, point: DVec2) -> DVec2 {
        let grain = DVec2::splat(self.grain());
        DVec2::select(point.cmplt(grain), DVec2::ZERO, DVec2::select(point.cmpgt(self.size - grain), self.size, point))
    }
}
