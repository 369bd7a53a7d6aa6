//! Victoria 3: provinces go by their colours, a state may be split among countries, and nothing has a date.

use std::collections::{HashMap, HashSet};

use crate::{
    Kind, Result,
    import::mods::{
        calendar::ALWAYS,
        files::Files,
        ground::Settings,
        script::Node,
        world::{World, tag},
    },
};

/// The game's own pacts that make a subject. A mod defines more.
const PACTS: [&str; 9] = [
    "puppet",
    "vassal",
    "protectorate",
    "dominion",
    "colony",
    "tributary",
    "personal_union",
    "chartered_company",
    "crown_land",
];
const HUBS: [&str; 5] = ["wood", "mine", "farm", "port", "city"];

pub(super) fn read(files: &mut Files<'_, '_>, settings: &Settings, world: &mut World<'_>) -> Result<()> {
    for block in files.scripts("common/country_definitions")?.walk().filter(|node| node.get("color").is_some()) {
        let Some(tag) = tag(&block.key) else { continue };
        world.country(&tag);
        world.paint(&tag, block);
    }

    let mut states = HashMap::new();
    for (file, script) in files.each_script("map_data/state_regions")? {
        for state in script.walk().filter(|node| node.get("provinces").is_some()) {
            let is_sea = file.key.ends_with("seas.txt") && state.get("subsistence_building").is_none();
            states.insert(state.name().to_owned(), read_state(state, is_sea, world));
        }
    }
    // With no list of lakes, they are what no state has.
    if settings.script.children.is_empty() && !states.is_empty() {
        let stateless =
            world.provinces.values_mut().filter(|it| it.spec.region.is_none() && it.spec.kind == Kind::Land);
        stateless.for_each(|province| province.spec.kind = Kind::Lake);
    }
    for region in files.scripts("common/strategic_regions")?.walk() {
        let listed = region.get("states").into_iter().flat_map(Node::items);
        let keys = Vec::from_iter(listed.filter_map(|item| states.get(&item.word)).flatten().copied());
        if !keys.is_empty() {
            world.group_by_key(&keys, &["strategic_region"], region.name());
        }
    }

    let (history, mut state) = (files.scripts("common/history/states")?, None);
    for node in history.walk() {
        if node.key.starts_with("s:") {
            state = states.get(node.name());
        } else if let Some(country) = node.get("country").filter(|_| node.is("create_state")) {
            let lists = Vec::from_iter(node.children.iter().filter(|list| list.is("owned_provinces")));
            let mut keys = Vec::from_iter(lists.iter().flat_map(|list| world.listed(Some(list))));
            // With no list, it gets all that is left of the state.
            let left = state.into_iter().flatten().filter(|key| world.provinces[key].owners.0.is_empty());
            keys.extend(left.filter(|_| lists.is_empty()));
            let owner = world.owner(country);
            world.give(&keys, ALWAYS, owner.as_deref());
        }
    }
    read_subjects(files, world)
}

fn read_state(state: &Node, is_sea: bool, world: &mut World<'_>) -> Vec<u32> {
    let keys = world.listed(state.get("provinces"));
    world.group_by_key(&keys, &["state", "region"], state.name());
    world.set_kind(&world.listed(state.get("impassable")), Kind::Impassable);
    if is_sea {
        world.set_kind(&keys, Kind::Sea);
    }
    for hub in HUBS {
        let Some(name) = world.names.get(&format!("HUB_NAME_{}_{hub}", state.name())) else { continue };
        let key = state.get(hub).filter(|hub| !hub.word.is_empty()).and_then(|hub| world.find(&hub.word, hub.at));
        world.edit(key.as_slice(), |province| province.spec.name = Some(name.clone()));
    }
    keys
}

fn read_subjects(files: &mut Files<'_, '_>, world: &mut World<'_>) -> Result<()> {
    let (types, actions) = (files.scripts("common/subject_types")?, files.scripts("common/diplomatic_actions")?);
    let subjecting =
        actions.children.iter().filter(|it| it.get("pact").is_some_and(|it| it.get("subject_type").is_some()));
    let defined = types.find_all("diplomatic_action").map(|node| &*node.word).chain(subjecting.map(Node::name));
    let (pacts, mut liege): (HashSet<&str>, _) = (defined.chain(PACTS).collect(), None);
    for node in files.scripts("common/history/diplomacy")?.walk() {
        if node.key.starts_with("c:") {
            liege = tag(&node.key);
        } else if node.is("create_diplomatic_pact") && node.word_of("type").is_some_and(|kind| pacts.contains(kind)) {
            let vassal = node.word_of("country").and_then(tag);
            vassal.into_iter().for_each(|vassal| world.swear(&vassal, ALWAYS, liege.clone(), node.at));
        }
    }
    Ok(())
}
