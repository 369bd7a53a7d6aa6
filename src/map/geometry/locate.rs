//! Finds the cell that holds a point: the twin of `shaders/cells.glsl`.

use glam::{DVec2, UVec2};

use super::{Cell, Geometry};
use crate::ProvinceId;

const MAX_HINTS: usize = 1 << 18;

/// A grid over the map that names a seed near each of its boxes, to start walks from.
#[derive(Clone, Debug)]
pub(super) struct Hints {
    size: UVec2,
    boxes_per_unit: DVec2,
    cells: Vec<u32>,
}

impl Hints {
    pub fn new(cells: &[Cell], map_size: DVec2) -> Self {
        let boxes = cells.len().clamp(1, MAX_HINTS) as f64;
        let size = (map_size * (boxes / (map_size.x * map_size.y)).sqrt()).ceil().min(DVec2::splat(boxes)).as_uvec2();
        let count = (size.x * size.y) as usize;
        let mut hints = Self { size, boxes_per_unit: size.as_dvec2() / map_size, cells: vec![u32::MAX; count] };
        let mut filled = std::collections::VecDeque::new();
        for (index, cell) in (0..).zip(cells) {
            let at = hints.box_at(cell.seed.as_dvec2());
            if std::mem::replace(&mut hints.cells[at], index) == u32::MAX {
                filled.push_back(at);
            }
        }
        let row = size.x as usize;
        while let Some(at) = filled.pop_front() {
            let (left, right) = ((at % row > 0).then(|| at - 1), (at % row + 1 < row).then_some(at + 1));
            for next in [left, right, at.checked_sub(row), Some(at + row)].into_iter().flatten() {
                if hints.cells.get(next) == Some(&u32::MAX) {
                    hints.cells[next] = hints.cells[at];
                    filled.push_back(next);
                }
            }
        }
        hints
    }

    /// For the same map, whose cells have moved.
    pub fn renumbered(&self, moved: impl Fn(u32) -> u32) -> Self {
        Self { cells: self.cells.iter().map(|&cell| moved(cell)).collect(), ..*self }
    }

    fn box_at(&self, point: DVec2) -> usize {
        let at = (point * self.boxes_per_unit).as_uvec2().min(self.size - 1);
        (at.y * self.size.x + at.x) as usize
    }
}

impl Geometry {
    /// The cell at `seed_pos`, or at the nearest point of the padded map. Only a map with no seeds has none.
    pub fn locate(&self, seed_pos: DVec2) -> Option<u32> {
        self.walk(None, seed_pos)
    }

    /// The province at one of many points that follow each other closely. `last` is the cell of the one before.
    pub fn province_near(&self, last: &mut Option<u32>, seed_pos: DVec2) -> Option<ProvinceId> {
        *last = self.walk(*last, seed_pos);
        last.map(|cell| self.cells[cell as usize].province)
    }

    fn walk(&self, start: Option<u32>, seed_pos: DVec2) -> Option<u32> {
        let (min, max) = self.domain.padded();
        let point = self.domain.wrapped(seed_pos).clamp(min, max);
        let distance = |cell: &Cell| self.domain.shortest(point - cell.seed.as_dvec2()).length_squared();
        let mut cell = self.hints.cells[self.hints.box_at(point)];
        let mut nearest = distance(self.cells.get(cell as usize)?);
        if let Some(start) = start.filter(|&start| distance(&self.cells[start as usize]) < nearest) {
            (cell, nearest) = (start, distance(&self.cells[start as usize]));
        }
        // On a Delaunay graph, a seed with no nearer neighbour is the nearest of all.
        loop {
            let from = cell;
            for link in self.links_of(from) {
                // A seed more than twice as far from this one as the point is cannot be nearer, nor can those after it.
                if cell == from && self.step(from, link).length_squared() > 4.001 * nearest {
                    break;
                }
                let distance = distance(&self.cells[link.to as usize]);
                if distance < nearest {
                    (cell, nearest) = (link.to, distance);
                }
            }
            if cell == from {
                return Some(cell);
            }
        }
    }

    pub fn province_at(&self, seed_pos: DVec2) -> Option<ProvinceId> {
        self.province_near(&mut None, seed_pos)
    }
}
