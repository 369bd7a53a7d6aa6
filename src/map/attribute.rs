//! What a file says of a province beyond its fixed fields.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, de};

/// The value of one of a province's attributes.
#[derive(Clone, Debug, PartialEq)]
pub enum Attribute {
    /// A quantity, such as a population.
    Number(f64),
    /// A category, such as a faith, or a colour.
    Text(String),
}

impl std::fmt::Display for Attribute {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

impl<'de> Deserialize<'de> for Attribute {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct Spelling;

        impl de::Visitor<'_> for Spelling {
            type Value = Attribute;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str("a number, or text in double quotes")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Attribute, E> {
                Ok(Attribute::Text(text.to_owned()))
            }

            fn visit_bool<E: de::Error>(self, truth: bool) -> Result<Attribute, E> {
                Ok(Attribute::Text(truth.to_string()))
            }

            fn visit_u64<E: de::Error>(self, number: u64) -> Result<Attribute, E> {
                Ok(Attribute::Number(number as f64))
            }

            fn visit_i64<E: de::Error>(self, number: i64) -> Result<Attribute, E> {
                Ok(Attribute::Number(number as f64))
            }

            fn visit_f64<E: de::Error>(self, number: f64) -> Result<Attribute, E> {
                if number.is_finite() {
                    Ok(Attribute::Number(number))
                } else {
                    Err(E::custom(format!("{number} is not a finite number")))
                }
            }
        }

        input.deserialize_any(Spelling)
    }
}

pub(crate) fn attributes<'de, D: Deserializer<'de>>(input: D) -> Result<BTreeMap<String, Attribute>, D::Error> {
    Ok(Option::<crate::source::Table<Attribute>>::deserialize(input)?.map(|table| table.0).unwrap_or_default())
}
