//! The routes, traced in each frame as the pieces that `shaders/route.glsl` reads.

use glam::{DVec2, Vec2};

use super::batches::{self, BATCH};
use crate::{
    Result, Route,
    gpu::{Gpu, Instances, Record, Table, Uploader},
    map::geometry::{Domain, boxes::Bounds, polygon},
    render::frame::{camera::laps, request::Request, sight::Sight},
    shaders::layouts,
};

layouts!(ROUTE_NEIGHBOURS);
/// How far a piece may stray from the curve, and how long it may be.
const SLACK_PX: f64 = 0.12;
const LONGEST_PX: f64 = 256.0;
/// How far the widest head reaches from its route, in the style's pixels.
const REACH_PX: f64 = 256.0;
const MOST_HALVINGS: u32 = 30;
const MOST_PIECES: usize = 1 << 19;

/// A cubic Bézier curve, and the shares of its route at which it starts and ends.
#[derive(Clone, Copy)]
struct Bend {
    controls: [DVec2; 4],
    shares: [f64; 2],
}

impl Bend {
    fn halves(self) -> [Self; 2] {
        let ([a, b, c, d], [from, to]) = (self.controls, self.shares);
        let [ab, bc, cd] = [a + b, b + c, c + d].map(|sum| sum / 2.0);
        let ([abc, bcd], share) = ([ab + bc, bc + cd].map(|sum| sum / 2.0), (from + to) / 2.0);
        let middle = (abc + bcd) / 2.0;
        [
            Self { controls: [a, ab, abc, middle], shares: [from, share] },
            Self { controls: [middle, bcd, cd, d], shares: [share, to] },
        ]
    }
}

/// A curve through the route's points. Each handle is a third of its own span long, so it makes no loops.
fn find_bends(route: &Route, domain: Domain, points: &mut Vec<DVec2>, bends: &mut Vec<Bend>) {
    points.clear();
    for point in route.points.iter().map(Vec2::as_dvec2) {
        let next = points.last().map_or(point, |&last| point - domain.laps(point - last));
        points.extend((points.last() != Some(&next)).then_some(next));
    }
    let heading = |from: usize| (points[from + 1] - points[from]).normalize();
    let tangent = |at: usize| match (at > 0, at + 1 < points.len()) {
        (true, true) => (heading(at - 1) + heading(at)).normalize_or(heading(at).perp()),
        (before, _) => heading(at - usize::from(before)),
    };
    let (length, mut gone) = (polygon::length(points), 0.0);
    let bend = |from: usize| {
        let (start, end) = (points[from], points[from + 1]);
        let (span, mut ways) = (start.distance(end), [tangent(from), tangent(from + 1)]);
        // An end of the route mirrors the way at the point next to it, and so lies on the same arc.
        for (end, is_last) in [(0, from == 0), (1, from + 2 == points.len())] {
            if is_last && points.len() > 2 {
                ways[end] = (1.5 * heading(from) - 0.5 * ways[1 - end]).normalize();
            }
        }
        let before = gone;
        gone += span;
        let controls = [start, start + ways[0] * span / 3.0, end - ways[1] * span / 3.0, end];
        Bend { controls, shares: [before / length, gone / length] }
    };
    bends.clear();
    bends.extend((0..points.len().saturating_sub(1)).map(bend));
}

/// Adds straight steps for what is in view: the pixel at each end, with its share of the route.
fn flatten(bend: Bend, sight: &Sight, halvings: u32, steps: &mut Vec<[(DVec2, f64); 2]>) {
    if !sight.may_see(Bounds::around(bend.controls)) {
        return;
    }
    let (halves, [start, .., end]) = (bend.halves(), bend.controls);
    let pixels =
        [start, halves[0].controls[2], halves[0].controls[3], halves[1].controls[1], end].map(|at| sight.px_at(at));
    if let [Some(from), Some(a), Some(b), Some(c), Some(to)] = pixels {
        let is_straight = [a, b, c].into_iter().all(|px| polygon::distance_to_segment(px, from, to) < SLACK_PX);
        if (is_straight && from.distance(to) < LONGEST_PX) || halvings == MOST_HALVINGS {
            return steps.push([(from, bend.shares[0]), (to, bend.shares[1])]);
        }
    } else if halvings == MOST_HALVINGS || polygon::length(&bend.controls) * sight.focus.px_per_unit < 4.0 {
        return;
    }
    halves.into_iter().for_each(|half| flatten(half, sight, halvings + 1, steps));
}

pub(crate) struct Arrows {
    pub table: Table,
    pub batches: Instances,
    records: Vec<Record>,
    /// These are kept only so that a frame need not allocate.
    points: Vec<DVec2>,
    bends: Vec<Bend>,
    steps: Vec<[(DVec2, f64); 2]>,
    stretch: Vec<(DVec2, f64)>,
    listed: Vec<[f32; 4]>,
}

impl Arrows {
    pub fn new(gpu: &Gpu) -> Self {
        let (records, points, bends, steps, stretch, listed) = Default::default();
        Self { table: Table::new(gpu), batches: Instances::new(gpu), records, points, bends, steps, stretch, listed }
    }

