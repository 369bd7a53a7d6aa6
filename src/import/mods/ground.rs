//! The map's folder: which colour is which province, which of them are water, and the straits.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{
    files::{File, Files},
    script::Node,
    series::Series,
    slips::{Slips, Spot},
    text::{Text, leading_number},
    world::{Province, World, province_key},
};
use crate::{
    Attribute, Kind, ProvinceSpec,
    import::{
        bitmap::{Patch, Tracing, describe},
        tables::{cell, default_map},
    },
};

/// A colour that is on no row, and fits in a square this wide, is a slip of the brush.
const STRAY_PX: i32 = 6;
/// The keys of colours that are on no row lie above those of all numbers.
const UNLISTED: u32 = 1 << 31;

/// `default.map`, and the folder that it is in.
pub(super) struct Settings {
    pub folder: &'static str,
    pub script: Node,
}

impl Settings {
    /// The file that `key` names, or else the `usual` one. Victoria 2 gives the way to it from the game's own map.
    pub fn file(&self, files: &Files<'_, '_>, key: &str, usual: &str) -> Option<File> {
        let given = self.script.word_of(key).unwrap_or(usual);
        let names = [given, given.rsplit(['/', '\\']).next().unwrap_or(given), usual];
        names.into_iter().find_map(|name| files.find(&format!("{}/{name}", self.folder)))
    }

    pub fn script(&self, files: &mut Files<'_, '_>, key: &str) -> Node {
        self.file(files, key, &format!("{key}.txt")).map(|file| files.parse(&file)).unwrap_or_default()
    }

    pub fn set_kinds(&self, world: &mut World<'_>) {
        for list in self.script.walk() {
            let Some(kind) = default_map::kind(&list.key.to_lowercase()) else { continue };
            let mut keys = Vec::from_iter(list.items().filter_map(|item| province_key(&item.word)));
            if let (true, &[first, .., last]) = (list.word.eq_ignore_ascii_case("range"), &keys[..]) {
                keys = world.provinces.range(first.min(last)..=first.max(last)).map(|(key, _)| *key).collect();
            }
            world.set_kind(&keys, kind);
        }
    }
}

fn province(id: String, kind: Kind) -> Province {
    let spec = ProvinceSpec { id, kind, ..ProvinceSpec::default() };
    Province { spec, patches: Vec::new(), owners: Series::default() }
}

/// With no table, each colour is a province.
pub(super) fn by_color(tracing: &Tracing) -> BTreeMap<u32, Province> {
    let own = |(place, patch): (usize, &Patch)| {
        let kind = if patch.color == 0 { Kind::Sea } else { Kind::Land };
        (patch.color, Province { patches: vec![place], ..province(format!("x{:06X}", patch.color), kind) })
    };
    tracing.patches.iter().enumerate().map(own).collect()
}

/// The provinces of `table`, and one for each colour of `image` that it lacks, of the kind `unlisted`.
pub(super) fn by_table(
    table: &Text,
    (image, tracing): (Spot, &Tracing),
    unlisted: Kind,
    slips: &Slips,
) -> BTreeMap<u32, Province> {
    let places: HashMap<u32, usize> = tracing.patches.iter().map(|patch| patch.color).zip(0..).collect();
    let (mut provinces, mut rows, mut spare) = (BTreeMap::new(), HashMap::<usize, (u32, u32)>::new(), HashSet::new());
    for (index, (at, row)) in table.rows().enumerate() {
        let channel = |column: usize| u8::try_from(leading_number(row.get(column)?)?).ok();
        let color = (|| Some(u32::from_be_bytes([0, channel(1)?, channel(2)?, channel(3)?])))();
        let (key, color) = match (leading_number(row[0]).filter(|&key| key < UNLISTED), color) {
            (Some(key @ 1..), Some(color)) => (key, color),
            // Neither province 0 nor Victoria 2's lakes, which have no number, are land.
            (_, Some(color)) => {
                spare.insert(color);
                continue;
            }
            (key, None) => {
                if key.is_some() || (index > 0 && !row[0].is_empty()) {
                    slips.add(at, "this row is not `number;red;green;blue`, with colours up to 255, and is left out");
                }
                continue;
            }
        };
        let own = provinces.entry(key).or_insert_with(|| described(key, &row));
        let Some(&place) = places.get(&color) else { continue };
        match *rows.entry(place).or_insert((key, at.line)) {
            (_, line) if line == at.line => own.patches.push(place),
            (first, _) if first == key => {}
            (first, line) => {
                slips.add(at, format_args!("{key} has the colour of {first} on line {line}, which gets the ground"));
            }
        }
    }

    for (place, patch) in tracing.patches.iter().enumerate() {
        if rows.contains_key(&place) {
            continue;
        }
        let is_void = patch.color == 0 || spare.contains(&patch.color);
        let is_stray = (patch.max - patch.min).max_element() < STRAY_PX;
        let heir = patch.beside.and_then(|beside| rows.get(&beside)).filter(|_| is_stray).map(|row| row.0);
        let key = heir.unwrap_or(UNLISTED | patch.color);
        let lacks =
            || format!("no row has the colour {} at ({}, {})", describe(patch.color), patch.first.x, patch.first.y);
        match heir {
            Some(heir) => slips.add(image, format_args!("{}, so the speck goes to {heir}", lacks())),
            None if is_void => {}
            None => slips.add(image, format_args!("{}, so its kind is {}", lacks(), unlisted.name().to_lowercase())),
        }
        let (id, kind) = match patch.color {
            0 => ("0".into(), Kind::Sea),
            color => (format!("x{color:06X}"), if is_void { Kind::Lake } else { unlisted }),
        };
        provinces.entry(key).or_insert_with(|| province(id, kind)).patches.push(place);
        // A speck may lie in another.
        rows.extend(heir.map(|heir| (place, (heir, 0))));
    }
    provinces
}

/// After the colour, Hearts of Iron has a kind, a coast and a terrain, and the others a name.
fn described(key: u32, row: &[&str]) -> Province {
    let mut own = province(key.to_string(), Kind::Land);
    match row[4..] {
        [kind, "true" | "false" | "TRUE" | "FALSE", terrain, ..] => {
            own.spec.kind = cell::kind(kind).unwrap_or_default();
            own.spec.attributes.insert("terrain".into(), Attribute::Text(terrain.into()));
        }
        [name, ..] if !matches!(name, "" | "x" | "X") => own.spec.name = Some(name.into()),
        _ => {}
    }
    own
}

/// A row of `adjacencies.csv` may as well close a border, or join two seas.
pub(super) fn read_crossings(table: &Text, world: &mut World<'_>) {
    let mut seen = HashSet::new();
    for (at, row) in table.rows() {
        let [from, to, kind, ..] = row[..] else { continue };
        if province_key(from).is_none() || cell::is_any(kind, &["impassable", "canal"]) {
            continue;
        }
        let [Some(from), Some(to)] = [from, to].map(|word| world.find(word, at)) else { continue };
        let is_land = |key: u32| !world.provinces[&key].spec.kind.is_water();
        if from != to && is_land(from) && is_land(to) && seen.insert([from.min(to), from.max(to)]) {
            world.crossings.push([from, to]);
        }
    }
}
