//! Merges rivers and places. They have no ids, so each is known by where it is, or else by its name.

use std::collections::{HashMap, VecDeque};

use super::Pass;
use crate::{MapSpec, PathSpec, PlaceSpec, edit::splice::Splicer, map::file::write::Fields, source::path};

impl Pass {
    pub(super) fn scenery(&mut self, specs: [&MapSpec; 3], text: &mut Splicer<'_>) {
        self.entries("places", "at", specs.map(|spec| &spec.places[..]), PlaceSpec::fields, text);
        self.entries("paths", "points", specs.map(|spec| &spec.paths[..]), PathSpec::fields, text);
    }

    /// `position` is the field that says where an entry is.
    fn entries<T: PartialEq + ToString>(
        &mut self,
        list: &'static str,
        position: &str,
        lists: [&[T]; 3],
        fields: fn(&T) -> Fields,
        text: &mut Splicer<'_>,
    ) {
        if lists[0] == lists[2] {
            return;
        }
        let [base, ours, theirs] = lists.map(|entries| Vec::from_iter(entries.iter().map(fields)));
        let (in_ours, in_theirs) = (pair(&base, &ours, position), pair(&base, &theirs, position));
        let mut is_new = vec![true; theirs.len()];
        in_theirs.iter().flatten().for_each(|&place| is_new[place] = false);
        for ((old, own), new) in base.iter().zip(in_ours).zip(in_theirs) {
            let subject = format!("{} in `{list}`", value(old, "name").unwrap_or("an entry"));
            match (own, new.map(|place| &theirs[place])) {
                (_, Some(new)) if new == old => {}
                (None, None) => {}
                (None, Some(_)) => {
                    self.conflicts.push(format!("{subject} has changed in the source, but stays deleted"))
                }
                (Some(index), None) if ours[index] == *old => self.remove(&path![list, index], text),
                (Some(_), None) => {
                    self.conflicts.push(format!("{subject} has left the source, but was edited and stays"))
                }
                (Some(index), Some(new)) => {
                    self.merge_entry(&subject, list, index, [old, &ours[index], new].map(Fields::clone), text)
                }
            }
        }
        if !self.removes {
            let known = pair(&theirs, &ours, position);
            let added =
                (0..theirs.len()).filter(|&at| is_new[at] && known[at].is_none_or(|own| ours[own] != theirs[at]));
            text.push_all(list, ours.len().checked_sub(1), added.map(|at| lists[2][at].to_string()));
        }
    }
}

fn value<'a>(fields: &'a Fields, name: &str) -> Option<&'a str> {
    fields.iter().find(|field| field.0 == name)?.1.as_deref().filter(|value| *value != "\"\"")
}

/// The place in `new` of each of `old`. Namesakes pair off in their order.
fn pair(old: &[Fields], new: &[Fields], position: &str) -> Vec<Option<usize>> {
    let (mut pairs, mut is_free) = (vec![None; old.len()], vec![true; new.len()]);
    for names in [&[position, "name"][..], &[position], &["name"]] {
        let key =
            |fields| Some(Vec::from_iter(names.iter().map(|name| value(fields, name)))).filter(|key| key[0].is_some());
        let mut free = HashMap::<_, VecDeque<usize>>::new();
        for (place, key) in
            (0..new.len()).filter(|&place| is_free[place]).filter_map(|place| Some((place, key(&new[place])?)))
        {
            free.entry(key).or_default().push_back(place);
        }
        for (fields, pair) in old.iter().zip(&mut pairs).filter(|(_, pair)| pair.is_none()) {
            *pair = key(fields).and_then(|key| free.get_mut(&key)?.pop_front());
            pair.iter().for_each(|&place| is_free[place] = false);
        }
    }
    pairs
}
