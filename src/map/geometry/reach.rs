//! Finds the cells that a new seed would take ground from.
//!
//! Each corner of a cell has an *empty circle*, through the cell's seed and around no other. A new seed changes just the
//! cells that have it in one of theirs.

use glam::DVec2;

use super::{Domain, Geometry, polygon::distance_to_segment};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Circle {
    pub centre: DVec2,
    pub radius: f64,
}

impl Circle {
    /// From its centre to the segment between `ends`, the short way round.
    pub fn distance(self, [from, to]: [DVec2; 2], domain: &Domain) -> f64 {
        distance_to_segment(self.centre - domain.laps(self.centre - (from + to) / 2.0), from, to)
    }
}

pub(crate) struct Reach<'a> {
    pub geometry: &'a Geometry,
    /// Each cell's place in `known`, from 1, or 0.
    places: Vec<u32>,
    /// A cell's circles, and the last search that saw it.
    known: Vec<(Vec<Circle>, u32)>,
    searches: u32,
}

impl<'a> Reach<'a> {
    pub fn new(geometry: &'a Geometry) -> Self {
        Self { geometry, places: vec![0; geometry.cells.len()], known: Vec::new(), searches: 0 }
    }

    /// The cell at `start`, and all that are linked to it through cells whose circles `is_near` accepts.
    pub fn around(&mut self, start: DVec2, is_near: impl Fn(&[Circle]) -> bool) -> Vec<u32> {
        self.searches += 1;
        let (geometry, mut found, mut visited) = (self.geometry, Vec::from_iter(self.geometry.locate(start)), 0);
        found.iter().for_each(|&cell| _ = self.unseen(cell));
        while let Some(&cell) = found.get(visited) {
            visited += 1;
            let linked = geometry.links_of(cell).iter().map(|link| link.to);
            found.extend(linked.filter(|&next| self.unseen(next).is_some_and(&is_near)));
        }
        found
    }

    /// The cells with a circle that comes within `gap` of the segment between `ends`, once it is `scale` times as wide.
    pub fn near(&mut self, ends: [DVec2; 2], scale: f64, gap: f64) -> Vec<u32> {
        let domain = &self.geometry.domain;
        let touches = |circle: &Circle| circle.distance(ends, domain) <= scale * circle.radius + gap;
        self.around(ends[0], |circles| circles.iter().any(touches))
    }

    fn unseen(&mut self, cell: u32) -> Option<&[Circle]> {
        let place = &mut self.places[cell as usize];
        if *place == 0 {
            let seed = self.geometry.cells[cell as usize].seed.as_dvec2();
            let corners = self.geometry.polygon(cell).into_iter();
            self.known.push((corners.map(|centre| Circle { centre, radius: centre.distance(seed) }).collect(), 0));
            *place = self.known.len() as u32;
        }
        let (circles, search) = &mut self.known[*place as usize - 1];
        (std::mem::replace(search, self.searches) != self.searches).then_some(circles)
    }
}
