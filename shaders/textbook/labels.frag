// The baseline's label pass.
// Reads: the flooded offset to each pixel's seed, and the seeds as they were scattered.
// Writes: each pixel's plot.
#include "cells.glsl"
#include "fronts.glsl"
#include "label_field.glsl"

uniform isampler2D u_offsets;
uniform isampler2D u_seeds;
out ivec4 o_plot;

void main() {
    vec2 map_pos = sight_at(gl_FragCoord.xy).map_pos, seed_pos = seed_pos_at(gl_FragCoord.xy);
    ivec2 texel = label_texel(seed_pos);
    texel += ivec2(round(vec2(texelFetch(u_offsets, texel, 0).xy) / u_labels.unit));
    uint cell = uint(texelFetch(u_seeds, clamp(texel, ivec2(0), ivec2(u_labels.size) - 1), 0).x);
    uint settled = record(u_geometry, cell).z;
    o_plot = ivec4(!is_on_map(map_pos) ? 0u : plot_at(settled, seed_pos));
}
