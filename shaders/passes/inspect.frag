// Reads: the label field, the block field, the near field and the frontier field.
// Writes: a diagram of one of them.
#include "block_field.glsl"
#include "distance_field.glsl"
#include "label_field.glsl"

const int LABELS = 0, DISTANCE = 1;
const vec3 EMPTY = vec3(0.08, 0.09, 0.11);

uniform isampler2D u_label_field;
uniform isampler2D u_frontiers;
uniform vec2 u_to_field;
uniform int u_mode;
out vec4 o_color;

vec3 color_of(uint label) {
    label *= 0x9e3779b1u;
    return 0.3 + 0.62 * unpack_color((label ^ label >> 15) * 0x85ebca6bu >> 7).rgb;
}

vec3 contours(float frontier_px) {
    vec3 color = mix(vec3(1.0, 0.86, 0.5), vec3(0.1, 0.2, 0.42), sqrt(saturate(frontier_px / 64.0)));
    float to_contour_px = abs(frontier_px - 8.0 * min(round(frontier_px / 8.0), 8.0));
    return color * (1.0 - (frontier_px < 4.0 ? 1.0 : 0.45) * saturate(1.0 - to_contour_px));
}

vec3 flood(vec2 seed_pos) {
    vec2 point = label_point(seed_pos), in_texel = fract(point) - 0.5;
    ivec4 texel = texelFetch(u_label_field, label_texel(seed_pos), 0);
    vec2 from_middle_px = abs(in_texel) * u_camera.px_per_unit / u_labels.texels_per_unit;
    float grid = 1.0 - 0.14 * step(0.4, max(in_texel.x, in_texel.y));
    if (texel.w == 0) return EMPTY * grid;

    uint cell = uint(texel.z), nearest = cell;
    locate(nearest, onto_map(seed_pos - in_texel / u_labels.texels_per_unit));
    float cross_ = nearest != cell ? saturate(1.3 - abs(from_middle_px.x - from_middle_px.y)) : 0.0;
    return mix(color_of(cell) * grid, vec3(0.75, 0.0, 0.0), cross_);
}

void main() {
    vec2 px = gl_FragCoord.xy + u_to_field;
    o_color = vec4(0.5 * EMPTY, 1.0);
    if (!is_on_map(sight_at(px))) return;

    if (u_mode == LABELS) {
        o_color.rgb = color_of(province_at(px, seed_pos_at(px)));
    } else if (u_mode == DISTANCE) {
        o_color.rgb = contours(distance_px(u_frontiers, FRONTIER_SHIFT, ivec2(px), edge_near(ivec2(px))));
    } else {
        o_color.rgb = flood(sight_at(px).map_pos);
    }
}