    pub fn trace(
        &mut self,
        uploader: &Uploader,
        &Request { map, marks, view, sight, time, .. }: &Request<'_>,
    ) -> Result<()> {
        let (domain, scale, spare) = (map.geometry.domain, f64::from(view.pixel_ratio), ROUTE_NEIGHBOURS as usize);
        let sight = sight.through(sight.window.grown(REACH_PX * scale));
        let mut shown = None;
        // A piece reads those on either side of it, so the table starts and ends with some that are of no route.
        self.records.clear();
        self.records.resize(2 * spare, Record::default());
        for route in map.scenery.routes.iter().chain(&marks.routes).filter(|route| route.width > 0.0) {
            let Some(travelled) = route.travelled_at(time) else { continue };
            find_bends(route, domain, &mut self.points, &mut self.bends);
            let (bends, shown) = (&self.bends, *shown.get_or_insert_with(|| sight.shown(domain, 0.0)));
            let bounds = Bounds::around(bends.iter().flat_map(|bend| bend.controls));
            self.steps.clear();
            let is_once = sight.globe.is_some() || !domain.wrap;
            let copies = laps(shown, domain, bounds.min.x..bounds.max.x).filter(|_| !is_once).take(16);
            for lap in copies.chain(is_once.then_some(0.0)).take_while(|_| !bends.is_empty()) {
                let shifted = |bend: &Bend| Bend { controls: bend.controls.map(|at| at + DVec2::X * lap), ..*bend };
                bends.iter().for_each(|bend| flatten(shifted(bend), &sight, 0, &mut self.steps));
            }
            for steps in self.steps.chunk_by(|before, after| before[1].1 == after[0].1) {
                self.stretch.clear();
                self.stretch.extend([steps[0][0]].into_iter().chain(steps.iter().map(|step| step[1])));
                Self::add(&mut self.records, route, &mut self.stretch, travelled.into(), scale);
            }
        }
        let pieces = spare..(self.records.len() / 2).min(MOST_PIECES);
        self.listed.clear();
        self.listed.extend(batches::of([0.0; 2], 0, pieces.clone(), BATCH));
        self.batches.set(&self.listed);
        self.records.resize(2 * (pieces.end + spare), Record::default());
        if pieces.is_empty() { Ok(()) } else { uploader.fill(&mut self.table, &self.records) }
    }

    /// Adds the pieces for an unbroken stretch of a route.
    fn add(records: &mut Vec<Record>, route: &Route, stretch: &mut Vec<(DVec2, f64)>, travelled: f64, scale: f64) {
        stretch.dedup_by(|next, kept| next.0.distance(kept.0) < 0.05 && next.1 < 1.0 - 1e-9);
        let steps = || stretch.windows(2).map(|ends| (ends[0].0.distance(ends[1].0), [ends[0].1, ends[1].1]));
        let ([(_, first), .., (tip, last)], length) = (&stretch[..], steps().map(|step| step.0).sum::<f64>()) else {
            return;
        };
        let behind =
            steps().map(|(px, [from, to])| px * ((travelled - from) / (to - from)).clamp(0.0, 1.0)).sum::<f64>();
        let mut lead = if travelled <= *first {
            1e5
        } else if travelled >= *last {
            -1e5 - length
        } else {
            -behind
        };
        // One that is too short for its head shrinks.
        let (has_head, is_whole) = (route.head && *last > 1.0 - 1e-9, *first == 0.0 && *last > 1.0 - 1e-9);
        let width = f64::from(route.width) * scale;
        let head = if has_head { 2.4 * width + 6.0 * scale } else { 0.0 };
        let shrink = if is_whole && has_head { (length / (2.4 * head)).min(1.0) } else { 1.0 };
        let (number, head, tip) = (records.len() as u32, head * shrink, *tip);
        let mut put = |from: DVec2, to: DVec2, half: f64, is_head: bool, lead: f64| {
            let [half, lead] = [half, lead].map(|px| (px as f32).to_bits());
            let look = [route.color.to_bits(), half, number << 1 | u32::from(is_head), lead];
            if from.distance(to) > 0.01 {
                records.extend([bytemuck::cast([from.as_vec2(), to.as_vec2()]), look]);
            }
        };
        // The shaft ends where it is as far from the tip as the notch of the head is, and a little nearer.
        let (shaft, mut end) = (0.7 * head, stretch[0].0);
        let last = stretch.iter().rposition(|point| point.0.distance(tip) > shaft).map_or(0, |last| last + 1);
        for at in 1..=last.min(stretch.len() - 1) {
            let (from, to) = (stretch[at - 1].0, stretch[at].0);
            let [before, after] = [from, to].map(|px| px.distance(tip));
            end = if at == last { from.lerp(to, (before - shaft) / (before - after)) } else { to };
            put(from, end, width * shrink / 2.0, false, lead);
            lead += from.distance(end);
        }
        if has_head {
            put(tip + (end - tip).normalize_or_zero() * head, tip, 0.5 * head, true, lead - (head - shaft));
        }
    }
}
