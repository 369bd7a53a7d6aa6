//! Hearts of Iron IV: states own the history, and a country's name follows its government.

use std::collections::{BTreeMap, HashMap};

use super::tags;
use crate::{
    Kind, Result,
    import::mods::{
        calendar::{ALWAYS, dated},
        files::Files,
        ground::Settings,
        script::Node,
        series::Series,
        text::leading_number,
        world::{World, tag},
    },
};

/// The provinces of each state, by its number.
type States = HashMap<u32, Vec<u32>>;

pub(super) fn read(files: &mut Files<'_, '_>, _: &Settings, world: &mut World<'_>) -> Result<()> {
    tags::read(&files.scripts("common/country_tags")?, files, world);
    for block in files.script("common/countries/colors.txt").walk().filter(|node| node.get("color").is_some()) {
        tag(&block.key).into_iter().for_each(|tag| world.paint(&tag, block));
    }
    for (key, province) in &mut world.provinces {
        province.spec.name = world.names.get(&format!("VICTORY_POINTS_{key}"));
    }

    let (scripts, mut blocks) = (files.each_script("history/states")?, BTreeMap::new());
    for (_, script) in &scripts {
        let states = Vec::from_iter(script.find_all("state").filter(|state| !state.children.is_empty()));
        // After a brace too many, the rest of a state stands outside it.
        for state in if states.len() == 1 { vec![script] } else { states } {
            let Some(id) = state.find_all("id").next().and_then(|id| leading_number(&id.word)) else {
                world.slips.add(state.at, "a state has no `id`, and is left out");
                continue;
            };
            if blocks.insert(id, state).is_some() {
                world.slips.add(state.at, format_args!("another file has the state {id} too, and this one counts"));
            }
        }
    }
    let states: States = blocks.into_iter().map(|(id, block)| (id, read_state(id, block, world))).collect();

    let cosmetics = files.script("common/countries/cosmetic.txt");
    for (file, script) in files.each_script("history/countries")? {
        let Some(tag) = file.stem().split([' ', '-', '_']).next().and_then(tag) else { continue };
        read_country(&tag, &script, (&states, &cosmetics), world);
    }
    Ok(())
}

/// What depends on an expansion alone is taken as if the player had it.
fn is_inner(node: &Node) -> bool {
    let needs_expansion = |limit: &Node| limit.children.iter().all(|condition| condition.is("has_dlc"));
    node.is("state") || node.is("history") || (node.is("if") && node.get("limit").is_some_and(needs_expansion))
}

/// A bare number is a state or a province here, and no year.
fn history<'a>(block: &'a Node, world: &World<'_>) -> Vec<(f64, &'a Node)> {
    dated(block, |node| is_inner(node) || node.key.parse::<u32>().is_ok(), world.slips)
}

fn read_state(id: u32, block: &Node, world: &mut World<'_>) -> Vec<u32> {
    let keys = world.listed(block.find_all("provinces").next());
    let key = block.find_all("name").next().map_or_else(|| format!("STATE_{id}"), |name| name.word.clone());
    let name = world.names.get(&key).or(key.contains(' ').then(|| key.clone()));
    let name = name.unwrap_or_else(|| world.names.or_made_up(&key));
    for attribute in ["state", "region"] {
        world.group(&keys, attribute, &id.to_string(), name.clone());
    }
    for (time, node) in history(block, world) {
        if node.is("owner") || node.is("transfer_state_to") {
            let owner = world.owner(node);
            world.give(&keys, time, owner.as_deref());
        } else if node.is("impassable") && node.word == "yes" {
            world.set_kind(&keys, Kind::Impassable);
        } else if node.word_of("transfer_state") == Some("PREV") && world.countries.contains_key(&node.key) {
            world.give(&keys, time, Some(&node.key));
        }
    }
    keys
}

fn read_country(own: &str, script: &Node, (states, cosmetics): (&States, &Node), world: &mut World<'_>) {
    let (mut parties, mut guises) = (Series::default(), Series::default());
    for (time, node) in history(script, world) {
        let target = || tag(node.word_of("target").unwrap_or(&node.word));
        match &*node.key.to_lowercase() {
            "set_politics" => parties.0.extend(node.word_of("ruling_party").map(|party| (time, party))),
            "set_cosmetic_tag" => guises.set(time, &*node.word),
            "drop_cosmetic_tag" => guises.set(time, own),
            "transfer_state" => {
                let keys = leading_number(&node.word).and_then(|id| states.get(&id));
                keys.into_iter().for_each(|keys| world.give(keys, time, Some(own)));
            }
            key @ ("puppet" | "set_autonomy" | "end_puppet") => {
                let level = node.word_of("autonomous_state").or(node.word_of("autonomy_state"));
                let liege = (key != "end_puppet" && level != Some("autonomy_free")).then(|| own.to_owned());
                target().into_iter().for_each(|vassal| world.swear(&vassal, time, liege.clone(), node.at));
            }
            _ => {}
        }
    }
    let [name, color] =
        [&world.country(own).names.clone(), &world.country(own).colors].map(|it| it.at(ALWAYS).cloned());
    for time in parties.times().chain(guises.times()) {
        let (party, guise) = (parties.at(time).copied().unwrap_or_default(), guises.at(time).copied().unwrap_or(own));
        let keys = [format!("{guise}_{party}"), guise.into(), format!("{own}_{party}"), own.into()];
        let name = keys.iter().find_map(|key| world.names.get(key)).or(name.clone().flatten());
        let dress = keys.iter().find_map(|key| world.palette.color_of(cosmetics.get(key)?, world.slips));
        let country = world.country(own);
        country.names.set(time, name);
        country.colors.set(time, dress.or(color.clone().flatten()));
    }
}
