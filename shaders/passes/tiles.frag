// Reads: the near field, the block field and the plots.
// Writes: for each tile, the plot of its pixels that have no edge near, or its word if it is calm. And the seeds of the
// distance fields: the way to a point of a frontier beside it, and of a shore.
//
// One of a tile's pixels is within NEAR_PX of all the others, and of its block's centre. If that pixel has an edge near,
// it knows its own plot. If not, no edge parts it from the centre, and only the farthest corner may be within half a pixel
// of one.
#include "calm.glsl"
#include "camera.glsl"
#include "near_field.glsl"

uniform usampler2D u_blocks;
uniform int u_is_flat;
layout(location = 0) out uint o_plot;
layout(location = 1) out ivec4 o_frontier;
layout(location = 2) out ivec4 o_shore;

// One pixel a tile leaves no point of the picture farther than NEAR_PX from them all. More give a nearer point.
#ifdef EVERY_PIXEL
const int FIRST = 0, LAST = TILE - 1;
#else
const int FIRST = TILE / 2, LAST = FIRST;
#endif

void offer(vec2 offset, inout ivec4 seed, inout float least) {
    if (squared(offset) < least) seed.xy = ivec2(round(offset * float(STEPS_PER_PX)));
    least = min(least, squared(offset));
}

void find_seeds(ivec2 tile) {
    o_frontier = o_shore = ivec4(NO_OFFSET);
    float to_frontier = FAR, to_shore = FAR;
    for (int y = FIRST; y <= LAST; y++) {
        for (int x = FIRST; x <= LAST; x++) {
            Near near = edge_near(tile * TILE + ivec2(x, y));
            if (!has_edge(near)) continue;
            vec2 offset = vec2(x, y) - 0.5 * float(TILE - 1) + offset_of(near);
            if (has_bit(near.word, FRONTIER_SHIFT)) offer(offset, o_frontier, to_frontier);
            if (has_bit(near.word, SHORE_SHIFT)) offer(offset, o_shore, to_shore);
        }
    }
}

void main() {
    ivec2 tile = ivec2(gl_FragCoord.xy);
    find_seeds(tile);
    Near near = edge_near(tile * TILE + 2 - (tile & 1));
    mat2 map_from_px = mat2(u_camera.map_from_px);
    vec2 map_pos = u_camera.focus + map_from_px * (gl_FragCoord.xy * float(TILE) - u_camera.focus_px);
    bool is_clear = near_distance_px(tile * TILE + 3 * (tile & 1)) >= 0.5
        && (u_is_flat == 0 || inset_px(map_pos, map_from_px) > float(TILE));
    Plot p = plot(texelFetch(u_blocks, tile >> 1, 0).x);
    o_plot = has_edge(near) ? plot_of(near) : is_clear ? calm_word(p) : p.index;
}
