// Where this frame's fields lie on the map. `sight_at` and `spot_of` are all that a pass knows of the camera.
//
// Pixels count from the corner of the fields, which is a guard band outside the viewport's. Map and seed positions
// count from `origin`, a point in view: 32-bit floats could not hold absolute ones to a fraction of a pixel.
// A point's w is its distance from the camera, as a share of that of the focus.
#include "globe.glsl"
#include "layout.glsl"

struct Camera {
    // From a step in space from the focus: to pixels from the focus's times w, to w, and to depth times w.
    highp vec4 to_x;
    highp vec4 to_y;
    highp vec4 to_w;
    highp vec4 to_depth;
    highp vec4 facing;       // the same, to a number that is 1 at the focus and negative where the ground faces away
    highp vec4 map_from_px;  // a 2x2 matrix, at the focus
    highp vec4 horizon;      // of a plane: what 1/w gains a pixel, the 1/w at which it ends, and pixels for each 1/w
    Globe globe;
    highp vec2 half_size_px;
    highp vec2 focus_px;
    highp vec2 focus;        // the map position there
    highp vec2 origin;
    highp vec4 bounds;       // the map's two corners
    highp vec2 wrap;         // the map's width and its inverse, or zeros
    highp vec2 warp_origin;  // in samples of the warp's tile
    highp vec2 warp_extent;
    highp float warp_samples_per_unit;
    highp int warp_table;    // where the samples start in u_geometry
    highp float px_per_unit; // at the focus
    highp float nearest_w;
    highp float pixel_ratio;
    highp float handedness;  // -1 if the map is mirrored
};
uniform Camera u_camera;

// What a pixel looks at. One in the sky beside the ground has the point of that which is nearest to it.
struct Sight {
    highp vec2 map_pos;
    highp vec3 offset;   // the step in space from the focus
    highp float rim_px;  // to where the ground meets the sky; negative in the sky
    highp float haze;    // from 0, to 1 at that rim
    highp float light;   // 1 at the focus, and less where the ground turns away from the north-west
};

// These are compiled in, since a branch that is never taken still slows a shader. Without either, it is any plane.
#ifdef GLOBE
const bool IS_GLOBE = true;
#else
const bool IS_GLOBE = false;
#endif
#ifdef FLAT
const bool IS_FLAT = true;
#else
const bool IS_FLAT = false;
#endif

Sight sight_of_globe(vec2 from_focus_px) {
    vec3 start = u_camera.globe.ray_x.xyz * from_focus_px.x + u_camera.globe.ray_y.xyz * from_focus_px.y;
    vec3 way = u_camera.globe.ray.xyz + u_camera.globe.ray.w * start;
    float inverse_length = inversesqrt(dot(way, way));
    way *= inverse_length;
    float closest = -dot(start, way) - way.z, height = dot(start, start) + 2.0 * start.z;
    float depth = closest * closest - height, half_chord = sqrt(max(depth, 0.0)), miss = sqrt(max(1.0 - depth, 0.0));
    vec3 offset = start + way * (closest > 0.0 && depth > 0.0 ? height / (closest + half_chord) : closest - half_chord);
    if (depth < 0.0) offset = (offset + vec3(0.0, 0.0, 1.0)) / miss - vec3(0.0, 0.0, 1.0);
    float rim_w = 1.0 + closest * inverse_length * u_camera.globe.ray.w, aslant = 1.0 - min(half_chord, 1.0);
    float rim_px = rim_w > 0.0 ? min((1.0 - miss) * u_camera.globe.radius_px / rim_w, 0.5 * FAR) : -FAR;
    float light = 1.0 + offset.z + 0.3 * (offset.y - offset.x);
    vec2 map_pos = u_camera.focus;
    if (rim_px > -2.0 * float(BLOCK)) map_pos += off_globe(u_camera.globe, offset);
    return Sight(map_pos, offset, rim_px, aslant * aslant * aslant, light);
}

Sight sight_at(vec2 px) {
    vec2 from_focus_px = px - u_camera.focus_px;
#ifdef GLOBE
    return sight_of_globe(from_focus_px);
#else
    vec2 step_ = mat2(u_camera.map_from_px) * from_focus_px;
    if (IS_FLAT) return Sight(u_camera.focus + step_, vec3(step_, 0.0), FAR, 0.0, 1.0);
    vec4 horizon = u_camera.horizon;
    float nearness = 1.0 + dot(horizon.xy, from_focus_px), w = 1.0 / max(nearness, horizon.z);
    float rim_px = min((nearness - horizon.z) * horizon.w, FAR), haze = sqrt(max(w - 1.0, 0.0) * horizon.z);
    return Sight(u_camera.focus + step_ * w, vec3(step_ * w, 0.0), rim_px, haze, 1.0);
#endif
}

// Pixels from the focus's times w, then w, then how squarely the ground faces the camera.
vec4 spot_of(vec2 map_pos) {
    vec4 offset = vec4(map_pos - u_camera.focus, 0.0, 1.0);
    if (IS_GLOBE) offset.xyz = onto_globe(u_camera.globe, offset.xy);
    return offset * mat4(u_camera.to_x, u_camera.to_y, u_camera.to_w, u_camera.facing);
}

vec2 px_of(vec4 spot) { return u_camera.focus_px + spot.xy / spot.z; }

// By how many doublings the ground at a spot is smaller than at the focus.
float dwindling(vec4 spot) { return max(0.5 * log2(spot.z * spot.z * spot.z / max(spot.w, 0.001)), 0.0); }

// `inside` is positive for each end that is to stay.
bool clip(inout vec4 from, inout vec4 to, vec2 inside) {
    if (inside.x < 0.0) from = mix(from, to, inside.x / (inside.x - inside.y));
    else if (inside.y < 0.0) to = mix(to, from, inside.y / (inside.y - inside.x));
    return max(inside.x, inside.y) > 0.0;
}

// Cuts off what of a segment is behind the globe or the camera, and says whether any is left.
bool keep_in_sight(inout vec4 from, inout vec4 to) {
    return (!IS_GLOBE || clip(from, to, vec2(from.w, to.w)))
        && clip(from, to, vec2(from.z, to.z) - 0.25 * u_camera.nearest_w);
}

vec2 onto_map(vec2 map_pos) { return clamp(map_pos, u_camera.bounds.xy, u_camera.bounds.zw); }

// Map units to the map's upright edges and to its level ones, negative outside it.
vec2 insets(vec2 map_pos) { return min(map_pos - u_camera.bounds.xy, u_camera.bounds.zw - map_pos); }

// The same in pixels, to the nearer.
float inset_px(vec2 map_pos, mat2 map_from_px) {
    vec2 units_squared = map_from_px[0] * map_from_px[0] + map_from_px[1] * map_from_px[1];
    vec2 insets_px = insets(map_pos) * inversesqrt(units_squared + 1e-30);
    return min(insets_px.x, insets_px.y);
}

bool is_on_map(vec2 map_pos) { return all(greaterThanEqual(insets(map_pos), vec2(0.0))); }
bool is_on_map(Sight sight) { return sight.rim_px > 0.0 && is_on_map(sight.map_pos); }

// The whole laps of a map that wraps that `step_` goes.
vec2 laps_in(vec2 step_) { return vec2(u_camera.wrap.x * floor(step_.x * u_camera.wrap.y + 0.5), 0.0); }

// The same step, taken the short way round.
vec2 shortest(vec2 step_) { return step_ - laps_in(step_); }
