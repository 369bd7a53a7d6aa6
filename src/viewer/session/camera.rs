//! Where the window looks. It glides toward its goal, and keeps the point under the cursor still while it zooms.

use marchland::{Map, View, glam::DVec2};

/// How long the camera takes to cover most of the way to its goal.
const GLIDE_SECONDS: f64 = 0.07;
const MAX_PX_PER_UNIT: f64 = 256.0;
/// The map can shrink to this share of the window.
const LEAST_SHARE: f64 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Pose {
    centre: DVec2,
    units_per_px: f64,
}

#[derive(Debug)]
pub struct Camera {
    now: Pose,
    goal: Pose,
    /// The window, in pixels.
    size: DVec2,
    map_size: DVec2,
    wraps: bool,
    /// Until it is moved, it keeps the whole map in view.
    is_fitted: bool,
}

impl Camera {
    pub fn new() -> Self {
        let pose = Pose { centre: DVec2::ZERO, units_per_px: 0.0 };
        Self { now: pose, goal: pose, size: DVec2::ONE, map_size: DVec2::ONE, wraps: false, is_fitted: true }
    }

    /// Moves on by `seconds`, in a window of `size` pixels.
    pub fn update(&mut self, map: &Map, size: DVec2, seconds: f64) {
        let before = (self.size, self.map_size);
        (self.size, self.map_size, self.wraps) = (size.max(DVec2::ONE), map.size().as_dvec2(), map.wraps());
        if self.is_fitted {
            self.fit();
        }
        // Centre and scale move by the same share, which is what holds the point under the cursor still.
        let share = 1.0 - (-seconds / GLIDE_SECONDS).exp();
        self.now.centre += (self.goal.centre - self.now.centre) * share;
        self.now.units_per_px += (self.goal.units_per_px - self.now.units_per_px) * share;
        let left_px = (self.now.centre.distance(self.goal.centre)
            + (self.now.units_per_px - self.goal.units_per_px).abs() * self.size.length())
            / self.goal.units_per_px;
        if left_px < 0.1 || (self.is_fitted && before != (self.size, self.map_size)) {
            self.now = self.goal;
        }
    }

    pub fn view(&self, pixel_ratio: f32) -> View {
        let extent = self.size * self.now.units_per_px;
        View { pixel_ratio, ..View::of_rect(self.now.centre - extent / 2.0, extent, self.size.as_uvec2()) }
    }

    pub fn map_pos(&self, px: DVec2) -> DVec2 {
        self.now.centre + (px - self.size / 2.0) * self.now.units_per_px
    }

    /// Where a point of the map shows: of its copies on a map that wraps, the one nearest the middle.
    pub fn px_of(&self, map_pos: DVec2) -> DVec2 {
        self.shortest(map_pos - self.now.centre) / self.now.units_per_px + self.size / 2.0
    }

    pub fn units_per_px(&self) -> f64 {
        self.now.units_per_px
    }

    fn shortest(&self, step: DVec2) -> DVec2 {
        let laps = if self.wraps { (step.x / self.map_size.x).round() } else { 0.0 };
        step - DVec2::X * laps * self.map_size.x
    }

    /// Glides to where a square of `side` around `centre` just fits.
    pub fn fly_to(&mut self, centre: DVec2, side: f64) {
        let units_per_px =
            (side / self.size.min_element()).min(self.fitted_units_per_px()).max(self.least_units_per_px());
        self.goal = Pose { centre: self.now.centre + self.shortest(centre - self.now.centre), units_per_px };
        self.is_fitted = false;
    }

    fn least_units_per_px(&self) -> f64 {
        MAX_PX_PER_UNIT.recip().min(self.fitted_units_per_px() / 256.0)
    }

    fn fitted_units_per_px(&self) -> f64 {
        (self.map_size / self.size).max_element()
    }

    pub fn fit(&mut self) {
        self.goal = Pose { centre: self.map_size / 2.0, units_per_px: self.fitted_units_per_px() };
        if self.wraps {
            self.now.centre.x = self.now.centre.x.rem_euclid(self.map_size.x);
        }
        self.is_fitted = true;
    }

    /// Moves the map by `px` at once, as under a dragging hand.
    pub fn drag(&mut self, px: DVec2) {
        self.now.centre = self.on_map(self.now.centre - px * self.now.units_per_px);
        self.goal.centre = self.on_map(self.goal.centre - px * self.now.units_per_px);
        self.is_fitted = false;
    }

    /// Comes `factor` times closer, toward the point at `px`.
    pub fn zoom(&mut self, factor: f64, px: DVec2) {
        let units_per_px = (self.goal.units_per_px / factor)
            .clamp(self.least_units_per_px(), self.fitted_units_per_px() / LEAST_SHARE);
        self.goal =
            Pose { centre: self.on_map(self.map_pos(px) - (px - self.size / 2.0) * units_per_px), units_per_px };
        self.is_fitted = false;
    }

    /// The middle of the window never leaves the map, so the map cannot be lost.
    fn on_map(&self, centre: DVec2) -> DVec2 {
        let held = centre.clamp(DVec2::ZERO, self.map_size);
        DVec2::new(if self.wraps { centre.x } else { held.x }, held.y)
    }
}
