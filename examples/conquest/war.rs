//! Armies muster, march, fight and lay siege.

use std::collections::VecDeque;

use marchland::{CountryId, ProvinceId};

use crate::{Result, army::Army, game::Game};

const MUSTER_SECONDS: f64 = 12.0;
const MARCH_UNITS_PER_SECOND: f32 = 26.0;
/// An army of ten takes a province in this long.
const SIEGE_SECONDS: f32 = 3.5;
/// The share of its strength that an army deals as damage each second.
const FEROCITY: f32 = 0.3;

impl Game {
    /// Each country raises an army in its largest province.
    pub fn muster(&mut self) {
        self.next_muster = self.time + MUSTER_SECONDS;
        for country in self.countries() {
            let largest = self.map.provinces_of(country, self.time).max_by_key(|&own| self.map.area(own) as u64);
            let Some(province) = largest else { continue };
            self.raised += 1;
            self.armies.push(Army {
                number: self.raised,
                country,
                strength: self.levy(country),
                province,
                position: self.camp(province),
                bound_for: province,
                way: VecDeque::new(),
                route: VecDeque::new(),
            });
        }
    }

    /// More land gives a stronger army. The player has enemies on all sides, and gets a start.
    fn levy(&self, country: CountryId) -> f32 {
        let base = match self.map.liege(country, self.time) {
            _ if country == self.player => 8.0,
            None => 5.0,
            Some(_) => 2.0,
        };
        base + 0.3 * self.size_of(country) as f32
    }

    fn is_contested(&self, province: ProvinceId, country: CountryId) -> bool {
        self.armies.iter().any(|army| army.province == province && !self.are_friends(army.country, country))
    }

    /// An army stays until it has won the province that it is in, unless it is falling back a step into its realm.
    fn is_held_up(&self, army: &Army) -> bool {
        let is_leaving = army.way.is_empty() || army.bound_for != army.province;
        let is_retreating = army.steps_left() == 1 && self.is_home(army.destination(), army.country);
        let has_won = !self.is_contested(army.province, army.country) && !self.is_prize(army.province, army.country);
        is_leaving && !has_won && !is_retreating
    }

    pub fn march(&mut self, seconds: f32) {
        for index in 0..self.armies.len() {
            if self.is_held_up(&self.armies[index]) {
                continue;
            }
            let mut army = self.armies[index].clone();
            if army.way.is_empty()
                && let Some(next) = army.route.pop_front()
            {
                // The last way may have ended across the seam, at a copy of this camp.
                army.position = self.camp(army.province);
                (army.bound_for, army.way) = (next, self.way(army.province, next).into());
            }
            army.walk(MARCH_UNITS_PER_SECOND * seconds);
            if army.way.is_empty() || self.map.province_at(army.position) == Some(army.bound_for) {
                army.province = army.bound_for;
            }
            self.armies[index] = army;
        }
    }

    /// Enemies in one province wear each other down, and a country's armies that rest in one join up.
    pub fn fight(&mut self, seconds: f32) {
        let mut armies = std::mem::take(&mut self.armies);
        for second in 0..armies.len() {
            let (earlier, [b, ..]) = armies.split_at_mut(second) else { continue };
            for a in earlier.iter_mut().filter(|a| a.province == b.province) {
                if !self.are_friends(a.country, b.country) {
                    let [by_a, by_b] = [a.strength, b.strength].map(|strength| strength.max(0.0) * FEROCITY * seconds);
                    (a.strength, b.strength) = (a.strength - by_b, b.strength - by_a);
                } else if a.country == b.country && a.steps_left() + b.steps_left() == 0 {
                    a.strength += std::mem::take(&mut b.strength);
                }
            }
        }
        armies.retain(|army| army.strength >= 0.5);
        self.armies = armies;
    }

    /// A siege advances under an army, stalls while that fights, and falls back once it is gone. The game keeps no list
    /// of sieges: it asks the map, so they go on after a load or a reload.
    pub fn besiege(&mut self, seconds: f32) -> Result<()> {
        for &Army { province, country, position, .. } in &self.armies {
            if self.is_prize(province, country)
                && self.map.conquests(self.time).all(|conquest| !conquest.provinces.contains(&province))
            {
                self.map.besiege(&[province], country, self.time, Some(position))?;
            }
        }
        let sieges = self.map.conquests(self.time).filter(|conquest| conquest.is_siege);
        let sieges = sieges.filter_map(|siege| Some((siege.id, *siege.provinces.first()?, siege.to, siege.progress)));
        for (siege, province, taker, progress) in Vec::from_iter(sieges) {
            let progress = progress + f64::from(seconds * taker.map_or(-1.0, |taker| self.pace(province, taker)));
            if progress < 0.0 {
                self.map.cancel(siege)?;
            } else if progress <= 0.85 {
                self.map.set_progress(siege, progress)?;
            } else {
                let loser = self.map.owner(province, self.time);
                self.map.commit(siege, self.time, 0.5)?;
                if let Some((loser, taker)) = loser.zip(taker) {
                    self.offer_terms(loser, taker)?;
                }
            }
        }
        Ok(())
    }

    /// The progress that a siege makes in a second.
    fn pace(&self, province: ProvinceId, taker: CountryId) -> f32 {
        let present =
            self.armies.iter().filter(|army| army.province == province && self.are_friends(army.country, taker));
        let pace = match present.map(|army| army.strength).sum::<f32>() {
            strength if strength < 0.5 || !self.is_prize(province, taker) => -1.0,
            _ if self.is_contested(province, taker) => 0.0,
            strength => (strength / 10.0).sqrt(),
        };
        pace / SIEGE_SECONDS
    }
}
