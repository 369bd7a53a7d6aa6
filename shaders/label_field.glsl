// The label field: a square grid over the part of seed space that is in view.
// A texel holds the offset to a seed, that seed's cell, and 1 if it has one at all.
#include "camera.glsl"

struct LabelGrid {
    highp vec2 centre;
    highp vec2 size;
    highp float texels_per_unit;
    highp float unit;  // what one texel measures in an offset
};
uniform LabelGrid u_labels;

// Where a seed position falls in the field, in texels.
vec2 label_point(vec2 seed_pos) {
    return shortest(seed_pos - u_labels.centre) * u_labels.texels_per_unit + 0.5 * u_labels.size;
}

ivec2 label_texel(vec2 seed_pos) { return ivec2(clamp(label_point(seed_pos), vec2(0.0), u_labels.size - 1.0)); }
