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

    fn latitude(&self, y: f64) -> f64 {
        self.geography.projection.latitude(self.northing(y))
    }

    pub fn degrees_at(&self, map_pos: DVec2) -> DVec2 {
        DVec2::new(self.corner.x + map_pos.x * self.degrees_per_unit.x, self.latitude(map_pos.y))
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

    /// The steps in the world that one map unit along x and along y make.
    pub fn tangents(&self, map_pos: DVec2) -> [DVec3; 2] {
        let (degrees, arc) = (self.degrees_at(map_pos), self.degrees_per_unit * self.radius.to_radians());
        let ([east, north, _], latitude) = (Self::axes(degrees), degrees.y.to_radians());
        let squeeze = self.geography.projection.swell().map_or(1.0, |swell| (latitude / swell).cos());
        [east * arc.x * latitude.cos(), -north * arc.y * squeeze]
    }

    /// It is off the map where that does not reach.
    pub fn map_pos(&self, world_pos: DVec3) -> DVec2 {
        let radians = DVec2::new(world_pos.x.atan2(world_pos.z), world_pos.y.atan2(world_pos.x.hypot(world_pos.z)));
        self.geography.share_at(radians * 1_f64.to_degrees()) * self.size
    }

    /// The centre and the radius of a ball that holds a rectangle of the map.
    pub fn ball(&self, Bounds { min, max }: Bounds) -> (DVec3, f64) {
        let (middle, [north, south]) = (self.degrees_at((min + max) / 2.0), [min.y, max.y].map(|y| self.latitude(y)));
        let across = (max.x - min.x) / 2.0 * self.degrees_per_unit.x * 0_f64.max(south).min(north).to_radians().cos();
        let reach = across.hypot((north - middle.y).max(middle.y - south)).to_radians().min(2.0);
        (Self::axes(middle)[2] * self.radius, reach * self.radius)
    }
}
