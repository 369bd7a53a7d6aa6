//! Where a frame's fields lie on the map, and how much detail they show.

use std::ops::Range;

use glam::{DMat2, DMat3, DMat4, DVec2, DVec3, DVec4, IVec2, UVec2, Vec2, Vec4Swizzles};

use super::{
    globe::Globe,
    plan::Plan,
    request::Request,
    sight::{MOST_LAPS, Sight},
};
use crate::{
    Error, Result,
    gpu::uniforms,
    map::{
        geometry::{Domain, boxes::Bounds, chains::Level},
        warp::largest_stretch,
    },
    shaders::{layout, layouts},
};

pub(crate) const TILE: u32 = layout("TILE");
pub(crate) const BLOCK: u32 = layout("BLOCK");
layouts!(FIRST_RUNG);
const RUNGS: usize = 9;

/// Over this last share of a level's zooms, its lines move to those of the next.
const MORPH_SHARE: f64 = 0.12;
/// A view that is stretched far gets a coarser level, so that its longer side spans no more of that level's pixels.
const MOST_LEVEL_PX: f64 = 65_536.0;
/// How far a straight segment may stray from a globe's curve.
const SAG_PX: f64 = 0.1;

uniforms! {
    /// `Camera` in `shaders/camera.glsl`.
    pub(crate) struct CameraUniforms {
        to_x: [f32; 4],
        to_y: [f32; 4],
        to_w: [f32; 4],
        to_depth: [f32; 4],
        facing: [f32; 4],
        map_from_px: [f32; 4],
        horizon: [f32; 4],
        globe: GlobeUniforms,
        half_size_px: Vec2,
        focus_px: Vec2,
        focus: Vec2,
        origin: Vec2,
        bounds: [f32; 4],
        wrap: Vec2,
        warp_origin: Vec2,
        warp_extent: Vec2,
        warp_samples_per_unit: f32,
        warp_table: i32,
        px_per_unit: f32,
        nearest_w: f32,
        pixel_ratio: f32,
        handedness: f32,
    }
    /// `Globe` in `shaders/globe.glsl`.
    pub(crate) struct GlobeUniforms {
        radians_per_unit: Vec2,
        latitude: [f32; 4],
        swell: f32,
        lap: Vec2,
        ray_x: [f32; 4],
        ray_y: [f32; 4],
        ray: [f32; 4],
        radius_px: f32,
    }
}

/// Some rows of a view, with their guard band.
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
    /// The same, by *rung*: ground twice as far away is a rung higher, and has the next level of detail.
    pub rungs: [Bounds; RUNGS],
    /// The corners of the part of seed space that the fields show, within one lap.
    pub seen: (DVec2, DVec2),
    /// Where the map is most enlarged, and as far as detail goes.
    pub units_per_px: f64,
    pub level: Level,
    /// How far the next coarser level has taken over.
    pub morph: f32,
    /// Its window is the fields, and the lines' reach around them.
    sight: Sight,
    /// From the laps of `sight` to those around `origin`.
    shift: DVec2,
    domain: Domain,
}

