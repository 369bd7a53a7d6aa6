// A stroke is drawn a piece at a time, each as a rectangle around its capsule. That has four vertices, and an instance
// has BATCH of them.
#include "layout.glsl"

// Two numbers of the shader's own; then its rung, above where its records start in 256s; then the rest of that, above
// their count.
in vec4 a_batch;

const vec4 NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);

int rung() { return int(a_batch.z) >> RUNG_SHIFT; }
uint first_record() { return (uint(a_batch.z) & (1u << RUNG_SHIFT) - 1u) << 8 | uint(a_batch.w) >> 8; }
int batch_size() { return int(a_batch.w) & 255; }
bool is_in_batch(int capsule) { return capsule < batch_size(); }

bool is_at_end() { return (gl_VertexID & 1) != 0; }

// The two ways to this vertex's corner of a rectangle that lies along `run`.
mat2 ways_out(vec2 run) {
    vec2 along = squared(run) > 0.0 ? normalize(run) : vec2(0.0);
    return mat2(is_at_end() ? along : -along, perp(along) * float((gl_VertexID & 2) - 1));
}
