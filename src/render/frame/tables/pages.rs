//! The chains on the GPU, as `shaders/passes/chain.vert` reads them.
//!
//! Each level of detail is cut into square *pages*, which are made and uploaded when they first come into view. So
//! memory follows the screen, and a point keeps its precision at any zoom.

use std::ops::Range;

use foldhash::HashMap;
use glam::{DVec2, I64Vec2};

use super::{
    batches::{self, BATCH},
    legs::{Course, Draft, LEG_RECORDS, fade},
    sifting::{DRAWS, Draw, Span, sift},
};
use crate::{
    Result,
    gpu::{Gpu, Instances, Table, Uploader},
    map::{
        geometry::{
            Geometry,
            boxes::Bounds,
            chains::{Chain, Chains, Cutter, Level, Vertex},
        },
        ids::Revision,
    },
    render::frame::camera::{Camera, laps},
};

/// In the level's pixels: the side of a page, and the longest segment. A segment is on the page that has its middle.
const SIDE: f64 = 256.0;
const LONGEST: f64 = 32.0;
/// The table has room for the pages in view and up to this many more legs, before it is emptied.
const SPARE_LEGS: Range<usize> = 1 << 14..1 << 17;

/// Chains to make pages of.
pub(super) struct Source<'a> {
    pub geometry: &'a Geometry,
    pub chains: &'a Chains,
    /// Changes when they do, or what `sides` gives.
    pub revisions: [Revision; 2],
    /// What a leg of some weight has for its two plots.
    pub sides: &'a dyn Fn(&Chain, f64) -> [u32; 2],
    pub has_arcs: bool,
}

/// What a sifting went by.
pub(super) type Sieve = (Revision, [i32; 2]);

/// A page in view, its corner and its rung.
type Shown = ((Level, I64Vec2), [f32; 2], usize);

struct Page {
    legs: Range<usize>,
    spans: Vec<Span>,
    /// Where each draw's batches start in it, and what those were sifted by.
    starts: [Vec<u32>; DRAWS],
    sifted_for: Option<Sieve>,
}

pub(crate) struct Pages {
    pub legs: Table,
    /// Beside each leg, if the style has dashes.
    pub arcs: Table,
    batches: [Instances; DRAWS],
    /// `u_paging`.
    pub paging: [f32; 4],
    /// What the pages are of, whether they have arcs, and how long their segments may be at a unit of 1.
    kind: Option<([Revision; 2], bool, f64)>,
    stored: HashMap<(Level, I64Vec2), Page>,
    free: Range<usize>,
    /// What has been made in this frame, to go into the tables from `free.start` on.
    fresh: Draft,
    drafts: Vec<Draft>,
    vertices: Vec<Vertex>,
    shown: Vec<Shown>,
    /// What `batches` were listed from.
    listed_for: (Option<Sieve>, Vec<Shown>),
    listed: [Vec<[f32; 4]>; DRAWS],
}

impl Pages {
    pub fn new(gpu: &Gpu) -> Self {
        let (legs, arcs, batches) = (Table::new(gpu), Table::new(gpu), [(); DRAWS].map(|()| Instances::new(gpu)));
        let (paging, kind, stored, free, fresh, drafts, vertices, shown, listed_for, listed) = Default::default();
        Self { legs, arcs, batches, paging, kind, stored, free, fresh, drafts, vertices, shown, listed_for, listed }
    }

    /// Finds the pages that `camera` shows, and makes those that are missing.
    pub(super) fn update(&mut self, uploader: &Uploader, source: &Source<'_>, camera: &Camera) -> Result<()> {
        let kind = Some((source.revisions, source.has_arcs, camera.straight(1.0)));
        // Empty pages take no room in the table, but are remembered all the same.
        if std::mem::replace(&mut self.kind, kind) != kind || self.stored.len() > SPARE_LEGS.start {
            self.free.end = 0;
        }
        if self.free.end > 0 {
            self.list(source, camera);
        }
        if self.free.start + self.fresh.legs.len() >= self.free.end {
            (self.free, self.fresh, self.listed_for.0) = Default::default();
            self.stored.clear();
            self.list(source, camera);
            let room = self.fresh.legs.len() + (2 * self.fresh.legs.len()).clamp(SPARE_LEGS.start, SPARE_LEGS.end);
            self.legs.reserve(LEG_RECORDS * room)?;
            self.arcs.reserve(if source.has_arcs { room } else { 0 })?;
            self.free = 0..room;
        }
        let Draft { legs, arcs, .. } = &mut self.fresh;
        uploader.write(&mut self.legs, LEG_RECORDS * self.free.start, legs.as_flattened());
        uploader.write(&mut self.arcs, self.free.start, arcs);
        self.free.start += legs.len();
        legs.clear();
        arcs.clear();
        legs.shrink_to(SPARE_LEGS.start);
        arcs.shrink_to(SPARE_LEGS.start);
        Ok(())
    }

