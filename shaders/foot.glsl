// What the fragment shaders of the fields' capsules share: finding the nearest point of the leg.
#define VARYING in
#include "capsule.glsl"

// Two segments are equally near past the corner that they share. Only the one that the pixel is more squarely beside
// can tell its side, so in the near field the overshoot counts for a little more.
#ifdef INK
const float OVERSHOOT_WEIGHT = 0.0;
#else
const float OVERSHOOT_WEIGHT = 0.002;
#endif

struct Foot {
    highp vec2 way;          // from the pixel
    highp float squared_px;  // the distance, with that weight
    highp vec2 run;          // of the segment that it is on
    highp vec2 along_px;     // from the start of the leg: to it, and on past it by the overshoot
};

void try_segment(inout Foot best, inout float length_px, vec2 px, vec2 from, vec2 to) {
    vec2 run = to - from, from_start = px - from;
    float square = squared(run), ahead = dot(from_start, run), share = ahead / max(square, 1e-20);
    vec2 way = run * saturate(share) - from_start;
    float squared_px = squared(way);
    if (OVERSHOOT_WEIGHT > 0.0) squared_px += OVERSHOOT_WEIGHT * (saturate(share) - share) * dot(way, run);
    if (square > 0.0 && squared_px < best.squared_px) {
        best = Foot(way, squared_px, run, length_px + sqrt(square) * vec2(saturate(share), share));
    }
    length_px += sqrt(square);
}

vec2 bend(int at) {
#ifdef INK
    return v_ends.zw + vec2(ivec2(v_bends[at], v_bends[at] << 16) >> 16) / BEND_STEPS_PER_PX;
#else
    return v_bends[at];
#endif
}

Foot foot_of(vec2 px, out float length_px) {
    Foot best = Foot(vec2(FAR), FAR, vec2(0.0), vec2(0.0));
    length_px = 0.0;
    try_segment(best, length_px, px, v_ends.xy, v_ends.zw);
#ifndef FRONT
    if (bend(LEG_SEGMENTS - 2) == v_ends.zw) return best;
    for (int at = 0; at < LEG_SEGMENTS - 1; at++) {
        try_segment(best, length_px, px, at == 0 ? v_ends.zw : bend(max(at - 1, 0)), bend(at));
    }
#endif
    return best;
}

Foot foot_of(vec2 px) {
    float unused;
    return foot_of(px, unused);
}
