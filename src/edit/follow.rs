//! Makes every reference to a province or a country follow what becomes of it.

use std::collections::{HashMap, HashSet};

use super::splice::Splicer;
use crate::{MapSpec, map::file::write::quoted, source::path};

/// What becomes of a province.
#[derive(Clone, Copy)]
pub(super) enum Fate<'a> {
    Renamed(&'a str),
    /// The other takes its crossings, and has a history of its own.
    MergedInto(&'a str),
    Removed,
}

pub(super) fn provinces(spec: &MapSpec, text: &mut Splicer<'_>, fates: &HashMap<&str, Fate<'_>>) {
    let is_moved = |pair: &[String; 2]| pair.iter().any(|id| fates.contains_key(&**id));
    let unordered = |[a, b]: [&str; 2]| [a.min(b), a.max(b)].map(String::from);
    let unmoved = spec.crossings.iter().filter(|pair| !is_moved(pair));
    let mut known: HashSet<_> = unmoved.map(|[a, b]| unordered([a, b])).collect();
    for (index, pair) in spec.crossings.iter().enumerate().filter(|(_, pair)| is_moved(pair)) {
        let shores = pair.each_ref().map(|id| match fates.get(&**id) {
            None => Some(&**id),
            Some(Fate::Renamed(heir) | Fate::MergedInto(heir)) => Some(*heir),
            Some(Fate::Removed) => None,
        });
        match shores {
            [Some(a), Some(b)] if a != b && known.insert(unordered([a, b])) => {
                let changed = [a, b].into_iter().enumerate().filter(|(place, id)| *id != pair[*place]);
                changed.for_each(|(place, id)| text.replace(&path!["crossings", index, place], quoted(id)));
            }
            _ => text.remove(&path!["crossings", index]),
        }
    }
    let leaves = |id: &String| matches!(fates.get(&**id), Some(Fate::MergedInto(_) | Fate::Removed));
    for (index, change) in spec.history.iter().enumerate() {
        if !change.provinces.is_empty() && change.provinces.iter().all(leaves) {
            text.remove(&path!["history", index]);
            continue;
        }
        for (place, fate) in change.provinces.iter().enumerate().filter_map(|(at, id)| Some((at, fates.get(&**id)?))) {
            match (path!["history", index, "provinces", place], fate) {
                (path, Fate::Renamed(new_id)) => text.replace(&path, quoted(new_id)),
                (path, _) => text.remove(&path),
            }
        }
    }
}

/// Makes every reference to the country `id` one to `new_id`, or to nobody.
pub(super) fn country(spec: &MapSpec, text: &mut Splicer<'_>, id: &str, new_id: Option<&str>) {
    for (index, province) in spec.provinces.iter().enumerate() {
        for (field, _) in [("owner", &province.owner), ("occupier", &province.occupier)]
            .into_iter()
            .filter(|(_, to)| to.as_deref() == Some(id))
        {
            text.set(path!["provinces", index], field, new_id.map(quoted));
        }
    }
    for (index, _) in spec.countries.iter().enumerate().filter(|(_, vassal)| vassal.liege.as_deref() == Some(id)) {
        text.set(path!["countries", index], "liege", new_id.map(quoted));
    }
    for (index, change) in spec.country_history.iter().enumerate() {
        match (change.country == id, new_id) {
            (true, Some(new_id)) => text.replace(&path!["country_history", index, "country"], quoted(new_id)),
            (true, None) => {
                text.remove(&path!["country_history", index]);
                continue;
            }
            (false, _) => {}
        }
        // The oath still ends the one before it, which might otherwise last into a circle.
        if change.liege.as_ref().is_some_and(|liege| liege.as_deref() == Some(id)) {
            text.replace(&path!["country_history", index, "liege"], new_id.map_or("None".into(), quoted));
        }
    }
    for (index, relation) in spec.relations.iter().enumerate() {
        match (relation.countries.iter().position(|country| country == id), new_id) {
            (Some(place), Some(new_id)) => text.replace(&path!["relations", index, "countries", place], quoted(new_id)),
            (Some(_), None) => text.remove(&path!["relations", index]),
            (None, _) => {}
        }
    }
    for (index, _) in spec.history.iter().enumerate().filter(|(_, change)| change.to.as_deref() == Some(id)) {
        text.replace(&path!["history", index, "to"], new_id.map_or("None".into(), quoted));
    }
}
