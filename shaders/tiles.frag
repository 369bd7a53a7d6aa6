// Reads: the flooded label field.
// Writes: the tile field. Each tile finds the exact cell at its centre, and the edges that come near.
#include "cells.glsl"
#include "clearance.glsl"
#include "label_field.glsl"
#include "line_kinds.glsl"

uniform isampler2D u_label_field;
out uvec4 o_tile;

// A border that the warp curves less than this is straight across a tile, to a twentieth of a pixel.
const float STRAIGHT_PER_PX = 0.012;

void main() {
    vec2 map_pos = map_pos_at(gl_FragCoord.xy * float(TILE));
    Warped here = warp(onto_map(map_pos));
    uint flooded = uint(texelFetch(u_label_field, label_texel(here.seed_pos), 0).z);
    float reach = span_of(here, 0.7072 * float(TILE - 1) + u_stretches.reach_px);
    // Far from any border, the cells' edges do not matter.
    if (clearance(here.seed_pos) > reach) reach = 0.0;
    Spot spot = locate(flooded, here.seed_pos, reach);
    Plot own = plot(spot.plot);
    o_tile = uvec4(0u, spot.cell, 0u, 0u);
    if (spot.edges_near > 1 || own.layer != 0u) return;
    if (spot.edges_near == 0) {
        o_tile.x = spot.plot;
        return;
    }

    // The cell beyond the one edge must have no other edge near, either.
    uvec4 link = record(u_geometry, spot.first_near);
    vec2 delta = uintBitsToFloat(link.xy);
    Spot beyond = survey(link.z, record(u_geometry, link.z), spot.from_seed - delta, reach);
    Plot other = plot(beyond.plot);
    if (beyond.edges_near != 1 || other.layer != 0u) return;
    if (beyond.plot == spot.plot) {
        o_tile.x = spot.plot;
        return;
    }
    uint edge = edge_between(own, other, true);
    if (u_frame.bend_per_px < STRAIGHT_PER_PX && inset_px(map_pos) > float(TILE) && !is_dashed(edge)) {
        vec2 slope = delta * here.seed_from_px;
        float gap_px = dot(0.5 * delta - spot.from_seed, delta) / length(slope);
        uvec2 normal = uvec2(normalize(slope) * 32767.0 + 32768.5);
        o_tile = uvec4(spot.plot | edge, beyond.plot, normal.x | normal.y << 16, floatBitsToUint(gap_px));
    }
}
