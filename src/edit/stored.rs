//! Stores the parts of an edit as a map file spells them, so that any format can hold it.

use std::fmt::Display;

use serde::{Deserialize, Deserializer, Serializer, de};

use crate::source::Source;

/// For what displays as RON.
pub(super) mod entry {
    use super::{Deserialize, Deserializer, Display, Serializer, Source, de};

    pub fn serialize<S: Serializer>(entry: &impl Display, output: S) -> Result<S::Ok, S::Error> {
        output.collect_str(entry)
    }

    pub fn deserialize<'de, D: Deserializer<'de>, T: de::DeserializeOwned>(input: D) -> Result<T, D::Error> {
        Source { name: "an edit".into(), text: String::deserialize(input)? }.parse().map_err(de::Error::custom)
    }
}

pub(super) fn optional<S: Serializer>(entry: &Option<impl Display>, output: S) -> Result<S::Ok, S::Error> {
    output.serialize_str(&entry.as_ref().map_or("None".into(), ToString::to_string))
}

pub(super) fn kind<S: Serializer>(kind: &crate::Kind, output: S) -> Result<S::Ok, S::Error> {
    output.serialize_str(kind.name())
}

pub(super) fn attribute<S: Serializer>(value: &Option<crate::Attribute>, output: S) -> Result<S::Ok, S::Error> {
    optional(&value.as_ref().map(crate::map::file::write::attribute), output)
}
