//! A name that lies on the ground along an arc, and is foreshortened and curved with it.

use glam::{Mat2, Vec2};

use super::{
    crowd::{Capsule, Standing},
    fit::{Arc, Course},
    page::Page,
    pen::Pen,
    projection::{Projection, Spot},
    text::Text,
};

/// Where the ground is squeezed along the name, letters get lower rather than taller than this times their width.
const MOST_SLENDER: f32 = 1.2;
/// A name that shows turns round once it leans this far past upright, as a sine.
const MOST_BACKWARD: f32 = 0.08;
/// One that the camera has bent so that an end leans farther than this past upright goes.
const MOST_BACKWARD_END: f32 = 0.5;
const STATIONS: u8 = 4;

pub(super) struct Lying<'a> {
    text: &'a Text,
    arc: &'a Arc,
    course: Course,
    spot: Spot,
    /// The font's size in map units.
    em: f32,
    spacing: f32,
    heading: Vec2,
}

impl<'a> Lying<'a> {
    /// It is as large as fits up to `most_px`, and spread along the arc by up to `most_spacing`.
    pub fn new(text: &'a Text, arc: &'a Arc, spot: Spot, most_px: f32, most_spacing: f32) -> Self {
        let em = arc.em.min(most_px / spot.px_per_unit);
        let spacing = text.spacing_for(arc.length / em).clamp(0.0, most_spacing);
        let course = arc.course();
        Self { text, arc, course, spot, em, spacing, heading: spot.px_from_map * course.heading }
    }

    /// The font's size in the middle, the way that it is smaller.
    pub fn size_px(&self) -> f32 {
        let along = self.heading.length();
        self.em * along.min(self.spot.px_per_unit.powi(2) / along)
    }

    pub fn length_px(&self) -> f32 {
        self.arc.length * self.heading.length()
    }

    /// The pixel at `ems` from the middle, rightward and down, the steps of one em there, and its clearness.
    #[inline(always)]
    fn at(&self, ems: Vec2, standing: Standing, projection: &Projection) -> Option<(Vec2, Mat2, f32)> {
        let em = if standing.is_reversed { -self.em } else { self.em };
        let (step, direction) = self.course.at(ems.x * em);
        let (px, px_from_map, clearness) = projection.beside(&self.spot, step)?;
        let (right, down) = (px_from_map * direction * em, px_from_map * direction.perp() * em);
        let (area, most) = (right.perp_dot(down), MOST_SLENDER * right.length_squared());
        let down = if (0.0..=most).contains(&area) { down } else { down * (most / area.abs()).min(1.0).copysign(area) };
        Some((px + down * ems.y, Mat2::from_cols(right, down), clearness))
    }

    /// Asks for room, and writes it in the colours of `pen` as far as it has faded in.
    pub fn write(&self, standing: &mut Standing, is_wanted: bool, pen: Pen, page: &mut Page<'_>) {
        if !is_wanted && !standing.has_room() {
            return;
        }
        let rightward = self.heading.normalize_or_zero().x;
        if !standing.has_room() || rightward.abs() > MOST_BACKWARD {
            standing.is_reversed = rightward < 0.0;
        }
        let (projection, reading, half) = (page.projection, *standing, self.text.extent(self.spacing).x / 2.0);
        let (mut clearness, mut is_upright) = (self.spot.clearness, true);
        for ems in [-half, half] {
            let (_, Mat2 { x_axis: right, .. }, own) = self.at(Vec2::X * ems, reading, projection).unwrap_or_default();
            clearness = clearness.min(own);
            is_upright &= reading.passes(MOST_BACKWARD_END * right.length(), -right.x);
        }
        page.crowd.admit(standing, is_wanted && is_upright && clearness > 0.0, 0..1, page.step, |_, shape| {
            for (end, radius) in self.text.row_ends(self.spacing) {
                let mut last = None;
                for station in 0..STATIONS + 1 {
                    let share = 2.0 * f32::from(station) / f32::from(STATIONS) - 1.0;
                    let at = self.at(end.with_x(end.x * share), reading, projection);
                    let here = at.map(|(px, axes, _)| (px, radius * axes.y_axis.length()));
                    if let Some((from, to)) = std::mem::replace(&mut last, here).zip(here) {
                        shape.push(Capsule { ends: [from.0, to.0], radius: from.1.max(to.1) });
                    }
                }
            }
        });
        let opacity = standing.opacity() * clearness;
        let pen = pen.faded(opacity);
        if opacity > 0.0 {
            self.text.each_glyph(self.spacing, |glyph, ems| {
                if let Some((px, axes, _)) = self.at(ems, reading, projection) {
                    page.sheet.put(glyph.key, px + axes * glyph.offset, axes, pen);
                }
            });
        }
    }
}
