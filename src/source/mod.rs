//! RON files as text: decoding, parsing, and pointing at a place in one.

mod excerpt;
mod findings;
mod forms;
pub(crate) mod spans;

use std::{
    io::{self, Read},
    ops::Range,
    path::Path,
};

use serde::de::DeserializeOwned;

pub(crate) use findings::{Findings, Step, did_you_mean, path};
pub(crate) use forms::{Table, keyword, keywords, or_default};

use crate::{Error, Fault, Place, Result};

/// The largest file that is read.
pub(crate) const MAX_FILE_BYTES: u64 = 256 << 20;

/// A file's name and text.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    /// Reads `bytes` as UTF-8, or as their byte order mark says.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self> {
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        let source = Self { name: name.to_owned(), text: text.into_owned() };
        match source.text.find(char::REPLACEMENT_CHARACTER) {
            Some(at) if malformed => {
                Err(source.fault(at..at, "this is not UTF-8 text: if it is text at all, save it as UTF-8").into())
            }
            _ => Ok(source),
        }
    }

    /// The text in the encoding of `original`, with its byte order mark if it had one.
    #[cfg(feature = "edit")]
    pub fn encode(text: &str, original: &[u8]) -> Vec<u8> {
        let Some((encoding, mark)) = encoding_rs::Encoding::for_bom(original) else { return text.into() };
        let body: Vec<u8> = match encoding.name() {
            "UTF-16LE" => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            "UTF-16BE" => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into(),
        };
        [&original[..mark], &body].concat()
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
        options.from_str(&self.text).map_err(|error| {
            let span = self.offset(error.span.start)..self.offset(error.span.end);
            let message = match self.text.trim_start().chars().next() {
                None => "the file is empty".into(),
                Some('{') => "this is JSON, and not RON: `marchland import` makes a map of GeoJSON".into(),
                _ => explain(&error.code),
            };
            self.fault(self.culprit(span, &error.code), message).into()
        })
    }

    /// Narrows the parser's span, which may begin with white space and comments, to what is at fault.
    fn culprit(&self, span: Range<usize>, error: &ron::Error) -> Range<usize> {
        let start = spans::skip_blank(&self.text, span.start);
        match error {
            // The comma belongs after the last value, and not before the next.
            ron::Error::ExpectedComma => {
                let end = self.text[..span.end].trim_end().len();
                end..end
            }
            _ => start.min(span.end)..span.end,
        }
    }

    fn offset(&self, position: ron::error::Position) -> usize {
        let line: usize = self.text.split_inclusive('\n').take(position.line.saturating_sub(1)).map(str::len).sum();
        line + self.text[line..].chars().take(position.col.saturating_sub(1)).map(char::len_utf8).sum::<usize>()
    }

    pub fn line_of(&self, at: usize) -> usize {
        self.text[..at].matches('\n').count() + 1
    }

    /// A fault of the value at `path`, or of the nearest enclosing value that is written out.
    pub fn fault_at(&self, path: &[Step], message: impl Into<String>) -> Fault {
        self.fault(spans::nearest(&self.text, path), message)
    }

    pub fn fault(&self, span: Range<usize>, message: impl Into<String>) -> Fault {
        let (before, after) = self.text.split_at(span.start);
        let head = before.rsplit('\n').next().unwrap_or_default();
        let tail = after.lines().next().unwrap_or_default();
        let (line, column) = (self.line_of(span.start), head.chars().count() + 1);
        let excerpt = excerpt::excerpt(line, head, tail, span.len());
        Fault { message: message.into(), place: Some(Place { file: self.name.clone(), line, column, excerpt }) }
    }
}

/// What the RON value `text` spells, if that is a string.
#[cfg(feature = "edit")]
pub(crate) fn string(text: &str) -> Option<String> {
    Source { name: String::new(), text: text.into() }.parse().ok()?
}

