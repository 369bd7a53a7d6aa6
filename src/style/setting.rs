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
        if !range.contains(&value) {
            let (least, most) = range.into_inner();
            self.under(field, |trail| {
                trail.refuse(format!("`{field}` is {value}, and must be from {least} to {most}"))
            });
        }
    }

    pub fn refuse(&mut self, message: String) {
        self.findings.add(&self.path, || message);
    }
}

pub(crate) trait Setting {
    /// The setting as a file gives it.
    type Given: serde::de::DeserializeOwned;

    /// The value that draws nothing.
    fn blank() -> Self;

    fn change(&mut self, given: Self::Given, trail: &mut Trail<'_>);

    /// Notes values that are out of range.
    fn check(&self, _trail: &mut Trail<'_>) {}
}

impl Setting for f32 {
    type Given = Self;

    fn blank() -> Self {
        0.0
    }

    fn change(&mut self, given: Self, _: &mut Trail<'_>) {
        *self = given;
    }
}

impl Setting for bool {
    type Given = Self;

    fn blank() -> Self {
        false
    }

    fn change(&mut self, given: Self, _: &mut Trail<'_>) {
        *self = given;
    }
}

impl Setting for Vec<Rgba> {
    type Given = Vec<String>;

    fn blank() -> Self {
        Self::new()
    }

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

    fn blank() -> Self {
        Self::new()
    }

    fn change(&mut self, given: Table<String>, trail: &mut Trail<'_>) {
        for (name, color) in given.0 {
            self.entry(name.to_lowercase()).or_default().change(color, trail);
        }
    }
}

impl Setting for Rgba {
    type Given = String;

    fn blank() -> Self {
        Self::CLEAR
    }

    fn change(&mut self, given: String, trail: &mut Trail<'_>) {
        match given.parse() {
            Ok(color) => *self = color,
            Err(error) => trail.refuse(format!("{error}")),
        }
    }
}

/// Declares a group of settings, with the range of each number, and the form in which a file gives it.
macro_rules! settings {
    (
        $(#[$meta:meta])*
        pub struct $name:ident $(with $extra:ident: $extra_type:ty)? {
            $($(#[$doc:meta])* $field:ident: $type:ty $(= $range:expr)?,)*
        }
    ) => {
        $(#[$meta])*
        pub struct $name { $($(#[$doc])* pub $field: $type,)* }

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

                fn blank() -> Self {
                    Self { $($field: Setting::blank(),)* }
                }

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
    };
}
pub(super) use settings;
