// Reads: a capsule, of a chain or of a front.
// Writes: the near field. The depth test keeps the nearest edge.
#include "block_field.glsl"
#include "foot.glsl"

out uint o_word;

void main() {
    Foot foot = foot_of(gl_FragCoord.xy);
    float distance_px = sqrt(foot.squared_px), beside = -dot(foot.way, perp(foot.run));
    if (distance_px > near_radius_px()) discard;
    gl_FragDepth = depth_of(distance_px);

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
    vec2 seed_pos = seed_pos_at(gl_FragCoord.xy + foot.way);
    sides = uvec2(plot_at(sides.x, seed_pos), plot_at(sides.y, seed_pos));
    float unused = 1.0;
    edge = edge_between(plot(sides.x), plot(sides.y), true, unused);
    if (edge == 0u && u_frontiers_only != 0) discard;
#endif
    vec2 way = distance_px > 0.01 ? foot.way : perp(beside > 0.0 ? -foot.run : foot.run);
    o_word = sides.x | edge & ~PLOT_MASK | pack_heading(way);
}
