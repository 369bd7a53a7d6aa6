//! The lists of seas, lakes and wastes in a Paradox `default.map`.

use std::ops::RangeInclusive;

use jomini::text::{Token, TokenReader};

use crate::{Kind, MapSpec, Result, import::refusal, source::Source};

fn kind(key: &str) -> Option<Kind> {
    match key {
        "sea_starts" | "sea_zones" | "impassable_seas" => Some(Kind::Sea),
        "lakes" | "river_provinces" => Some(Kind::Lake),
        "impassable_mountains" | "impassable_terrain" | "wasteland" => Some(Kind::Impassable),
        _ => None,
    }
}

pub(super) fn join(source: &Source, spec: &mut MapSpec) -> Result<()> {
    let (mut tokens, mut ranges) = (TokenReader::from_slice(source.text.as_bytes()), Vec::new());
    // The words since the last brace, and the list that is open: its kind, and whether it may be a range.
    let (mut words, mut list) = (Vec::<String>::new(), None);
    while let Some(token) =
        tokens.next().map_err(|error| source.fault(error.position()..error.position(), error.to_string()))?
    {
        match token {
            Token::Unquoted(word) | Token::Quoted(word) => words.push(word.to_string().to_lowercase()),
            Token::Operator(_) => {}
            Token::Open => {
                let form = words.pop_if(|word| word == "range" || word == "list");
                let key = std::mem::take(&mut words).pop().unwrap_or_default();
                list = kind(&key).map(|kind| (kind, form.map_or(key == "sea_zones", |form| form == "range")));
            }
            Token::Close => {
                let (Some((kind, is_range)), words) = (list.take(), std::mem::take(&mut words)) else { continue };
                let end = tokens.position().min(source.text.len());
                let id = |word: &String| {
                    word.parse::<u64>()
                        .map_err(|_| source.fault(end..end, format!("`{word}` in this list is no province's number")))
                };
                match words.iter().map(id).collect::<Result<Vec<_>, _>>()?[..] {
                    [first, last] if is_range => ranges.push((first..=last, kind)),
                    ref ids => ranges.extend(ids.iter().map(|&id| (id..=id, kind))),
                }
            }
        }
    }
    if ranges.is_empty() || list.is_some() {
        return Err(refusal(
            &source.name,
            "it has no list such as `sea_starts`, `sea_zones` or `lakes`, or one is not closed",
        ));
    }
    let mut numbered: Vec<(u64, usize)> = spec
        .provinces
        .iter()
        .enumerate()
        .filter_map(|(place, province)| Some((province.id.parse().ok()?, place)))
        .collect();
    numbered.sort_unstable();
    let listed = |range: &RangeInclusive<u64>| {
        let [first, last] = [*range.start(), *range.end()];
        numbered[numbered.partition_point(|entry| entry.0 < first)..].iter().take_while(move |entry| entry.0 <= last)
    };
    if ranges.iter().all(|(range, _)| listed(range).next().is_none()) {
        return Err(refusal(
            &source.name,
            "none of the numbers that it lists is a province's id: is the table missing?",
        ));
    }
    for (range, kind) in ranges {
        listed(&range).for_each(|&(_, place)| spec.provinces[place].kind = kind);
    }
    Ok(())
}
