// Reads: the pieces of the routes.
// Draws: each as a capsule.
#include "route.glsl"
#include "stroke.glsl"

flat out uint v_piece;

void main() {
    v_piece = first_record() + uint(gl_VertexID >> 2);
    float radius = uintBitsToFloat(look_of(v_piece).y) + u_margins_px.x + u_margins_px.y + 0.5;
    gl_Position = is_in_batch(gl_VertexID >> 2) ? corner_of(ends_of(v_piece), radius, 1.0, u_half_size_px) : NOWHERE;
}
