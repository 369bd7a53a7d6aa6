//! Who is whose vassal at first, and what the wars make of that: independence, new lieges, new names and colours.

use std::{cmp::Reverse, collections::BTreeSet};

use fastrand::Rng;

use super::{colors::Colors, countries::Homelands, history::Feud, provinces::World};
use crate::{CountryChangeSpec, CountrySpec};

/// With fewer countries than this, no vassal has vassals.
const LARGE_WORLD: usize = 12;
/// What a country may call itself once it is free, and once it has grown by half.
const FREE_NAMES: [&str; 2] = ["Free *", "* Republic"];
const GREAT_NAMES: [&str; 2] = ["Greater *", "* Empire"];

struct Lieges {
    of: Vec<Option<usize>>,
    /// How many lieges a country may have above it.
    deepest: usize,
    /// Each vassal and liege that there have been.
    oaths: Vec<[usize; 2]>,
}

impl Lieges {
    fn above(&self, country: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.of[country], |&liege| self.of[liege])
    }

    fn top(&self, country: usize) -> usize {
        self.above(country).last().unwrap_or(country)
    }

    fn swear(&mut self, vassal: usize, liege: usize) {
        self.of[vassal] = Some(liege);
        self.oaths.push([vassal, liege]);
    }

    /// Whether `vassal` can bring all that is below it under `liege`, of another realm, without going too deep.
    fn can_swear(&self, vassal: usize, liege: usize) -> bool {
        let below = (0..self.of.len()).filter_map(|other| self.above(other).position(|lord| lord == vassal));
        let levels = below.max().map_or(1, |steps| steps + 2);
        self.top(vassal) != self.top(liege) && self.above(liege).count() + levels <= self.deepest
    }
}

/// Gives `countries` their first lieges. It returns what the `feuds` change, and each vassal and liege of any time.
pub(super) fn unfold(
    world: &World,
    homelands: &Homelands,
    feuds: &[Feud],
    countries: &mut [CountrySpec],
    mut colors: Colors,
    rng: &mut Rng,
) -> (Vec<CountryChangeSpec>, Vec<[usize; 2]>) {
    let mut first_sizes = vec![0; countries.len()];
    homelands.nearest[..world.land].iter().flatten().for_each(|&country| first_sizes[country] += 1);
    let mut lieges = first_lieges(world, homelands, feuds, &first_sizes);
    for &[vassal, liege] in &lieges.oaths {
        countries[vassal].liege = Some(countries[liege].id.clone());
    }

    let (mut sizes, mut is_renamed, mut changes) = (first_sizes.clone(), vec![false; countries.len()], Vec::new());
    for (at, [winner, loser], spoils) in feuds.iter().filter_map(outcome) {
        (sizes[winner], sizes[loser]) = (sizes[winner] + spoils, sizes[loser].saturating_sub(spoils));
        let change =
            |country: usize| CountryChangeSpec { at, country: countries[country].id.clone(), ..Default::default() };
        let is_freed = lieges.above(winner).any(|lord| lord == loser);
        let mut triumph = change(winner);
        if is_freed {
            (lieges.of[winner], triumph.liege) = (None, Some(None));
        } else if 2 * sizes[loser] < sizes[winner] && rng.u32(..3) == 0 && lieges.can_swear(loser, winner) {
            lieges.swear(loser, winner);
            changes.push(CountryChangeSpec { liege: Some(Some(countries[winner].id.clone())), ..change(loser) });
        }
        let is_great = lieges.of[winner].is_none() && 2 * sizes[winner] >= 3 * first_sizes[winner];
        if (is_freed || is_great) && !is_renamed[winner] && rng.bool() {
            let form = if is_freed { FREE_NAMES } else { GREAT_NAMES }[usize::from(rng.bool())];
            triumph.name = countries[winner].name.as_ref().map(|name| form.replace('*', name));
            is_renamed[winner] = true;
            if rng.bool() {
                triumph.color = Some(colors.change(winner).to_string());
            }
        }
        changes.extend((triumph != change(winner)).then_some(triumph));
    }
    (changes, lieges.oaths)
}

/// When it ends, the winner and the loser, and the provinces won. A draw has none.
fn outcome(&Feud { sides: [a, b], until, gains, .. }: &Feud) -> Option<(f64, [usize; 2], usize)> {
    let sides = if gains[0] > gains[1] { [a, b] } else { [b, a] };
    (gains[0] != gains[1]).then_some((until, sides, gains[0].abs_diff(gains[1])))
}

/// Up to two in five countries serve a larger neighbour by land, in realms of up to a third of a large world.
fn first_lieges(world: &World, homelands: &Homelands, feuds: &[Feud], sizes: &[usize]) -> Lieges {
    let count = sizes.len();
    let mut pairs = BTreeSet::new();
    for (province, own) in world.provinces[..world.land].iter().zip(&homelands.nearest) {
        let others = province.neighbours.iter().filter(|&&next| next < world.land).map(|&next| homelands.nearest[next]);
        pairs.extend(others.filter_map(|other| Some([(*own)?, other?])));
    }
    let mut pairs = Vec::from_iter(pairs.into_iter().filter(|&[vassal, liege]| sizes[vassal] < sizes[liege]));
    let victories = feuds.iter().filter_map(outcome).map(|outcome| outcome.1);
    let risings = Vec::from_iter(victories.filter(|pair| pairs.binary_search(pair).is_ok()));
    pairs.sort_by_key(|&[vassal, liege]| Reverse(1000 * sizes[liege] / sizes[vassal].max(1)));

    let deepest = if count < LARGE_WORLD { 1 } else { 2 };
    let mut lieges = Lieges { of: vec![None; count], deepest, oaths: Vec::new() };
    let most_land = (world.land / 3).max(3 * world.land / count.max(1));
    // Of each country at the top, the provinces of its realm, and the levels of vassals in it.
    let (mut lands, mut levels) = (sizes.to_vec(), vec![0; count]);
    // First those that will soonest rise and win, then those that make a second level, then the most unequal.
    for (candidates, least_depth, quota) in
        [(&risings, 1, count / 4), (&pairs, 2, count / 3), (&pairs, 1, 2 * count / 5)]
    {
        for &[vassal, liege] in candidates {
            let (top, depth) = (lieges.top(liege), lieges.above(liege).count() + 1 + levels[vassal]);
            let fits = (least_depth..=deepest).contains(&depth) && lands[top] + lands[vassal] <= most_land;
            if lieges.of[vassal].is_none() && fits && lieges.oaths.len() < quota {
                lieges.swear(vassal, liege);
                (lands[top], levels[top]) = (lands[top] + lands[vassal], levels[top].max(depth));
            }
        }
    }
    lieges
}
