//! Saving and loading. A save names things by the ids in the map's file, so it outlives edits of that.

use marchland::{CountryId, Map, Save};
use serde::{Deserialize, Serialize};

pub use self::slot::Slot;
use crate::{Result, army::Army, game::Game};

#[derive(Serialize, Deserialize)]
struct SavedGame {
    player: String,
    time: f64,
    next_muster: f64,
    raised: u32,
    armies: Vec<Army<String, String>>,
    /// Owners, lieges, wars and sieges.
    map: Save,
}

impl Game {
    pub fn save(&self) -> Result<String> {
        let Self { map, player, time, next_muster, raised, .. } = self;
        let country = |&id: &CountryId| Some(map.country(id)?.id.clone());
        let named = |army: &Army| army.with_ids(country, |&id| Some(map.province(id)?.id.clone()));
        Ok(ron::to_string(&SavedGame {
            player: country(player).unwrap_or_default(),
            time: *time,
            next_muster: *next_muster,
            raised: *raised,
            armies: self.armies.iter().filter_map(named).collect(),
            map: map.save(),
        })?)
    }

    pub fn load(mut map: Map, text: &str) -> Result<Self> {
        let SavedGame { player, time, next_muster, raised, armies, map: save } =
            ron::from_str(text).map_err(|error| format!("the save is damaged at {error}"))?;
        let is_sound = |army: &Army<String, String>| {
            army.strength.is_finite() && army.way.iter().chain([&army.position]).all(|point| point.is_finite())
        };
        if !(time.is_finite() && next_muster.is_finite() && armies.iter().all(is_sound)) {
            return Err("the save has a number that is not finite".into());
        }
        let missing = map.restore(&save)?;
        let player = map.find_country(&player).ok_or("the save is of another map")?;
        let found = |army: &Army<String, String>| army.with_ids(|id| map.find_country(id), |id| map.find_province(id));
        let armies = armies.iter().filter_map(found).collect();
        let news = Vec::from_iter((!missing.is_empty()).then(|| "Some of the save is no longer on the map.".into()));
        Ok(Self { map, player, time, armies, next_muster, raised, news })
    }
}

#[cfg(not(target_arch = "wasm32"))]
mod slot {
    use std::{
        io::{ErrorKind, Write},
        path::{Path, PathBuf},
    };

    use crate::Result;

    /// The file that holds the one save of a map.
    pub struct Slot(pub PathBuf);

    impl Slot {
        pub fn for_map(path: &str) -> Self {
            let name = format!("{}.save.ron", Path::new(path).file_stem().unwrap_or_default().display());
            Self(dirs::data_dir().unwrap_or_default().join("marchland-conquest").join(name))
        }

        /// The old save stays whole until the new one is. Says where it went.
        pub fn write(&mut self, text: String) -> Result<String> {
            let folder = self.0.parent().unwrap_or(&self.0);
            std::fs::create_dir_all(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
            let mut file = tempfile::NamedTempFile::new_in(folder)?;
            file.write_all(text.as_bytes())?;
            file.as_file().sync_all()?;
            file.persist(&self.0)?;
            Ok(format!("in {}", self.0.display()))
        }

        pub fn read(&self) -> Result<String> {
            std::fs::read_to_string(&self.0).map_err(|error| match error.kind() {
                ErrorKind::NotFound => "nothing has been saved yet".into(),
                _ => format!("{}: {error}", self.0.display()).into(),
            })
        }
    }
}

#[cfg(target_arch = "wasm32")]
mod slot {
    use crate::Result;

    /// A browser has no files, so the save is in memory.
    pub struct Slot(Option<String>);

    impl Slot {
        pub fn for_map(_: &str) -> Self {
            Self(None)
        }

        pub fn write(&mut self, text: String) -> Result<String> {
            self.0 = Some(text);
            Ok("until you leave this page".into())
        }

        pub fn read(&self) -> Result<String> {
            Ok(self.0.clone().ok_or("nothing has been saved yet")?)
        }
    }
}
