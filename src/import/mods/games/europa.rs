//! Europa Universalis IV and Victoria 2: a file of history for each province, and pacts with dates.

use std::collections::{BTreeMap, HashMap};

use super::tags;
use crate::{
    Kind, Result,
    import::mods::{
        calendar::{ALWAYS, date, dated},
        files::Files,
        ground::Settings,
        script::Node,
        series::Series,
        text::leading_number,
        world::{World, tag},
    },
};

const ATTRIBUTES: [&str; 3] = ["culture", "religion", "trade_goods"];
const PACTS: [&str; 6] = ["vassal", "march", "union", "dependency", "protectorate", "substate"];

pub(super) fn read_europa(files: &mut Files<'_, '_>, settings: &Settings, world: &mut World<'_>) -> Result<()> {
    tags::read(&files.scripts("common/country_tags")?, files, world);
    let wastes = world.listed(settings.script(files, "climate").find_all("impassable").last());
    world.set_kind(&wastes, Kind::Impassable);

    // Regions list areas, and superregions regions.
    let mut members = HashMap::<String, Vec<u32>>::new();
    for attribute in ["area", "region", "superregion"] {
        for block in settings.script(files, attribute).walk().filter(|node| !node.key.is_empty() && !node.is("color")) {
            let list = block.get("areas").unwrap_or(block);
            let keys = match attribute {
                "area" => world.listed(Some(list)),
                _ => list.items().filter_map(|item| members.get(&item.word)).flatten().copied().collect(),
            };
            if !keys.is_empty() && !block.is("areas") {
                world.group_by_key(&keys, &[attribute], &block.key);
                members.entry(block.key.clone()).or_insert(keys);
            }
        }
    }
    read_shared(files, settings, world)
}

pub(super) fn read_victoria(files: &mut Files<'_, '_>, settings: &Settings, world: &mut World<'_>) -> Result<()> {
    tags::read(&files.script("common/countries.txt"), files, world);
    for state in settings.script(files, "region").walk() {
        // A later list of the same provinces is only a set for scripts to name.
        let mut keys = world.listed(Some(state));
        keys.retain(|key| world.provinces[key].spec.region.is_none());
        if !keys.is_empty() {
            world.group_by_key(&keys, &["state", "region"], &state.key);
        }
    }
    read_shared(files, settings, world)
}

fn read_shared(files: &mut Files<'_, '_>, settings: &Settings, world: &mut World<'_>) -> Result<()> {
    for block in settings.script(files, "continent").children.iter().filter(|it| !it.is("island_check_provinces")) {
        let keys = world.listed(block.get("provinces").or(Some(block)));
        if !block.is("new_world") {
            world.group_by_key(&keys, &["continent"], &block.key);
        }
    }
    for (key, province) in &mut world.provinces {
        province.spec.name = world.names.get(&format!("PROV{key}")).or(province.spec.name.take());
    }
    for (file, script) in files.each_script("history/provinces")? {
        match leading_number(&file.stem()) {
            _ if script.children.is_empty() => {}
            Some(number) => read_province(number, &file.stem(), &script, world),
            None => world.slips.add(script.at, "its name does not begin with a province's number, so it is left out"),
        }
    }
    read_pacts(&files.scripts("history/diplomacy")?, world);
    Ok(())
}

fn read_province(number: u32, stem: &str, script: &Node, world: &mut World<'_>) {
    let Some(key) = world.find(&number.to_string(), script.at) else { return };
    let name = stem.trim_start_matches(|c: char| c.is_ascii_digit() || " -–_".contains(c)).trim();
    world.edit(&[key], |it| it.spec.name = it.spec.name.take().or((!name.is_empty()).then(|| name.into())));
    let entries = dated(script, |_| false, world.slips);
    for &(time, node) in entries.iter().filter(|(_, node)| node.is("owner")) {
        let owner = world.owner(node);
        world.give(&[key], time, owner.as_deref());
    }
    for attribute in ATTRIBUTES {
        let values = Series(entries.iter().copied().filter(|(_, node)| node.is(attribute)).collect());
        if let Some(node) = values.at(world.calendar.start()) {
            world.group_by_key(&[key], &[attribute], &node.word.to_lowercase());
        }
    }
}

/// A tributary rules itself. Where pacts overlap, the one that began last holds.
fn read_pacts(script: &Node, world: &mut World<'_>) {
    let mut pacts = BTreeMap::<String, Vec<_>>::new();
    for pact in script.walk().filter(|node| PACTS.iter().any(|kind| node.is(kind))) {
        let [Some(liege), Some(vassal)] = ["first", "second"].map(|key| pact.word_of(key).and_then(tag)) else {
            continue;
        };
        let [from, until] = ["start_date", "end_date"].map(|key| pact.word_of(key).and_then(date));
        let until = until.filter(|&until| until < world.calendar.end).unwrap_or(f64::INFINITY);
        if !pact.word_of("subject_type").is_some_and(|kind| kind.contains("tributary")) {
            pacts.entry(vassal).or_default().push((from.unwrap_or(ALWAYS), until, liege, pact.at));
        }
    }
    for (vassal, pacts) in pacts {
        for (time, at) in pacts.iter().flat_map(|pact| [(pact.0, pact.3), (pact.1, pact.3)]) {
            let holding = pacts.iter().filter(|pact| (pact.0..pact.1).contains(&time));
            let latest = holding.max_by(|a, b| a.0.total_cmp(&b.0));
            if time < f64::INFINITY {
                world.swear(&vassal, time, latest.map(|pact| pact.2.clone()), latest.map_or(at, |pact| pact.3));
            }
        }
    }
}
