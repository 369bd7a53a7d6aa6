//! The chains on the GPU, as `shaders/passes/chain.vert` reads them.
//!
//! Each level of detail is cut into square *pages*, which are made and uploaded when they first come into view. So
//! memory follows the screen, and a point keeps its precision at any zoom.

use std::{collections::HashMap, ops::Range};

use glam::{DVec2, I64Vec2};

use super::{
    batches::{self, BATCH},
    sifting::{DRAWS, Draw, Span, sift},
};
use crate::{
    Result,
    gpu::{Gpu, Instances, Record, Table, Uploader},
    map::{
        geometry::{
            Geometry,
            boxes::Bounds,
            chains::{Chain, Chains, Cutter, Level, Vertex, tolerance},
        },
        ids::Revision,
    },
    render::frame::camera::{Camera, laps},
    shaders::layouts,
};

layouts!(PLOT_BITS, GOES_ON_SHIFT, FADING_SHIFT, FADED_SHIFT, MORPH_BITS, MORPH_STEPS_PER_PX, ARC_STEPS_PER_PX);

/// In the level's pixels: the side of a page, and the longest segment. A segment is on the page that has its middle.
const SIDE: f64 = 256.0;
const LONGEST: f64 = 32.0;
/// Points lie on a lattice this fine, on which the shader adds exactly.
const STEPS_PER_PX: f64 = 2048.0;
/// The table has room for the pages in view and up to this many more points, before it is emptied.
const SPARE_POINTS: Range<usize> = 1 << 15..1 << 19;

/// Chains to make pages of.
pub(super) struct Source<'a> {
    pub geometry: &'a Geometry,
    pub chains: &'a Chains,
    /// Changes when they do, or what `sides` gives.
    pub revisions: [Revision; 2],
    /// What a point has for its two plots.
    pub sides: &'a dyn Fn(&Chain, &Vertex) -> [u32; 2],
    pub has_arcs: bool,
}

/// What a sifting went by.
pub(super) type Sieve = (Revision, [i32; 2]);

/// A page in the making.
#[derive(Default)]
struct Draft {
    points: Vec<Record>,
    arcs: Vec<Record>,
    spans: Vec<Span>,
    /// The chain of its last segment, and where that ends.
    end: Option<(usize, DVec2)>,
}

struct Page {
    records: Range<usize>,
    spans: Vec<Span>,
    /// Where each draw's batches start in it, and what those were sifted by.
    starts: [Vec<u32>; DRAWS],
    sifted_for: Option<Sieve>,
}

pub(crate) struct Pages {
    pub points: Table,
    /// Beside each point, if the style has dashes.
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
    /// The pages in view, and the corner and the rung of each.
    shown: Vec<((Level, I64Vec2), [f32; 2], usize)>,
    listed: [Vec<[f32; 4]>; DRAWS],
}

impl Pages {
    pub fn new(gpu: &Gpu) -> Self {
        let (points, arcs, batches) = (Table::new(gpu), Table::new(gpu), [(); DRAWS].map(|()| Instances::new(gpu)));
        let (paging, kind, stored, free, fresh, drafts, vertices, shown, listed) = Default::default();
        Self { points, arcs, batches, paging, kind, stored, free, fresh, drafts, vertices, shown, listed }
    }

    /// Finds the pages that `camera` shows, and makes those that are missing.
    pub(super) fn update(&mut self, uploader: &Uploader, source: &Source<'_>, camera: &Camera) -> Result<()> {
        let kind = Some((source.revisions, source.has_arcs, camera.straight(1.0)));
        // Empty pages take no room in the table, but are remembered all the same.
        if std::mem::replace(&mut self.kind, kind) != kind || self.stored.len() > SPARE_POINTS.start {
            self.free.end = 0;
        }
        if self.free.end > 0 {
            self.list(source, camera);
        }
        if self.free.start + self.fresh.points.len() >= self.free.end {
            (self.free, self.fresh) = Default::default();
            self.stored.clear();
            self.list(source, camera);
            let room =
                self.fresh.points.len() + (2 * self.fresh.points.len()).clamp(SPARE_POINTS.start, SPARE_POINTS.end);
            self.points.reserve(room)?;
            self.arcs.reserve(if source.has_arcs { room } else { 0 })?;
            self.free = 0..room;
        }
        uploader.write(&mut self.points, self.free.start, &self.fresh.points);
        uploader.write(&mut self.arcs, self.free.start, &self.fresh.arcs);
        self.free.start += self.fresh.points.len();
        for records in [&mut self.fresh.points, &mut self.fresh.arcs] {
            records.clear();
            records.shrink_to(SPARE_POINTS.start);
        }
        Ok(())
    }

