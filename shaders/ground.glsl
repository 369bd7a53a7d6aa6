// The colour of the ground: terrain, the holder's colour, and what the distance fields add to them.
#include "fronts.glsl"
#include "nearby.glsl"
#include "warp.glsl"

// A colour that fades out over some pixels.
struct Band {
    vec4 color;
    float inverse_px;
};

struct Ground {
    vec4 terrain[4];
    vec4 washes[2];  // over what is hovered over, and what is selected
    vec2 fill;      // how much of its holder's colour land takes, and water
    vec2 gradient;  // how much more at the frontier, and the inverse of the pixels over which that fades
    Band shallows;
    Band glow;
};
uniform Ground u_ground;

// From 1 at the edge to 0 at the band's end, where it levels out so that no rim shows.
float falloff(float distance_px, float inverse_px) {
    float rest = saturate(1.0 - distance_px * inverse_px);
    return rest * rest;
}

vec4 ground(Plot p, Nearby nearby) {
    vec4 color = paint(vec4(0.0), u_ground.terrain[p.terrain], 1.0);
#ifdef SHALLOWS
    if (is_water(p)) color = paint(color, u_ground.shallows.color, falloff(nearby.shore_px, u_ground.shallows.inverse_px));
#endif
    float fill = u_ground.fill.x;
#ifdef GRADIENT
    fill += (1.0 - fill) * u_ground.gradient.x * falloff(nearby.frontier_px, u_ground.gradient.y);
#endif
    color = paint(color, unpack_color(p.color), is_water(p) ? fill * u_ground.fill.y : fill);
    return p.marks == 0u ? color : paint(color, u_ground.washes[p.marks >> 1], 1.0);
}

// Lights the land that a front has just crossed.
vec4 add_glow(vec4 color, Plot p, vec2 map_pos) {
#ifdef GLOW
    if (p.front != 0u) {
        Advance front = advance(p.front, warp(map_pos).seed_pos);
        float behind_px = front.lead * front.length_ * max(u_frame.px_per_unit.x, u_frame.px_per_unit.y);
        float strength = saturate(8.0 * min(front.progress, 1.0 - front.progress));
        color = paint(color, u_ground.glow.color, strength * falloff(behind_px, u_ground.glow.inverse_px));
    }
#endif
    return color;
}
