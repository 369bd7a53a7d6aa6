//! Gives a map's files other names, and makes their references to each other follow.

use std::ops::Range;

use super::Files;
use crate::{
    Error, Result,
    map::file::write::quoted,
    source::{Source, beside, path, spans, string},
};

/// The files of the map `name`, as a map called `new_name` that shares none of them.
///
/// The others go in the folder of `new_name`. `rename` is given the name of each, and says what to call it there. Only
/// the text of the references changes.
///
/// # Errors
/// Refuses `files` that are not those of a map.
pub fn relocate(files: &Files, name: &str, new_name: &str, mut rename: impl FnMut(&str) -> String) -> Result<Files> {
    let mut left = files.clone();
    // One picture may serve as both colours and heights, but a text that is named twice would never end.
    let mut take = |name: &str, is_text: bool| {
        if is_text { left.remove(name) } else { left.get(name).cloned() }
            .ok_or_else(|| Error::Argument(format!("the map has no file {name}")))
    };
    let (mut moved, mut waiting) = (Files::new(), vec![(name.to_owned(), new_name.to_owned(), true)]);
    while let Some((name, new_name, is_text)) = waiting.pop() {
        let mut bytes = take(&name, is_text)?;
        if is_text {
            let mut text = Source::decode(&name, &bytes)?.text;
            let references = references(&text);
            for (span, relative, is_text) in references.iter().rev() {
                let target = beside(&name, relative);
                let renamed = rename(&target);
                text.replace_range(span.clone(), &quoted(&renamed));
                waiting.push((target, beside(&new_name, &renamed), *is_text));
            }
            if !references.is_empty() {
                bytes = Source::encode(&text, &bytes).into();
            }
        }
        moved.insert(new_name, bytes);
    }
    Ok(moved)
}

/// Each place in `text` that names a file, in order, with that name and whether the file is text too.
fn references(text: &str) -> Vec<(Range<usize>, String, bool)> {
    let others = [&path!["seed_file"][..], &path!["terrain", "picture"], &path!["terrain", "heights"]];
    let others = others.into_iter().filter_map(|path| Some((spans::find(text, path)?, false)));
    let list = spans::find(text, &path!["include"]);
    let included = list.iter().flat_map(|list| spans::entries(text, list)).map(|entry| (entry.value, true));
    let named = |(span, is_text): (Range<usize>, bool)| Some((span.clone(), string(&text[span])?, is_text));
    let mut references = Vec::from_iter(included.chain(others).filter_map(named));
    references.sort_by_key(|reference| reference.0.start);
    references
}
