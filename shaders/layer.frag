// Reads: the same fields as the picture does.
// Writes: one of them as a number, low byte in red, to be read back.
#include "nearby.glsl"

const int PROVINCES = 1, COUNTRIES = 2, DISTANCE = 3;

uniform isampler2D u_frontiers;
uniform vec2 u_to_field;
uniform vec2 u_frontier_reach;
uniform int u_mode;
out vec4 o_bytes;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy + u_to_field);
    uvec3 own = edge_texel(pixel);
    uint index = inset_px(map_pos_at(vec2(pixel) + 0.5)) < 0.0 ? 0u : own.x & PLOT_BITS;
    if (u_mode == PROVINCES) {
        o_bytes = unpack_color(province_of(index));
    } else if (u_mode == COUNTRIES) {
        o_bytes = unpack_color(plot(index).holder);
    } else {
        Nearby nearby = look_around(pixel, own);
        float distance_px = look_up(nearby, u_frontiers, pixel, u_frontier_reach);
        distance_px = min(distance_px, nearby.frontier_px);
        uint both = province_of(index) | uint(min(distance_px, 64.0) * 32.0 + 0.5) << 20;
        o_bytes = unpack_color(u_mode == DISTANCE ? uint(min(distance_px * 256.0 + 0.5, 65535.0)) : both);
    }
}
