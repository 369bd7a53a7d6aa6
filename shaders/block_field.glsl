// The block field has, for the centre of each block, its plot and its cell.
#include "cells.glsl"

uniform usampler2D u_blocks;

// A cell to start a walk from.
uint cell_near(vec2 px) {
    return texelFetch(u_blocks, ivec2(clamp(px / float(BLOCK), vec2(0.0), vec2(textureSize(u_blocks, 0) - 1))), 0).y;
}

// The plot of the province at `px`, whose seed position is `seed_pos`.
uint province_at(vec2 px, vec2 seed_pos) {
    uint cell = cell_near(px);
    return locate(cell, seed_pos);
}
