//! Plays the history of titles through. A county belongs to its holder's highest title, which is a country.

use std::{cmp::Reverse, collections::HashMap};

use crate::{
    import::mods::{calendar::ALWAYS, world::World},
    map::geometry::sorted,
};

pub(super) const COUNTY: usize = 1;

pub(super) struct Title {
    pub key: String,
    pub tier: usize,
    /// Its de jure liege, which is of a higher tier.
    pub parent: Option<usize>,
    /// Only a county has any.
    pub provinces: Vec<u32>,
}

pub(super) enum Event {
    Holder(Option<usize>),
    Liege(Option<usize>),
}

/// A title, and those above it de jure.
pub(super) fn de_jure(titles: &[Title], title: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(title), |&title| titles[title].parent)
}

/// Of equals, it is the first.
fn highest(titles: &[Title], held: &[usize]) -> Option<usize> {
    held.iter().copied().min_by_key(|&own| Reverse(titles[own].tier))
}

struct Realms<'a> {
    titles: &'a [Title],
    holders: Vec<Option<usize>>,
    lieges: Vec<Option<usize>>,
    /// Each holder's titles, in the order that they came in.
    held: HashMap<usize, Vec<usize>>,
}

impl Realms<'_> {
    /// The highest title of whoever holds this one.
    fn primary(&self, title: usize) -> Option<usize> {
        highest(self.titles, self.held.get(&self.holders[title]?)?)
    }

    /// The game lets nobody serve an equal.
    fn liege(&self, title: usize) -> Option<usize> {
        self.primary(self.lieges[title]?).filter(|&liege| self.titles[liege].tier > self.titles[title].tier)
    }

    /// Returns the titles whose holder may have another highest title now.
    fn apply(&mut self, title: usize, event: &Event) -> Vec<usize> {
        let mut touched = vec![title];
        match *event {
            Event::Liege(liege) => self.lieges[title] = liege,
            Event::Holder(holder) if holder == self.holders[title] => {}
            Event::Holder(holder) => {
                for (holder, gains) in [(std::mem::replace(&mut self.holders[title], holder), false), (holder, true)] {
                    let Some(holder) = holder else { continue };
                    let held = self.held.entry(holder).or_default();
                    let before = highest(self.titles, held);
                    held.retain(|&own| own != title);
                    held.extend(gains.then_some(title));
                    if highest(self.titles, held) != before {
                        touched.extend(&*held);
                    }
                }
            }
        }
        touched
    }
}

/// Makes each county a country, as the game does with those that nobody holds.
pub(super) fn show_de_jure(titles: &[Title], world: &mut World<'_>) {
    for title in titles {
        world.give(&title.provinces, ALWAYS, Some(&title.key));
        world.country(&title.key).lieges.0 = vec![(ALWAYS, title.parent.map(|parent| titles[parent].key.clone()))];
    }
}

pub(super) fn play(titles: &[Title], mut events: Vec<(f64, usize, Event)>, world: &mut World<'_>) {
    // Titles that pass together come in one order, so that heir after heir has the same one first.
    events.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    // The titles whose country or liege may follow from who holds each.
    let (mut dependents, mut is_ever_held) = (vec![Vec::new(); titles.len()], vec![false; titles.len()]);
    for (_, title, event) in &events {
        match *event {
            Event::Liege(liege) => liege.into_iter().for_each(|liege| dependents[liege].push(*title)),
            Event::Holder(_) => is_ever_held[*title] = true,
        }
    }
    for county in (0..titles.len()).filter(|&title| titles[title].tier == COUNTY && !is_ever_held[title]) {
        de_jure(titles, county).for_each(|above| dependents[above].push(county));
    }
    dependents.iter_mut().for_each(Vec::dedup);

    let nobody = vec![None; titles.len()];
    let (mut owners, mut lords) = (nobody.clone(), nobody.clone());
    let mut realms = Realms { titles, holders: nobody.clone(), lieges: nobody, held: HashMap::new() };
    for day in events.chunk_by(|a, b| a.0 == b.0) {
        let touched = sorted(day.iter().flat_map(|(_, title, event)| realms.apply(*title, event)));
        for title in touched.iter().flat_map(|title| dependents[*title].iter().chain([title])).copied() {
            let (key, primary) = (|title: usize| &titles[title].key, realms.primary(title));
            // A county with no history of its own goes with the nearest title above it that is held.
            let inherited = || de_jure(titles, title).find_map(|above| realms.primary(above));
            let owner = if is_ever_held[title] { primary } else { inherited() };
            if std::mem::replace(&mut owners[title], owner) != owner {
                world.give(&titles[title].provinces, day[0].0, owner.map(|owner| &**key(owner)));
            }
            let liege = realms.liege(title);
            if primary == Some(title) && std::mem::replace(&mut lords[title], liege) != liege {
                world.country(key(title)).lieges.set(day[0].0, liege.map(|liege| key(liege).clone()));
            }
        }
    }
}
