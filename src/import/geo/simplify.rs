//! Drops the vertices that change a chain by less than a tolerance, without taking it across another.

use glam::DVec2;

use crate::{
    edit::discs::strips::Strips,
    import::seeding::Chain,
    map::geometry::{Domain, polygon::distance_to_segment},
};

/// Douglas and Peucker's way: keep the farthest vertex from a shortcut, until the shortcut will do.
pub(in crate::import) fn simplify(chains: &mut [Chain], domain: Domain, tolerance: f64) {
    let strips = Strips::new(
        Domain { wrap: false, ..domain },
        chains.iter().flat_map(|chain| chain.points.iter().copied()).zip(0..),
    );
    let mut first = 0;
    for points in chains.iter_mut().map(|chain| &mut chain.points) {
        let last = points.len() - 1;
        let is_on_edge = |point: &DVec2| point.min_element() == 0.0 || point.cmpeq(domain.size).any();
        let mut is_kept: Vec<bool> = points.iter().map(is_on_edge).collect();
        // A chain keeps a vertex between its ends, and a ring two, so that no province collapses.
        let parts = if points[0] == points[last] { 3 } else { 2 };
        (0..=parts).for_each(|part| is_kept[last * part / parts] = true);
        let kept: Vec<usize> = (0..=last).filter(|&at| is_kept[at]).collect();
        let mut pending: Vec<(usize, usize)> = kept.windows(2).map(|pair| (pair[0], pair[1])).collect();
        while let Some((from, to)) = pending.pop() {
            let half = (points[to] - points[from]) / 2.0;
            let middle = points[from] + half;
            let distance = |step: DVec2| distance_to_segment(step, -half, half);
            let Some(farthest) = (from + 1..to).max_by_key(|&at| distance(points[at] - middle).to_bits()) else {
                continue;
            };
            let error = distance(points[farthest] - middle);
            let is_in_the_way = |(step, number): (DVec2, u32)| {
                !(first + from..=first + to).contains(&(number as usize))
                    && step.dot(half).abs() < 0.999_999 * half.length_squared()
                    && distance(step) < 1.5 * error
            };
            if error > tolerance || strips.around(middle, half.abs() + 1.5 * error).any(is_in_the_way) {
                // Of a long stretch, the middlemost that is nearly as far keeps a zigzag from taking quadratic time.
                let far = (from + 1..to).filter(|&at| to - from > 256 && distance(points[at] - middle) >= 0.9 * error);
                let split = far.min_by_key(|at| at.abs_diff((from + to) / 2)).unwrap_or(farthest);
                is_kept[split] = true;
                pending.extend([(from, split), (split, to)]);
            }
        }
        first += points.len();
        *points = points.iter().zip(is_kept).filter_map(|(&point, is_kept)| is_kept.then_some(point)).collect();
    }
}
