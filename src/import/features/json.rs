//! What the JSON formats share: positions, properties, and errors that point into the text.

use glam::DVec2;
use serde::Deserialize;
use serde_json::{Map, Value, value::RawValue};

use super::{BAD_COORDINATE, Feature, MAX_COORDINATE};
use crate::{Error, Result, source::Source};

pub(in crate::import) type Position = Vec<Option<f64>>;

pub(in crate::import) fn points(positions: Vec<Position>) -> Result<Vec<DVec2>, String> {
    let point = |position: Position| match position[..] {
        [Some(x), Some(y), ..] if x.abs().max(y.abs()) < MAX_COORDINATE => Ok(DVec2::new(x, y)),
        _ => Err(BAD_COORDINATE.to_owned()),
    };
    positions.into_iter().map(point).collect()
}

/// What a JSON error says, without where.
pub(super) fn cause(error: &serde_json::Error) -> String {
    error.to_string().split(" at line ").next().unwrap_or_default().to_owned()
}

/// A file, and what it is meant to be.
pub(in crate::import) struct Json<'a> {
    pub source: &'a Source,
    pub format: &'static str,
}

impl<'a> Json<'a> {
    fn start_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.source.text.as_ptr().addr()
    }

    /// `part` is a slice of the text.
    pub fn parse<T: Deserialize<'a>>(&self, part: &'a str) -> Result<T> {
        serde_json::from_str(part).map_err(|error| self.misread(part, &error))
    }

    pub fn misread(&self, part: &str, error: &serde_json::Error) -> Error {
        let line: usize = part.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let at = (0..=self.start_of(part) + line + error.column().saturating_sub(1))
            .rfind(|&at| self.source.text.is_char_boundary(at))
            .unwrap_or_default();
        self.source.fault(at..at, format!("this is not {}: {}", self.format, cause(error))).into()
    }

    pub fn fault(&self, raw: &RawValue, message: String) -> Error {
        let start = self.start_of(raw.get());
        self.source.fault(start..start, message).into()
    }

    /// The feature at `place`, whose text is `raw`, and to which `gather` gives its geometry.
    pub fn feature(
        &self,
        raw: &RawValue,
        place: usize,
        [id, properties]: [Option<Value>; 2],
        gather: impl FnOnce(&mut Feature) -> Result<(), String>,
    ) -> Result<Feature> {
        let properties = match properties {
            Some(Value::Object(properties)) => properties,
            // PHP and Lua write an empty object as an empty list.
            Some(other) if other != Value::Array(Vec::new()) => {
                return Err(self.fault(raw, format!("the properties of feature {} are not an object", place + 1)));
            }
            _ => Map::new(),
        };
        let mut feature = Feature { start: Some(self.start_of(raw.get())), properties, ..Feature::default() };
        if let Some(id) = id {
            feature.properties.entry("id").or_insert(id);
        }
        gather(&mut feature).map_err(|fault| self.fault(raw, format!("{} {fault}", feature.title(place))))?;
        Ok(feature)
    }
}
