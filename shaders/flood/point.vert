// Draws each seed as a point. It has two records in u_seeds: its texel, and what that is to hold.
#include "table.glsl"

uniform usampler2D u_seeds;
uniform vec2 u_size;
flat out ivec4 v_texel;

void main() {
    v_texel = ivec4(record(u_seeds, 2u * uint(gl_VertexID) + 1u));
    gl_Position = vec4(2.0 * (vec2(record(u_seeds, 2u * uint(gl_VertexID)).xy) + 0.5) / u_size - 1.0, 0.0, 1.0);
    gl_PointSize = 1.0;
}
