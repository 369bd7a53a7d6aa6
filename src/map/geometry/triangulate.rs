//! Links each cell to its neighbours, from a Delaunay triangulation of the seeds.

use std::ops::Range;

use glam::DVec2;
use spade::{DelaunayTriangulation, Point2, Triangulation, handles::FixedVertexHandle};

use super::{Cell, Domain, Link, WORTH_A_THREAD, polygon::clip};
use crate::{Error, Result, threads::both};

/// Four far points close every cell, so rows and lone seeds are no special case. In map sizes from the centre.
const GHOSTS: [[f64; 2]; 4] = [[-8.0, -8.1], [8.2, -8.0], [8.0, 8.3], [-8.1, 8.0]];
/// An edge shorter than this share of its link is a point where four cells meet, blurred by rounding.
const LEAST_EDGE: f64 = 1e-9;

pub(super) struct Linked<S = Vec<[f64; 2]>> {
    pub links: Vec<Link>,
    /// Of the links that are borders.
    pub spans: S,
    /// The farthest that an end of an edge is from a cell's own seed.
    pub widest: f64,
}

/// Links the first `count` cells, and sets the `first_link` of each.
pub(super) fn link(cells: &mut [Cell], count: usize, domain: &Domain) -> Result<Linked> {
    // Seeds near the seam are copied across it. If a cell shows that the copies stop too soon, more are made.
    let mut overlap = domain.size.x / if count > WORTH_A_THREAD { 16.0 } else { 8.0 };
    loop {
        let mesh = Mesh::new(cells, domain, overlap)?;
        let [early, late] = [0..count / 2, count / 2..count];
        let halves = both(
            count > WORTH_A_THREAD,
            || mesh.link(cells, early, 6 * count, domain),
            || mesh.link(cells, late.clone(), 0, domain),
        );
        if let (Some((mut linked, counts)), Some((rest, more))) = halves {
            drop(mesh);
            let (mut first, shift) = (0, linked.spans.len() as u32);
            for (cell, own) in cells.iter_mut().zip(counts.into_iter().chain(more)) {
                (cell.first_link, first) = (first, first + own);
            }
            linked.links.extend(rest.links.iter().map(|link| link.shifted(shift)));
            linked.spans.extend(rest.spans);
            return Ok(Linked { widest: linked.widest.max(rest.widest), ..linked });
        }
        overlap *= 3.0;
    }
}

struct Mesh {
    /// The seeds, their copies, then the ghosts.
    triangulation: DelaunayTriangulation<Point2<f64>>,
    /// The cell of each seed and each copy.
    cell_of: Vec<u32>,
    /// How far past the seam the copies go, if some were left out.
    overlap: Option<f64>,
}

impl Mesh {
    fn new(cells: &[Cell], domain: &Domain, overlap: f64) -> Result<Self> {
        let width = domain.size.x;
        let (mut points, mut cell_of) = (Vec::new(), Vec::new());
        for shift in if domain.wrap { vec![0.0, -width, width] } else { vec![0.0] } {
            for (index, cell) in (0..).zip(cells) {
                let point = cell.seed.as_dvec2() + DVec2::new(shift, 0.0);
                if (-overlap..=width + overlap).contains(&point.x) {
                    points.push(point);
                    cell_of.push(index);
                }
            }
        }
        let reach = domain.size.max_element() + domain.margin;
        points.extend(GHOSTS.map(|ghost| domain.size / 2.0 + DVec2::from(ghost) * reach));
        let count = points.len();
        let points = points.into_iter().map(|point| spade::mitigate_underflow(Point2::new(point.x, point.y))).collect();
        match DelaunayTriangulation::bulk_load_stable(points) {
            Ok(triangulation) if triangulation.num_vertices() == count => {
                Ok(Self { triangulation, cell_of, overlap: (domain.wrap && overlap < width).then_some(overlap) })
            }
            _ => Err(Error::Argument("two seeds are too near each other to be told apart".into())),
        }
    }

    /// Links `some` cells, with `room` for so many links, and counts each one's. Gives `None` if a seed that was not copied might have changed a cell.
    fn link(&self, cells: &[Cell], some: Range<usize>, room: usize, domain: &Domain) -> Option<(Linked, Vec<u32>)> {
        let (mut links, mut spans, mut widest) = (Vec::with_capacity(room.max(6 * some.len())), Vec::new(), 0.0_f64);
        let (min, max) = domain.padded_around(0.0, f64::INFINITY);
        let (mut ring, mut own, mut counts) = (Vec::new(), Vec::new(), Vec::with_capacity(some.len()));
        for index in some {
            let seed = cells[index].seed.as_dvec2();
            // Counterclockwise, and all the way round, since the ghosts are the hull.
            let around =
                self.triangulation.vertex(FixedVertexHandle::from_index(index)).out_edges().map(|edge| edge.to());
            ring.clear();
            ring.extend(around.map(|to| (DVec2::new(to.position().x, to.position().y) - seed, to.index())));
            let inset = (seed - min).min(max - seed).min_element();
            for (place, &(delta, to)) in ring.iter().enumerate() {
                let length = delta.length();
                let (middle, along) = (seed + delta / 2.0, delta.perp() / length);
                // The centre of the circle through both seeds and a third lies this far along their bisector.
                let centre = |third: DVec2| third.dot(third - delta) / (2.0 * third.dot(along));
                let thirds = [
                    place.checked_sub(1).unwrap_or(ring.len() - 1),
                    if place + 1 == ring.len() { 0 } else { place + 1 },
                ];
                let span = [centre(ring[thirds[0]].0), centre(ring[thirds[1]].0)];
                // No end of the edge is farther than this from the seed. Most are nowhere near the map's edge.
                let reach = length + span[0].abs().max(span[1].abs());
                let span = if reach < inset { Some(span) } else { clip(middle, along, span, min, max) };
                let Some(span) = span.filter(|span| span[0] < span[1]) else { continue };
                if let Some(limit) = self.overlap.map(|overlap| domain.size.x / 2.0 + overlap) {
                    let off_centre = |point: DVec2| (point.x - domain.size.x / 2.0).abs();
                    let escapes = |end: DVec2| off_centre(end) + end.distance(seed) > limit;
                    if off_centre(seed) + 2.0 * reach > limit && span.iter().any(|&end| escapes(middle + along * end)) {
                        return None;
                    }
                }
                let Some(&to) = self.cell_of.get(to) else { continue };
                if span[1] - span[0] > LEAST_EDGE * length {
                    if reach > widest {
                        let to_ends = span.map(|end| (delta / 2.0 + along * end).length());
                        widest = to_ends.into_iter().fold(widest, f64::max);
                    }
                    let is_border = cells[to as usize].province != cells[index].province;
                    spans.extend(is_border.then_some(span));
                    let laps = (seed.x + delta.x - f64::from(cells[to as usize].seed.x)) / domain.size.x;
                    let link = Link::new(to, if is_border { spans.len() as u32 } else { 0 }, (1.5 * laps) as i32);
                    own.push((delta.as_vec2().length_squared(), link));
                }
            }
            own.sort_by(|a, b| a.0.total_cmp(&b.0));
            counts.push(own.len() as u32);
            links.extend(own.drain(..).map(|(_, link)| link));
        }
        Some((Linked { links, spans, widest }, counts))
    }
}
