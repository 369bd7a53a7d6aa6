//! The seeds that give a stroke's ground to its province, and move no border outside it.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use glam::{DVec2, Vec2};

use super::{
    Stroke,
    lines::{self, Line},
    loose::Loose,
    outline::Outline,
};
use crate::{
    Result,
    edit::discs::{Grain, Net},
    limits,
    map::{
        file::seed_file,
        geometry::{Domain, Geometry, reach::Circle},
    },
};

/// In steps of the seed file: how near two points are to be one, and how short a feature is that need not be exact.
const WELD_STEPS: f64 = 16.0;
const LEAST_STEPS: f64 = 48.0;

#[derive(Default)]
pub(crate) struct Redrawn {
    /// The cells whose seeds must go, and others whose seeds no longer shape anything.
    pub spent: BTreeSet<u32>,
    pub idle: BTreeSet<u32>,
    /// Each with the place of its province.
    pub added: Vec<(Vec2, u32)>,
}

pub(crate) fn redraw(geometry: &Geometry, stroke: &Stroke<'_>) -> Result<Redrawn> {
    let (domain, size) = (geometry.domain, geometry.domain.size.as_vec2());
    let step = f64::from(seed_file::step(size));
    let snapped = |point: DVec2| seed_file::snapped(point, domain);
    if geometry.cells.is_empty() {
        return Ok(Redrawn { added: vec![(snapped(domain.size / 2.0), stroke.to)], ..Redrawn::default() });
    }
    let (outline, weld) = (Outline::new(stroke.rings, domain), WELD_STEPS * step);
    let mut loose = Loose::new(geometry, &outline, stroke, weld);

    // The net knows no margin, so it works on a map that includes it.
    let (corner, far_corner) = domain.padded();
    let net_domain = Domain { size: far_corner - corner, margin: 0.0, ..domain };
    // Ground is drawn over again and again. Seeds that stand well off their lines keep those steady.
    let mut net = Net::new(
        net_domain,
        Grain { least: LEAST_STEPS * step, nearest: LEAST_STEPS * step / 4.0, spread: 0.5, slender: 8.0 },
    );
    let lines = lines::join(&loose.pieces, &loose.pins, weld, domain);
    for (number, Line { points, pins }) in (0..).zip(&lines) {
        net.add_between(points.iter().map(|&point| point - corner).collect(), *pins, 2 * number);
    }
    net.settle(&mut |_| {}, |centre, most| loose.room(centre + corner, most))?;

    let (mut redrawn, mut near) = (Redrawn::default(), HashSet::new());
    let seed_of = |cell: u32| geometry.cells[cell as usize].seed.as_dvec2();
    for Circle { centre, radius } in net.circles().map(|it| Circle { centre: it.centre + corner, ..it }) {
        let cells = loose.reach.near([centre; 2], 1.0, radius);
        let is_inside = |cell: &&u32| domain.shortest(seed_of(**cell) - centre).length() < radius + step;
        redrawn.spent.extend(cells.iter().filter(is_inside).filter(|&&cell| !loose.has_kept_edge(cell)));
        near.extend(cells);
    }
    // With no new seeds, the old ones may be all that a province has.
    redrawn.idle.extend(loose.idle().filter(|cell| !redrawn.spent.contains(cell) && !near.is_empty()));
    let province_of = |cell: u32| geometry.cells[cell as usize].province.place;
    let taken = |&&cell: &&u32| stroke.after(province_of(cell)) != province_of(cell) && outline.contains(seed_of(cell));
    for &cell in loose.under.iter().filter(taken) {
        let is_needed = redrawn.spent.insert(cell) && !redrawn.idle.remove(&cell);
        redrawn.added.extend(is_needed.then(|| (snapped(seed_of(cell)), stroke.to)));
    }

    let province_at = |point: DVec2| {
        let before = geometry.province_at(point + corner).map_or(stroke.to, |province| province.place);
        if outline.contains(point + corner) { stroke.after(before) } else { before }
    };
    let mut seeds = along_lines(&net, &lines::faces(&lines, domain), weld, province_at);
    let mut is_wanted =
        |point: DVec2| geometry.locate(point).is_some_and(|cell| near.contains(&cell)) && loose.is_clear(point);
    seeds.extend(
        net.filling(4.0)
            .into_iter()
            .filter(|&point| is_wanted(point + corner))
            .map(|point| (point, province_at(point))),
    );
    redrawn.added.extend(seeds.into_iter().map(|(point, place)| (snapped(point + corner), place)));

    let (mut seen, overhang) = (HashSet::new(), limits::overhang(size));
    redrawn.added.retain(|&(seed, _)| {
        let twin = geometry.locate(seed.as_dvec2()).filter(|&cell| seed_of(cell) == seed.as_dvec2());
        // An old seed on the same spot serves as well.
        twin.iter().for_each(|cell| _ = redrawn.idle.remove(cell));
        twin.is_none_or(|cell| redrawn.spent.contains(&cell))
            && domain.holds(seed)
            && seed.clamp(Vec2::splat(-overhang), size + overhang) == seed
            && seen.insert(seed.to_array().map(f32::to_bits))
    });
    Ok(redrawn)
}

/// The seeds of `net`, each with its province. A line may have strayed from its border by a hair, and one seed in the
/// wrong province would be a long spike. So one that is that near its line is left out, unless it agrees with the others around its face.
fn along_lines(net: &Net, faces: &[usize], weld: f64, province_at: impl Fn(DVec2) -> u32) -> Vec<(DVec2, u32)> {
    let of_pair = |([a, b], side): ([DVec2; 2], u32)| {
        [(a, side), (b, side ^ 1)].map(|(seed, side)| (seed, faces[side as usize], a.distance(b)))
    };
    let seeds = Vec::from_iter(net.pairs().flat_map(of_pair));
    // Where the discs could shrink no more, a seed may be in another's, and so over its line.
    let is_buried = net.buries(&Vec::from_iter(seeds.iter().map(|seed| seed.0)), |radius| 0.98 * radius);
    let clear = seeds.into_iter().zip(is_buried).filter(|(_, is_buried)| !is_buried);
    let seeds = Vec::from_iter(clear.map(|((seed, face, apart), _)| (seed, province_at(seed), face, apart)));
    let mut votes = vec![BTreeMap::<u32, f64>::new(); faces.len()];
    seeds.iter().for_each(|&(_, province, face, weight)| *votes[face].entry(province).or_default() += weight);
    let winner = |face: usize| votes[face].iter().max_by(|a, b| a.1.total_cmp(b.1)).map(|(place, _)| *place);
    let sure =
        seeds.into_iter().filter(|&(_, province, face, apart)| apart > 6.0 * weld || winner(face) == Some(province));
    sure.map(|(seed, province, ..)| (seed, province)).collect()
}
