//! Finds the borders that need new seeds after a stroke: those that it makes, and the old ones that their seeds would move.
//!
//! An old edge is *kept*, with its two seeds, if no new seed comes into the empty circles at its ends. So an edge whose
//! circle a *loose* border comes near is loose too. That spreads until each loose border ends at a kept edge by running
//! straight out of its circle. Seeds placed along a border, as an import's are, stop it at once. Those of a map
//! with a few to a province may never.

use std::collections::HashSet;

use glam::DVec2;

use super::{Stroke, outline::Outline};
use crate::map::geometry::{
    Geometry,
    boxes::Bounds,
    polygon::clip,
    reach::{Circle, Reach},
};

/// A loose border keeps this many radii from the centre of a kept circle, which leaves room for its seeds.
const CLEARANCE: f64 = 1.05;

/// The cells on both sides of an edge, the earlier first, and whether the later lies to the east of that.
type Key = ([u32; 2], bool);

struct OldEdge {
    key: Key,
    ends: [Circle; 2],
}

fn edges_of(geometry: &Geometry, cell: u32) -> impl Iterator<Item = OldEdge> {
    let seed = geometry.cells[cell as usize].seed.as_dvec2();
    let links = geometry.links_of(cell).iter().filter(|link| link.border() != 0);
    links.zip(geometry.borders_of(cell)).map(move |(link, edge)| {
        let eastward = geometry.step(cell, link).x;
        OldEdge {
            key: ([cell.min(link.to), cell.max(link.to)], eastward != 0.0 && (eastward > 0.0) == (cell < link.to)),
            ends: [edge.from, edge.to].map(|centre| Circle { centre, radius: centre.distance(seed) }),
        }
    })
}

/// The parts of a segment between `cuts`, which are shares of the way along it.
fn parts([from, to]: [DVec2; 2], mut cuts: Vec<f64>) -> Vec<[DVec2; 2]> {
    cuts.extend([0.0, 1.0]);
    cuts.sort_by(f64::total_cmp);
    cuts.windows(2).map(|part| [part[0], part[1]].map(|share| from.lerp(to, share))).collect()
}

pub(super) struct Loose<'a> {
    pub reach: Reach<'a>,
    /// Points that are this near each other are one.
    weld: f64,
    edges: HashSet<Key>,
    /// The loose borders, as they are to be.
    pub pieces: Vec<[DVec2; 2]>,
    /// The circles of kept edges that a loose border runs out of.
    pub pins: Vec<Circle>,
    /// The cells that lie under the stroke or near it.
    pub under: Vec<u32>,
}

impl<'a> Loose<'a> {
    pub fn new(geometry: &'a Geometry, outline: &Outline, stroke: &Stroke<'_>, weld: f64) -> Self {
        let mut reach = Reach::new(geometry);
        let is_under = |circles: &[Circle]| {
            outline.laps(Bounds::around(circles.iter().map(|circle| circle.centre))).next().is_some()
        };
        let under = reach.around((outline.bounds.min + outline.bounds.max) / 2.0, is_under);
        let mut loose = Self { reach, weld, edges: HashSet::new(), pieces: Vec::new(), pins: Vec::new(), under };
        loose.overlay(outline, stroke);
        loose.spread();
        loose
    }

    /// Cuts the old borders and the outline where they cross, and keeps the parts that have two provinces beside them.
    fn overlay(&mut self, outline: &Outline, stroke: &Stroke<'_>) {
        let (geometry, mut cuts) = (self.reach.geometry, vec![Vec::new(); outline.segments.len()]);
        for OldEdge { key, ends } in self.under.iter().flat_map(|&cell| edges_of(geometry, cell)) {
            let (sides, line) =
                (key.0.map(|cell| geometry.cells[cell as usize].province.place), ends.map(|it| it.centre));
            if sides.iter().all(|&side| stroke.after(side) == side) || self.edges.contains(&key) {
                continue;
            }
            let (crossings, vanishes) = (outline.crossings(line), stroke.after(sides[0]) == stroke.after(sides[1]));
            let stays = |[from, to]: &[DVec2; 2]| !(vanishes && outline.contains((*from + *to) / 2.0));
            if !crossings.is_empty() || !stays(&line) {
                self.edges.insert(key);
                self.pieces.extend(parts(line, crossings.iter().map(|it| it.1[0]).collect()).into_iter().filter(stays));
                crossings.into_iter().for_each(|(segment, shares)| cuts[segment].push(shares[1]));
            }
        }
        let (min, max) = geometry.domain.padded_around(0.0, f64::INFINITY);
        for [from, to] in outline.segments.iter().zip(cuts).flat_map(|(&segment, cuts)| parts(segment, cuts)) {
            let Some(span) = clip(from, to - from, [0.0, 1.0], min, max) else { continue };
            let piece = span.map(|share| from.lerp(to, share));
            let province = geometry.province_at((piece[0] + piece[1]) / 2.0);
            self.pieces.extend(province.filter(|it| stroke.after(it.place) != it.place).map(|_| piece));
        }
    }

