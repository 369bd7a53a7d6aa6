//! Grids that say how far each part of the map is, at least, from something. A tile need not look for what is far.

use glam::{DVec2, IVec2, UVec2, Vec2};

use super::{Cell, Geometry};
use crate::ProvinceId;

const BOXES_PER_SEED: f64 = 48.0;
const MAX_BOXES: f64 = 800_000.0;
/// Steps of clearance in the side of a box, as in `shaders/clearance.glsl`. A diagonal step is a little under √2 of
/// that.
const SIDE: u8 = 5;
const DIAGONAL: u8 = 7;
/// Steps along rows and diagonals overstate a straight distance by up to this much.
const DETOUR: f64 = 1.08;
/// Within this many boxes of a border, its distance is measured, since a loose bound there would cost the most tiles.
const MEASURED: i32 = 3;

#[derive(Clone, Debug)]
pub(crate) struct Clearance {
    pub corner: DVec2,
    pub box_side: f64,
    pub size: UVec2,
    /// For the centre of each box, row after row.
    pub steps: Vec<u8>,
}

impl Clearance {
    /// Of any border. A province of many seeds is full of cells' edges that are none.
    pub(super) fn of_borders(geometry: &Geometry) -> Self {
        let has_inner_edges = geometry.spans.len() < geometry.links.len();
        let boxes = if has_inner_edges { (geometry.cells.len() as f64 * BOXES_PER_SEED).min(MAX_BOXES) } else { 0.0 };
        let mut measured = Vec::new();
        let mut grid = Self::new(geometry, boxes, |grid| measured = grid.mark_borders(geometry));
        grid.steps.iter_mut().zip(measured).for_each(|(steps, measured)| *steps = measured.max(*steps));
        grid
    }

    /// Of the rectangles around `provinces`. With no `boxes`, nothing is clear.
    pub fn of_provinces(geometry: &Geometry, boxes: f64, provinces: impl Iterator<Item = ProvinceId>) -> Self {
        Self::new(geometry, boxes, |grid| {
            let size = grid.size.as_ivec2();
            for measure in provinces.map(|province| geometry.measures()[province.index()]) {
                let corner = |half: Vec2| {
                    (((measure.centre + half).as_dvec2() - grid.corner) / grid.box_side).floor().as_ivec2()
                };
                let (first, last) = (corner(-measure.half), corner(measure.half));
                for (x, y) in
                    (first.y.max(0)..=last.y.min(size.y - 1)).flat_map(|y| (first.x..=last.x).map(move |x| (x, y)))
                {
                    grid.steps[(y * size.x + x.rem_euclid(size.x)) as usize] = 0;
                }
            }
        })
    }

    /// About `boxes` boxes, of which `mark` sets to 0 those that are not clear.
    fn new(geometry: &Geometry, boxes: f64, mark: impl FnOnce(&mut Self)) -> Self {
        let (corner, far_corner) = geometry.domain.padded();
        let extent = far_corner - corner;
        let columns = (boxes * extent.x / extent.y).sqrt().ceil().min(boxes);
        let box_side = extent.x / columns;
        let size = UVec2::new(columns as u32, (extent.y / box_side).ceil() as u32);
        if boxes < 1.0 || f64::from(size.y) * columns > 4.0 * MAX_BOXES {
            return Self { corner, box_side: extent.max_element(), size: UVec2::ONE, steps: vec![0] };
        }
        let mut grid = Self { corner, box_side, size, steps: vec![u8::MAX; (size.x * size.y) as usize] };
        mark(&mut grid);
        // A second round carries distances over the seam.
        for direction in [1, -1, 1, -1].into_iter().take(if geometry.domain.wrap { 4 } else { 2 }) {
            grid.sweep(direction, geometry.domain.wrap);
        }
        // A border may be anywhere in its box, and pass a quarter of a box from the points that marked it.
        let least = |steps: u8| (f64::from(steps) / DETOUR - f64::from(SIDE) * 0.96) as u8;
        grid.steps.iter_mut().for_each(|steps| *steps = least(*steps));
        grid
    }

    /// The steps, sixteen to a record.
    pub fn records(&self) -> impl ExactSizeIterator<Item = [u32; 4]> {
        self.steps
            .chunks(16)
            .map(|bytes| bytemuck::cast(std::array::from_fn::<u8, 16, _>(|at| bytes[at.min(bytes.len() - 1)])))
    }

    /// Also gives the steps from each box to the borders, as far as they are measured.
    fn mark_borders(&mut self, geometry: &Geometry) -> Vec<u8> {
        let (size, domain) = (self.size.as_ivec2(), geometry.domain);
        let mut measured = vec![MEASURED as u8 * SIDE; self.steps.len()];
        let edges_of = |(index, cell): (u32, &Cell)| {
            let province = cell.province;
            geometry.borders_of(index).filter(move |edge| edge.across > province)
        };
        for edge in (0..).zip(&geometry.cells).flat_map(edges_of) {
            let length = edge.from.distance(edge.to) / self.box_side;
            let samples = (2.0 * length).ceil().max(1.0);
            let slack = (length / samples / 2.0) as f32;
            for sample in 0..samples as u32 {
                let point = domain.wrapped(edge.from.lerp(edge.to, (f64::from(sample) + 0.5) / samples));
                let point = (point - self.corner) / self.box_side;
                let at = point.as_ivec2().clamp(IVec2::ZERO, size - 1);
                self.steps[(at.y * size.x + at.x) as usize] = 0;
                let from_centre = (point - at.as_dvec2() - 0.5).as_vec2();
                for x in at.x - MEASURED..=at.x + MEASURED {
                    let column = if domain.wrap { x.rem_euclid(size.x) } else { x };
                    let rows = (at.y - MEASURED).max(0)..(at.y + MEASURED + 1).min(size.y);
                    for y in rows.filter(|_| (0..size.x).contains(&column)) {
                        let distance = (IVec2::new(x, y) - at).as_vec2().distance(from_centre) - slack;
                        let steps = &mut measured[(y * size.x + column) as usize];
                        *steps = (*steps).min((distance * f32::from(SIDE)) as u8);
                    }
                }
            }
        }
        measured
    }

    /// One half of a chamfer distance transform: from the top left if `direction` is 1, from the bottom right if -1.
    fn sweep(&mut self, direction: i32, wrap: bool) {
        let IVec2 { x: width, y: height } = self.size.as_ivec2();
        let in_order = |count: i32| (0..count).map(move |at| if direction > 0 { at } else { count - 1 - at });
        let beside = |x: i32| match x {
            _ if (0..width).contains(&x) => x,
            _ if wrap => x.rem_euclid(width),
            _ => x.clamp(0, width - 1),
        };
        for y in in_order(height) {
            let (row, last_row) = (y * width, (y - direction).clamp(0, height - 1) * width);
            for x in in_order(width) {
                let (behind, ahead) = (beside(x - direction), beside(x + direction));
                let at = |index: i32| self.steps[index as usize];
                let straight = at(row + behind).min(at(last_row + x)).saturating_add(SIDE);
                let slanted = at(last_row + behind).min(at(last_row + ahead)).saturating_add(DIAGONAL);
                self.steps[(row + x) as usize] = at(row + x).min(straight).min(slanted);
            }
        }
    }
}
