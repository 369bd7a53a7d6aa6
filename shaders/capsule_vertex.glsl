// What the vertex shaders of the fields' capsules share.
#define VARYING out
#include "capsule.glsl"
#include "stroke.glsl"

// How far the ink of any line reaches.
uniform float u_most_reach_px;

// Vertices are rounded to a sixteenth of a pixel, at worst.
const float OVERLAP_PX = 0.1;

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

// Sets `v_ends` and this vertex's corner, for the capsule between two spots. If the line runs on from this vertex's end
// to the spot `next`, each of the two segments covers only its half of the bend. Otherwise `next` is zeros.
void place(vec4 from, vec4 to, float radius, vec4 next) {
    if (radius == 0.0 || !keep_in_sight(from, to)) return;
    v_ends = vec4(px_of(from), px_of(to));
    vec4 inward = is_at_end() ? v_ends : v_ends.zwxy;
    vec2 onward = px_of(next) - inward.zw;
    float cap = 0.5 * distance(normalize(inward.zw - inward.xy), normalize(onward)) + OVERLAP_PX / radius;
    bool goes_on = next.z > 0.0 && next.w > 0.0 && squared(onward) > 1e-6 && cap < 1.0;
    gl_Position = corner_of(v_ends, radius, goes_on ? cap : 1.0, u_camera.half_size_px);
}
