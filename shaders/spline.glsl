// A grid of samples read as a quadratic B-spline, as src/map/spline.rs does. A record holds three samples of a row.
#include "table.glsl"

// The value at `point`, which lies within `extent`, and its slope along x and y.
vec3 spline(usampler2D table, uint first, vec2 extent, vec2 point) {
    vec2 corner = min(floor(point), extent - 1.0), t = point - corner, s = 1.0 - t;
    uint row = uint(extent.x), at = first + uint(corner.y) * row + uint(corner.x);
    mat3 samples = mat3(
        uintBitsToFloat(record(table, at).xyz),
        uintBitsToFloat(record(table, at + row).xyz),
        uintBitsToFloat(record(table, at + 2u * row).xyz));
    vec3 across = vec3(0.5 * s.x * s.x, 0.5 + t.x * s.x, 0.5 * t.x * t.x);
    vec3 level = samples * vec3(0.5 * s.y * s.y, 0.5 + t.y * s.y, 0.5 * t.y * t.y);
    vec3 rise = samples * vec3(-s.y, s.y - t.y, t.y);
    return vec3(dot(level, across), dot(level, vec3(-s.x, s.x - t.x, t.x)), dot(rise, across));
}
