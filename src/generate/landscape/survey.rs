//! Lays a map out in texels: where its land is, and what each province's `terrain` asks of the ground.

use std::collections::VecDeque;

use fastrand::Rng;
use glam::{DVec2, Vec2, Vec3};

use super::grid::{Grid, Shape};
use crate::{
    Attribute, Kind, Map, Province, ProvinceId,
    generate::{LAND_SHARE, fractal::Fractal},
};

/// Texels of the heights: the most along the map, and the fewest and most that features take a province to span.
const LONGEST_SIDE: f64 = 1920.0;
const SPANS: [f64; 2] = [18.0, 64.0];
/// The cells of the coarsest grid, in texels.
pub(super) const COARSEST: f32 = 8.0;

#[derive(Clone, Copy)]
pub(super) struct Biome {
    /// Of open ground, in sRGB bytes.
    pub color: Vec3,
    /// How steep its slopes are. That of mountains is 1.
    pub uplift: f32,
    /// How much of it is wooded, is tilled, and is dry.
    pub woods: f32,
    pub fields: f32,
    pub drought: f32,
    pub cold: f32,
}

impl Biome {
    fn of(province: &Province) -> Self {
        let terrain = match province.attributes.get("terrain") {
            _ if province.kind == Kind::Impassable => "mountains",
            Some(Attribute::Text(terrain)) => terrain,
            _ => "plains",
        };
        let (color, uplift, woods, fields, drought, cold) = match terrain {
            "mountains" => ([116.0, 124.0, 84.0], 1.0, 0.52, 0.0, 0.0, 0.0),
            "hills" => ([128.0, 138.0, 82.0], 0.34, 0.5, 0.05, 0.0, 0.0),
            "forest" => ([104.0, 132.0, 70.0], 0.13, 0.85, 0.0, 0.0, 0.0),
            "farmland" => ([134.0, 156.0, 78.0], 0.045, 0.27, 0.8, 0.0, 0.0),
            "marsh" => ([96.0, 128.0, 92.0], 0.02, 0.44, 0.0, 0.0, 0.0),
            "steppe" => ([178.0, 170.0, 106.0], 0.1, 0.16, 0.05, 0.55, 0.0),
            "desert" => ([226.0, 196.0, 138.0], 0.11, -0.25, 0.0, 1.0, 0.0),
            "tundra" => ([140.0, 142.0, 116.0], 0.17, 0.38, 0.0, 0.1, 1.0),
            _ => ([140.0, 158.0, 86.0], 0.06, 0.35, 0.3, 0.1, 0.0),
        };
        Self { color: color.into(), uplift, woods, fields, drought, cold }
    }
}

pub(super) struct Survey<'a> {
    pub map: &'a Map,
    /// That of the heights.
    pub shape: Shape,
    /// How many texels a province is across.
    pub span: f32,
    /// At the centres of cells of 2 texels.
    pub kinds: Grid<Kind>,
    /// In cells of 4 texels. Water has that of the nearest land, and the edges wander off the provinces' borders.
    pub biomes: Grid<Biome>,
    /// Map units to a texel.
    texel: DVec2,
}

impl<'a> Survey<'a> {
    pub fn new(map: &'a Map, rng: &mut Rng) -> Self {
        let (size, land) = (map.size().as_dvec2(), map.provinces().filter(|(_, own)| own.kind == Kind::Land).count());
        let province_width = (size.x * size.y * LAND_SHARE / land.max(100) as f64).sqrt();
        let texel = (province_width / SPANS[1]).max(size.max_element() / LONGEST_SIDE);
        let cells = (size / texel / f64::from(COARSEST)).round().max(DVec2::splat(2.0)).as_ivec2();
        let shape = Shape { size: cells, wrap: map.wraps(), step: COARSEST }.with_step(1.0);
        let span = (province_width / texel).max(SPANS[0]) as f32;
        let (texel, halves, quarters) = (size / shape.size.as_dvec2(), shape.with_step(2.0), shape.with_step(4.0));

        let provinces = halves.fill(|index| map.province(map.province_at(on_map(map, texel, halves.centre(index)))?));
        let kinds = halves.fill(|index| provinces[index].map_or(Kind::Sea, |province| province.kind));
        let mut biomes = quarters.fill(|index| {
            provinces.nearest(quarters.centre(index)).filter(|province| !province.kind.is_water()).map(Biome::of)
        });
        let mut rim: VecDeque<usize> = (0..quarters.len()).filter(|&index| biomes[index].is_some()).collect();
        while let Some(index) = rim.pop_front() {
            for (next, _) in quarters.around(index) {
                if biomes[next].is_none() {
                    biomes[next] = biomes[index];
                    rim.push_back(next);
                }
            }
        }
        let drift = [(); 2].map(|()| Noise::new(shape, 0.8 * span, 3, 0.6, rng));
        let none = Biome { color: Vec3::splat(128.0), uplift: 0.0, woods: 0.0, fields: 0.0, drought: 0.0, cold: 0.0 };
        let biomes = quarters.fill(|index| {
            let centre = quarters.centre(index);
            let drifted = centre + 0.3 * span * Vec2::new(drift[0].at(centre), drift[1].at(centre));
            // Ranges stay within their provinces.
            let uplift = biomes[index].unwrap_or(none).uplift;
            Biome { uplift, ..biomes.nearest(drifted).unwrap_or(none) }
        });
        Self { map, shape, span, kinds, biomes, texel }
    }

    /// One thing about the biomes.
    pub fn chart<T>(&self, value: impl Fn(&Biome) -> T) -> Grid<T> {
        self.biomes.shape.fill(|index| value(&self.biomes[index]))
    }

    pub fn on_map(&self, position: Vec2) -> Vec2 {
        on_map(self.map, self.texel, position)
    }

    pub fn in_texels(&self, point: Vec2) -> Vec2 {
        (point.as_dvec2() / self.texel).as_vec2()
    }

    pub fn province_at(&self, position: Vec2) -> Option<(ProvinceId, &'a Province)> {
        let id = self.map.province_at(self.on_map(position))?;
        Some((id, self.map.province(id)?))
    }
}

/// The point of the map at `position`, with as few decimals as keep it within a tenth of a texel.
fn on_map(map: &Map, texel: DVec2, position: Vec2) -> Vec2 {
    let (size, mut point) = (map.size().as_dvec2(), position.as_dvec2() * texel);
    point.x = if map.wraps() { point.x.rem_euclid(size.x) } else { point.x };
    let mut parts = 1.0;
    while parts * texel.x < 5.0 {
        parts *= 10.0;
    }
    ((point * parts).round() / parts).clamp(DVec2::ZERO, size).as_vec2()
}

/// Noise over texels, from about -1 to 1.
pub(super) struct Noise(Fractal);

impl Noise {
    pub fn new(shape: Shape, wavelength: f32, octaves: u32, roughness: f64, rng: &mut Rng) -> Self {
        let width = shape.size.x as f32 * shape.step;
        Self(Fractal::new(width.into(), (width / wavelength).ceil() as u32, octaves, roughness, rng))
    }

    pub fn at(&self, position: Vec2) -> f32 {
        self.0.at(position.as_dvec2()) as f32
    }
}
