//! What a view sees of the map, whatever its camera is. `shaders/camera.glsl` does the same on the GPU.

use std::ops::Range;

use glam::{DMat2, DMat3, DMat4, DVec2, DVec3, DVec4, Vec3Swizzles, Vec4Swizzles};

use super::{globe::Globe, view::View};
use crate::map::{
    geometry::{Domain, boxes::Bounds},
    warp::largest_stretch,
};

/// A plane ends, in haze, this many times as far away as its nearest point in view.
const HORIZON: f64 = 256.0;
/// The nearest ground may be this much larger than its level of detail is for. Little of the picture is that near.
const NEAR_SLACK: f64 = 1.3;
/// A view that shows a map that wraps more often than this has lines on this many copies.
pub(super) const MOST_LAPS: f64 = 256.0;

/// The point that a view's scale is taken at: its middle, unless that is far off or misses the ground.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Focus {
    pub px: DVec2,
    pub map_pos: DVec2,
    pub px_from_map: DMat2,
    /// Along each axis, or their mean if they differ.
    pub px_per_unit: f64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sight {
    /// To a pixel and a depth, times w: the distance from the camera, which is 1 at the focus.
    pub px_from_world: DMat4,
    /// The same for a plane, from a pixel to a map position over w.
    plane_from_px: DMat3,
    pub globe: Option<Globe>,
    pub is_flat: bool,
    /// The pixels that count as in view.
    pub window: Bounds,
    pub focus: Focus,
    /// The w of the nearest ground in view, and that at which a plane ends.
    pub ws: [f64; 2],
    /// The pixels a map unit that the level of detail has to be good for.
    pub finest: f64,
    /// The camera, or with a w of 0 the way to it.
    pub eye: DVec4,
}

impl Sight {
    /// Enough of one to take points to the picture and back on a globe, and quick to make.
    pub fn bare(view: &View) -> Self {
        let (px_from_world, size) = (view.px_from_world(), view.size.as_dvec2());
        let [x, y, depth, w] = [0, 1, 2, 3].map(|row| px_from_world.row(row));
        let (rows, along) = (DMat3::from_cols(x.xyz(), y.xyz(), w.xyz()).transpose(), x.xyz().cross(y.xyz()));
        let plane = DMat3::from_cols(x.xyw(), y.xyw(), w.xyw()).transpose();
        Self {
            px_from_world,
            plane_from_px: if view.lens.is_some() { plane.inverse() } else { view.map_from_px.into() },
            globe: view.globe(),
            is_flat: view.lens.is_none(),
            window: Bounds { min: DVec2::ZERO, max: size },
            focus: Focus::default(),
            ws: [0.0, f64::INFINITY],
            finest: 0.0,
            eye: if w.xyz() == DVec3::ZERO {
                (along.normalize() * -depth.xyz().dot(along).signum()).extend(0.0)
            } else {
                (rows.inverse() * -DVec3::new(x.w, y.w, w.w)).extend(1.0)
            },
        }
    }

    pub fn new(view: &View) -> Self {
        let (mut sight, size) = (Self::bare(view), view.size.as_dvec2());
        let found = match sight.globe {
            Some(globe) => sight.survey_globe(globe),
            None => Some(sight.survey_plane()),
        };
        // A camera that looks away from the globe sees what a flat one does that is far off the map.
        let Some((map_pos, nearest)) = found else {
            return Self::new(&View {
                pixel_ratio: view.pixel_ratio,
                ..View::of_rect(DVec2::Y * -1e9, size, view.size)
            });
        };
        let w = sight.spot(map_pos).w;
        (sight.px_from_world, sight.plane_from_px) = (sight.px_from_world * w.recip(), sight.plane_from_px * w);
        let px_from_map = sight.px_from_map(map_pos);
        let px_per_unit = px_from_map.determinant().abs().sqrt();
        sight.focus = Focus { px: sight.spot(map_pos).xy(), map_pos, px_from_map, px_per_unit };
        sight.ws = [nearest / w, if sight.globe.is_some() { f64::INFINITY } else { HORIZON * nearest / w }];
        sight.finest = (sight.finest / NEAR_SLACK).max(largest_stretch(px_from_map));
        sight
    }

    /// The same camera, with other pixels in view.
    pub fn through(&self, window: Bounds) -> Self {
        Self { window, ..*self }
    }

    /// The corners of the picture, the middles of its sides, and its middle.
    fn samples(&self) -> impl Iterator<Item = DVec2> + Clone + use<> {
        let half = self.window.max / 2.0;
        (0..9).map(move |sample| DVec2::new(f64::from(sample % 3), f64::from(sample / 3)) * half)
    }

