// What the vertex shaders of capsules share. A capsule has four vertices, and an instance has BATCH capsules.
#define VARYING out
#include "capsule.glsl"

// Two numbers of the shader's own; then where its records start, in 256s; then the rest of that, above their count.
in vec4 a_batch;
// How far the ink of any line reaches.
uniform float u_most_reach_px;

const vec4 NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);

uint first_record() { return uint(a_batch.z) << 8 | uint(a_batch.w) >> 8; }
bool is_in_batch(int capsule) { return capsule < (int(a_batch.w) & 255); }

// Sets `v_edge`, and gives the capsule's radius, or 0 if it would draw nothing.
float describe(Plot a, Plot b, uint edge, float strength) {
    float radius = edge == 0u ? 0.0 : near_radius_px();
#if (defined(LINES) || defined(OUTLINES)) && defined(CONTESTED)
    radius = u_most_reach_px * sign(strength);
#elif defined(LINES)
    strength *= size_fade(edge, a, b);
    radius = u_line_shapes[edge].y * sign(strength);
#elif defined(OUTLINES)
    if (edge != 0u) radius = uintBitsToFloat(highlight(edge - 1u).y);
#endif
    uvec2 sides = uvec2(a.index, b.index);
    v_edge = uvec4(u_camera.handedness > 0.0 ? sides : sides.yx, edge, floatBitsToUint(strength));
    return radius;
}

// Sets `v_ends`, and gives this vertex's corner.
vec4 corner_of(vec2 from_px, vec2 to_px, float radius) {
    v_ends = vec4(from_px, to_px);
    vec2 run = to_px - from_px, along = squared(run) > 0.0 ? normalize(run) * radius : vec2(0.0);
    vec2 px = ((gl_VertexID & 1) == 0 ? from_px - along : to_px + along) + perp(along) * float((gl_VertexID & 2) - 1);
    return vec4(px / u_camera.centre_px - 1.0, 0.0, 1.0);
}
