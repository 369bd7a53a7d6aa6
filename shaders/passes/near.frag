// Reads: a capsule, of a chain or of a front.
// Writes: the near field. The depth test keeps the nearest edge.
#define VARYING in
#include "block_field.glsl"
#include "capsule.glsl"

out uint o_word;

// Two segments are equally near past the corner that they share. Only the one that the pixel is more squarely beside
// can tell its side, so a little of the overshoot counts as distance.
const float OVERSHOOT_WEIGHT = 0.0002;

void main() {
    vec2 run = v_ends.zw - v_ends.xy, from_start = gl_FragCoord.xy - v_ends.xy;
    float inverse_length = inversesqrt(squared(run)), share = dot(from_start, run) * inverse_length * inverse_length;
    vec2 foot = share >= 1.0 ? v_ends.zw : v_ends.xy + run * max(share, 0.0), way = foot - gl_FragCoord.xy;
    float distance_px = length(way), beside = dot(from_start, perp(run));
    if (distance_px > near_radius_px()) discard;
    gl_FragDepth = depth_of(distance_px + OVERSHOOT_WEIGHT * abs(share - saturate(share)) / inverse_length);

    uvec2 sides = beside > 0.0 ? v_edge.xy : v_edge.yx;
    uint edge = v_edge.z;
#ifdef FRONT
    // Beside a border, a front may be the nearest edge to a pixel of another province.
    if (v_edge.w != 0u) {
        vec2 seed_pos = seed_pos_at(gl_FragCoord.xy);
        sides.x = plot_at(province_at(gl_FragCoord.xy, seed_pos), seed_pos);
    }
#endif
#ifdef CONTESTED
    vec2 seed_pos = seed_pos_at(foot);
    sides = uvec2(plot_at(sides.x, seed_pos), plot_at(sides.y, seed_pos));
    float unused = 1.0;
    edge = edge_between(plot(sides.x), plot(sides.y), true, unused);
    if (edge == 0u && u_frontiers_only != 0) discard;
#endif
    o_word = sides.x | edge & ~PLOT_MASK | pack_heading(distance_px > 0.01 ? way : perp(beside > 0.0 ? -run : run));
}
