// Draws each seed as a point in the label field. A vertex's index is its place in u_rim, or past those, its cell's place
// in u_geometry.
#include "cells.glsl"
#include "label_field.glsl"

// The seeds of points all round a rectangle of so many texels. They may be off the field, and are drawn at those points.
uniform ivec4 u_rim[RIM_POINTS / 4];
uniform vec2 u_rim_size;
flat out ivec4 v_texel;

vec2 rim_texel(int place) {
    vec2 turn = vec2(float(place) / float(RIM_POINTS / 4)) - vec2(0.0, 1.0);
    vec2 share = clamp(min(turn, 3.0 - turn), 0.0, 1.0);
    return clamp(0.5 * u_labels.size + (share - 0.5) * u_rim_size, vec2(0.0), u_labels.size - 1.0);
}

void main() {
    bool is_rim = gl_VertexID < RIM_POINTS;
    int cell = is_rim ? u_rim[gl_VertexID >> 2][gl_VertexID & 3] : gl_VertexID - RIM_POINTS;
    vec2 point = label_point(seed_of(record(u_geometry, uint(cell))));
    vec2 texel = floor(is_rim ? rim_texel(gl_VertexID) : point) + 0.5;
    v_texel = ivec4(clamp((point - texel) * u_labels.unit, -1e8, 1e8), cell, 1);
    gl_Position = vec4(2.0 * texel / u_labels.size - 1.0, 0.0, 1.0);
    gl_PointSize = 1.0;
}
