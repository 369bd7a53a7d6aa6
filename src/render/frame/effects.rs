//! The style's effects, as the uniforms of `shaders/effects/`.

use glam::{DVec2, IVec2, UVec2, Vec2, Vec3};

use super::{
    camera::Camera,
    lines::LARGEST_SIZE,
    request::Request,
    tables::{NOISE_SIDE, Tables},
};
use crate::{Rgba, gpu::uniforms};

/// A view is from afar until the map is this many times as large. Colours then draw back as it grows so much more.
const AFAR: f64 = 1.3;
const DRAWING_BACK: f64 = 2.5;
/// How far noise moves the terrain's picture and its relief, and the most in their own texels.
const SHIFTS_PX: [f32; 2] = [56.0, 16.0];
const MOST_SHIFTS: [f32; 2] = [4.0, 1.5];

uniforms! {
    pub(crate) struct Pattern { origin: Vec2, periods_per_unit: f32, finer: f32 }
    pub(crate) struct Water {
        shallows: [f32; 4],
        ripples: [f32; 4],
        ripples_px: Vec2,
        shadow: [f32; 4],
        shadow_inverse_px: f32,
        shadow_step: IVec2,
    }
    pub(crate) struct Holder { fill: Vec2, gradient: Vec2, outer_glow: f32, front_glow: [f32; 4] }
    pub(crate) struct Overlays {
        mode_weights: Vec2,
        stripes: Pattern,
        stripe_share: f32,
        fog: [f32; 4],
        fog_grey: f32,
    }
    pub(crate) struct Paper { pattern: Pattern, grain: f32 }
    pub(crate) struct Air { color: [f32; 4], inverse_px: f32, shade: f32 }
    pub(crate) struct Terrain {
        uv: [f32; 4],
        texels: [f32; 4],
        average: [f32; 4],
        strength: Vec2,
        levels: Vec2,
        details: Vec2,
        shifts: [f32; 4],
        noise: Pattern,
    }
    pub(crate) struct Effects {
        u_background: [f32; 4],
        u_beyond: [f32; 4],
        u_air: Air,
        u_ground: Terrain,
        u_terrain: [[f32; 4]; 4],
        u_water: Water,
        u_holder: Holder,
        u_overlays: Overlays,
        u_paper: Paper,
    }
}

