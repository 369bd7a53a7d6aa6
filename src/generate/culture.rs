//! What is said of each province besides its name: its region, terrain, faith and population.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::{
    countries::{Homelands, far_apart, grow},
    names::Namer,
    provinces::World,
};
use crate::{Attribute, Kind, graph::components};

const PROVINCES_PER_REGION: usize = 8;
const FAITHS: [&str; 6] = ["Sun Court", "Old Stones", "Tidemother", "The Ninefold", "Ash Covenant", "Star Readers"];

pub(super) struct Culture {
    regions: Vec<Option<usize>>,
    region_names: Vec<String>,
    faiths: Vec<Option<usize>>,
}

impl Culture {
    pub fn new(world: &World, homelands: &Homelands, namer: &mut Namer, tongues: &[usize], rng: &mut Rng) -> Self {
        // A region lies in one country, and on one piece of land.
        let is_kin = |from: usize, to: usize| to < world.land && homelands.nearest[from] == homelands.nearest[to];
        let kin = |from: usize| world.provinces[from].neighbours.iter().copied().filter(move |&to| is_kin(from, to));
        let mut seats = Vec::new();
        for part in components(world.land, |_| true, kin) {
            let count = (part.len() + PROVINCES_PER_REGION / 2) / PROVINCES_PER_REGION;
            seats.extend(far_apart(world, part, count.max(1), rng));
        }
        let tongue = |seat: usize| tongues[homelands.nearest[seat].unwrap_or(tongues.len() - 1)];
        let shrines = far_apart(world, (0..world.land).collect(), FAITHS.len().min(world.land), rng);
        let tolls: Vec<u32> = world
            .provinces
            .iter()
            .map(|province| rng.u32(2..12) * if province.kind == Kind::Land { 1 } else { 5 })
            .collect();
        Self {
            regions: grow(world, &seats, |_, from, to| is_kin(from, to).then_some(1)),
            region_names: seats.iter().map(|&seat| namer.place(Kind::Land, tongue(seat))).collect(),
            faiths: grow(world, &shrines, |_, _, to| Some(tolls[to])),
        }
    }

    /// A province's region and attributes.
    pub fn describe(&self, world: &World, index: usize) -> (Option<String>, BTreeMap<String, Attribute>) {
        let province = &world.provinces[index];
        let borders = |kind: Kind| province.neighbours.iter().any(|&next| world.provinces[next].kind == kind);
        let polar = (2.0 * province.seeds[0].y / world.size.y - 1.0).abs();
        let (terrain, people) = match (province.kind, province.richness) {
            (Kind::Sea | Kind::Lake, _) => return Default::default(),
            (Kind::Impassable, _) => ("mountains", 0.0),
            _ if polar > 0.74 => ("tundra", 0.3),
            _ if borders(Kind::Impassable) => ("hills", 0.6),
            (_, 1.0..) if borders(Kind::Lake) => ("marsh", 0.6),
            (_, 1.3..) => ("farmland", 1.3),
            (_, 1.05..) => ("plains", 1.0),
            (_, 0.8..) => ("forest", 0.8),
            (_, ..0.62) if polar < 0.4 => ("desert", 0.3),
            _ => ("steppe", 0.6),
        };
        let mut attributes = BTreeMap::from([("terrain".into(), Attribute::Text(terrain.into()))]);
        if let Some(faith) = self.faiths[index].filter(|_| province.kind == Kind::Land) {
            attributes.insert("faith".into(), Attribute::Text(FAITHS[faith].into()));
            attributes
                .insert("population".into(), Attribute::Number((400.0 * people * province.richness).round() * 100.0));
        }
        (self.regions[index].map(|region| self.region_names[region].clone()), attributes)
    }
}