    fn spread(&mut self) {
        let (geometry, mut pins, mut done) = (self.reach.geometry, Vec::new(), 0);
        while let Some(&piece) = self.pieces.get(done) {
            done += 1;
            for edge in self.reach.near(piece, CLEARANCE, 0.0).into_iter().flat_map(|cell| edges_of(geometry, cell)) {
                let is_near = |circle: &Circle| circle.distance(piece, &geometry.domain) < CLEARANCE * circle.radius;
                for circle in edge.ends.into_iter().filter(is_near) {
                    let [a, b] = piece.map(|end| geometry.domain.shortest(end - circle.centre).length());
                    // A line's steps are kept short where the map wraps, and its first has to leave the circle.
                    let is_small = !geometry.domain.wrap || circle.radius < geometry.domain.size.x / 10.0;
                    if is_small
                        && a.min(b) < self.weld
                        && (a.max(b) < self.weld || a.max(b) > CLEARANCE * circle.radius)
                    {
                        pins.push((edge.key, circle));
                    } else if self.edges.insert(edge.key) {
                        self.pieces.push(edge.ends.map(|end| end.centre));
                    }
                }
            }
        }
        self.pins = pins.into_iter().filter(|(key, _)| !self.edges.contains(key)).map(|(_, circle)| circle).collect();
    }

    /// Each circle of a kept edge that comes within `gap` of `point`: how far off it is, and how far the edge's seeds are.
    fn kept_near(&mut self, point: DVec2, gap: f64) -> impl Iterator<Item = [f64; 2]> {
        let (geometry, cells) = (self.reach.geometry, self.reach.near([point; 2], 1.0, gap));
        let apart = move |other: DVec2| geometry.domain.shortest(other - point).length();
        let kept =
            cells.into_iter().flat_map(|cell| edges_of(geometry, cell)).filter(|it| !self.edges.contains(&it.key));
        kept.flat_map(move |OldEdge { key, ends }| {
            let [a, b] = key.0.map(|cell| apart(geometry.cells[cell as usize].seed.as_dvec2()));
            ends.map(|circle| [apart(circle.centre) - circle.radius, a.min(b)])
        })
    }

    /// The radius, up to `most`, of a disc around `point` that has no kept seed in it and no seeds in a kept circle.
    /// One that stands on a circle, where a border leaves it, has its seeds on that or outside it.
    pub fn room(&mut self, point: DVec2, most: f64) -> f64 {
        let weld = self.weld;
        let rooms =
            self.kept_near(point, most).map(|[gap, to_seed]| if gap < 2.0 * weld { 0.7 * to_seed } else { gap });
        rooms.fold(most, f64::min)
    }

    /// Whether a seed at `point` would move no kept edge.
    pub fn is_clear(&mut self, point: DVec2) -> bool {
        self.kept_near(point, 0.0).all(|[gap, _]| gap > 0.0)
    }

    /// The cells that had a border, and have none that is kept.
    pub fn idle(&self) -> impl Iterator<Item = u32> {
        self.edges.iter().flat_map(|key| key.0).filter(|&cell| !self.has_kept_edge(cell))
    }

    pub fn has_kept_edge(&self, cell: u32) -> bool {
        edges_of(self.reach.geometry, cell).any(|edge| !self.edges.contains(&edge.key))
    }
}
