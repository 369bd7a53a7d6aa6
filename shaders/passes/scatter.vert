// Draws each seed as a point in the label field. A vertex's index is its place in u_rim, or past those, its cell's place
// in u_geometry.
#include "cells.glsl"
#include "label_field.glsl"

// These seeds may be off the field, and are drawn at its rim.
uniform ivec4 u_rim[RIM_POINTS / 4];
flat out ivec4 v_texel;

void main() {
    bool is_rim = gl_VertexID < RIM_POINTS;
    int cell = is_rim ? u_rim[gl_VertexID >> 2][gl_VertexID & 3] : gl_VertexID - RIM_POINTS;
    vec2 point = label_point(seed_of(record(u_geometry, uint(cell))));
    vec2 texel = (is_rim ? clamp(floor(point), vec2(0.0), u_labels.size - 1.0) : floor(point)) + 0.5;
    v_texel = ivec4(clamp((point - texel) * u_labels.unit, -1e8, 1e8), cell, 1);
    gl_Position = vec4(2.0 * texel / u_labels.size - 1.0, 0.0, 1.0);
    gl_PointSize = 1.0;
}
