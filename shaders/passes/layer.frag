// Reads: the block field, the near field and the frontier field.
// Writes: one layer as a number, low byte in red, to be read back. Each pixel is located, so labels are exact.
#include "block_field.glsl"
#include "distance_field.glsl"
#include "fronts.glsl"

const int PROVINCES = 1, COUNTRIES = 2, DISTANCE = 3;

uniform isampler2D u_frontiers;
uniform vec2 u_to_field;
uniform int u_mode;
out vec4 o_bytes;

void main() {
    vec2 px = gl_FragCoord.xy + u_to_field, seed_pos = seed_pos_at(px);
    uint province = u_mode == DISTANCE || !is_on_map(sight_at(px)) ? 0u : province_at(px, seed_pos);
    if (u_mode == PROVINCES) {
        o_bytes = unpack_color(province);
    } else if (u_mode == COUNTRIES) {
        o_bytes = unpack_color(plot(plot_at(province, seed_pos)).holder);
    } else {
        float frontier_px = distance_px(u_frontiers, FRONTIER_SHIFT, ivec2(px), edge_near(ivec2(px)));
        uint both = province | uint(min(frontier_px, 64.0) * 32.0 + 0.5) << 20;
        o_bytes = unpack_color(u_mode == DISTANCE ? uint(min(frontier_px * 256.0 + 0.5, 65535.0)) : both);
    }
}
