//! How a map was imported, which its seed file keeps for the next update.

use std::{
    collections::BTreeMap,
    io::{self, Read},
};

use flate2::{
    Compression,
    read::{ZlibDecoder, ZlibEncoder},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::{Fingerprint, Job, Recipe, features::Feature, fingerprint, geo::project::Frame, mods::Memory, refusal};
use crate::{
    Error, MapSpec, Projection, Result,
    map::file::{MapFiles, seed_file},
    source::{MAX_FILE_BYTES, unreadable},
};

const FRAME: &str = "frame";

/// The options and the files of an import, what it chose for itself, and what it made. The default knows nothing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Origin {
    /// The recipe as loose data, so that one with other options still reads.
    recipe: Value,
    pub(super) sources: Vec<String>,
    /// That of each source.
    pub(super) fingerprints: Vec<Fingerprint>,
    choices: BTreeMap<String, Value>,
    /// The map that the sources made, before any edit, as the text of a file with no seeds.
    made: Option<String>,
    #[serde(skip)]
    pub(super) memory: Memory,
}

impl Origin {
    /// Reads the origin in the seed file `name`. One of version 1 has the default.
    ///
    /// # Errors
    /// Names a file that cannot be read, or is damaged.
    pub fn load(name: &str, mut read: impl FnMut(&str) -> io::Result<Vec<u8>>) -> Result<Self> {
        let bytes = read(name).map_err(unreadable(name))?;
        let (packed, _) = seed_file::parts(&bytes).map_err(|fault| refusal(name, format!("it {fault}")))?;
        if packed.is_empty() {
            return Ok(Self::default());
        }
        let text = io::read_to_string(ZlibDecoder::new(packed).take(2 * MAX_FILE_BYTES)).ok();
        text.and_then(|text| serde_json::from_str(&text).ok())
            .ok_or_else(|| refusal(name, "its record of the import is damaged: import the map again with --force"))
    }

    /// Takes over the slow work on a mod's pictures from the import that made `last`. An import that follows this
    /// origin then traces no bitmap that is still the same. An origin that an import has just made needs no such help.
    pub fn reuse_tracing(&mut self, last: &Self) {
        self.memory = last.memory.clone();
    }

    /// The names of the files that were read. Of a mod, they are its folders and its pictures.
    pub fn sources(&self) -> &[String] {
        &self.sources
    }

    /// Whether a source held just these bytes, wherever it is now.
    pub fn was_read_from(&self, bytes: &[u8]) -> bool {
        self.fingerprints.contains(&fingerprint(bytes))
    }

    /// The seed file `name`, which holds `bytes`, after [`Origin::rename_sources`].
    ///
    /// # Errors
    /// Names a file that is damaged.
    pub fn with_sources_renamed(name: &str, bytes: &[u8], rename: impl Fn(&str) -> String) -> Result<Vec<u8>> {
        let mut origin = Self::load(name, |_| Ok(bytes.into()))?;
        origin.rename_sources(rename);
        Ok(match seed_file::parts(bytes) {
            Ok((_, body)) if !origin.sources.is_empty() => seed_file::joined(&origin.compressed(), body),
            _ => bytes.into(),
        })
    }

    /// Gives each source another name, such as one that holds from another folder.
    pub fn rename_sources(&mut self, rename: impl Fn(&str) -> String) {
        let mut open = vec![&mut self.recipe];
        while let Some(value) = open.pop() {
            match value {
                Value::String(name) if self.sources.contains(name) => *name = rename(name),
                Value::Array(items) => open.extend(items),
                Value::Object(fields) => open.extend(fields.values_mut()),
                _ => {}
            }
        }
        self.sources.iter_mut().for_each(|name| *name = rename(name));
    }

    /// `given` with what it leaves out filled in, and the origin that running it starts with.
    pub(super) fn next(&self, given: &Recipe) -> Result<(Recipe, Self)> {
        let unfit = |error| Error::Argument(format!("the options do not fit those of the first import: {error}"));
        let mut recipe = serde_json::to_value(given).map_err(unfit)?;
        let mut next = Self { memory: self.memory.clone(), ..Self::default() };
        if self.recipe.is_null() {
            return Ok((given.clone(), Self { recipe, ..next }));
        }
        let kinds = recipe["source"].as_object().zip(self.recipe["source"].as_object());
        if kinds.is_some_and(|(new, old)| new.keys().eq(old.keys())) {
            next.choices.clone_from(&self.choices);
        }
        fill(&mut recipe, &self.recipe);
        Ok((Recipe::deserialize(&recipe).map_err(unfit)?, Self { recipe, ..next }))
    }

