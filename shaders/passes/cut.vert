// Draws: for each batch of the fronts' pieces, its rectangle of the cut field.
#include "cut_field.glsl"
#include "stroke.glsl"

uniform vec2 u_field_size;
// The first two of a_batch, and then where its records start and how many there are.
flat out vec2 v_own;
flat out uvec2 v_records;

void main() {
    v_own = a_batch.xy;
    v_records = uvec2(first_record(), batch_size());
    ivec2 corner = cuts_of(gl_InstanceID) + ivec2((gl_VertexID & 1) * BATCH, gl_VertexID & 2);
    gl_Position = vec4(2.0 * vec2(corner) / u_field_size - 1.0, 0.0, 1.0);
}
