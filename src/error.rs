//! What can go wrong, worded so that the reader knows what to do about it.

use std::fmt;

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
    /// A call was given an id from another map, or a number that it cannot use.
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
