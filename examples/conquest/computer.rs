//! The computer's generals, who lead the player's vassals too.

use marchland::ProvinceId;

use crate::{army::Army, game::Game};

/// Each idle army makes for the nearest prize that it could win.
pub fn give_orders(game: &mut Game) {
    for index in 0..game.armies.len() {
        let army = &game.armies[index];
        if army.country == game.player || army.steps_left() > 0 || game.is_prize(army.province, army.country) {
            continue;
        }
        let deters = |other: &Army| game.are_friends(other.country, army.country) || other.strength > army.strength;
        let is_open = |province: ProvinceId| {
            game.is_prize(province, army.country)
                && !game.armies.iter().any(|other| other.destination() == province && deters(other))
        };
        let route = game.routes(army).find_map(|(_, end, route)| is_open(end).then_some(route));
        game.armies[index].route = route.unwrap_or_default();
    }
}
