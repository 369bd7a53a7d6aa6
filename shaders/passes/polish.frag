// Reads: a flooded distance field, and the near field.
// Writes: the same field, each point slid along its edge to where that is nearest to the tile.
//
// Seeds lie a tile apart, so the flood misses the very tips of capes, which are what most of the sea is nearest to.
#include "distance_field.glsl"

uniform isampler2D u_field;
uniform int u_flag_shift;
out ivec4 o_texel;

void main() {
    o_texel = texelFetch(u_field, ivec2(gl_FragCoord.xy), 0);
    if (o_texel.x == NO_OFFSET) return;

    vec2 centre = gl_FragCoord.xy * float(TILE), offset = vec2(o_texel.xy) / float(STEPS_PER_PX);
    vec2 inward = -offset * inversesqrt(max(squared(offset), 4.0));
    // The pixels a step nearer, on either hand and straight ahead, know the points that face the tile.
    for (int turn = 0; turn < 5; turn++) {
        float aside = turn == 4 ? 0.0 : (turn < 2 ? 2.0 : 1.0) * float(2 * (turn & 1) - 1);
        ivec2 pixel = within_fields(ivec2(centre + offset + 1.6 * inward + aside * perp(inward)));
        Near near = edge_near(pixel);
        vec2 slid = vec2(pixel) + 0.5 + offset_of(near) - centre;
        if (has_bit(near.word, u_flag_shift) && squared(slid) < squared(offset)) offset = slid;
    }
    o_texel.xy = ivec2(round(offset * float(STEPS_PER_PX)));
}
