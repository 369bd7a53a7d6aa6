// Reads: the near field, the block field and the plots.
// Writes: for each tile, the plot of its pixels that have no edge near, or its word if it is calm.
//
// One of a tile's pixels is within NEAR_PX of all the others, and of its block's centre. If that pixel has an edge near,
// it knows its own plot. If not, no edge parts it from the centre, and only the farthest corner may be within half a pixel
// of one.
#include "calm.glsl"
#include "camera.glsl"
#include "near_field.glsl"

uniform usampler2D u_blocks;
uniform int u_is_flat;
out uint o_plot;

void main() {
    ivec2 tile = ivec2(gl_FragCoord.xy);
    Near near = edge_near(tile * TILE + 2 - (tile & 1));
    mat2 map_from_px = mat2(u_camera.map_from_px);
    vec2 map_pos = u_camera.focus + map_from_px * (gl_FragCoord.xy * float(TILE) - u_camera.focus_px);
    bool is_clear = near_distance_px(tile * TILE + 3 * (tile & 1)) >= 0.5
        && (u_is_flat == 0 || inset_px(map_pos, map_from_px) > float(TILE));
    Plot p = plot(texelFetch(u_blocks, tile >> 1, 0).x);
    o_plot = has_edge(near) ? plot_of(near) : is_clear ? calm_word(p) : p.index;
}
