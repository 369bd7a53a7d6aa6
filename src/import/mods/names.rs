//! The English names of a mod's things.

use std::collections::HashMap;

use super::files::Files;

/// A name is made of no more references than this, however they nest or circle.
const MAX_REFERENCES: usize = 16;
const MAX_LETTERS: usize = 200;

pub(super) struct Names(HashMap<String, String>);

impl Names {
    /// A `replace` folder overrides all others, and a mod its base.
    pub fn read(files: &mut Files<'_, '_>) -> Self {
        let mut names = HashMap::new();
        // In Victoria 2 the first of two counts.
        let mut tables = files.list("localisation", ".csv");
        tables.reverse();
        tables.sort_by_key(|file| file.layer);
        for file in tables {
            let text = files.text(&file.path);
            names.extend(text.rows().rev().filter_map(|(_, row)| Some((row[0].into(), (*row.get(1)?).into()))));
        }

        let mut lists = [files.list("localisation", ".yml"), files.list("localization", ".yml")].concat();
        lists.retain(|file| file.key.contains("english"));
        lists.sort_by_key(|file| (file.key.contains("/replace/"), file.layer));
        for file in lists {
            let (text, mut is_english) = (files.text(&file.path), true);
            for (_, line) in text.lines() {
                let Some((key, rest)) = line.split_once(':') else { continue };
                match rest.split_once('"').filter(|(before, _)| !before.contains('#')) {
                    Some((_, rest)) => names.extend(is_english.then(|| (key.trim().into(), quoted(rest).into()))),
                    None if key.starts_with("l_") => is_english = key.trim() == "l_english",
                    None => {}
                }
            }
        }
        Self(names)
    }

    pub fn get(&self, key: &str) -> Option<String> {
        let name = plain(&self.expanded(self.0.get(key)?, &mut { MAX_REFERENCES }));
        Some(name).filter(|name| !name.is_empty())
    }

    /// With none, one is made of the key: `North Sea` of `d_north_sea`, `north_sea_area` or `STATE_NORTH_SEA`.
    pub fn or_made_up(&self, key: &str) -> String {
        self.get(key).unwrap_or_else(|| made_up(key))
    }

    fn expanded(&self, text: &str, references: &mut usize) -> String {
        let part = |(place, part): (usize, &str)| {
            if place % 2 == 0 {
                return part.chars().take(MAX_LETTERS).collect();
            }
            let key = part.split('|').next().unwrap_or_default();
            match self.0.get(key).filter(|_| *references > 0) {
                Some(text) => {
                    *references -= 1;
                    self.expanded(text, references)
                }
                None => made_up(key),
            }
        };
        text.split('$').take(2 * MAX_REFERENCES).enumerate().map(part).collect()
    }
}

fn made_up(key: &str) -> String {
    let mut words = Vec::from_iter(key.split('_').filter(|word| !word.is_empty()).map(str::to_lowercase));
    if words.len() > 1 && (words[0].len() == 1 || (words[0] == "state" && words[1].parse::<u32>().is_err())) {
        words.remove(0);
    }
    let count = words.len();
    words.pop_if(|last| count > 1 && matches!(&**last, "area" | "region" | "superregion"));
    let capital = |word: &String| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    Vec::from_iter(words.iter().map(capital)).join(" ")
}

/// What follows an opening quotation mark, up to the closing one. Both the text and a comment may hold others.
fn quoted(rest: &str) -> &str {
    let mut marks = rest.match_indices('"').map(|(at, _)| at);
    let closing = marks.clone().find(|&at| rest[at + 1..].trim_start().starts_with('#'));
    &rest[..closing.or(marks.next_back()).unwrap_or(rest.len())]
}

/// Without the marks for colours, icons and scripts.
fn plain(text: &str) -> String {
    let text = text.replace("\\n", " ").replace("\\\"", "\"").replace("#!", "");
    let (mut letters, mut kept) = (text.chars(), String::new());
    while let Some(letter) = letters.next() {
        let _skipped = match letter {
            '§' => letters.next(),
            '£' => letters.find(|&end| end == '£' || end == ' '),
            '[' => letters.find(|&end| end == ']'),
            '@' => letters.find(|&end| end == '!' || end == ' '),
            '#' if letters.as_str().starts_with(char::is_alphabetic) => letters.find(|&end| end == ' '),
            _ => {
                kept.push(if letter.is_control() { ' ' } else { letter });
                None
            }
        };
    }
    Vec::from_iter(kept.split_whitespace()).join(" ").chars().take(MAX_LETTERS).collect()
}
