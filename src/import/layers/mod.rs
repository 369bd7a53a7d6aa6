//! What an import lays over its source: lakes and seas, a picture, rivers and places.

mod ground;
mod picture;
mod places;
mod rivers;
pub(super) mod waters;

use glam::{DVec2, Vec2};

use self::ground::Ground;
use super::{
    Job, Layers,
    features::{Collection, Feature, Wanted},
    geo::project::Frame,
    refusal,
    seeding::{Borders, geometry},
};
use crate::{Error, MapSpec, Projection, Result, TerrainFile, map::geometry::Domain};

const NAMES: &[&str] = &["name", "name_en", "nameascii", "title", "label", "city", "burg"];

/// One file's features, and how they come to lie on the map.
struct Layer {
    name: String,
    features: Vec<Feature>,
    frame: Frame,
}

impl Layer {
    fn read(name: &str, wanted: Wanted, domain: Domain, job: &mut Job<'_>) -> Result<Self> {
        let Collection { features, is_in_degrees, .. } = Collection::read(name, wanted, job)?;
        let frame = job.frame.unwrap_or_else(|| {
            // Over a bitmap, y runs up from its bottom, or as in a GIS that was given the bitmap, from its top.
            let runs = features.iter().flat_map(|it| it.polygons.iter().flatten().chain(&it.lines).chain([&it.points]));
            let bottom = if runs.flatten().map(|point| point.y).sum::<f64>() < 0.0 { -domain.size.y } else { 0.0 };
            let bounds = [0.0, bottom, domain.size.x, bottom + domain.size.y];
            Frame { domain, projection: Projection::Planar, bounds, is_y_down: false }
        });
        if is_in_degrees == Some(false) && frame.geography().is_some() {
            let cause = "its .prj says that it is projected, and the map is in degrees: save it as WGS 84";
            return Err(refusal(name, cause));
        }
        Ok(Self { name: name.into(), features, frame })
    }

    /// The error for a layer of which nothing shows.
    fn astray(&self) -> Error {
        let [west, south, east, north] = self.frame.bounds.map(|side| side as f32);
        let span = format!("which spans {west},{south},{east},{north}");
        refusal(&self.name, format!("none of it lies on the map, {span}: is it in the coordinates of the source?"))
    }
}

fn name_of(feature: &Feature) -> Option<String> {
    feature.usual(NAMES).map(|name| Vec::from_iter(name.split_whitespace()).join(" "))
}

/// `point` on the map, with no more decimals than tell 100,000 places along it apart.
fn shortened(point: DVec2, domain: Domain) -> Vec2 {
    let scale = 10_f64.powf((5.0 - domain.size.max_element().log10()).ceil());
    ((domain.wrapped(point) * scale).round() / scale).as_vec2().clamp(Vec2::ZERO, domain.size.as_vec2()) + 0.0
}

/// All that has no bearing on the borders. It is read before the slow work, so that a bad file is refused at once.
pub(super) struct Scenery {
    picture: Option<TerrainFile>,
    rivers: Option<Layer>,
    places: Option<Layer>,
}

impl Scenery {
    pub fn read(layers: &Layers, domain: Domain, job: &mut Job<'_>) -> Result<Self> {
        let mut read = |name: Option<&str>, wanted| name.map(|name| Layer::read(name, wanted, domain, job)).transpose();
        let rivers = read(given(&layers.rivers), Wanted::Lines)?;
        let places = read(given(&layers.places), Wanted::Points)?;
        let picture = given(&layers.picture).map(|name| picture::read(name, job)).transpose()?;
        Ok(Self { picture, rivers, places })
    }

    /// Puts it on the map whose provinces have these `seeds`.
    pub fn lay(self, borders: &Borders, seeds: &[Vec<Vec2>], spec: &mut MapSpec, job: &mut Job<'_>) -> Result<()> {
        spec.terrain.picture = self.picture;
        if self.rivers.is_none() && self.places.is_none() {
            return Ok(());
        }
        (job.progress)("laying rivers and places");
        let ground = Ground::new(geometry(borders.domain, seeds)?, &spec.provinces);
        spec.paths = self.rivers.map_or(Ok(Vec::new()), |layer| rivers::lay(&layer, &ground, borders.least))?;
        spec.places = self.places.map_or(Ok(Vec::new()), |layer| places::lay(&layer, &ground, job))?;
        Ok(())
    }
}

/// An empty name leaves a layer out.
pub(super) fn given(name: &Option<String>) -> Option<&str> {
    name.as_deref().filter(|name| !name.is_empty())
}
