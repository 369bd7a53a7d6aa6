//! The rules: armies muster, march, fight and lay siege. Whoever loses the last province is out.

use std::collections::VecDeque;

use macroquad::math::Vec2;
use marchland::{ChangeId, CountryId, Kind, Map, ProvinceId, Relation, Result};

const MUSTER_SECONDS: f64 = 12.0;
const MARCH_UNITS_PER_SECOND: f32 = 26.0;
/// An army of ten takes a province in this long.
const SIEGE_SECONDS: f32 = 3.5;
/// The share of its strength that an army deals as damage each second.
const FEROCITY: f32 = 0.3;
/// The share of the land that wins the game.
const VICTORY: f32 = 0.6;

pub struct Army {
    pub number: u32,
    pub country: CountryId,
    pub strength: f32,
    pub province: ProvinceId,
    pub position: Vec2,
    pub route: VecDeque<ProvinceId>,
    /// Where it crossed into its province, and so where a siege of it spreads from.
    entered_at: Vec2,
}

struct Siege {
    id: ChangeId,
    province: ProvinceId,
    country: CountryId,
    progress: f32,
}

pub struct Game {
    pub map: Map,
    pub time: f64,
    pub armies: Vec<Army>,
    sieges: Vec<Siege>,
    next_muster: f64,
    raised: u32,
}

impl Game {
    pub fn new(mut map: Map) -> Result<Self> {
        // The map's own history is not played.
        for province in map.provinces().map(|(id, _)| id).collect::<Vec<_>>() {
            map.set_owner(province, map.owner(province, f64::NEG_INFINITY))?;
        }
        let countries: Vec<CountryId> = map.countries().map(|(id, _)| id).collect();
        for (a, b) in countries.iter().flat_map(|&a| countries.iter().map(move |&b| (a, b))).filter(|(a, b)| a < b) {
            map.set_relation(a, b, (a == countries[0]).then_some(Relation::War))?;
        }
        let mut game = Self { map, time: 0.0, armies: Vec::new(), sieges: Vec::new(), next_muster: 0.0, raised: 0 };
        game.muster();
        Ok(game)
    }

    /// Goes on with the game on an edited map. Armies and sieges whose land or country has gone go too.
    pub fn reload(&mut self, edited: Map) -> Result<()> {
        self.map.reload(edited)?;
        let map = &self.map;
        let armies = self.armies.drain(..).filter_map(|army| {
            let route = army.route.iter().map_while(|&step| map.carry(step)).collect();
            Some(Army { country: map.carry(army.country)?, province: map.carry(army.province)?, route, ..army })
        });
        self.armies = armies.collect();
        for siege in std::mem::take(&mut self.sieges) {
            match self.map.carry(siege.province).zip(self.map.carry(siege.country)) {
                Some((province, country)) => self.sieges.push(Siege { province, country, ..siege }),
                None => drop(self.map.cancel(siege.id)),
            }
        }
        Ok(())
    }

    /// Where armies stand in `province`.
    pub fn camp(&self, province: ProvinceId) -> Vec2 {
        self.map.anchor(province).unwrap_or_default()
    }

    pub fn kind(&self, province: ProvinceId) -> Option<Kind> {
        self.map.province(province).map(|province| province.kind)
    }

    /// Whether `country` could take `province`.
    pub fn is_prize(&self, province: ProvinceId, country: CountryId) -> bool {
        self.kind(province) == Some(Kind::Land) && self.map.owner(province, self.time) != Some(country)
    }

    pub fn share_of(&self, country: CountryId) -> f32 {
        let land = self.map.provinces().filter(|(_, province)| province.kind == Kind::Land).count();
        self.map.provinces_of(country, self.time).count() as f32 / land as f32
    }

    pub fn winner(&self) -> Option<CountryId> {
        self.map.countries().map(|(id, _)| id).find(|&country| self.share_of(country) >= VICTORY)
    }

    /// What a country owns, where its armies are, and all that borders either.
    pub fn sees(&self, country: CountryId, province: ProvinceId) -> bool {
        self.map.neighbours(province).iter().chain([&province]).any(|&near| {
            self.map.owner(near, self.time) == Some(country)
                || self.armies.iter().any(|army| army.country == country && army.province == near)
        })
    }

