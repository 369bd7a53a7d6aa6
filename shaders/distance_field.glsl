// A distance field has a texel for every tile: the offset from its centre to the nearest frontier, or shore.
#include "near_field.glsl"

vec2 offset_px(isampler2D field, ivec2 tile) { return vec2(texelFetch(field, tile, 0).xy) / float(STEPS_PER_PX); }

// The square of the distance to an edge that has the points `a` and `b`. Those of neighbouring tiles are no more than
// a tile apart, unless there is a gap between them.
float squared_to_edge(vec2 a, vec2 b) {
    vec2 run = b - a;
    bool is_joined = squared(run) < 1.7 * float(TILE * TILE);
    return squared(is_joined ? a + run * saturate(-dot(a, run) / max(squared(run), 1e-6)) : a);
}

// From `pixel`, which is in the viewport and has `near`, to the edges with the flag at `shift` that `field` is of.
float distance_px(isampler2D field, int shift, ivec2 pixel, Near near) {
    if (has_bit(near.word, shift)) return near.distance_px;
    ivec2 tile = (pixel - TILE / 2) / TILE;
    vec2 corner = (vec2(tile) + 0.5) * float(TILE) - (vec2(pixel) + 0.5), side = vec2(TILE, 0.0);
    vec2 a = corner + offset_px(field, tile), b = corner + side + offset_px(field, tile + ivec2(1, 0));
    vec2 c = corner + side.xx + offset_px(field, tile + 1), d = corner + side.yx + offset_px(field, tile + ivec2(0, 1));
    float least = min(min(squared_to_edge(a, b), squared_to_edge(b, c)), min(squared_to_edge(c, d), squared_to_edge(d, a)));
    return max(sqrt(least), min(near.distance_px, NEAR_PX));
}
