// Reads: the pieces of the routes.
// Draws: each as a capsule.
#include "route.glsl"
#include "stroke.glsl"

flat out uint v_piece;

void main() {
    v_piece = first_record() + uint(gl_VertexID >> 2);
    float radius = uintBitsToFloat(look_of(v_piece).y) + u_margins_px.x + u_margins_px.y + 0.5;
    vec4 ends = ends_of(v_piece);
    vec2 px = (is_at_end() ? ends.zw : ends.xy) + ways_out(ends.zw - ends.xy) * vec2(radius);
    gl_Position = is_in_batch(gl_VertexID >> 2) ? vec4(px / u_half_size_px - 1.0, 0.0, 1.0) : NOWHERE;
}
