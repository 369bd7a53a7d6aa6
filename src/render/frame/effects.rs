//! The style's effects, as the uniforms of `shaders/effects/`.

use glam::{DVec2, IVec2, UVec2, Vec2};

use super::{camera::Camera, request::Request};
use crate::{Rgba, gpu::uniforms, tiled_noise::TiledNoise};

/// The side of the grain's texture. On screen it spans from three quarters of this many pixels to twice that.
pub(crate) const GRAIN_SIDE: u32 = 512;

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
    pub(crate) struct Effects {
        u_background: [f32; 4],
        u_terrain: [[f32; 4]; 4],
        u_water: Water,
        u_holder: Holder,
        u_overlays: Overlays,
        u_paper: Paper,
    }
}

impl Effects {
    pub fn new(&Request { style, map, marks, view, .. }: &Request<'_>, camera: &Camera) -> Self {
        let (scale, px_per_unit) = (view.pixel_ratio, view.px_per_unit());
        let inverse = |width: f32| (width * scale).max(0.01).recip();
        // A whole number of periods spans the map, so that a pattern crosses the seam.
        let pattern = |least_px: f32| {
            let halvings = (f64::from(map.size().x) * px_per_unit / f64::from(least_px * scale)).log2();
            let periods_per_unit = halvings.floor().exp2() / f64::from(map.size().x);
            let origin = (camera.origin * periods_per_unit).fract().as_vec2();
            Pattern { origin, periods_per_unit: periods_per_unit as f32, finer: (halvings - halvings.floor()) as f32 }
        };
        let fall = DVec2::new(style.shadow.x.into(), style.shadow.y.into()) * f64::from(scale);
        let shadow_step = (view.map_from_px.matrix2.inverse() * fall).normalize_or_zero() * fall.length();
        let mode_weights = marks.modes.weights();
        let shares = Vec2::new(1.0, style.water_fill) * (1.0 - mode_weights.element_sum());
        Self {
            u_background: style.background.premultiplied(),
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
                fill: shares * style.fill,
                gradient: shares
                    * (1.0 - style.fill)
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
            u_paper: Paper { pattern: pattern(0.75 * GRAIN_SIDE as f32), grain: style.grain },
        }
    }
}

/// One tile of paper: stains, mottling and fibres, around a middle grey.
pub(crate) fn grain() -> Vec<u8> {
    let octaves = [([4, 4], 0.16), ([11, 11], 0.16), ([37, 37], 0.15), ([70, 190], 0.2), ([200, 130], 0.22)];
    let octaves =
        octaves.map(|(waves, weight)| (TiledNoise::new(waves[0], waves.into()), UVec2::from(waves).as_dvec2(), weight));
    let shade = |texel: u32| {
        let point = (UVec2::new(texel % GRAIN_SIDE, texel / GRAIN_SIDE).as_dvec2() + 0.5) / f64::from(GRAIN_SIDE);
        octaves.iter().map(|(noise, waves, weight)| weight * noise.at(point * *waves)).sum::<f64>()
    };
    (0..GRAIN_SIDE * GRAIN_SIDE).map(|texel| (128.0 + 255.0 * shade(texel)) as u8).collect()
}
