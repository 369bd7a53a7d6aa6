//! Turns a glyph's outline into a signed distance field, which stays sharp at any size.

use glam::{IVec2, UVec2, Vec2};
use rustybuzz::{
    Face,
    ttf_parser::{GlyphId, OutlineBuilder},
};

use crate::map::geometry::polygon::{crossing, winds_around};

pub(super) const TEXELS_PER_EM: f32 = 64.0;
const RANGE: f32 = crate::shaders::layout("GLYPH_RANGE") as f32;
const CURVE_STEPS: u32 = 6;
/// A font may claim any size for a glyph.
const MAX_SIDE: u32 = 400;

pub(super) struct Field {
    /// Texels from the glyph's origin to the top left corner.
    pub corner: Vec2,
    pub size: UVec2,
    pub bytes: Vec<u8>,
}

/// An outline as straight segments, in texels, y down.
#[derive(Default)]
struct Contours {
    scale: Vec2,
    start: Vec2,
    pen: Vec2,
    segments: Vec<[Vec2; 2]>,
}

impl Contours {
    /// Follows the Bézier curve from the pen through `controls`.
    fn curve(&mut self, controls: &[Vec2]) {
        let hull: Vec<Vec2> =
            std::iter::once(self.pen).chain(controls.iter().map(|&point| point * self.scale)).collect();
        let steps = if controls.len() == 1 { 1 } else { CURVE_STEPS };
        for step in 1..=steps {
            let mut points = hull.clone();
            while points.len() > 1 {
                points = points.windows(2).map(|pair| pair[0].lerp(pair[1], step as f32 / steps as f32)).collect();
            }
            let end = if step == steps { hull[hull.len() - 1] } else { points[0] };
            self.segments.push([std::mem::replace(&mut self.pen, end), end]);
        }
    }

    /// Where the outline crosses the level line at `y`, and which way.
    fn crossings(&self, y: f32) -> impl Iterator<Item = (f64, i32)> {
        self.segments.iter().filter_map(move |[from, to]| crossing(from.as_dvec2(), to.as_dvec2(), y.into()))
    }

    fn field(&self) -> Option<Field> {
        let points = || self.segments.iter().map(|segment| segment[0]);
        let corner = (points().reduce(Vec2::min)? - RANGE).floor();
        let size = (points().reduce(Vec2::max)? + RANGE - corner).ceil().as_uvec2();
        if size.max_element() > MAX_SIDE {
            return None;
        }
        let mut squares = vec![RANGE * RANGE; (size.x * size.y) as usize];
        for &[from, to] in &self.segments {
            // Where contours overlap, a segment may have ink on both sides, and is no edge.
            let (run, middle) = (to - from, (from + to) / 2.0);
            let is_inked = |point: Vec2| winds_around(self.crossings(point.y), point.x.into());
            if [0.05, -0.05].into_iter().all(|side| is_inked(middle + run.perp().normalize_or_zero() * side)) {
                continue;
            }
            let first = (from.min(to) - RANGE - corner).as_ivec2().max(IVec2::ZERO);
            let last = (from.max(to) + RANGE - corner).as_ivec2().min(size.as_ivec2() - 1);
            let along = run / run.length_squared().max(1e-9);
            for (x, y) in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| (x, y))) {
                let point = corner + IVec2::new(x, y).as_vec2() + 0.5 - from;
                let square = &mut squares[(y * size.x as i32 + x) as usize];
                *square = square.min((point - run * point.dot(along).clamp(0.0, 1.0)).length_squared());
            }
        }
        let mut bytes = Vec::with_capacity(squares.len());
        for (y, row) in squares.chunks(size.x as usize).enumerate() {
            let crossings: Vec<_> = self.crossings(corner.y + y as f32 + 0.5).collect();
            bytes.extend(row.iter().enumerate().map(|(x, square)| {
                let sign = if winds_around(crossings.iter().copied(), f64::from(corner.x) + x as f64 + 0.5) {
                    1.0
                } else {
                    -1.0
                };
                (127.5 + 127.5 * sign * square.sqrt() / RANGE).round() as u8
            }));
        }
        Some(Field { corner, size, bytes })
    }
}

impl OutlineBuilder for Contours {
    fn move_to(&mut self, x: f32, y: f32) {
        self.start = Vec2::new(x, y);
        self.pen = self.start * self.scale;
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.curve(&[Vec2::new(x, y)]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.curve(&[Vec2::new(x1, y1), Vec2::new(x, y)]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.curve(&[Vec2::new(x1, y1), Vec2::new(x2, y2), Vec2::new(x, y)]);
    }

    fn close(&mut self) {
        self.curve(&[self.start]);
    }
}

/// A glyph with no ink, such as a space, has none.
pub(super) fn of_glyph(face: &Face<'_>, glyph: u16) -> Option<Field> {
    let mut contours =
        Contours { scale: Vec2::new(1.0, -1.0) * TEXELS_PER_EM / face.units_per_em() as f32, ..Contours::default() };
    face.outline_glyph(GlyphId(glyph), &mut contours)?;
    contours.field()
}

/// A disc around the origin, a quarter of an em in radius.
pub(super) fn of_dot() -> Option<Field> {
    let point = |step: u8| Vec2::from_angle(f32::from(step % 32) * std::f32::consts::TAU / 32.0) * TEXELS_PER_EM / 4.0;
    Contours { segments: (0..32).map(|step| [point(step), point(step + 1)]).collect(), ..Contours::default() }.field()
}
