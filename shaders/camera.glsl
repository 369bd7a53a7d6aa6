// Where this frame's fields lie on the map. `map_pos_at` and `px_at` are all that a pass knows of the camera.
//
// Pixels count from the corner of the fields, which is a guard band outside the viewport's. Map and seed positions
// count from `origin`, a point in view: 32-bit floats could not hold absolute ones to a fraction of a pixel.
#include "layout.glsl"

struct Camera {
    vec4 map_from_px;  // a 2x2 matrix
    vec4 px_from_map;
    vec2 centre_px;
    vec2 centre;       // the map position there
    vec2 origin;
    vec4 bounds;       // the map's two corners
    vec2 px_per_unit;  // across the map's upright edges, and across its level ones
    vec2 wrap;         // the map's width and its inverse, or zeros
    vec2 warp_origin;  // in samples of the warp's tile
    vec2 warp_extent;
    float warp_samples_per_unit;
    int warp_table;    // where the samples start in u_geometry
    float pixel_ratio;
    float handedness;  // -1 if the map is mirrored
};
uniform Camera u_camera;

vec2 map_pos_at(vec2 px) { return u_camera.centre + mat2(u_camera.map_from_px) * (px - u_camera.centre_px); }
vec2 px_at(vec2 map_pos) { return u_camera.centre_px + mat2(u_camera.px_from_map) * (map_pos - u_camera.centre); }
vec2 onto_map(vec2 map_pos) { return clamp(map_pos, u_camera.bounds.xy, u_camera.bounds.zw); }

// Pixels to the map's edge, negative outside it.
float inset_px(vec2 map_pos) {
    vec2 inset = min(map_pos - u_camera.bounds.xy, u_camera.bounds.zw - map_pos) * u_camera.px_per_unit;
    return min(inset.x, inset.y);
}

// The whole laps of a map that wraps that `step_` goes.
vec2 laps_in(vec2 step_) { return vec2(u_camera.wrap.x * floor(step_.x * u_camera.wrap.y + 0.5), 0.0); }

// The same step, taken the short way round.
vec2 shortest(vec2 step_) { return step_ - laps_in(step_); }
