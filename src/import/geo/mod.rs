//! GeoJSON: one province for each id, and sea for all that no feature covers.

pub(super) mod project;
pub(super) mod read;
mod simplify;
pub(super) mod weave;

use std::collections::{BTreeSet, HashMap, HashSet};

pub use project::Projection;

use self::{project::Frame, read::Collection, weave::Rings};
use super::{Job, outline::Outlines, refusal, tables::sheet};
use crate::{Attribute, Error, Kind, MapSpec, ProvinceSpec, Result, source::did_you_mean};

/// Properties to try, in this order and in any letter case, when none is named.
const IDS: &[&str] = &[
    "id",
    "adm1_code",
    "gid_2",
    "gid_1",
    "geoid",
    "nuts_id",
    "shapeid",
    "iso_3166_2",
    "adm0_a3",
    "iso_a3",
    "code",
    "fid",
    "objectid",
    "name",
];
const NAMES: &[&str] = &["name", "name_en", "name_2", "name_1", "shapename", "nuts_name", "admin", "title"];
const COUNTRIES: &[&str] = &["country", "owner", "sovereignt", "admin", "name_0", "cntr_code", "shapegroup", "adm0_a3"];
const DEFAULT_TOLERANCE: f64 = 0.05;

/// How to read GeoJSON. What is `None` is chosen to suit the file. Each `String` names a property.
#[derive(Clone, Debug, Default)]
pub struct GeoOptions {
    /// Gives the province's id. Features that share one are one province.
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
    /// How many map units an outline may move, to need fewer seeds. The map's longer side is 3600.
    pub tolerance: Option<f64>,
}

pub(super) fn import(file: &str, options: &GeoOptions, job: &mut Job<'_>) -> Result<(MapSpec, Outlines)> {
    let tolerance = options.tolerance.unwrap_or(DEFAULT_TOLERANCE);
    if !(0.0..=10.0).contains(&tolerance) {
        return Err(Error::Argument(format!("the tolerance is {tolerance}, and must be from 0 to 10")));
    }
    let collection = Collection::read(file, job)?;
    let (mut provinces, places) = provinces(&collection, options, job)?;
    let frame = Frame::new(&collection.features, options.projection, options.bounds, true)?;

    job.note_each((options.projection.is_none() || options.bounds.is_none()).then(|| format!("{file}: {frame}")));

    (job.progress)("joining the outlines");
    let (domain, mut rings, mut has_ground) = (frame.domain, Rings::new(frame.domain), vec![false; provinces.len()]);
    for (feature, &place) in collection.features.iter().zip(&places) {
        for ring in feature.polygons.iter().flat_map(|polygon| frame.place(polygon)).filter(|ring| ring.len() > 2) {
            rings.add(place, &ring);
            has_ground[place as usize] = true;
        }
    }
    let features = collection.features.iter().zip(&places).enumerate();
    job.note_each(features.clone().filter(|(_, (feature, _))| feature.polygons.is_empty()).map(
        |(index, (feature, &place))| {
            format!(
                "{file}: {}, of the province `{}`, has no geometry, or none with an area",
                feature.title(index),
                provinces[place as usize].id
            )
        },
    ));
    let outside =
        features.filter(|(_, (feature, place))| !feature.polygons.is_empty() && !has_ground[**place as usize]).count();
    job.note_each(
        (outside > 0).then(|| format!("{file}: {outside} features lie outside the bounds, and so have no ground")),
    );
    drop(collection);

    rings.close_gaps(tolerance.min(DEFAULT_TOLERANCE) / 2.0);
    let mut chains = rings.chains();
    simplify::simplify(&mut chains, domain, tolerance);
    let ids = std::iter::successors(Some(String::from("sea")), |id| Some(format!("open-{id}")));
    let id = ids.into_iter().find(|id| provinces.iter().all(|province| province.id != *id)).unwrap_or_default();
    provinces.push(ProvinceSpec { id, kind: Kind::Sea, ..ProvinceSpec::default() });
    let (least, uncovered) = (tolerance.max(0.02), Some(provinces.len() as u32 - 1));
    Ok((
        MapSpec { provinces, ..MapSpec::default() },
        Outlines { domain, chains, least, uncovered, witnesses: Vec::new() },
    ))
}

