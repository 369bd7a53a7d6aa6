//! From the map to the picture as its reader sees it, in pixels with y down.

use std::ops::RangeInclusive;

use glam::{DVec2, Mat2, Vec2};

use crate::{Map, View, gpu::Surface, map::geometry::boxes::Bounds, render::frame::sight::Sight};

/// Names this far outside the picture are settled too, so that a pan brings them in as they will stay.
pub(super) const MARGIN_PX: f32 = 144.0;
/// On a map that wraps, names are on this many copies to each side of the middle.
const MOST_LAPS: f64 = 4.0;
/// The scale is much the same all over a piece of ground that is no larger than this in the picture.
const EVEN_PX: f64 = 128.0;

/// A copy of a point of the map, in the picture.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    map_pos: DVec2,
    /// Which copy it is.
    pub lap: i32,
    pub px: Vec2,
    pub px_from_map: Mat2,
    pub px_per_unit: f32,
    pub clearness: f32,
}

/// Counts the whole laps that a camera has jumped by, so that each copy of the map keeps its number.
#[derive(Default)]
pub(super) struct Laps {
    focus_x: f64,
    jumped: i32,
}

pub(super) struct Projection {
    sight: Sight,
    pub size: Vec2,
    /// At the focus, and at most anywhere.
    pub px_per_unit: f32,
    pub most_px_per_unit: f32,
    pub scale: f32,
    shown: Bounds,
    /// The copies in view, and the map's width.
    laps: RangeInclusive<i32>,
    width: f64,
    jumped: i32,
    pub is_bottom_up: bool,
}

impl Projection {
    pub fn new(view: &View, surface: Surface, map: &Map, count: &mut Laps) -> Self {
        // A window's rows run from the bottom. A texture is shown whichever way up leaves its map unmirrored.
        let is_bottom_up = surface.pass.is_none() || Sight::new(view).focus.px_from_map.determinant() < 0.0;
        let mut sight = Sight::new(&if is_bottom_up { view.flipped() } else { *view });
        sight.window = sight.window.grown(f64::from(MARGIN_PX * view.pixel_ratio));
        let (domain, focus) = (map.geometry.domain, sight.focus);
        let (shown, width, mut laps) = (sight.shown(domain, 0.0), domain.size.x, 0..=0);
        if domain.wrap && sight.globe.is_none() {
            // What lies across the seam reaches half a lap farther.
            let own = (focus.map_pos.x / width).floor();
            let lap = |x: f64| (x / width).floor().max(own - MOST_LAPS).min(own + MOST_LAPS) as i32;
            laps = lap(shown.min.x - width / 2.0)..=lap(shown.max.x + width / 2.0);
            let step = focus.map_pos.x - std::mem::replace(&mut count.focus_x, focus.map_pos.x);
            count.jumped = count.jumped.wrapping_add((step / width).round() as i32);
        }
        Self {
            sight,
            size: view.size.as_vec2(),
            px_per_unit: focus.px_per_unit as f32,
            most_px_per_unit: sight.finest as f32 * if sight.is_flat { 1.0 } else { 1.2 },
            scale: view.pixel_ratio,
            shown,
            laps,
            width,
            jumped: count.jumped,
            is_bottom_up,
        }
    }

    /// The way to each copy of the map that may be in view.
    pub fn shifts(&self) -> impl Iterator<Item = DVec2> {
        self.laps.clone().map(|lap| DVec2::X * f64::from(lap) * self.width)
    }

    fn may_see(&self, bounds: Bounds) -> bool {
        (self.sight.globe.is_some() || self.shown.touches(bounds)) && (self.sight.is_flat || self.sight.may_see(bounds))
    }

    /// Whether any of `bounds` may be in view at `least_px_per_unit` or more.
    pub fn may_show(&self, bounds: Bounds, least_px_per_unit: f32) -> bool {
        let is_too_far = |middle: DVec2| {
            let (matrix, extent) = (self.sight.px_from_map(middle), bounds.max - bounds.min);
            matrix.determinant().abs().sqrt() < 0.8 * f64::from(least_px_per_unit)
                && matrix.x_axis.length().max(matrix.y_axis.length()) * extent.max_element() < EVEN_PX
        };
        self.may_see(bounds) && (self.sight.is_flat || !is_too_far((bounds.min + bounds.max) / 2.0))
    }

    pub fn may_show_any_copy(&self, Bounds { min, max }: Bounds) -> bool {
        self.shifts().any(|shift| self.may_see(Bounds { min: min + shift, max: max + shift }))
    }

    /// Each copy of `point` that is within `radius` map units of the picture or its margin.
    pub fn copies(&self, point: DVec2, radius: f32) -> impl Iterator<Item = Spot> {
        self.laps.clone().zip(self.shifts()).filter_map(move |(lap, shift)| {
            let map_pos = point + shift;
            self.may_see(Bounds { min: map_pos, max: map_pos }.grown(radius.into())).then_some(())?;
            let (px, px_from_map, clearness) = self.at(map_pos)?;
            let (px_per_unit, lap) = (px_from_map.determinant().abs().sqrt(), lap.wrapping_sub(self.jumped));
            (clearness > 0.0).then_some(Spot { map_pos, lap, px, px_from_map, px_per_unit, clearness })
        })
    }

    fn at(&self, map_pos: DVec2) -> Option<(Vec2, Mat2, f32)> {
        if self.sight.is_flat {
            let focus = self.sight.focus;
            let px = focus.px + focus.px_from_map * (map_pos - focus.map_pos);
            return Some((px.as_vec2(), focus.px_from_map.as_mat2(), 1.0));
        }
        let (px, px_from_map, clearness) = self.sight.look_at(map_pos)?;
        Some((px.as_vec2(), px_from_map.as_mat2(), clearness as f32))
    }

    /// As [`Sight::look_at`], for the point that is `step` map units from `spot`.
    #[inline]
    pub fn beside(&self, spot: &Spot, step: Vec2) -> Option<(Vec2, Mat2, f32)> {
        match self.sight.is_flat {
            true => Some((spot.px + spot.px_from_map * step, spot.px_from_map, 1.0)),
            false => self.at(spot.map_pos + step.as_dvec2()),
        }
    }

    /// The point of the map at a pixel, unless that is sky.
    pub fn map_pos(&self, px: Vec2) -> Option<DVec2> {
        self.sight.map_pos_at(px.as_dvec2())
    }
}
