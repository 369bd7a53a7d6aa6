//! Crossings: one at the narrowest point between any two land masses that come close.

use std::collections::BTreeMap;

use super::{PROVINCE_WIDTH, provinces::World};
use crate::{Kind, graph::clusters, map::geometry::Domain};

/// In map units, between the seeds of the two shores.
const WIDEST: f64 = 1.5 * PROVINCE_WIDTH;

/// The provinces at the ends of each crossing.
pub(super) fn find(world: &World, domain: Domain) -> impl Iterator<Item = [usize; 2]> {
    let provinces = &world.provinces;
    let borders = provinces.iter().enumerate().flat_map(|(a, own)| own.neighbours.iter().map(move |&b| [a, b]));
    let masses =
        clusters(provinces.len(), borders.filter(|pair| pair.iter().all(|&end| !provinces[end].kind.is_water())));
    let gap = |a: usize, b: usize| {
        let steps = provinces[a].seeds.iter().flat_map(|&from| provinces[b].seeds.iter().map(move |&to| to - from));
        steps.map(|step| domain.shortest(step.as_dvec2()).length()).fold(f64::INFINITY, f64::min)
    };
    let mut narrowest = BTreeMap::<[usize; 2], (f64, [usize; 2])>::new();
    for sea in provinces.iter().filter(|province| province.kind == Kind::Sea) {
        let shores = || sea.neighbours.iter().copied().filter(|&next| next < world.land);
        for (a, b) in shores().flat_map(|a| shores().map(move |b| (a, b))).filter(|&(a, b)| masses[a] < masses[b]) {
            let (strait, key) = ((gap(a, b), [a, b]), [masses[a], masses[b]]);
            if strait.0 < narrowest.get(&key).map_or(WIDEST, |known| known.0) {
                narrowest.insert(key, strait);
            }
        }
    }
    narrowest.into_values().map(|strait| strait.1)
}
