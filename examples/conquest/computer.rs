//! The computer's generals: each idle army makes for the nearest prize that it could win.

use marchland::{CountryId, ProvinceId};

use crate::rules::Game;

pub fn give_orders(game: &mut Game, player: CountryId) {
    for index in 0..game.armies.len() {
        let army = &game.armies[index];
        if army.country == player || !army.route.is_empty() || game.is_prize(army.province, army.country) {
            continue;
        }
        let is_open = |province: ProvinceId| {
            let deters = |other: &crate::rules::Army| {
                other.route.back().unwrap_or(&other.province) == &province
                    && (other.country == army.country || other.strength > army.strength)
            };
            game.is_prize(province, army.country) && !game.armies.iter().any(deters)
        };
        game.armies[index].route = game.route(army.province, is_open).unwrap_or_default();
    }
}