impl Effects {
    pub fn new(
        request @ &Request { style, map, marks, view, sight, .. }: &Request<'_>,
        camera: &Camera,
        tables: &Tables,
    ) -> Self {
        let (scale, px_per_unit) = (view.pixel_ratio, sight.focus.px_per_unit);
        let inverse = |width: f32| (width * scale).max(0.01).recip();
        // A whole number of periods spans the map, so that a pattern crosses the seam.
        let pattern = |least_px: f32| {
            let halvings = (f64::from(map.size().x) * px_per_unit / f64::from(least_px * scale)).log2();
            let periods_per_unit = halvings.floor().exp2() / f64::from(map.size().x);
            let origin = (camera.origin * periods_per_unit).fract().as_vec2();
            Pattern { origin, periods_per_unit: periods_per_unit as f32, finer: (halvings - halvings.floor()) as f32 }
        };
        let fall = DVec2::new(style.shadow.x.into(), style.shadow.y.into()) * f64::from(scale);
        let shadow_step = (sight.focus.px_from_map * fall).normalize_or_zero() * fall.length();
        let mode_weights = marks.modes.weights();
        let shares = Vec2::new(1.0, style.water_fill) * (1.0 - mode_weights.element_sum());
        let fill = style.fill + (style.close_up.fill.min(style.fill) - style.fill) * closeness(request, tables);
        let (picture, relief) = (tables.terrain.picture.as_ref(), tables.terrain.relief.as_ref());
        let texels = [picture.map(|it| it.size), relief.map(|it| it.size)].map(|it| it.unwrap_or(UVec2::ONE).as_vec2());
        let per_px = texels.map(|texels| texels / map.size() / px_per_unit as f32);
        let strength = Vec2::new(picture.map_or(0.0, |_| style.picture), relief.map_or(0.0, |_| style.relief));
        let shift = |it: usize| (SHIFTS_PX[it] * per_px[it]).min(Vec2::splat(MOST_SHIFTS[it])) / texels[it];
        Self {
            u_background: style.background.premultiplied(),
            u_beyond: if sight.globe.is_some() { bare_globe(request) } else { style.background }.premultiplied(),
            u_air: Air {
                color: style.air.color.faded((style.air.width > 0.0).into()).to_floats(),
                inverse_px: inverse(style.air.width),
                shade: style.globe_shade,
            },
            u_ground: Terrain {
                uv: bytemuck::cast([camera.origin.as_vec2() / map.size(), map.size().recip()]),
                texels: bytemuck::cast(texels),
                average: picture.map_or(Vec3::ZERO, |picture| picture.average()).extend(1.0).to_array(),
                strength,
                levels: per_px.map(|per_px| per_px.element_product().log2() / 2.0).into(),
                details: Vec2::select(strength.cmpgt(Vec2::ZERO), Vec2::splat(style.detail), Vec2::ZERO),
                shifts: bytemuck::cast([shift(0), shift(1)]),
                noise: pattern(1.5 * NOISE_SIDE as f32),
            },
            u_terrain: [style.land, style.sea, style.lake, style.impassable].map(Rgba::premultiplied),
            u_water: Water {
                shallows: style.shallows.color.to_floats(),
                ripples: style.ripples.color.to_floats(),
                ripples_px: Vec2::new(style.ripples.spacing * scale, inverse(style.ripples.width)),
                shadow: style.shadow.color.to_floats(),
                shadow_inverse_px: inverse(style.shadow.width),
                shadow_step: shadow_step.round().as_ivec2(),
            },
            u_holder: Holder {
                fill: shares * fill,
                gradient: shares
                    * (1.0 - fill)
                    * if style.gradient.width > 0.0 { style.gradient.strength } else { 0.0 },
                outer_glow: shares.x * style.outer_glow.strength,
                front_glow: style.front_glow.color.to_floats(),
            },
            u_overlays: Overlays {
                mode_weights: mode_weights * style.mode_fill,
                stripes: pattern(style.stripes.spacing),
                stripe_share: style.stripes.share,
                fog: style.fog.color.to_floats(),
                fog_grey: style.fog.grey,
            },
            u_paper: Paper { pattern: pattern(0.75 * NOISE_SIDE as f32), grain: style.grain },
        }
    }
}

/// Where the map does not cover a globe. Nobody has been there, so if there is any fog it is there too.
fn bare_globe(&Request { style, map, marks, .. }: &Request<'_>) -> Rgba {
    let (ground, Rgba([red, green, blue, alpha])) =
        (if map.has_water { style.sea } else { style.land }, style.fog.color);
    let grey = Vec3::from_slice(&ground.0.map(f32::from)).dot(Vec3::new(0.3, 0.59, 0.11)).round() as u8;
    let drained = ground.mix(Rgba([grey, grey, grey, ground.0[3]]), style.fog.grey);
    if marks.fog.is_empty() { ground } else { drained.mix(Rgba([red, green, blue, 255]), f32::from(alpha) / 255.0) }
}

/// How far the colours have drawn back from the terrain, from 0 to 1.
pub(crate) fn closeness(&Request { style, map, view, sight, .. }: &Request<'_>, tables: &Tables) -> f32 {
    if style.close_up.size == 0.0 || !tables.terrain.is_shown() {
        return 0.0;
    }
    let map_px = map.size().as_dvec2() * sight.focus.px_per_unit;
    let usual_px = map_px.max_element() * f64::from((f32::from(tables.cells.usual_size) - LARGEST_SIZE) / 10.0).exp2();
    let growth = usual_px / f64::from(style.close_up.size * view.pixel_ratio);
    let share = growth.min((map_px / view.size.as_dvec2()).max_element() / AFAR).log(DRAWING_BACK).clamp(0.0, 1.0);
    (share * share * (3.0 - 2.0 * share)) as f32
}
