// The edge field has a texel for every pixel:
//   x: the pixel's exact plot (off the map, that at its edge), the flags below, and the kind of line on its edge
//   y: a short stretch of the edge that matters most near the pixel, as two ends of a byte each way
//   z: only if some line is dashed: the pixels along the whole border to the first end
// Seen from the first end to the second, the pixel's own side is opposite to `perp`.
#include "plots.glsl"

const uint FRONTIER = 1u << 21;  // the holder changes at the edge
const uint SHORE = 1u << 22;     // land meets water there
const uint HOVER = 1u << 23;     // what is hovered over ends there
const uint SELECTION = 1u << 24;
const uint CROWDED = 1u << 25;   // other edges may be near, which neighbouring pixels know of
const uint SEAM = 1u << 26;      // the ground changes colour there for another reason
const uint HAS_EDGE = 1u << 27;
const int LINE_SHIFT = 28;

uniform usampler2D u_edges;

uvec3 edge_texel(ivec2 pixel) { return texelFetch(u_edges, clamp(pixel, ivec2(0), textureSize(u_edges, 0) - 1), 0).xyz; }

struct Stretches {
    float reach_px;  // how near an edge has to be for a pixel to know of it
    float half_px;   // how far a stretch runs each way from its point nearest to the pixel
    float px_per_step;
    float steps_per_px;
};
uniform Stretches u_stretches;

// Relative to the centre of the pixel that holds it.
struct Stretch {
    vec2 start;
    vec2 run;
};

uint pack_stretch(vec2 start, vec2 end) {
    uvec4 steps = floatBitsToUint(clamp(vec4(start, end) * u_stretches.steps_per_px, -128.0, 127.0) + (BYTE_BIAS + 128.0));
    return steps.x & 255u | (steps.y & 255u) << 8 | (steps.z & 255u) << 16 | steps.w << 24;
}

Stretch unpack_stretch(uint bits) {
    vec4 ends = (biased_bytes(bits) - (BYTE_BIAS + 128.0)) * u_stretches.px_per_step;
    return Stretch(ends.xy, ends.zw - ends.xy);
}

// How far along the stretch's line `point` lies: 0 at its start, 1 at its end.
float share_along(Stretch stretch, vec2 point) {
    return dot(point - stretch.start, stretch.run) / max(squared(stretch.run), 1e-6);
}

// From `point` to the nearest point of the stretch.
vec2 toward(Stretch stretch, vec2 point) {
    return stretch.start + stretch.run * saturate(share_along(stretch, point)) - point;
}
