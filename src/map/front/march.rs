//! Fast marching: the time that a front takes to reach each node of a grid.

use std::{cmp::Reverse, collections::BinaryHeap};

use noise::{NoiseFn, Perlin};

use super::grid::Grid;

/// The marching is slowed and hastened by noise, so that a front bulges like an army's and not like a ripple.
const ROUGHNESS: f64 = 0.55;
const NODES_PER_BULGE: f64 = 5.0;

/// Marches over `open` nodes from those whose time is finite, which keep theirs. Times are in spacings.
pub(super) fn march(grid: &Grid, open: &[bool], times: &mut [f64]) {
    let noise = Perlin::new(1);
    let noise_origin = grid.centre / grid.spacing;
    let is_start: Vec<bool> = times.iter().map(|time| time.is_finite()).collect();
    let mut passed = is_start.clone();
    let mut slowness = vec![0.0; times.len()];
    // Times in the queue are positive, so their bits sort as they do.
    let starts = grid.nodes().filter(|&node| is_start[node]);
    let mut queue: BinaryHeap<_> = starts.map(|node| Reverse((0, node))).collect();
    while let Some(Reverse((_, node))) = queue.pop() {
        if std::mem::replace(&mut passed[node], true) && !is_start[node] {
            continue;
        }
        for next in grid.around(node).into_iter().flatten().filter(|&next| open[next] && !passed[next]) {
            if slowness[next] == 0.0 {
                let point = (noise_origin + grid.place(next).as_dvec2()) / NODES_PER_BULGE;
                slowness[next] = 1.0 + ROUGHNESS * noise.get(point.to_array());
            }
            let [west, east, north, south] = grid
                .around(next)
                .map(|side| side.filter(|&side| passed[side]).map_or(f64::INFINITY, |side| times[side]));
            let time = eikonal(west.min(east), north.min(south), slowness[next]).max(0.0);
            if time < times[next] {
                times[next] = time;
                queue.push(Reverse((time.to_bits(), next)));
            }
        }
    }
}

/// Solves (t - across)² + (t - down)² = step², leaving out a neighbour that the front reaches after t.
fn eikonal(across: f64, down: f64, step: f64) -> f64 {
    let apart = (across - down).abs();
    if apart < step {
        (across + down + (2.0 * step * step - apart * apart).sqrt()) / 2.0
    } else {
        across.min(down) + step
    }
}

/// Gives each node beside the finite ones their mean, `rings` times over.
pub(super) fn extend(grid: &Grid, values: &mut [f64], rings: usize) {
    for _ in 0..rings {
        let ring: Vec<(usize, f64)> = grid
            .nodes()
            .filter(|&node| !values[node].is_finite())
            .filter_map(|node| {
                let known =
                    grid.around(node).into_iter().flatten().map(|side| values[side]).filter(|value| value.is_finite());
                let (sum, count) = known.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
                (count > 0.0).then(|| (node, sum / count))
            })
            .collect();
        for (node, value) in ring {
            values[node] = value;
        }
    }
}
