//! Finds the provinces and the countries of an import again in a map where they were renamed, merged or deleted.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::MapSpec;

/// Gives `base` and `theirs` the ids of `ours`. It returns a note for each changed province that `ours` has no more.
pub(super) fn follow(base: &mut MapSpec, ours: &MapSpec, theirs: &mut MapSpec) -> Vec<String> {
    let ids = province_ids(base, ours, theirs);
    let old: HashMap<_, _> = base.provinces.iter().map(|province| (&province.id, province)).collect();
    let lost = theirs
        .provinces
        .iter()
        .filter(|new| !ids.contains_key(&new.id) && old.get(&new.id).is_some_and(|old| old != new));
    let notes =
        lost.map(|new| format!("`{}` has changed in the source, but stays deleted or merged", new.id)).collect();
    for spec in [&mut *base, &mut *theirs] {
        let rename = |id: &mut String| ids.get(id).map(|own| id.clone_from(own)).is_some();
        spec.provinces.retain_mut(|province| rename(&mut province.id));
        spec.history.iter_mut().for_each(|change| change.provinces.retain_mut(rename));
        spec.crossings.retain_mut(|pair| pair.iter_mut().all(rename));
    }

    let ids = country_ids(base, ours, theirs);
    for spec in [&mut *base, &mut *theirs] {
        let holders = spec.provinces.iter_mut().flat_map(|province| [&mut province.owner, &mut province.occupier]);
        let named = holders.chain(spec.history.iter_mut().map(|change| &mut change.to)).flatten();
        let listed = spec.countries.iter_mut().flat_map(|country| country.liege.iter_mut().chain([&mut country.id]));
        let changed =
            spec.country_history.iter_mut().flat_map(|it| it.liege.iter_mut().flatten().chain([&mut it.country]));
        for id in named.chain(listed).chain(changed) {
            ids.get(id).into_iter().for_each(|own| id.clone_from(own));
        }
    }

    // A deleted country comes back if the sources give it something new.
    let (known, listed): (HashSet<_>, HashSet<_>) =
        (holdings(base).collect(), ours.countries.iter().map(|c| &c.id).collect());
    let new = holdings(theirs).filter(|holding| !listed.contains(holding.0) && !known.contains(holding));
    let revived: HashSet<String> = new.map(|holding| holding.0.clone()).collect();
    base.countries.retain(|country| !revived.contains(&country.id));
    notes
}

/// Each country that is named, with the province, the field, and the bits of any time and duration.
fn holdings(spec: &MapSpec) -> impl Iterator<Item = (&String, &String, &str, [u64; 2])> {
    let first = spec.provinces.iter().flat_map(|province| {
        let fields = [("owner", &province.owner), ("occupier", &province.occupier)];
        fields.into_iter().filter_map(|(field, country)| Some((country.as_ref()?, &province.id, field, [0; 2])))
    });
    first.chain(spec.history.iter().flat_map(|change| {
        let times = [change.at, change.duration].map(f64::to_bits);
        change.provinces.iter().filter_map(move |id| Some((change.to.as_ref()?, id, "to", times)))
    }))
}

/// The id in `ours` of each imported province that is still one, and a free id for each that is new. An imported
/// province's id is the name of its shape. Of the shapes of a merged province, its namesake or else its first speaks.
fn province_ids(base: &MapSpec, ours: &MapSpec, theirs: &MapSpec) -> HashMap<String, String> {
    let old: HashSet<&String> = base.provinces.iter().map(|province| &province.id).collect();
    let claimed: HashSet<&String> = ours.provinces.iter().flat_map(|province| &province.shapes).collect();
    let mut ids = HashMap::new();
    for province in &ours.provinces {
        let (id, shapes) = (&province.id, &province.shapes);
        let is_redrawn = shapes.is_empty() && old.contains(id) && !claimed.contains(id);
        let shape = if is_redrawn || shapes.contains(id) { Some(id) } else { shapes.first() };
        ids.extend(shape.map(|shape| (shape.clone(), id.clone())));
    }
    let mut taken: HashSet<String> = ours.provinces.iter().map(|province| province.id.clone()).collect();
    for id in
        theirs.provinces.iter().map(|province| &province.id).filter(|id| !old.contains(id) && !claimed.contains(id))
    {
        let mut names = std::iter::successors(Some(id.clone()), |id| Some(format!("{id}+")));
        ids.extend(names.find(|name| taken.insert(name.clone())).map(|free| (id.clone(), free)));
    }
    ids
}

/// The new id of each renamed country: one that was not imported, and has most of the land of one that is gone.
fn country_ids(base: &MapSpec, ours: &MapSpec, theirs: &MapSpec) -> HashMap<String, String> {
    let [old, own, new] =
        [base, ours, theirs].map(|spec| HashSet::<_>::from_iter(spec.countries.iter().map(|c| &c.id)));
    let holders: HashMap<_, _> =
        holdings(ours).map(|(country, id, field, times)| ((id, field, times), country)).collect();
    let (mut held, mut heirs) = (HashMap::<_, usize>::new(), BTreeMap::<_, usize>::new());
    for (country, id, field, times) in holdings(base).filter(|holding| !own.contains(holding.0)) {
        *held.entry(country).or_default() += 1;
        let heir = holders.get(&(id, field, times)).filter(|heir| !old.contains(**heir) && !new.contains(**heir));
        heir.into_iter().for_each(|&heir| *heirs.entry((country, heir)).or_default() += 1);
    }
    let mut taken = HashSet::new();
    let renamed = heirs.into_iter().filter(|((country, heir), count)| 2 * count > held[country] && taken.insert(*heir));
    renamed.map(|((country, heir), _)| (country.clone(), heir.clone())).collect()
}
