//! Holds a map's files to the limits before they are parsed. Parsing takes seconds near those, and counting does not.

use std::ops::Range;

use crate::{
    Result, limits,
    source::{Source, spans},
};

const MAX_ITEMS: usize = 12_000_000;
const MAX_BYTES: usize = 400_000_000;

pub(super) const LISTS: [&str; 9] =
    ["countries", "provinces", "history", "relations", "country_history", "crossings", "paths", "places", "routes"];
const LIST_LIMITS: [usize; LISTS.len()] = [
    limits::COUNTRIES,
    limits::PROVINCES,
    limits::TRANSFERS,
    limits::RELATIONS,
    limits::COUNTRY_CHANGES,
    limits::CROSSINGS,
    limits::PATH_POINTS / 2,
    limits::PLACES,
    limits::ROUTE_POINTS,
];

/// How much a map's files hold together.
#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    /// Of each of `LISTS`.
    entries: [usize; LISTS.len()],
    seeds: usize,
    items: usize,
    bytes: usize,
}

impl Tally {
    /// Counts one more file in.
    pub fn add(&mut self, source: &Source) -> Result<()> {
        let census = spans::census(&source.text);
        let check = |count: &mut usize, more: usize, noun: &str, limit: usize, span: Range<usize>| {
            let with = if *count > 0 { "with this file, " } else { "" };
            *count += more;
            if *count > limit {
                return Err(source.fault(span, format!("{with}the map has {count} {noun}, and the limit is {limit}")));
            }
            Ok(())
        };
        for (entries, field) in census.lists {
            let Some(list) = LISTS.iter().position(|list| **list == source.text[field.clone()]) else { continue };
            let noun = format!("entries in `{}`", LISTS[list]);
            check(&mut self.entries[list], entries, &noun, LIST_LIMITS[list], field)?;
        }
        check(&mut self.seeds, census.inner, "seeds", limits::SEEDS, 0..0)?;
        check(&mut self.items, census.items, "items in its lists and attributes", MAX_ITEMS, 0..0)?;
        Ok(check(&mut self.bytes, source.text.len(), "bytes of text", MAX_BYTES, 0..0)?)
    }
}