impl Camera {
    pub fn new(&Request { view, sight, map, .. }: &Request<'_>, plan: &Plan, rows: Range<u32>) -> Result<Self> {
        let (domain, focus, guard_px) = (map.geometry.domain, sight.focus, f64::from(plan.guard_px));
        let is_sane = |matrix: DMat2| largest_stretch(matrix) < 1e12;
        if !(is_sane(focus.px_from_map) && is_sane(focus.px_from_map.inverse()) && focus.map_pos.length() < 1e15) {
            return Err(Error::Camera("the view has no area, or is too large or too small to draw".into()));
        }
        let sides = [view.size.x, rows.end - rows.start].map(|side| side.min(1 << 30));
        let size = UVec2::from(sides.map(|side| (side + 2 * plan.guard_px).next_multiple_of(BLOCK)));
        let corner_px = DVec2::Y * f64::from(rows.start) - guard_px;
        let reach_px = 3.0 + f64::from(plan.lines.reach_px.max(plan.outline_reach_px));
        let window = Bounds { min: corner_px, max: corner_px + size.as_dvec2() }.grown(reach_px);
        let (whole, sight) = (sight, sight.through(window));

        let centre = if sight.globe.is_some() { focus.map_pos } else { domain.wrapped(focus.map_pos) };
        let (origin, shift) = (centre.clamp(DVec2::ZERO, domain.size).as_vec2().as_dvec2(), centre - focus.map_pos);
        let mut rungs = [Bounds::NOTHING; RUNGS];
        for (rung, bounds) in rungs.iter_mut().enumerate().take(if sight.is_flat { 1 } else { RUNGS }) {
            let shown = sight.shown_at(domain, &rung_ws(&sight, rung));
            *bounds = Bounds { min: shown.min + shift, max: shown.max + shift };
        }
        let shown = rungs.into_iter().fold(Bounds::NOTHING, Bounds::with);
        let shown = if shown == Bounds::NOTHING { Bounds::around([origin]) } else { shown };

        let (min, max) = domain.padded_around(centre.x, domain.size.x / 2.0);
        let units_per_px =
            (whole.finest * plan.fineness).recip().max((rungs[0].max - rungs[0].min).max_element() / MOST_LEVEL_PX);
        let level = units_per_px.log2() + 0.5;
        let morph = ((level - level.floor() - 1.0) / MORPH_SHARE + 1.0).max(0.0);
        let warp = map.geometry.warp.as_ref();
        Ok(Self {
            uniforms: CameraUniforms {
                half_size_px: size.as_vec2() / 2.0,
                focus_px: (focus.px - corner_px).as_vec2(),
                focus: (centre - origin).as_vec2(),
                origin: origin.as_vec2(),
                bounds: bytemuck::cast(edges(sight.globe, domain).map(|corner| (corner - origin).as_vec2())),
                wrap: if domain.wrap { DVec2::new(domain.size.x, domain.size.x.recip()).as_vec2() } else { Vec2::ZERO },
                warp_origin: warp.map_or(Vec2::ZERO, |warp| warp.tile_pos(origin).as_vec2()),
                warp_extent: warp.map_or(Vec2::ONE, |warp| warp.shifts[0].extent().as_vec2()),
                warp_samples_per_unit: warp.map_or(0.0, |warp| warp.spacing.recip() as f32),
                pixel_ratio: view.pixel_ratio,
                ..lens_uniforms(&sight, domain)
            },
            origin,
            size,
            guard: IVec2::splat(plan.guard_px as i32),
            shown,
            rungs,
            seen: ((shown.min - domain.margin).clamp(min, max), (shown.max + domain.margin).clamp(min, max)),
            units_per_px,
            level: level.floor() as Level,
            morph: (morph * morph * (3.0 - 2.0 * morph)) as f32,
            sight,
            shift,
            domain,
        })
    }

    /// The map units in a pixel of the level of detail.
    pub fn unit(&self) -> f64 {
        f64::from(self.level).exp2()
    }

    /// The longest segment that can be drawn straight, where a pixel is `unit` map units.
    pub fn straight(&self, unit: f64) -> f64 {
        let radius = |globe: Globe| globe.degrees_per_unit.max_element().to_radians().recip();
        self.sight.globe.map_or(f64::INFINITY, |globe| (8.0 * SAG_PX * unit * radius(globe)).sqrt())
    }

    /// Whether any of `bounds`, which is on one of the [`laps`](Self::laps), may show on a rung.
    pub fn sees_on(&self, rung: usize, Bounds { min, max }: Bounds) -> bool {
        let bounds = Bounds { min: min - self.shift, max: max - self.shift };
        self.sight.is_flat || self.sight.may_see_at(bounds, &rung_ws(&self.sight, rung))
    }

    /// Whether any copy of the square around `middle` is shown.
    pub fn sees(&self, middle: DVec2, half_side: f64) -> bool {
        let Bounds { min, max } = self.shown;
        let is_seen =
            |lap: f64| self.sight.may_see(Bounds::around([middle + DVec2::X * lap - self.shift]).grown(half_side));
        self.domain.shortest(middle - (min + max) / 2.0).abs().cmple((max - min) / 2.0 + half_side).all()
            && (self.sight.is_flat || self.laps(middle.x - half_side..middle.x + half_side).any(is_seen))
    }

    /// How far to shift what lies within `xs` for each copy of it that is shown.
    pub fn laps(&self, xs: Range<f64>) -> impl Iterator<Item = f64> + use<> {
        laps(self.shown, self.domain, xs)
    }
}

/// How far to shift what lies within `xs` for each copy of it that touches `shown`.
pub(crate) fn laps(shown: Bounds, domain: Domain, xs: Range<f64>) -> impl Iterator<Item = f64> + use<> {
    let width = domain.size.x;
    let (first, last) = ((shown.min.x - xs.end) / width, (shown.max.x - xs.start) / width);
    let (middle, most) = if domain.wrap { (((first + last) / 2.0).round(), MOST_LAPS / 2.0) } else { (0.0, 0.0) };
    (first.ceil().max(middle - most) as i64..=last.floor().min(middle + most) as i64).map(move |lap| lap as f64 * width)
}

