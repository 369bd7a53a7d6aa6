// The holder's colour: its fill, the gradient toward its frontier, and the glow past it.
#include "effects/band.glsl"
#include "frame.glsl"
#include "plots.glsl"

struct Holder {
    vec2 fill;      // how much of the colour land takes, and how much of that water does
    vec2 gradient;  // how much more at the frontier, and the inverse of the pixels over which that fades
    vec2 glow;      // the same for ground that nobody holds
    float weight;   // less than 1 while a map mode shows
};
uniform Holder u_holder;
uniform sampler2D u_nearest_holders;

vec4 add_holder(vec4 color, Plot p, ivec2 pixel, float frontier_px) {
#ifdef OUTER_GLOW
    if (p.holder == 0u && frontier_px * u_holder.glow.y < 1.0) {
        vec4 glow = textureLod(u_nearest_holders, (vec2(pixel) + 0.5) / vec2(textureSize(u_nearest_holders, 0) * TILE), 0.0);
        return mix(color, vec4(glow.rgb / max(glow.a, 0.004), 1.0), u_holder.weight * u_holder.glow.x * glow.a * falloff(frontier_px, u_holder.glow.y));
    }
#endif
    float fill = u_holder.fill.x;
#ifdef GRADIENT
    fill += (1.0 - fill) * u_holder.gradient.x * falloff(frontier_px, u_holder.gradient.y);
#endif
    return paint(color, unpack_color(p.color), u_holder.weight * (is_water(p) ? fill * u_holder.fill.y : fill));
}
