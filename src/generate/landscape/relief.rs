//! Heights, as running water leaves them.
//!
//! Where uplift and erosion balance, a stream's slope is the uplift over the root of the area that it drains. So heights
//! follow from the drainage, and the drainage from the heights. Taking turns at the two, on ever finer grids, carves
//! branching valleys with sharp ridges between, and leaves no hollow without an outlet.

use std::{cmp::Reverse, collections::BinaryHeap};

use fastrand::Rng;
use glam::Vec2;

use super::{
    grid::{Grid, Shape, chance, ease},
    survey::{COARSEST, Noise, Survey},
};
use crate::Kind;

/// The side of each grid's cells in texels, and the turns taken on it.
const LEVELS: [(f32, usize); 4] = [(COARSEST, 12), (4.0, 12), (2.0, 8), (1.0, 3)];
/// Slopes that drain less than about this many texels are too short to be gullied.
const HILLSIDE: f32 = 13.0;
const LEAST_SLOPE: f32 = 0.0002;

pub(super) struct Relief {
    /// In texels above the sea, were a mountainside's slope 1.
    pub heights: Grid<f32>,
    /// The cell that each drains into. One of the sea has itself.
    pub outlets: Grid<u32>,
    /// How many texels drain through each.
    pub areas: Grid<f32>,
    /// The cells of land, each before its outlet.
    pub downstream: Vec<u32>,
}

impl Relief {
    pub fn new(survey: &Survey<'_>, rng: &mut Rng) -> Self {
        let (uplift, basins) = (uplift(survey, rng), Noise::new(survey.shape, 3.0 * survey.span, 3, 0.5, rng));
        let coarsest = survey.shape.with_step(COARSEST);
        let heights =
            coarsest.fill(|index| 2.0 + basins.at(coarsest.centre(index)) + 4.0 * uplift.at(coarsest.centre(index)));
        let mut relief =
            Self { heights, outlets: coarsest.fill(|_| 0), areas: coarsest.fill(|_| 0.0), downstream: Vec::new() };
        for (step, turns) in LEVELS {
            let shape = survey.shape.with_step(step);
            let is_land = shape.fill(|index| !is_sea(survey, shape, index));
            let on_land = |value: &dyn Fn(usize, Vec2) -> f32| {
                shape.fill(|index| if is_land[index] { value(index, shape.centre(index)) } else { 0.0 })
            };
            let uplift = on_land(&|_, at| if survey.kinds.nearest(at) == Kind::Lake { 0.0 } else { uplift.at(at) });
            // Roughness makes the new gullies wander, where they would run straight down the coarser slopes.
            let rough = |index: usize| 0.25 * step * uplift[index] * chance(index);
            relief.heights = on_land(&|index, at| relief.heights.at(at) + rough(index));
            fill_hollows(&mut relief.heights, &is_land);
            for _ in 0..turns {
                relief.drain(&is_land);
                relief.settle(&uplift);
            }
        }
        let soft = relief.heights.clone().blurred(1.0);
        relief
            .heights
            .values
            .iter_mut()
            .zip(soft.values)
            .for_each(|(own, soft)| *own = (0.45 * *own + 0.55 * soft).max(0.0));
        relief
    }

    /// Finds the outlets and the areas.
    fn drain(&mut self, is_land: &Grid<bool>) {
        let (shape, heights) = (self.heights.shape, &self.heights);
        let mut inflows = vec![0_u8; shape.len()];
        self.outlets = shape.fill(|index| {
            let mut best = (0.0, index);
            if is_land[index] {
                for (side, (next, length)) in shape.around(index).into_iter().enumerate() {
                    // Without a bias of each cell's own, streams would keep to the grid's eight directions.
                    let fall = heights[index] - heights[next];
                    let slope = if fall > 0.0 { fall / length * (0.35 + chance(8 * index + side)) } else { 0.0 };
                    best = if slope > best.0 { (slope, next) } else { best };
                }
                inflows[best.1] += u8::from(best.1 != index);
            }
            best.1 as u32
        });
        self.areas = shape.fill(|_| shape.step * shape.step);
        self.downstream =
            (0..shape.len() as u32).filter(|&at| is_land[at as usize] && inflows[at as usize] == 0).collect();
        let mut done = 0;
        while let Some(&index) = self.downstream.get(done) {
            let (index, outlet) = (index as usize, self.outlets[index as usize] as usize);
            done += 1;
            if outlet != index && is_land[outlet] {
                self.areas[outlet] += self.areas[index];
                inflows[outlet] -= 1;
                self.downstream.extend((inflows[outlet] == 0).then_some(outlet as u32));
            }
        }
    }