    /// Sets `finest`, and gives the focus and the nearest w.
    fn survey_plane(&mut self) -> (DVec2, f64) {
        let (nearness, middle) = (self.plane_from_px.row(2), self.window.max / 2.0);
        let (at, slope) = (|px: DVec2| nearness.dot(px.extend(1.0)), nearness.xy());
        // With nothing but sky in view, the focus lies below the picture.
        let most = self.samples().map(at).fold(0.1 * slope.length() * middle.length(), f64::max);
        let focus = middle + slope * (0.5 * most - at(middle)).max(0.0) / slope.length_squared().max(f64::MIN_POSITIVE);
        let ground = |px: DVec2| self.plane_from_px.transform_point2(px) / at(px);
        let nearest = middle + slope * (most - at(middle)) / slope.length_squared().max(f64::MIN_POSITIVE);
        let px_from_map = self.px_from_map(ground(nearest));
        let (focus, finest) = (ground(focus), largest_stretch(px_from_map));
        self.finest = finest;
        (focus, most.recip())
    }

    /// The same, unless none of the globe is in view.
    fn survey_globe(&mut self, globe: Globe) -> Option<(DVec2, f64)> {
        let [top, bottom] = [85.0, -85.0].map(|north| globe.geography.share_at(DVec2::Y * north).y * globe.size.y);
        let off_poles = |map_pos: DVec2| map_pos.with_y(map_pos.y.clamp(top, bottom));
        let (below, middle) = (globe.map_pos(self.eye.xyz()), self.map_pos_at(self.window.max / 2.0).map(off_poles));
        let points = self.samples().filter_map(|px| self.map_pos_at(px)).map(off_poles);
        let is_in_view = self.px_at(below).is_some_and(|px| self.window.touches(Bounds::around([px])));
        let is_blind = !is_in_view && points.clone().next().is_none();
        let points =
            points.chain((is_in_view || is_blind).then(|| self.px_at(below).map(|_| off_poles(below))).flatten());
        let w = |map_pos: &DVec2| self.spot(*map_pos).w;
        let nearest = points.clone().min_by(|a, b| w(a).total_cmp(&w(b)))?;
        let focus = middle.filter(|middle| w(middle) < 2.0 * w(&nearest)).or(is_in_view.then_some(off_poles(below)));
        let finest = points.map(|point| largest_stretch(self.px_from_map(point))).fold(0.0, f64::max);
        let found = (focus.unwrap_or(nearest), w(&nearest));
        self.finest = finest;
        Some(found)
    }

    pub fn world_pos(&self, map_pos: DVec2) -> DVec3 {
        self.globe.map_or(map_pos.extend(0.0), |globe| globe.world_pos(map_pos))
    }

    pub fn spot(&self, map_pos: DVec2) -> DVec4 {
        self.px_from_world * self.world_pos(map_pos).extend(1.0)
    }

    /// Ground that faces the camera lies on the positive side of this plane.
    pub fn facing(&self) -> DVec4 {
        self.globe.map_or(DVec4::W, |globe| self.eye.with_w(-globe.radius * globe.radius * self.eye.w))
    }

    /// None for a point that is behind the camera, the horizon or the globe.
    pub fn px_at(&self, map_pos: DVec2) -> Option<DVec2> {
        self.px_of(self.world_pos(map_pos))
    }

    fn px_of(&self, world_pos: DVec3) -> Option<DVec2> {
        let spot = self.px_from_world * world_pos.extend(1.0);
        (self.facing().dot(world_pos.extend(1.0)) > 0.0 && spot.w > self.ws[0] / 4.0 && spot.w < self.ws[1])
            .then(|| spot.xy() / spot.w)
    }

    /// None for the sky. Other points may be off the map.
    pub fn map_pos_at(&self, px: DVec2) -> Option<DVec2> {
        let Some(globe) = self.globe else {
            let point = self.plane_from_px * px.extend(1.0);
            return (point.z > self.ws[1].recip()).then(|| point.xy() / point.z);
        };
        let [a, b] = [0, 1].map(|axis| self.px_from_world.row(axis) - self.px_from_world.row(3) * px[axis]);
        let along = a.xyz().cross(b.xyz());
        let closest = (a.xyz() * b.w - b.xyz() * a.w).cross(along) / along.length_squared();
        let half_chord = along.normalize() * (globe.radius * globe.radius - closest.length_squared()).sqrt();
        let is_seen = |hit: &DVec4| self.facing().dot(*hit) > 0.0 && self.px_from_world.row(3).dot(*hit) > 0.0;
        let hit = [closest + half_chord, closest - half_chord].map(|hit| hit.extend(1.0)).into_iter().find(is_seen)?;
        Some(globe.map_pos(hit.xyz()))
    }

