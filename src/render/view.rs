//! What part of the map a picture shows, and where a frame's fields lie on it.

use glam::{DAffine2, DMat2, DVec2, IVec2, UVec2, Vec2};

use crate::{
    Error, Result,
    gpu::{Canvas, uniforms},
    map::{geometry::Geometry, warp::largest_stretch},
};

/// The side of a tile in pixels, as in `shaders/frame.glsl`.
pub(crate) const TILE: u32 = 4;

/// A picture's size, and where its pixels fall on the map. It is in 64-bit floats, so it stays steady at any zoom.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// From pixels, counted right and down from the picture's top left corner, to map units.
    pub map_from_px: DAffine2,
    /// The picture's size in pixels.
    pub size: UVec2,
    /// How many of these pixels make one of the style's: 2 on a display of twice the density.
    pub pixel_ratio: f32,
}

impl View {
    /// A picture of `size` pixels that shows exactly the rectangle from `corner`, `extent` map units across.
    pub fn of_rect(corner: DVec2, extent: DVec2, size: UVec2) -> Self {
        let map_from_px = DAffine2::from_scale_angle_translation(extent / size.as_dvec2(), 0.0, corner);
        Self { map_from_px, size, pixel_ratio: 1.0 }
    }

    /// A picture of `size` pixels that shows all of a map of `map_size`, centred and not stretched.
    pub fn of_whole(map_size: Vec2, size: UVec2) -> Self {
        let extent = size.as_dvec2() * (map_size.as_dvec2() / size.as_dvec2()).max_element();
        Self::of_rect((map_size.as_dvec2() - extent) / 2.0, extent, size)
    }

    /// Along each axis, or their mean if the view is stretched.
    pub(crate) fn px_per_unit(&self) -> f64 {
        self.map_from_px.matrix2.determinant().abs().sqrt().recip()
    }

    /// What macroquad's camera shows, with rows in GL's order.
    pub(crate) fn of_canvas(canvas: &Canvas) -> Self {
        let (matrix, size) = (canvas.clip_from_world.as_dmat4(), canvas.surface.size);
        let [x, y, shift] = [matrix.x_axis, matrix.y_axis, matrix.w_axis].map(|axis| DVec2::new(axis.x, axis.y));
        let clip_from_px = DAffine2::from_scale_angle_translation(2.0 / size.as_dvec2(), 0.0, DVec2::NEG_ONE);
        Self {
            map_from_px: DAffine2::from_cols(x, y, shift).inverse() * clip_from_px,
            size,
            pixel_ratio: canvas.pixel_ratio,
        }
    }

    /// `count` rows from `first` on, which may run past the last.
    pub(crate) fn rows(self, first: u32, count: u32) -> Self {
        let map_from_px = self.map_from_px * DAffine2::from_translation(DVec2::Y * f64::from(first));
        Self { map_from_px, size: UVec2::new(self.size.x, count), ..self }
    }

    /// The same picture with its rows in the opposite order, as a window's are to GL.
    pub(crate) fn flipped(self) -> Self {
        let flip =
            DAffine2::from_scale_angle_translation(DVec2::new(1.0, -1.0), 0.0, DVec2::Y * f64::from(self.size.y));
        Self { map_from_px: self.map_from_px * flip, ..self }
    }
}

uniforms! {
    /// `Frame` in `shaders/frame.glsl`.
    pub(crate) struct FrameUniforms {
        map_from_px: [f32; 4],
        centre_px: Vec2,
        centre: Vec2,
        origin: Vec2,
        bounds: [f32; 4],
        px_per_unit: Vec2,
        wrap: Vec2,
        warp_origin: Vec2,
        warp_extent: Vec2,
        warp_samples_per_unit: f32,
        warp_table: i32,
        units_per_px: f32,
        pixel_ratio: f32,
        bend_per_px: f32,
    }
}

/// A view with its guard band, as one frame's passes need it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub uniforms: FrameUniforms,
    /// The point that the shaders count positions from.
    pub origin: DVec2,
    /// The fields' size in pixels: a whole number of tiles.
    pub size: UVec2,
    pub guard: IVec2,
    /// The corners of the part of seed space that the fields show.
    pub seen: (DVec2, DVec2),
}

impl Frame {
    /// The fields reach at least `reach_px` past the view. The warp's samples start at `warp_table`.
    pub fn new(view: &View, reach_px: f32, geometry: &Geometry, warp_table: u32) -> Result<Self> {
        let (matrix, domain) = (view.map_from_px.matrix2, &geometry.domain);
        let px_from_map: DMat2 = matrix.inverse();
        let is_sane = |matrix: DMat2| largest_stretch(matrix) < 1e12;
        if !(is_sane(matrix) && is_sane(px_from_map) && view.map_from_px.translation.length() < 1e15) {
            return Err(Error::Argument("the view has no area, or is too large or too small to draw".into()));
        }
        let guard = (reach_px as u32 + 1).next_multiple_of(TILE).max(2 * TILE);
        let size =
            view.size.min(UVec2::splat(1 << 30)).to_array().map(|side| (side + 2 * guard).next_multiple_of(TILE));
        let size = UVec2::from(size);
        let centre_px = size.as_dvec2() / 2.0;
        let centre = domain.wrapped(view.map_from_px.transform_point2(centre_px - f64::from(guard)));
        let origin = centre.clamp(DVec2::ZERO, domain.size).as_vec2().as_dvec2();

        let (mut min, mut max) = domain.padded();
        let mut bounds = [-origin, domain.size - origin];
        let half = matrix.x_axis.abs() * centre_px.x + matrix.y_axis.abs() * centre_px.y + domain.margin;
        if domain.wrap {
            (min.x, max.x) = (centre.x - domain.size.x / 2.0, centre.x + domain.size.x / 2.0);
            (bounds[0].x, bounds[1].x) = (-1e20, 1e20);
        }
        let warp = geometry.warp.as_ref();
        let uniforms = FrameUniforms {
            map_from_px: matrix.as_mat2().to_cols_array(),
            centre_px: centre_px.as_vec2(),
            centre: (centre - origin).as_vec2(),
            origin: origin.as_vec2(),
            bounds: bytemuck::cast(bounds.map(|corner| corner.as_vec2())),
            px_per_unit: DVec2::new(matrix.row(0).length(), matrix.row(1).length()).recip().as_vec2(),
            wrap: if domain.wrap { DVec2::new(domain.size.x, domain.size.x.recip()).as_vec2() } else { Vec2::ZERO },
            warp_origin: warp.map_or(Vec2::ZERO, |warp| warp.tile_pos(origin).as_vec2()),
            warp_extent: warp.map_or(Vec2::ONE, |warp| warp.shifts[0].extent().as_vec2()),
            warp_samples_per_unit: warp.map_or(0.0, |warp| warp.spacing.recip() as f32),
            warp_table: warp_table as i32,
            units_per_px: (largest_stretch(matrix) * (1.0 + warp.map_or(0.0, |warp| warp.slope))) as f32,
            pixel_ratio: view.pixel_ratio,
            bend_per_px: (largest_stretch(matrix) * warp.map_or(0.0, |warp| warp.bend)) as f32,
        };
        let seen = ((centre - half).clamp(min, max), (centre + half).clamp(min, max));
        Ok(Self { uniforms, origin, size, guard: IVec2::splat(guard as i32), seen })
    }
}
