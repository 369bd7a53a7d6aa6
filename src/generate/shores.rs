//! The seeds that shape coasts and the feet of mountains: pairs that mirror each other across a smoothed outline.

use glam::DVec2;

use super::lattice::Lattice;
use crate::Kind;

/// In lattice spacings: how far the outline is smoothed, how far each seed stands from it, and the least gap between
/// pairs.
const SMOOTHING: f64 = 1.35;
const STAND_OFF: f64 = 0.26;
const LEAST_GAP: f64 = 0.62;

/// Where the outline passes between two points of the lattice, and the way from the first to the second.
#[derive(Clone, Copy)]
struct Crossing {
    ends: [usize; 2],
    middle: DVec2,
    across: DVec2,
}

/// Each seed, with the point of the lattice whose province it belongs to.
pub(super) fn seeds(lattice: &Lattice, kinds: &[Kind]) -> Vec<(DVec2, usize)> {
    let domain = lattice.domain;
    let crossings = |from: usize| {
        lattice.beside(from).filter(move |&to| (kinds[from] as u8) < kinds[to] as u8).map(move |to| {
            let across = domain.shortest(lattice.points[to] - lattice.points[from]);
            Crossing { ends: [from, to], middle: lattice.points[from] + across / 2.0, across: across.normalize() }
        })
    };
    let (mut seeds, mut placed) = (Vec::new(), vec![Vec::<Crossing>::new(); kinds.len()]);
    for crossing in (0..kinds.len()).flat_map(crossings) {
        let [from, to] = crossing.ends;
        let around = || lattice.around(from).chain([from]);
        // The far bank of a strait or an isthmus faces the other way, and has no say.
        let is_kin = |other: &Crossing| {
            other.ends.map(|end| kinds[end]) == [kinds[from], kinds[to]] && other.across.dot(crossing.across) > -0.6
        };
        let (mut shift, mut across, mut total) = (DVec2::ZERO, DVec2::ZERO, 0.0);
        for other in around().flat_map(crossings).filter(is_kin) {
            let step = domain.shortest(other.middle - crossing.middle);
            let weight = (1.0 - step.length_squared() / (SMOOTHING * lattice.spacing).powi(2)).max(0.0);
            (shift, across, total) = (shift + step * weight, across + other.across * weight, total + weight);
        }
        let smooth =
            Crossing { middle: crossing.middle + shift / total, across: across.normalize_or_zero(), ..crossing };
        let crowds = |other: &Crossing| {
            other.across.dot(smooth.across) > 0.6
                && domain.shortest(other.middle - smooth.middle).length() < LEAST_GAP * lattice.spacing
        };
        if !around().any(|near| placed[near].iter().any(crowds)) {
            placed[from].push(smooth);
            let stand = |side: f64| {
                domain
                    .wrapped(smooth.middle + smooth.across * side * STAND_OFF * lattice.spacing)
                    .clamp(DVec2::ZERO, domain.size)
            };
            seeds.extend([(stand(-1.0), from), (stand(1.0), to)]);
        }
    }
    seeds
}
