//! Forms of RON value that maps and styles share.

use std::{collections::BTreeMap, marker::PhantomData};

use serde::{Deserialize, Deserializer, de};

/// For `deserialize_with`: a field that has a default may also be written as `Some(...)` or `None`.
pub(crate) fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(input: D) -> Result<T, D::Error> {
    Ok(Option::deserialize(input)?.unwrap_or_default())
}

/// Reads a bare word, such as `Sea`, in any letter case, and gives its place among `words`.
pub(crate) fn keyword<'de, D: Deserializer<'de>>(input: D, words: &'static [&'static str]) -> Result<usize, D::Error> {
    use serde::de::{DeserializeSeed, EnumAccess, Error, VariantAccess, Visitor};

    #[derive(Clone, Copy)]
    struct Word(&'static [&'static str]);

    impl<'de> Visitor<'de> for Word {
        type Value = usize;

        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            write!(f, "one of: {}", self.0.join(", "))
        }

        fn visit_str<E: Error>(self, word: &str) -> Result<usize, E> {
            self.0
                .iter()
                .position(|known| known.eq_ignore_ascii_case(word))
                .ok_or_else(|| E::unknown_variant(word, self.0))
        }

        fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<usize, A::Error> {
            let (place, variant) = data.variant_seed(self)?;
            variant.unit_variant().map(|()| place)
        }
    }

    impl<'de> DeserializeSeed<'de> for Word {
        type Value = usize;

        fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<usize, D::Error> {
            input.deserialize_identifier(self)
        }
    }

    input.deserialize_enum("Word", words, Word(words))
}

/// For an enum that files spell as bare words: lists it, names it and reads it.
macro_rules! keywords {
    ($name:ident: $($word:ident),*) => {
        impl $name {
            /// Every one.
            pub const ALL: [Self; [$(stringify!($word)),*].len()] = [$(Self::$word),*];

            /// The word for it in a file.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$word => stringify!($word),)*
                }
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                $crate::source::keyword(input, &[$(stringify!($word)),*]).map(|place| Self::ALL[place])
            }
        }
    };
}
pub(crate) use keywords;

/// `{"name": value}`, in which no name is given twice.
pub(crate) struct Table<T>(pub BTreeMap<String, T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Table<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct Entries<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Entries<T> {
            type Value = Table<T>;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(r#"{"name": value}"#)
            }

            fn visit_map<A: de::MapAccess<'de>>(self, mut entries: A) -> Result<Table<T>, A::Error> {
                let mut table = BTreeMap::new();
                while let Some(name) = entries.next_key::<String>()? {
                    if table.contains_key(&name) {
                        return Err(de::Error::custom(format!("`{name}` is given twice")));
                    }
                    table.insert(name, entries.next_value()?);
                }
                Ok(Table(table))
            }
        }

        input.deserialize_map(Entries(PhantomData))
    }
}
