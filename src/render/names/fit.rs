//! Finds the arc along which a name fills a shape best, and stays inside it.

use glam::{DVec2, IVec2, Vec2, Vec3};

use super::text::Text;
use crate::{Font, Lettering, map::geometry::boxes::Bounds};

/// A name goes on two rows if that makes its letters this many times larger. One that shows changes less readily.
const WORTH_BREAKING: f32 = 1.25;
const HABIT: f32 = 1.15;
/// A name that is stretched over a country leaves it this share of air all round.
const AIR: f32 = 0.14;
/// No letter leans farther than this, and no name turns by more than that, in radians.
const MOST_LEAN: f32 = 1.45;
const MOST_TURN: f32 = 1.0;
/// Stretching a name adds at most this many ems between letters.
pub(super) const MOST_SPACING: f32 = 1.1;
const STARTS: usize = 10;

/// Where a name lies, in map units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Arc {
    pub middle: DVec2,
    pub angle: f32,
    /// Radians a unit.
    pub curvature: f32,
    pub length: f32,
    /// The largest font size that fits.
    pub em: f32,
}

impl Arc {
    pub fn course(&self) -> Course {
        Course { heading: Vec2::from_angle(self.angle), curvature: self.curvature }
    }
}

/// The shape of an arc, seen from its middle.
#[derive(Clone, Copy)]
pub(super) struct Course {
    pub heading: Vec2,
    curvature: f32,
}

impl Course {
    /// The way to the point `along` it, and the direction there.
    pub fn at(self, along: f32) -> (Vec2, Vec2) {
        let half_turn = along * self.curvature / 2.0;
        // It is asked for each letter in each frame, and a turn this small needs no sine and no division.
        let square = half_turn * half_turn;
        let series = |second: f32, fourth: f32| (1.0 - square * second) + square * square * fourth;
        let (cosine, chord_share) = (series(1.0 / 2.0, 1.0 / 24.0), series(1.0 / 6.0, 1.0 / 120.0));
        let turn = Vec2::new(cosine, half_turn * chord_share);
        let chord = turn.rotate(self.heading);
        (chord * (along * chord_share), turn.rotate(chord))
    }
}

/// How freely a name may lie. One that is not level also stretches.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pose {
    Level,
    #[cfg(feature = "export")]
    Leaning,
    Curved,
}

/// Words, set in the rows and on the arc that suit a shape best.
#[derive(Clone)]
pub(super) struct Fit {
    words: String,
    pub text: Text,
    pub arc: Arc,
}

impl Fit {
    /// `before` is what shows now.
    pub fn new(
        room: &Room,
        words: &str,
        lettering: Lettering,
        fonts: &[Font],
        pose: Pose,
        before: Option<&Self>,
    ) -> Option<Self> {
        let texts = [Some(Text::new(words, lettering.capitals, fonts)), Text::broken(words, lettering.capitals, fonts)];
        let fits =
            texts.into_iter().flatten().filter_map(|text| Some((room.fit(&text, lettering.spacing, pose)?, text)));
        let merit = |(arc, text): &(Arc, Text)| {
            let habit = if before.is_some_and(|it| it.text.rows() == text.rows()) { HABIT } else { 1.0 };
            arc.em * habit / if text.rows() > 1 { WORTH_BREAKING } else { 1.0 }
        };
        fits.max_by(|a, b| merit(a).total_cmp(&merit(b))).map(|(arc, text)| Self { words: words.into(), text, arc })
    }

    pub fn reads_as(&self, other: &Self) -> bool {
        self.words == other.words && self.text.rows() == other.text.rows()
    }

    /// Points all over the ground that the letters cover.
    pub fn footprint(&self) -> impl Iterator<Item = DVec2> {
        let (arc, course, half) = (self.arc, self.arc.course(), self.text.band() / 2.0 - 0.2);
        (0..=32).flat_map(move |station| {
            let (step, direction) = course.at((station as f32 / 32.0 - 0.5) * arc.length);
            [-half, 0.0, half].map(|ems| arc.middle + (step + direction.perp() * ems * arc.em).as_dvec2())
        })
    }
}

/// How far each node of a grid is from the outside of a shape, in spacings.
pub(super) struct Room {
    corner: DVec2,
    pub spacing: f64,
    size: IVec2,
    clearances: Vec<f32>,
    /// How many nodes have been surveyed.
    surveyed: usize,
}

