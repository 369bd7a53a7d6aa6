//! Values that a file can spell in more than one way.

use serde::{Deserialize, Deserializer, de};

use crate::Rgba;

/// An id as a file spells it: `7` and `"7"` are the same.
struct Id(String);

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct Spelling;

        impl de::Visitor<'_> for Spelling {
            type Value = Id;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str("an id (a string in double quotes, or a whole number)")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Id, E> {
                Ok(Id(text.to_owned()))
            }

            fn visit_u64<E: de::Error>(self, number: u64) -> Result<Id, E> {
                Ok(Id(number.to_string()))
            }

            fn visit_i64<E: de::Error>(self, number: i64) -> Result<Id, E> {
                Ok(Id(number.to_string()))
            }

            fn visit_unit<E: de::Error>(self) -> Result<Id, E> {
                Err(E::custom(
                    "an id that is not a number needs double quotes; for nobody, write `None` with a capital",
                ))
            }
        }

        input.deserialize_any(Spelling)
    }
}

pub(crate) fn id<'de, D: Deserializer<'de>>(input: D) -> Result<String, D::Error> {
    Ok(Id::deserialize(input)?.0)
}

pub(crate) fn optional_id<'de, D: Deserializer<'de>>(input: D) -> Result<Option<String>, D::Error> {
    Ok(Option::<Id>::deserialize(input)?.map(|id| id.0))
}

pub(crate) fn ids<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<String>, D::Error> {
    Ok(Vec::<Id>::deserialize(input)?.into_iter().map(|id| id.0).collect())
}

/// An id or `None`, in a field that may also be left out.
pub(crate) fn given_id<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Option<String>>, D::Error> {
    optional_id(input).map(Some)
}

/// Two ids, in round or in square brackets.
struct Pair([String; 2]);

impl<'de> Deserialize<'de> for Pair {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct Spelling;

        impl<'de> de::Visitor<'de> for Spelling {
            type Value = Pair;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(r#"two ids, as in ("a", "b")"#)
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<Pair, A::Error> {
                let ids = ids(de::value::SeqAccessDeserializer::new(items))?;
                ids.try_into()
                    .map(Pair)
                    .map_err(|_| de::Error::custom("expected the ids of two countries or provinces"))
            }
        }

        input.deserialize_any(Spelling)
    }
}

pub(crate) fn id_pair<'de, D: Deserializer<'de>>(input: D) -> Result<[String; 2], D::Error> {
    Ok(Pair::deserialize(input)?.0)
}

pub(crate) fn id_pairs<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<[String; 2]>, D::Error> {
    Ok(Option::<Vec<Pair>>::deserialize(input)?.into_iter().flatten().map(|pair| pair.0).collect())
}

pub(crate) fn color<'de, D: Deserializer<'de>>(input: D) -> Result<Rgba, D::Error> {
    String::deserialize(input)?.parse().map_err(de::Error::custom)
}
