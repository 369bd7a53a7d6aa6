//! What a game's files say of its world, in terms that all the games share.

use std::collections::{BTreeMap, HashMap};

use super::{
    calendar::{ALWAYS, Calendar},
    colors::Palette,
    names::Names,
    script::Node,
    series::Series,
    slips::{Slips, Spot},
};
use crate::{Attribute, Kind, ProvinceSpec};

pub(super) struct Province {
    pub spec: ProvinceSpec,
    /// Its places among the tracing's patches. With none it has no ground, and is left out.
    pub patches: Vec<usize>,
    pub owners: Series<Option<String>>,
}

#[derive(Default)]
pub(super) struct Country {
    pub names: Series<Option<String>>,
    pub colors: Series<Option<String>>,
    pub lieges: Series<Option<String>>,
    /// Where each liege was given.
    pub oaths: Series<Spot>,
}

pub(super) struct World<'a> {
    /// By number, or in Victoria 3 by colour.
    pub provinces: BTreeMap<u32, Province>,
    pub countries: HashMap<String, Country>,
    pub crossings: Vec<[u32; 2]>,
    /// For each attribute and name, the keys of the groups that have that name.
    pub namesakes: HashMap<(&'static str, String), Vec<String>>,
    pub names: Names,
    pub palette: Palette,
    pub calendar: Calendar,
    pub slips: &'a Slips,
}

/// `12`, or a colour such as `x0A400D`.
pub(super) fn province_key(word: &str) -> Option<u32> {
    let word = word.trim_end_matches(',');
    word.strip_prefix(['x', 'X']).map_or_else(|| word.parse().ok(), |hex| u32::from_str_radix(hex, 16).ok())
}

/// A country's tag, unless the word stands for nobody.
pub(super) fn tag(word: &str) -> Option<String> {
    let tag = word.rsplit(':').next().unwrap_or_default().trim().replace(char::is_control, "").to_uppercase();
    Some(tag).filter(|tag| !matches!(tag.trim_matches('-'), "" | "XXX" | "NONE" | "0"))
}

impl World<'_> {
    /// The key of the province that `word` names. One that is not there is a slip.
    pub fn find(&self, word: &str, at: Spot) -> Option<u32> {
        let key = province_key(word).filter(|key| self.provinces.contains_key(key));
        if key.is_none() {
            self.slips.add(at, format_args!("the map has no province {word}"));
        }
        key
    }

    /// The keys of the provinces that `list` names.
    pub fn listed(&self, list: Option<&Node>) -> Vec<u32> {
        list.into_iter().flat_map(Node::items).filter_map(|item| self.find(&item.word, item.at)).collect()
    }

    pub fn edit(&mut self, keys: &[u32], mut edit: impl FnMut(&mut Province)) {
        keys.iter().for_each(|key| self.provinces.get_mut(key).into_iter().for_each(&mut edit));
    }

    /// Water that is impassable stays water.
    pub fn set_kind(&mut self, keys: &[u32], kind: Kind) {
        self.edit(keys, |Province { spec, .. }| {
            spec.kind = if spec.kind.is_water() && !kind.is_water() { spec.kind } else { kind };
        });
    }

    pub fn give(&mut self, keys: &[u32], time: f64, owner: Option<&str>) {
        self.edit(keys, |province| province.owners.set(time, owner.map(String::from)));
    }

    /// Puts provinces in the group `key` of an `attribute`, or of `region`. Groups with one name are numbered.
    pub fn group(&mut self, keys: &[u32], attribute: &'static str, key: &str, name: String) {
        let namesakes = self.namesakes.entry((attribute, name.clone())).or_default();
        let place = namesakes.iter().position(|other| other == key).unwrap_or_else(|| {
            namesakes.push(key.into());
            namesakes.len() - 1
        });
        let name = if place > 0 || name.is_empty() { format!("{name} ({})", place + 1) } else { name };
        self.edit(keys, |Province { spec, .. }| match attribute {
            "region" => spec.region = Some(name.clone()),
            _ => drop(spec.attributes.insert(attribute.into(), Attribute::Text(name.clone()))),
        });
    }

    /// The same, under the name that `key` has.
    pub fn group_by_key(&mut self, keys: &[u32], attributes: &[&'static str], key: &str) {
        let name = self.names.or_made_up(key);
        attributes.iter().for_each(|attribute| self.group(keys, attribute, key, name.clone()));
    }

    pub fn country(&mut self, id: &str) -> &mut Country {
        self.countries.entry(id.into()).or_default()
    }

    /// Gives a country the colour in `block`, if that has one.
    pub fn paint(&mut self, id: &str, block: &Node) {
        if let Some(color) = self.palette.color_of(block, self.slips) {
            self.country(id).colors.set(ALWAYS, Some(color));
        }
    }

    /// The owner that `node` names. One that the files do not define is a slip, once, and comes in all the same.
    pub fn owner(&mut self, node: &Node) -> Option<String> {
        let tag = tag(&node.word)?;
        if !self.countries.contains_key(&tag) {
            self.slips.add(node.at, format_args!("no file defines the country {tag}: does the mod need --base?"));
            self.country(&tag);
        }
        Some(tag)
    }

    pub fn swear(&mut self, vassal: &str, time: f64, liege: Option<String>, at: Spot) {
        let country = self.country(vassal);
        country.oaths.set(time, at);
        country.lieges.set(time, liege);
    }
}
