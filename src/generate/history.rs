//! Wars between neighbours. Each is a few campaigns that bite into the defender, which sometimes strikes back.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::{
    countries::{Homelands, touching},
    provinces::World,
};
use crate::{
    ChangeSpec, CountrySpec, ProvinceSpec, Relation, RelationSpec,
    graph::{clusters, components},
};

pub(super) const FIRST_YEAR: f64 = 1200.0;
/// The history is worked out in half years.
const SEASONS: u32 = 160;

pub(super) struct Campaign {
    season: u32,
    seasons: u32,
    prize: Vec<usize>,
    taker: usize,
    loser: usize,
}

impl Campaign {
    pub fn spec(&self, provinces: &[ProvinceSpec], countries: &[CountrySpec]) -> ChangeSpec {
        ChangeSpec {
            at: year(self.season),
            duration: f64::from(self.seasons) / 2.0,
            provinces: self.prize.iter().map(|&province| provinces[province].id.clone()).collect(),
            to: Some(countries[self.taker].id.clone()),
        }
    }
}

fn year(season: u32) -> f64 {
    FIRST_YEAR + f64::from(season) / 2.0
}

/// For each country, all that it may come to touch in these `campaigns`.
pub(super) fn neighbours(world: &World, homelands: &Homelands, campaigns: &[Campaign]) -> Vec<Vec<usize>> {
    let mut ever = Vec::from_iter(homelands.nearest.iter().map(|&first| Vec::from_iter(first)));
    for campaign in campaigns {
        campaign.prize.iter().for_each(|&province| ever[province].push(campaign.taker));
    }
    touching(world, homelands.neighbours.len(), |province| &ever[province])
}

/// A run of campaigns between two countries: a war, as the map tells of it.
pub(super) struct Feud {
    /// The earlier country first.
    pub sides: [usize; 2],
    pub from: f64,
    pub until: f64,
    /// How many provinces each side took.
    pub gains: [usize; 2],
}

/// In the order of their ends.
pub(super) fn feuds(campaigns: &[Campaign]) -> Vec<Feud> {
    let mut by_sides = BTreeMap::<[usize; 2], Vec<Feud>>::new();
    for &Campaign { season, seasons, taker, loser, ref prize } in campaigns {
        let sides = [taker.min(loser), taker.max(loser)];
        let feuds = by_sides.entry(sides).or_default();
        let going_on = feuds.pop_if(|last| year(season) <= last.until + 0.5);
        let (from, mut gains) = going_on.map_or((year(season), [0; 2]), |feud| (feud.from, feud.gains));
        gains[usize::from(taker > loser)] += prize.len();
        feuds.push(Feud { sides, from, until: year(season + seasons), gains });
    }
    let mut feuds: Vec<Feud> = by_sides.into_values().flatten().collect();
    feuds.sort_by(|a, b| a.until.total_cmp(&b.until));
    feuds
}

/// The wars, and alliances between some of the neighbours that never fight and that no `oaths` ever join.
pub(super) fn relations(
    feuds: &[Feud],
    oaths: &[[usize; 2]],
    homelands: &Homelands,
    countries: &[CountrySpec],
) -> Vec<RelationSpec> {
    let relation = |pair: [usize; 2], kind, from, until| RelationSpec {
        countries: pair.map(|country| countries[country].id.clone()),
        kind,
        from,
        until,
    };
    let houses = clusters(countries.len(), oaths.iter().copied());
    let (mut relations, mut is_allied) = (Vec::new(), vec![false; countries.len()]);
    for (a, b) in homelands.neighbours.iter().enumerate().flat_map(|(a, around)| around.iter().map(move |&b| (a, b))) {
        if a < b
            && !is_allied[a]
            && !is_allied[b]
            && houses[a] != houses[b]
            && feuds.iter().all(|feud| feud.sides != [a, b])
        {
            relations.push(relation([a, b], Relation::Alliance, None, None));
            (is_allied[a], is_allied[b]) = (true, true);
        }
    }
    relations.extend(feuds.iter().map(|feud| relation(feud.sides, Relation::War, Some(feud.from), Some(feud.until))));
    relations
}

struct War {
    attacker: usize,
    defender: usize,
    /// A province near which it is fought.
    theatre: usize,
    campaigns_left: u32,
    resumes: u32,
}

