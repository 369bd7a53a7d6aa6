//! The part of a country that its name goes on.

use super::{bounds, fit::Room};
use crate::{Kind, Map, ProvinceId, graph::components};

const NODES: f64 = 1100.0;

/// The largest group of `provinces` that touch, with the lakes and mountains that it surrounds.
pub(super) fn body(map: &Map, provinces: &[ProvinceId], holders: &[u16]) -> Option<(Room, Vec<ProvinceId>)> {
    let area = |group: &[usize]| {
        group.iter().map(|&place| f64::from(map.geometry.measures()[provinces[place].index()].area)).sum::<f64>()
    };
    let touching =
        |place: usize| map.neighbours(provinces[place]).iter().filter_map(|next| provinces.binary_search(next).ok());
    let group =
        components(provinces.len(), |_| true, touching).into_iter().max_by_key(|group| area(group).to_bits())?;
    let mut body: Vec<ProvinceId> = group.iter().map(|&place| provinces[place]).collect();
    let (holder, kind) = (holders[body[0].index()], |province: ProvinceId| map.provinces[province.index()].kind);
    let is_surrounded = |&waste: &ProvinceId| {
        matches!(kind(waste), Kind::Lake | Kind::Impassable)
            && holders[waste.index()] == 0
            && map
                .neighbours(waste)
                .iter()
                .all(|&next| holders[next.index()] == holder || matches!(kind(next), Kind::Lake | Kind::Impassable))
    };
    let rectangle = bounds(map, &body);
    let wastes: Vec<ProvinceId> =
        body.iter().flat_map(|&province| map.neighbours(province)).copied().filter(is_surrounded).collect();
    body.extend(wastes);
    body.sort_unstable();
    Some((Room::new(rectangle, area(&group), NODES), body))
}