/// As `is_on_rung` in `shaders/passes/chain.vert` has them, and a little more.
fn rung_ws(sight: &Sight, rung: usize) -> Range<f64> {
    let top = sight.ws[0] * f64::from(FIRST_RUNG << rung);
    (if rung == 0 { 0.0 } else { top / 2.1 })..if rung + 1 == RUNGS { f64::INFINITY } else { top * 1.05 }
}

/// The map's corners, which are far off where it has no edge.
fn edges(globe: Option<Globe>, domain: Domain) -> [DVec2; 2] {
    let [_, south, _, north] = globe.map_or([0.0; 4], |globe| globe.geography.bounds);
    let is_round = globe.map_or(domain.wrap, |globe| globe.is_closed());
    let far = |has_none: bool| if has_none { 1e20 } else { 0.0 };
    [-DVec2::new(far(is_round), far(north == 90.0)), domain.size + DVec2::new(far(is_round), far(south == -90.0))]
}

fn floats(numbers: DVec4) -> [f32; 4] {
    numbers.as_vec4().to_array()
}

/// Those that say how the ground is seen. They count from the focus: on a plane in map units, and on a globe in radii
/// to the east, to the north and up.
fn lens_uniforms(sight @ &Sight { focus, globe, ws, .. }: &Sight, domain: Domain) -> CameraUniforms {
    let world_from_local = globe.map_or(DMat4::from_translation(focus.map_pos.extend(0.0)), |globe| {
        let [east, north, up] = Globe::axes(globe.degrees_at(focus.map_pos)).map(|axis| axis * globe.radius);
        DMat4::from_cols(east.extend(0.0), north.extend(0.0), up.extend(0.0), up.extend(1.0))
    });
    let [x, y, depth, w] = [0, 1, 2, 3].map(|row| (sight.px_from_world * world_from_local).row(row));
    let [x, y] = [x - w * focus.px.x, y - w * focus.px.y].map(|row| row.with_w(0.0));
    let (facing, map_from_px) = (world_from_local.transpose() * sight.facing(), focus.px_from_map.inverse());
    let slope = -(map_from_px.transpose() * w.xy());
    let round = |globe: Globe| {
        let eye = world_from_local.inverse() * sight.eye;
        let (along, closeness) = (-eye.xyz().normalize(), eye.w / eye.xyz().length());
        // Each pixel's ray starts as far from the camera as the focus is.
        let level = if eye.w == 0.0 { along } else { w.xyz() };
        let starts = DMat3::from_cols(x.xyz(), y.xyz(), level).transpose().inverse();
        let (latitude, swell) = (globe.degrees_at(focus.map_pos).y.to_radians(), globe.geography.projection.swell());
        let northing = globe.northing(focus.map_pos.y).to_radians();
        let middle = if domain.wrap && globe.is_closed() { 0.0 } else { domain.size.x / 2.0 - focus.map_pos.x };
        GlobeUniforms {
            radians_per_unit: (globe.degrees_per_unit * 1_f64.to_radians()).as_vec2(),
            latitude: floats(DVec4::new(latitude.sin(), latitude.cos(), latitude, northing)),
            swell: swell.unwrap_or_default() as f32,
            lap: DVec2::new(middle, 360.0 / globe.degrees_per_unit.x).as_vec2(),
            ray_x: floats((starts * DVec3::X).extend(0.0)),
            ray_y: floats((starts * DVec3::Y).extend(0.0)),
            ray: floats(along.extend(closeness)),
            radius_px: starts.x_axis.length().recip() as f32,
        }
    };
    CameraUniforms {
        to_x: floats(x),
        to_y: floats(y),
        to_w: floats(w),
        to_depth: floats(depth),
        facing: floats(facing / facing.w),
        map_from_px: map_from_px.as_mat2().to_cols_array(),
        horizon: floats(slope.extend(ws[1].recip()).extend(slope.length().recip().min(1e9))),
        globe: globe.map_or(bytemuck::Zeroable::zeroed(), round),
        px_per_unit: focus.px_per_unit as f32,
        nearest_w: ws[0] as f32,
        handedness: focus.px_from_map.determinant().signum() as f32,
        ..bytemuck::Zeroable::zeroed()
    }
}
