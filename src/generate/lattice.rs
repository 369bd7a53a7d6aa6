//! The jittered grid of points on which a world is drawn, several to a province.

use std::{cmp::Reverse, collections::BinaryHeap};

use fastrand::Rng;
use glam::{DVec2, IVec2};

use super::{LAND_SHARE, PROVINCE_WIDTH};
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
        let mut queue = Queue { per_square: (16.0 / (self.spacing * self.spacing)) as f32, ..Queue::default() };
        (0..).zip(centres).for_each(|(label, centre)| queue.push(0.0, centre.0, label));
        centres.iter().for_each(|centre| offers[centre.0] = 0.0);
        while let Some((index, label)) = queue.pop() {
            if labels[index] != NONE {
                continue;
            }
            labels[index] = label;
            for next in self.beside(index).filter(|&next| labels[next] == NONE && passes(index, next)) {
                let distance =
                    self.domain.shortest(self.points[next] - centres[label as usize].1).length_squared() as f32;
                if distance < offers[next] {
                    offers[next] = distance;
                    queue.push(distance, next, label);
                }
            }
        }
        labels
    }
}

/// Points with their labels, the nearest first. Those that are far wait unsorted, so the heap stays in the cache.
#[derive(Default)]
struct Queue {
    /// Buckets in a unit of squared distance.
    per_square: f32,
    /// Distances are not negative, so their bits sort as they do.
    near: BinaryHeap<Reverse<(u32, u32, u32)>>,
    buckets: Vec<Vec<Reverse<(u32, u32, u32)>>>,
    opened: usize,
}

impl Queue {
    fn push(&mut self, squared_distance: f32, index: usize, label: u32) {
        let (bucket, entry) =
            ((squared_distance * self.per_square) as usize, Reverse((squared_distance.to_bits(), index as u32, label)));
        if bucket < self.opened {
            return self.near.push(entry);
        }
        self.buckets.resize_with(self.buckets.len().max(bucket + 1), Vec::new);
        self.buckets[bucket].push(entry);
    }

    fn pop(&mut self) -> Option<(usize, u32)> {
        while self.near.is_empty() {
            self.near = std::mem::take(self.buckets.get_mut(self.opened)?).into();
            self.opened += 1;
        }
        self.near.pop().map(|Reverse((_, index, label))| (index as usize, label))
    }
}
