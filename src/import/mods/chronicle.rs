//! A world as a map: how it stands at the start, and each change after that.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::{
    calendar::ALWAYS,
    world::{Country, Province, World},
};
use crate::{
    CountryChangeSpec, CountrySpec, MapSpec, ProvinceSpec,
    import::changes::{Changes, front_years, timeline},
};

/// The map has the provinces with ground, in the order of their keys, and no shapes yet. With no date at all, it starts
/// at `usual_start`.
pub(super) fn write(world: &World<'_>, usual_start: f64) -> MapSpec {
    let grounded = || world.provinces.values().filter(|province| !province.patches.is_empty());
    let owned = || grounded().filter(|province| !province.spec.kind.is_water());
    let deeds = || owned().flat_map(|province| &province.owners.0).filter(|deed| deed.1.is_some());
    let first = owned().flat_map(|province| province.owners.times()).filter(|time| time.is_finite()).reduce(f64::min);
    let bookmark = world.calendar.starts.first().copied();
    // With no bookmark, the first date is a change like any other, unless nobody has land before it.
    let settled = bookmark.or(first.filter(|_| deeds().all(|deed| deed.0 > ALWAYS))).unwrap_or(ALWAYS);

    let (mut spec, mut changes) = (MapSpec::default(), Changes::default());
    for Province { spec: province, owners, .. } in grounded() {
        let owners = if province.kind.is_water() { vec![(ALWAYS, None)] } else { owners.changes(settled) };
        spec.provinces.push(ProvinceSpec { owner: owners[0].1.clone(), ..province.clone() });
        for (place, (at, to)) in owners.iter().enumerate().skip(1) {
            let ends = world.calendar.starts.iter().find(|&start| start >= at).into_iter();
            let gap =
                ends.chain(owners.get(place + 1).map(|next| &next.0)).fold(f64::MAX, |gap, end| gap.min(end - at));
            changes.add(&province.id, *at, to, (front_years(gap) * 1e4).floor() / 1e4);
        }
    }
    spec.history.extend(changes.specs());
    spec.history.sort_by(|a, b| a.at.total_cmp(&b.at));
    write_countries(world, settled, &mut spec);

    let id = |key: u32| world.provinces.get(&key).filter(|it| !it.patches.is_empty()).map(|it| it.spec.id.clone());
    spec.crossings = world.crossings.iter().filter_map(|&[a, b]| Some([id(a)?, id(b)?])).collect();
    let times = || spec.history.iter().map(|change| change.at).chain(spec.country_history.iter().map(|it| it.at));
    let start = Some(settled).filter(|time| time.is_finite()).or(times().reduce(f64::min)).unwrap_or(usual_start);
    spec.timeline = timeline(start, times().fold(start, f64::max));
    spec
}

/// Those that ever hold land, and their lieges.
fn write_countries(world: &World<'_>, settled: f64, spec: &mut MapSpec) {
    let holders = spec.provinces.iter().map(|it| &it.owner).chain(spec.history.iter().map(|change| &change.to));
    let mut pending = Vec::from_iter(BTreeSet::from_iter(holders.flatten()).into_iter().cloned());
    let (unknown, mut lieges) = (Country::default(), BTreeMap::new());
    let country = |id: &str| world.countries.get(id).unwrap_or(&unknown);
    while let Some(id) = pending.pop() {
        lieges.entry(id).or_insert_with_key(|id| {
            let oaths = country(id).lieges.changes(settled);
            pending.extend(oaths.iter().filter_map(|oath| oath.1.clone()));
            oaths
        });
    }
    break_circles(&mut lieges, |id, time| {
        let at = country(id).oaths.at(time.max(settled)).copied().unwrap_or_default();
        world.slips.add(at, format_args!("{id} would be its own liege, so it has none"));
    });

    for (id, lieges) in lieges {
        let [names, colors] = [&country(&id).names, &country(&id).colors].map(|series| series.changes(settled));
        let mut times = Vec::from_iter([&lieges, &names, &colors].iter().flat_map(|it| &it[1..]).map(|it| it.0));
        times.sort_by(f64::total_cmp);
        times.dedup();
        for at in times {
            let [liege, name, color] = [&lieges, &names, &colors].map(|changes| {
                changes.binary_search_by(|change| change.0.total_cmp(&at)).ok().map(|place| changes[place].1.clone())
            });
            let (country, name, color) = (id.clone(), name.flatten(), color.flatten());
            spec.country_history.push(CountryChangeSpec { at, country, liege, name, color });
        }
        let name = names[0].1.clone().or_else(|| world.names.get(&id)).unwrap_or_else(|| id.clone());
        spec.countries.push(CountrySpec {
            id,
            name: Some(name),
            color: colors[0].1.clone(),
            liege: lieges[0].1.clone(),
        });
    }
    spec.country_history.sort_by(|a, b| a.at.total_cmp(&b.at));
}

/// Takes back each oath that would close a circle.
fn break_circles(lieges: &mut BTreeMap<String, Vec<(f64, Option<String>)>>, report: impl Fn(&str, f64)) {
    let mut oaths = Vec::from_iter(lieges.iter_mut().flat_map(|(id, own)| own.iter_mut().map(move |oath| (id, oath))));
    oaths.sort_by(|a, b| a.1.0.total_cmp(&b.1.0));
    let mut standing = HashMap::<&String, String>::new();
    for day in oaths.chunk_by_mut(|a, b| a.1.0 == b.1.0) {
        day.iter().for_each(|(vassal, _)| drop(standing.remove(vassal)));
        for (vassal, (time, liege)) in day {
            if std::iter::successors(liege.as_ref(), |lord| standing.get(lord)).any(|lord| lord == *vassal) {
                report(vassal, *time);
                *liege = None;
            }
            standing.extend(liege.clone().map(|liege| (*vassal, liege)));
        }
    }
}
