//! Where the window looks. It glides toward its goal, and keeps the point under the cursor still while it zooms.

use marchland::{
    Map, MapSpec, View,
    glam::{DVec2, Vec2},
};

/// How long the camera takes to cover most of the way to its goal.
const GLIDE_SECONDS: f64 = 0.07;
const MAX_PX_PER_UNIT: f64 = 256.0;
/// The map can shrink to this share of the window, and a globe that fits has that share of it.
const LEAST_SHARE: f64 = 0.4;
const GLOBE_SHARE: f64 = 0.88;
const MAX_TILT: f64 = 70.0;

/// On a globe, `centre` is a longitude and a latitude, and units are degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Pose {
    centre: DVec2,
    units_per_px: f64,
    /// Degrees of turn, and of tilt.
    angles: DVec2,
}

#[derive(Debug, Default)]
pub struct Camera {
    now: Pose,
    goal: Pose,
    /// The window, in pixels.
    size: DVec2,
    /// A map with the size, the seam and the geography of the one that is shown, and nothing on it.
    frame: Option<Map>,
    is_globe: bool,
    /// Until it is moved, it keeps the whole map in view.
    is_moved: bool,
}

impl Camera {
    /// Moves on by `seconds`, in a window of `size` pixels.
    pub fn update(&mut self, map: &Map, size: DVec2, seconds: f64) {
        let shape = |map: &Map| (map.size(), map.wraps(), map.geography());
        let is_new = self.frame.as_ref().map(shape) != Some(shape(map));
        if is_new {
            let (size, wrap, geography) = shape(map);
            self.frame = Map::new(&MapSpec { size, wrap, geography, ..MapSpec::default() }).ok();
        }
        let is_resized = std::mem::replace(&mut self.size, size.max(DVec2::ONE)) != self.size;
        if !self.is_moved {
            self.fit();
        }
        // Centre and scale move by the same share, which is what holds the point under the cursor still.
        let (share, Self { now, goal, .. }) = (1.0 - (-seconds / GLIDE_SECONDS).exp(), &mut *self);
        now.centre += (goal.centre - now.centre) * share;
        now.units_per_px += (goal.units_per_px - now.units_per_px) * share;
        now.angles += (goal.angles - now.angles) * share;
        let scaling =
            (now.units_per_px / goal.units_per_px - 1.0).abs() + now.angles.distance(goal.angles).to_radians();
        let left_px = now.centre.distance(goal.centre) / goal.units_per_px + scaling * self.size.length();
        if left_px < 0.1 || (!self.is_moved && (is_new || is_resized)) {
            self.now = self.goal;
        }
    }

    /// Whether it has had a map to look at.
    pub fn is_ready(&self) -> bool {
        self.frame.is_some()
    }

    pub fn view(&self, pixel_ratio: f32) -> View {
        View { pixel_ratio, ..self.view_from(self.now) }
    }

    fn view_from(&self, Pose { centre, units_per_px, angles }: Pose) -> View {
        let (extent, size) = (self.size * units_per_px, self.size.as_uvec2());
        let above = match self.globe() {
            Some(map) => View::of_globe(map, centre, 2.0 / extent.y.to_radians(), size),
            None => View::of_rect(centre - extent / 2.0, extent, size),
        };
        above.turned(angles.x).tilted(angles.y)
    }

    fn globe(&self) -> Option<&Map> {
        self.frame.as_ref().filter(|_| self.is_globe)
    }

    fn map_size(&self) -> DVec2 {
        self.frame.as_ref().map_or(DVec2::ONE, |map| map.size().as_dvec2())
    }

    /// There is none in the sky.
    pub fn map_pos(&self, px: DVec2) -> Option<DVec2> {
        self.view(1.0).screen_to_map(px.as_vec2())
    }

    /// Where each point of the map shows, if it is in sight.
    pub fn projection(&self) -> impl Fn(DVec2) -> Option<Vec2> + Clone {
        let view = self.view(1.0);
        move |map_pos| Some(view.map_to_screen(self.frame.as_ref()?, map_pos)).filter(|seen| seen.1).map(|seen| seen.0)
    }

    /// The map units that a pixel spans there, across the window.
    pub fn units_per_px(&self, px: DVec2) -> f64 {
        let steps = [1.0, -1.0].map(|side| Some(self.map_pos(px + DVec2::X * side)?.distance(self.map_pos(px)?)));
        steps.into_iter().flatten().reduce(f64::min).unwrap_or(1.0)
    }

    /// A point of the map, in the units of a pose.
    fn centre_for(&self, map_pos: DVec2) -> DVec2 {
        self.globe().map_or(map_pos, |map| map.on_globe().degrees_at(map_pos / self.map_size()))
    }

    /// The units of a pose that one map unit to the south makes there.
    fn scale_at(&self, map_pos: DVec2) -> f64 {
        let step = self.map_size() * DVec2::Y * 1e-6;
        self.centre_for(map_pos + step).distance(self.centre_for(map_pos)) / step.y
    }

    fn shortest(&self, step: DVec2) -> DVec2 {
        let wraps = self.frame.as_ref().is_some_and(Map::wraps);
        let lap = if self.is_globe { Some(360.0) } else { wraps.then_some(self.map_size().x) };
        step - DVec2::X * lap.map_or(0.0, |lap| (step.x / lap).round() * lap)
    }

