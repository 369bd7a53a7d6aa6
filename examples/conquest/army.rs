//! An army, and how it walks.

use std::collections::VecDeque;

use macroquad::math::Vec2;
use marchland::{CountryId, ProvinceId};
use serde::{Deserialize, Serialize};

/// In a save, its countries and provinces are the strings that the map's file calls them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Army<C = CountryId, P = ProvinceId> {
    pub number: u32,
    pub country: C,
    pub strength: f32,
    pub province: P,
    pub position: Vec2,
    /// The province whose camp it is walking to or stands in, and the points still to pass on the way there.
    pub bound_for: P,
    pub way: VecDeque<Vec2>,
    /// The provinces after that.
    pub route: VecDeque<P>,
}

impl<C, P> Army<C, P> {
    /// The same army with other ids, unless its country or its ground has none.
    pub fn with_ids<D, Q>(
        &self,
        country: impl Fn(&C) -> Option<D>,
        province: impl Fn(&P) -> Option<Q>,
    ) -> Option<Army<D, Q>> {
        Some(Army {
            number: self.number,
            country: country(&self.country)?,
            strength: self.strength,
            province: province(&self.province)?,
            position: self.position,
            bound_for: province(&self.bound_for)?,
            way: self.way.clone(),
            route: self.route.iter().map_while(province).collect(),
        })
    }
}

impl Army {
    pub fn destination(&self) -> ProvinceId {
        *self.route.back().unwrap_or(&self.bound_for)
    }

    /// How many borders it has still to cross.
    pub fn steps_left(&self) -> usize {
        self.route.len() + usize::from(self.bound_for != self.province)
    }

    pub fn walk(&mut self, mut distance: f32) {
        while let Some(&point) = self.way.front() {
            let gap = self.position.distance(point);
            if gap > distance {
                self.position = self.position.lerp(point, distance / gap);
                return;
            }
            (self.position, distance) = (point, distance - gap);
            self.way.pop_front();
        }
    }
}