    /// The projection and the bounds, if the source was polygons.
    pub(super) fn frame(&self) -> Option<&Value> {
        self.choices.get(FRAME)
    }

    /// Whether `bytes` are what the import made for this `field` of the terrain.
    pub(super) fn made_picture(&self, field: &str, bytes: &[u8]) -> bool {
        self.choices.get(field) == Some(&serde_json::json!(fingerprint(bytes)))
    }

    pub(super) fn remember_picture(&mut self, field: &str, bytes: &[u8]) {
        self.choices.insert(field.into(), serde_json::json!(fingerprint(bytes)));
    }

    pub(super) fn made(&self) -> Result<Option<MapSpec>> {
        let parse = |text: &String| MapFiles::read("the last import", &mut |_| Ok(text.clone().into_bytes()));
        Ok(self.made.as_ref().map(parse).transpose()?.map(|files| files.spec))
    }

    /// The origin of `made`, as a seed file holds it.
    pub(super) fn packed(&self, made: &MapSpec) -> Vec<u8> {
        let made = Some(MapSpec { seed_file: None, ..made.clone() }.to_string());
        Self { made, ..self.clone() }.compressed()
    }

    fn compressed(&self) -> Vec<u8> {
        let (text, mut packed) = (serde_json::to_vec(self).unwrap_or_default(), Vec::new());
        ZlibEncoder::new(&text[..], Compression::default()).read_to_end(&mut packed).map_or(Vec::new(), |_| packed)
    }
}

/// Fills the options that `given` leaves out from `earlier`.
fn fill(given: &mut Value, earlier: &Value) {
    match given {
        Value::Object(fields) => fields.iter_mut().for_each(|(name, value)| fill(value, &earlier[name])),
        Value::Array(items) if *items == [""] => items.clear(),
        Value::Array(items) if !items.is_empty() => {
            items.iter_mut().enumerate().for_each(|(place, value)| fill(value, &earlier[place]));
        }
        Value::String(text) if text.is_empty() => *given = Value::Null,
        Value::Null | Value::Bool(false) | Value::Array(_) if !earlier.is_null() => given.clone_from(earlier),
        _ => {}
    }
}

impl Job<'_> {
    /// What the last import chose under `name`.
    pub(super) fn chosen<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        T::deserialize(self.origin.choices.get(name)?).ok()
    }

    /// Keeps a choice that the next update must make alike.
    pub(super) fn choose(&mut self, name: &str, choice: impl Serialize) {
        self.origin.choices.insert(name.into(), serde_json::to_value(choice).unwrap_or_default());
    }

    /// As [`Frame::new`], but what is not given is as it was in the last import, so that no ground moves.
    pub(super) fn frame(
        &mut self,
        features: &[Feature],
        projection: Option<Projection>,
        bounds: Option<[f64; 4]>,
        has_margin: bool,
    ) -> Result<Frame> {
        let (last_projection, last_bounds) = self.chosen::<(Projection, [u64; 4])>(FRAME).unzip();
        let (projection, kept) = (projection.or(last_projection), last_bounds.map(|sides| sides.map(f64::from_bits)));
        let frame = Frame::new(features, projection, bounds.or(kept), has_margin)?;
        if let (None, Some([west, south, east, north])) = (bounds, kept) {
            let [left, bottom, right, top] = Frame::new(features, projection, None, has_margin)?.bounds;
            self.note_each((left < west || bottom < south || right > east || top > north).then(|| {
                let advice = format!("--bounds={left},{bottom},{right},{top} would show it all, and move the ground");
                format!("the source has grown, and what lies past the map's edge is cut off: {advice}")
            }));
        }
        // As bits, since JSON's decimals may come back a hair off.
        self.choose(FRAME, (frame.projection, frame.bounds.map(f64::to_bits)));
        self.frame = Some(frame);
        Ok(frame)
    }
}
