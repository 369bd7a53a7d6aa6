//! What part of the map a picture shows, and from where.

use glam::{DAffine2, DMat4, DVec2, DVec3, DVec4, Mat4, UVec2, Vec2, Vec4Swizzles};

use super::globe::Globe;
use crate::Map;

/// Half of a tilted view's vertical field.
const HALF_FIELD_DEGREES: f64 = 15.0;
/// A globe is seen from afar, and comes into perspective over this much tilt.
const FLATNESS_DEGREES: f64 = 25.0;

/// A picture's size, and where its pixels fall on the map. It is in 64-bit floats, so it stays steady at any zoom.
///
/// It is a macroquad camera too. Its world is the map's plane, at z = 0 with up toward negative z, or the globe's.
///
/// ```
/// # use marchland::{Map, View, glam::{dvec2, uvec2, vec2}};
/// # let map = Map::from_ron("(size: (300, 200), provinces: [(id: 1, seeds: [(1, 1)])])")?;
/// let tilted = View::of_whole(map.size(), uvec2(1280, 720)).turned(20.0).tilted(45.0);
/// let ground = tilted.screen_to_map(vec2(700.0, 400.0)).unwrap();
/// assert!(tilted.map_to_screen(&map, ground).0.distance(vec2(700.0, 400.0)) < 0.01);
///
/// let globe = View::of_globe(&map, dvec2(170.0, 0.0), 0.9, uvec2(1280, 720));
/// let (_, is_in_sight) = globe.map_to_screen(&map, map.size() / 2.0);
/// assert!(!is_in_sight);
/// # Ok::<(), marchland::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// From pixels, counted right and down from the picture's top left corner, to map units, or to where `lens`
    /// puts those.
    pub map_from_px: DAffine2,
    /// The picture's size in pixels.
    pub size: UVec2,
    /// How many of these pixels make one of the style's: 2 on a display of twice the density.
    pub pixel_ratio: f32,
    /// A view in 3D has one.
    pub lens: Option<Lens>,
}

/// What a [`View`] sees the world through, in 3D.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// To what `map_from_px` gives, with GL's depth, all times w.
    film_from_world: DMat4,
    globe: Option<Globe>,
}

fn in_3d(affine: DAffine2) -> DMat4 {
    let [x, y] = [affine.matrix2.x_axis, affine.matrix2.y_axis].map(|axis| axis.extend(0.0).extend(0.0));
    DMat4::from_cols(x, y, DVec4::Z, affine.translation.extend(0.0).extend(1.0))
}

fn of_rows([x, y, z, w]: [DVec4; 4]) -> DMat4 {
    DMat4::from_cols(x, y, z, w).transpose()
}

impl View {
    /// A picture of `size` pixels that shows exactly the rectangle from `corner`, `extent` map units across.
    pub fn of_rect(corner: DVec2, extent: DVec2, size: UVec2) -> Self {
        let map_from_px = DAffine2::from_scale_angle_translation(extent / size.as_dvec2(), 0.0, corner);
        Self { map_from_px, size, pixel_ratio: 1.0, lens: None }
    }

    /// A picture of `size` pixels that shows all of a map of `map_size`, centred and not stretched.
    pub fn of_whole(map_size: Vec2, size: UVec2) -> Self {
        let extent = size.as_dvec2() * (map_size.as_dvec2() / size.as_dvec2()).max_element();
        Self::of_rect((map_size.as_dvec2() - extent) / 2.0, extent, size)
    }

    /// `map` on a globe, seen from afar with north up and a longitude and latitude in the middle. The globe is `zoom`
    /// times as high as the picture.
    pub fn of_globe(map: &Map, degrees: DVec2, zoom: f64, size: UVec2) -> Self {
        let (globe, half, [east, north, up]) = (Globe::of(map, None), size.as_dvec2() / 2.0, Globe::axes(degrees));
        let (px_per_unit, depth) = (zoom * half.y / globe.radius, -up / (4.0 * globe.radius));
        let rows =
            [(east * px_per_unit).extend(half.x), (-north * px_per_unit).extend(half.y), depth.extend(0.0), DVec4::W];
        let lens = Some(Lens { film_from_world: of_rows(rows), globe: Some(globe) });
        Self { map_from_px: DAffine2::IDENTITY, size, pixel_ratio: 1.0, lens }
    }

