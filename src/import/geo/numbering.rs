//! Ids for features that have none, or that only seem to be parts of another.

use std::collections::{HashMap, HashSet};

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::footprint::{Footprint, bounds, overlaps};
use crate::{
    ProvinceSpec,
    graph::components,
    import::features::{Feature, Polygon},
};

/// Namesakes are one place if the gap between them is at most this share of the smaller.
const NEAR_SHARE: f64 = 0.1;
/// A feature is compared with this many of the namesakes before it, so that thousands of them take no longer.
const MAX_NAMESAKES: usize = 256;

/// An id that an import gave out. It is kept when its ground leaves the source, so that no other ground gets it.
#[derive(Serialize, Deserialize)]
pub(in crate::import) struct Claim {
    id: String,
    /// The id in the source, which may be empty.
    given: String,
    ground: Footprint,
}

/// The features that are one province.
struct Place<'a> {
    given: String,
    features: Vec<usize>,
    polygons: Vec<&'a Polygon>,
}

/// Leaves one id to those of `provinces`, one a feature, that are parts of one place, and gives the rest their own.
/// `are_names` says that the ids are only names. A place has the id of its ground in `claims`, which are brought up to
/// date. Returns how many were numbered.
pub(in crate::import) fn number(
    provinces: &mut [ProvinceSpec],
    features: &[Feature],
    are_names: bool,
    claims: &mut Vec<Claim>,
) -> usize {
    let places = places(provinces, features, are_names);
    let mut used: HashSet<String> = claims.iter().map(|claim| claim.id.clone()).collect();
    let givens: HashSet<&String> = places.iter().map(|place| &place.given).collect();
    let (mut counts, mut numbered) = (HashMap::<String, usize>::new(), 0);
    for (place, claim) in places.iter().zip(inherited(&places, claims)) {
        let claim = claim.unwrap_or_else(|| {
            let given = place.given.clone();
            let stem = if given.is_empty() { (place.features[0] + 1).to_string() } else { given.clone() };
            let (mut id, count) = (stem.clone(), counts.entry(stem.clone()).or_insert(1));
            while (id != given && givens.contains(&id)) || !used.insert(id.clone()) {
                *count += 1;
                id = format!("{stem}-{count}");
            }
            claims.push(Claim { id, given, ground: Footprint::default() });
            claims.len() - 1
        });
        let claim = &mut claims[claim];
        claim.ground = Footprint::of(&place.polygons);
        numbered += usize::from(claim.id != claim.given);
        place.features.iter().for_each(|&feature| provinces[feature].id.clone_from(&claim.id));
    }
    numbered
}

/// In the order of their first features.
fn places<'a>(provinces: &[ProvinceSpec], features: &'a [Feature], are_names: bool) -> Vec<Place<'a>> {
    let (mut namesakes, mut links) = (HashMap::<_, Vec<(usize, _)>>::new(), vec![Vec::new(); features.len()]);
    for (index, province) in provinces.iter().enumerate().filter(|(_, province)| !province.id.is_empty()) {
        let own = extent(&features[index]);
        let alike = namesakes.entry((&province.id, &province.name, &province.owner)).or_default();
        for &(other, extent) in alike.iter().rev().take(if are_names { MAX_NAMESAKES } else { 1 }) {
            if !are_names || are_near(own, extent) {
                links[index].push(other);
                links[other].push(index);
            }
        }
        alike.push((index, own));
    }
    let mut groups = components(features.len(), |_| true, |index| links[index].iter().copied());
    groups.iter_mut().for_each(|group| group.sort_unstable());
    groups.sort_unstable();
    let place = |group: Vec<usize>| Place {
        given: provinces[group[0]].id.clone(),
        polygons: group.iter().flat_map(|&index| &features[index].polygons).collect(),
        features: group,
    };
    groups.into_iter().map(place).collect()
}

/// Which of `claims` each place takes over.
fn inherited(places: &[Place<'_>], claims: &[Claim]) -> Vec<Option<usize>> {
    let mut rivals = HashMap::<&str, [Vec<usize>; 2]>::new();
    claims.iter().enumerate().for_each(|(index, claim)| rivals.entry(&claim.given).or_default()[0].push(index));
    places.iter().enumerate().for_each(|(index, place)| rivals.entry(&place.given).or_default()[1].push(index));
    let (mut heirs, mut taken) = (vec![None; places.len()], HashSet::new());
    for (given, [old, new]) in rivals.into_iter().filter(|(_, [old, _])| !old.is_empty()) {
        // An id that was never in doubt follows its feature anywhere.
        let pairs = if !given.is_empty() && old.len() == 1 && new.len() == 1 {
            vec![(0, 0)]
        } else {
            let grounds = Vec::from_iter(old.iter().map(|&claim| &claims[claim].ground));
            let polygons = Vec::from_iter(new.iter().map(|&place| &places[place].polygons[..]));
            overlaps(&grounds, &polygons)
        };
        for (claim, place) in pairs.into_iter().map(|(claim, place)| (old[claim], new[place])) {
            if heirs[place].is_none() && taken.insert(claim) {
                heirs[place] = Some(claim);
            }
        }
    }
    heirs
}

/// The least and greatest coordinates of the feature's widest polygon, since its islands may be anywhere.
fn extent(feature: &Feature) -> [DVec2; 2] {
    let extents = feature.polygons.iter().map(bounds).map(|bounds| [bounds.min, bounds.max]);
    extents.max_by_key(|[min, max]| min.distance(*max).to_bits()).unwrap_or_default()
}

fn are_near(a: [DVec2; 2], b: [DVec2; 2]) -> bool {
    let reach = NEAR_SHARE * a[0].distance(a[1]).min(b[0].distance(b[1]));
    let gap = |lap: DVec2| (a[0] + lap - b[1]).max(b[0] - a[1] - lap).max_element();
    [-360.0, 0.0, 360.0].into_iter().any(|lap| gap(DVec2::X * lap) <= reach)
}
