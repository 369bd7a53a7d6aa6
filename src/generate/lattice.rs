//! The jittered grid of points on which a world is drawn, several to a province.

use std::{cmp::Reverse, collections::BinaryHeap};

use fastrand::Rng;
use glam::{DVec2, IVec2};

use super::{PROVINCE_WIDTH, terrain::LAND_SHARE};
use crate::map::geometry::Domain;

const POINTS_PER_PROVINCE: f64 = 13.0;
/// Small worlds have more points to a province, so that their coasts are as fine.
const LEAST_POINTS: f64 = 30_000.0;
/// The label of a point that has none.
pub(super) const NONE: u32 = u32::MAX;

pub(super) struct Lattice {
    pub domain: Domain,
    pub spacing: f64,
    pub points: Vec<DVec2>,
    size: IVec2,
}

impl Lattice {
    pub fn new(provinces: usize, wrap: bool, rng: &mut Rng) -> Self {
        let shape = DVec2::new(if wrap { 18.0 } else { 16.0 }, 9.0);
        let scaled = |area: f64| (shape * (area / (shape.x * shape.y)).sqrt()).round();
        let map_size = scaled(provinces.max(100) as f64 * PROVINCE_WIDTH * PROVINCE_WIDTH / LAND_SHARE);
        let size = scaled((provinces as f64 * POINTS_PER_PROVINCE / LAND_SHARE).max(LEAST_POINTS)).as_ivec2();
        let step = map_size / size.as_dvec2();
        let point = |index: i32| {
            let jitter = 0.15 + 0.7 * DVec2::new(rng.f64(), rng.f64());
            (IVec2::new(index % size.x, index / size.x).as_dvec2() + jitter) * step
        };
        let points = (0..size.x * size.y).map(point).collect();
        Self { domain: Domain { size: map_size, wrap, margin: 0.0 }, spacing: step.x, points, size }
    }

    /// How many points an average land province covers.
    pub fn points_per(&self, provinces: usize) -> f64 {
        self.points.len() as f64 * LAND_SHARE / provinces as f64
    }

    fn stepping(&self, index: usize, steps: &'static [[i32; 2]]) -> impl Iterator<Item = usize> {
        let here = IVec2::new(index as i32 % self.size.x, index as i32 / self.size.x);
        steps.iter().filter_map(move |&step| {
            let IVec2 { x, y } = here + IVec2::from(step);
            let x = if self.domain.wrap { (x + self.size.x) % self.size.x } else { x };
            ((0..self.size.x).contains(&x) && (0..self.size.y).contains(&y)).then(|| (y * self.size.x + x) as usize)
        })
    }

    /// The points to the four sides.
    pub fn beside(&self, index: usize) -> impl Iterator<Item = usize> {
        self.stepping(index, &[[-1, 0], [1, 0], [0, -1], [0, 1]])
    }

    /// The eight points around.
    pub fn around(&self, index: usize) -> impl Iterator<Item = usize> {
        self.stepping(index, &[[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]])
    }

    /// The connected groups of the points that `belongs` picks, the largest first.
    pub fn bodies(&self, belongs: impl Fn(usize) -> bool) -> Vec<Vec<usize>> {
        let mut bodies = crate::graph::components(self.points.len(), belongs, |index| self.beside(index));
        bodies.sort_by_key(|body| Reverse(body.len()));
        bodies
    }

    /// Labels each point with the nearest of `centres` that can get to it by steps that `passes` allows.
    pub fn claim(&self, centres: &[(usize, DVec2)], passes: impl Fn(usize, usize) -> bool) -> Vec<u32> {
        let (mut labels, mut offers) = (vec![NONE; self.points.len()], vec![f32::INFINITY; self.points.len()]);
        // Distances are not negative, so their bits sort as they do.
        let mut queue: BinaryHeap<_> =
            (0..).zip(centres).map(|(label, centre)| Reverse((0, centre.0 as u32, label))).collect();
        centres.iter().for_each(|centre| offers[centre.0] = 0.0);
        while let Some(Reverse((_, index, label))) = queue.pop() {
            let index = index as usize;
            if labels[index] != NONE {
                continue;
            }
            labels[index] = label;
            for next in self.beside(index).filter(|&next| labels[next] == NONE && passes(index, next)) {
                let distance =
                    self.domain.shortest(self.points[next] - centres[label as usize].1).length_squared() as f32;
                if distance < offers[next] {
                    offers[next] = distance;
                    queue.push(Reverse((distance.to_bits(), next as u32, label)));
                }
            }
        }
        labels
    }
}
