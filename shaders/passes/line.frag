// Reads: a capsule, of a chain, a path, a front or a crossing.
// Writes: its line's cover into its byte of the line field. The blend keeps the most, so nothing is inked twice.
#include "foot.glsl"

uniform vec4 u_paging;
uniform float u_most_reach_px;
// The share of each period that is inked, and the period in pixels of this level of detail, and in those of the next.
uniform vec4 u_line_dashes[LINE_KINDS];
out vec4 o_covers;

const float MOST_COVER = float(255 >> INK_BITS);

#ifdef DASHES
// How far the point `share` along the leg is outside a dash. Dashes are fixed to the map within a level of detail.
float outside_dash_px(uint kind, float share, float length_px) {
    uint cycles = uint(u_line_slots[kind].w);
    vec2 phases = (vec2(uvec2(v_arcs.xy) * cycles) + share * vec2(v_arcs.zw) * float(cycles)) / 4294967296.0;
    vec2 outside = (abs(phases - round(phases)) - 0.5 * u_line_dashes[kind].x) * u_line_dashes[kind].yz;
    float stretch = length_px * float(ARC_STEPS_PER_PX) / max(abs(float(v_arcs.z)), 1.0);
    return mix(outside.x, outside.y, u_paging.w) * stretch;
}

// How far `px` is outside the ink. A segment in a gap has none, and one in a dash does not round its end out into the gap.
float outside_dashes_px(uint kind, float half_px, vec2 px) {
    float length_px = 1e-6, along_px = 0.0, least = FAR;
    for (int segment = 0; segment < LEG_SEGMENTS; segment++) length_px += distance(point(segment), point(segment + 1));
    for (int segment = 0; segment < LEG_SEGMENTS; segment++) {
        Foot foot = foot_on(segment, px);
        vec2 shares = (along_px + length(foot.run) * vec2(foot.share, saturate(foot.share))) / length_px;
        float outside_px = max(outside_dash_px(kind, shares.x, length_px), outside_dash_px(kind, shares.y, length_px));
        least = min(least, max(outside_px, sqrt(foot.squared_px) - half_px));
        along_px += length(foot.run);
    }
    return least;
}
#endif

void main() {
    vec2 px = gl_FragCoord.xy - vec2(0.0, 2.0 * u_camera.half_size_px.y * float(u_turn.x));
    float strength = uintBitsToFloat(v_edge.w);
    Foot foot = foot_of(px);
    uint kind = v_edge.z;
#ifdef CONTESTED
    if (sqrt(foot.squared_px) > u_most_reach_px) discard;
    vec2 seed_pos = seed_pos_at(px + foot.way);
    Plot a = plot(plot_at(v_edge.x, seed_pos)), b = plot(plot_at(v_edge.y, seed_pos));
    kind = line_between(a, b, true, strength);
    strength *= saturate(wholeness(kind, 0.5 * (a.size + b.size), uintBitsToFloat(v_edge.z)));
#endif
    vec4 shape = u_line_shapes[kind];
#ifdef PATHS
    shape.x = uintBitsToFloat(v_edge.x);
#endif
    float outside_px = sqrt(foot.squared_px) - shape.x;
#ifdef DASHES
    if (u_line_slots[kind].w != 0) outside_px = outside_dashes_px(kind, shape.x, px);
#endif
    // The steps of a soft edge would show as bands, so there they are dithered.
    float rounding = shape.z < 0.5 ? 0.01 + 0.98 * fract(dot(px, vec2(0.7548777, 0.5698403))) : 0.5;
    float cover = floor(saturate(0.5 - outside_px * shape.z) * strength * MOST_COVER + rounding);
    if (cover == 0.0 || kind == NO_LINE) discard;
    ivec4 slot = u_line_slots[kind];
    o_covers = vec4(equal(slot.yyyy, ivec4(0, 1, 2, 3))) * ((cover * float(1 << INK_BITS) + float(slot.z)) / 255.0);
}
