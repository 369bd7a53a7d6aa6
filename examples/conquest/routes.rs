//! Where armies can go, and by which way.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use macroquad::math::Vec2;
use marchland::{Kind, ProvinceId};

use crate::{army::Army, game::Game};

/// The player's orders reach anywhere in the realm, and this many provinces beyond it.
const REACH: u32 = 2;

pub type Route = VecDeque<ProvinceId>;

impl Game {
    /// Where armies stand in `province`.
    pub fn camp(&self, province: ProvinceId) -> Vec2 {
        self.map.anchor(province).unwrap_or_default()
    }

    /// The provinces that are one step away.
    pub fn exits(&self, province: ProvinceId) -> impl Iterator<Item = ProvinceId> {
        self.map.neighbours(province).iter().chain(self.map.crossings(province)).copied()
    }

    /// The points of one step, from camp to camp.
    pub fn way(&self, from: ProvinceId, to: ProvinceId) -> Vec<Vec2> {
        // A border that only an islet touches has none.
        let straight = || vec![self.camp(from), self.map.nearest_copy(self.camp(to), self.camp(from))];
        self.map.way(from, to).unwrap_or_else(straight)
    }

    /// The best route to each province that the player may send `army` to.
    pub fn reach(&self, army: &Army) -> BTreeMap<ProvinceId, Route> {
        let near = self.routes(army).take_while(|(abroad, ..)| *abroad <= REACH);
        near.map(|(_, end, route)| (end, route)).collect()
    }

    /// Each province that `army` can get to, after how many steps abroad, and by which route. The nearest come first.
    pub fn routes(&self, army: &Army) -> impl Iterator<Item = (u32, ProvinceId, Route)> {
        // On a map with no crossings, armies have ships.
        let has_ships = self.map.provinces().all(|(id, _)| self.map.crossings(id).is_empty());
        let mut seen = BTreeSet::from([army.bound_for]);
        let mut open = BTreeSet::from([(0, 0, army.bound_for, Route::new())]);
        std::iter::from_fn(move || {
            let (abroad, steps, end, route) = open.pop_first()?;
            for next in self.exits(end) {
                let is_passable =
                    self.kind(next) == Some(Kind::Land) || has_ships && self.kind(next) == Some(Kind::Sea);
                if is_passable && seen.insert(next) {
                    let abroad = abroad + u32::from(!self.is_home(next, army.country));
                    open.insert((abroad, steps + 1, next, route.iter().copied().chain([next]).collect()));
                }
            }
            Some((abroad, end, route))
        })
    }
}
