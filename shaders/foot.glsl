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
    highp float share;       // of the way along that, and past its ends by the overshoot
};

// The leg's points.
vec2 point(int at) {
    if (at < 2) return at == 0 ? v_ends.xy : v_ends.zw;
#ifdef INK
    int bend = v_bends[max(at - 2, 0)];
    return v_ends.zw + vec2(ivec2(bend, bend << 16) >> 16) / BEND_STEPS_PER_PX;
#else
    return v_bends[max(at - 2, 0)];
#endif
}

// On one segment, which is FAR away if it has no length.
Foot foot_on(int segment, vec2 px) {
    vec2 run = point(segment + 1) - point(segment), from_start = px - point(segment);
    float share = dot(from_start, run) / max(squared(run), 1e-20);
    vec2 way = run * saturate(share) - from_start;
    float squared_px = squared(way);
    if (OVERSHOOT_WEIGHT > 0.0) squared_px += OVERSHOOT_WEIGHT * (saturate(share) - share) * dot(way, run);
    return Foot(way, squared(run) > 0.0 ? squared_px : FAR, run, share);
}

Foot foot_of(vec2 px) {
    Foot best = foot_on(0, px);
#ifndef FRONT
    if (point(LEG_SEGMENTS) == point(1)) return best;
    for (int segment = 1; segment < LEG_SEGMENTS; segment++) {
        Foot foot = foot_on(segment, px);
        if (foot.squared_px < best.squared_px) best = foot;
    }
#endif
    return best;
}
