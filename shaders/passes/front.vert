// Reads: the pieces of the fronts' lines, the block field and the plots.
// Draws: as capsules, the parts of them that lie in their own provinces and that no later front has overrun.
//
// A piece in u_pieces is its two ends in seed space. The first two of a_batch are how far to shift it to this copy of
// the map, and its front. It gets a capsule from each end, for where it passes from one province into another.
#include "block_field.glsl"
#include "capsule_vertex.glsl"

uniform usampler2D u_pieces;
uniform vec4 u_paging;
// Steps from the map's corner to the origin, along x and y: in this level of detail, and in the next.
uniform ivec4 u_ruler;

const int HALVINGS = 7;

// The plots behind and before the front at a point, or zeros if it is not there. `point` is in both spaces.
uvec2 sides_at(inout uint cell, vec4 point) {
    uint settled = locate(cell, point.xy);
    for (uint gain = plot(settled).gain; gain != 0u && is_on_map(point.zw);) {
        Plot p = plot(gain);
        if (p.front == uint(a_batch.y)) return uvec2(gain, plot_at(settled, p.gain, point.xy));
        gain = advance(p.front, point.xy).lead >= 0.0 ? 0u : p.gain;
    }
    return uvec2(0u);
}

// Whether a border of `cell` passes within `reach` of `seed_pos`.
bool is_by_border(uint cell, vec2 seed_pos, float reach) {
    uvec4 header = record(u_geometry, cell);
    vec2 from_seed = shortest(seed_pos - seed_of(header));
    for (uint link = 0u; link < 4u * header.w; link++) {
        uvec4 other = record(u_geometry, record(u_geometry, cell + 1u + link / 4u)[link & 3u]);
        vec2 step_ = shortest(uintBitsToFloat(other.xy) - uintBitsToFloat(header.xy));
        if (other.z != header.z && dot(step_, 0.5 * step_ - from_seed) < reach * length(step_)) return true;
    }
    return false;
}

void main() {
    gl_Position = NOWHERE;
    int capsule = gl_VertexID >> 2;
    if (!is_in_batch(capsule >> 1)) return;
    vec4 ends = uintBitsToFloat(record(u_pieces, first_record() + uint(capsule >> 1))) + vec2(a_batch.x, 0.0).xyxy;
    if ((capsule & 1) != 0) ends = ends.zwxy;
    vec4 from = vec4(ends.xy, unwarp(ends.xy)), to = vec4(ends.zw, unwarp(ends.zw));

    vec4 spot = spot_of(from.zw);
    if (spot.z <= 0.0 || spot.w < -0.1) return;
    uint cell = cell_near(px_of(spot));
    uvec2 sides = sides_at(cell, from);
    uint first_cell = cell;
    if (sides.x == 0u) return;
    float share = 1.0, leap = 0.5;
    for (int turn = 0; turn <= HALVINGS; turn++, leap *= 0.5) {
        bool goes_on = sides_at(cell, mix(from, to, share)) == sides;
        if (goes_on && turn == 0) break;
        share += goes_on ? leap : -leap;
    }
    if (share == 1.0 && (capsule & 1) != 0) return;
    Plot a = plot(sides[capsule & 1]), b = plot(sides[1 - (capsule & 1)]);
    float strength = 1.0;
    uint edge = edge_between(a, b, false, strength);
    float radius = describe(a, b, edge, strength, spot);
    if (radius == 0.0) return;
#if !defined(LINES) && !defined(OUTLINES)
    float reach = 0.7 * u_paging.z * exp2(2.0 * dwindling(spot)) + 0.5 * distance(from.xy, to.xy);
    v_edge.w = uint(share < 1.0 || is_by_border(first_cell, from.xy, reach) || is_by_border(cell, to.xy, reach));
#endif
    vec2 end = mix(from.zw, to.zw, share);
    place(spot, spot_of(end), radius, vec4(0.0));
#if defined(LINES) && defined(DASHES)
    // A front has no beginning and its length keeps changing, so its dashes are cut by a ruler, level or upright.
    vec2 start = from.zw * (float(ARC_STEPS_PER_PX) / u_paging.z), run = end * (float(ARC_STEPS_PER_PX) / u_paging.z) - start;
    ivec4 level = ivec4(u_ruler.xz, 0, 0) + ivec4(start.x, 0.5 * start.x, run.x, 0.5 * run.x);
    ivec4 upright = ivec4(u_ruler.yw, 0, 0) + ivec4(start.y, 0.5 * start.y, run.y, 0.5 * run.y);
    v_arcs = abs(run.x) > abs(run.y) ? level : upright;
#endif
}
