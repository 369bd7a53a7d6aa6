// Inks the lines that cover a pixel. The line field is a stack of sheets, each with four bytes a pixel.
#include "camera.glsl"
#include "highlights.glsl"
#include "near_field.glsl"

const int INKS = MOST_SHEETS * 4 << INK_BITS;
// Adding this to a number from 0 to 255 leaves it, rounded, in the low byte of the float: cheaper than converting.
const float BYTE_BIAS = 8388608.0;

uniform sampler2D u_lines;
uniform sampler2D u_outlines;
uniform int u_has_outlines;
// By sheet, then byte, then ink.
uniform vec4 u_ink_colors[INKS];
uniform vec4 u_ink_tints[INKS];  // in x alone
// Which of the lowest byte's inks is the rivers', or -1.
uniform int u_river_ink;

// `dryness` is the pixel's share of land.
vec4 add_line(vec4 color, int storey, float level, vec4 side, float dryness) {
    if (level == 0.0) return color;
    int bits = floatBitsToInt(level * 255.0 + BYTE_BIAS), ink = bits & (1 << INK_BITS) - 1;
    float cover = (intBitsToFloat(bits - ink) - BYTE_BIAS) / float(255 >> INK_BITS << INK_BITS);
    vec4 line = u_ink_colors[storey << INK_BITS | ink];
#ifdef TINTS
#ifndef LOWEST_TINTS
    if (storey > 0)
#endif
    line.rgb = mix(line.rgb, side.rgb, u_ink_tints[storey << INK_BITS | ink].x * side.a);
#endif
    // A river ends at the shore.
    return paint(color, line, storey == 0 && ink == u_river_ink ? cover * dryness : cover);
}

vec4 levels_at(int sheet, ivec2 pixel) {
    return texelFetch(u_lines, pixel + ivec2(0, sheet * int(2.0 * u_camera.half_size_px.y)), 0);
}

vec4 add_sheet(vec4 color, int sheet, vec4 levels, vec4 side, float dryness) {
    if (levels == vec4(0.0)) return color;
    color = add_line(color, 4 * sheet, levels.x, side, dryness);
    if (levels.yzw == vec3(0.0)) return color;
    color = add_line(color, 4 * sheet + 1, levels.y, side, dryness);
    color = add_line(color, 4 * sheet + 2, levels.z, side, dryness);
    return add_line(color, 4 * sheet + 3, levels.w, side, dryness);
}

vec4 add_outline(vec4 color, ivec2 pixel) {
    int steps = int(texelFetch(u_outlines, pixel, 0).x * DEPTH_STEPS) - u_near_slice * (int(DEPTH_STEPS) / NEAR_SLICES);
    float cover = 1.0 - float(steps >> HIGHLIGHT_BITS) / OUTLINE_COVERS;
    return cover > 0.0 ? paint(color, unpack_color(highlight(uint(steps & (1 << HIGHLIGHT_BITS) - 1)).x), cover) : color;
}

// `levels` are those of the first sheet, `side` is the colour of the pixel's holder, and `dryness` its share of land.
vec4 add_lines(vec4 color, ivec2 pixel, vec4 levels, vec4 side, float dryness) {
    color = add_sheet(color, 0, levels, side, dryness);
#ifdef SECOND_SHEET
    color = add_sheet(color, 1, levels_at(1, pixel), side, dryness);
#endif
#ifdef THIRD_SHEET
    color = add_sheet(color, 2, levels_at(2, pixel), side, dryness);
#endif
#ifdef OVERLAYS
    if (u_has_outlines != 0) color = add_outline(color, pixel);
#endif
    return color;
}
