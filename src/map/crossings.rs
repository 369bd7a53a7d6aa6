//! Straits and ferries: links between provinces that need not touch.

use glam::{DVec2, Vec2};

use super::{Map, ProvinceId, geometry::polygon::nearest_on_segment};

impl Map {
    /// The provinces that `province` has a crossing to, in file order. A crossing makes no neighbours.
    pub fn crossings(&self, province: ProvinceId) -> &[ProvinceId] {
        self.ledger.roster.index(province).map_or(&[], |index| self.crossings.of(index))
    }

    /// Where the crossing from `a` to `b` leaves the one, and where it reaches the other. On a map that wraps, the
    /// second is the copy that is nearest to the first.
    pub fn crossing_ends(&self, a: ProvinceId, b: ProvinceId) -> Option<[Vec2; 2]> {
        self.crossings(a).binary_search(&b).ok()?;
        let (geometry, pair) = (&self.geometry, [a.min(b), a.max(b)]);
        let apart = |from: DVec2, to: DVec2| geometry.domain.shortest(to - from);
        let nearest = |province: ProvinceId, point: DVec2| {
            let feet = geometry
                .edges_around(province)
                .map(|edge| nearest_on_segment(edge.from + apart(edge.from, point), edge.from, edge.to));
            feet.min_by_key(|&foot| apart(foot, point).length_squared().to_bits())
        };
        // Going back and forth from the middle of one finds the strait that faces it.
        let mut ends = [DVec2::ZERO, geometry.to_seed_space(self.anchor(pair[1])?.into())];
        for side in [0, 1, 0, 1] {
            ends[side] = nearest(pair[side], ends[1 - side])?;
        }
        let [from, to] = (if a < b { ends } else { [ends[1], ends[0]] }).map(|end| geometry.on_map(end));
        let from = geometry.domain.wrapped(from);
        Some([from, from + apart(from, to)].map(|end| end.as_vec2()))
    }
}
