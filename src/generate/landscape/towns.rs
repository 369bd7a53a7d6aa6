//! Cities: on level ground, by rivers and harbours, and none too near another.

use std::collections::BTreeMap;

use fastrand::Rng;
use glam::Vec2;

use super::{grid::Grid, survey::Survey};
use crate::{
    Kind, PlaceSpec,
    generate::names::{Namer, tongue_of},
};

/// In provinces' widths, the least gap between two places of each rank from 2 on, or of better ones.
const GAPS: [f32; 4] = [4.6, 3.0, 2.0, 1.35];

pub(super) struct Town {
    /// Of the grid of open ground.
    pub cell: usize,
    pub place: PlaceSpec,
}

/// In cells of 4 texels, whether all of one is land that can be crossed.
pub(super) fn open_ground(survey: &Survey<'_>) -> Grid<bool> {
    let shape = survey.biomes.shape;
    let corners = [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]].map(Vec2::from);
    shape.fill(|index| corners.iter().all(|&corner| survey.kinds.nearest(shape.centre(index) + corner) == Kind::Land))
}

/// The capitals come first.
pub(super) fn found(survey: &Survey<'_>, is_open: &Grid<bool>, rivers: &Grid<f32>, rng: &mut Rng) -> Vec<Town> {
    let (map, shape) = (survey.map, is_open.shape);
    let banks = rivers.clone().blurred(2.0);
    let site = |cell: usize| {
        let (centre, biome) = (shape.centre(cell), survey.biomes[cell]);
        let (id, _) = survey.province_at(centre).filter(|(_, province)| province.kind == Kind::Land)?;
        let is_port = shape.around(cell).iter().any(|&(next, _)| survey.kinds.nearest(shape.centre(next)).is_water());
        let water = (4.0 * banks.at(centre)).min(0.9) + if is_port { 0.4 } else { 0.0 };
        let worth = water + 0.5 * biome.fields - biome.uplift - 0.5 * (biome.drought + biome.cold) + 0.5 * rng.f32();
        Some((worth, cell, map.owner(id, f64::MIN).map(|country| country.index())))
    };
    let mut sites: Vec<_> = (0..shape.len()).filter(|&cell| is_open[cell]).filter_map(site).collect();
    sites.sort_by(|a, b| b.0.total_cmp(&a.0));

    // A capital keeps away from the frontiers.
    let mut realms = BTreeMap::<usize, Vec<(f32, usize)>>::new();
    for &(worth, cell, owner) in &sites {
        owner.into_iter().for_each(|owner| realms.entry(owner).or_default().push((worth, cell)));
    }
    let capital = |(&owner, sites): (&usize, &Vec<(f32, usize)>)| {
        let offset = |cell: usize| shape.shortest(shape.centre(cell) - shape.centre(sites[0].1));
        let middle = sites.iter().map(|site| offset(site.1)).sum::<Vec2>() / sites.len() as f32;
        let width = shape.step * (sites.len() as f32).sqrt();
        let worth = |site: &(f32, usize)| site.0 - 2.5 * offset(site.1).distance(middle) / width;
        Some((sites.iter().max_by(|a, b| worth(a).total_cmp(&worth(b)))?.1, Some(owner), 1))
    };
    let mut chosen: Vec<(usize, Option<usize>, u8)> = realms.iter().filter_map(capital).collect();
    for (rank, gap) in (2..).zip(GAPS) {
        let (mut is_crowded, reach) = (shape.fill(|_| false), (gap * survey.span / shape.step) as i32);
        let crowd = |is_crowded: &mut Grid<bool>, cell: usize| {
            let (here, steps) =
                (shape.cell(cell), (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| (x, y))));
            for (x, y) in steps.filter(|(x, y)| x * x + y * y <= reach * reach) {
                is_crowded[shape.index(here.x + x, here.y + y)] = true;
            }
        };
        chosen.iter().for_each(|town| crowd(&mut is_crowded, town.0));
        for &(_, cell, owner) in sites.iter().take_while(|site| site.0 > 0.7 - 0.1 * f32::from(rank)) {
            if !is_crowded[cell] {
                crowd(&mut is_crowded, cell);
                chosen.push((cell, owner, rank));
            }
        }
    }

    let (mut namer, mut names) = (Namer::new(rng.fork()), BTreeMap::<Option<usize>, Vec<&str>>::new());
    namer.reserve(map.provinces().flat_map(|(_, own)| [&own.name, &own.region]).filter_map(Option::as_deref));
    namer.reserve(map.countries().filter_map(|(_, country)| country.name.as_deref()));
    for (id, province) in map.provinces().filter(|(_, province)| province.kind == Kind::Land) {
        names
            .entry(map.owner(id, f64::MIN).map(|country| country.index()))
            .or_default()
            .extend(province.name.as_deref());
    }
    let tongues: BTreeMap<_, _> = names.into_iter().map(|(owner, names)| (owner, tongue_of(&names))).collect();
    let town = |(cell, owner, rank)| {
        let name = namer.place(Kind::Land, tongues.get(&owner).copied().unwrap_or_default());
        Town { cell, place: PlaceSpec { name, at: survey.on_map(shape.centre(cell)), rank } }
    };
    chosen.into_iter().map(town).collect()
}