    /// Lists what each draw has to go through on the pages that are shown.
    pub(super) fn list_batches(&mut self, sieve: Sieve, draws: impl Fn(&Span) -> [bool; DRAWS]) {
        self.listed.iter_mut().for_each(Vec::clear);
        for (key, corner, rung) in &self.shown {
            let Some(page) = self.stored.get_mut(key) else { continue };
            if page.sifted_for.replace(sieve) != Some(sieve) {
                sift(&page.spans, &draws, BATCH as u32, &mut page.starts);
            }
            for (listed, starts) in self.listed.iter_mut().zip(&page.starts) {
                let from = |&start: &u32| {
                    batches::of(*corner, *rung, page.records.start + start as usize..page.records.end, BATCH).next()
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
            let mut add = |from: &Vertex, to: &Vertex| {
                let page = page_of((from.position + to.position) / 2.0, geometry.domain.size, unit);
                if !(page.cmpge(first) & page.cmplt(first + count)).all() {
                    return;
                }
                let draft = &mut self.drafts[((page.y - first.y) * count.x + page.x - first.x) as usize];
                let goes_on = draft.end == Some((place, from.position));
                // A segment of a few steps has no direction to speak of. The next one takes it in.
                if (to.position - from.position).abs().max_element() < 4.0 * unit / STEPS_PER_PX {
                    draft.end = draft.end.filter(|_| goes_on).map(|_| (place, to.position));
                    return;
                }
                for (vertex, is_end) in [(from, false), (to, true)].into_iter().skip(goes_on.into()) {
                    draft.points.last_mut().into_iter().for_each(|last| last[2] |= u32::from(is_end) << GOES_ON_SHIFT);
                    draft.points.push(point(sides(chain, vertex), vertex, corner(page), unit, fade));
                    let arcs = arc_steps(vertex.arcs, level);
                    draft.arcs.extend(has_arcs.then_some([arcs[0], arcs[1], place as u32, 0]));
                }
                draft.spans.pop_if(|_| goes_on);
                draft.spans.push(Span { end: draft.points.len() as u32, sides: sides(chain, to) });
                draft.end = Some((place, to.position));
            };
            self.vertices.windows(2).for_each(|ends| cutter.cut(&ends[0], &ends[1], &mut add));
        });
        for (at, draft) in (0..).zip(&mut self.drafts[..pages]) {
            let start = self.free.start + self.fresh.points.len();
            let (records, spans) = (start..start + draft.points.len(), draft.spans.drain(..).collect());
            let page = Page { records, spans, starts: Default::default(), sifted_for: None };
            self.stored.insert((level, first + I64Vec2::new(at % count.x, at / count.x)), page);
            self.fresh.points.append(&mut draft.points);
            self.fresh.arcs.append(&mut draft.arcs);
            draft.end = None;
        }
    }
}

/// The page that has `point`, or the nearest on a map of `size`.
fn page_of(point: DVec2, size: DVec2, unit: f64) -> I64Vec2 {
    (point.clamp(DVec2::ZERO, size) / (SIDE * unit)).as_i64vec2()
}

/// Lengths in `level` and in the next, as they are counted for dashes.
pub(crate) fn arc_steps(arcs: DVec2, level: Level) -> [u32; 2] {
    let steps = arcs * DVec2::new(1.0, 0.5) * f64::from(ARC_STEPS_PER_PX) / f64::from(level).exp2();
    steps.to_array().map(|steps| steps as i64 as u32)
}

/// An island far smaller than a pixel loses its line, and at last is left out.
fn fade(chain: &Chain, vertices: &[Vertex], level: Level) -> Option<u32> {
    if chain.junctions[0] != chain.junctions[1] {
        return Some(0);
    }
    let bounds = Bounds::around(vertices.iter().map(|vertex| vertex.position));
    match (bounds.max - bounds.min).max_element() / tolerance(level) {
        1.0.. => Some(0),
        0.5.. => Some(1 << FADING_SHIFT),
        0.04.. => Some(1 << FADED_SHIFT),
        _ => None,
    }
}

fn point(sides: [u32; 2], vertex: &Vertex, corner: DVec2, unit: f64, fade: u32) -> Record {
    let position = (((vertex.position - corner) / unit * STEPS_PER_PX + 0.5).floor() / STEPS_PER_PX).as_vec2();
    let none = f64::from(1 << (MORPH_BITS - 1));
    let shift = (vertex.shift / unit * f64::from(MORPH_STEPS_PER_PX) + none + 0.5).min(DVec2::splat(2.0 * none - 1.0));
    let shift = shift.x as u32 | (shift.y as u32) << MORPH_BITS;
    [position.x.to_bits(), position.y.to_bits(), sides[0] | fade, sides[1] | shift << PLOT_BITS]
}
