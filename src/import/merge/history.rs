//! Merges histories by what happens to one province at one time, however the changes are grouped.

use std::collections::{BTreeMap, HashMap};

use super::Pass;
use crate::{MapSpec, edit::splice::Splicer, import::changes::Changes, source::path};

/// The taker, and the bits of the duration.
type Outcome<'a> = (&'a Option<String>, u64);

/// A province in a change.
struct Transfer<'a> {
    /// The bits of the time, and the province.
    key: (u64, &'a String),
    outcome: Outcome<'a>,
    change: usize,
    place: usize,
}

fn transfers(spec: &MapSpec) -> impl Iterator<Item = Transfer<'_>> {
    spec.history.iter().enumerate().flat_map(|(index, change)| {
        let (at, outcome) = (change.at.to_bits(), (&change.to, change.duration.to_bits()));
        let provinces = change.provinces.iter().enumerate();
        provinces.map(move |(place, id)| Transfer { key: (at, id), outcome, change: index, place })
    })
}

impl Pass {
    pub(super) fn history(&mut self, [base, ours, theirs]: [&MapSpec; 3], text: &mut Splicer<'_>) {
        let mut imported = BTreeMap::<_, [Option<Outcome<'_>>; 2]>::new();
        for (side, spec) in [base, theirs].into_iter().enumerate() {
            transfers(spec)
                .for_each(|transfer| imported.entry(transfer.key).or_default()[side] = Some(transfer.outcome));
        }
        let mut written = HashMap::<_, Vec<Transfer<'_>>>::new();
        transfers(ours).for_each(|transfer| written.entry(transfer.key).or_default().push(transfer));

        let (mut added, mut removed) = (Changes::default(), BTreeMap::<usize, Vec<usize>>::new());
        for (key @ (at, id), [old, new]) in imported.into_iter().filter(|(_, [old, new])| old != new) {
            let (at, written) = (f64::from_bits(at), written.get(&key).map_or(&[][..], Vec::as_slice));
            let has = |outcome| written.iter().any(|transfer| transfer.outcome == outcome);
            let has_other = written.iter().any(|transfer| ![old, new].contains(&Some(transfer.outcome)));
            if !has_other && old.is_none_or(has) {
                if let Some((to, duration)) = new.filter(|&new| !has(new)) {
                    added.add(id, at, to, f64::from_bits(duration));
                }
                let outdated = written.iter().filter(|transfer| Some(transfer.outcome) == old);
                outdated.for_each(|transfer| removed.entry(transfer.change).or_default().push(transfer.place));
            } else if has_other || !new.is_none_or(has) {
                let note = format!("`{id}` keeps its edited history at {at}, though the source has changed it too");
                self.conflicts.push(note);
            }
        }

        for (index, places) in removed {
            if places.len() == ours.history[index].provinces.len() {
                self.remove(&path!["history", index], text);
            } else {
                places.into_iter().for_each(|place| self.remove(&path!["history", index, "provinces", place], text));
            }
        }
        text.push_all("history", None, added.specs());
    }
}
