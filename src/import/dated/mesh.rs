//! The faces into which the outlines of many shapes cut the map, and which shapes cover each.

use std::collections::{BTreeMap, VecDeque};

use glam::{DVec2, I64Vec2};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation, handles::DirectedEdgeHandle};

use super::snap::{Snapped, snap};
use crate::{
    Error, Result,
    graph::clusters,
    import::{
        geo::weave::{Segment, chains},
        seeding::{Chain, NONE},
    },
    map::geometry::Domain,
};

/// Outlines are rounded to this many map units.
pub(super) const STEP: f64 = 1.0 / 64.0;
/// A triangle that lies along no outline is narrow if no side is longer than this many times the narrow width.
const NARROW_FORK: f64 = 3.0;

type Triangles = ConstrainedDelaunayTriangulation<Point2<f64>>;
type Side<'a> = DirectedEdgeHandle<'a, Point2<f64>, (), spade::CdtEdge<()>, ()>;

/// Ground that no outline crosses. Its narrow parts are faces of their own.
#[derive(Clone, Default)]
pub(super) struct Face {
    pub area: f64,
    pub is_narrow: bool,
    /// The shapes that cover it, in order.
    pub shapes: Vec<u32>,
    /// The faces beside it, and the length of the line that it shares with each.
    pub links: Vec<(u32, f64)>,
}

pub(super) struct Mesh {
    pub faces: Vec<Face>,
    points: Vec<DVec2>,
    /// Each line between two faces, or between one and what lies off the map.
    edges: Vec<Segment>,
}

/// A line from the lower point to the higher, a shape, and how many more times the shape winds round its left.
type Turn = ([u32; 2], u32, i32);

impl Mesh {
    /// The sides of `outlines` are shapes, and some of them run all round the map.
    pub fn new(domain: Domain, outlines: &[Chain], narrow: f64) -> Result<Self> {
        let grid = (domain.size / STEP).round();
        let (points, turns) = turns(outlines, grid / domain.size, grid)?;
        let mut lines = Vec::from_iter(turns.iter().map(|turn| turn.0.map(|end| end as usize)));
        lines.dedup();
        let corners = points.iter().map(|point| Point2::new(point.x as f64, point.y as f64)).collect();
        let triangles = Triangles::try_bulk_load_cdt(corners, lines, |_| {})
            .map_err(|cause| Error::Argument(format!("the borders cannot be laid over each other: {cause}")))?;

        let mut is_narrow = vec![false; triangles.num_all_faces()];
        for triangle in triangles.inner_faces() {
            let (sides, narrow) = (triangle.adjacent_edges(), narrow / STEP);
            let is_low = |side: &Side<'_>| 2.0 * triangle.area() < narrow * side.length_2().sqrt();
            is_narrow[triangle.index()] = sides.iter().any(|side| side.is_constraint_edge() && is_low(side))
                || sides.iter().all(|side| side.length_2().sqrt() < NARROW_FORK * narrow);
        }
        let sides = || triangles.undirected_edges().map(|edge| edge.as_directed());
        let beside = |side: Side<'_>| [side.face().index(), side.rev().face().index()];
        let open = sides().filter(|side| !side.is_constraint_edge() && !side.is_part_of_convex_hull()).map(beside);
        let face_of = clusters(is_narrow.len(), open.filter(|&[a, b]| is_narrow[a] == is_narrow[b]));
        // The first is what lies off the map.
        let face_of = Vec::from_iter(face_of.into_iter().map(|number| (number as u32).checked_sub(1).unwrap_or(NONE)));
        let mut faces = vec![Face::default(); face_of[1..].iter().max().map_or(0, |&last| last as usize + 1)];
        for triangle in triangles.inner_faces() {
            let face = &mut faces[face_of[triangle.index()] as usize];
            (face.area, face.is_narrow) = (face.area + triangle.area() * STEP * STEP, is_narrow[triangle.index()]);
        }
        let rising = sides().map(|side| if side.from().index() < side.to().index() { side } else { side.rev() });
        let edges =
            rising.map(|side| (side.vertices().map(|end| end.index() as u32), beside(side).map(|it| face_of[it])));
        let edges = edges.filter(|(_, [left, right])| left != right).collect();
        let points = points.iter().map(|point| point.as_dvec2() / grid * domain.size).collect();
        let mut mesh = Self { faces, points, edges };
        mesh.link(&turns);
        Ok(mesh)
    }

