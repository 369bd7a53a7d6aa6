//! How a style file changes a style: each field that it names replaces the base's, and the rest stay.

use std::ops::RangeInclusive;

use crate::{
    Rgba,
    source::{Findings, Step},
};

/// Where a setting stands in the style, and the faults found so far.
#[derive(Default)]
pub(crate) struct Trail {
    path: Vec<Step>,
    pub findings: Findings,
}

impl Trail {
    pub fn under(&mut self, field: &'static str, visit: impl FnOnce(&mut Self)) {
        self.path.push(Step::Field(field));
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

    fn change(&mut self, given: Self::Given, trail: &mut Trail);

    /// Notes values that are out of range.
    fn check(&self, _trail: &mut Trail) {}
}

impl Setting for f32 {
    type Given = Self;

    fn blank() -> Self {
        0.0
    }

    fn change(&mut self, given: Self, _: &mut Trail) {
        *self = given;
    }
}

impl Setting for Rgba {
    type Given = String;

    fn blank() -> Self {
        Self::CLEAR
    }

    fn change(&mut self, given: String, trail: &mut Trail) {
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

                fn change(&mut self, given: Self::Given, trail: &mut Trail) {
                    $(if let Some(value) = given.$field {
                        trail.under(stringify!($field), |trail| self.$field.change(value, trail));
                    })*
                }

                fn check(&self, trail: &mut Trail) {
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
