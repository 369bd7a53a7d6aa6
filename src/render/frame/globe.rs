//! A map laid on a sphere around the world's origin, with north along y, and 0°, 0° along z.

use glam::{DVec2, DVec3};

use crate::{Geography, Map, map::geometry::boxes::Bounds};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Globe {
    pub geography: Geography,
    pub radius: f64,
    /// The map's.
    pub size: DVec2,
    /// Longitude and northing: at the map's top left corner, and for each map unit to the east and to the north.
    corner: DVec2,
    pub degrees_per_unit: DVec2,
}

impl Globe {
    /// With no `radius`, a map unit at the equator is a unit of the world.
    pub fn of(map: &Map, radius: Option<f64>) -> Self {
        let (geography, size) = (map.on_globe(), map.size().as_dvec2());
        let degrees_per_unit = geography.extent() / size;
        let corner = DVec2::new(geography.bounds[0], geography.projection.northing(geography.bounds[3]));
        Self {
            geography,
            radius: radius.unwrap_or(degrees_per_unit.x.to_radians().recip()),
            size,
            corner,
            degrees_per_unit,
        }
    }

    /// Whether the map goes all the way round.
    pub fn is_closed(&self) -> bool {
        self.degrees_per_unit.x * self.size.x > 359.999
    }

    pub fn northing(&self, y: f64) -> f64 {
        self.corner.y - y * self.degrees_per_unit.y
    }

    pub fn degrees_at(&self, map_pos: DVec2) -> DVec2 {
        DVec2::new(
            self.corner.x + map_pos.x * self.degrees_per_unit.x,
            self.geography.projection.latitude(self.northing(map_pos.y)),
        )
    }

    /// East, north and up at a longitude and latitude.
    pub fn axes(degrees: DVec2) -> [DVec3; 3] {
        let [lon, lat] = degrees.to_array().map(|angle| DVec2::from_angle(angle.to_radians()));
        let (east, up) = (DVec3::new(lon.x, 0.0, -lon.y), DVec3::new(lat.x * lon.y, lat.y, lat.x * lon.x));
        [east, up.cross(east), up]
    }

    pub fn world_pos(&self, map_pos: DVec2) -> DVec3 {
        Self::axes(self.degrees_at(map_pos))[2] * self.radius
    }

    /// The steps in the world that one map unit along x and along y make, and the point that they start from.
    pub fn ground(&self, map_pos: DVec2) -> [DVec3; 3] {
        let (degrees, arc) = (self.degrees_at(map_pos), self.degrees_per_unit * self.radius.to_radians());
        let [east, north, up] = Self::axes(degrees);
        [east * arc.x * north.y, -north * arc.y * self.squeeze(degrees.y), up * self.radius]
    }

    /// The latitude that a degree of northing spans.
    fn squeeze(&self, latitude: f64) -> f64 {
        self.geography.projection.swell().map_or(1.0, |swell| (latitude.to_radians() / swell).cos())
    }

    /// It is off the map where that does not reach.
    pub fn map_pos(&self, world_pos: DVec3) -> DVec2 {
        let radians = DVec2::new(world_pos.x.atan2(world_pos.z), world_pos.y.atan2(world_pos.x.hypot(world_pos.z)));
        self.geography.share_at(radians * 1_f64.to_degrees()) * self.size
    }

    /// The centre and the radius of a ball that holds a rectangle of the map.
    pub fn ball(&self, Bounds { min, max }: Bounds) -> (DVec3, f64) {
        let (middle, half) =
            (self.degrees_at((min + max) / 2.0), (max - min) / 2.0 * self.degrees_per_unit * 1_f64.to_radians());
        let [_, north, up] = Self::axes(middle);
        // Each way, the scale is a cosine of the latitude, and so gains no more than that changes.
        let scale = (DVec2::new(north.y.abs(), self.squeeze(middle.y)) + half.y.abs()).min(DVec2::ONE);
        (up * self.radius, (half * scale).length().min(2.0) * self.radius)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{MapSpec, Projection};

    #[test]
    fn a_ball_holds_all_of_its_rectangle() {
        for projection in [Projection::Equirectangular, Projection::Miller, Projection::Mercator] {
            let geography = Some(Geography { projection, bounds: [-180.0, -84.0, 180.0, 84.0] });
            let map = Map::new(&MapSpec { size: (1000.0, 500.0).into(), geography, ..MapSpec::default() }).unwrap();
            let globe = Globe::of(&map, None);
            for (top, side) in
                [0.0, 40.0, 150.0, 245.0].into_iter().flat_map(|top| [1.0, 30.0, 250.0].map(|side| (top, side)))
            {
                let (min, extent) = (DVec2::new(100.0, top), DVec2::new(2.0 * side, side));
                let (centre, radius) = globe.ball(Bounds { min, max: min + extent });
                let points = (0..25).map(|at| min + extent * DVec2::new(f64::from(at % 5), f64::from(at / 5)) / 4.0);
                let farthest = points.map(|point| globe.world_pos(point).distance(centre)).fold(0.0, f64::max);
                assert!((0.4 * radius..=radius).contains(&farthest), "{farthest} of {radius}, {side} from {top}");
            }
        }
    }
}