    /// Walks in from the map's edge, counting the outlines that it steps over.
    fn link(&mut self, turns: &[Turn]) {
        let mut doors = BTreeMap::<[u32; 2], (f64, [u32; 2], i32)>::new();
        for &(ends, [left, right]) in &self.edges {
            let length = self.points[ends[0] as usize].distance(self.points[ends[1] as usize]);
            for (way, sign) in [([right, left], 1), ([left, right], -1)].into_iter().filter(|(way, _)| way[1] != NONE) {
                doors.entry(way).or_insert((0.0, ends, sign)).0 += length;
            }
        }
        let mut is_seen = vec![false; self.faces.len()];
        let mut queue = VecDeque::from([(NONE, BTreeMap::<u32, i32>::new())]);
        while let Some((face, windings)) = queue.pop_front() {
            for (&[_, next], &(length, ends, sign)) in doors.range([face, 0]..=[face, NONE]) {
                if let Some(face) = self.faces.get_mut(face as usize) {
                    face.links.push((next, length));
                }
                if !std::mem::replace(&mut is_seen[next as usize], true) {
                    let (mut windings, first) = (windings.clone(), turns.partition_point(|turn| turn.0 < ends));
                    for &(_, shape, count) in turns[first..].iter().take_while(|turn| turn.0 == ends) {
                        *windings.entry(shape).or_default() += sign * count;
                    }
                    windings.retain(|_, count| *count != 0);
                    self.faces[next as usize].shapes = windings.keys().copied().collect();
                    queue.push_back((next, windings));
                }
            }
        }
    }

    /// The lines between the faces whose `groups` differ.
    pub fn chains(&self, groups: &[u32]) -> Vec<Chain> {
        let group = |face: u32| groups.get(face as usize).copied().unwrap_or(NONE);
        let edges = self.edges.iter().map(|&(ends, faces)| (ends, faces.map(group)));
        chains(&self.points, &Vec::from_iter(edges.filter(|(_, [left, right])| left != right)))
    }
}

/// The points of the grid that the `outlines` go through, and their turns in order.
fn turns(outlines: &[Chain], scale: DVec2, grid: DVec2) -> Result<(Vec<I64Vec2>, Vec<Turn>)> {
    let mut steps = Vec::new();
    for chain in outlines {
        let points = chain.points.iter().map(|point| (*point * scale).round().as_i64vec2().to_array());
        for (from, to) in points.clone().zip(points.skip(1)).filter(|(from, to)| from != to) {
            let [left, right] = chain.sides;
            steps.push(if from < to { ([from, to], [left, right]) } else { ([to, from], [right, left]) });
        }
    }
    steps.sort_unstable();
    let alike = Vec::from_iter(steps.chunk_by(|a, b| a.0 == b.0));
    let Snapped { points, pieces } =
        snap(&Vec::from_iter(alike.iter().map(|same| same[0].0.map(I64Vec2::from))), grid)?;
    let mut turns = Vec::new();
    for (segment, [from, to]) in pieces {
        let (ends, sign) = if from < to { ([from, to], 1) } else { ([to, from], -1) };
        let sides = alike[segment as usize].iter().flat_map(|&(_, [left, right])| [(left, sign), (right, -sign)]);
        turns.extend(sides.filter(|side| side.0 != NONE).map(|(shape, sign)| (ends, shape, sign)));
    }
    turns.sort_unstable();
    Ok((points, turns))
}
