//! What can go wrong, worded so that the reader knows what to do about it.

use std::fmt;

use crate::map::{
    ids::{CountryId, ProvinceId},
    ledger::ChangeId,
};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A map, a style or another input has faults.
    #[error("{0}")]
    Invalid(Faults),
    /// A file could not be read.
    #[error("cannot read {}: {cause}", Printable(name))]
    Read {
        /// The file's name, as it was asked for.
        name: String,
        /// What the reader said.
        cause: std::io::Error,
    },
    /// The id is of another map.
    #[error("number {} is not a province of this map", .0.index())]
    UnknownProvince(ProvinceId),
    /// The id is of another map, or of a country that has been removed.
    #[error("number {} is not a country of this map, or no longer", .0.index())]
    UnknownCountry(CountryId),
    /// The change has been cancelled, committed or settled, or is no siege where one is needed.
    #[error("this map has no such change or siege, or no longer")]
    UnknownChange(ChangeId),
    /// Another country has this id.
    #[error("the country id {0:?} is in use")]
    IdInUse(String),
    /// This country would be its own liege, directly or through others, at once or after a later change of lieges.
    #[error("country number {} would be its own liege, at once or after a later change of lieges", .0.index())]
    LiegeCircle(CountryId),
    /// No province has the attribute that was asked for.
    #[error("{}", Printable(.0))]
    UnknownAttribute(String),
    /// The save is of this version, which is later than this release.
    #[error("the save is version {0}, which this release cannot read: update the game")]
    SaveVersion(u32),
    /// The save is damaged, in this way.
    #[error("the save is damaged: {0}")]
    DamagedSave(&'static str),
    /// Something would go past a stated limit.
    #[error("{0}")]
    Limit(String),
    /// The camera or the view cannot be drawn through.
    #[error("{0}")]
    Camera(String),
    /// A call was given a number or a text that it cannot use.
    #[error("{}", Printable(.0))]
    Argument(String),
    /// OpenGL is missing or too old, or cannot hold what it was asked to.
    #[error("{0}")]
    Gl(String),
    /// The driver refused a shader.
    #[error("shader {name} does not compile:\n{log}")]
    Shader {
        /// The shader's file name.
        name: String,
        /// The driver's messages.
        log: String,
    },
}

/// The faults of one input, reported together.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Faults {
    /// The first faults found.
    pub listed: Vec<Fault>,
    /// How many more there are.
    pub unlisted: usize,
}

/// One thing that is wrong with an input, or that looks like a slip.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    /// The offending name or value, and the cause.
    pub message: String,
    /// Where it stands, if the input was text.
    pub place: Option<Place>,
}

/// A stretch of one line of a file.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    /// The file's name.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The character in the line, from 1.
    pub column: usize,
    /// The line's text, shortened around the fault, over a second line that points at it.
    pub excerpt: String,
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Invalid(Faults { listed: vec![fault], unlisted: 0 })
    }
}

/// Text that may quote a file, with the characters that a terminal would obey spelt out.
#[derive(Clone, Copy, Debug)]
pub struct Printable<'a>(pub &'a str);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| if c.is_control() && c != '\n' { c.escape_default().fmt(f) } else { c.fmt(f) })
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Some(Place { file, line, column, excerpt }) => {
                write!(f, "{}:{line}:{column}: {}\n{}", Printable(file), Printable(&self.message), Printable(excerpt))
            }
            None => Printable(&self.message).fmt(f),
        }
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, fault) in self.listed.iter().enumerate() {
            write!(f, "{}{fault}", if index == 0 { "" } else { "\n" })?;
        }
        if self.unlisted > 0 {
            write!(f, "\n...and {} more", self.unlisted)?;
        }
        Ok(())
    }
}
