// Reads: the near field and the block field.
// Writes: for each tile, the plot of its pixels that have no edge near.
//
// One of a tile's pixels is within NEAR_PX of all the others, and of its block's centre. If that pixel has an edge near,
// it knows its own plot. If not, no edge parts it from the centre.
#include "near_field.glsl"

uniform usampler2D u_blocks;
out uint o_plot;

void main() {
    ivec2 tile = ivec2(gl_FragCoord.xy);
    Near near = edge_near(tile * TILE + 2 - (tile & 1));
    o_plot = has_edge(near) ? plot_of(near) : texelFetch(u_blocks, tile >> 1, 0).x;
}
