//! Lieges and vassals. A realm fights as one against all others, until a vassal outgrows its liege.

use marchland::{CountryId, ProvinceId, Relation};

use crate::{Result, game::Game};

/// A vassal rebels when it has this many times the provinces of its liege.
const REBELLION: f32 = 1.5;
/// A country that is beaten down to this many provinces swears to its conqueror.
const SURRENDER: usize = 2;

impl Game {
    pub fn realm(&self, country: CountryId) -> CountryId {
        self.map.realm(country, self.time)
    }

    pub fn are_friends(&self, a: CountryId, b: CountryId) -> bool {
        self.realm(a) == self.realm(b)
    }

    /// Whether `province` is in the realm of `country`.
    pub fn is_home(&self, province: ProvinceId, country: CountryId) -> bool {
        self.map.owner(province, self.time).is_some_and(|owner| self.are_friends(owner, country))
    }

    /// How many provinces it has of its own.
    pub fn size_of(&self, country: CountryId) -> usize {
        self.map.provinces_of(country, self.time).count()
    }

    /// A vassal of the player's that has outgrown the player, and so may soon rebel.
    pub fn restless_vassal(&self) -> Option<CountryId> {
        self.map.vassals(self.player, self.time).find(|&vassal| self.size_of(vassal) > self.size_of(self.player))
    }

    pub fn rebel(&mut self) -> Result<()> {
        for vassal in self.countries() {
            let Some(liege) = self.map.liege(vassal, self.time) else { continue };
            if self.size_of(vassal) as f32 > REBELLION * self.size_of(liege) as f32 {
                self.news.push(format!("{} rebels against {}!", self.name(vassal), self.name(liege)));
                self.map.set_liege(vassal, None, self.time)?;
                self.mark_wars()?;
            }
        }
        Ok(())
    }

    /// `loser` has just lost a province to `victor`. The player never gives in.
    pub fn offer_terms(&mut self, loser: CountryId, victor: CountryId) -> Result<()> {
        let is_beaten = (1..=SURRENDER).contains(&self.size_of(loser)) && self.size_of(victor) > SURRENDER;
        if is_beaten && loser != self.player && !self.are_friends(loser, victor) {
            self.news.push(format!("{} becomes a vassal of {}.", self.name(loser), self.name(victor)));
            self.map.set_liege(loser, victor, self.time)?;
            self.mark_wars()?;
        }
        Ok(())
    }

    /// Gives the frontier of the player's realm, vassals and all, the style's line for war.
    pub fn mark_wars(&mut self) -> Result<()> {
        let countries = self.countries();
        for (place, &a) in countries.iter().enumerate() {
            for &b in &countries[..place] {
                let is_war = self.are_friends(a, self.player) != self.are_friends(b, self.player);
                self.map.set_relation(a, b, is_war.then_some(Relation::War))?;
            }
        }
        Ok(())
    }
}
