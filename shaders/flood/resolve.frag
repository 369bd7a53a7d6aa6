// Reads: a flooded field, and for a signed one, its mask.
// Writes: one thing that it says, in bytes, as shaders/flood/decode.glsl reads them.
#include "flood/mask.glsl"

const int LABELS = 0, DISTANCES = 1;

uniform isampler2D u_field;
uniform int u_unit;
uniform int u_is_signed;
uniform float u_reach_px;
uniform int u_product;
uniform float u_grow_px;
out vec4 o_bytes;

// The points of an edge lie a pixel apart, so each stands for a short stretch of it.
float to_edge(ivec2 pixel) {
    float least = FAR;
    for (int tap = 0; tap < 9; tap++) {
        ivec2 from = clamp(pixel + ivec2(tap % 3, tap / 3) - 1, ivec2(0), textureSize(u_field, 0) - 1);
        ivec4 seed = texelFetch(u_field, from, 0);
        float angle = intBitsToFloat(seed.w);
        vec2 point = vec2(seed.xy) / float(u_unit) + vec2(from - pixel), along = vec2(-sin(angle), cos(angle));
        if (seed.z != 0) least = min(least, length(point - along * clamp(dot(point, along), -0.5, 0.5)));
    }
    return least;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    ivec4 seed = texelFetch(u_field, pixel, 0);
    float distance_px = u_is_signed != 0 ? to_edge(pixel) : seed.z == 0 ? FAR : length(vec2(seed.xy)) / float(u_unit);
    bool is_reached = distance_px <= u_reach_px;
    if (!is_reached) distance_px = FAR;
    if (u_is_signed != 0 && is_inside(coverage(pixel))) distance_px = -distance_px;

    if (u_product == LABELS) {
        o_bytes = unpack_color(is_reached ? uint(seed.z) : 0u);
    } else if (u_product == DISTANCES) {
        int steps = clamp(int(round(distance_px * 256.0)) + 0x800000, 0, 0xffffff);
        o_bytes = unpack_color(uint(steps) | 0xff000000u);
    } else {
        o_bytes = vec4(1.0, 1.0, 1.0, saturate(0.5 + u_grow_px - distance_px));
    }
}
