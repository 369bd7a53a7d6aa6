//! What a brush, a lasso and a cut cover, as rings.

use glam::{DVec2, Vec2};
use i_overlay::{
    core::fill_rule::FillRule,
    float::{simplify::SimplifyShape, slice::FloatSlice},
    mesh::float::{
        outline::offset::OutlineOffset,
        stroke::offset::StrokeOffset,
        style::{LineCap, LineJoin, OutlineStyle, StrokeStyle},
    },
};
use serde::{Deserialize, Serialize};

use crate::{
    Error, ProvinceId, Result,
    map::{
        file::seed_file,
        geometry::{
            Geometry,
            boxes::Bounds,
            chains::{Level, tolerance},
            polygon::{crossing, distance_to_segment, sides, signed_area, winds_around},
        },
    },
};

/// Radians of a brush's round end in each straight piece.
const ARC: f64 = 0.2;
const MAX_POINTS: usize = 20_000;
/// A cut takes a province with a margin of this share of its size around it, so the two have no edge in common.
const MARGIN_SHARE: f64 = 0.004;

/// A ring, and then its holes.
type Shape = Vec<Vec<[f64; 2]>>;

/// Some ground, in map units. On a map that wraps, each step from one point to the next goes the short way round.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line says what its fields are")]
pub enum Area {
    /// All that is within `radius` of the line through `points`, of which there may be just one.
    Brush { points: Vec<Vec2>, radius: f32 },
    /// All that a line through these points, and back to the first, goes around.
    Lasso(Vec<Vec2>),
}

fn refusal(cause: &str) -> Error {
    Error::Argument(cause.into())
}

/// `points` as one line that does not jump at the seam.
fn unbroken(points: &[Vec2], geometry: &Geometry) -> Result<Vec<DVec2>> {
    let reach = 16.0 * geometry.domain.size.max_element() as f32;
    if points.is_empty() || !points.iter().all(|point| point.abs().cmple(Vec2::splat(reach)).all()) {
        return Err(refusal("a stroke needs points, and they must lie on the map or near it"));
    } else if points.len() > MAX_POINTS {
        return Err(Error::Limit(format!("a stroke has at most {MAX_POINTS} points")));
    }
    let mut last = points[0].as_dvec2();
    let mut line = Vec::from_iter(points.iter().map(|point| {
        last += geometry.domain.shortest(point.as_dvec2() - last);
        last
    }));
    line.dedup();
    Ok(line)
}

fn arrays(points: impl IntoIterator<Item = DVec2>) -> Vec<[f64; 2]> {
    points.into_iter().map(Into::into).collect()
}

fn vectors(ring: &[[f64; 2]]) -> Vec<DVec2> {
    ring.iter().map(|&point| point.into()).collect()
}

fn in_seed_space(shapes: &[Shape], geometry: &Geometry) -> Result<Vec<Vec<DVec2>>> {
    let spacing = geometry.warp.as_ref().map_or(f64::INFINITY, |warp| warp.spacing / 2.0);
    let bent = |(from, to): (DVec2, DVec2)| {
        let steps = (from.distance(to) / spacing).ceil().clamp(1.0, 4096.0);
        (0..steps as u32).map(move |step| geometry.to_seed_space(from.lerp(to, f64::from(step) / steps)))
    };
    let rings =
        Vec::from_iter(shapes.iter().flatten().map(|ring| Vec::from_iter(sides(&vectors(ring)).flat_map(bent))));
    let Bounds { min, max } = Bounds::around(rings.iter().flatten().copied());
    if rings.is_empty() {
        Err(refusal("the stroke has no ground inside it"))
    } else if geometry.domain.wrap && max.x - min.x >= geometry.domain.size.x {
        Err(refusal("a stroke cannot go all the way round the map"))
    } else {
        Ok(rings)
    }
}

