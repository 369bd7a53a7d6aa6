//! Makes curves of the ways that lead from cell to cell.

use glam::{DVec2, Vec2};

use super::grid::Shape;
use crate::map::geometry::{Domain, polygon};

/// In texels: how far a curve may stray as it loses points.
const TOLERANCE: f64 = 0.14;

/// The centres of `cells`, with no jump at the seam.
pub(super) fn through(shape: Shape, cells: &[usize]) -> Vec<Vec2> {
    let mut points: Vec<Vec2> = cells.iter().map(|&cell| shape.centre(cell)).collect();
    for at in 1..points.len() {
        points[at] = points[at - 1] + shape.shortest(points[at] - points[at - 1]);
    }
    points
}

/// Draws each point but the ends toward its neighbours, `passes` times.
pub(super) fn relax(points: &mut [Vec2], passes: usize) {
    for _ in 0..passes {
        let before = points.to_vec();
        for (at, three) in before.windows(3).enumerate() {
            points[at + 1] = (three[0] + 2.0 * three[1] + three[2]) / 4.0;
        }
    }
}

/// With a point halfway along each step.
pub(super) fn halved(points: &[Vec2]) -> Vec<Vec2> {
    let steps = points.windows(2).flat_map(|step| [step[0], step[0].lerp(step[1], 0.5)]);
    steps.chain(points.last().copied()).collect()
}

/// Without the points that make no difference.
pub(super) fn thinned(points: &[Vec2]) -> Vec<Vec2> {
    let plane = Domain { size: DVec2::ONE, wrap: false, margin: 0.0 };
    let line = Vec::from_iter(points.iter().map(Vec2::as_dvec2));
    polygon::thinned(&line, TOLERANCE, plane).iter().map(DVec2::as_vec2).collect()
}
