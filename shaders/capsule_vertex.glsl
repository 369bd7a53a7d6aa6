// What the vertex shaders of the fields' capsules share.
#define VARYING out
#include "capsule.glsl"
#include "stroke.glsl"

// How far the ink of any line reaches.
uniform float u_most_reach_px;

// Sets `v_edge`, and gives the capsule's radius, or 0 if it would draw nothing. It lies at about `spot`.
float describe(Plot a, Plot b, uint edge, float strength, vec4 spot) {
    float radius = edge == 0u ? 0.0 : near_radius_px();
#if (defined(LINES) || defined(OUTLINES)) && defined(CONTESTED)
    radius = u_most_reach_px * sign(strength);
    edge = floatBitsToUint(dwindling(spot));
#elif defined(LINES)
    strength *= saturate(wholeness(edge, 0.5 * (a.size + b.size), dwindling(spot)));
    radius = u_line_shapes[edge].y * sign(strength);
#elif defined(OUTLINES)
    if (edge != 0u) radius = uintBitsToFloat(highlight(edge - 1u).y);
#endif
    uvec2 sides = uvec2(a.index, b.index);
    v_edge = uvec4(u_camera.handedness > 0.0 ? sides : sides.yx, edge, floatBitsToUint(strength));
    return radius;
}

// Sets `v_ends` and this vertex's corner, for the capsule between two spots.
void place(vec4 from, vec4 to, float radius) {
    if (radius == 0.0 || !keep_in_sight(from, to)) return;
    v_ends = vec4(px_of(from), px_of(to));
    gl_Position = corner_of(v_ends, radius, u_camera.half_size_px);
}
