//! Finds where a value stands in RON text. It only follows brackets, strings and comments, and takes any text.

use std::ops::Range;

use super::Step;

/// An item of a list or a tuple, or a field of a struct.
#[cfg(feature = "edit")]
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    /// The field's name, or the whole value where there is no name.
    pub key: Range<usize>,
    pub value: Range<usize>,
}

/// The first byte at or after `at` that is neither white space nor part of a comment.
pub(crate) fn skip_blank(text: &str, mut at: usize) -> usize {
    loop {
        let rest = text[at..].trim_start();
        at = text.len() - rest.len();
        if rest.starts_with("//") {
            at += rest.find('\n').unwrap_or(rest.len());
        } else if rest.starts_with("/*") {
            at += block_comment_len(rest.as_bytes());
        } else {
            return at;
        }
    }
}

fn block_comment_len(bytes: &[u8]) -> usize {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 && at < bytes.len() {
        match &bytes[at..] {
            [b'/', b'*', ..] => (at, depth) = (at + 2, depth + 1),
            [b'*', b'/', ..] => (at, depth) = (at + 2, depth - 1),
            _ => at += 1,
        }
    }
    at
}

/// The length of the string or the single character that `rest` begins with.
fn token_len(rest: &str) -> usize {
    if let Some(body) = rest.strip_prefix('"') {
        let mut escaped = false;
        let end = body.bytes().position(|byte| {
            let closes = byte == b'"' && !escaped;
            escaped = byte == b'\\' && !escaped;
            closes
        });
        return end.map_or(rest.len(), |end| end + 2);
    }
    if let Some(raw) = rest.strip_prefix('r') {
        let hashes = raw.bytes().take_while(|&byte| byte == b'#').count();
        if let Some(body) = raw[hashes..].strip_prefix('"') {
            let close = format!("\"{}", &raw[..hashes]);
            return body.find(&close).map_or(rest.len(), |end| end + 2 * hashes + 3);
        }
    }
    rest.chars().next().map_or(0, char::len_utf8)
}

/// The stretch from `start` to the next comma, colon or closing bracket on the same level.
fn term(text: &str, start: usize) -> Range<usize> {
    let start = skip_blank(text, start);
    let (mut at, mut end, mut depth) = (start, start, 0_usize);
    while let Some(byte) = text.as_bytes().get(at) {
        match byte {
            b',' | b':' | b')' | b']' | b'}' if depth == 0 => break,
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth -= 1,
            _ => {}
        }
        end = at + token_len(&text[at..]);
        let plain = text.as_bytes()[end..].iter().take_while(|byte| depth > 0 && !b"()[]{}\"r/".contains(byte));
        at = skip_blank(text, end + plain.count());
    }
    start..end
}

/// Where the file's one value starts, after any `#![enable(...)]`.
fn start(text: &str) -> usize {
    let mut at = skip_blank(text, 0);
    while let Some(end) = text[at..].strip_prefix('#').and_then(|rest| rest.find(']')) {
        at = skip_blank(text, at + end + 2);
    }
    at
}

/// The byte after the opening bracket of `value`, looking through a struct's name and `Some(...)`.
pub(crate) fn inside(text: &str, value: &Range<usize>) -> Option<usize> {
    let mut at = value.start;
    loop {
        let rest = text[at..].trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        let name = &text[at..text.len() - rest.len()];
        let bracket = skip_blank(text, at + name.len());
        if bracket >= value.end || !text[bracket..].starts_with(['(', '[', '{']) {
            return None;
        }
        if name != "Some" {
            return Some(bracket + 1);
        }
        at = skip_blank(text, bracket + 1);
    }
}

/// The entries between the brackets of `value`.
#[cfg(feature = "edit")]
pub(crate) fn entries(text: &str, value: &Range<usize>) -> impl Iterator<Item = Entry> {
    let mut next = inside(text, value);
    std::iter::from_fn(move || {
        let after = |span: &Range<usize>, mark: char| {
            let at = skip_blank(text, span.end);
            text[at..].starts_with(mark).then_some(at + 1)
        };
        let key = term(text, next?);
        let value = after(&key, ':').map_or_else(|| key.clone(), |at| term(text, at));
        next = after(&value, ',');
        (!key.is_empty()).then_some(Entry { key, value })
    })
}

/// The entry of `value` that `step` names.
#[cfg(feature = "edit")]
pub(crate) fn child(text: &str, value: &Range<usize>, step: Step) -> Option<Entry> {
    match step {
        Step::Field(name) => entries(text, value).find(|entry| &text[entry.key.clone()] == name),
        Step::Item(index) => entries(text, value).nth(index),
    }
}

