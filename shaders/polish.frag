// Reads: a flooded distance field, and the edge field.
// Writes: the same field, each point slid along its edge to where that is nearest to the tile.
//
// Seeds lie a tile apart, so the flood misses the very tips of capes, which are what most of the sea is nearest to.
#include "distance_field.glsl"
#include "edge_field.glsl"

uniform isampler2D u_field;
uniform int u_flag;
out ivec4 o_texel;

void main() {
    o_texel = texelFetch(u_field, ivec2(gl_FragCoord.xy), 0);
    if (o_texel.x == NO_OFFSET) return;

    vec2 centre = gl_FragCoord.xy * float(TILE), offset = vec2(o_texel.xy) / STEPS_PER_PX;
    vec2 inward = -offset * inversesqrt(max(squared(offset), 1.0)), probe = vec2(0.0);
    // After the pixel at the point, those a step nearer on either hand, which know the edges that face the tile.
    for (int turn = 0; turn < 4; turn++) {
        vec2 pixel = floor(centre + offset + probe);
        uvec3 texel = edge_texel(ivec2(pixel));
        probe = turn == 2 ? 1.2 * inward : 0.6 * inward + (turn == 0 ? 1.1 : -1.1) * perp(inward);
        if ((texel.x & uint(u_flag)) == 0u) continue;
        vec2 slid = toward(unpack_stretch(texel.y), centre - pixel - 0.5);
        if (squared(slid) < squared(offset)) offset = slid;
    }
    o_texel.xy = ivec2(round(offset * STEPS_PER_PX));
}
