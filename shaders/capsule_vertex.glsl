// What the vertex shaders of the fields' capsules share.
#define VARYING out
#include "capsule.glsl"
#include "stroke.glsl"

// How far the ink of any border reaches.
uniform float u_most_reach_px;

// Sets `v_edge`, and gives the capsule's radius, or 0 if it would draw nothing. It lies at about `spot`.
float describe(Plot a, Plot b, uint edge, float strength, vec4 spot) {
    float radius = edge == 0u ? 0.0 : near_radius_px();
#if defined(INK) && defined(CONTESTED)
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

void set_bend(int at, vec2 point) {
#ifdef INK
    ivec2 steps = ivec2(clamp(round((point - v_ends.zw) * BEND_STEPS_PER_PX), -32767.0, 32767.0));
    v_bends[at] = steps.x << 16 | steps.y & 0xffff;
#else
    v_bends[at] = point;
#endif
}

// Sets the points and this vertex's corner, for the capsule along `spots`. One that is partly out of sight is made straight.
void place(vec4 spots[LEG_SEGMENTS + 1], float radius) {
    vec4 from = spots[0], to = spots[LEG_SEGMENTS];
    if (radius == 0.0 || !keep_in_sight(from, to)) return;
    bool is_whole = from == spots[0] && to == spots[LEG_SEGMENTS];
    vec2 points[LEG_SEGMENTS + 1], first = px_of(from), reach = vec2(0.0);
    for (int at = 1; at <= LEG_SEGMENTS; at++) points[at] = px_of(is_whole ? spots[at] : to);
    mat2 ways = ways_out((points[LEG_SEGMENTS] == first ? points[LEG_SEGMENTS / 2] : points[LEG_SEGMENTS]) - first);
    v_ends = vec4(first, points[1]);
    for (int at = 2; at <= LEG_SEGMENTS; at++) set_bend(at - 2, points[at]);
    for (int at = 1; at <= LEG_SEGMENTS; at++) reach = max(reach, (points[at] - first) * ways);
    gl_Position = vec4((first + ways * (reach + radius)) / u_camera.half_size_px - 1.0, 0.0, 1.0);
}

void place(vec4 from, vec4 to, float radius) {
    vec4 spots[LEG_SEGMENTS + 1];
    for (int at = 0; at <= LEG_SEGMENTS; at++) spots[at] = at == 0 ? from : to;
    place(spots, radius);
}