    /// Glides to where a square of `side` around `map_pos` just fits.
    pub fn fly_to(&mut self, map_pos: DVec2, side: f64) {
        let units_per_px = (side * self.scale_at(map_pos) / self.size.min_element()).min(self.fitted_units_per_px());
        let centre = self.now.centre + self.shortest(self.centre_for(map_pos) - self.now.centre);
        self.goal = Pose { centre, units_per_px: self.within_zooms(units_per_px), ..self.goal };
        self.is_moved = true;
    }

    fn within_zooms(&self, units_per_px: f64) -> f64 {
        let (fitted, unit) = (self.fitted_units_per_px(), self.scale_at(self.map_size() / 2.0));
        units_per_px.clamp((unit / MAX_PX_PER_UNIT).min(fitted / 256.0), fitted / LEAST_SHARE)
    }

    fn fitted_units_per_px(&self) -> f64 {
        let whole = if self.is_globe { DVec2::splat(2_f64.to_degrees() / GLOBE_SHARE) } else { self.map_size() };
        (whole / self.size).max_element()
    }

    /// Glides to all of the map, from straight above and with north up.
    pub fn fit(&mut self) {
        let centre = if self.is_round() { self.goal.centre } else { self.centre_for(self.map_size() / 2.0) };
        self.goal = Pose { centre, units_per_px: self.fitted_units_per_px(), angles: DVec2::ZERO };
        self.now.centre = centre + self.shortest(self.now.centre - centre);
        self.now.angles.x -= 360.0 * (self.now.angles.x / 360.0).round();
        self.is_moved = false;
    }

    /// Goes from the plane to the globe or back, over the same point and at the same scale.
    pub fn toggle_globe(&mut self) {
        let (size, middle) = (self.map_size(), self.map_pos(self.size / 2.0));
        let map_pos =
            middle.map_or(size / 2.0, |middle| middle.clamp(DVec2::new(f64::MIN, 0.0), size.with_x(f64::MAX)));
        let map_units_per_px = self.now.units_per_px / self.scale_at(map_pos);
        self.is_globe ^= true;
        self.now.centre = self.on_map(self.centre_for(map_pos));
        self.now.units_per_px = self.within_zooms(map_units_per_px * self.scale_at(map_pos));
        self.goal = self.now;
    }

    /// Turns and tilts by so many degrees.
    pub fn swing(&mut self, degrees: DVec2) {
        let angles = self.goal.angles + degrees;
        (self.goal.angles, self.is_moved) = (angles.with_y(angles.y.clamp(0.0, MAX_TILT)), true);
    }

    /// The centre that `pose` needs for `map_pos` to be at `px`. On a globe there may be none.
    fn centre_that_holds(&self, mut pose: Pose, map_pos: DVec2, px: DVec2) -> Option<DVec2> {
        for _ in 0..12 {
            let under = self.view_from(pose).screen_to_map(px.as_vec2())?;
            let miss = self.centre_for(map_pos) - self.centre_for(under);
            let miss = if self.is_globe { self.shortest(miss) } else { miss };
            pose.centre += miss;
            if miss.length() < 0.05 * pose.units_per_px {
                return Some(pose.centre);
            }
        }
        None
    }

    /// Moves the ground at the pixel `from` by `step` at once, as under a dragging hand.
    pub fn drag(&mut self, from: DVec2, step: DVec2) {
        let held = |from: DVec2| self.centre_that_holds(self.now, self.map_pos(from)?, from + step);
        // Near the horizon or a pole a pixel is a long way, so there the middle follows the hand.
        let is_near = |centre: &DVec2| centre.distance(self.now.centre) < 8.0 * step.length() * self.now.units_per_px;
        let plain = DVec2::from_angle(-self.now.angles.x.to_radians()).rotate(step) * self.now.units_per_px;
        let plain = self.now.centre - plain * DVec2::new(1.0, if self.is_globe { -1.0 } else { 1.0 });
        let way = held(from).filter(is_near).unwrap_or(plain) - self.now.centre;
        (self.now.centre, self.goal.centre) = (self.on_map(self.now.centre + way), self.on_map(self.goal.centre + way));
        self.is_moved = true;
    }

    /// Comes `factor` times closer, toward the point at `px`.
    pub fn zoom(&mut self, factor: f64, px: DVec2) {
        self.goal.units_per_px = self.within_zooms(self.goal.units_per_px / factor);
        let held = self.map_pos(px).and_then(|map_pos| self.centre_that_holds(self.goal, map_pos, px));
        (self.goal.centre, self.is_moved) = (self.on_map(held.unwrap_or(self.goal.centre)), true);
    }

    /// The middle of the window never leaves the map, so the map cannot be lost.
    fn on_map(&self, centre: DVec2) -> DVec2 {
        let (held, wraps) = (centre.clamp(DVec2::ZERO, self.map_size()), self.frame.as_ref().is_some_and(Map::wraps));
        match self.globe().map(|map| [DVec2::ZERO, map.size().into()].map(|corner| self.centre_for(corner))) {
            Some(_) if self.is_round() => centre.with_y(centre.y.clamp(-90.0, 90.0)),
            Some([first, last]) => centre.clamp(first.min(last), first.max(last)),
            None => DVec2::new(if wraps { centre.x } else { held.x }, held.y),
        }
    }

    /// Whether this is a globe that the map goes all the way round.
    fn is_round(&self) -> bool {
        self.is_globe && self.centre_for(self.map_size()).x - self.centre_for(DVec2::ZERO).x > 359.0
    }
}
