// Reads: the cut field, and the plots.
// Draws: what is left of the fronts' pieces, as capsules.
#include "capsule_vertex.glsl"
#include "cut_field.glsl"

uniform usampler2D u_cuts;
uniform vec4 u_paging;
// Steps from the map's corner to the origin, along x and y: in this level of detail, and in the next.
uniform ivec4 u_ruler;

void main() {
    gl_Position = NOWHERE;
    ivec2 texel = cuts_of(gl_InstanceID) + ivec2(gl_VertexID >> 2, 0);
    vec4 ends = uintBitsToFloat(texelFetch(u_cuts, texel, 0));
    uvec4 cut = texelFetch(u_cuts, texel + ivec2(0, 1), 0);
    if (!is_in_batch(gl_VertexID >> 3) || cut.x == 0u) return;

    Plot a = plot(cut.x), b = plot(cut.y);
    vec4 from = spot_of(ends.xy);
    float strength = 1.0;
    uint edge = edge_between(a, b, false, strength);
    place(from, spot_of(ends.zw), describe(a, b, edge, strength, from));
#ifndef INK
    v_edge.w = cut.z;
#endif
#if defined(LINES) && defined(DASHES)
    // A front has no beginning and its length keeps changing, so its dashes are cut by a ruler, level or upright.
    vec4 steps = ends * (float(ARC_STEPS_PER_PX) / u_paging.z);
    vec2 start = steps.xy, run = steps.zw - start;
    ivec4 level = ivec4(u_ruler.xz, 0, 0) + ivec4(start.x, 0.5 * start.x, run.x, 0.5 * run.x);
    ivec4 upright = ivec4(u_ruler.yw, 0, 0) + ivec4(start.y, 0.5 * start.y, run.y, 0.5 * run.y);
    v_arcs = abs(run.x) > abs(run.y) ? level : upright;
#endif
}
