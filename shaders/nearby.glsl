// What lies near a pixel, from the edge field and the distance fields.
//
// A distance field gives points of an edge a tile apart. That is exact enough far away; near the edge, the pixels at
// those points give the stretches that they lie on.
#include "distance_field.glsl"
#include "edge_field.glsl"
#include "line_kinds.glsl"

const uint NOTHING = 0xffffffffu;

// For each kind: half the length of a dash, the share of the holder's colour, and what `size_fade` adds.
uniform vec4 u_line_manners[LINE_KINDS];

struct Nearby {
    // The line that covers the pixel most, among those of provinces, of regions, and the bold: see `line_key`.
    uvec3 lines;
    float own_px;  // to the edge that the pixel itself knows of
    float frontier_px;
    float shore_px;
    vec2 marks_px;  // to the outline of what is hovered over, and of what is selected
};

const Nearby NOWHERE = Nearby(uvec3(NOTHING), FAR, FAR, FAR, vec2(FAR));

// Sorts by how far the pixel is outside the line's ink, and carries the kind along.
uint line_key(uint kind, float outside_px) { return floatBitsToUint(outside_px + 128.0) & ~15u | kind; }
uint key_kind(uint key) { return key & 15u; }
float key_outside_px(uint key) { return uintBitsToFloat(key) - 128.0; }

// Notes the edge that `texel`, `step_` away, knows of. Gives the way to the foot on that edge's line.
vec2 note(inout Nearby nearby, uvec3 texel, vec2 step_) {
    Stretch stretch = unpack_stretch(texel.y);
    stretch.start += step_;
    float share = share_along(stretch, vec2(0.0)), distance_px = length(stretch.start + stretch.run * saturate(share));
    uint bits = texel.x, kind = bits >> LINE_SHIFT;
    float outside_px = distance_px - u_line_shapes[kind].x;
    if (is_dashed(bits)) {
        float period = u_line_shapes[kind].w, arc_px = uintBitsToFloat(texel.z) + share * length(stretch.run);
        outside_px = max(outside_px, abs(arc_px - period * round(arc_px / period)) - u_line_manners[kind].x);
    }
    if (step_ == vec2(0.0)) nearby.own_px = distance_px;
    uint key = line_key(kind, outside_px);
    if (kind > REGION_LINE) nearby.lines.z = min(nearby.lines.z, key);
#ifdef REGIONS
    else if (kind == REGION_LINE) nearby.lines.y = min(nearby.lines.y, key);
#endif
    else if (kind != NO_LINE) nearby.lines.x = min(nearby.lines.x, key);
    if ((bits & FRONTIER) != 0u) nearby.frontier_px = min(nearby.frontier_px, distance_px);
    if ((bits & SHORE) != 0u) nearby.shore_px = min(nearby.shore_px, distance_px);
#ifdef MARKS
    if ((bits & HOVER) != 0u) nearby.marks_px.x = min(nearby.marks_px.x, distance_px);
    if ((bits & SELECTION) != 0u) nearby.marks_px.y = min(nearby.marks_px.y, distance_px);
#endif
    return stretch.start + stretch.run * share;
}

// The same for the pixel `step_` away, if it knows of an edge.
vec2 ask(inout Nearby nearby, ivec2 pixel, ivec2 step_) {
    uvec3 texel = edge_texel(pixel + step_);
    return (texel.x & HAS_EDGE) == 0u ? vec2(step_) : note(nearby, texel, vec2(step_));
}

// The same, and cheaper, for a step that is shorter than the guard band.
void ask_beside(inout Nearby nearby, ivec2 pixel, ivec2 step_) {
    uvec3 texel = texelFetch(u_edges, pixel + step_, 0).xyz;
    if ((texel.x & HAS_EDGE) != 0u) note(nearby, texel, vec2(step_));
}

// What the pixel's own texel, and its neighbours' if it is crowded, say.
Nearby look_around(ivec2 pixel, uvec3 own) {
    Nearby nearby = NOWHERE;
    if ((own.x & HAS_EDGE) != 0u) note(nearby, own, vec2(0.0));
    if ((own.x & CROWDED) != 0u) {
        ivec2 step_ = ivec2(max(int(0.5 * u_stretches.reach_px), 1), 0);
        for (int turn = 0; turn < 4; turn++) {
            ivec2 next = ivec2(-step_.y, step_.x);
            ask_beside(nearby, pixel, step_);
#ifdef EXACT
            ask_beside(nearby, pixel, step_ + next);
#endif
            step_ = next;
        }
    }
    return nearby;
}

// Pixels to the nearest point in a distance field, as far as `reach.y`. Within `reach.x`, also notes the stretches there.
float look_up(inout Nearby nearby, isampler2D field, ivec2 pixel, vec2 reach) {
    // The viewport has a guard band round it, so the four tiles around a pixel are all in the field.
    ivec2 corner = (pixel - TILE / 2) / TILE;
    vec2 to_corner = (vec2(corner) + 0.5) * float(TILE) - (vec2(pixel) + 0.5);
    vec2 nearest = to_corner + vec2(texelFetch(field, corner, 0).xy) / STEPS_PER_PX;
    float far_px = reach.y + 2.0 * float(TILE);
    if (squared(nearest) > far_px * far_px) return FAR;

    vec2 second = nearest;
    for (int other = 1; other < 4; other++) {
        ivec2 step_ = ivec2(other & 1, other >> 1);
        vec2 point = to_corner + vec2(step_ * TILE) + vec2(texelFetch(field, corner + step_, 0).xy) / STEPS_PER_PX;
        bool is_nearer = squared(point) < squared(nearest);
        if (is_nearer || other == 1 || squared(point) < squared(second)) second = is_nearer ? nearest : point;
        if (is_nearer) nearest = point;
    }
    float distance_px = length(nearest);
    if (distance_px < reach.x) {
        ask(nearby, pixel, ivec2(round(ask(nearby, pixel, ivec2(round(nearest))))));
        // Between the two nearest points, and a step this side of them, a pixel knows the edge that faces this one.
        vec2 between = 0.5 * (nearest + second);
        ask(nearby, pixel, ivec2(round(second)));
        ask(nearby, pixel, ivec2(round(between * max(1.0 - 1.0 / max(length(between), 1.0), 0.0))));
    }
    return distance_px;
}
