//! What the text of one cell means.

use crate::Kind;

/// A whole number without the `.` or `.0` that a program may have put after it. Other text stays as it is.
pub(in crate::import) fn whole(text: &str) -> &str {
    let is_number =
        |(digits, zeros): &(&str, &str)| digits.parse::<i64>().is_ok() && zeros.bytes().all(|byte| byte == b'0');
    text.split_once('.').filter(is_number).map_or(text, |parts| parts.0)
}

pub(in crate::import) fn kind(word: &str) -> Option<Kind> {
    match &*word.to_lowercase() {
        "land" | "island" => Some(Kind::Land),
        "sea" | "ocean" | "water" => Some(Kind::Sea),
        "lake" => Some(Kind::Lake),
        "impassable" | "wasteland" => Some(Kind::Impassable),
        _ => None,
    }
}

pub(in crate::import) fn is_any(cell: &str, words: &[&str]) -> bool {
    words.iter().any(|word| cell.eq_ignore_ascii_case(word))
}

/// Whether it only says that there is no value. `NA` and `none` are not such, since one is Namibia and one a faith.
pub(in crate::import) fn is_nothing(cell: &str) -> bool {
    let is_failed_formula = cell.starts_with('#') && cell.ends_with(['!', '?']);
    is_failed_formula || cell.chars().all(|c| "-–—?".contains(c)) || is_any(cell, &["n/a", "#n/a", "n.a.", "null"])
}

/// Whether it says that there is no value, where it stands among numbers.
pub(in crate::import) fn is_no_number(cell: &str) -> bool {
    is_nothing(cell) || is_any(cell, &["na", "nan", "none", "unknown", ".", ".."])
}

/// Whether it says that there is no country.
pub(in crate::import) fn is_nobody(cell: &str) -> bool {
    is_nothing(cell) || is_any(cell, &["none"])
}