    /// The pixels that a small step from `map_pos` makes, for each map unit.
    pub fn px_from_map(&self, map_pos: DVec2) -> DMat2 {
        self.px_from_ground(self.ground(map_pos))
    }

    /// As [`Globe::ground`].
    fn ground(&self, map_pos: DVec2) -> [DVec3; 3] {
        self.globe.map_or([DVec3::X, DVec3::Y, map_pos.extend(0.0)], |globe| globe.ground(map_pos))
    }

    fn px_from_ground(&self, [x, y, world_pos]: [DVec3; 3]) -> DMat2 {
        let spot = self.px_from_world * world_pos.extend(1.0);
        let step = |tangent: DVec3| {
            let step = self.px_from_world * tangent.extend(0.0);
            (step.xy() - spot.xy() * (step.w / spot.w)) / spot.w
        };
        DMat2::from_cols(step(x), step(y))
    }

    /// A point's pixel, its [`px_from_map`](Self::px_from_map) and its *clearness*: 1, falling to 0 as the ground comes to
    /// be seen edge on, at a globe's rim and toward the horizon.
    pub fn look_at(&self, map_pos: DVec2) -> Option<(DVec2, DMat2, f64)> {
        let ground @ [.., world_pos] = self.ground(map_pos);
        let (up, to_eye) = (self.globe.map_or(DVec3::Z, |_| world_pos), self.eye.xyz() - world_pos * self.eye.w);
        let squareness = up.dot(to_eye).abs() / (up.length_squared() * to_eye.length_squared()).sqrt();
        Some((self.px_of(world_pos)?, self.px_from_ground(ground), ((squareness - 0.12) / 0.14).clamp(0.0, 1.0)))
    }

    /// It errs on the side of yes.
    pub fn may_see(&self, bounds: Bounds) -> bool {
        self.may_see_at(bounds, &(0.0..f64::INFINITY))
    }

    /// The same, for ground whose w is within `ws`.
    pub fn may_see_at(&self, bounds: Bounds, ws: &Range<f64>) -> bool {
        let (half, Bounds { min, max }) = ((bounds.max - bounds.min) / 2.0, self.window);
        let (centre, radius) = self.globe.map_or(((bounds.min + half).extend(0.0), 0.0), |globe| globe.ball(bounds));
        let reaches = |plane: DVec4| {
            let reach = if self.globe.is_some() { plane.xyz().length() * radius } else { plane.xy().abs().dot(half) };
            plane.dot(centre.extend(1.0)) + reach >= 0.0
        };
        let [x, y, w] = [0, 1, 3].map(|row| self.px_from_world.row(row));
        let (near, far) = (ws.start.max(self.ws[0] / 4.0), ws.end.min(self.ws[1]).min(1e30));
        [
            x - w * min.x,
            w * max.x - x,
            y - w * min.y,
            w * max.y - y,
            self.facing(),
            w - DVec4::W * near,
            DVec4::W * far - w,
        ]
        .into_iter()
        .all(reaches)
    }

    /// A rectangle around all of the map that is within `margin_px` of the window. It may span laps of a map that
    /// wraps, around the focus.
    pub fn shown(&self, domain: Domain, margin_px: f64) -> Bounds {
        self.through(self.window.grown(margin_px)).shown_at(domain, &(0.0..f64::INFINITY))
    }

    /// The same with no margin, for ground whose w is within `ws`.
    pub fn shown_at(&self, domain: Domain, ws: &Range<f64>) -> Bounds {
        let Bounds { min, max } = self.window;
        if self.is_flat {
            let corners = [min, max, min.with_x(max.x), min.with_y(max.y)];
            return Bounds::around(corners.map(|px| self.plane_from_px.transform_point2(px)));
        }
        let mut shown = Bounds { min: DVec2::ZERO, max: domain.size };
        if domain.wrap && self.globe.is_none_or(|globe| globe.is_closed()) {
            let reach = domain.size.x / 2.0 * if self.globe.is_some() { 1.0 } else { MOST_LAPS };
            (shown.min.x, shown.max.x) = (self.focus.map_pos.x - reach, self.focus.map_pos.x + reach);
        }
        // It closes in on those of its 6 by 6 parts that may be seen.
        for _ in 0..40 {
            let (corner, step) = (shown.min, (shown.max - shown.min) / 6.0);
            let parts = (0..36).map(|part| corner + DVec2::new(f64::from(part % 6), f64::from(part / 6)) * step);
            let seen = parts.map(|min| Bounds { min, max: min + step }).filter(|&part| self.may_see_at(part, ws));
            shown = seen.fold(Bounds::NOTHING, Bounds::with);
            if shown == Bounds::NOTHING || (shown.max - shown.min).cmpge(4.5 * step).all() {
                break;
            }
        }
        shown
    }
}
