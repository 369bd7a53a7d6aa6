//! A cell: its seed, its links to the cells around it, and its shape.

use std::{ops::Range, sync::Arc};

use glam::{DVec2, Vec2};

use super::{
    Domain, Geometry,
    polygon::{distance_to_segment, sides},
};
use crate::ProvinceId;

/// A seed and the ground that is nearest to it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    pub seed: Vec2,
    pub province: ProvinceId,
    /// Where its links start. They are sorted, shortest first.
    pub first_link: u32,
}

/// The way from a cell to one that it shares an edge with.
#[derive(Clone, Copy, Debug, bytemuck::Zeroable)]
pub(crate) struct Link {
    pub to: u32,
    /// Its `border`, above two bits for the laps of the map that it goes: -1, 0 or 1. An edit copies every link.
    word: u32,
}

impl Link {
    pub(super) fn new(to: u32, border: u32, laps: i32) -> Self {
        Self { to, word: border << 2 | (laps + 1) as u32 }
    }

    /// The edge's place in `spans`, from 1, or 0 where both cells are in one province.
    pub fn border(self) -> u32 {
        self.word >> 2
    }

    pub(super) fn laps(self) -> i32 {
        (self.word & 3) as i32 - 1
    }

    /// The same, once so many spans have been put before its own.
    pub(super) fn shifted(self, spans: u32) -> Self {
        Self { word: self.word + (spans << 2) * u32::from(self.border() != 0), ..self }
    }
}

/// Where each border starts and ends, measured from the middle of its link along the `perp` of its step.
#[derive(Clone, Debug)]
pub(super) struct Spans {
    /// Edits leave these as they are, though some may then be no link's, and add theirs after them.
    shared: Arc<Vec<[f64; 2]>>,
    pub added: Vec<[f64; 2]>,
}

impl Spans {
    pub fn new(spans: Vec<[f64; 2]>) -> Self {
        Self { shared: Arc::new(spans), added: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.shared.len() + self.added.len()
    }

    /// By a link's `border`.
    pub fn of(&self, border: u32) -> [f64; 2] {
        let place = border as usize - 1;
        self.shared.get(place).copied().unwrap_or_else(|| self.added[place - self.shared.len()])
    }
}

/// A straight stretch of a province's outline.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub from: DVec2,
    pub to: DVec2,
    pub across: ProvinceId,
}

impl Edge {
    /// To `point`, the short way round.
    pub fn distance(&self, point: DVec2, domain: &Domain) -> f64 {
        let middle = (self.from + self.to) / 2.0;
        distance_to_segment(middle + domain.shortest(point - middle), self.from, self.to)
    }
}

impl Geometry {
    pub fn link_range(&self, cell: u32) -> Range<usize> {
        let first = |cell: u32| self.cells.get(cell as usize).map_or(self.links.len(), |cell| cell.first_link as usize);
        first(cell)..first(cell + 1)
    }

    pub fn links_of(&self, cell: u32) -> &[Link] {
        &self.links[self.link_range(cell)]
    }

    /// From the seed of `cell` to that of one of its links.
    pub fn step(&self, cell: u32, link: &Link) -> DVec2 {
        let apart = self.cells[link.to as usize].seed.as_dvec2() - self.cells[cell as usize].seed.as_dvec2();
        apart + DVec2::X * f64::from(link.laps()) * self.domain.size.x
    }

    /// The borders of one cell with other provinces.
    pub fn borders_of(&self, cell: u32) -> impl Iterator<Item = Edge> {
        let seed = self.cells[cell as usize].seed.as_dvec2();
        self.links_of(cell).iter().filter(|link| link.border() != 0).map(move |link| {
            let (delta, span) = (self.step(cell, link), self.spans.of(link.border()));
            let [from, to] = span.map(|along| seed + delta / 2.0 + delta.perp() / delta.length() * along);
            Edge { from, to, across: self.cells[link.to as usize].province }
        })
    }

    /// The corners of a cell, in order, as far as the padded map goes. It may reach across the seam.
    pub fn polygon(&self, cell: u32) -> Vec<DVec2> {
        let seed = self.cells[cell as usize].seed.as_dvec2();
        let (min, max) = self.domain.padded_around(seed.x, self.domain.size.x / 2.0);
        let (mut corners, mut kept) = (vec![min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)], Vec::new());
        for delta in self.links_of(cell).iter().map(|link| self.step(cell, link)) {
            let beyond = |point: DVec2| (point - seed - delta / 2.0).dot(delta);
            for (from, to) in sides(&corners) {
                kept.extend((beyond(from) <= 0.0).then_some(from));
                if (beyond(from) <= 0.0) != (beyond(to) <= 0.0) {
                    kept.push(from.lerp(to, beyond(from) / (beyond(from) - beyond(to))));
                }
            }
            std::mem::swap(&mut corners, &mut kept);
            kept.clear();
        }
        corners
    }

    /// The area that a cell has on the map.
    #[cfg(feature = "edit")]
    pub fn area(&self, cell: u32) -> f64 {
        let outline: Vec<DVec2> = sides(&self.polygon(cell)).flat_map(|(from, to)| self.bent(from, to)).collect();
        super::polygon::signed_area(&outline)
    }

    /// The groups of a province's cells that touch.
    #[cfg(feature = "edit")]
    pub fn pieces(&self, province: ProvinceId) -> Vec<Vec<u32>> {
        crate::graph::groups(self.cells_of(province), |cell| self.links_of(cell).iter().map(|link| link.to))
    }
}