/// The provinces, and the place among them of each feature.
fn provinces(
    collection: &Collection,
    options: &GeoOptions,
    job: &mut Job<'_>,
) -> Result<(Vec<ProvinceSpec>, Vec<u32>)> {
    let (file, features) = (&collection.source.name, &collection.features);
    let keys: BTreeSet<&str> =
        features.iter().flat_map(|feature| feature.properties.keys().map(String::as_str)).collect();
    let listing = format!(
        "its features have the properties: {}",
        if keys.is_empty() { "none".into() } else { Vec::from_iter(keys.clone()).join(", ") }
    );
    let find =
        |wanted: &str| keys.get(wanted).or_else(|| keys.iter().find(|key| key.eq_ignore_ascii_case(wanted))).copied();
    let require = |wanted: &String| {
        find(wanted).ok_or_else(|| {
            refusal(file, format!("it has no property `{wanted}`{} ({listing})", did_you_mean(wanted, keys.clone())))
        })
    };
    let pick = |given: &Option<String>, usual: &[&str]| {
        given.as_ref().map_or(Ok(usual.iter().find_map(|wanted| find(wanted))), |given| require(given).map(Some))
    };

    let values = |key: &str| features.iter().map(|feature| feature.text(key)).collect::<Option<HashSet<String>>>();
    let is_fit = |key: &&str| values(key).is_some_and(|values| *key == "id" || values.len() == features.len());
    let usual_ids = || IDS.iter().filter_map(|wanted| find(wanted));
    let id = pick(&options.id, &[])?
        .or_else(|| usual_ids().find(is_fit).or(usual_ids().next()))
        .ok_or_else(|| refusal(file, format!("say with --id which property names each province ({listing})")))?;
    let [name, country, region, kind] = [
        pick(&options.name, NAMES)?,
        pick(&options.country, COUNTRIES)?,
        pick(&options.region, &[])?,
        pick(&options.kind, &[])?,
    ];
    let attributes: Vec<&str> = options.attributes.iter().map(require).collect::<Result<_>>()?;
    if options.id.is_none() || options.name.is_none() || options.country.is_none() {
        let [name, country] = [name, country].map(|key| key.map_or("no property".into(), |key| format!("`{key}`")));
        job.notes.push(format!("{file}: ids come from `{id}`, names from {name} and countries from {country}"));
    }

    let (mut provinces, mut places, mut firsts) = (Vec::<ProvinceSpec>::new(), Vec::new(), HashMap::new());
    for (index, feature) in features.iter().enumerate() {
        let text = |key: Option<&str>| feature.text(key?);
        let id = feature.text(id).ok_or_else(|| collection.fault(index, &format!("has no `{id}`")))?;
        let kind = text(kind).map(|word| {
            sheet::kind(&word).ok_or_else(|| {
                collection.fault(index, &format!("is of the kind `{word}`: give land, sea, lake or impassable"))
            })
        });
        let attribute = |&key: &&str| {
            Some((
                key.to_owned(),
                feature
                    .properties
                    .get(key)?
                    .as_f64()
                    .map(Attribute::Number)
                    .or(feature.text(key).map(Attribute::Text))?,
            ))
        };
        let (name, owner, region, attributes) =
            (text(name), text(country), text(region), attributes.iter().filter_map(attribute).collect());
        let province = ProvinceSpec {
            id,
            name,
            owner,
            region,
            attributes,
            kind: kind.transpose()?.unwrap_or_default(),
            ..ProvinceSpec::default()
        };
        let &mut (place, first) = firsts.entry(province.id.clone()).or_insert((provinces.len(), index));
        match provinces.get(place) {
            Some(known) if (&known.name, &known.owner) != (&province.name, &province.owner) => {
                let (id, other) = (&province.id, features[first].title(first));
                let advice = format!("take ids from another property with --id ({listing})");
                let message = format!("has the id `{id}` of {other}, but another name or country: {advice}");
                return Err(collection.fault(index, &message));
            }
            Some(_) => {}
            None => provinces.push(province),
        }
        places.push(place as u32);
    }
    Ok((provinces, places))
}
