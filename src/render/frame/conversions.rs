//! From the screen to the map and back, for games.

use glam::{DVec2, DVec3, Vec2, Vec3, Vec4Swizzles};

use super::{sight::Sight, view::View};
use crate::{Map, map::geometry::boxes::Bounds};

impl View {
    /// The point of the map under a point of the picture, which counts from its top left corner in the units of
    /// `mouse_position`. There is none in the sky, and beside the map it is off the map.
    pub fn screen_to_map(&self, point: impl Into<Vec2>) -> Option<DVec2> {
        self.sight().map_pos_at((point.into() * self.pixel_ratio).as_dvec2())
    }

    /// Where a point of `map` is in the picture, and whether it is in sight: in the picture, and not behind the camera,
    /// the horizon or the globe. On a map that wraps, it is the copy that is nearest to the middle.
    pub fn map_to_screen(&self, map: &Map, map_pos: impl Into<DVec2>) -> (Vec2, bool) {
        let (sight, map_pos) = self.nearest_copy(map, map_pos.into());
        let spot = sight.spot(map_pos);
        let is_in_sight = sight.px_at(map_pos).is_some_and(|px| sight.window.touches(Bounds::around([px])));
        ((spot.xy() / spot.w).as_vec2() / self.pixel_ratio, is_in_sight)
    }

    /// Where a 3D piece goes that stands on a point of `map`, and the way that is up there. On a plane that wraps, it is
    /// the copy that is nearest to the middle.
    pub fn map_to_world(&self, map: &Map, map_pos: impl Into<DVec2>) -> (Vec3, Vec3) {
        let (sight, map_pos) = self.nearest_copy(map, map_pos.into());
        let foot = sight.world_pos(map_pos);
        let up = if sight.globe.is_some() { foot.normalize() } else { DVec3::Z * sight.eye.z.signum() };
        (foot.as_vec3(), up.as_vec3())
    }

    fn sight(&self) -> Sight {
        if self.globe().is_some() { Sight::bare(self) } else { Sight::new(self) }
    }

    fn nearest_copy(&self, map: &Map, map_pos: DVec2) -> (Sight, DVec2) {
        let sight = self.sight();
        let laps = map.geometry.domain.laps(map_pos - sight.focus.map_pos);
        (sight, if sight.globe.is_some() { map_pos } else { map_pos - laps })
    }
}
