// What the shore does to the water: shallows, ripples, and the land's shadow.
#include "camera.glsl"
#include "distance_field.glsl"
#include "plots.glsl"

struct Water {
    highp vec4 shallows;
    highp vec4 ripples;
    highp vec2 ripples_px;  // to the first, and the inverse of how far they reach
    highp vec4 shadow;
    highp float shadow_inverse_px;
    highp ivec2 shadow_step;
};
uniform Water u_water;
uniform isampler2D u_shores;
uniform float u_shore_reach_px;

// Each ripple lies this much farther from the last than that one did from its own.
const float RIPPLE_GROWTH = 0.22;

float ripple(float shore_px) {
    float first = u_water.ripples_px.x;
    float number = max(round(log(1.0 + shore_px * RIPPLE_GROWTH / first) / log(1.0 + RIPPLE_GROWTH)), 1.0);
    float at_px = first * (pow(1.0 + RIPPLE_GROWTH, number) - 1.0) / RIPPLE_GROWTH;
    float cover = saturate(0.5 + 0.5 * max(u_camera.pixel_ratio, 1.0) - abs(shore_px - at_px));
    return cover * saturate(1.0 - at_px * u_water.ripples_px.y);
}

// How much of the light the land keeps from `pixel`.
float shadow(ivec2 pixel) {
    ivec2 caster = pixel - u_water.shadow_step;
    Near near = near_at(caster);
    float shore_px = distance_px(u_shores, SHORE_SHIFT, caster, near);
    bool is_dry = !is_water(plot(plot_of(near)));
    return smoothstep(-0.5, 0.5, (is_dry ? shore_px : -shore_px) * u_water.shadow_inverse_px);
}

vec4 add_water(vec4 color, ivec2 pixel, float shallowness, float shore_px) {
#ifdef SHALLOWS
    color = paint(color, u_water.shallows, shallowness);
#endif
#ifdef RIPPLES
    color = paint(color, u_water.ripples, ripple(min(shore_px, 1000.0)));
#endif
#ifdef SHADOW
    if (shore_px < u_shore_reach_px) color = paint(color, u_water.shadow, shadow(pixel));
#endif
    return color;
}
