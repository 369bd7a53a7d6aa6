//! The lists of seas, lakes and wastes in a Paradox `default.map`.

use std::{collections::HashMap, ops::RangeInclusive};

use jomini::text::{Token, TokenReader};

use super::Places;
use crate::{Kind, MapSpec, Result, import::refusal, source::Source};

pub(in crate::import) fn kind(key: &str) -> Option<Kind> {
    match key {
        "sea_starts" | "sea_zones" | "impassable_seas" => Some(Kind::Sea),
        "lakes" | "river_provinces" | "major_rivers" => Some(Kind::Lake),
        "impassable_mountains" | "impassable_terrain" | "wasteland" => Some(Kind::Impassable),
        _ => None,
    }
}

/// What a list names.
enum Member {
    Numbers(RangeInclusive<u64>),
    /// Victoria 3 knows a province by its colour, as in `x0A400D`.
    Color(u32),
}

fn member(word: &str) -> Option<Member> {
    match word.strip_prefix('x') {
        Some(hex) => u32::from_str_radix(hex, 16).ok().map(Member::Color),
        None => word.parse().ok().map(|id| Member::Numbers(id..=id)),
    }
}

fn members(source: &Source) -> Result<Vec<(Member, Kind)>> {
    let (mut tokens, mut members) = (TokenReader::from_slice(source.text.as_bytes()), Vec::new());
    let fault = |at: usize, message: String| {
        let at = (0..=at).rfind(|&at| source.text.is_char_boundary(at)).unwrap_or_default();
        source.fault(at..at, message)
    };
    // The words since the last brace, each with its end, and the open list: its kind, and whether it may be a range.
    let (mut words, mut list) = (Vec::<(String, usize)>::new(), None);
    let (mut depth, mut has_lists) = (0_usize, false);
    while let Some(token) = tokens.next().map_err(|error| fault(error.position(), error.to_string()))? {
        match token {
            Token::Unquoted(word) | Token::Quoted(word) => {
                words.push((word.to_string().to_lowercase(), tokens.position()));
            }
            Token::Operator(_) => {}
            Token::Open => {
                let form = words.pop_if(|(word, _)| word == "range" || word == "list");
                let (key, _) = std::mem::take(&mut words).pop().unwrap_or_default();
                // A list within another, as in CK2's `ocean_region`, counts zones and not provinces.
                let kind = kind(&key).filter(|_| depth == 0);
                list = kind.map(|kind| (kind, form.map_or(key == "sea_zones", |(form, _)| form == "range")));
                depth += 1;
            }
            Token::Close => {
                depth = depth.saturating_sub(1);
                let (Some((kind, is_range)), words) = (list.take(), std::mem::take(&mut words)) else { continue };
                let read = |(word, end): &(String, usize)| {
                    let message = || format!("`{word}` in this list is no province's number or colour");
                    member(word).ok_or_else(|| fault(end.saturating_sub(word.len()), message()))
                };
                let listed = words.iter().map(read).collect::<Result<Vec<_>, _>>()?;
                match &listed[..] {
                    [Member::Numbers(first), Member::Numbers(last)] if is_range => {
                        members.push((Member::Numbers(*first.start()..=*last.end()), kind));
                    }
                    _ => members.extend(listed.into_iter().map(|member| (member, kind))),
                }
                has_lists = true;
            }
        }
    }
    if !has_lists || depth > 0 {
        let message = "it has no list such as `sea_starts`, `sea_zones` or `lakes`, or one is not closed";
        return Err(refusal(&source.name, message));
    }
    Ok(members)
}

/// `ids` has the id of each colour that a table gave one.
pub(super) fn join(source: &Source, places: &Places, ids: &HashMap<u32, String>, spec: &mut MapSpec) -> Result<()> {
    let members = members(source)?;
    let mut numbered: Vec<(u64, usize)> =
        places.0.iter().filter_map(|(id, &place)| Some((id.parse().ok()?, place))).collect();
    numbered.sort_unstable();
    let mut is_foreign = !members.is_empty();
    for (member, kind) in members {
        let listed: Vec<usize> = match member {
            Member::Numbers(range) => {
                let from_first = &numbered[numbered.partition_point(|entry| entry.0 < *range.start())..];
                from_first.iter().take_while(|entry| entry.0 <= *range.end()).map(|entry| entry.1).collect()
            }
            Member::Color(color) => {
                Vec::from_iter(places.0.get(ids.get(&color).unwrap_or(&format!("{color:06x}"))).copied())
            }
        };
        is_foreign &= listed.is_empty();
        for place in listed {
            // Imperator lists the seas that no ship may enter as wasteland too.
            if kind.is_water() || !spec.provinces[place].kind.is_water() {
                spec.provinces[place].kind = kind;
            }
        }
    }
    if is_foreign {
        let message = "none of the numbers that it lists is a province's id: is the table missing?";
        return Err(refusal(&source.name, message));
    }
    Ok(())
}
