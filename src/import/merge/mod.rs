//! Merges three states of a map: `base` as it was last imported, `ours` as it was edited since, and `theirs` as the
//! sources are now. Values are compared as they are written, so every field of an entry is merged alike.

mod history;
mod lists;
mod renames;
mod scenery;

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    fmt::Display,
};

use crate::{
    CountrySpec, MapSpec, ProvinceSpec, Result,
    edit::{Document, Files, splice::Splicer},
    map::file::write::Fields,
    source::{Step, path, spans},
};

pub(super) struct Merge {
    /// These two have the ids of `ours`.
    base: MapSpec,
    theirs: MapSpec,
    /// Whether `base` is only a guess, so that any difference may be a change in the sources.
    is_guess: bool,
    conflicts: Vec<String>,
}

impl Merge {
    /// With no `base`, whatever `ours` says differently counts as an edit.
    pub fn new(base: Option<&MapSpec>, ours: &MapSpec, theirs: &MapSpec, seed_file: &str) -> Self {
        let (is_guess, mut theirs) = (base.is_none(), theirs.clone());
        let mut base = base.cloned().unwrap_or_else(|| guess_base(ours, &theirs));
        (base.seed_file, theirs.seed_file) = (ours.seed_file.clone(), Some(seed_file.into()));
        // Heights that were given or taken away by hand are no edit that the picture has to give way to.
        let [made, own] = [&base, ours].map(|spec| spec.terrain.heights.as_ref().map(|file| file.name.clone()));
        if made != own {
            base.terrain.heights.clone_from(&ours.terrain.heights);
            theirs.terrain.heights.clone_from(&ours.terrain.heights);
        }
        let conflicts = renames::follow(&mut base, ours, &mut theirs);
        Self { base, theirs, is_guess, conflicts }
    }

    /// The document with the changes of the sources, and a note for each that was not taken. `files` are those of
    /// `ours`, with the new seeds.
    pub fn apply(self, ours: &Document, files: Files) -> Result<(Document, Vec<String>)> {
        let Self { base, theirs, is_guess, conflicts } = self;
        // Text is added first and removed after, since an addition may be placed by what is about to go.
        let mut pass = Pass { is_guess, removes: false, has_removals: false, conflicts };
        // Only the last state need be a sound map: between the passes, an old oath and a new may make a circle.
        let mut merged = ours.draft(files).spliced(|old, text| pass.splice([&base, old, &theirs], text))?;
        let conflicts = std::mem::take(&mut pass.conflicts);
        if pass.has_removals {
            pass.removes = true;
            merged = merged.spliced(|old, text| pass.splice([&base, old, &theirs], text))?;
        }
        let unused = unused_countries([&base, merged.spec(), &theirs]);
        if !unused.is_empty() {
            merged = merged.spliced(|_, text| {
                unused.into_iter().for_each(|index| text.remove(&path!["countries", index]));
                Ok(())
            })?;
        }
        Ok((Document::of(merged, Some(ours))?, conflicts))
    }
}

/// The sources as they are now, less what is surely new in them.
fn guess_base(ours: &MapSpec, theirs: &MapSpec) -> MapSpec {
    let mut base = MapSpec { size: ours.size, wrap: ours.wrap && theirs.wrap, ..theirs.clone() };
    base.provinces.retain(|province| ours.shapes.contains_key(&province.id));
    // Version 1 had none of these.
    (base.geography, base.terrain, base.paths, base.places) = Default::default();
    if ours.history.is_empty() {
        (base.history, base.timeline) = Default::default();
    }
    base
}

/// The places in `ours` of the countries that have left the sources, were not edited, and are named nowhere.
fn unused_countries([base, ours, theirs]: [&MapSpec; 3]) -> Vec<usize> {
    let holders = ours.provinces.iter().flat_map(|province| [&province.owner, &province.occupier]);
    let lieges = ours.countries.iter().map(|country| &country.liege);
    let lieges = lieges.chain(ours.country_history.iter().filter_map(|change| change.liege.as_ref()));
    let named = holders.chain(ours.history.iter().map(|change| &change.to)).chain(lieges).flatten();
    let changed = ours.country_history.iter().map(|change| &change.country);
    let related = ours.relations.iter().flat_map(|relation| &relation.countries);
    let needed: HashSet<&String> =
        named.chain(changed).chain(related).chain(theirs.countries.iter().map(|country| &country.id)).collect();
    let imported: HashMap<_, _> = base.countries.iter().map(|country| (&country.id, country)).collect();
    let is_unused =
        |country: &CountrySpec| !needed.contains(&country.id) && imported.get(&country.id) == Some(&country);
    (0..ours.countries.len()).filter(|&index| is_unused(&ours.countries[index])).collect()
}

/// The start of a value that is too long for a note, as a river's points are.
fn abbreviated(value: &str) -> String {
    value.char_indices().nth(120).map_or(value.into(), |(end, _)| format!("{}...", &value[..end]))
}