fn explain(error: &ron::Error) -> String {
    let unknown = |what: &str, found: &str, known: &[&str]| {
        let hint = did_you_mean(found, known.iter().copied());
        let hint = if hint.is_empty() { format!("; expected one of: {}", known.join(", ")) } else { hint };
        format!("unknown {what} `{found}`{hint}")
    };
    match error {
        ron::Error::NoSuchStructField { expected, found, .. } => unknown("field", found, expected),
        ron::Error::NoSuchEnumVariant { expected, found, .. } => unknown("value", found, expected),
        ron::Error::MissingStructField { field, .. } => format!("the field `{field}` is missing"),
        ron::Error::DuplicateStructField { field, .. } => format!("the field `{field}` is given twice"),
        ron::Error::ExpectedNamedStructLike(_) | ron::Error::ExpectedStructLike => "expected an opening `(`".into(),
        ron::Error::ExpectedComma => "expected a comma or a closing bracket".into(),
        ron::Error::ExpectedIdentifier => {
            "expected a bare word, such as a field's name or `Sea`, with no quotes".into()
        }
        ron::Error::ExpectedBoolean => "expected `true` or `false`, in lower case and with no quotes".into(),
        ron::Error::ExpectedMap => r#"expected braces, as in {"name": value}"#.into(),
        ron::Error::Eof => "the file ends too soon: a closing bracket is missing".into(),
        other => other.to_string(),
    }
}

/// Reads a whole file, as the `open` functions do. It suits any function here that takes a reader.
///
/// # Errors
/// As for [`std::fs::read`], and refuses a file of more than 256 MB without reading it.
pub fn read_file(path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::other(format!("it is larger than the limit of {} MB", MAX_FILE_BYTES >> 20));
    let file = std::fs::File::open(path)?;
    if file.metadata()?.len() > MAX_FILE_BYTES {
        return Err(too_large());
    }
    // A pipe or a device states no length.
    let mut bytes = Vec::new();
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
}

/// The name to load the file at `path` by, so that the files that it refers to are found beside it: its own, or if it
/// is a symbolic link, that of the file at the far end.
pub fn real_name(path: impl AsRef<Path>) -> String {
    let path = path.as_ref();
    let target = path.is_symlink().then(|| path.canonicalize().ok()).flatten();
    target.as_deref().unwrap_or(path).to_string_lossy().into_owned()
}

/// Turns a reader's failure into an error that names the file.
pub(crate) fn unreadable(name: &str) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error::Read { name: name.to_owned(), cause }
}

/// The name of the file that the file `parent` calls `relative`, with `.` and `..` worked out where they can be.
pub(crate) fn beside(parent: &str, relative: &str) -> String {
    let relative = relative.replace('\\', "/");
    if Path::new(&relative).is_absolute() {
        return relative;
    }
    // A Windows path that begins `\\?\` may have no `/` and no `..` in it.
    joined(parent, &relative, if cfg!(windows) && parent.contains('\\') { '\\' } else { '/' })
}

fn joined(parent: &str, relative: &str, separator: char) -> String {
    let mut steps: Vec<&str> = parent.split(['/', separator]).collect();
    steps.pop();
    for step in relative.split('/').filter(|step| !matches!(*step, "" | ".")) {
        match steps.last() {
            Some(last) if step == ".." && !matches!(*last, "" | "." | "..") && !last.ends_with(':') => {
                steps.truncate(steps.len() - 1)
            }
            _ => steps.push(step),
        }
    }
    steps.join(separator.encode_utf8(&mut [0; 4]))
}

#[cfg(test)]
mod tests {
    use super::joined;

    #[test]
    fn a_path_keeps_its_own_separator_and_has_no_steps_back() {
        assert_eq!(joined(r"\\?\C:\maps\new\world.ron", "../parts/./a.ron", '\\'), r"\\?\C:\maps\parts\a.ron");
        assert_eq!(joined(r"maps/new\world.ron", "a.ron", '\\'), r"maps\new\a.ron");
        assert_eq!(joined("/maps/world.ron", "../a.ron", '/'), "/a.ron");
        assert_eq!(joined("world.ron", "../a.ron", '/'), "../a.ron");
    }
}
