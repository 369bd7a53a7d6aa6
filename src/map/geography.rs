//! Where a map lies on the globe.

use std::f64::consts::FRAC_PI_4;

use glam::DVec2;
use serde::{Deserialize, Deserializer, Serialize};

use crate::source::keyword;

pub(crate) const MERCATOR_LIMIT: f64 = 85.06;

/// How the globe is laid flat. All are cylindrical, so that a whole world wraps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Projection {
    /// A degree is as long everywhere, so the far north and south look squat.
    Equirectangular,
    /// A compromise that suits a whole world.
    Miller,
    /// True shapes, which suits a region. It ends at 85°.
    Mercator,
    /// For imports: the coordinates are already flat, with y up. Such a map has no [`Geography`].
    Planar,
}

impl Projection {
    /// Northings are those of Mercator's for a globe this many times as large, or with none, latitudes.
    pub(crate) fn swell(self) -> Option<f64> {
        match self {
            Self::Equirectangular | Self::Planar => None,
            Self::Miller => Some(1.25),
            Self::Mercator => Some(1.0),
        }
    }

    /// How far north of the equator a latitude is drawn, in degrees of longitude.
    pub(crate) fn northing(self, latitude: f64) -> f64 {
        let Some(swell) = self.swell() else { return latitude };
        let most = if self == Self::Mercator { MERCATOR_LIMIT } else { 90.0 };
        swell * (FRAC_PI_4 + (latitude.clamp(-most, most) / swell).to_radians() / 2.0).tan().ln().to_degrees()
    }

    pub(crate) fn latitude(self, northing: f64) -> f64 {
        self.swell().map_or(northing, |swell| swell * (northing / swell).to_radians().sinh().atan().to_degrees())
    }
}

/// The part of the globe that a map shows, and how it is laid flat.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Geography {
    /// Any but `Planar`.
    #[serde(deserialize_with = "round")]
    pub projection: Projection,
    /// West, south, east and north, in degrees. An east that is less than the west lies across 180°.
    pub bounds: [f64; 4],
}

fn round<'de, D: Deserializer<'de>>(input: D) -> Result<Projection, D::Error> {
    let place = keyword(input, &["Equirectangular", "Miller", "Mercator"])?;
    Ok([Projection::Equirectangular, Projection::Miller, Projection::Mercator][place])
}

impl Geography {
    /// That of a map which names none: as large as fits, around 0°, 0°.
    pub(crate) fn around_origin(size: DVec2) -> Self {
        let half = size * (DVec2::new(180.0, 90.0) / size).min_element();
        Self { projection: Projection::Equirectangular, bounds: [-half.x, -half.y, half.x, half.y] }
    }

    pub(crate) fn fault(&self) -> Option<&'static str> {
        let [_, south, _, north] = self.bounds;
        let most = if self.projection == Projection::Mercator { MERCATOR_LIMIT } else { 90.0 };
        if self.projection == Projection::Planar {
            Some("a planar map has no `geography`")
        } else if !(south < north && self.extent().x > 0.0 && self.extent().x < 360.001) {
            Some("`bounds` must be west, south, east and north, in degrees, and at most 360° across")
        } else {
            (north.max(-south) > most).then_some("`bounds` go past a pole, or for `Mercator` past 85°")
        }
    }

    /// In degrees of longitude, both ways.
    pub(crate) fn extent(&self) -> DVec2 {
        let [west, south, east, north] = self.bounds;
        let across = east - west + if east < west { 360.0 } else { 0.0 };
        DVec2::new(across, self.projection.northing(north) - self.projection.northing(south))
    }

    /// The longitude and latitude of the point `share` of the way across and down the map.
    pub fn degrees_at(&self, share: DVec2) -> DVec2 {
        let step = share * self.extent();
        DVec2::new(self.bounds[0] + step.x, self.projection.latitude(self.projection.northing(self.bounds[3]) - step.y))
    }

    /// How far across and down the map a longitude and latitude lie. Times the map's size, that is a map position.
    pub fn share_at(&self, degrees: DVec2) -> DVec2 {
        let (extent, [west, .., north]) = (self.extent(), self.bounds);
        let beyond = 180.0 - extent.x / 2.0;
        let across = (degrees.x - west + beyond).rem_euclid(360.0) - beyond;
        DVec2::new(across, self.projection.northing(north) - self.projection.northing(degrees.y)) / extent
    }
}
