//! The parts of a country that its name goes on.

use glam::DVec2;

use super::{bounds, boxes, fit::Room};
use crate::{Kind, Map, ProvinceId, graph, map::geometry::boxes::Bounds};

const NODES: f64 = 1100.0;
const MAX_PARTS: usize = 24;
/// As shares of the largest part: below the first a part is never named, and above the second always.
const SHARES: [f32; 2] = [0.003, 0.25];
/// An island is offshore, and goes without, if a larger part is within this many times its own width.
const OFFSHORE: f64 = 0.6;

pub(super) fn area(map: &Map, provinces: &[ProvinceId]) -> f32 {
    provinces.iter().map(|province| map.geometry.measures()[province.index()].area).sum()
}

/// A grid over `provinces`, with about `nodes` nodes on their ground.
pub(super) fn room(map: &Map, provinces: &[ProvinceId], nodes: f64) -> Room {
    Room::new(&Vec::from_iter(boxes(map, provinces)), area(map, provinces).into(), nodes)
}

/// The groups of `provinces` that touch and deserve a name, the largest first. All are sorted.
pub(super) fn parts(map: &Map, provinces: &[ProvinceId]) -> Vec<Vec<ProvinceId>> {
    let groups = graph::groups(provinces, |province| map.neighbours(province).iter().copied());
    let mut groups = Vec::from_iter(groups.into_iter().map(|group| (area(map, &group), group)));
    groups.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (largest, mut larger) = (groups.first().map_or(0.0, |group| group.0), Vec::<ProvinceId>::new());
    groups.truncate(MAX_PARTS);
    groups.retain(|(area, group)| {
        let is_abroad =
            |next: &ProvinceId| map.provinces[next.index()].kind == Kind::Land && group.binary_search(next).is_err();
        let Bounds { min, max } = bounds(map, group);
        let is_near = |&other: &ProvinceId| {
            let Bounds { min: low, max: high } = bounds(map, &[other]);
            let apart = map.geometry.domain.shortest((low + high - min - max) / 2.0).abs();
            (apart - (high - low + max - min) / 2.0).max(DVec2::ZERO).length() < OFFSHORE * f64::from(area.sqrt())
        };
        let is_named = *area >= SHARES[1] * largest
            || *area >= SHARES[0] * largest
                && (group.iter().flat_map(|&it| map.neighbours(it)).any(is_abroad) || !larger.iter().any(is_near));
        larger.extend(group);
        is_named
    });
    groups.into_iter().map(|(_, group)| group).collect()
}

/// A part with the lakes and mountains that it surrounds, sorted, and a grid over it.
pub(super) fn body(map: &Map, part: &[ProvinceId], holder: u16, holders: &[u16]) -> (Room, Vec<ProvinceId>) {
    let is_waste = |province: ProvinceId| matches!(map.provinces[province.index()].kind, Kind::Lake | Kind::Impassable);
    let is_surrounded = |&waste: &ProvinceId| {
        is_waste(waste)
            && holders[waste.index()] == 0
            && map.neighbours(waste).iter().all(|&next| holders[next.index()] == holder || is_waste(next))
    };
    let wastes = part.iter().flat_map(|&province| map.neighbours(province)).copied().filter(is_surrounded);
    let mut body = Vec::from_iter(part.iter().copied().chain(wastes));
    let room = Room::new(&Vec::from_iter(boxes(map, &body)), area(map, part).into(), NODES);
    body.sort_unstable();
    (room, body)
}
