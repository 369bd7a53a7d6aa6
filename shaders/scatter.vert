// Draws each seed as a point in the label field. The index of a vertex is its cell's place in u_geometry.
#include "cells.glsl"
#include "label_field.glsl"

// Whether these seeds are off the field, and are to be drawn at its rim.
uniform int u_to_rim;
flat out ivec4 v_texel;

void main() {
    vec2 point = label_point(seed_of(record(u_geometry, uint(gl_VertexID))));
    vec2 texel = (u_to_rim != 0 ? clamp(floor(point), vec2(0.0), u_labels.size - 1.0) : floor(point)) + 0.5;
    v_texel = ivec4(clamp((point - texel) * u_labels.unit, -1e8, 1e8), gl_VertexID, 1);
    gl_Position = vec4(2.0 * texel / u_labels.size - 1.0, 0.0, 1.0);
    gl_PointSize = 1.0;
}
