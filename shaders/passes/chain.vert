// Reads: the pages of the chains, and the plots.
// Draws: each leg as a capsule, unless its two plots give it nothing to show.
//
// A leg in u_legs is a plot, the other plot and then its points, in its level's pixels from its page's corner. The first
// two of a_batch are that corner. In u_arcs it is (steps along its chain, the same in the next level, the chain, its
// length in both), and in u_runs a chain is (the steps to its start in each of the two, whether it is run backward).
// With PATHS, the two plots are instead its kind of line, and its share of that line's width above its size.
#include "capsule_vertex.glsl"

uniform usampler2D u_legs;
uniform usampler2D u_arcs;
uniform usampler2D u_runs;
// The map position that pages' corners count from, the map units in a level's pixel, and how far the next level has
// taken over.
uniform vec4 u_paging;

const int LEG_RECORDS = LEG_SEGMENTS / 2 + 1;

vec4 spot_of_point(uvec2 point) {
    // This sum is exact, so a point that two pages share comes out the same in both.
    vec2 position = a_batch.xy + vec2(ivec2(point) >> MORPH_BITS) / float(POINT_STEPS_PER_PX);
#ifdef INK
    uvec2 steps = point & (1u << MORPH_BITS) - 1u;
    position += (vec2(steps) - float(1 << MORPH_BITS - 1)) * (u_paging.w / float(MORPH_STEPS_PER_PX));
#endif
    return spot_of(u_paging.xy + position * (u_paging.z * float(1 << rung())));
}

// Rungs overlap a little, so that no gap opens between their levels.
bool is_on_rung(vec4 spots[LEG_SEGMENTS + 1]) {
    float top = u_camera.nearest_w * float(FIRST_RUNG << rung()), least = spots[0].z, most = least;
    for (int at = 1; at <= LEG_SEGMENTS; at++) {
        least = min(least, spots[at].z);
        most = max(most, spots[at].z);
    }
    return least < 1.01 * top && (rung() == 0 || most > 0.495 * top);
}

#ifdef PATHS
// A river grows to its full width over this many doublings of its length in the picture.
const float SWELLING = 5.0;

// Sets `v_edge`, with the half width in place of a plot, and gives the capsule's radius.
float describe_path(uint kind, uint word, vec4 spot) {
    float size = float(word & (1u << PATH_SIZE_BITS) - 1u) / float(PATH_SIZE_STEPS);
    float whole = wholeness(kind, size, dwindling(spot));
    float half_px = u_line_shapes[kind].x * float(word >> PATH_SIZE_BITS) / 255.0;
    if (kind == RIVER_LINE) half_px *= mix(0.4, 1.0, saturate(whole / SWELLING));
    float strength = u_line_slots[kind].x == u_turn.x ? saturate(whole) * saturate(2.0 * half_px) : 0.0;
    half_px = max(half_px, 0.5);
    v_edge = uvec4(floatBitsToUint(half_px), 0u, kind, floatBitsToUint(strength));
    return (u_line_shapes[kind].y - u_line_shapes[kind].x + half_px) * sign(strength);
}
#endif

void main() {
    gl_Position = NOWHERE;
    if (!is_in_batch(gl_VertexID >> 2)) return;
    uint leg = first_record() + uint(gl_VertexID >> 2);
    uvec4 words[LEG_RECORDS];
    for (int at = 0; at < LEG_RECORDS; at++) words[at] = record(u_legs, uint(LEG_RECORDS) * leg + uint(at));
    uvec2 sides = words[0].xy;

#ifndef PATHS
    Plot a = plot(sides.x & PLOT_MASK), b = plot(sides.y);
    float strength = has_bit(sides.x, FADED_SHIFT) ? 0.0 : has_bit(sides.x, FADING_SHIFT) ? 1.0 - u_paging.w : 1.0;
#ifdef CONTESTED
    uint edge = uint((a.gain | b.gain) != 0u);
#else
    uint edge = (a.gain | b.gain) != 0u ? 0u : edge_between(a, b, true, strength);
#endif
    if (edge == 0u) return;
#endif
    vec4 spots[LEG_SEGMENTS + 1];
    for (int at = 0; at <= LEG_SEGMENTS; at++) {
        spots[at] = spot_of_point(at % 2 == 0 ? words[(at + 1) / 2].zw : words[(at + 1) / 2].xy);
    }
    if (!is_on_rung(spots)) return;
#ifdef PATHS
    place(spots, describe_path(sides.x & PLOT_MASK, sides.y, spots[0]));
#else
    place(spots, describe(a, b, edge, strength, spots[0]));
#endif

#if defined(LINES) && defined(DASHES)
    uvec4 start = record(u_arcs, leg);
    v_arcs = ivec4(start.xy, ivec2(start.w << 16, start.w) >> 16);
#ifndef PATHS
    uvec4 run = record(u_runs, start.z);
    v_arcs = ivec4(run.xy, 0, 0) + (run.z != 0u ? -v_arcs : v_arcs);
#endif
#endif
}
