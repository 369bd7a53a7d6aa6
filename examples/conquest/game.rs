//! The state of a game. Owners, lieges and sieges are in the map, so only the armies are kept here.

use marchland::{CountryId, Kind, Map, ProvinceId};

use crate::{Result, army::Army};

/// The share of the land that wins the game.
pub const VICTORY: f32 = 0.6;

pub struct Game {
    pub map: Map,
    pub player: CountryId,
    pub time: f64,
    pub armies: Vec<Army>,
    pub next_muster: f64,
    /// How many armies there have been.
    pub raised: u32,
    /// What the player has yet to be told.
    pub news: Vec<String>,
}

impl Game {
    /// It begins where the map's own history ends. The player has the first realm with any land.
    pub fn new(map: Map) -> Result<Self> {
        let time = map.history_span().map_or(0.0, |span| *span.end());
        let is_playable = |&id: &CountryId| map.liege(id, time).is_none() && map.provinces_of(id, time).count() > 0;
        let player = map.countries().map(|(id, _)| id).find(is_playable).ok_or("no independent country has land")?;
        let mut game = Self { map, player, time, armies: Vec::new(), next_muster: time, raised: 0, news: Vec::new() };
        game.mark_wars()?;
        game.muster();
        Ok(game)
    }

    /// Goes on with the game on an edited map. Armies whose land or country has gone go too.
    pub fn reload(&mut self, edited: Map) -> Result<()> {
        let mut map = self.map.clone();
        map.reload(edited)?;
        self.player = map.carry(self.player).ok_or("your country is no longer in it")?;
        let carried = |army: &Army| army.with_ids(|&id| map.carry(id), |&id| map.carry(id));
        self.armies = self.armies.iter().filter_map(carried).collect();
        self.map = map;
        self.mark_wars()
    }

    pub fn advance(&mut self, seconds: f32) -> Result<()> {
        self.time += f64::from(seconds);
        if self.time >= self.next_muster {
            self.rebel()?;
            self.muster();
        }
        self.march(seconds);
        self.fight(seconds);
        self.besiege(seconds)?;
        self.map.settle(self.time);
        Ok(())
    }

    pub fn countries(&self) -> Vec<CountryId> {
        self.map.countries().map(|(id, _)| id).collect()
    }

    pub fn name(&self, country: CountryId) -> &str {
        self.map.country_name(country, self.time).unwrap_or("A nameless country")
    }

    pub fn kind(&self, province: ProvinceId) -> Option<Kind> {
        self.map.province(province).map(|province| province.kind)
    }

    /// Whether `country` could take `province`.
    pub fn is_prize(&self, province: ProvinceId, country: CountryId) -> bool {
        self.kind(province) == Some(Kind::Land) && !self.is_home(province, country)
    }

    /// The share of the land that is in the realm of `country`.
    pub fn share_of(&self, country: CountryId) -> f32 {
        let land = || self.map.provinces().filter(|(_, province)| province.kind == Kind::Land);
        land().filter(|&(id, _)| self.is_home(id, country)).count() as f32 / land().count().max(1) as f32
    }

    pub fn winner(&self) -> Option<CountryId> {
        self.countries()
            .into_iter()
            .find(|&country| self.realm(country) == country && self.share_of(country) >= VICTORY)
    }

    pub fn is_over(&self) -> bool {
        self.winner().is_some() || self.size_of(self.player) == 0
    }

    /// The player sees the realm, where its armies are, and all that is a step from either.
    pub fn is_seen(&self, province: ProvinceId) -> bool {
        self.exits(province).chain([province]).any(|near| {
            self.is_home(near, self.player)
                || self.armies.iter().any(|army| army.province == near && self.are_friends(army.country, self.player))
        })
    }
}