impl Room {
    /// The shape lies within `boxes`, and is to have about `nodes` nodes on its `area`.
    pub fn new(boxes: &[Bounds], area: f64, nodes: f64) -> Self {
        let Bounds { min, max } = boxes.iter().copied().fold(Bounds::NOTHING, Bounds::with);
        let extent = max - min;
        let spacing = (area.max(extent.x * extent.y / 10.0) / nodes).sqrt().max(extent.max_element() / 250.0);
        let (corner, size) = (min - spacing, (extent / spacing).ceil().as_ivec2() + 3);
        let mut clearances = vec![0.0; (size.x * size.y) as usize];
        for own in boxes {
            let first = ((own.min - corner) / spacing).ceil().as_ivec2().max(IVec2::ONE);
            let last = ((own.max - corner) / spacing).as_ivec2().min(size - 2);
            for row in (first.y..=last.y).filter(|_| first.x <= last.x).map(|y| y * size.x) {
                clearances[(row + first.x) as usize..=(row + last.x) as usize].fill(f32::MAX);
            }
        }
        Self { corner, spacing, size, clearances, surveyed: 0 }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds { min: self.corner, max: self.corner + self.size.as_dvec2() * self.spacing }
    }

    pub fn is_surveyed(&self) -> bool {
        self.surveyed == self.clearances.len()
    }

    /// Tries up to `nodes` more nodes for being in the shape.
    pub fn survey(&mut self, nodes: usize, is_inside: impl Fn(DVec2) -> bool) {
        let Self { corner, spacing, size, .. } = *self;
        let unseen = (self.surveyed as i32..).zip(&mut self.clearances[self.surveyed..]).take(nodes);
        for (node, clearance) in unseen.filter(|(_, clearance)| **clearance > 0.0) {
            if !is_inside(corner + IVec2::new(node % size.x, node / size.x).as_dvec2() * spacing) {
                *clearance = 0.0;
            }
        }
        self.surveyed = self.surveyed.saturating_add(nodes).min(self.clearances.len());
        if !self.is_surveyed() {
            return;
        }
        let clearances = &mut self.clearances;
        // A chamfer distance transform, down the grid and back up.
        let (count, row) = (clearances.len() as isize, size.x as isize);
        for (node, way) in (0..count).map(|node| (node, 1)).chain((0..count).rev().map(|node| (node, -1))) {
            if clearances[node as usize] > 0.0 {
                let via = |step: isize| clearances[(node - way * step) as usize];
                clearances[node as usize] =
                    via(0).min(via(1).min(via(row)) + 0.95).min(via(row - 1).min(via(row + 1)) + 1.34);
            }
        }
    }

    /// The outline may pass anywhere between two nodes, so this errs on the low side.
    fn at(&self, point: Vec2) -> f32 {
        let node = (point + 0.5).as_ivec2().clamp(IVec2::ZERO, self.size - 1);
        self.clearances[(node.y * self.size.x + node.x) as usize] - 0.7
    }

    /// From a point of the map to the outline, at least.
    pub fn clearance(&self, map_pos: DVec2) -> f32 {
        (self.at(((map_pos - self.corner) / self.spacing).as_vec2()) - 0.3) * self.spacing as f32
    }

    /// The roomiest nodes, none crowding another.
    fn starts(&self) -> Vec<Vec2> {
        let most = self.clearances.iter().copied().fold(0.0, f32::max);
        let mut nodes: Vec<_> =
            (0..).zip(&self.clearances).filter(|(_, clearance)| **clearance > 0.55 * most).collect();
        nodes.sort_by(|a, b| b.1.total_cmp(a.1));
        let mut starts: Vec<Vec2> = Vec::new();
        for point in nodes.into_iter().map(|(node, _)| IVec2::new(node % self.size.x, node / self.size.x).as_vec2()) {
            if starts.len() < STARTS
                && starts
                    .iter()
                    .all(|other| other.distance(point) > (0.4 * most).max(self.size.max_element() as f32 / 16.0))
            {
                starts.push(point);
            }
        }
        starts
    }

