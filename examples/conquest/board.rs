//! Draws the map, and the routes and counters on it.

use macroquad::prelude::*;
use marchland::{Groups, Map, Outline, ProvinceId, Renderer, Rgba, Route, Style, View};

use crate::{Result, army::Army, game::Game, session::Session};

const TILT: f64 = 36.0;

pub struct Board {
    renderer: Renderer,
    view: View,
    counter_radius: f32,
}

impl Board {
    pub fn new() -> Result<Self> {
        // Vassals show their own colours and names even in a small window, and the terrain shows from afar.
        let style = "(country_names: (size: 40), realm_size: 40, fill: 0.35, air: (width: 0))";
        let renderer = Renderer::new(Style::from_ron(style)?)?;
        Ok(Self { renderer, view: View::of_whole(Vec2::ONE, UVec2::ONE), counter_radius: 0.0 })
    }

    /// Shows all of the map in this part of the window.
    pub fn fit(&mut self, map: &Map, room: Rect) {
        let (window, pixel_ratio) = (vec2(screen_width(), screen_height()).max(Vec2::ONE), screen_dpi_scale());
        // The tilt widens the near edge, and shortens the whole.
        let scale = (room.size().max(Vec2::ONE) / (map.size() * vec2(1.08, 0.94))).min_element();
        let corner = map.size() * vec2(0.5, 0.53) - room.center() / scale;
        let above = View::of_rect(corner.into(), (window / scale).into(), (window * pixel_ratio).round().as_uvec2());
        self.view = View { pixel_ratio, ..above.tilted(TILT) };
        self.counter_radius = (scale * map.size().x / 70.0).clamp(9.0, 13.0);
    }

    pub fn province_at(&self, game: &Game, cursor: Vec2) -> Option<ProvinceId> {
        game.map.province_at(self.view.screen_to_map(cursor)?)
    }

    /// The number of the player's army under the cursor.
    pub fn army_at(&self, session: &Session, cursor: Vec2) -> Option<u32> {
        let mut from_top = self.counters(&session.game).into_iter().rev();
        let hit = from_top.find(|(army, counter)| army.country == session.game.player && counter.contains(cursor));
        hit.map(|(army, _)| army.number)
    }

    /// The armies that show, and where. One that would hide another stands beside it.
    fn counters<'a>(&self, game: &'a Game) -> Vec<(&'a Army, Rect)> {
        let (mut counters, side) = (Vec::<(&Army, Rect)>::new(), 2.0 * self.counter_radius + 5.0);
        for army in game.armies.iter().filter(|army| game.is_seen(army.province)) {
            let mut at = self.view.map_to_screen(&game.map, army.position).0;
            for (_, other) in &counters {
                let apart = at - other.center();
                at += apart.try_normalize().unwrap_or(Vec2::X) * (0.8 * side - apart.length()).max(0.0);
            }
            counters.push((army, Rect::new(at.x - side / 2.0, at.y - side / 2.0, side, side)));
        }
        counters
    }

    pub fn draw(&mut self, session: &Session, pointed: Option<ProvinceId>, panels: [Rect; 2]) -> Result<()> {
        let (game, chosen) = (&session.game, session.chosen());
        let (counters, reach) = (self.counters(game), chosen.map(|army| game.reach(army)).unwrap_or_default());
        let is_foggy = session.duchies.is_none() && !game.is_over();
        let reachable = Outline::new(2.5, Rgba::hex(0xffe27a)).with_fill(Rgba([255, 246, 200, 56]));
        let restless = Outline::new(3.0, Rgba::hex(0x7a1fa2)).with_pulse(0.7);

        let renderer = &mut self.renderer;
        renderer.set_groups(session.duchies.as_ref().unwrap_or(&Groups::default()));
        renderer.set_fog(game.map.provinces().map(|(id, _)| id).filter(|&id| is_foggy && !game.is_seen(id)));
        renderer.highlight("restless", game.restless_vassal(), restless)?;
        renderer.highlight("reachable", chosen.map(|_| Vec::from_iter(reach.keys().copied())), reachable)?;
        renderer.hover(pointed.filter(|province| reach.contains_key(province)));
        renderer.keep_clear(counters.iter().map(|(_, counter)| *counter).chain(panels));

        let own = game.armies.iter().filter(|army| army.country == game.player);
        let marches = own.map(|army| march(game, army, army.route.iter().copied(), Rgba::hex(0xf4efe2)));
        let planned = chosen.zip(pointed.and_then(|province| reach.get(&province)));
        let planned = planned.map(|(army, route)| march(game, army, route.iter().copied(), Rgba::hex(0xffcb3d)));
        renderer.set_routes(marches.chain(planned))?;

        renderer.draw_view(&game.map, game.time, &self.view)?;
        for (army, counter) in counters {
            let ring = match army.country {
                _ if chosen.is_some_and(|chosen| chosen.number == army.number) => GOLD,
                country if country == game.player => WHITE,
                country if game.are_friends(country, game.player) => GRAY,
                _ => BLACK,
            };
            self.draw_counter(game, army, counter.center(), ring);
        }
        Ok(())
    }

    fn draw_counter(&self, game: &Game, army: &Army, at: Vec2, ring: Color) {
        let color = game.map.country_color(army.country, game.time).map_or(GRAY, Color::from);
        draw_poly(at.x, at.y, 40, self.counter_radius + 2.5, 0.0, ring);
        draw_poly(at.x, at.y, 40, self.counter_radius, 0.0, color);
        let (text, font_size) = (format!("{:.0}", army.strength.ceil()), (1.5 * self.counter_radius) as u16);
        let size = measure_text(&text, None, font_size, 1.0);
        draw_text(&text, at.x - size.width / 2.0, at.y + size.offset_y - size.height / 2.0, font_size.into(), BLACK);
    }
}

/// The arrow for an army's march, from the camp that it last left. What it has walked of that is travelled.
fn march(game: &Game, army: &Army, route: impl Iterator<Item = ProvinceId>, color: Rgba) -> Route {
    let stops = Vec::from_iter([army.bound_for].into_iter().chain(route));
    let behind = (army.province != army.bound_for).then(|| game.camp(army.province));
    let ahead = stops.iter().map(|&province| game.camp(province));
    let points = Vec::from_iter(behind.into_iter().chain([army.position]).chain(ahead));
    let step = |ends: &[Vec2]| game.map.nearest_copy(ends[1], ends[0]).distance(ends[0]);
    let (walked, length) = (behind.map_or(0.0, |_| step(&points)), points.windows(2).map(step).sum::<f32>());
    Route { travelled: walked / length.max(1e-6), ..Route::new(points, color) }
}
