//! The shapes of provinces: their outlines, their measures, and their seeds.

use std::{collections::BTreeMap, sync::Arc};

use glam::{DVec2, Vec2};

use super::{
    Map, ProvinceId,
    geometry::{
        Reseeding,
        boxes::Bounds,
        polygon::{length, signed_area},
    },
    limits,
};
use crate::{Error, Result};

/// A polyline in 32-bit floats, with no step of no length.
fn rounded<'a>(points: impl IntoIterator<Item = &'a DVec2>) -> Vec<Vec2> {
    let mut points: Vec<Vec2> = points.into_iter().map(DVec2::as_vec2).collect();
    points.dedup();
    points
}

impl Map {
    /// The rings around the ground of some provinces together: `[province]` for one, and
    /// [`provinces_of`](Self::provinces_of) for a country.
    ///
    /// A ring ends with its first point. With y down, it runs clockwise around ground and the other way around a hole.
    /// Rings lie on the map, and are closed along its edge, so ground that lies across the seam has one on each side.
    ///
    /// ```
    /// # use marchland::{Map, glam::vec2};
    /// let map = Map::from_ron(r#"Map(size: (200, 100), countries: [(id: "west")], provinces: [
    ///     (id: "a", owner: "west", seeds: [(50, 50)]), (id: "b", seeds: [(150, 50)]),
    /// ])"#)?;
    /// let rings = map.outline(map.provinces_of(map.find_country("west").unwrap(), 0.0));
    /// assert_eq!(rings, [[(100.0, 0.0), (100.0, 100.0), (0.0, 100.0), (0.0, 0.0), (100.0, 0.0)].map(|(x, y)| vec2(x, y))]);
    /// # Ok::<(), marchland::Error>(())
    /// ```
    pub fn outline(&self, provinces: impl IntoIterator<Item = ProvinceId>) -> Vec<Vec<Vec2>> {
        let rings = self.geometry.rings(provinces);
        rings.iter().map(|ring| rounded(ring.iter().chain(ring.first()))).filter(|ring| ring.len() > 3).collect()
    }

    /// The north-west and south-east corners of the least rectangle around some provinces, if they have any ground.
    /// On a map that wraps, it reaches past the east edge where that makes it narrower.
    pub fn bounds(&self, provinces: impl IntoIterator<Item = ProvinceId>) -> Option<(Vec2, Vec2)> {
        let bounds = self.geometry.bounds(&self.geometry.rings(provinces))?;
        Some((bounds.min.as_vec2(), bounds.max.as_vec2()))
    }

    /// A province's area, in square map units.
    pub fn area(&self, province: ProvinceId) -> f64 {
        self.geometry.rings([province]).iter().map(|ring| signed_area(ring)).sum::<f64>() + 0.0
    }

    /// The border that two neighbours share, as polylines that are cut at the seam. With y down, `a` is on their right.
    pub fn border(&self, a: ProvinceId, b: ProvinceId) -> Vec<Vec<Vec2>> {
        self.geometry.border(a, b).iter().map(rounded).filter(|line| line.len() > 1).collect()
    }

    /// The length of the border that two provinces share, in map units.
    pub fn border_length(&self, a: ProvinceId, b: ProvinceId) -> f64 {
        self.geometry.border(a.min(b), a.max(b)).iter().map(|line| length(line)).sum::<f64>() + 0.0
    }

    /// A point on the border of two neighbours, for a battle or a fort: the middle of its longest stretch.
    pub fn border_point(&self, a: ProvinceId, b: ProvinceId) -> Option<Vec2> {
        self.geometry.border_point(a, b).map(|point| point.as_vec2())
    }

    /// The provinces with ground in the rectangle that has these opposite corners, in file order. On a map that wraps,
    /// it may lie across the seam, or beyond it.
    pub fn provinces_in(&self, corner: impl Into<DVec2>, opposite: impl Into<DVec2>) -> Vec<ProvinceId> {
        let corners = [corner.into(), opposite.into()];
        if corners.iter().any(|corner| corner.is_nan()) {
            return Vec::new();
        }
        self.geometry.provinces_in(Bounds::around(corners))
    }

    /// A short polyline from one province's [`anchor`](Self::anchor) to a neighbour's, which stays inside those two.
    /// It runs on across the seam, so it may end at a copy of the anchor. Over a crossing, it goes straight to the shore,
    /// along the link, and straight on.
    ///
    /// There is none if they are not linked, or if one is in pieces and its anchor's piece does not lead to the
    /// other anchor: an island, an exclave, or ground behind a neck too fine for 32-bit floats.
    pub fn way(&self, from: ProvinceId, to: ProvinceId) -> Option<Vec<Vec2>> {
        self.geometry.way(from, to).as_ref().map(rounded).or_else(|| {
            let ([leave, land], mut last) = (self.crossing_ends(from, to)?, self.anchor(from)?);
            let points = [last, leave, land, self.anchor(to)?].map(|point| {
                last = self.nearest_copy(point, last);
                last
            });
            Some(points.into())
        })
    }

    /// The copy of `point` that is nearest to `near`, such as the camera's target. Only a map that wraps has copies.
    pub fn nearest_copy(&self, point: Vec2, near: Vec2) -> Vec2 {
        (point.as_dvec2() - self.geometry.domain.laps(point.as_dvec2() - near.as_dvec2())).as_vec2()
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

    /// Gives provinces new seeds in place of their old ones. The borders around them are made again and the rest are
    /// copied, which takes some 50 ms for each million seeds, so move many at once.
    ///
    /// # Errors
    /// Refuses an id from another map, a seed off the map, and a seed that another province has. The map is then as it
    /// was.
    pub fn set_seeds(&mut self, changes: &[(ProvinceId, &[Vec2])]) -> Result<()> {
        let mut seeds = BTreeMap::<u32, Vec<Vec2>>::new();
        for &(province, own) in changes {
            self.require_province(province)?;
            if let Some(stray) = own.iter().find(|seed| !self.geometry.domain.holds(**seed)) {
                return Err(Error::Argument(format!("the seed {stray} lies outside the map")));
            }
            seeds.entry(province.place).or_default().extend(own);
        }
        let (roster, provinces) = (self.ledger.roster, self.provinces.len());
        let replaced: usize = seeds.keys().map(|&place| self.seeds(roster.province(place)).len()).sum();
        if self.geometry.cells.len() - replaced + seeds.values().map(Vec::len).sum::<usize>() > limits::SEEDS {
            return Err(Error::Limit(format!("a map has at most {} seeds", limits::SEEDS)));
        }
        let (places, seeds) = ((0..provinces as u32).map(Some).collect(), seeds.into_iter().collect());
        self.geometry = Arc::new(self.geometry.reseeded(&Reseeding { roster, provinces, places, seeds })?);
        self.reseeded.extend(changes.iter().map(|change| change.0));
        Ok(())
    }
}
