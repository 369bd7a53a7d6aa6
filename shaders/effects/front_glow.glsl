// Lights the land that a front has just crossed.
#include "effects/band.glsl"
#include "fronts.glsl"
#include "warp.glsl"

uniform Band u_front_glow;

vec4 add_front_glow(vec4 color, Plot p, vec2 map_pos) {
#ifdef FRONT_GLOW
    if (p.front != 0u) {
        Advance front = advance(p.front, warp(map_pos).seed_pos);
        float behind_px = front.lead * front.length_ * max(u_frame.px_per_unit.x, u_frame.px_per_unit.y);
        float strength = saturate(8.0 * min(front.progress, 1.0 - front.progress));
        color = paint(color, u_front_glow.color, strength * falloff(behind_px, u_front_glow.inverse_px));
    }
#endif
    return color;
}
