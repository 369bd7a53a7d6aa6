//! The flags that say what a picture shows and from where, and the flight from one such camera to another.

use anyhow::{Result, ensure};
use marchland::{
    Map, View,
    glam::{DVec2, DVec3, UVec2},
};

use super::values;

#[derive(clap::Args, Clone, Copy)]
pub struct Framing {
    /// The image's size in pixels [default: in the view's proportions]
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<UVec2>,
    /// The rectangle of the map to show [default: all of it]
    #[arg(long, value_name = "X,Y,W,H", value_parser = values::rectangle, allow_hyphen_values = true, conflicts_with = "globe")]
    view: Option<(DVec2, DVec2)>,
    #[command(flatten)]
    pub angles: Angles,
}

#[derive(clap::Args, Clone, Copy)]
pub struct Angles {
    /// Show the map on a globe, with this point in the middle, ZOOM times as high as the picture
    #[arg(long, value_name = "LON,LAT[,ZOOM]", value_parser = values::globe, allow_hyphen_values = true)]
    pub globe: Option<DVec3>,
    /// Look from the south, this far from straight down
    #[arg(long, value_name = "DEGREES", value_parser = values::tilt, default_value_t = 0.0)]
    pub tilt: f64,
    /// Turn the map clockwise
    #[arg(long, value_name = "DEGREES", value_parser = values::number, default_value_t = 0.0, allow_hyphen_values = true)]
    pub turn: f64,
}

impl Framing {
    fn size(&self, map: &Map, default_width: u32) -> UVec2 {
        let whole = if self.angles.globe.is_some() { DVec2::ONE } else { map.size().as_dvec2() };
        let extent = self.view.map_or(whole, |(_, extent)| extent);
        let height = (f64::from(default_width) * extent.y / extent.x).round().max(1.0) as u32;
        self.size.unwrap_or(UVec2::new(default_width, height))
    }

    /// A corner and an extent.
    fn rectangle(&self, map: &Map, size: UVec2) -> (DVec2, DVec2) {
        let whole = View::of_whole(map.size(), size).map_from_px;
        self.view.unwrap_or((whole.translation, whole.transform_vector2(size.as_dvec2())))
    }

    /// Its point and zoom on the globe, or those that show about its rectangle.
    fn on_globe(&self, map: &Map, size: UVec2) -> DVec3 {
        self.angles.globe.unwrap_or_else(|| {
            let (corner, extent) = self.rectangle(map, size);
            let degrees = |down: f64| {
                map.on_globe().degrees_at((corner + extent * DVec2::new(0.5, down)) / map.size().as_dvec2())
            };
            degrees(0.5).extend(0.02 / (degrees(0.495).y - degrees(0.505).y).to_radians())
        })
    }

    pub fn view(&self, map: &Map, default_width: u32) -> View {
        let (size, Angles { globe, tilt, turn }) = (self.size(map, default_width), self.angles);
        let (corner, extent) = self.rectangle(map, size);
        let above =
            globe.map_or(View::of_rect(corner, extent, size), |at| View::of_globe(map, at.truncate(), at.z, size));
        above.turned(turn).tilted(tilt)
    }
}

#[derive(clap::Args, Clone, Copy)]
pub struct Flight {
    /// Fly to this rectangle
    #[arg(long, value_name = "X,Y,W,H", value_parser = values::rectangle, allow_hyphen_values = true, conflicts_with = "end_globe")]
    end_view: Option<(DVec2, DVec2)>,
    /// Fly to this point of the globe
    #[arg(long, value_name = "LON,LAT[,ZOOM]", value_parser = values::globe, allow_hyphen_values = true)]
    end_globe: Option<DVec3>,
    /// Fly to this tilt
    #[arg(long, value_name = "DEGREES", value_parser = values::tilt)]
    end_tilt: Option<f64>,
    /// Fly to this turn
    #[arg(long, value_name = "DEGREES", value_parser = values::number, allow_hyphen_values = true)]
    end_turn: Option<f64>,
    /// How long the flight takes, after which the camera rests [default: the whole recording]
    #[arg(long, value_name = "SECONDS", value_parser = values::positive)]
    pub flight: Option<f64>,
}

impl Flight {
    /// Whether the camera moves.
    pub fn flies(&self) -> Result<bool> {
        let flies = self.end_view.is_some() || self.end_globe.is_some() || self.end_tilt.or(self.end_turn).is_some();
        ensure!(flies || self.flight.is_none(), "--flight needs --end-view, --end-globe, --end-tilt or --end-turn");
        Ok(flies)
    }

    /// The view `share` of the way from `start`. If either end is on the globe, all of the flight is.
    pub fn view(&self, start: Framing, map: &Map, default_width: u32, share: f64) -> View {
        let (size, share) = (start.size(map, default_width), share * share * (3.0 - 2.0 * share));
        let stays = self.end_view.is_none() && self.end_globe.is_none();
        let end = if stays {
            start
        } else {
            Framing { view: self.end_view, angles: Angles { globe: self.end_globe, ..start.angles }, ..start }
        };
        // The scale changes evenly, and the middle moves while the camera is high, so the goal stays in view.
        let glide = |[from, to]: [f64; 2]| {
            let growth = to / from;
            if (growth - 1.0).abs() < 1e-6 { share } else { (growth.powf(share) - 1.0) / (growth - 1.0) }
        };
        let mix = |from: f64, to: Option<f64>| from + (to.unwrap_or(from) - from) * share;
        let angles = Angles {
            globe: None,
            tilt: mix(start.angles.tilt, self.end_tilt),
            turn: mix(start.angles.turn, self.end_turn),
        };
        let mut now = Framing { size: Some(size), view: None, angles };
        if start.angles.globe.or(end.angles.globe).is_some() {
            let [from, to] = [start, end].map(|framing| framing.on_globe(map, size));
            let way = DVec2::new((to.x - from.x + 180.0).rem_euclid(360.0) - 180.0, to.y - from.y);
            let middle = from.truncate() + way * glide([to.z, from.z]);
            now.angles.globe = Some(middle.extend(from.z * (to.z / from.z).powf(share)));
        } else {
            let [(from, first), (to, last)] = [start, end].map(|framing| framing.rectangle(map, size));
            let middle = (from + first / 2.0).lerp(to + last / 2.0, glide([first.y, last.y]));
            let extent = first * (last / first).powf(share);
            now.view = Some((middle - extent / 2.0, extent));
        }
        now.view(map, default_width)
    }
}
