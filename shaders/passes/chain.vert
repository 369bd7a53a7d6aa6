// Reads: the pages of the chains, and the plots.
// Draws: each segment as a capsule, unless its two plots give it nothing to show.
//
// A point in u_points is (x, y, a plot, the other plot), in its level's pixels from its page's corner. The first two of
// a_batch are that corner. In u_arcs it is (steps along its chain, the same in the next level, the chain), and in
// u_runs a chain is (the steps to its start in each of the two, whether it is run backward).
#include "capsule_vertex.glsl"

uniform usampler2D u_points;
uniform usampler2D u_arcs;
uniform usampler2D u_runs;
// The map position that pages' corners count from, the map units in a level's pixel, and how far the next level has
// taken over.
uniform vec4 u_paging;

vec2 px_of(uvec4 point) {
    // This sum is exact, so a point that two pages share comes out the same in both.
    vec2 position = a_batch.xy + uintBitsToFloat(point.xy);
#if defined(LINES) || defined(OUTLINES)
    uvec2 steps = uvec2(point.w >> PLOT_BITS, point.w >> PLOT_BITS + MORPH_BITS) & (1u << MORPH_BITS) - 1u;
    position += (vec2(steps) - float(1 << MORPH_BITS - 1)) * (u_paging.w / float(MORPH_STEPS_PER_PX));
#endif
    return px_at(u_paging.xy + position * u_paging.z);
}

void main() {
    gl_Position = NOWHERE;
    uint at = first_record() + uint(gl_VertexID >> 2);
    uvec4 from = record(u_points, at);
    if (!is_in_batch(gl_VertexID >> 2) || !has_bit(from.z, GOES_ON_SHIFT)) return;

    Plot a = plot(from.z & PLOT_MASK), b = plot(from.w & PLOT_MASK);
    float strength = has_bit(from.z, FADED_SHIFT) ? 0.0 : has_bit(from.z, FADING_SHIFT) ? 1.0 - u_paging.w : 1.0;
#ifdef CONTESTED
    float radius = (a.gain | b.gain) == 0u ? 0.0 : describe(a, b, 1u, strength);
#else
    uint edge = edge_between(a, b, true, strength);
    float radius = (a.gain | b.gain) != 0u ? 0.0 : describe(a, b, edge, strength);
#endif
    if (radius == 0.0) return;
    gl_Position = corner_of(px_of(from), px_of(record(u_points, at + 1u)), radius);
#if defined(LINES) && defined(DASHES)
    uvec4 start = record(u_arcs, at), run = record(u_runs, start.z);
    ivec4 arcs = ivec4(start.xy, record(u_arcs, at + 1u).xy - start.xy);
    v_arcs = ivec4(run.xy, 0, 0) + (run.z != 0u ? -arcs : arcs);
#endif
}
