//! Crusader Kings III: the tree of titles, and their histories.

use std::collections::{BTreeMap, HashMap};

use super::titles::{self, COUNTY, Event, Title};
use crate::{
    Kind, Result,
    import::mods::{
        calendar::{ALWAYS, date_of_block},
        files::Files,
        ground::Settings,
        script::Node,
        series::Series,
        world::{Province, World},
    },
};

/// The letter that the keys of each tier begin with, and its attribute.
const TIERS: [(char, &str); 6] =
    [('b', "barony"), ('c', "county"), ('d', "duchy"), ('k', "kingdom"), ('e', "empire"), ('h', "hegemony")];

fn tier(key: &str) -> Option<usize> {
    let letter = key.chars().next().filter(|_| key.get(1..2) == Some("_"))?.to_ascii_lowercase();
    TIERS.iter().position(|tier| tier.0 == letter)
}

#[derive(Default)]
struct Tree {
    titles: Vec<Title>,
    /// By key, in lower case.
    places: HashMap<String, usize>,
    /// Each province's barony.
    baronies: BTreeMap<u32, usize>,
}

pub(super) fn read(files: &mut Files<'_, '_>, _: &Settings, world: &mut World<'_>) -> Result<()> {
    let mut tree = Tree::default();
    tree.grow(&files.scripts("common/landed_titles")?, None, world);
    let events = tree.read_history(&files.scripts("history/titles")?, world);

    let Tree { mut titles, baronies, .. } = tree;
    // Land that is no barony's is waste. The table has the keys of the names of that and of the seas.
    for (_, Province { spec, .. }) in world.provinces.iter_mut().filter(|(key, _)| !baronies.contains_key(key)) {
        let made_up = |key: &String| spec.kind.is_water().then(|| world.names.or_made_up(key));
        spec.name = spec.name.as_ref().and_then(|key| world.names.get(key).or_else(|| made_up(key)));
        spec.kind = if spec.kind == Kind::Land && !titles.is_empty() { Kind::Impassable } else { spec.kind };
    }
    for (key, barony) in baronies {
        let name = world.names.or_made_up(&titles[barony].key);
        world.edit(&[key], |province| province.spec.name = Some(name.clone()));
        for place in Vec::from_iter(titles::de_jure(&titles, barony).skip(1)) {
            let title = &mut titles[place];
            world.group_by_key(&[key], &[TIERS[title.tier].1], &title.key);
            if title.tier == COUNTY {
                world.group_by_key(&[key], &["region"], &title.key);
                title.provinces.push(key);
            }
        }
    }
    titles::play(&titles, events, world);
    if !titles.is_empty() && world.provinces.values().all(|province| province.owners.0.is_empty()) {
        let note = "no title on the map has a holder, so each county is shown under its de jure lieges";
        files.job.notes.push(note.into());
        titles::show_de_jure(&titles, world);
    }
    Ok(())
}

impl Tree {
    /// A title that is written again keeps what the later block leaves out.
    fn grow(&mut self, block: &Node, outer: Option<usize>, world: &mut World<'_>) {
        for node in block.children.iter().filter(|node| node.word.is_empty()) {
            let Some(tier) = tier(node.name()) else {
                // A brace too few may have left titles inside something else.
                self.grow(node, outer, world);
                continue;
            };
            let place = *self.places.entry(node.name().to_lowercase()).or_insert_with(|| {
                let (key, name) = (node.name().to_owned(), world.names.or_made_up(node.name()));
                world.country(&key).names.set(ALWAYS, Some(name));
                self.titles.push(Title { key, tier, parent: None, provinces: Vec::new() });
                self.titles.len() - 1
            });
            let above =
                outer.and_then(|outer| titles::de_jure(&self.titles, outer).find(|&it| self.titles[it].tier > tier));
            self.titles[place].parent = above.or(self.titles[place].parent);
            if tier >= COUNTY {
                world.paint(&self.titles[place].key, node);
            } else if let Some(province) = node.get("province") {
                self.baronies.extend(world.find(&province.word, province.at).map(|key| (key, place)));
            }
            self.grow(node, Some(place), world);
        }
    }

    /// The title that `word` names, unless it stands for none.
    fn find(&self, word: &str, node: &Node, world: &World<'_>) -> Option<usize> {
        let place = self.places.get(&word.trim_start_matches("title:").to_lowercase()).copied();
        if place.is_none() && !is_nobody(word) {
            world.slips.add(node.at, format_args!("no file defines the title {word}"));
        }
        place
    }

    /// It moves the titles that have another de jure liege by the first bookmark.
    fn read_history(&mut self, script: &Node, world: &mut World<'_>) -> Vec<(f64, usize, Event)> {
        let (mut events, mut holders, mut title) = (Vec::new(), HashMap::new(), None);
        let mut parents = vec![Series::default(); self.titles.len()];
        let mut pending = Vec::from_iter(script.children.iter().rev().map(|node| (ALWAYS, node)));
        while let Some((time, node)) = pending.pop() {
            let inner = if tier(&node.key).is_some() && node.word.is_empty() {
                title = self.find(&node.key, node, world).filter(|&place| self.titles[place].tier >= COUNTY);
                Some(ALWAYS)
            } else {
                date_of_block(node, world.slips).or(node.is("effect").then_some(time))
            };
            pending.extend(inner.into_iter().flat_map(|time| node.children.iter().rev().map(move |it| (time, it))));
            let Some(place) = title.filter(|_| !node.word.is_empty()) else { continue };
            let key = &self.titles[place].key;
            match &*node.key.to_lowercase() {
                "holder" | "holder_ignore_head_of_faith_requirement" => {
                    let next = holders.len();
                    let holder = (!is_nobody(&node.word)).then(|| *holders.entry(&node.word).or_insert(next));
                    events.push((time, place, Event::Holder(holder)));
                }
                "liege" => events.push((time, place, Event::Liege(self.find(&node.word, node, world)))),
                "de_jure_liege" => parents[place].set(time, self.find(&node.word, node, world)),
                verb @ ("name" | "set_title_name" | "reset_name" | "reset_title_name") => {
                    let given = world.names.get(&node.word).filter(|_| !verb.starts_with("reset"));
                    let name = given.unwrap_or_else(|| world.names.or_made_up(key));
                    world.country(key).names.set(time, Some(name));
                }
                _ => {}
            }
        }
        let start = world.calendar.start();
        for (place, parents) in parents.iter().enumerate() {
            let is_above =
                |parent: &&Option<usize>| parent.is_none_or(|it| self.titles[it].tier > self.titles[place].tier);
            self.titles[place].parent =
                parents.at(start).filter(is_above).copied().unwrap_or(self.titles[place].parent);
        }
        events
    }
}

fn is_nobody(word: &str) -> bool {
    matches!(&*word.to_lowercase(), "" | "0" | "none" | "-" | "---" | "xxx")
}
