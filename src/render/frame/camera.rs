//! Where a frame's fields lie on the map, and how much detail they show.

use std::ops::Range;

use glam::{DMat2, DVec2, IVec2, UVec2, Vec2};

use super::{plan::Plan, view::View};
use crate::{
    Error, Result,
    gpu::uniforms,
    map::{
        geometry::{Domain, Geometry, boxes::Bounds, chains::Level},
        warp::largest_stretch,
    },
    shaders::layout,
};

pub(crate) const TILE: u32 = layout("TILE");
pub(crate) const BLOCK: u32 = layout("BLOCK");

/// Over this last share of a level's zooms, its lines move to those of the next.
const MORPH_SHARE: f64 = 0.12;
/// A view that is stretched far gets a coarser level, so that its longer side spans no more of that level's pixels.
const MOST_LEVEL_PX: f64 = 65_536.0;
/// A view that shows a map that wraps more often than this has lines on this many copies.
const MOST_LAPS: f64 = 256.0;

uniforms! {
    /// `Camera` in `shaders/camera.glsl`.
    pub(crate) struct CameraUniforms {
        map_from_px: [f32; 4],
        px_from_map: [f32; 4],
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
        pixel_ratio: f32,
        handedness: f32,
    }
}

/// A view with its guard band.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Camera {
    pub uniforms: CameraUniforms,
    /// The point that the shaders count positions from.
    pub origin: DVec2,
    /// The fields' size in pixels: a whole number of blocks.
    pub size: UVec2,
    pub guard: IVec2,
    /// All of the map's plane from which a line can reach the fields. It may span many laps of a map that wraps.
    pub shown: Bounds,
    /// The corners of the part of seed space that the fields show, within one lap.
    pub seen: (DVec2, DVec2),
    /// Along the axis that is most enlarged, and as far as detail goes.
    pub units_per_px: f64,
    pub level: Level,
    /// How far the next coarser level has taken over.
    pub morph: f32,
    domain: Domain,
}

impl Camera {
    pub fn new(view: &View, plan: &Plan, geometry: &Geometry) -> Result<Self> {
        let (matrix, domain) = (view.map_from_px.matrix2, geometry.domain);
        let px_from_map: DMat2 = matrix.inverse();
        let is_sane = |matrix: DMat2| largest_stretch(matrix) < 1e12;
        if !(is_sane(matrix) && is_sane(px_from_map) && view.map_from_px.translation.length() < 1e15) {
            return Err(Error::Camera("the view has no area, or is too large or too small to draw".into()));
        }
        let sides = view.size.min(UVec2::splat(1 << 30)).to_array();
        let size = UVec2::from(sides.map(|side| (side + 2 * plan.guard_px).next_multiple_of(BLOCK)));
        let centre_px = size.as_dvec2() / 2.0;
        let centre = domain.wrapped(view.map_from_px.transform_point2(centre_px - f64::from(plan.guard_px)));
        let origin = centre.clamp(DVec2::ZERO, domain.size).as_vec2().as_dvec2();
        let extent = |half_px: DVec2| matrix.x_axis.abs() * half_px.x + matrix.y_axis.abs() * half_px.y;
        let (half, reach) = (
            extent(centre_px) + domain.margin,
            extent(centre_px + 3.0 + f64::from(plan.lines.kinds.u_most_reach_px.max(plan.outline_reach_px))),
        );

        let (mut min, mut max) = domain.padded();
        let mut bounds = [-origin, domain.size - origin];
        if domain.wrap {
            (min.x, max.x) = (centre.x - domain.size.x / 2.0, centre.x + domain.size.x / 2.0);
            (bounds[0].x, bounds[1].x) = (-1e20, 1e20);
        }
        let warp = geometry.warp.as_ref();
        let uniforms = CameraUniforms {
            map_from_px: matrix.as_mat2().to_cols_array(),
            px_from_map: px_from_map.as_mat2().to_cols_array(),
            centre_px: centre_px.as_vec2(),
            centre: (centre - origin).as_vec2(),
            origin: origin.as_vec2(),
            bounds: bytemuck::cast(bounds.map(|corner| corner.as_vec2())),
            px_per_unit: DVec2::new(matrix.row(0).length(), matrix.row(1).length()).recip().as_vec2(),
            wrap: if domain.wrap { DVec2::new(domain.size.x, domain.size.x.recip()).as_vec2() } else { Vec2::ZERO },
            warp_origin: warp.map_or(Vec2::ZERO, |warp| warp.tile_pos(origin).as_vec2()),
            warp_extent: warp.map_or(Vec2::ONE, |warp| warp.shifts[0].extent().as_vec2()),
            warp_samples_per_unit: warp.map_or(0.0, |warp| warp.spacing.recip() as f32),
            warp_table: 0,
            pixel_ratio: view.pixel_ratio,
            handedness: matrix.determinant().signum() as f32,
        };
        let units_per_px =
            (largest_stretch(px_from_map) * plan.fineness).recip().max(2.0 * reach.max_element() / MOST_LEVEL_PX);
        let level = units_per_px.log2() + 0.5;
        let morph = ((level - level.floor() - 1.0) / MORPH_SHARE + 1.0).max(0.0);
        Ok(Self {
            uniforms,
            origin,
            size,
            guard: IVec2::splat(plan.guard_px as i32),
            shown: Bounds { min: centre - reach, max: centre + reach },
            seen: ((centre - half).clamp(min, max), (centre + half).clamp(min, max)),
            units_per_px,
            level: level.floor() as Level,
            morph: (morph * morph * (3.0 - 2.0 * morph)) as f32,
            domain,
        })
    }

    /// The map units in a pixel of the level of detail.
    pub fn unit(&self) -> f64 {
        f64::from(self.level).exp2()
    }

    /// Whether any copy of the square around `middle` is shown.
    pub fn sees(&self, middle: DVec2, half_side: f64) -> bool {
        let Bounds { min, max } = self.shown;
        self.domain.shortest(middle - (min + max) / 2.0).abs().cmple((max - min) / 2.0 + half_side).all()
    }

    /// How far to shift what lies within `xs` for each copy of it that is shown.
    pub fn laps(&self, xs: Range<f64>) -> impl Iterator<Item = f64> + use<> {
        let (width, most) = (self.domain.size.x, if self.domain.wrap { MOST_LAPS / 2.0 } else { 0.0 });
        let (first, last) = ((self.shown.min.x - xs.end) / width, (self.shown.max.x - xs.start) / width);
        (first.ceil().max(-most) as i32..=last.floor().min(most) as i32).map(move |lap| f64::from(lap) * width)
    }
}
