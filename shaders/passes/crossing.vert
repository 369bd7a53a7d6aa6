// Reads: the crossings in view, and the plots.
// Draws: each as a capsule.
//
// A crossing in u_pieces is its two ends on the map, and then (steps to the first in this level of detail and in the
// next, the plots that it joins).
#include "capsule_vertex.glsl"
#include "stage.glsl"

uniform sampler2D u_pieces;
uniform vec4 u_paging;

void main() {
    gl_Position = NOWHERE;
    int at = 2 * (gl_VertexID >> 2);
    if (!is_in_batch(at)) return;
    vec4 ends = uintBitsToFloat(staged(u_pieces, first_record() + uint(at)));
    uvec4 rest = staged(u_pieces, first_record() + uint(at) + 1u);
    vec4 from = spot_of(ends.xy);
    uint kind = u_line_slots[CROSSING_LINE].x == u_turn.x ? CROSSING_LINE : NO_LINE;
    place(from, spot_of(ends.zw), describe(plot(rest.z), plot(rest.w), kind, 1.0, from));
    float steps = distance(ends.xy, ends.zw) * float(ARC_STEPS_PER_PX) / u_paging.z;
    v_arcs = ivec4(ivec2(rest.xy), vec2(steps, 0.5 * steps));
}
