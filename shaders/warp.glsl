// From map space to seed space, where every border is straight, and back.
#include "camera.glsl"
#include "spline.glsl"

uniform usampler2D u_geometry;

vec2 warp(vec2 map_pos, out mat2 seed_from_map) {
    seed_from_map = mat2(1.0);
    if (u_camera.warp_samples_per_unit == 0.0) return map_pos;
    vec2 extent = u_camera.warp_extent, point = u_camera.warp_origin + map_pos * u_camera.warp_samples_per_unit;
    point = clamp(mod(point, extent), vec2(0.0), extent);
    uint first = uint(u_camera.warp_table);
    vec3 x = spline(u_geometry, first, extent, point);
    vec3 y = spline(u_geometry, first + uint(extent.x * (extent.y + 2.0)), extent, point);
    seed_from_map += mat2(x.y, y.y, x.z, y.z) * u_camera.warp_samples_per_unit;
    return map_pos + vec2(x.x, y.x);
}

vec2 seed_pos_at(vec2 px) {
    mat2 unused;
    return warp(onto_map(sight_at(px).map_pos), unused);
}

// Plain steps always come nearer, and Newton's then finish quickly.
vec2 unwarp(vec2 seed_pos) {
    vec2 map_pos = seed_pos;
    for (int turn = 0; turn < 8 && u_camera.warp_samples_per_unit != 0.0; turn++) {
        mat2 seed_from_map;
        vec2 miss = seed_pos - warp(map_pos, seed_from_map);
        map_pos += turn < 5 ? miss : inverse(seed_from_map) * miss;
    }
    return map_pos;
}