    /// The same camera, with `map` on a globe of `radius` around the world's origin in place of its plane. North is
    /// along y, and 0°, 0° along z.
    #[must_use]
    pub fn around_globe(self, map: &Map, radius: f32) -> Self {
        let globe = Some(Globe::of(map, Some(radius.into())));
        Self { lens: Some(Lens { film_from_world: self.film_from_world(), globe }), ..self }
    }

    /// The same camera, with the plane or the globe moved to another place in its world.
    #[must_use]
    pub fn placed(self, transform: Mat4) -> Self {
        let film_from_world = self.film_from_world() * transform.as_dmat4();
        Self { lens: Some(Lens { film_from_world, globe: self.globe() }), ..self }
    }

    /// The same picture, turned clockwise about its middle. Turn a view before you tilt it.
    #[must_use]
    pub fn turned(self, degrees: f64) -> Self {
        let half = self.size.as_dvec2() / 2.0;
        let turn = DAffine2::from_angle_translation(-degrees.to_radians(), half) * DAffine2::from_translation(-half);
        Self { map_from_px: self.map_from_px * turn, ..self }
    }

    /// The middle of a flat view or a globe, seen from toward the picture's foot, so far from straight down. The
    /// vertical field is 30°.
    #[must_use]
    pub fn tilted(self, degrees: f64) -> Self {
        if degrees == 0.0 {
            return self;
        }
        let (matrix, half, globe) = (self.px_from_world(), self.size.as_dvec2() / 2.0, self.globe());
        let [x, y] = [0, 1].map(|axis| matrix.row(axis) - matrix.row(3) * half[axis]);
        let (px_per_unit, radius) = (y.xyz().length(), globe.map_or(0.0, |globe| globe.radius));
        let away = x.xyz().cross(y.xyz()).normalize_or(DVec3::Z).extend(radius) * px_per_unit;
        let (sin, cos) = degrees.to_radians().sin_cos();
        let (y, away) = (y * cos + away * sin, away * cos - y * sin);

        let distance = half.y / HALF_FIELD_DEGREES.to_radians().tan();
        let perspective = if globe.is_some() { (degrees.abs() / FLATNESS_DEGREES).min(1.0) } else { 1.0 };
        let w = DVec4::W + away * perspective / distance;
        let depth = away * 0.1 / if perspective < 1.0 { distance.max(radius * px_per_unit) } else { distance };
        let film_from_world = in_3d(self.map_from_px) * of_rows([x + w * half.x, y + w * half.y, depth, w]);
        Self { lens: Some(Lens { film_from_world, globe }), ..self }
    }

    /// What a camera shows, with rows in GL's order. A 2D camera has no depth.
    pub(crate) fn of_clip(clip_from_world: Mat4, has_depth: bool, size: UVec2, pixel_ratio: f32) -> Self {
        let matrix = clip_from_world.as_dmat4();
        let clip_from_px = DAffine2::from_scale_angle_translation(2.0 / size.as_dvec2(), 0.0, DVec2::NEG_ONE);
        if has_depth || matrix.row(3) != DVec4::W {
            let lens = Some(Lens { film_from_world: matrix, globe: None });
            return Self { map_from_px: clip_from_px, size, pixel_ratio, lens };
        }
        let clip_from_map = DAffine2::from_cols(matrix.x_axis.xy(), matrix.y_axis.xy(), matrix.w_axis.xy());
        Self { map_from_px: clip_from_map.inverse() * clip_from_px, size, pixel_ratio, lens: None }
    }

    pub(crate) fn globe(&self) -> Option<Globe> {
        self.lens?.globe
    }

    fn film_from_world(&self) -> DMat4 {
        self.lens.map_or(DMat4::from_diagonal(DVec4::new(1.0, 1.0, 0.0, 1.0)), |lens| lens.film_from_world)
    }

    /// To a pixel and GL's depth, all times w.
    pub(crate) fn px_from_world(&self) -> DMat4 {
        in_3d(self.map_from_px.inverse()) * self.film_from_world()
    }

    /// The same picture with its rows in the opposite order, as a window's are to GL.
    pub(crate) fn flipped(self) -> Self {
        let flip =
            DAffine2::from_scale_angle_translation(DVec2::new(1.0, -1.0), 0.0, DVec2::Y * f64::from(self.size.y));
        Self { map_from_px: self.map_from_px * flip, ..self }
    }
}
