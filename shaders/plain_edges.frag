// Reads: the tiles.
// Writes: the edge field, where a tile is clear or split. Elsewhere it leaves a depth that lets edges.frag in.
#include "line_kinds.glsl"
#include "tile_field.glsl"
#include "frame.glsl"

out uvec4 o_texel;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    uvec4 tile = texelFetch(u_tiles, pixel >> 2, 0);
    gl_FragDepth = is_tangled(tile) ? 1.0 : 0.0;
    o_texel = uvec4(tile.x, 0u, 0u, 0u);
    if (is_split(tile)) {
        vec2 across = normal_of(tile);
        float gap_px = gap_px_of(tile) - dot(fract(gl_FragCoord.xy / float(TILE)) - 0.5, across) * float(TILE);
        vec2 foot = across * gap_px, run = perp(across) * (gap_px < 0.0 ? u_stretches.half_px : -u_stretches.half_px);
        uint edge = tile.x & ~PLOT_BITS, own = gap_px < 0.0 ? tile.y : tile.x & PLOT_BITS;
        o_texel.xy = uvec2(own | (matters(edge, abs(gap_px)) ? edge : 0u), pack_stretch(foot - run, foot + run));
    }
}
