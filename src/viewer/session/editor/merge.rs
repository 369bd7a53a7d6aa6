//! Makes unsaved edits again on a version from disk, and finds the values that both have changed.

use std::collections::{BTreeMap, HashSet};

use marchland::{
    MapSpec,
    edit::{Document, Edit},
};

/// Values of a map as text, each by what a person would call it.
type Values = BTreeMap<String, String>;

/// An edit, and the values that it replaced.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Record {
    pub edit: Edit,
    replaced: Values,
}

impl Record {
    /// Records `edit`, which is about to be made to `spec`.
    pub fn new(edit: Edit, spec: &MapSpec) -> Self {
        Self { replaced: values(&edit, spec), edit }
    }
}

/// A version from disk with the unsaved edits on top.
pub struct Merge {
    pub document: Document,
    pub records: Vec<Record>,
    /// What was changed on disk, and is lost under the edits.
    pub clashes: Vec<String>,
}

/// Gives nothing if an edit no longer fits `theirs`.
pub fn merge(theirs: &Document, records: &[Record]) -> Option<Merge> {
    let mut merge = Merge { document: theirs.clone(), records: Vec::new(), clashes: Vec::new() };
    for old in records {
        let new = Record::new(old.edit.clone(), merge.document.spec());
        merge.document = merge.document.apply(&new.edit).ok()?;
        let after = values(&new.edit, merge.document.spec());
        let lost = new.replaced.iter().filter(|&(what, value)| {
            let is_theirs = old.replaced.get(what) != Some(value);
            is_theirs && after.get(what) != Some(value)
        });
        merge.clashes.extend(lost.map(|(what, _)| what.clone()));
        merge.records.push(new);
    }
    Some(merge)
}

/// What `edit` sets or removes unseen. The other edits only add, or name the old value and so fail if it has changed.
fn values(edit: &Edit, spec: &MapSpec) -> Values {
    let province = |id: &str| spec.provinces.iter().find(|province| province.id == id);
    let country = |id: &str| spec.countries.iter().find(|country| country.id == id);
    let value = |what: &str, id: &str, value: &dyn std::fmt::Debug| (format!("{what} `{id}`"), format!("{value:?}"));
    match edit {
        Edit::SetOwner { provinces, .. } => {
            let painted: HashSet<_> = provinces.iter().collect();
            let painted = spec.provinces.iter().filter(|province| painted.contains(&province.id));
            painted.map(|province| value("the owner of", &province.id, &province.owner)).collect()
        }
        Edit::NameProvince { id, .. } => [value("the name of", id, &province(id).map(|found| &found.name))].into(),
        Edit::SetKind { id, .. } => [value("the kind of", id, &province(id).map(|found| found.kind))].into(),
        Edit::NameCountry { id, .. } => [value("the name of", id, &country(id).map(|found| &found.name))].into(),
        Edit::SetColor { id, .. } => [value("the colour of", id, &country(id).map(|found| &found.color))].into(),
        Edit::SetOccupier { id, .. } => {
            [value("the occupier of", id, &province(id).map(|found| &found.occupier))].into()
        }
        Edit::SetRegion { id, .. } => [value("the region of", id, &province(id).map(|found| &found.region))].into(),
        Edit::SetAttribute { id, name, .. } => {
            [value(&format!("the `{name}` of"), id, &province(id).map(|found| found.attributes.get(name)))].into()
        }
        Edit::SetLiege { id, .. } => [value("the liege of", id, &country(id).map(|found| &found.liege))].into(),
        Edit::SetSize { .. } => [value("the map's", "size", &(spec.size, spec.wrap))].into(),
        Edit::SetWarp(_) => [value("the map's", "warp", &spec.warp)].into(),
        Edit::SetTimeline(_) => [value("the map's", "timeline", &spec.timeline)].into(),
        Edit::Together(edits) => edits.iter().flat_map(|edit| values(edit, spec)).collect(),
        Edit::Merge { others, .. } => {
            others.iter().flat_map(|id| values(&Edit::RemoveProvince(id.clone()), spec)).collect()
        }
        Edit::RemoveProvince(id) => {
            let changes = spec.history.iter().filter(|change| change.provinces.contains(id));
            let history: Vec<_> = changes.map(|change| (change.at, change.duration, &change.to)).collect();
            let shores = spec.crossings.iter().filter(|pair| pair.contains(id)).flatten().filter(|&shore| shore != id);
            let crossings = shores.map(|shore| value("the crossing to", shore, id));
            crossings.chain([value("the province", id, &province(id)), value("the history of", id, &history)]).collect()
        }
        Edit::RemoveCountry(id) => {
            let is_it = |other: &Option<String>| other.as_ref() == Some(id);
            let land = spec.provinces.iter().flat_map(|province| {
                let roles = [("the owner of", &province.owner), ("the occupier of", &province.occupier)];
                roles.into_iter().filter(|role| is_it(role.1)).map(|(what, _)| value(what, &province.id, id))
            });
            let conquests: Vec<_> = spec.history.iter().filter(|change| is_it(&change.to)).collect();
            let relations: Vec<_> = spec.relations.iter().filter(|relation| relation.countries.contains(id)).collect();
            let own = [
                value("the country", id, &country(id)),
                value("the conquests of", id, &conquests),
                value("the relations of", id, &relations),
            ];
            let vassals = spec.countries.iter().filter(|vassal| is_it(&vassal.liege));
            let vassals = vassals.map(|vassal| value("the liege of", &vassal.id, id));
            let changes = spec.country_history.iter();
            let changes: Vec<_> =
                changes.filter(|change| change.country == *id || change.liege.iter().any(is_it)).collect();
            let history = (!changes.is_empty()).then(|| value("the history of", id, &changes));
            land.chain(own).chain(vassals).chain(history).collect()
        }
        _ => Values::new(),
    }
}
