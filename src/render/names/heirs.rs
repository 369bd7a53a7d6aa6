//! What has become of each province in an edit, so that the names of those that stayed need not be laid out again.

use std::collections::HashMap;

use crate::{Map, Province, ProvinceId, map::geometry::Geometry};

/// For each place in the old map: the province that has the same id and the same ground in the new one.
pub(super) struct Heirs(Vec<Option<ProvinceId>>);

impl Heirs {
    /// There are none if most of the map has changed.
    pub fn find(geometry: &Geometry, provinces: &[Province], map: &Map) -> Option<Self> {
        let ids: HashMap<&str, ProvinceId> = map.provinces().map(|(id, province)| (&*province.id, id)).collect();
        let heirs = Vec::from_iter(provinces.iter().zip(geometry.measures()).map(|(old, measure)| {
            ids.get(&*old.id).copied().filter(|new| {
                map.geometry.measures()[new.index()] == *measure && map.provinces[new.index()].kind == old.kind
            })
        }));
        let is_same_space = geometry.warp.as_ref().map(std::sync::Arc::as_ptr)
            == map.geometry.warp.as_ref().map(std::sync::Arc::as_ptr);
        let kept = heirs.iter().flatten();
        (is_same_space && 2 * kept.clone().count() > heirs.len() && kept.is_sorted()).then_some(Self(heirs))
    }

    pub fn of(&self, place: usize) -> Option<ProvinceId> {
        self.0.get(place).copied().flatten()
    }
}
