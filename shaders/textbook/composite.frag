// The baseline's picture: fills, a gradient, shallows, and lines that snap to pixels.
#include "plots.glsl"

uniform isampler2D u_labels;
uniform isampler2D u_frontiers;
uniform isampler2D u_shores;
uniform ivec2 u_last;
uniform float u_shores_px;
out vec4 o_color;

int label(ivec2 pixel) { return texelFetch(u_labels, min(pixel, u_last), 0).x; }

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    int own = label(pixel);
    float frontier_px = length(vec2(texelFetch(u_frontiers, pixel, 0).xy));
    Plot p = plot(uint(own));
    vec4 color = paint(vec4(0.9, 0.87, 0.8, 1.0), unpack_color(p.color), 1.0 - 0.4 * saturate(frontier_px / 24.0));
    if (is_water(p) && u_shores_px > 0.0) {
        color.rg *= 0.7 - 0.4 * saturate(length(vec2(texelFetch(u_shores, pixel, 0).xy)) / u_shores_px);
    }
    bool is_border = own != label(pixel + ivec2(1, 0)) || own != label(pixel + ivec2(0, 1));
    o_color = paint(color, vec4(0.0, 0.0, 0.0, 1.0), max(saturate(1.5 - frontier_px), is_border ? 0.3 : 0.0));
}
