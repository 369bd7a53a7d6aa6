//! The games, and how to tell them by their folders.

mod crusader;
mod europa;
mod hearts;
mod tags;
mod titles;
mod victoria;

use super::{files::Files, ground::Settings, layer::Layer, world::World};
use crate::{Kind, Result};

pub(super) struct Game {
    pub name: &'static str,
    /// Paths that its folders have. The game with the most of its own in a folder, or the first such, is the folder's.
    marks: &'static [&'static str],
    /// With none, it is not supported.
    pub rules: Option<Rules>,
}

#[derive(Clone, Copy)]
pub(super) struct Rules {
    /// Whether it is one of the later games, which have `map_data` and PNGs, and wrap only if they say so.
    pub is_later: bool,
    /// Whether it numbers its provinces in a table.
    pub has_table: bool,
    /// Whether that says which are water.
    pub has_kinds_in_table: bool,
    /// Whether its bitmap has south at the top.
    pub is_upside_down: bool,
    pub replaces_subfolders: bool,
    /// What a colour that is on no row is.
    pub unlisted: Kind,
    pub usual_start: f64,
    /// Reads all that is its own.
    pub read: fn(&mut Files<'_, '_>, &Settings, &mut World<'_>) -> Result<()>,
}

const EUROPA: Rules = Rules {
    is_later: false,
    has_table: true,
    has_kinds_in_table: false,
    is_upside_down: false,
    replaces_subfolders: false,
    unlisted: Kind::Impassable,
    usual_start: 1444.0,
    read: europa::read_europa,
};

#[rustfmt::skip]
static GAMES: [Game; 11] = [
    Game {
        name: "Europa Universalis IV",
        marks: &["map/default.map", "history/provinces", "history/countries", "history/diplomacy", "common/country_tags",
            "map/area.txt", "map/superregion.txt", "common/tradenodes", "missions"],
        rules: Some(EUROPA),
    },
    Game {
        name: "Victoria 2",
        marks: &["map/default.map", "history/provinces", "history/countries", "history/diplomacy", "common/countries.txt",
            "common/bookmarks.txt", "history/pops", "map/region_sea.txt", "map/province_flag_sprites", "poptypes",
            "inventions", "localisation/*.csv"],
        rules: Some(Rules {
            is_upside_down: true, replaces_subfolders: true, unlisted: Kind::Lake, usual_start: 1836.0,
            read: europa::read_victoria, ..EUROPA
        }),
    },
    Game {
        name: "Hearts of Iron IV",
        marks: &["map/default.map", "history/states", "history/countries", "common/country_tags", "map/strategicregions",
            "common/countries/colors.txt", "common/national_focus", "map/buildings.txt", "map/railways.txt"],
        rules: Some(Rules { has_kinds_in_table: true, usual_start: 1936.0, read: hearts::read, ..EUROPA }),
    },
    Game {
        name: "Crusader Kings III",
        marks: &["map_data", "localization", "map_data/definition.csv", "common/landed_titles", "history/titles",
            "history/provinces", "history/characters"],
        rules: Some(Rules { is_later: true, usual_start: 867.0, read: crusader::read, ..EUROPA }),
    },
    Game {
        name: "Victoria 3",
        marks: &["map_data", "localization", "map_data/state_regions", "common/history", "common/country_definitions",
            "common/strategic_regions", "map_data/province_terrains.txt"],
        rules: Some(Rules { is_later: true, has_table: false, usual_start: 1836.0, read: victoria::read, ..EUROPA }),
    },
    Game {
        name: "Crusader Kings II",
        marks: &["map/default.map", "common/landed_titles", "history/titles", "history/provinces", "history/characters",
            "history/technology", "map/topology.bmp", "map/statics", "localisation/*.csv"],
        rules: None,
    },
    Game {
        name: "Imperator: Rome",
        marks: &["map_data", "localization", "map_data/definition.csv", "setup", "map_data/areas.txt", "map_data/ports.csv"],
        rules: None,
    },
    Game {
        name: "Europa Universalis III",
        marks: &["map/default.map", "history/provinces", "history/countries", "history/diplomacy", "common/countries.txt",
            "common/bookmarks.txt", "localisation/*.csv", "history/advisors", "common/tradegoods.txt", "common/natives.txt"],
        rules: None,
    },
    Game {
        name: "Hearts of Iron III",
        marks: &["map/default.map", "history/provinces", "history/countries", "history/diplomacy", "common/countries.txt",
            "common/bookmarks.txt", "localisation/*.csv", "history/leaders", "common/minister_types.txt", "common/laws.txt"],
        rules: None,
    },
    Game { name: "Europa Universalis V", marks: &["in_game", "main_menu", "loading_screen"], rules: None },
    Game {
        name: "Stellaris",
        marks: &["common/solar_system_initializers", "map/setup_scenarios", "prescripted_countries"],
        rules: None,
    },
];

impl Game {
    pub fn of(layer: &Layer) -> Option<&'static Self> {
        GAMES.iter().rev().max_by_key(|game| game.marks_in(layer)).filter(|game| game.marks_in(layer) > 0)
    }

    pub fn marks_in(&self, layer: &Layer) -> usize {
        let has = |mark: &str| match mark.split_once('*') {
            Some((start, end)) => layer.files.keys().any(|key| key.starts_with(start) && key.ends_with(end)),
            None => layer.has(mark),
        };
        self.marks.iter().filter(|mark| has(mark)).count()
    }

    pub fn supported() -> String {
        Vec::from_iter(GAMES.iter().filter(|game| game.rules.is_some()).map(|game| game.name)).join(", ")
    }
}