    /// The best place for `text` with at least `spacing`.
    fn fit(&self, text: &Text, spacing: f32, pose: Pose) -> Option<Arc> {
        let (may_lean, bends) = (pose != Pose::Level, i8::from(pose == Pose::Curved));
        let lengths = [spacing, if may_lean { spacing.max(MOST_SPACING / text.rows() as f32) } else { spacing }]
            .map(|spacing| text.extent(spacing).x);
        let (starts, freedom) = (self.starts(), i8::from(may_lean));
        let (roomiest, breadth) = (self.at(*starts.first()?), self.size.max_element() as f32);
        let weighted = (0..).zip(&self.clearances).map(|(node, &clearance)| {
            Vec3::new((node % self.size.x) as f32, (node / self.size.x) as f32, 1.0) * clearance
        });
        let heart = weighted.sum::<Vec3>();
        let mut best = (0.0, None, [0; 2]);
        // Every other angle and bend first, and then those beside the best.
        let coarse =
            (-3 * freedom..=3 * freedom).flat_map(|angle| (-bends..=bends).map(move |bend| [2 * angle, 2 * bend]));
        let fine = (-freedom..=freedom)
            .flat_map(|angle| (-bends..=bends).map(move |bend| [angle, bend]))
            .filter(|step| *step != [0; 2]);
        let mut centre = None;
        for (is_fine, pose) in coarse.map(|pose| (false, pose)).chain(fine.map(|step| (true, step))) {
            let base: [i8; 2] = if is_fine { *centre.get_or_insert(best.2) } else { [0; 2] };
            let pose @ [angle, bend] = [(base[0] + pose[0]).clamp(-6, 6), (base[1] + pose[1]).clamp(-2, 2)];
            for &start in &starts {
                let (angle, curvature) = (f32::from(angle) * 0.21, f32::from(bend) * 0.7 / breadth);
                let Some(arc) = self.grow(start, angle, curvature, lengths, text.band(), roomiest) else { continue };
                let poise =
                    (1.0 - 0.42 * arc.angle.sin().abs()) * (0.7 + 0.3 * self.at(arc.middle.as_vec2()) / roomiest);
                let poise = poise * (1.0 - 0.8 * arc.middle.as_vec2().distance(heart.truncate() / heart.z) / breadth);
                let merit = arc.em * arc.length.sqrt() * poise * [1.0, 0.99, 0.96][usize::from(bend.unsigned_abs())];
                best = if merit > best.0 { (merit, Some(arc), pose) } else { best };
            }
        }
        let (arc, scale) = (best.1?, self.spacing as f32);
        let kept = if may_lean { 1.0 - AIR } else { 1.0 };
        let (length, em) = (arc.length * scale * kept.sqrt(), arc.em * scale * kept * kept.sqrt());
        Some(Arc {
            middle: self.corner + arc.middle * self.spacing,
            curvature: arc.curvature / scale,
            length,
            em,
            ..arc
        })
    }

    /// Lengthens an arc through `start` at its roomier end for as long as that pays. `lengths` are the least and the
    /// most, in ems, as is the breadth `band`.
    fn grow(
        &self,
        start: Vec2,
        angle: f32,
        curvature: f32,
        lengths: [f32; 2],
        band: f32,
        roomiest: f32,
    ) -> Option<Arc> {
        let (step, heading) = ((roomiest / 8.0).max(0.7), Vec2::from_angle(angle));
        let turns = [1.0, -1.0].map(|way| Vec2::from_angle(way * curvature * step));
        let mut ends = [1.0, -1.0].map(|way: f32| {
            (0.0_f32, start, Vec2::from_angle(way * curvature * step / 2.0).rotate(heading) * way * step)
        });
        let (mut least, mut best) = (self.at(start), (0.0, [0.0; 3]));
        loop {
            let ahead = [0, 1].map(|end| {
                let lean = angle + curvature * (ends[end].0 + step) * [1.0, -1.0][end];
                if lean.abs() < MOST_LEAN { self.at(ends[end].1 + ends[end].2) } else { 0.0 }
            });
            let end = usize::from(ahead[1] > ahead[0] || (ahead[1] == ahead[0] && ends[1].0 < ends[0].0));
            ends[end] = (ends[end].0 + step, ends[end].1 + ends[end].2, turns[end].rotate(ends[end].2));
            least = least.min(ahead[end]);
            let span = ends[0].0 + ends[1].0;
            if least <= 0.0 || span * curvature.abs() > MOST_TURN || 2.0 * least / band < 0.6 * best.1[2] {
                break;
            }
            // The letters at each end reach a little way into the room around it.
            let em = (2.0 * least / band).min((span + 0.8 * least) / lengths[0]);
            let length = (span + 0.8 * least).min(em * lengths[1]);
            if em * em * length > best.0 {
                best = (em * em * length, [(ends[0].0 - ends[1].0) / 2.0, length, em]);
            }
        }
        let [shift, length, em] = best.1;
        let middle = (start + Course { heading, curvature }.at(shift).0).as_dvec2();
        (em > 0.0).then_some(Arc { middle, angle: angle + shift * curvature, curvature, length, em })
    }
}
