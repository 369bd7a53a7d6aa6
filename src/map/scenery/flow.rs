//! How much water each point of a river carries: the length of all that drains through it.

use glam::DVec2;

use crate::map::geometry::{
    Domain,
    boxes::{Bounds, BoxTree},
    polygon::distance_to_segment,
};

/// A river runs on into another that passes within this share of the map's size of its mouth.
const REACH: f64 = 1.0 / 2000.0;

/// For each point of each of `rivers`, which run downstream.
pub(super) fn flows(rivers: &[Vec<DVec2>], domain: Domain) -> Vec<Vec<f64>> {
    let outlets = outlets(rivers, domain);
    let mut flows: Vec<Vec<f64>> = rivers.iter().map(|river| vec![0.0; river.len()]).collect();
    let mut inflows = vec![0; rivers.len()];
    outlets.iter().flatten().for_each(|&(river, _)| inflows[river] += 1);
    // A river is summed after all that run into it. Those that run in a circle come last, in any order.
    let (mut ready, mut is_summed): (Vec<usize>, _) =
        ((0..rivers.len()).filter(|&river| inflows[river] == 0).collect(), vec![false; rivers.len()]);
    let mut rest = 0..rivers.len();
    while let Some(river) = ready.pop().or_else(|| rest.next()) {
        if std::mem::replace(&mut is_summed[river], true) {
            continue;
        }
        let mut flow = flows[river][0];
        for (at, step) in rivers[river].windows(2).enumerate() {
            flow += flows[river][at + 1] + domain.shortest(step[1] - step[0]).length();
            flows[river][at + 1] = flow;
        }
        if let Some((next, at)) = outlets[river].filter(|outlet| !is_summed[outlet.0]) {
            flows[next][at] += flow;
            inflows[next] -= 1;
            ready.extend((inflows[next] == 0).then_some(next));
        }
    }
    flows
}

/// The river that each runs into, and the point of it that is next to the junction.
fn outlets(rivers: &[Vec<DVec2>], domain: Domain) -> Vec<Option<(usize, usize)>> {
    let steps: Vec<(usize, usize)> =
        rivers.iter().enumerate().flat_map(|(river, points)| (1..points.len()).map(move |at| (river, at))).collect();
    let ends = |(river, at): (usize, usize)| {
        let from = rivers[river][at - 1];
        [from, from + domain.shortest(rivers[river][at] - from)]
    };
    let (tree, reach) = (
        BoxTree::new(steps.iter().map(|&step| Bounds::around(ends(step))).collect()),
        REACH * domain.size.max_element(),
    );
    let outlet = |(own, points): (usize, &Vec<DVec2>)| {
        let (mouth, mut best) = (*points.last()?, (reach, None));
        tree.search(Bounds::around([mouth]).grown(reach), |place| {
            let ((river, at), [from, to]) = (steps[place], ends(steps[place]));
            let (distance, is_past) = (distance_to_segment(mouth, from, to), mouth.distance(to) < mouth.distance(from));
            // Two that end together both run into whatever goes on from there.
            let ends_here = at + 1 == rivers[river].len() && mouth.distance(to) < reach;
            if river != own && !ends_here && distance < best.0 {
                best = (distance, Some((river, at - 1 + usize::from(is_past))));
            }
        });
        best.1
    };
    rivers.iter().enumerate().map(outlet).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tributaries_swell_a_river_below_where_they_join() {
        let line = |points: &[(f64, f64)]| points.iter().map(|&point| point.into()).collect::<Vec<DVec2>>();
        let rivers = [
            line(&[(50.0, 10.0), (90.0, 10.0)]),
            line(&[(0.0, 10.0), (20.0, 10.0), (50.0, 10.0)]),
            line(&[(20.0, 17.0), (20.0, 10.0)]),
            line(&[(50.0, 13.0), (50.0, 10.0)]),
            line(&[(0.0, 50.0), (5.0, 50.0)]),
        ];
        let flows = flows(&rivers, Domain { size: DVec2::splat(100.0), wrap: false, margin: 0.0 });
        assert_eq!(flows, [vec![60.0, 100.0], vec![0.0, 27.0, 57.0], vec![0.0, 7.0], vec![0.0, 3.0], vec![0.0, 5.0]]);
    }
}
