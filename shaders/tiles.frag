// Reads: the flooded label field.
// Writes: the tile field. Each tile finds the exact cell at its centre, and the edges that come near.
#include "cells.glsl"
#include "clearance.glsl"
#include "label_field.glsl"
#include "line_kinds.glsl"

uniform isampler2D u_label_field;
// From any border, and from any province that is not interior.
uniform ClearanceGrid u_clearance;
uniform ClearanceGrid u_quiet;
out uvec4 o_tile;

// A border that the warp curves less than this is straight across a tile, to a twentieth of a pixel.
const float STRAIGHT_PER_PX = 0.012;
// From a tile's centre to that of its farthest pixel.
const float TILE_RADIUS_PX = 0.7072 * float(TILE - 1);

// How far a tile's pixels, and all within `reach_px` of them, extend along each of four directions, times their lengths.
vec4 extents(vec4 xs, vec4 ys, Warped here, float reach_px) {
        mat2 m = here.seed_from_px;
    vec4 square = abs(xs * m[0].x + ys * m[0].y) + abs(xs * m[1].x + ys * m[1].y);
    return 0.5 * float(TILE - 1) * square + sqrt(xs * xs + ys * ys) * (span_of(here, reach_px) + stray_within(TILE_RADIUS_PX));
}

// How many of the cell's edges have lines that pass within `reach_px` of the tile's pixels.
int edges_near(Spot spot, Warped here, float reach_px) {
    vec4 count = vec4(0.0);
    for (uint at = spot.cell + 1u; at < first_border(spot); at += 3u) {
        vec4 a = uintBitsToFloat(record(u_geometry, at)), b = uintBitsToFloat(record(u_geometry, at + 1u));
        vec4 xs = vec4(a.xz, b.xz), ys = vec4(a.yw, b.yw);
        vec4 rooms = xs * (0.5 * xs - spot.from_seed.x) + ys * (0.5 * ys - spot.from_seed.y);
        count += vec4(lessThan(rooms, extents(xs, ys, here, reach_px)));
    }
    return int(dot(count, vec4(1.0)));
}

void main() {
    vec2 map_pos = map_pos_at(gl_FragCoord.xy * float(TILE));
    Warped here = warp(onto_map(map_pos));
    Spot spot = start_at(uint(texelFetch(u_label_field, label_texel(here.seed_pos), 0).z), here.seed_pos);
    float reach = span_of(here, TILE_RADIUS_PX + u_stretches.reach_px), free = clearance(u_geometry, u_clearance, here.seed_pos);
    // A seed that is nearer than any border is in the right province already.
    if (free < reach || squared(spot.from_seed) > free * free) spot = walk(spot);
    Plot own = plot(spot.plot);
    bool is_inland = inset_px(map_pos) > float(TILE);
    o_tile = uvec4(0u, spot.cell, 0u, 0u);
    if (own.layer != 0u) return;
    // Among provinces that look alike and have no lines, it does not show which of them a pixel is in.
    if (own.size <= u_faded_size) free = max(free, clearance(u_plots, u_quiet, here.seed_pos));
    int near = free < span_of(here, TILE_RADIUS_PX + reach_px_in(own)) ? edges_near(spot, here, reach_px_in(own)) : 0;
    if (near == 0) o_tile.x = spot.plot;
    if (near != 1 || !is_inland || u_frame.bend_per_px > STRAIGHT_PER_PX) return;

    for (uint at = first_border(spot); at < first_border(spot) + 2u * spot.borders; at += 2u) {
        uvec4 border = record(u_geometry, at);
        vec2 normal = uintBitsToFloat(border.xy);
        if (gap_to(border, spot) < extents(normal.xxxx, normal.yyyy, here, reach_px_in(own)).x) o_tile.w = at;
    }
    if (o_tile.w == 0u) return;
    // The cell beyond the one border must have no other edge near, either.
    uvec4 border = record(u_geometry, o_tile.w);
    vec2 normal = uintBitsToFloat(border.xy);
    uint cell = record(u_geometry, o_tile.w + 1u).w;
    Spot beyond = spot_in(cell, record(u_geometry, cell), spot.from_seed - 2.0 * uintBitsToFloat(border.z) * normal);
    Plot other = plot(border.w);
    uint edge = edge_between(own, other, true);
    if (edges_near(beyond, here, reach_px_in(other)) != 1 || other.layer != 0u || is_dashed(edge)) return;
    vec2 slope = normal * here.seed_from_px;
    uvec2 across = uvec2(normalize(slope) * 32767.0 + 32768.5);
    o_tile = uvec4(spot.plot | edge, border.w, across.x | across.y << 16, floatBitsToUint(gap_to(border, spot) / length(slope)));
}
