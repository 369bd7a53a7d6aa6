// Reads: a flooded distance field, and the edge field.
// Writes: the same field, each point slid along its edge to where that is nearest to the tile.
//
// Seeds lie a tile apart, so the flood misses the very tips of capes, which are what most of the sea is nearest to.
#include "distance_field.glsl"
#include "edge_field.glsl"

uniform isampler2D u_field;
uniform int u_flag;
out ivec4 o_texel;

const int SLIDES = 3;

void main() {
    o_texel = texelFetch(u_field, ivec2(gl_FragCoord.xy), 0);
    if (o_texel.x == NO_OFFSET) return;

    vec2 centre = gl_FragCoord.xy * float(TILE), offset = vec2(o_texel.xy) / STEPS_PER_PX;
    vec2 inward = vec2(0.0);
    for (int slide = 0; slide < SLIDES; slide++) {
        vec2 pixel = floor(centre + offset + inward);
        uvec2 texel = edge_texel(ivec2(pixel));
        // A pixel on the tile's side of the point knows the edge that faces the tile.
        inward = -offset * inversesqrt(max(squared(offset), 1.0)) * (slide == 0 ? 0.7 : 1.2);
        if ((texel.x & uint(u_flag)) == 0u) continue;
        vec2 slid = toward(unpack_stretch(texel.y), centre - pixel - 0.5);
        if (squared(slid) < squared(offset)) offset = slid;
    }
    o_texel.xy = ivec2(round(offset * STEPS_PER_PX));
}
