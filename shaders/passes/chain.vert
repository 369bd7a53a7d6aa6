// Reads: the pages of the chains, and the plots.
// Draws: each segment as a capsule, unless its two plots give it nothing to show.
//
// A point in u_points is (x, y, a plot, the other plot), in its level's pixels from its page's corner. The first two of
// a_batch are that corner. In u_arcs it is (steps along its chain, the same in the next level, the chain), and in
// u_runs a chain is (the steps to its start in each of the two, whether it is run backward).
// With PATHS, the two plots are instead its kind of line, and its share of that line's width above its size.
#include "capsule_vertex.glsl"

uniform usampler2D u_points;
uniform usampler2D u_arcs;
uniform usampler2D u_runs;
// The map position that pages' corners count from, the map units in a level's pixel, and how far the next level has
// taken over.
uniform vec4 u_paging;

vec4 spot_of(uvec4 point) {
    // This sum is exact, so a point that two pages share comes out the same in both.
    vec2 position = a_batch.xy + uintBitsToFloat(point.xy);
#if defined(LINES) || defined(OUTLINES)
    uvec2 steps = uvec2(point.w >> PLOT_BITS, point.w >> PLOT_BITS + MORPH_BITS) & (1u << MORPH_BITS) - 1u;
    position += (vec2(steps) - float(1 << MORPH_BITS - 1)) * (u_paging.w / float(MORPH_STEPS_PER_PX));
#endif
    return spot_of(u_paging.xy + position * (u_paging.z * float(1 << rung())));
}

// Rungs overlap a little, so that no gap opens between their levels.
bool is_on_rung(vec4 from, vec4 to) {
    float top = u_camera.nearest_w * float(FIRST_RUNG << rung());
    return min(from.z, to.z) < 1.01 * top && (rung() == 0 || max(from.z, to.z) > 0.495 * top);
}

#ifdef PATHS
// A river grows to its full width over this many doublings of its length in the picture.
const float SWELLING = 5.0;

// Sets `v_edge`, with the half width in place of a plot, and gives the capsule's radius.
float describe_path(uint kind, uvec2 words, vec4 spot) {
    vec2 sizes = vec2(words & (1u << PATH_SIZE_BITS) - 1u) / float(PATH_SIZE_STEPS);
    vec2 shares = vec2((words & PLOT_MASK) >> PATH_SIZE_BITS) / 255.0;
    float whole = wholeness(kind, 0.5 * (sizes.x + sizes.y), dwindling(spot));
    float half_px = u_line_shapes[kind].x * 0.5 * (shares.x + shares.y);
    if (kind == RIVER_LINE) half_px *= mix(0.4, 1.0, saturate(whole / SWELLING));
    float strength = u_line_slots[kind].x == u_turn.x ? saturate(whole) * saturate(2.0 * half_px) : 0.0;
    half_px = max(half_px, 0.5);
    v_edge = uvec4(floatBitsToUint(half_px), 0u, kind, floatBitsToUint(strength));
    return (u_line_shapes[kind].y - u_line_shapes[kind].x + half_px) * sign(strength);
}
#endif

void main() {
    gl_Position = NOWHERE;
    uint at = first_record() + uint(gl_VertexID >> 2);
    uvec4 first = record(u_points, at);
    if (!is_in_batch(gl_VertexID >> 2) || !has_bit(first.z, GOES_ON_SHIFT)) return;

#ifndef PATHS
    Plot a = plot(first.z & PLOT_MASK), b = plot(first.w & PLOT_MASK);
    float strength = has_bit(first.z, FADED_SHIFT) ? 0.0 : has_bit(first.z, FADING_SHIFT) ? 1.0 - u_paging.w : 1.0;
#ifdef CONTESTED
    uint edge = uint((a.gain | b.gain) != 0u);
#else
    uint edge = (a.gain | b.gain) != 0u ? 0u : edge_between(a, b, true, strength);
#endif
    if (edge == 0u) return;
#endif
    uvec4 second = record(u_points, at + 1u);
    vec4 from = spot_of(first), to = spot_of(second);
    if (!is_on_rung(from, to)) return;
#if defined(LINES) || defined(OUTLINES)
    // A line's round ends are too small to be worth cutting, and a dash may end in one.
    vec4 next = vec4(0.0);
#else
    uvec4 third = record(u_points, is_at_end() ? at + 2u : max(at, 1u) - 1u);
    vec4 next = has_bit(is_at_end() ? second.z : third.z, GOES_ON_SHIFT) ? spot_of(third) : vec4(0.0);
#endif
#ifdef PATHS
    place(from, to, describe_path(first.z & PLOT_MASK, uvec2(first.w, second.w), from), next);
#else
    place(from, to, describe(a, b, edge, strength, from), next);
#endif

#if defined(LINES) && defined(DASHES)
    uvec4 start = record(u_arcs, at);
    v_arcs = ivec4(start.xy, record(u_arcs, at + 1u).xy - start.xy);
#ifndef PATHS
    uvec4 run = record(u_runs, start.z);
    v_arcs = ivec4(run.xy, 0, 0) + (run.z != 0u ? -v_arcs : v_arcs);
#endif
#endif
}
