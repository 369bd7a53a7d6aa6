//! Mends what only the whole history shows: islands and lakes that some files leave out, and crumbs.

use std::collections::{BTreeMap, HashMap};

use super::{
    eras::Eras,
    piece::{NOBODY, Piece, UNDRAWN, is_country},
    quilt::Quilt,
    survey::Measure,
};
use crate::{
    graph::clusters,
    import::seeding::{NONE, segments::Segments},
};

/// An island or a lake may be left out of a file if it is smaller than a square with this share of the map's side.
const SMALL_SHARE: f64 = 1.0 / 60.0;
/// An island goes with land that is within this share of the map.
const REACH_SHARE: f64 = 1.0 / 60.0;
/// It has at least this share of its outline on the water.
const ISLAND_SHARE: f64 = 0.5;
/// Ground is only a remnant beside what it is under this share of.
const REMNANT_SHARE: f64 = 0.1;
/// A crumb's width is under this share of the widest sliver's.
const CRUMB_SHARE: f64 = 0.25;
/// A crumb of under this many map units is too fine for seeds, and may go to the sea.
const DUST: f64 = 0.08;

/// The area that each era's files give each holder.
type Lands = HashMap<(u32, u32), f64>;

impl Quilt {
    /// Gives small ground a holder in the eras whose files leave it out, or makes it a lake. Returns how many pieces.
    pub fn fill_omissions(&mut self, source: &Eras) -> usize {
        let (eras, mut lands) = (source.dates.len() as u32, Lands::new());
        for shape in &source.shapes {
            *lands.entry((shape.eras.start, shape.holder)).or_default() += shape.area;
        }
        let (measures, side) = (self.survey(), self.domain.size.max_element());
        let steps = self.chains.iter().flat_map(|it| it.points.windows(2).map(|step| ([step[0], step[1]], it.sides)));
        let (borders, mut filled) = (Segments::new(self.domain, steps), Vec::new());
        for (place, (piece, measure)) in self.pieces.iter().zip(&measures).enumerate() {
            let is_missed = (0..eras).any(|era| !is_country(piece.holder(era)));
            if piece.is_sea() || !is_missed || measure.area > (SMALL_SHARE * side).powi(2) {
                continue;
            }
            let mut distances = BTreeMap::<usize, f64>::new();
            borders.near(measure.point, REACH_SHARE * side, |step, sides| {
                for other in sides.into_iter().filter(|&other| other != NONE) {
                    let distance = distances.entry(other as usize).or_insert(f64::MAX);
                    *distance = distance.min(step.length());
                }
                false
            });
            let mut near = Vec::from_iter(distances);
            near.sort_by(|a, b| a.1.total_cmp(&b.1));
            let near = Vec::from_iter(measure.beside.iter().chain(&near).map(|other| &self.pieces[other.0]));
            let wet = measure.beside.iter().filter(|next| self.pieces[next.0].holder(0) == UNDRAWN);
            let is_island = wet.map(|next| next.1).sum::<f64>() > ISLAND_SHARE * measure.around();
            let scrap = Scrap { piece, area: measure.area, is_island, near, lands: &lands };
            let mended = if self.is_lake(place, &measures) { Piece::default() } else { scrap.completed(eras) };
            filled.extend((mended.holders != piece.holders).then_some((place, mended)));
        }
        let count = filled.len();
        filled.into_iter().for_each(|(place, piece)| self.pieces[place] = piece);
        count
    }

    /// Whether the latest file has a hole here, which the others only fill from its shores.
    fn is_lake(&self, place: usize, measures: &[Measure]) -> bool {
        let (piece, small) = (&self.pieces[place], (SMALL_SHARE * self.domain.size.max_element()).powi(2));
        let beside = || measures[place].beside.iter().map(|next| (&self.pieces[next.0], measures[next.0].area));
        piece.holder(0) == UNDRAWN
            && beside().all(|(next, area)| next.holder(0) != UNDRAWN || area < small)
            && (piece.holders.iter())
                .all(|&(era, holder)| !is_country(holder) || beside().any(|(next, _)| next.holder(era) == holder))
    }