struct Pass {
    is_guess: bool,
    /// Whether this is the pass that removes, and not the one that adds and replaces.
    removes: bool,
    has_removals: bool,
    conflicts: Vec<String>,
}

impl Pass {
    fn splice(&mut self, specs: [&MapSpec; 3], text: &mut Splicer<'_>) -> Result<()> {
        for (field, value) in self.changes("the map", specs.map(MapSpec::settings)) {
            text.set_setting(field, value.or_else(|| Some("None".into())));
        }
        self.list("countries", specs.map(|spec| &spec.countries[..]), |it| &it.id, CountrySpec::fields, text);
        self.list("provinces", specs.map(|spec| &spec.provinces[..]), |it| &it.id, ProvinceSpec::fields, text);
        self.history(specs, text);
        self.lists(specs, text);
        self.scenery(specs, text);
        Ok(())
    }

    fn remove(&mut self, path: &[Step], text: &mut Splicer<'_>) {
        self.has_removals = true;
        if self.removes {
            text.remove(path);
        }
    }

    /// Merges a list whose entries have ids. One that was deleted by hand stays so.
    fn list<T: Display + PartialEq + Default>(
        &mut self,
        list: &'static str,
        [base, ours, theirs]: [&[T]; 3],
        id: fn(&T) -> &String,
        fields: fn(&T) -> Fields,
        text: &mut Splicer<'_>,
    ) {
        let [in_base, in_ours] =
            [base, ours].map(|entries| entries.iter().map(id).zip(0..).collect::<HashMap<_, usize>>());
        let (blank, mut added) = (T::default(), Vec::new());
        for new in theirs {
            match (in_base.get(id(new)).map(|&index| &base[index]), in_ours.get(id(new))) {
                (None, None) => added.push(new),
                (Some(old), _) if old == new && !self.is_guess => {}
                (Some(old), None) => self.conflicts.extend(
                    (old != new).then(|| format!("`{}` has changed in the source, but stays deleted", id(new))),
                ),
                (old, Some(&index)) => {
                    let states = [old.unwrap_or(&blank), &ours[index], new].map(fields);
                    self.merge_entry(&format!("`{}`", id(new)), list, index, states, text);
                }
            }
        }
        text.push_all(list, None, added.into_iter());
    }

    /// Changes the entry at `index` of `list`, from its three `states`.
    fn merge_entry(
        &mut self,
        subject: &str,
        list: &'static str,
        index: usize,
        states: [Fields; 3],
        text: &mut Splicer<'_>,
    ) {
        for (field, value) in self.changes(subject, states) {
            self.has_removals |= value.is_none();
            if value.is_none() == self.removes {
                text.set(path![list, index], field, value);
            }
        }
    }

    /// The fields of `subject` that are to change, with their new values.
    fn changes(&mut self, subject: &str, [base, ours, theirs]: [Fields; 3]) -> Fields {
        let mut changes = Fields::new();
        for (((field, base), (_, ours)), (_, theirs)) in base.into_iter().zip(ours).zip(theirs) {
            let values = [&base, &ours, &theirs].map(Option::as_deref);
            let merged = if values.iter().flatten().all(|value| value.starts_with('{')) {
                self.table(subject, values)
            } else {
                self.value(subject, field, values).map(String::from)
            };
            changes.extend((values[1] != merged.as_deref() && base != theirs).then_some((field, merged)));
        }
        changes
    }

    /// Merges `{name: value, ...}` name by name.
    fn table(&mut self, subject: &str, tables: [Option<&str>; 3]) -> Option<String> {
        let tables = tables.map(|table| {
            let text = table.unwrap_or_default();
            spans::entries(text, &(0..text.len()))
                .map(|entry| (&text[entry.key], &text[entry.value]))
                .collect::<BTreeMap<_, _>>()
        });
        let names: BTreeSet<&str> = tables.iter().flat_map(BTreeMap::keys).copied().collect();
        let merged = names.into_iter().filter_map(|name| {
            let value = self.value(subject, name, tables.each_ref().map(|table| table.get(name).copied()))?;
            Some(format!("{name}: {value}"))
        });
        Some(Vec::from_iter(merged).join(", ")).filter(|all| !all.is_empty()).map(|all| format!("{{{all}}}"))
    }

    fn value<'a>(&mut self, subject: &str, field: &str, [base, ours, theirs]: [Option<&'a str>; 3]) -> Option<&'a str> {
        if ours == base {
            return theirs;
        }
        if ours != theirs && (base != theirs || (self.is_guess && theirs.is_some())) {
            let [ours, theirs] = [ours, theirs].map(|value| abbreviated(value.unwrap_or("none")));
            self.conflicts
                .push(format!("{subject} keeps the edited {field} {ours}, though the source now has {theirs}"));
        }
        ours
    }
}
