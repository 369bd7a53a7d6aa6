// Reads: the frontier field, the near field and the plots.
// Writes: for each tile, the colour of the nearest ground that has a holder, premultiplied. The composite blends
// between tiles, so the glows of two countries meet softly.
#include "distance_field.glsl"
#include "plots.glsl"

uniform isampler2D u_frontiers;
out vec4 o_color;

uint color_at(vec2 px) { return plot(plot_of(near_at(within_fields(ivec2(px))))).color; }

void main() {
    vec2 tile = gl_FragCoord.xy - vec2(0, textureSize(u_frontiers, 0).y), centre = tile * float(TILE);
    ivec2 offset = texelFetch(u_frontiers, ivec2(tile), 0).xy;
    uint color = color_at(centre);
    vec2 point = centre + vec2(offset) / float(STEPS_PER_PX), probe = 0.9 * normalize(vec2(offset) + 0.01);
    // The tip of a cape may cover no pixel's centre, so the search spirals outward.
    for (int turn = 0; turn < 12 && color == 0u && offset.x != NO_OFFSET; turn++) {
        color = color_at(point + probe);
        probe = 0.4 * probe + 1.08 * perp(probe);
    }
    o_color = paint(vec4(0.0), unpack_color(color), 1.0);
}
