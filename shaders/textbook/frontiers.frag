// The baseline's edge pass.
// Reads: each pixel's plot.
// Writes: a seed at each pixel whose holder differs from the next one's; or, for the shores, whose wetness does.
#include "plots.glsl"

uniform isampler2D u_labels;
uniform ivec2 u_last;
uniform float u_shores_px;
out ivec4 o_texel;

uint plot_index(ivec2 pixel) { return uint(texelFetch(u_labels, min(pixel, u_last), 0).x); }

bool is_frontier(uint a, uint b) {
    return a != b && (u_shores_px > 0.0 ? is_water(plot(a)) != is_water(plot(b)) : plot(a).holder != plot(b).holder);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    uint own = plot_index(pixel);
    bool is_seed = is_frontier(own, plot_index(pixel + ivec2(1, 0))) || is_frontier(own, plot_index(pixel + ivec2(0, 1)));
    o_texel = ivec4(is_seed ? 0 : 32767);
}