impl Area {
    pub(super) fn rings(&self, geometry: &Geometry) -> Result<Vec<Vec<DVec2>>> {
        // A stroke that follows an old border exactly must leave no sliver between the two.
        let hair = 2.37 * f64::from(seed_file::step(geometry.domain.size.as_vec2()));
        let shapes = match self {
            Self::Brush { radius, .. } if !(0.0..=geometry.domain.size.max_element()).contains(&f64::from(*radius)) => {
                return Err(refusal("a brush's radius must be from 0 to the size of the map"));
            }
            Self::Brush { points, radius } => {
                let (mut line, radius) = (unbroken(points, geometry)?, f64::from(*radius) + hair);
                line.extend((line.len() == 1).then(|| line[0] + DVec2::X * radius / 1000.0));
                let style = StrokeStyle::new(2.0 * radius).line_join(LineJoin::Round(ARC));
                arrays(line).stroke(style.start_cap(LineCap::Round(ARC)).end_cap(LineCap::Round(ARC)), false)
            }
            Self::Lasso(points) => {
                let shapes = arrays(unbroken(points, geometry)?).simplify_shape(FillRule::NonZero);
                shapes.outline(&OutlineStyle::new(hair).line_join(LineJoin::Miter(0.5)))
            }
        };
        in_seed_space(&shapes, geometry)
    }
}

/// Rings around the smaller of the two parts that `line` cuts `province` into. An island goes by the side that it is on.
pub(super) fn cut_off(geometry: &Geometry, province: ProvinceId, line: &[Vec2]) -> Result<Vec<Vec<DVec2>>> {
    let (mut line, domain) = (unbroken(line, geometry)?, &geometry.domain);
    let measure = geometry.measures()[province.index()];
    let margin = MARGIN_SHARE * f64::from(measure.area.sqrt()).max(1e-3 * domain.size.max_element());
    let nearest_copy = |ring: Vec<DVec2>| {
        let Bounds { min, max } = Bounds::around(ring.iter().copied());
        let lap = domain.laps((min + max) / 2.0 - line[0]);
        arrays(ring.into_iter().map(|point| point - lap))
    };
    let level = (margin / 4.0 / tolerance(0)).log2().floor() as Level;
    let ground = Vec::from_iter(geometry.rings_at([province], level).into_iter().map(nearest_copy));
    let whole =
        ground.simplify_shape(FillRule::NonZero).outline(&OutlineStyle::new(margin).line_join(LineJoin::Miter(0.5)));

    // A line that stops short of the border runs on as it was going.
    let rings = Vec::from_iter(whole.iter().flatten().map(|ring| vectors(ring)));
    let edges = || rings.iter().flat_map(|ring| sides(ring));
    for _ in 0..2 {
        line.reverse();
        let (end, behind) = (line[line.len() - 1], line[line.len() - 1 - line.len().div_ceil(8).min(line.len() - 1)]);
        if winds_around(edges().filter_map(|(from, to)| crossing(from, to, end.y)), end.x) && end != behind {
            let way = (end - behind).normalize();
            let along = |point: DVec2| DVec2::new((point - end).dot(way), way.perp_dot(point - end));
            let exits = edges().filter_map(|(from, to)| crossing(along(from), along(to), 0.0)).map(|exit| exit.0);
            line.extend(
                exits.filter(|&exit| exit > 0.0).reduce(f64::min).map(|exit| end + way * (exit + margin / 2.0)),
            );
        }
    }

    let parts = whole.slice_by(&arrays(line.iter().copied()), FillRule::NonZero);
    let (left, right): (Vec<Shape>, Vec<Shape>) = parts.iter().cloned().partition(|part| is_left(part, &line));
    if parts.len() <= whole.len() || left.is_empty() || right.is_empty() {
        return Err(refusal("a cut has to go right across its province"));
    }
    let area = |shapes: &[Shape]| shapes.iter().flatten().map(|ring| signed_area(&vectors(ring))).sum::<f64>().abs();
    in_seed_space(if area(&left) < area(&right) { &left } else { &right }, geometry)
}

/// Whether `part` lies on the side of `line` that `perp` points to, where the two are nearest.
fn is_left(part: &Shape, line: &[DVec2]) -> bool {
    let outer = vectors(&part[0]);
    let inward = signed_area(&outer).signum();
    let probes = sides(&outer)
        .map(|(from, to)| ((from + to) / 2.0, (to - from).perp().normalize_or_zero() * inward, from.distance(to)));
    // Each side of the part has a vote, which counts for more the longer and the nearer it is.
    let votes = probes.map(|(middle, inward, length)| {
        let gap = |step: &&[DVec2]| distance_to_segment(middle, step[0], step[1]);
        line.windows(2).min_by(|a, b| gap(a).total_cmp(&gap(b))).map_or(0.0, |step| {
            let nudge = 1e-3 * length;
            let side = (step[1] - step[0]).perp_dot(middle + inward * nudge - step[0]).signum();
            side * length / (gap(&step) + nudge)
        })
    });
    votes.sum::<f64>() > 0.0
}
