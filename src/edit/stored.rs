//! Stores the parts of an edit as a map file spells them, so that any format can hold it.

use std::fmt::Display;

use serde::{Deserialize, Deserializer, Serializer, de};

use crate::{Kind, Rgba, source::Source};

pub(super) fn entry<S: Serializer>(entry: &impl Display, output: S) -> Result<S::Ok, S::Error> {
    output.serialize_str(&entry.to_string())
}

pub(super) fn kind<S: Serializer>(kind: &Kind, output: S) -> Result<S::Ok, S::Error> {
    output.serialize_str(kind.name())
}

pub(super) fn color<S: Serializer>(color: &Rgba, output: S) -> Result<S::Ok, S::Error> {
    entry(color, output)
}

pub(super) fn read_color<'de, D: Deserializer<'de>>(input: D) -> Result<Rgba, D::Error> {
    String::deserialize(input)?.parse().map_err(de::Error::custom)
}

pub(super) fn read<'de, D: Deserializer<'de>, T: de::DeserializeOwned>(input: D) -> Result<T, D::Error> {
    Source { name: "an edit".into(), text: String::deserialize(input)? }.parse().map_err(de::Error::custom)
}
