// Reads: the edge field, and the tiles.
// Writes: the seeds of a distance field: for each tile, the nearest point of its pixels' edges that have u_flag.
#include "distance_field.glsl"
#include "edge_field.glsl"
#include "tile_field.glsl"

uniform int u_flag;
out ivec4 o_texel;

void main() {
    ivec2 tile = ivec2(gl_FragCoord.xy);
    o_texel = ivec4(NO_OFFSET);
    uvec4 summary = texelFetch(u_tiles, tile, 0);
    if (!is_tangled(summary)) {
        if ((summary.x & uint(u_flag)) != 0u) o_texel.xy = ivec2(round(normal_of(summary) * gap_px_of(summary) * STEPS_PER_PX));
        return;
    }

    float least = FAR;
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < TILE; x++) {
            uvec2 texel = texelFetch(u_edges, tile * TILE + ivec2(x, y), 0).xy;
            if ((texel.x & uint(u_flag)) == 0u) continue;
            vec2 offset = toward(unpack_stretch(texel.y), 0.5 * float(TILE - 1) - vec2(x, y));
            if (squared(offset) < least) {
                least = squared(offset);
                o_texel.xy = ivec2(round(offset * STEPS_PER_PX));
            }
        }
    }
}