    /// Gives each narrow piece of land to a larger neighbour, unless it is a small country or an outpost.
    pub fn sweep_crumbs(&mut self, eras: &Eras) {
        let (measures, widest_sliver, mut largest) = (self.survey(), eras.widest_sliver, HashMap::<u32, f64>::new());
        for (piece, measure) in self.pieces.iter().zip(&measures) {
            for &(_, holder) in &piece.holders {
                largest.entry(holder).and_modify(|area| *area = area.max(measure.area)).or_insert(measure.area);
            }
        }
        let heir = |(place, measure): (usize, &Measure)| {
            let piece = Some(&self.pieces[place])
                .filter(|_| measure.area > 0.0 && measure.width() < CRUMB_SHARE * widest_sliver)?;
            let larger = || measure.beside.iter().map(|next| next.0).filter(|&next| measures[next].area > measure.area);
            let is_dwarfed = |area: f64| measure.area < REMNANT_SHARE * area;
            let is_offcut = piece.shape.is_some_and(|shape| is_dwarfed(eras.shapes[shape as usize].area));
            let is_spare = piece.holders.iter().all(|&(era, holder)| {
                !is_country(holder)
                    || (is_offcut && is_dwarfed(largest[&holder]))
                    || larger().any(|next| self.pieces[next].holder(era) == holder)
            });
            let is_dust = measure.width() < DUST
                && piece.holders.iter().all(|(_, holder)| !is_country(*holder) || largest[holder] > measure.area);
            let heir = larger().find(|&next| !self.pieces[next].is_sea()).or(larger().find(|_| is_dust))?;
            ((is_spare || is_dust) && !piece.is_sea()).then_some([place, heir])
        };
        // Rounding for a later era may have left a piece no ground at all.
        let (kept, gone): (Vec<_>, Vec<_>) = (0..measures.len()).partition(|&place| measures[place].area > 0.0);
        let gone = gone.into_iter().filter_map(|place| Some([place, *kept.first()?]));
        self.join(&clusters(measures.len(), measures.iter().enumerate().filter_map(heir).chain(gone)));
    }

    /// Joins the pieces that have one history, if they touch or have one name.
    pub fn join_alike(&mut self, eras: &Eras) {
        let (mut firsts, mut links) = (HashMap::new(), Vec::new());
        for (place, (piece, measure)) in self.pieces.iter().zip(self.survey()).enumerate() {
            let name = piece.shape.and_then(|shape| eras.shapes[shape as usize].about.name.as_ref());
            let alike = measure.beside.iter().map(|next| next.0).filter(|&it| self.pieces[it].holders == piece.holders);
            links.extend(alike.chain([*firsts.entry((&piece.holders, name)).or_insert(place)]).map(|it| [place, it]));
        }
        self.join(&clusters(self.pieces.len(), links.into_iter()));
    }
}

/// Small ground that some file gives no country.
struct Scrap<'a> {
    piece: &'a Piece,
    area: f64,
    is_island: bool,
    /// The ground around it, the nearest first.
    near: Vec<&'a Piece>,
    lands: &'a Lands,
}

impl Scrap<'_> {
    fn completed(&self, eras: u32) -> Piece {
        let mut mended = Piece { holders: Vec::new(), shape: self.piece.shape };
        let named = Vec::from_iter((0..eras).filter(|&era| is_country(self.piece.holder(era))));
        for era in 0..eras {
            let (own, next) = (self.piece.holder(era), named.partition_point(|&named| named < era));
            let known = [named[..next].last().copied(), named.get(next).copied()];
            mended.hold(era, if is_country(own) { own } else { self.likely_holder(era, known).unwrap_or(NOBODY) });
        }
        mended
    }

    /// `known` are the nearest eras, after and before, in which it has a country.
    fn likely_holder(&self, era: u32, known: [Option<u32>; 2]) -> Option<u32> {
        let then = known.into_iter().flatten().min_by_key(|then| then.abs_diff(era))?;
        let (held, [later, earlier]) = (self.piece.holder(then), known.map(|era| Some(self.piece.holder(era?))));
        if self.piece.holder(era) != UNDRAWN && !self.is_island {
            return self.lands.get(&(era, held)).is_some_and(|&area| area < REMNANT_SHARE * self.area).then_some(held);
        }
        let leaders = self.near.iter().filter(|other| other.holder(then) == held);
        let led = leaders.map(|leader| leader.holder(era)).find(|&holder| is_country(holder));
        let lasts =
            |&holder: &u32| later.is_some_and(|later| later == holder || self.lands.contains_key(&(era, holder)));
        earlier.filter(|_| earlier == later && self.lands.contains_key(&(era, held))).or(led).or(earlier.filter(lasts))
    }
}
