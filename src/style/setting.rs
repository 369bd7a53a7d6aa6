//! How a style file changes a style: each field that it names replaces the base's, and the rest stay.

use std::{collections::BTreeMap, ops::RangeInclusive};

use crate::{
    Error, Result, Rgba,
    source::{Findings, Step, Table},
};

/// Gets the bytes of a file by the name that the style gives it.
type Reader<'a> = &'a mut dyn FnMut(&str) -> Result<Vec<u8>>;

/// Where a setting stands in the style, and the faults found so far.
#[derive(Default)]
pub(crate) struct Trail<'a> {
    path: Vec<Step>,
    reader: Option<Reader<'a>>,
    pub findings: Findings,
}

impl<'a> Trail<'a> {
    pub fn reading(reader: Reader<'a>) -> Self {
        Self { reader: Some(reader), ..Self::default() }
    }

    pub fn read(&mut self, name: &str) -> Result<Vec<u8>> {
        self.reader.as_mut().map_or_else(
            || Err(Error::Argument("a style that names files needs `Style::load`".into())),
            |read| read(name),
        )
    }

    pub fn under(&mut self, step: impl Into<Step>, visit: impl FnOnce(&mut Self)) {
        self.path.push(step.into());
        visit(self);
        self.path.pop();
    }

    pub fn require(&mut self, field: &'static str, value: f32, range: RangeInclusive<f32>) {
        self.findings.require(&self.path, field, value, range);
    }

    pub fn refuse(&mut self, message: String) {
        self.findings.add(&self.path, || message);
    }
}

pub(crate) trait Setting {
    /// The setting as a file gives it.
    type Given: serde::de::DeserializeOwned;

    fn change(&mut self, given: Self::Given, trail: &mut Trail<'_>);

    /// Notes values that are out of range.
    fn check(&self, _trail: &mut Trail<'_>) {}
}

pub(super) fn validate(setting: &impl Setting) -> Result<()> {
    let mut trail = Trail::default();
    setting.check(&mut trail);
    trail.findings.verdict(Findings::in_code)
}

impl Setting for f32 {
    type Given = Self;

    fn change(&mut self, given: Self, _: &mut Trail<'_>) {
        *self = given;
    }
}

impl Setting for bool {
    type Given = Self;

    fn change(&mut self, given: Self, _: &mut Trail<'_>) {
        *self = given;
    }
}

impl Setting for Vec<Rgba> {
    type Given = Vec<String>;

    fn change(&mut self, given: Vec<String>, trail: &mut Trail<'_>) {
        *self = vec![Rgba::CLEAR; given.len()];
        for (index, (color, given)) in self.iter_mut().zip(given).enumerate() {
            trail.under(index, |trail| color.change(given, trail));
        }
    }

    fn check(&self, trail: &mut Trail<'_>) {
        if self.len() > 256 {
            trail.refuse(format!("this has {} colours, and the limit is 256", self.len()));
        }
    }
}

impl Setting for BTreeMap<String, Rgba> {
    type Given = Table<String>;

    fn change(&mut self, given: Table<String>, trail: &mut Trail<'_>) {
        for (name, color) in given.0 {
            self.entry(name.to_lowercase()).or_default().change(color, trail);
        }
    }
}

impl Setting for Rgba {
    type Given = String;

    fn change(&mut self, given: String, trail: &mut Trail<'_>) {
        match given.parse() {
            Ok(color) => *self = color,
            Err(error) => trail.refuse(format!("{error}")),
        }
    }
}

/// Declares groups of settings, with the range of each number, and the form in which a file gives them.
macro_rules! settings {
    ($(
        $(#[$meta:meta])*
        pub struct $name:ident $(with $extra:ident: $extra_type:ty)? {
            $($(#[$doc:meta])* $field:ident: $type:ty $(= $range:expr)?,)*
        }
    )*) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name { $($(#[$doc])* pub $field: $type,)* }

        #[allow(dead_code, reason = "most groups are only met inside a style")]
        impl $name {
            /// The one that draws nothing.
            pub(crate) fn blank() -> Self {
                Self { $($field: Default::default(),)* }
            }

            /// Refuses numbers that were set out of range in code.
            pub(crate) fn validate(&self) -> $crate::Result<()> {
                $crate::style::setting::validate(self)
            }
        }

        const _: () = {
            use $crate::style::setting::{Setting, Trail};

            mod given {
                #[allow(unused_imports, reason = "not every group has a type of the style's own")]
                use super::*;

                #[derive(serde::Deserialize)]
                #[serde(deny_unknown_fields)]
                pub struct $name {
                    $(pub $extra: Option<$extra_type>,)?
                    $(pub $field: Option<<$type as $crate::style::setting::Setting>::Given>,)*
                }
            }

            impl Setting for $name {
                type Given = given::$name;

                fn change(&mut self, given: Self::Given, trail: &mut Trail<'_>) {
                    $(if let Some(value) = given.$field {
                        trail.under(stringify!($field), |trail| self.$field.change(value, trail));
                    })*
                }

                fn check(&self, trail: &mut Trail<'_>) {
                    $(
                        trail.under(stringify!($field), |trail| self.$field.check(trail));
                        $(trail.require(stringify!($field), self.$field, $range);)?
                    )*
                }
            }
        };
    )*};
}
pub(super) use settings;