/// The value at `path`. The text is read as far as that, once.
pub(crate) fn find(text: &str, path: &[Step]) -> Option<Range<usize>> {
    let past = |span: Range<usize>, mark: char| {
        let at = skip_blank(text, span.end);
        text[at..].starts_with(mark).then(|| skip_blank(text, at + 1))
    };
    let mut value = start(text);
    for &step in path {
        let mut at = skip_blank(text, inside(text, &(value..text.len()))?);
        for place in 0.. {
            // A bracket begins no name, and what it opens need not be read yet.
            let key = if text[at..].starts_with(['(', '[', '{']) { at..at } else { term(text, at) };
            value = past(key.clone(), ':').unwrap_or(at);
            match step {
                _ if text[at..].starts_with([')', ']', '}']) || at == text.len() => return None,
                Step::Field(name) if text[key] == *name => break,
                Step::Item(index) if index == place => break,
                _ => at = past(term(text, value), ',')?,
            }
        }
    }
    Some(term(text, value))
}

/// The value at `path`, or the innermost one on the way to it.
pub(crate) fn nearest(text: &str, path: &[Step]) -> Range<usize> {
    (0..=path.len()).rev().find_map(|steps| find(text, &path[..steps])).unwrap_or_default()
}

/// How much a text holds.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Census {
    /// The tuples and structs of each outermost list that has any, and the name of its field.
    pub lists: Vec<(usize, Range<usize>)>,
    /// Those of all deeper lists.
    pub inner: usize,
    /// The commas of all lists and maps.
    pub items: usize,
}

pub(crate) fn census(text: &str) -> Census {
    let (mut open, mut lists, mut at) = (Vec::new(), 0_usize, 0);
    let (mut field, mut census) = (0..0, Census::default());
    while let Some(&byte) = text.as_bytes().get(at) {
        match (byte, open.last()) {
            (b'(', Some(b'[')) if lists == 1 => match census.lists.last_mut() {
                Some((entries, name)) if *name == field => *entries += 1,
                _ => census.lists.push((1, field.clone())),
            },
            (b'(', Some(b'[')) => census.inner += usize::from(text[field.clone()] == *"provinces"),
            (b',', Some(b'[' | b'{')) => census.items += 1,
            (b':', _) if open.len() == 1 => {
                let name = text[..at].trim_end();
                field = name.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len()..name.len();
            }
            _ => {}
        }
        match byte {
            b'(' | b'[' | b'{' => {
                open.push(byte);
                lists += usize::from(byte == b'[');
            }
            b')' | b']' | b'}' => lists -= usize::from(open.pop() == Some(b'[')),
            _ => {}
        }
        at = match byte {
            b'"' | b'r' => at + token_len(&text[at..]),
            b'/' => skip_blank(text, at).max(at + 1),
            _ => at + 1,
        };
    }
    census
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::path;

    #[test]
    fn brackets_in_strings_and_comments_are_passed_over() {
        let text = r##"#![enable(implicit_some)] // (
            Map(a: "x\"),", /* ) /* ] */ */ b: r#"),""#, c: Some([(1, 2), (3, /* é */ 4.5),]))"##;
        let at = |path: &[Step]| find(text, path).map(|span| &text[span]);
        assert_eq!(at(&path!["b"]), Some(r##"r#"),""#"##));
        assert_eq!(at(&path!["c", 1, 1]), Some("4.5"));
        assert_eq!(at(&path!["c", 2]), None);
        assert_eq!(&text[nearest(text, &path!["c", 0, "absent"])], "(1, 2)");
    }

    #[test]
    fn a_census_counts_entries_seeds_and_items() {
        let text = r#"(size: (1, 2), a: [(id: "[(é")], provinces: Some([(s: [(1, 2), /* (3, 4), */ (5, 6)]), P(s: [(7, 8)])]))"#;
        assert_eq!(census(text), Census { lists: vec![(1, 15..16), (2, 34..43)], inner: 3, items: 2 });
    }

    #[test]
    fn any_cut_of_a_text_gives_a_span_inside_it() {
        let text = "#![x] Map(a: \"é\\\"\", /* ü */ b: [r#\"x\"#, (1, 2)]) // ø";
        for (end, _) in text.char_indices() {
            assert!(text[..end].get(nearest(&text[..end], &path!["b", 1, 0])).is_some());
        }
    }
}
