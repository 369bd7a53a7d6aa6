//! Ids for features that have none, or that only seem to be parts of another.

use std::collections::{HashMap, HashSet};

use glam::DVec2;

use super::read::Feature;
use crate::ProvinceSpec;

/// Namesakes are one place if the gap between them is at most this share of the smaller.
const NEAR_SHARE: f64 = 0.1;
/// A feature is compared with this many of the namesakes before it, so that thousands of them take no longer.
const MAX_NAMESAKES: usize = 256;

/// Leaves one id to those of `provinces`, one a feature, that are parts of one place, and gives the rest their own.
/// `are_names` says that the ids are only names. Returns how many were numbered.
pub(super) fn number(provinces: &mut [ProvinceSpec], features: &[Feature], are_names: bool) -> usize {
    let mut taken: HashSet<String> = provinces.iter().map(|province| province.id.clone()).collect();
    let (mut counts, mut numbered) = (HashMap::<String, usize>::new(), 0);
    let mut parts = HashMap::<_, Vec<([DVec2; 2], String)>>::new();
    for (index, (province, feature)) in provinces.iter_mut().zip(features).enumerate() {
        let (own, given) = (extent(feature), std::mem::take(&mut province.id));
        let alike = parts.entry((given.clone(), province.name.clone(), province.owner.clone())).or_default();
        let whole = alike.iter().rev().take(MAX_NAMESAKES).find(|(other, _)| !are_names || are_near(own, *other));
        province.id = if let Some((_, id)) = whole {
            id.clone()
        } else if !given.is_empty() && !counts.contains_key(&given) {
            counts.insert(given.clone(), 1);
            given.clone()
        } else {
            numbered += 1;
            let stem = if given.is_empty() { (index + 1).to_string() } else { given.clone() };
            let (mut id, mut fresh) = (stem.clone(), 1);
            let count = counts.get_mut(&given).unwrap_or(&mut fresh);
            while !taken.insert(id.clone()) {
                *count += 1;
                id = format!("{stem}-{count}");
            }
            id
        };
        alike.extend((!given.is_empty()).then(|| (own, province.id.clone())));
    }
    numbered
}

/// The least and greatest coordinates of the feature's widest polygon, since its islands may be anywhere.
fn extent(feature: &Feature) -> [DVec2; 2] {
    let bounds = |ring: &Vec<DVec2>| {
        ring.iter().fold([DVec2::MAX, DVec2::MIN], |[min, max], &point| [min.min(point), max.max(point)])
    };
    let outers = feature.polygons.iter().filter_map(|polygon| polygon.first());
    outers.map(bounds).max_by_key(|[min, max]| min.distance(*max).to_bits()).unwrap_or_default()
}

fn are_near(a: [DVec2; 2], b: [DVec2; 2]) -> bool {
    let reach = NEAR_SHARE * a[0].distance(a[1]).min(b[0].distance(b[1]));
    let gap = |lap: DVec2| (a[0] + lap - b[1]).max(b[0] - a[1] - lap).max_element();
    [-360.0, 0.0, 360.0].into_iter().any(|lap| gap(DVec2::X * lap) <= reach)
}
