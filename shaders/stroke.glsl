// A stroke is drawn a segment at a time, each as a rectangle around its capsule. That has four vertices, and an
// instance has BATCH of them.
#include "layout.glsl"

// Two numbers of the shader's own; then its rung, above where its records start in 256s; then the rest of that, above
// their count.
in vec4 a_batch;

const vec4 NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);

int rung() { return int(a_batch.z) >> RUNG_SHIFT; }
uint first_record() { return (uint(a_batch.z) & (1u << RUNG_SHIFT) - 1u) << 8 | uint(a_batch.w) >> 8; }
bool is_in_batch(int capsule) { return capsule < (int(a_batch.w) & 255); }

bool is_at_end() { return (gl_VertexID & 1) != 0; }

// This vertex's corner, of the capsule between `ends` on a surface that is twice `half_size_px`. It reaches past its
// end by the share `cap` of the radius.
vec4 corner_of(vec4 ends, float radius, float cap, vec2 half_size_px) {
    vec2 run = ends.zw - ends.xy, along = squared(run) > 0.0 ? normalize(run) * radius : vec2(0.0);
    vec2 px = (is_at_end() ? ends.zw + cap * along : ends.xy - cap * along) + perp(along) * float((gl_VertexID & 2) - 1);
    return vec4(px / half_size_px - 1.0, 0.0, 1.0);
}
