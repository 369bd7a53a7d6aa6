//! Faults of meaning, collected by their path in the data before it is known which line that is.

use std::{fmt::Display, ops::RangeInclusive};

use crate::{Error, Fault, Faults, Result};

/// Faults past this many are only counted.
const MAX_LISTED: usize = 40;

/// One step down into a RON value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Step {
    Field(&'static str),
    Item(usize),
}

impl From<&'static str> for Step {
    fn from(name: &'static str) -> Self {
        Self::Field(name)
    }
}

impl From<usize> for Step {
    fn from(index: usize) -> Self {
        Self::Item(index)
    }
}

/// `path!["provinces", 3, "owner"]` is the owner of the fourth province.
macro_rules! steps {
    ($($step:expr),*) => { [$($crate::source::Step::from($step)),*] };
}
pub(crate) use steps as path;

#[derive(Default)]
pub(crate) struct Findings {
    listed: Vec<(Vec<Step>, String)>,
    unlisted: usize,
}

impl Findings {
    /// Notes a fault. The message is only made if it will be shown: a suggestion searches every id.
    pub fn add(&mut self, path: &[Step], message: impl FnOnce() -> String) {
        if self.listed.len() < MAX_LISTED {
            self.listed.push((path.to_vec(), message()));
        } else {
            self.unlisted += 1;
        }
    }

    /// Notes a fault if the `field` of what is at `path` is out of `range`.
    pub fn require<T: PartialOrd + Display>(
        &mut self,
        path: &[Step],
        field: &'static str,
        value: T,
        range: RangeInclusive<T>,
    ) {
        if !range.contains(&value) {
            let (least, most) = range.into_inner();
            let message = || format!("`{field}` is {value}, and must be from {least} to {most}");
            self.add(&[path, &[Step::Field(field)]].concat(), message);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.listed.is_empty()
    }

    pub fn placed(self, place: impl Fn(&[Step], String) -> Fault) -> Faults {
        let mut listed: Vec<Fault> = self.listed.into_iter().map(|(path, message)| place(&path, message)).collect();
        listed.sort_by_key(|fault| fault.place.as_ref().map(|at| (at.file.clone(), at.line, at.column)));
        Faults { listed, unlisted: self.unlisted }
    }

    /// Succeeds if nothing was found.
    pub fn verdict(self, place: impl Fn(&[Step], String) -> Fault) -> Result<()> {
        if self.is_empty() { Ok(()) } else { Err(Error::Invalid(self.placed(place))) }
    }

    /// Places a fault of data that was made in code: its path is all there is to go by.
    pub fn in_code(path: &[Step], message: String) -> Fault {
        let steps = path.iter().map(|step| match step {
            Step::Field(name) => format!(".{name}"),
            Step::Item(index) => format!("[{index}]"),
        });
        Fault { message: format!("{}: {message}", steps.collect::<String>().trim_start_matches('.')), place: None }
    }
}

/// The end of a message that suggests the nearest of `known`, or nothing if none is near.
pub(crate) fn did_you_mean<'a>(found: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let found = found.to_lowercase();
    let slips = (found.chars().count() / 3).clamp(1, 4);
    known
        .into_iter()
        .filter(|word| word.len() < 100 && word.len().abs_diff(found.len()) <= 2 * slips)
        .map(|word| (strsim::osa_distance(&found, &word.to_lowercase()), word))
        .filter(|(distance, _)| *distance <= slips)
        .min_by_key(|(distance, _)| *distance)
        .map_or_else(String::new, |(_, word)| format!("; did you mean `{word}`?"))
}
