// The near field has a texel for each pixel within NEAR_PX of an edge whose sides differ in colour. Its depth is the
// distance, and its word the pixel's plot, the edge's flags and the way there. Other pixels have a depth past
// this frame's slice, and the plot of their tile.
#include "layout.glsl"

uniform sampler2D u_near_depths;
uniform usampler2D u_near;
uniform usampler2D u_tiles;

uniform int u_near_slice;

const float NEAR_PX = float(NEAR_TENTHS) / 10.0, SLICE_PX = 4.0;
// Depths are whole steps, of fewer bits than the buffer has, so that a distance reads back the same from any slice.
const float DEPTH_STEPS = float(1 << 22), PX_PER_STEP = SLICE_PX * float(NEAR_SLICES) / DEPTH_STEPS;

// The line field's depths have the same slices, and this many covers in each.
const float OUTLINE_COVERS = DEPTH_STEPS / float(NEAR_SLICES << HIGHLIGHT_BITS) - 1.0;

float depth_of(float distance_px) {
    return (floor(distance_px / PX_PER_STEP) + 0.5) / DEPTH_STEPS + float(u_near_slice) / float(NEAR_SLICES);
}

struct Near {
    highp uint word;
    highp float distance_px;  // SLICE_PX where there is no edge
};

bool has_edge(Near near) { return near.distance_px < SLICE_PX; }
uint plot_of(Near near) { return near.word & PLOT_MASK; }

float near_distance_px(ivec2 pixel) {
    float steps = floor(texelFetch(u_near_depths, pixel, 0).x * DEPTH_STEPS);
    return min(steps * PX_PER_STEP - float(u_near_slice) * SLICE_PX, SLICE_PX);
}

// Without the tile's plot.
Near edge_near(ivec2 pixel) {
    float distance_px = near_distance_px(pixel);
    return Near(distance_px < SLICE_PX ? texelFetch(u_near, pixel, 0).x : 0u, distance_px);
}

uint tile_at(ivec2 pixel) { return texelFetch(u_tiles, ivec2(uvec2(pixel) / uint(TILE)), 0).x; }

// Reading both words is quicker than waiting to learn which is needed.
Near near_at(ivec2 pixel, uint tile) {
    uint word = texelFetch(u_near, pixel, 0).x;
    float distance_px = near_distance_px(pixel);
    return Near(distance_px < SLICE_PX ? word : tile, distance_px);
}

Near near_at(ivec2 pixel) { return near_at(pixel, tile_at(pixel)); }

ivec2 within_fields(ivec2 pixel) { return clamp(pixel, ivec2(0), textureSize(u_near, 0) - 1); }

// A direction as a place on a diamond: a byte for x, and a bit for the sign of y.
uint pack_heading(vec2 way) {
    return (uint(way.x / (abs(way.x) + abs(way.y)) * 127.0 + 127.5) | (way.y < 0.0 ? 256u : 0u)) << HEADING_SHIFT;
}

// The way to the edge, of a length from 0.7 to 1.
vec2 heading_of(Near near) {
    float x = float(near.word >> HEADING_SHIFT & 255u) / 127.0 - 1.0;
    return vec2(x, near.word >> HEADING_SHIFT < 256u ? 1.0 - abs(x) : abs(x) - 1.0);
}

vec2 offset_of(Near near) { return normalize(heading_of(near)) * near.distance_px; }
