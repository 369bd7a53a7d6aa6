//! Polygons: one province for each id, and sea for all that no feature covers.

mod footprint;
mod gaps;
mod meridian;
pub(super) mod numbering;
pub(super) mod project;
pub(super) mod provinces;
pub(super) mod simplify;
pub(super) mod weave;

use self::{project::Frame, provinces::provinces, weave::Rings};
use super::{
    Format, Job,
    features::{Collection, Feature, Wanted, content::Content},
    seeding::{Borders, Uncovered},
};
use crate::{Error, Kind, MapSpec, Projection, ProvinceSpec, Result};

const DEFAULT_TOLERANCE: f64 = 0.05;
/// However small the tolerance, a feature shorter than this need not be exact.
pub(super) const LEAST: f64 = 0.02;

/// How to read polygons. What is `None` is chosen to suit the file. Each `String` names a property.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct GeoOptions {
    /// Gives the province's id. Features that share one are one province. If it is left to be chosen, those that
    /// lack one or only seem to share one are numbered.
    pub id: Option<String>,
    /// Gives its name.
    pub name: Option<String>,
    /// Gives its owner.
    pub country: Option<String>,
    /// Gives its region.
    pub region: Option<String>,
    /// Gives its kind: land, sea, lake or impassable.
    pub kind: Option<String>,
    /// These become attributes.
    pub attributes: Vec<String>,
    /// How the globe is laid flat.
    pub projection: Option<Projection>,
    /// The west, south, east and north that the map spans exactly.
    pub bounds: Option<[f64; 4]>,
    /// How many map units a border may move, to need fewer seeds. The map's longer side is 3600.
    pub tolerance: Option<f64>,
    /// Whether the coordinates are planar, with y running down as on a screen.
    pub y_down: bool,
    /// The format that the file must have.
    pub format: Option<Format>,
    /// The object of a TopoJSON file, or the file in a zip.
    pub object: Option<String>,
    /// Gives the date from which a feature is there. With this or `until`, the features become a history.
    pub from: Option<String>,
    /// Gives the date at which it ends.
    pub until: Option<String>,
}

impl GeoOptions {
    pub(super) fn is_dated(&self) -> bool {
        self.from.is_some() || self.until.is_some()
    }
}

pub(super) fn read(file: &str, options: &GeoOptions, job: &mut Job<'_>) -> Result<Collection> {
    let object = options.object.as_deref();
    match Content::read(file, object, job)? {
        content if options.format.is_some() && content.format() != options.format => Err(content.misdirected(file)),
        content => Collection::of(file, content, object, Wanted::Polygons, job),
    }
}

pub(super) fn tolerance(options: &GeoOptions) -> Result<f64> {
    let tolerance = options.tolerance.unwrap_or(DEFAULT_TOLERANCE);
    if !(0.0..=10.0).contains(&tolerance) {
        return Err(Error::Argument(format!("the tolerance is {tolerance}, and must be from 0 to 10")));
    }
    Ok(tolerance)
}

/// Lays `collection` out, and notes what was chosen.
pub(super) fn frame(collection: &Collection, options: &GeoOptions, job: &mut Job<'_>) -> Result<Frame> {
    if options.y_down && options.projection.is_some_and(|projection| projection != Projection::Planar) {
        return Err(Error::Argument("--y-down is for planar coordinates: leave the projection out".into()));
    }
    let is_planar = options.y_down || collection.is_in_degrees == Some(false);
    let projection = options.projection.or(is_planar.then_some(Projection::Planar));
    let frame = job.frame(&collection.features, projection, options.bounds, true)?;
    let frame = *job.frame.insert(Frame { is_y_down: options.y_down, ..frame });
    let is_unsure = frame.projection == Projection::Planar && !is_planar;
    let (file, advice) = (&collection.source.name, if is_unsure { "; if it is upside down, add --y-down" } else { "" });
    let is_chosen = options.projection.is_none() || options.bounds.is_none();
    job.note_each(is_chosen.then(|| format!("{file}: {frame}{advice}")));
    Ok(frame)
}

pub(super) fn import(file: &str, options: &GeoOptions, job: &mut Job<'_>) -> Result<(MapSpec, Borders)> {
    let (tolerance, collection) = (tolerance(options)?, read(file, options, job)?);
    let is_cell = |key: &&str| collection.features.iter().all(|feature| feature.properties.contains_key(*key));
    job.note_each(["state", "province", "biome", "neighbors"].iter().all(is_cell).then(|| {
        format!("{file}: these are Azgaar's cells, which `marchland import azgaar` joins into provinces and states")
    }));
    let (mut provinces, places) = provinces(&collection, options, job)?;
    let frame = frame(&collection, options, job)?;

    (job.progress)("joining the borders");
    let (domain, mut rings, mut has_ground) = (frame.domain, Rings::new(frame.domain), vec![false; provinces.len()]);
    for (feature, &place) in collection.features.iter().zip(&places) {
        for ring in frame.rings(feature) {
            rings.add(place, &ring);
            has_ground[place as usize] = true;
        }
    }
    let is_off_map = |feature: &Feature| {
        let mut points = feature.polygons.iter().flatten().flatten().map(|&point| frame.locate(point));
        !feature.polygons.is_empty() && points.all(|at| at.min_element() <= 0.0 || at.cmpge(domain.size).any())
    };
    let features = collection.features.iter().zip(&places).enumerate();
    let (outside, bare): (Vec<_>, Vec<_>) = features
        .filter(|(_, (feature, place))| feature.polygons.is_empty() || !has_ground[**place as usize])
        .partition(|(_, (feature, _))| is_off_map(feature));
    job.note_each(bare.into_iter().map(|(index, (feature, &place))| {
        let (title, id) = (feature.title(index), &provinces[place as usize].id);
        format!("{file}: {title}, of the province `{id}`, has no geometry, or none with an area")
    }));
    let outside = outside.len();
    if outside > 0 {
        job.notes.push(format!("{file}: features that lie outside the bounds have no ground, {outside} in all"));
    }
    drop(collection);

    let touching = tolerance.min(DEFAULT_TOLERANCE) / 2.0;
    let (shores, ragged) = (rings.shores(), rings.raggedness(touching));
    rings.close_gaps(touching, ragged);
    let mut chains = rings.chains();
    simplify::simplify(&mut chains, domain, tolerance);
    let mut id = String::from("sea");
    while provinces.iter().any(|province| province.id == id) {
        id.insert_str(0, "open-");
    }
    let uncovered = Some(Uncovered { province: provinces.len() as u32, shores, ragged });
    provinces.push(ProvinceSpec { id, kind: Kind::Sea, ..ProvinceSpec::default() });
    let borders = Borders { domain, chains, least: tolerance.max(LEAST), uncovered, witnesses: Vec::new() };
    Ok((MapSpec { provinces, ..MapSpec::default() }, borders))
}
