//! What a file holds, whatever it is called, and so which importer takes it.

use serde::{Deserialize, Serialize, de::IgnoredAny};

use super::{
    MAX_POSITIONS,
    archive::{Zip, gunzip},
    shapefile::{self, Parts},
    too_many_positions,
};
use crate::{
    Error, Result,
    import::{Job, refusal},
    source::Source,
};

/// A format of files that hold polygons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Format {
    /// GeoJSON, or a sequence of GeoJSON texts.
    GeoJson,
    /// TopoJSON.
    TopoJson,
    /// A `.shp` and the files beside it.
    Shapefile,
}

pub(in crate::import) enum Content {
    GeoJson(Source),
    TopoJson(Source),
    Shapefile(Box<Parts>),
    /// The full JSON of Azgaar's generator.
    Azgaar(Source),
    Picture,
}

/// The members of a JSON object that tell what it is.
#[derive(Deserialize)]
struct Outline {
    #[serde(rename = "type")]
    kind: Option<String>,
    info: Option<IgnoredAny>,
    settings: Option<IgnoredAny>,
    pack: Option<IgnoredAny>,
}

impl Content {
    /// The file may be gzipped or zipped. `object` chooses among those in a zip.
    pub fn read(name: &str, object: Option<&str>, job: &mut Job<'_>) -> Result<Self> {
        let bytes = job.read(name)?;
        Self::of(name, bytes, object, job)
    }

    fn of(name: &str, bytes: Vec<u8>, object: Option<&str>, job: &mut Job<'_>) -> Result<Self> {
        let bytes = match bytes[..] {
            [0x1f, 0x8b, ..] => gunzip(name, &bytes)?,
            [b'P', b'K', ..] => {
                let mut zip = Zip::open(name, &bytes)?;
                if let Some(shp) = zip.only(&["shp"], object)? {
                    return Ok(Self::Shapefile(Parts::in_zip(&shp, &mut zip)?.into()));
                }
                let entry = zip.only(&["json", "geojson", "topojson", "geojsonl", "geojsons"], object)?;
                let entry = entry.ok_or_else(|| refusal(name, "it holds no .shp, and no JSON"))?;
                zip.unpack(&[entry])?.pop().flatten().unwrap_or_default()
            }
            [0, 0, 0x27, 0x0a, ..] => return Ok(Self::Shapefile(Parts::beside(name, bytes, job)?.into())),
            _ if shapefile::is_part(name) => {
                return Err(refusal(name, "it is not a shapefile's geometry: give the .shp, or a zip that holds it"));
            }
            _ if image::guess_format(&bytes).is_ok() => return Ok(Self::Picture),
            _ => bytes,
        };
        if bytes.iter().filter(|&&byte| byte == b'[').count() > MAX_POSITIONS {
            return Err(too_many_positions(name));
        }
        let mut source = Source::decode(name, &bytes)?;
        if source.text.split('|').nth(1).is_some_and(|note| note.starts_with("File can be loaded in azgaar")) {
            return Err(refusal(name, "it is a save of Azgaar's generator: export its full JSON, for `import azgaar`"));
        } else if source.text.contains('\x1e') {
            // A sequence may have a record separator before each text.
            source.text = source.text.replace('\x1e', " ");
        }
        let first = serde_json::Deserializer::from_str(&source.text).into_iter::<Outline>().next();
        Ok(match first.and_then(Result::ok) {
            Some(Outline { kind: Some(kind), .. }) if kind == "Topology" => Self::TopoJson(source),
            Some(Outline { kind: None, info: Some(_), settings: Some(_), .. } | Outline { pack: Some(_), .. }) => {
                Self::Azgaar(source)
            }
            _ => Self::GeoJson(source),
        })
    }

    pub fn format(&self) -> Option<Format> {
        match self {
            Self::GeoJson(_) => Some(Format::GeoJson),
            Self::TopoJson(_) => Some(Format::TopoJson),
            Self::Shapefile(_) => Some(Format::Shapefile),
            Self::Azgaar(_) | Self::Picture => None,
        }
    }

    /// The error for the file `name`, which was given to an importer that does not take it.
    pub fn misdirected(&self, name: &str) -> Error {
        let (what, importer) = match self {
            Self::GeoJson(source) if !source.text.trim_start().starts_with('{') => {
                return refusal(name, "it is not GeoJSON, TopoJSON, a shapefile, an Azgaar export, a PNG or a BMP");
            }
            Self::GeoJson(_) => ("GeoJSON", "geojson"),
            Self::TopoJson(_) => ("TopoJSON", "topojson"),
            Self::Shapefile(_) => ("a shapefile", "shapefile"),
            Self::Azgaar(_) => ("from Azgaar's generator", "azgaar"),
            Self::Picture => ("a picture", "bitmap"),
        };
        refusal(name, format!("it is {what}: use `marchland import {importer}`"))
    }

    /// Refuses a file that is no picture, and that another importer takes.
    pub fn require_picture(name: &str, bytes: Vec<u8>, job: &mut Job<'_>) -> Result<Vec<u8>> {
        if image::guess_format(&bytes).is_err() {
            match Self::of(name, bytes.clone(), None, job) {
                Ok(Self::GeoJson(source)) if !source.text.trim_start().starts_with('{') => {}
                Ok(content) => return Err(content.misdirected(name)),
                Err(_) => {}
            }
        }
        Ok(bytes)
    }
}