    /// Lists what each draw has to go through on the pages that are shown.
    pub(super) fn list_batches(&mut self, sieve: Sieve, draws: impl Fn(&Span) -> [bool; DRAWS]) {
        if self.listed_for.0.replace(sieve) == Some(sieve) && self.listed_for.1 == self.shown {
            return;
        }
        self.listed_for.1.clone_from(&self.shown);
        self.listed.iter_mut().for_each(Vec::clear);
        for (key, corner, rung) in &self.shown {
            let Some(page) = self.stored.get_mut(key) else { continue };
            if page.sifted_for.replace(sieve) != Some(sieve) {
                sift(&page.spans, &draws, BATCH as u32, &mut page.starts);
            }
            for (listed, starts) in self.listed.iter_mut().zip(&page.starts) {
                let from = |&start: &u32| {
                    batches::of(*corner, *rung, page.legs.start + start as usize..page.legs.end, BATCH).next()
                };
                listed.extend(starts.iter().filter_map(from));
            }
        }
        self.batches.iter_mut().zip(&self.listed).for_each(|(batches, listed)| batches.set(listed));
    }

    pub fn batches(&self, draw: Draw) -> &Instances {
        &self.batches[draw as usize]
    }

    fn list(&mut self, source: &Source<'_>, camera: &Camera) {
        let domain = source.geometry.domain;
        let anchor = page_of(camera.origin, domain.size, camera.unit()).as_dvec2() * SIDE * camera.unit();
        let from_origin = (anchor - camera.origin).as_vec2();
        self.paging = [from_origin.x, from_origin.y, camera.unit() as f32, camera.morph];
        self.shown.clear();
        for (rung, shown) in camera.rungs.iter().enumerate().filter(|(_, shown)| **shown != Bounds::NOTHING) {
            let (level, unit) = (camera.level + rung as Level, camera.unit() * f64::from(1 << rung));
            let (shown, corner) = (shown.grown(LONGEST / 2.0 * unit), |page: I64Vec2| page.as_dvec2() * SIDE * unit);
            for shift in laps(camera.rungs[rung], domain, 0.0..domain.size.x).map(|shift| DVec2::X * shift) {
                let [first, last] = [shown.min, shown.max].map(|point| page_of(point - shift, domain.size, unit));
                let is_seen = |page: I64Vec2| {
                    let (min, max) = (corner(page), corner(page + 1).min(domain.size));
                    camera.sees_on(rung, Bounds { min: min + shift, max: max + shift }.grown(LONGEST / 2.0 * unit))
                };
                let pages = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| I64Vec2::new(x, y)));
                for page in pages.filter(|&page| is_seen(page)) {
                    let is_missing = |x: i64, y: i64| !self.stored.contains_key(&(level, I64Vec2::new(x, y)));
                    if is_missing(page.x, page.y) {
                        // A chain is gone through once for as large a rectangle of missing pages as there is.
                        let across = (page.x..=last.x).take_while(|&x| is_missing(x, page.y)).count() as i64;
                        let rows =
                            (page.y..=last.y).take_while(|&y| (page.x..page.x + across).all(|x| is_missing(x, y)));
                        let count = I64Vec2::new(across, rows.count() as i64);
                        self.make(source, camera, level, page, count);
                    }
                    self.shown.push((
                        (level, page),
                        ((corner(page) - anchor + shift) / unit).as_vec2().to_array(),
                        rung,
                    ));
                }
            }
        }
    }

    /// Makes `count` pages across and down, from `first` on.
    fn make(&mut self, source: &Source<'_>, camera: &Camera, level: Level, first: I64Vec2, count: I64Vec2) {
        let (&Source { geometry, chains, sides, has_arcs, .. }, unit) = (source, f64::from(level).exp2());
        let corner = |page: I64Vec2| page.as_dvec2() * SIDE * unit;
        let region = Bounds { min: corner(first), max: corner(first + count) }.grown(unit);
        let cutter = Cutter { geometry, chains, level, region, longest: (LONGEST * unit).min(camera.straight(unit)) };
        let pages = (count.x * count.y) as usize;
        self.drafts.resize_with(pages.max(self.drafts.len()), Draft::default);
        chains.search(region, |place| {
            let chain = &chains.chains[place];
            chains.detail(chain, level, &mut self.vertices);
            let Some(fade) = fade(chain, &self.vertices, level) else { return };
            let course = Course { place, level, unit, sides: &|weight| sides(chain, weight), fade, has_arcs };
            let mut add = |from: &Vertex, to: &Vertex| {
                let page = page_of((from.position + to.position) / 2.0, geometry.domain.size, unit);
                if (page.cmpge(first) & page.cmplt(first + count)).all() {
                    let draft = &mut self.drafts[((page.y - first.y) * count.x + page.x - first.x) as usize];
                    draft.add(&course, corner(page), from, to);
                }
            };
            self.vertices.windows(2).for_each(|ends| cutter.cut(&ends[0], &ends[1], &mut add));
        });
        for (at, draft) in (0..).zip(&mut self.drafts[..pages]) {
            let start = self.free.start + self.fresh.legs.len();
            let (legs, spans) = (start..start + draft.legs.len(), draft.finish(&mut self.fresh));
            let page = Page { legs, spans, starts: Default::default(), sifted_for: None };
            self.stored.insert((level, first + I64Vec2::new(at % count.x, at / count.x)), page);
        }
    }
}

/// The page that has `point`, or the nearest on a map of `size`.
fn page_of(point: DVec2, size: DVec2, unit: f64) -> I64Vec2 {
    (point.clamp(DVec2::ZERO, size) / (SIDE * unit)).as_i64vec2()
}
