//! Merges the lists whose entries are only added and removed: crossings, and changes of countries.

use std::collections::HashSet;

use super::Pass;
use crate::{MapSpec, edit::splice::Splicer, map::file::write::crossing, source::path};

impl Pass {
    pub(super) fn lists(&mut self, specs: [&MapSpec; 3], text: &mut Splicer<'_>) {
        self.set("crossings", specs.map(|spec| spec.crossings.iter().map(crossing).collect()), text);
        let changes = specs.map(|spec| spec.country_history.iter().map(ToString::to_string).collect());
        self.set("country_history", changes, text);
    }

    /// An entry that was edited by hand is another entry, and so it stays.
    fn set(&mut self, list: &'static str, [base, ours, theirs]: [Vec<String>; 3], text: &mut Splicer<'_>) {
        let [in_base, in_ours, in_theirs] = [&base, &ours, &theirs].map(HashSet::<&String>::from_iter);
        let is_gone = |index: &usize| in_base.contains(&ours[*index]) && !in_theirs.contains(&ours[*index]);
        (0..ours.len()).filter(is_gone).for_each(|index| self.remove(&path![list, index], text));
        let added = theirs.iter().filter(|entry| !in_base.contains(entry) && !in_ours.contains(entry));
        text.push_all(list, None, added);
    }
}
