//! Changes values in RON text by path, in the manner of what stands around them.

use std::{collections::HashMap, ops::Range};

use crate::{
    map::file::{MapFiles, write::quoted},
    source::{
        Step,
        spans::{self, Entry},
        string,
    },
};

/// Collects changes to a map's files. Paths are in the whole spec, as it was before any of them.
pub(crate) struct Splicer<'a> {
    files: &'a MapFiles,
    splices: Vec<Vec<(Range<usize>, String)>>,
    /// The entries of each file's long lists, so that a thousand changes do not scan it a thousand times.
    lists: HashMap<(usize, &'static str), Vec<Entry>>,
}

impl<'a> Splicer<'a> {
    pub fn new(files: &'a MapFiles) -> Self {
        Self { files, splices: vec![Vec::new(); files.parts.len()], lists: HashMap::new() }
    }

    fn text(&self, part: usize) -> &'a str {
        &self.files.parts[part].source.text
    }

    /// The file and the entry at a path that starts with a list and a place in it.
    fn find(&mut self, path: &[Step]) -> Option<(usize, Entry)> {
        let (part, path) = self.files.home(path);
        let (text, [Step::Field(list), Step::Item(index), rest @ ..]) = (self.text(part), &path[..]) else {
            return None;
        };
        let entries = self.lists.entry((part, list)).or_insert_with(|| {
            spans::find(text, &path[..1]).map(|value| spans::entries(text, &value).collect()).unwrap_or_default()
        });
        Some((
            part,
            rest.iter()
                .try_fold(entries.get(*index)?.clone(), |entry, &step| spans::child(text, &entry.value, step))?,
        ))
    }

    pub fn replace(&mut self, path: &[Step], value: String) {
        if let Some((part, entry)) = self.find(path) {
            self.splices[part].push((entry.value, value));
        }
    }

    /// Takes out a field or an item with its comma, and its line if nothing else is on it.
    pub fn remove(&mut self, path: &[Step]) {
        self.find(path).into_iter().for_each(|(part, entry)| self.remove_entry(part, &entry));
    }

    fn remove_entry(&mut self, part: usize, entry: &Entry) {
        let (text, mut span) = (self.text(part), entry.key.start..entry.value.end);
        let comma = comma_after(text, span.end);
        let before = text[..span.start].trim_end_matches([' ', '\t']);
        match comma {
            Some(end) if text[span.end..end - 1].trim().is_empty() => span.end = end,
            // A comment stands before the comma, and stays.
            Some(end) => self.splices[part].push((end - 1..end, String::new())),
            None if before.ends_with(',') => span.start = before.len() - 1,
            None => {}
        }
        let after = text[span.end..].trim_start_matches([' ', '\t', '\r']);
        if before.ends_with('\n') && after.starts_with('\n') {
            span = before.len()..text.len() - after.len() + 1;
        } else if comma.is_some() && after.starts_with('\n') {
            span.start = before.len();
        } else if comma.is_some() {
            span.end = text.len() - after.len();
        }
        self.splices[part].push((span, String::new()));
    }

    /// Sets a field of the entry at `path`, adds it, or with `None` takes it out.
    pub fn set(&mut self, path: [Step; 2], field: &'static str, value: Option<String>) {
        let Some((part, entry)) = self.find(&path) else { return };
        let text = self.text(part);
        // A name goes by the id, and the seeds, which are long, stay last.
        let goes_before = |next: &Entry| match &text[next.key.clone()] {
            "id" => false,
            "seeds" | "points" => true,
            "shapes" => field != "seeds",
            "provinces" => field == "duration",
            _ => field == "name" && path[0] != Step::Field("paths"),
        };
        let last = || spans::entries(text, &entry.value).take_while(|next| !goes_before(next)).last();
        self.set_in(part, &entry.value, spans::child(text, &entry.value, Step::Field(field)), last, field, value);
    }

    /// The same for the value under `name` in the table `field`, which has others.
    pub fn set_in_table(&mut self, path: [Step; 2], field: &'static str, name: &str, value: Option<String>) {
        let Some((part, table)) = self.find(&[path[0], path[1], Step::Field(field)]) else { return };
        let text = self.text(part);
        let entries = || spans::entries(text, &table.value);
        let found = entries().find(|entry| string(&text[entry.key.clone()]).is_some_and(|key| key == name));
        self.set_in(part, &table.value, found, || entries().last(), &quoted(name), value);
    }

    /// The same for a field of the main file itself, which is added after `size`.
    pub fn set_setting(&mut self, field: &'static str, value: Option<String>) {
        let (text, root) = (self.text(0), spans::nearest(self.text(0), &[]));
        let child = |field| spans::child(text, &root, Step::Field(field));
        self.set_in(0, &root, child(field), || child("size"), field, value);
    }

    /// Sets or removes the entry that was `found` in `container`, or else adds one with `key` after `last`.
    fn set_in(
        &mut self,
        part: usize,
        container: &Range<usize>,
        found: Option<Entry>,
        last: impl FnOnce() -> Option<Entry>,
        key: &str,
        value: Option<String>,
    ) {
        match (found, value) {
            (Some(entry), Some(value)) => self.splices[part].push((entry.value, value)),
            (Some(entry), None) => self.remove_entry(part, &entry),
            (None, Some(value)) => self.insert(part, container, last(), &format!("{key}: {value}")),
            (None, None) => {}
        }
    }

    /// Adds `items`, a line each, as [`Splicer::push`] adds one.
    #[cfg(feature = "import")]
    pub fn push_all(&mut self, list: &'static str, beside: Option<usize>, items: impl Iterator<Item = impl ToString>) {
        let items: Vec<String> = items.map(|item| item.to_string()).collect();
        if !items.is_empty() {
            self.push(list, beside, &items.join(&format!(",{}        ", line_end(self.text(0)))));
        }
    }

    /// Adds `item` to the end of the list `field` of the entry at `path`.
    pub fn push_to_field(&mut self, path: [Step; 2], field: &'static str, item: &str) {
        match self.find(&[path[0], path[1], Step::Field(field)]) {
            Some((part, list)) if spans::inside(self.text(part), &list.value).is_some() => {
                self.insert(part, &list.value, spans::entries(self.text(part), &list.value).last(), item);
            }
            _ => self.set(path, field, Some(format!("[{item}]"))),
        }
    }

    /// Adds `item` to the end of `list`, in the file that holds its entry `beside`, or else in the main file.
    pub fn push(&mut self, list: &'static str, beside: Option<usize>, item: &str) {
        let part = beside.map_or(0, |index| self.files.home(&[Step::Field(list), Step::Item(index)]).0);
        let text = self.text(part);
        let root = spans::nearest(text, &[]);
        let last_field = spans::entries(text, &root).last();
        let field = spans::child(text, &root, Step::Field(list));
        let opened = |anchor: Option<&Entry>| match anchor.and_then(|anchor| indent_of(text, anchor.key.start)) {
            Some(indent) => format!("{0}{indent}{indent}{item},{0}{indent}", line_end(text)),
            None => item.to_owned(),
        };
        let Some(field) = field else {
            return self.insert(part, &root, last_field.clone(), &format!("{list}: [{}]", opened(last_field.as_ref())));
        };
        match (spans::inside(text, &field.value), spans::entries(text, &field.value).last()) {
            (None, _) => self.splices[part].push((field.value.clone(), format!("[{}]", opened(Some(&field))))),
            (Some(start), None) => {
                // The item goes after any comment in the empty list.
                let close = spans::skip_blank(text, start);
                self.splices[part].push((
                    text[..close].trim_end().len().max(start)..close,
                    match opened(Some(&field)) {
                        inline if inline == item && text[start..close].contains("//") => {
                            format!("{}{item}", line_end(text))
                        }
                        opened => opened,
                    },
                ));
            }
            (_, last) => self.insert(part, &field.value, last, item),
        }
    }

    /// Puts `item` in `container`, after the entry `last` or else first. It gets a line of its own if that has one.
    fn insert(&mut self, part: usize, container: &Range<usize>, last: Option<Entry>, item: &str) {
        let text = self.text(part);
        let mut put = |at: usize, addition: String| self.splices[part].push((at..at, addition));
        let Some(last) = last else {
            let Some(start) = spans::inside(text, container) else { return };
            return put(
                start,
                if spans::entries(text, container).next().is_some() { format!("{item}, ") } else { item.into() },
            );
        };
        let comma = comma_after(text, last.value.end);
        let after = comma.unwrap_or(last.value.end);
        let rest_of_line = text[after..].lines().next().unwrap_or_default();
        let ends_line = rest_of_line.trim().is_empty() || rest_of_line.trim().starts_with("//");
        match indent_of(text, last.key.start).filter(|_| ends_line) {
            Some(indent) => {
                if comma.is_none() {
                    put(after, ",".into());
                }
                put(
                    after + rest_of_line.len(),
                    format!("{}{indent}{item}{}", line_end(text), if comma.is_some() { "," } else { "" }),
                );
            }
            None => put(last.value.end, format!(", {item}")),
        }
    }

    /// The name and the new text of each file that has changed.
    pub fn finish(self) -> impl Iterator<Item = (&'a str, String)> {
        self.files.parts.iter().zip(self.splices).filter(|(_, splices)| !splices.is_empty()).map(
            |(part, mut splices)| {
                splices.sort_by_key(|splice| splice.0.start);
                let (old, mut new, mut copied) = (&part.source.text, String::new(), 0);
                // Removals side by side may both claim the comma between them.
                for (span, text) in splices {
                    new.extend([&old[copied..span.start.max(copied)], &text]);
                    copied = copied.max(span.end);
                }
                (&*part.source.name, new + &old[copied..])
            },
        )
    }
}

/// The byte after the comma that follows `at`, if one does.
fn comma_after(text: &str, at: usize) -> Option<usize> {
    let next = spans::skip_blank(text, at);
    text[next..].starts_with(',').then_some(next + 1)
}

/// What stands before `at` on its line, if that is all blank.
fn indent_of(text: &str, at: usize) -> Option<&str> {
    let before = text[..at].trim_end_matches([' ', '\t']);
    before.ends_with('\n').then(|| &text[before.len()..at])
}

fn line_end(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}