    /// The shortest way, over land and sea, to the nearest province that `is_goal`.
    pub fn route(&self, from: ProvinceId, is_goal: impl Fn(ProvinceId) -> bool) -> Option<VecDeque<ProvinceId>> {
        let (mut came_from, mut queue) = (vec![None; self.map.provinces().len()], VecDeque::from([from]));
        while let Some(province) = queue.pop_front() {
            if is_goal(province) {
                let back = std::iter::successors(Some(province), |step| came_from[step.index()]);
                return Some(back.take_while(|&step| step != from).collect::<Vec<_>>().into_iter().rev().collect());
            }
            for &next in self.map.neighbours(province) {
                if next != from
                    && came_from[next.index()].is_none()
                    && matches!(self.kind(next), Some(Kind::Land | Kind::Sea))
                {
                    came_from[next.index()] = Some(province);
                    queue.push_back(next);
                }
            }
        }
        None
    }

    pub fn advance(&mut self, seconds: f32) -> Result<()> {
        self.time += f64::from(seconds);
        if self.time >= self.next_muster {
            self.muster();
        }
        self.march(seconds);
        self.fight(seconds);
        self.besiege(seconds)?;
        self.map.settle(self.time);
        Ok(())
    }

    /// Each country raises an army in its largest province, the stronger the more land it has.
    fn muster(&mut self) {
        self.next_muster = self.time + MUSTER_SECONDS;
        for (country, _) in self.map.countries() {
            let Some(province) = self.map.provinces_of(country, self.time).max_by_key(|&own| self.map.area(own) as u64)
            else {
                continue;
            };
            let (position, strength) = (self.camp(province), 6.0 + 16.0 * self.share_of(country));
            self.raised += 1;
            self.armies.push(Army {
                number: self.raised,
                country,
                strength,
                province,
                position,
                route: VecDeque::new(),
                entered_at: position,
            });
        }
    }

    fn is_contested(&self, province: ProvinceId, country: CountryId) -> bool {
        self.armies.iter().any(|army| army.province == province && army.country != country)
    }

    /// An army stays until it has won the province that it is in.
    fn march(&mut self, seconds: f32) {
        for index in 0..self.armies.len() {
            let Army { province, country, .. } = self.armies[index];
            let is_held_up = self.is_contested(province, country) || self.is_prize(province, country);
            let army = &mut self.armies[index];
            let is_retreating = army.route.len() == 1 && self.map.owner(army.route[0], self.time) == Some(country);
            let goal = army.route.front().copied().filter(|_| !is_held_up || is_retreating).unwrap_or(province);
            army.position += (self.map.anchor(goal).unwrap_or(army.position) - army.position)
                .clamp_length_max(MARCH_UNITS_PER_SECOND * seconds);
            if goal != province && self.map.province_at(army.position) == Some(goal) {
                (army.province, army.entered_at) = (goal, army.position);
                army.route.pop_front();
            }
        }
    }

    /// Enemies in one province wear each other down, and friends that rest in one join up.
    fn fight(&mut self, seconds: f32) {
        for second in 0..self.armies.len() {
            let (earlier, [b, ..]) = self.armies.split_at_mut(second) else { continue };
            for a in earlier.iter_mut().filter(|a| a.province == b.province) {
                if a.country != b.country {
                    (a.strength, b.strength) =
                        (a.strength - b.strength * FEROCITY * seconds, b.strength - a.strength * FEROCITY * seconds);
                } else if a.route.is_empty() && b.route.is_empty() {
                    a.strength += std::mem::take(&mut b.strength);
                }
            }
        }
        self.armies.retain(|army| army.strength >= 0.5);
    }

    /// A siege advances under an army, stalls while that fights, and falls back once it is gone.
    fn besiege(&mut self, seconds: f32) -> Result<()> {
        for &Army { province, country, entered_at, .. } in &self.armies {
            if self.is_prize(province, country) && self.sieges.iter().all(|siege| siege.province != province) {
                let id = self.map.besiege(&[province], country, self.time, Some(entered_at))?;
                self.sieges.push(Siege { id, province, country, progress: 0.0 });
            }
        }
        for mut siege in std::mem::take(&mut self.sieges) {
            let present =
                self.armies.iter().filter(|army| army.province == siege.province && army.country == siege.country);
            siege.progress += seconds / SIEGE_SECONDS
                * match present.map(|army| army.strength).sum::<f32>() {
                    ..0.5 => -1.0,
                    _ if self.is_contested(siege.province, siege.country) => 0.0,
                    strength => (strength / 10.0).sqrt(),
                };
            if siege.progress < 0.0 {
                self.map.cancel(siege.id)?;
            } else if siege.progress > 0.85 {
                self.map.commit(siege.id, self.time, 0.5)?;
            } else {
                self.map.set_progress(siege.id, siege.progress.into())?;
                self.sieges.push(siege);
            }
        }
        Ok(())
    }
}