    /// Gives every stream its slope of balance.
    fn settle(&mut self, uplift: &Grid<f32>) {
        let shape = self.heights.shape;
        for index in self.downstream.iter().rev().map(|&index| index as usize) {
            let outlet = self.outlets[index] as usize;
            let is_aslant = shape.cell(index).cmpne(shape.cell(outlet)).all();
            let slope = LEAST_SLOPE + uplift[index] * (HILLSIDE / (HILLSIDE + self.areas[index])).sqrt();
            let length = shape.step * if is_aslant { std::f32::consts::SQRT_2 } else { 1.0 };
            self.heights[index] = self.heights[outlet] + slope * length;
        }
    }
}

/// Water also leaves by the map's edges. Lakes count as land, so that rivers run on through them.
fn is_sea(survey: &Survey<'_>, shape: Shape, index: usize) -> bool {
    let (cell, last) = (shape.cell(index), shape.size - 1);
    let is_on_edge = cell.y == 0 || cell.y == last.y || (!shape.wrap && (cell.x == 0 || cell.x == last.x));
    is_on_edge || survey.kinds.nearest(shape.centre(index)) == Kind::Sea
}

/// That of the biomes, with chains of hills across the rougher ones.
fn uplift(survey: &Survey<'_>, rng: &mut Rng) -> Grid<f32> {
    let (span, own) = (survey.span, survey.chart(|biome| biome.uplift));
    let (near, broad) = (own.clone().blurred(0.12 * span), own.blurred(0.45 * span));
    let (chains, massifs) =
        (Noise::new(survey.shape, 6.0 * span, 3, 0.45, rng), Noise::new(survey.shape, 1.6 * span, 2, 0.5, rng));
    let peaks = Noise::new(survey.shape, 0.45 * span, 2, 0.6, rng);
    near.shape.fill(|index| {
        let centre = near.shape.centre(index);
        let chain = ease(0.3, 0.0, chains.at(centre).abs()) * (2.2 * broad[index]).min(0.28);
        let base = near[index].max(0.5 * (near[index] + broad[index]));
        ((base + chain * (1.0 - base)) * (1.0 + 0.5 * massifs.at(centre)) * (1.0 + 0.35 * peaks.at(centre))).max(0.005)
    })
}

/// Raises the ground in each hollow until it drains over its lowest rim.
fn fill_hollows(heights: &mut Grid<f32>, is_land: &Grid<bool>) {
    let (shape, mut is_dry) = (heights.shape, is_land.clone());
    // Heights are not negative, so their bits sort as they do.
    let mut queue = BinaryHeap::new();
    for index in (0..shape.len()).filter(|&index| is_land[index]) {
        let seas = shape.around(index).into_iter().filter(|&(next, _)| !is_land[next]);
        queue.extend(seas.map(|(sea, _)| Reverse(sea as u64)));
    }
    while let Some(Reverse(key)) = queue.pop() {
        let index = key as u32 as usize;
        for (next, length) in shape.around(index) {
            if std::mem::take(&mut is_dry[next]) {
                heights[next] = heights[next].max(heights[index] + LEAST_SLOPE * length * (0.2 + chance(next)));
                queue.push(Reverse(u64::from(heights[next].to_bits()) << 32 | next as u64));
            }
        }
    }
}
