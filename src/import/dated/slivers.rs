//! Shares one piece of ground among an era's holders, without the slivers that come of tracing a border twice.

use std::collections::{BTreeMap, HashMap};

use super::{
    mesh::Face,
    piece::{UNDRAWN, is_country},
};
use crate::{graph::components, map::geometry::sorted};

/// A sliver has at least this share of its outline on a border that was there already. A tail has as much on a new one.
const ALONG_SHARE: f64 = 0.25;
/// A part that is this share of its whole feature is a small country.
const WHOLE_SHARE: f64 = 0.3;
/// What is this many times as long as it is wide, is a strip. Anything stouter must be narrow to be a sliver.
const STRIP: f64 = 6.0;
/// Narrow ground has this share of the widest sliver's width...
pub(super) const NARROW_SHARE: f64 = 0.5;
/// ...and a gap between two neighbours this.
const GAP_SHARE: f64 = 0.15;

/// What an era says of a face.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub holder: u32,
    /// The shape that says so, and its whole area.
    pub shape: Option<(u32, f64)>,
}

/// Faces that touch and have one holder.
pub(super) struct Part {
    /// Their places in the piece, the largest first.
    pub members: Vec<usize>,
    area: f64,
    /// The length of its outline that is the piece's.
    old: f64,
    /// The length that it shares with each other part.
    shared: BTreeMap<usize, f64>,
}

impl Part {
    fn around(&self) -> f64 {
        self.old + self.shared.values().sum::<f64>()
    }

    fn width(&self) -> f64 {
        2.0 * self.area / self.around()
    }

    fn is_strip(&self) -> bool {
        self.around() / 2.0 > STRIP * self.width()
    }
}

pub(super) struct Sharing<'a> {
    faces: Vec<&'a Face>,
    places: HashMap<u32, usize>,
    pub claims: Vec<Claim>,
    widest: f64,
}

impl<'a> Sharing<'a> {
    /// The piece is the `members` of `faces`, with a claim for each. No sliver's mean width is over `widest`.
    pub fn new(faces: &'a [Face], members: &[u32], claims: Vec<Claim>, widest: f64) -> Self {
        let (places, faces) = (members.iter().copied().zip(0..), members.iter().map(|&face| &faces[face as usize]));
        Self { faces: faces.collect(), places: places.collect(), claims, widest }
    }

    /// The parts that are left when slivers, and the narrow tails of true changes, have gone to their neighbours.
    pub fn settle(&mut self) -> Vec<Part> {
        for are_tails in [false, true, false] {
            let parts = self.parts(are_tails);
            let judge = if are_tails { Self::is_tail } else { Self::is_sliver };
            let is_loose = parts.iter().map(|part| judge(self, part, &parts)).collect();
            self.absorb(&parts, is_loose);
        }
        self.parts(false)
    }

    fn claim(&self, part: &Part) -> Claim {
        self.claims[part.members[0]]
    }

    fn parts(&self, sets_narrows_apart: bool) -> Vec<Part> {
        let kind = |place: usize| (self.claims[place].holder, sets_narrows_apart && self.faces[place].is_narrow);
        let alike = |place: usize| {
            let beside = self.faces[place].links.iter().filter_map(|link| self.places.get(&link.0).copied());
            beside.filter(move |&next| kind(next) == kind(place))
        };
        let (groups, mut part_of) = (components(self.faces.len(), |_| true, alike), vec![0; self.faces.len()]);
        groups.iter().enumerate().for_each(|(part, group)| group.iter().for_each(|&place| part_of[place] = part));
        let part = |mut members: Vec<usize>| {
            members.sort_by(|&a, &b| self.faces[b].area.total_cmp(&self.faces[a].area));
            let (mut old, mut shared) = (0.0, BTreeMap::new());
            for (next, length) in members.iter().flat_map(|&place| &self.faces[place].links) {
                match self.places.get(next).map(|&next| part_of[next]) {
                    None => old += length,
                    Some(other) if other != part_of[members[0]] => *shared.entry(other).or_default() += length,
                    Some(_) => {}
                }
            }
            Part { area: members.iter().map(|&place| self.faces[place].area).sum(), members, old, shared }
        };
        groups.into_iter().map(part).collect()
    }

    fn is_small_country(&self, part: &Part) -> bool {
        let Claim { holder, shape } = self.claim(part);
        is_country(holder) && shape.is_some_and(|(_, area)| part.area > WHOLE_SHARE * area)
    }

    fn is_sliver(&self, part: &Part, parts: &[Part]) -> bool {
        let widest = self.widest * if part.is_strip() { 1.0 } else { NARROW_SHARE };
        let is_retraced = part.old > ALONG_SHARE * part.around() && part.width() < widest;
        let is_gap = !is_country(self.claim(part).holder)
            && part.width() < GAP_SHARE * self.widest
            && part.shared.keys().filter(|&&other| is_country(self.claim(&parts[other]).holder)).count() > 1;
        is_gap || (is_retraced && !self.is_small_country(part))
    }

    fn is_tail(&self, part: &Part, parts: &[Part]) -> bool {
        let foreign =
            part.shared.iter().filter(|(other, _)| self.claim(&parts[**other]).holder != self.claim(part).holder);
        self.faces[part.members[0]].is_narrow
            && part.is_strip()
            && part.old.min(foreign.map(|(_, length)| length).sum()) > ALONG_SHARE * part.around()
            && !self.is_small_country(part)
    }

    /// Gives each loose part to the firm one that it lies along most. Where all are loose, the largest drawn one is firm.
    fn absorb(&mut self, parts: &[Part], mut is_loose: Vec<bool>) {
        for group in components(parts.len(), |_| true, |part| parts[part].shared.keys().copied()) {
            let weight = |&part: &usize| (self.claim(&parts[part]).holder != UNDRAWN, parts[part].area.to_bits());
            if let Some(largest) =
                group.iter().copied().max_by_key(weight).filter(|_| group.iter().all(|&it| is_loose[it]))
            {
                is_loose[largest] = false;
            }
        }
        let mut waiting = Vec::from_iter((0..parts.len()).filter(|&part| is_loose[part]));
        while !waiting.is_empty() {
            let heir = |&part: &usize| {
                let firm = parts[part].shared.iter().filter(|(other, _)| !is_loose[**other]);
                Some((part, self.claim(&parts[*firm.max_by_key(|(_, length)| length.to_bits())?.0])))
            };
            let settled = Vec::from_iter(waiting.iter().filter_map(heir));
            for &(part, claim) in &settled {
                is_loose[part] = false;
                parts[part].members.iter().for_each(|&place| self.claims[place] = claim);
            }
            let beside = settled.iter().flat_map(|(part, _)| parts[*part].shared.keys().copied());
            waiting = sorted(beside.filter(|&part| is_loose[part]));
        }
    }
}
