// Inks the lines near a pixel.
#include "nearby.glsl"

uniform vec4 u_line_colors[LINE_KINDS];

// How whole a line is among provinces of `size`. A line's fade spans a doubling, which is 10 steps of size.
float size_fade(uint kind, float size) { return saturate(size / 10.0 + u_line_manners[kind].z); }

// `side` is the colour of the pixel's holder.
vec4 add_line(vec4 color, uint key, vec4 side, float size) {
    if (key == NOTHING) return color;
    uint kind = key_kind(key);
    vec4 ink = u_line_colors[kind];
    float cover = saturate(0.5 - key_outside_px(key) * u_line_shapes[kind].z);
#ifdef TINTS
    ink.rgb = mix(ink.rgb, side.rgb, u_line_manners[kind].y * side.a);
#endif
#ifdef FADES
    cover *= size_fade(kind, size);
#endif
    return paint(color, ink, cover);
}

vec4 add_lines(vec4 color, Nearby nearby, vec4 side, float size) {
    color = add_line(color, nearby.lines.x, side, size);
#ifdef REGIONS
    color = add_line(color, nearby.lines.y, side, size);
#endif
    color = add_line(color, nearby.lines.z, side, size);
#ifdef MARKS
    for (uint mark = 0u; mark < 2u; mark++) {
        uint kind = HOVER_LINE + mark;
        if (nearby.marks_px[mark] < FAR) color = add_line(color, line_key(kind, nearby.marks_px[mark] - u_line_shapes[kind].x), side, size);
    }
#endif
    return color;
}