struct State<'a> {
    world: &'a World,
    /// Of each province of land.
    owners: Vec<usize>,
    /// The season in which the last front over each province of land ends.
    busy_until: Vec<u32>,
}

pub(super) fn wars(world: &World, homelands: &Homelands, rng: &mut Rng) -> Vec<Campaign> {
    let countries = homelands.neighbours.len();
    if countries < 2 {
        return Vec::new();
    }
    let owners = homelands.nearest[..world.land].iter().flatten().copied().collect();
    let mut state = State { world, owners, busy_until: vec![0; world.land] };
    let (mut wars, mut campaigns) = (Vec::<War>::new(), Vec::new());
    for season in 0..SEASONS {
        wars.retain(|war| war.campaigns_left > 0 || war.resumes > season);
        if wars.len() < countries.div_ceil(4).min(12) {
            let at_war = |country: usize| wars.iter().any(|war| war.attacker == country || war.defender == country);
            let declared =
                (0..200).find_map(|_| state.quarrel(rng).filter(|war| !at_war(war.attacker) && !at_war(war.defender)));
            wars.extend(declared);
        }
        for war in wars.iter_mut().filter(|war| war.resumes <= season && war.campaigns_left > 0) {
            war.campaigns_left -= 1;
            let prize = state.prize(war, season, rng);
            let Some(&deepest) = prize.last() else { continue };
            let seasons = rng.u32(5..10);
            for &province in &prize {
                (state.owners[province], state.busy_until[province]) = (war.attacker, season + seasons);
            }
            campaigns.push(Campaign { season, seasons, prize, taker: war.attacker, loser: war.defender });
            (war.theatre, war.resumes) = (deepest, season + seasons);
            if rng.u32(..5) == 0 {
                std::mem::swap(&mut war.attacker, &mut war.defender);
            }
        }
    }
    campaigns
}

impl State<'_> {
    fn land_around(&self, province: usize) -> impl Iterator<Item = usize> {
        self.world.provinces[province].neighbours.iter().copied().filter(|&next| next < self.world.land)
    }

    /// A war over a province picked by chance, if that is on a frontier.
    fn quarrel(&self, rng: &mut Rng) -> Option<War> {
        let theatre = rng.usize(..self.world.land);
        let defender = self.owners[theatre];
        let attacker = self.land_around(theatre).map(|next| self.owners[next]).find(|&other| other != defender)?;
        Some(War { attacker, defender, theatre, campaigns_left: rng.u32(1..4), resumes: 0 })
    }

    /// The provinces that the next campaign takes: a compact bite, with any pocket that it cuts off. A country is
    /// never wiped out or cut in two.
    fn prize(&self, war: &War, season: u32, rng: &mut Rng) -> Vec<usize> {
        let is_open = |province: usize| self.owners[province] == war.defender && self.busy_until[province] <= season;
        let foothold =
            |province: usize| self.land_around(province).filter(|&next| self.owners[next] == war.attacker).count();
        let starts =
            self.land_around(war.theatre).chain([war.theatre]).filter(|&start| is_open(start) && foothold(start) > 0);
        let Some(start) = starts.max_by_key(|&start| foothold(start)) else { return Vec::new() };

        let realm = self.owners.iter().filter(|&&owner| owner == war.defender).count();
        let wanted = (realm as f64 * (0.08 + 0.12 * rng.f64())).clamp(2.0, 150.0) as usize;
        let mut prize = vec![start];
        while prize.len() < wanted {
            let exposure = |province: usize| {
                2 * foothold(province) + 3 * self.land_around(province).filter(|next| prize.contains(next)).count()
            };
            let rim = prize
                .iter()
                .flat_map(|&taken| self.land_around(taken))
                .filter(|next| is_open(*next) && !prize.contains(next));
            let Some(next) = rim.max_by_key(|&next| exposure(next)) else { break };
            prize.push(next);
        }

        let is_left = |province: usize| self.owners[province] == war.defender && !prize.contains(&province);
        let mut remains = components(self.world.land, is_left, |province| self.land_around(province));
        remains
            .retain(|part| part.iter().any(|&province| self.land_around(province).any(|next| prize.contains(&next))));
        remains.sort_by_key(Vec::len);
        remains.pop();
        prize.extend(remains.into_iter().flatten());
        if prize.len() > 2 * wanted || prize.len() + 3 > realm { Vec::new() } else { prize }
    }
}
