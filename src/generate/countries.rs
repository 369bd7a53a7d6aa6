//! Grows countries from their capitals, over land and across the nearest straits.

use std::{cmp::Reverse, collections::BinaryHeap};

use fastrand::Rng;

use super::provinces::World;
use crate::{Kind, map::geometry::sorted};

/// How many sites are tried for each capital. The one farthest from the others wins.
const SITES: usize = 6;

pub(super) struct Homelands {
    /// The owner of each province of land, and the country that reached each other province first.
    pub nearest: Vec<Option<usize>>,
    /// The countries that each country touches.
    pub neighbours: Vec<Vec<usize>>,
}

impl Homelands {
    pub fn new(world: &World, count: usize, rng: &mut Rng) -> Self {
        let capitals = far_apart(world, (0..world.land).collect(), count, rng);
        // Some countries grow much faster than others.
        let paces: Vec<u32> = capitals.iter().map(|_| 10 + rng.u32(..8) + rng.u32(..4) * rng.u32(..4)).collect();
        let tolls: Vec<u32> = world.provinces.iter().map(|_| rng.u32(6..15)).collect();
        let nearest = grow(world, &capitals, |country, _, to| {
            // Water and mountains are so slow to cross that land is only reached over them if there is no other way.
            Some(paces[country] * tolls[to] * if world.provinces[to].kind == Kind::Land { 1 } else { 5000 })
        });
        Self { neighbours: touching(world, count, |province| nearest[province].as_slice()), nearest }
    }
}

/// For each of `count` countries, the others that are among the `holders` of a province beside one of its own.
pub(super) fn touching<'a>(world: &World, count: usize, holders: impl Fn(usize) -> &'a [usize]) -> Vec<Vec<usize>> {
    let mut neighbours = vec![Vec::new(); count];
    for (place, province) in world.provinces.iter().enumerate() {
        for &own in holders(place) {
            let around = province.neighbours.iter().flat_map(|&next| holders(next));
            neighbours[own].extend(around.filter(|&&other| other != own));
        }
    }
    neighbours.into_iter().map(sorted).collect()
}

/// `count` of the `free` provinces, none crowding another.
pub(super) fn far_apart(world: &World, mut free: Vec<usize>, count: usize, rng: &mut Rng) -> Vec<usize> {
    let centre = |province: usize| world.provinces[province].seeds[0];
    let mut chosen: Vec<usize> = Vec::new();
    while chosen.len() < count {
        // With thousands chosen, the latest are guide enough.
        let room = |site: usize| {
            chosen.iter().rev().take(500).map(|&other| centre(other).distance_squared(centre(site)).to_bits()).min()
        };
        let sites: [usize; SITES] = std::array::from_fn(|_| rng.usize(..free.len()));
        let inland =
            |site: usize| world.provinces[site].neighbours.iter().filter(|&&next| next < world.land).count() >= 3;
        let best = sites.into_iter().max_by_key(|&place| (inland(free[place]), room(free[place]))).unwrap_or_default();
        chosen.push(free.swap_remove(best));
    }
    chosen
}

/// Gives each province the place in `starts` of whichever reaches it first. `cost` is of a step by one of them.
pub(super) fn grow(
    world: &World,
    starts: &[usize],
    cost: impl Fn(usize, usize, usize) -> Option<u32>,
) -> Vec<Option<usize>> {
    let mut labels = vec![None; world.provinces.len()];
    let mut queue: BinaryHeap<_> =
        starts.iter().enumerate().map(|(label, &start)| Reverse((0_u64, start, label))).collect();
    while let Some(Reverse((time, province, label))) = queue.pop() {
        if labels[province].is_none() {
            labels[province] = Some(label);
            let steps = world.provinces[province].neighbours.iter().filter(|&&next| labels[next].is_none());
            queue.extend(
                steps.filter_map(|&next| Some(Reverse((time + u64::from(cost(label, province, next)?), next, label)))),
            );
        }
    }
    labels
}
