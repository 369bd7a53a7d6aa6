// The holder's colour: its fill, the gradient toward its frontier, the glow past it, and the light behind its fronts.
#include "effects/band.glsl"
#include "plots.glsl"

struct Holder {
    highp vec2 fill;       // how much of the colour land takes, and water
    highp vec2 gradient;   // how much more each takes at the frontier
    highp float outer_glow;
    highp vec4 front_glow;
};
uniform Holder u_holder;

// `uv` is the pixel's place in u_bands.
vec4 add_holder(vec4 color, Plot p, vec2 uv, vec4 bands) {
#ifdef OUTER_GLOW
    if (p.holder == 0u && bands.z > 0.0) {
        // Two glows blend over more, the farther they are from their countries.
        vec2 arm = vec2(0.16, 0.07) * (1.0 - bands.z) / u_band_inverses_px.z;
        vec4 glow = vec4(0.0);
        for (int turn = 0; turn < 4; turn++) {
            glow += 0.25 * textureLod(u_bands, uv + vec2(0.0, 0.5) + arm * u_uv_per_px, 0.0);
            arm = perp(arm);
        }
        color = mix(color, vec4(glow.rgb / max(glow.a, 0.004), 1.0), u_holder.outer_glow * glow.a * bands.z);
    }
#endif
    vec2 fill = u_holder.fill + u_holder.gradient * bands.x;
    return paint(color, unpack_color(p.color), is_water(p) ? fill.y : fill.x);
}

vec4 add_front_glow(vec4 color, Plot p, vec4 bands) {
#ifdef FRONT_GLOW
    if (p.front != 0u) color = paint(color, u_holder.front_glow, bands.w);
#endif
    return color;
}
