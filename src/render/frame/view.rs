//! What part of the map a picture shows.

use glam::{DAffine2, DVec2, UVec2, Vec2};

use crate::context::Canvas;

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
