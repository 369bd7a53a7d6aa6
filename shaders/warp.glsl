// From map space to seed space, where every border is straight.
#include "frame.glsl"
#include "spline.glsl"

uniform usampler2D u_geometry;

// A pixel's position in seed space, and how that changes from pixel to pixel.
struct Warped {
    vec2 seed_pos;
    mat2 seed_from_px;
};

Warped warp(vec2 map_pos) {
#ifdef WARP
    vec2 extent = u_frame.warp_extent;
    vec2 point = clamp(mod(u_frame.warp_origin + map_pos * u_frame.warp_samples_per_unit, extent), vec2(0.0), extent);
    uint first = uint(u_frame.warp_table);
    vec3 x = spline(u_geometry, first, extent, point);
    vec3 y = spline(u_geometry, first + uint(extent.x * (extent.y + 2.0)), extent, point);
    mat2 seed_from_map = mat2(1.0) + mat2(x.y, y.y, x.z, y.z) * u_frame.warp_samples_per_unit;
    return Warped(map_pos + vec2(x.x, y.x), seed_from_map * map_from_px());
#else
    return Warped(map_pos, map_from_px());
#endif
}

// The most that `radius_px` around a pixel can span in seed space.
float span_of(Warped here, float radius_px) {
#ifdef WARP
    mat2 m = here.seed_from_px;
    float stretch = 0.5 * (length(vec2(m[0].x + m[1].y, m[0].y - m[1].x)) + length(vec2(m[0].x - m[1].y, m[0].y + m[1].x)));
    return radius_px * min(stretch * (1.0 + 0.7 * u_frame.bend_per_px * radius_px), u_frame.units_per_px);
#else
    return radius_px * u_frame.units_per_px;
#endif
}

// How far the warp can take a point `radius_px` away from where `seed_from_px` would put it.
float stray_within(float radius_px) {
    return 0.5 * u_frame.bend_per_px * radius_px * radius_px * max(length(u_frame.map_from_px.xy), length(u_frame.map_from_px.zw));
}
