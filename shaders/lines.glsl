// Inks the lines near a pixel.
#include "nearby.glsl"

uniform vec4 u_line_colors[LINE_KINDS];

vec4 add_line(vec4 color, uint key) {
    if (key == NOTHING) return color;
    uint kind = key_kind(key);
    return paint(color, u_line_colors[kind], saturate(0.5 - key_outside_px(key) * u_line_shapes[kind].z));
}

vec4 add_lines(vec4 color, Nearby nearby) {
    color = add_line(add_line(color, nearby.lines.x), nearby.lines.y);
    if (nearby.marks_px.x < FAR) color = add_line(color, line_key(HOVER_LINE, nearby.marks_px.x));
    if (nearby.marks_px.y < FAR) color = add_line(color, line_key(SELECTION_LINE, nearby.marks_px.y));
    return color;
}
