//! The text of a mod's file.

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use super::slips::Spot;

pub(super) struct Text {
    pub at: Spot,
    pub text: String,
}

impl Text {
    /// Each line is UTF-8 if it can be, and else Windows-1252: files are pasted together from both, marks and all.
    pub fn decode(at: Spot, bytes: &[u8]) -> Self {
        let mut text = String::with_capacity(bytes.len());
        match (Encoding::for_bom(bytes), str::from_utf8(bytes)) {
            (_, Ok(whole)) => text += whole,
            (Some((wide, _)), _) if wide != UTF_8 => text += &wide.decode(bytes).0,
            (mark, _) => {
                for line in bytes[mark.map_or(0, |mark| mark.1)..].split_inclusive(|&byte| byte == b'\n') {
                    text += &str::from_utf8(line)
                        .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(line).0, Into::into);
                }
            }
        }
        let text = if text.contains('\n') { text } else { text.replace('\r', "\n") };
        Self { at, text: text.replace('\u{feff}', "") }
    }

    /// The lines that are neither empty nor comments.
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = (Spot, &str)> {
        let lines = (1..).zip(self.text.lines()).map(|(number, line)| (self.at.on_line(number), line.trim()));
        Vec::from_iter(lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))).into_iter()
    }

    /// The games' tables have no quoting, so a stray quotation mark spoils no other row.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = (Spot, Vec<&str>)> {
        self.lines().map(|(at, line)| {
            let separator = [';', '\t'].into_iter().find(|&separator| line.contains(separator)).unwrap_or(',');
            (at, line.split(separator).map(|cell| cell.trim().trim_matches('"')).collect())
        })
    }
}

/// The number that `text` begins with, as in `12 - Name.txt`.
pub(super) fn leading_number(text: &str) -> Option<u32> {
    text.trim_start().split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}
