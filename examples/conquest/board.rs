//! Draws the map, and the routes and counters on it.

use macroquad::prelude::*;
use marchland::{Groups, Layer, Map, Outline, ProvinceId, Renderer, Rgba, Style};

use crate::{Result, army::Army, game::Game, session::Session};

pub struct Board {
    renderer: Renderer,
    camera: Camera2D,
    counter_radius: f32,
}

impl Board {
    pub fn new() -> Result<Self> {
        // Vassals show their own colours and names even in a small window.
        let style = Style::from_ron("(country_names: (size: 40), realm_size: 40)")?;
        Ok(Self { renderer: Renderer::new(style)?, camera: Camera2D::default(), counter_radius: 0.0 })
    }

    /// Shows all of the map in this part of the window.
    pub fn fit(&mut self, map: &Map, room: Rect) {
        let window = vec2(screen_width(), screen_height()).max(Vec2::ONE);
        let shown = room.size().max(Vec2::ONE);
        let scale = (shown / map.size()).min_element();
        self.camera.target = map.size() / 2.0 + (window / 2.0 - room.center()) / scale;
        self.camera.zoom = 2.0 * scale / window;
        self.counter_radius = (scale * map.size().x / 70.0).clamp(9.0, 13.0);
    }

    pub fn province_at(&self, game: &Game, cursor: Vec2) -> Option<ProvinceId> {
        game.map.province_at(self.camera.screen_to_world(cursor))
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
            let mut at = self.camera.world_to_screen(game.map.nearest_copy(army.position, self.camera.target));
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

        // Routes lie on the ground, under the lettering. Counters stand over both.
        self.draw_layer(game, Layer::Ground)?;
        for army in game.armies.iter().filter(|army| army.country == game.player) {
            self.draw_route(game, army, army.route.iter().copied(), WHITE);
        }
        if let Some((army, route)) = chosen.zip(pointed.and_then(|province| reach.get(&province))) {
            self.draw_route(game, army, route.iter().copied(), GOLD);
        }
        self.draw_layer(game, Layer::Names)?;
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

    fn draw_layer(&mut self, game: &Game, layer: Layer) -> Result<()> {
        set_camera(&self.camera);
        self.renderer.draw_layer(&game.map, game.time, layer)?;
        set_default_camera();
        Ok(())
    }

    fn draw_route(&self, game: &Game, army: &Army, route: impl Iterator<Item = ProvinceId>, color: Color) {
        let stops = Vec::from_iter([army.bound_for].into_iter().chain(route));
        let begun = Vec::from_iter([army.position].into_iter().chain(army.way.iter().copied()));
        for way in [begun].into_iter().chain(stops.windows(2).map(|step| game.way(step[0], step[1]))) {
            let points = Vec::from_iter(way.into_iter().map(|point| self.camera.world_to_screen(point)));
            for (width, color) in [(4.5, DARKBROWN), (2.5, color)] {
                points.windows(2).for_each(|pair| draw_line(pair[0].x, pair[0].y, pair[1].x, pair[1].y, width, color));
            }
            if let [_, .., camp] = points[..] {
                draw_circle(camp.x, camp.y, 3.5, color);
            }
        }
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
