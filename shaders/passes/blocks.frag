// Reads: the flooded label field.
// Writes: the block field. Each block's centre walks from its flooded label to its true cell.
#define FACETED
#include "cells.glsl"
#include "fronts.glsl"
#include "label_field.glsl"

uniform isampler2D u_label_field;
out uvec2 o_block;

void main() {
    vec2 seed_pos = seed_pos_at(gl_FragCoord.xy * float(BLOCK));
    ivec4 label = texelFetch(u_label_field, label_texel(seed_pos), 0);
    uint cell = uint(label.z), settled = label.w == 0 ? 0u : locate(cell, seed_pos);
    o_block = uvec2(plot_at(settled, seed_pos), cell);
}
