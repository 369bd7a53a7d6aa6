//! The shapes of provinces: measuring them, and moving their seeds.

use std::sync::Arc;

use glam::{DVec2, Vec2};

use super::{
    Map, ProvinceId,
    geometry::{Edge, Geometry, canonical, is_on_map},
    limits,
};
use crate::{Error, Result};

impl Map {
    /// A province's area, in square map units.
    pub fn area(&self, province: ProvinceId) -> f64 {
        self.geometry.cells_of(province).iter().map(|&cell| self.geometry.area(cell)).sum()
    }

    /// The length of the border that two provinces share, in map units.
    pub fn border_length(&self, a: ProvinceId, b: ProvinceId) -> f64 {
        let geometry = &self.geometry;
        let length = |edge: Edge| {
            let points: Vec<DVec2> = geometry.bent(edge.from, edge.to).chain([geometry.on_map(edge.to)]).collect();
            let is_inside = |point: DVec2| point.cmpgt(DVec2::ZERO).all() && point.cmplt(geometry.domain.size).all();
            let steps = points.windows(2).filter(|step| self.wraps() || is_inside((step[0] + step[1]) / 2.0));
            steps.map(|step| step[0].distance(step[1])).sum::<f64>()
        };
        geometry.outline(a.min(b)).filter(|edge| edge.across == a.max(b)).map(length).sum::<f64>() + 0.0
    }

    /// A point well inside a province, for a unit or a name to stand on. A province with no ground has none.
    /// It is worked out once.
    pub fn anchor(&self, province: ProvinceId) -> Option<Vec2> {
        self.geometry.anchor(province)
    }

    /// A province's seeds, in no particular order.
    pub fn seeds(&self, province: ProvinceId) -> impl ExactSizeIterator<Item = Vec2> {
        self.geometry.cells_of(province).iter().map(|&cell| self.geometry.cells[cell as usize].seed)
    }

    /// Gives provinces new seeds in place of their old ones. The whole map is triangulated again, at about a
    /// microsecond a seed, so move many at once.
    ///
    /// # Errors
    /// Refuses an id from another map, a seed off the map, and a seed that another province has. The map is then as it
    /// was.
    pub fn set_seeds(&mut self, changes: &[(ProvinceId, &[Vec2])]) -> Result<()> {
        let (size, wrap) = (self.size(), self.wraps());
        let (mut is_changed, mut seeds) = (vec![false; self.provinces.len()], Vec::new());
        for &(province, own) in changes {
            self.require_province(province)?;
            if let Some(stray) = own.iter().find(|seed| !is_on_map(**seed, size)) {
                return Err(Error::Argument(format!("the seed {stray} lies outside the map")));
            }
            is_changed[province.index()] = true;
            seeds.extend(own.iter().map(|&seed| (canonical(seed, size, wrap), province)));
        }
        seeds.extend(
            self.geometry
                .cells
                .iter()
                .filter(|cell| !is_changed[cell.province.index()])
                .map(|cell| (cell.seed, cell.province)),
        );
        seeds.sort_unstable_by_key(|(seed, _)| seed.to_array().map(f32::to_bits));
        if let Some(pair) = seeds.windows(2).find(|pair| pair[0].0 == pair[1].0 && pair[0].1 != pair[1].1) {
            return Err(Error::Argument(format!("two provinces would have a seed at {}", pair[0].0)));
        }
        if seeds.len() > limits::SEEDS {
            return Err(Error::Limit(format!("a map has at most {} seeds", limits::SEEDS)));
        }
        self.geometry = Arc::new(Geometry::new(size, wrap, self.geometry.warp.clone(), seeds, self.provinces.len())?);
        self.reseeded.extend(changes.iter().map(|change| change.0));
        Ok(())
    }
}
