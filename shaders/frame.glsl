// Where this frame's fields lie on the map.
//
// Pixels count from the corner of the fields, which is a guard band outside the viewport's. Map and seed positions
// count from `origin`, a point in view: 32-bit floats could not hold absolute ones to a fraction of a pixel.
struct Frame {
    vec4 map_from_px;  // a 2x2 matrix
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
    float units_per_px;  // the most that one pixel spans in seed space
    float pixel_ratio;
    float bend_per_px;   // about the most that the warp curves a border
};
uniform Frame u_frame;

// The side of the coarse fields' texels, in pixels.
const int TILE = 4;

mat2 map_from_px() { return mat2(u_frame.map_from_px.xy, u_frame.map_from_px.zw); }
vec2 map_pos_at(vec2 px) { return u_frame.centre + map_from_px() * (px - u_frame.centre_px); }
vec2 onto_map(vec2 map_pos) { return clamp(map_pos, u_frame.bounds.xy, u_frame.bounds.zw); }

// Pixels to the map's edge, negative outside it.
float inset_px(vec2 map_pos) {
    vec2 inset = min(map_pos - u_frame.bounds.xy, u_frame.bounds.zw - map_pos) * u_frame.px_per_unit;
    return min(inset.x, inset.y);
}

// The same step, taken the short way round a map that wraps.
vec2 shortest(vec2 step_) {
    return vec2(step_.x - u_frame.wrap.x * floor(step_.x * u_frame.wrap.y + 0.5), step_.y);
}
