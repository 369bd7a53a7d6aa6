//! Sorts rings into polygons that are valid as GIS tools have it: no ring touches itself, and each hole has its shell.

use std::collections::HashMap;

use glam::DVec2;

use crate::map::geometry::{
    boxes::{Bounds, BoxTree},
    polygon::{crossing, sides, signed_area, winds_around},
};

type Ring = Vec<DVec2>;

/// Each has its shell first. A shell's area is positive, and a hole's negative.
pub(super) fn polygons(rings: Vec<Ring>) -> Vec<Vec<Ring>> {
    let loops = rings.into_iter().flat_map(loops).map(|ring| (signed_area(&ring), ring));
    let (shells, holes): (Vec<_>, Vec<_>) = loops.filter(|(area, _)| *area != 0.0).partition(|(area, _)| *area > 0.0);
    let tree = BoxTree::new(shells.iter().map(|(_, shell)| Bounds::around(shell.iter().copied())).collect());
    let shell_of = |hole: &Ring| {
        // A hole may touch its shell at a corner, but not along a side.
        let (point, mut around) = ((hole[0] + hole[1]) / 2.0, Vec::new());
        tree.search(Bounds::around([point]), |place| around.push(place));
        around.sort_by(|&a, &b| shells[a].0.total_cmp(&shells[b].0));
        let (&largest, lesser) = around.split_last()?;
        let holds = |shell: &Ring| winds_around(sides(shell).filter_map(|(a, b)| crossing(a, b, point.y)), point.x);
        Some(lesser.iter().copied().find(|&place| holds(&shells[place].1)).unwrap_or(largest))
    };
    let holes = Vec::from_iter(holes.into_iter().filter_map(|(_, hole)| Some((shell_of(&hole)?, hole))));
    let mut polygons = Vec::from_iter(shells.into_iter().map(|(_, shell)| vec![shell]));
    holes.into_iter().for_each(|(place, hole)| polygons[place].push(hole));
    polygons
}

/// Gives each side that runs along the rim of a map of `size` a corner wherever its ring touches it.
pub(super) fn cut_along_rim(rings: Vec<Ring>, size: DVec2) -> Vec<Ring> {
    let rims = |point: DVec2| point.cmpeq(DVec2::ZERO).bitmask() | point.cmpeq(size).bitmask() << 2;
    let cut = |ring: Ring| {
        let on_rim = Vec::from_iter(ring.iter().copied().filter(|&point| rims(point) != 0));
        let side = |(from, to): (DVec2, DVec2)| {
            let shared = rims(from) & rims(to);
            let is_between = |&point: &DVec2| rims(point) & shared != 0 && (point - from).dot(point - to) < 0.0;
            let mut between = Vec::from_iter(on_rim.iter().copied().take_while(|_| shared != 0).filter(is_between));
            between.sort_by_key(|point| point.distance(from).to_bits());
            std::iter::once(from).chain(between)
        };
        sides(&ring).flat_map(side).collect()
    };
    rings.into_iter().map(cut).collect()
}

/// Cuts a ring wherever it comes back to a point.
fn loops(ring: Ring) -> Vec<Ring> {
    let key = |point: &DVec2| (*point + 0.0).to_array().map(f64::to_bits);
    let (mut loops, mut open, mut places) = (Vec::new(), Ring::new(), HashMap::new());
    for point in ring {
        let place = *places.entry(key(&point)).or_insert(open.len());
        if place < open.len() {
            let closed = open.split_off(place);
            for passed in &closed[1..] {
                places.remove(&key(passed));
            }
            loops.push(closed);
        }
        open.push(point);
    }
    loops.push(open);
    loops.retain(|ring| ring.len() > 2);
    loops
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ring_is_cut_where_it_touches_itself_on_the_rim() {
        let ring = [(0, 0), (9, 0), (9, 9), (0, 9), (0, 5), (3, 6), (3, 4), (0, 5)];
        let touching = [(0, 0), (9, 0), (9, 4), (0, 5), (9, 6), (9, 9), (0, 9)];
        let areas = [&ring[..], &touching].map(|ring| {
            let ring = ring.iter().map(|&(x, y)| DVec2::new(x.into(), y.into())).collect();
            let polygons = polygons(cut_along_rim(vec![ring], DVec2::splat(9.0)));
            Vec::from_iter(polygons.iter().map(|rings| Vec::from_iter(rings.iter().map(|ring| signed_area(ring)))))
        });
        assert_eq!(areas, [vec![vec![81.0, -3.0]], vec![vec![31.5], vec![40.5]]]);
    }
}
