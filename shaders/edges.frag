// Reads: the tiles, the geometry, the plots and the fronts.
// Writes: the edge field, where tiles are tangled. Each pixel finds its exact cell, and looks at that cell's borders and at the fronts in it.
#include "cells.glsl"
#include "edge_field.glsl"
#include "fronts.glsl"
#include "line_kinds.glsl"
#include "tile_field.glsl"

// Provinces under this size are no more than a few pixels across.
uniform float u_tiny_size;
out uvec4 o_texel;

// A frontier can end anywhere along an edge that a front crosses, so stretches there are kept short.
const float CONTESTED_HALF_PX = 0.75;
// A pixel with this many borders in reach spans whole cells, and a frontier may run between it and the next unseen.
const int SWARM = 4;
// With this many, a border of another cell may well be in reach too.
const int CROWD = 3;
// Takes a size to that of a province half as wide.
const float HALVING = 10.0;

// The edge that matters most so far.
struct Choice {
    float rank;
    uint bits;
    vec2 start;
    vec2 end;
    float arc_px;
    // How many borders are in reach, and the flags and lines that all of them have, and that any has.
    int borders;
    uint all_have;
    uint any_has;
};

// Offers the stretch from `start` to `end`, `distance_px` away, between two plots. `across` points to the far side.
// `arcs_px` are the lengths of the whole border up to each end.
void offer(inout Choice choice, Plot own, Plot other, bool is_border, float distance_px, vec2 start, vec2 end, vec2 across, vec2 arcs_px) {
    uint edge = edge_between(own, other, is_border);
    // The line that covers the pixel most wins, and an edge that is flooded counts as a bold line at least.
    float rank = distance_px - max(u_line_shapes[edge >> LINE_SHIFT].x, (edge & (FRONTIER | SHORE)) != 0u ? 1.25 : 0.0);
    if ((edge & (HOVER | SELECTION)) != 0u) {
        rank = min(rank, distance_px - u_line_shapes[(edge & SELECTION) != 0u ? SELECTION_LINE : HOVER_LINE].x);
    }
    choice.all_have &= edge;
    choice.any_has |= edge;
    if (matters(edge, distance_px) && rank < choice.rank) {
        bool turned = dot(perp(end - start), across) < 0.0;
        choice.rank = rank;
        choice.bits = edge;
        choice.start = turned ? end : start;
        choice.end = turned ? start : end;
        choice.arc_px = turned ? -arcs_px.y : arcs_px.x;
    }
}

// Offers the border whose records start at `at`.
void offer_border(inout Choice choice, uint at, Spot spot, Plot settled, Warped here, mat2 px_from_seed, inout vec3 wall) {
    uvec4 border = record(u_geometry, at);
    vec3 extent = uintBitsToFloat(record(u_geometry, at + 1u).xyz);
    Plot own = settled, other = plot(border.w);
    vec2 normal = uintBitsToFloat(border.xy), along = perp(normal);
    float gap = gap_to(border, spot);
    if (gap < wall.z) wall = vec3(normal, gap);

    vec2 span = extent.xy - dot(spot.from_seed, along);
    vec2 across = px_from_seed * normal, base = across * gap, run = px_from_seed * along;
    float units_per_px = inversesqrt(squared(run));
    float foot = -dot(base, run) * units_per_px * units_per_px, nearest = clamp(foot, span.x, span.y);
    float distance_px = length(base + run * nearest);
    if (distance_px >= u_stretches.reach_px) return;
    choice.borders++;

    float half_px = u_stretches.half_px;
    if ((own.layer | other.layer) != 0u) {
        vec2 seed_pos = here.seed_pos + normal * gap + along * nearest;
        own = plot(plot_at(spot.plot, own.layer, seed_pos));
        other = plot(plot_at(border.w, other.layer, seed_pos));
        half_px = CONTESTED_HALF_PX;
    }
    vec2 ends = clamp(nearest + vec2(-half_px, half_px) * units_per_px, span.x, span.y);
    float arc_px = (extent.z + dot(spot.from_seed, along) + nearest) * u_frame.px_per_unit.x;
    offer(choice, own, other, true, distance_px, base + run * ends.x, base + run * ends.y, across, arc_px + (ends - nearest) / units_per_px);
}

// Offers the cell's borders that are in reach. Gives the normal and the distance in seed space of the nearest one's line.
vec3 offer_borders(inout Choice choice, Spot spot, Plot settled, Warped here) {
    mat2 px_from_seed = inverse(here.seed_from_px);
    float reach = span_of(here, reach_px_in(settled));
    vec3 wall = vec3(0.0, 0.0, 1e30);
    // Pixels run in lockstep, so they first find which borders are near, and then each takes its own, together.
    for (uint first = 0u; first < spot.borders; first += 30u) {
        uint at = first_border(spot) + 2u * first, count = min(spot.borders - first, 30u), near = 0u;
        for (uint index = 0u; index < count; index += 2u) {
            vec2 gaps = vec2(gap_to(record(u_geometry, at + 2u * index), spot), gap_to(record(u_geometry, at + 2u * index + 2u), spot));
            near |= ((gaps.x < reach ? 1u : 0u) | (gaps.y < reach ? 2u : 0u)) << index;
        }
        for (near &= (1u << count) - 1u; near != 0u; near &= near - 1u) {
            uint index = (floatBitsToUint(float(near & (~near + 1u))) >> 23) - 127u;
            offer_border(choice, at + 2u * index, spot, settled, here, px_from_seed, wall);
        }
    }
    return wall;
}

// Offers the fronts that cross the pixel's province, and gives the plot that holds the pixel.
uint offer_fronts(inout Choice choice, uint settled, uint top_layer, Warped here, vec3 wall) {
    uint holding = settled;
    // The nearest front that no later layer has overrun.
    float distance_px = u_stretches.reach_px;
    vec2 across = vec2(0.0);
    for (uint layer = top_layer; layer != 0u && holding == settled;) {
        Plot p = plot(layer);
        Advance front = advance(p.front, here.seed_pos);
        vec2 slope_px = front.slope * here.seed_from_px;
        float steepness = length(slope_px);
        if (abs(front.lead) < distance_px * steepness) {
            distance_px = abs(front.lead) / steepness;
            across = slope_px / (front.lead < 0.0 ? steepness : -steepness);
        }
        if (front.lead >= 0.0) holding = layer;
        layer = p.layer;
    }
    vec2 foot = across * distance_px, to_foot = here.seed_from_px * foot;
    // An arrival field runs on past its province, where its front means nothing.
    if (distance_px < u_stretches.reach_px && dot(to_foot, wall.xy) < wall.z) {
        vec2 beyond = here.seed_pos + to_foot + here.seed_from_px * across * 0.5;
        vec2 run = perp(across) * CONTESTED_HALF_PX;
        // A front has no beginning, so its dashes are cut by a ruler across the map, level or upright.
        vec2 heading = map_from_px() * run, place_px = (here.seed_pos + to_foot + u_frame.origin) * u_frame.px_per_unit.x;
        float arc_px = abs(heading.x) > abs(heading.y) ? place_px.x * sign(heading.x) : place_px.y * sign(heading.y);
        vec2 arcs_px = arc_px + vec2(-CONTESTED_HALF_PX, CONTESTED_HALF_PX);
        offer(choice, plot(holding), plot(plot_at(settled, top_layer, beyond)), false, distance_px, foot - run, foot + run, across, arcs_px);
    }
    return holding;
}

// Whether two neighbours' seeds are within a pixel of that of a cell which is a whole province.
bool is_sliver(Spot spot) {
    vec2 second_shortest = uintBitsToFloat(record(u_geometry, spot.cell + 1u).zw);
    return !spot.has_inner_edges && squared(second_shortest) < u_frame.units_per_px * u_frame.units_per_px;
}

// Where cells are smaller than pixels, looks for an edge toward the pixels on so many `sides`.
void offer_neighbours(inout Choice choice, Spot spot, Plot own, int sides) {
    vec2 across = vec2(1.0, 0.0);
    for (int side = 0; side < sides; side++, across = perp(across)) {
        // If that pixel differs, halving the way there twice finds the edge to an eighth of a pixel.
        float distance_px = 1.0;
        uint beyond = 0u;
        for (float leap = 0.5; leap > 0.1; leap *= 0.5) {
            vec2 seed_pos = warp(onto_map(map_pos_at(gl_FragCoord.xy + across * distance_px))).seed_pos;
            uint settled = locate(spot.cell, seed_pos).plot;
            Plot other = plot(plot_at(settled, plot(settled).layer, seed_pos));
            bool differs = other.holder != own.holder || is_water(other) != is_water(own);
            if (differs) beyond = other.index;
            if (beyond == 0u) break;
            distance_px += differs ? -leap : leap;
        }
        vec2 foot = across * distance_px, run = 0.5 * perp(across);
        if (beyond != 0u) offer(choice, own, plot(beyond), true, distance_px, foot - run, foot + run, across, vec2(0.0));
    }
}

void main() {
    uvec4 tile = texelFetch(u_tiles, ivec2(gl_FragCoord.xy) >> 2, 0);
    o_texel = uvec4(0u);
    // A driver may test depth only afterwards, and other tiles name no cell to walk from. To discard here would make it.
    if (!is_tangled(tile)) return;

    vec2 map_pos = map_pos_at(gl_FragCoord.xy);
    Warped here = warp(onto_map(map_pos));
    Spot spot = locate(tile.y, here.seed_pos);
    Plot settled = plot(spot.plot);
    // Even an interior province is near a frontier, if those around it are smaller than pixels.
    bool is_speck = settled.size < u_tiny_size - HALVING || is_sliver(spot), is_tiny = is_speck || settled.size < u_tiny_size;
    // A province among its own kind, whose lines have faded, has no edge to show.
    if (settled.is_interior && settled.size <= u_faded_size) spot.borders = 0u;
    Choice choice = Choice(FAR, 0u, vec2(0.0), vec2(0.0), 0.0, 0, ~0u, 0u);
    vec3 wall = offer_borders(choice, spot, settled, here);
    uint holding = spot.plot;
    if (settled.layer != 0u) holding = offer_fronts(choice, spot.plot, settled.layer, here, wall);
    bool is_blind = (spot.borders == 0u || choice.borders >= SWARM || is_tiny) && !settled.is_interior
        && length(spot.from_seed) < u_frame.units_per_px;
    if ((is_blind || is_speck) && (choice.bits & (FRONTIER | SHORE)) == 0u) offer_neighbours(choice, spot, plot(holding), is_speck ? 4 : 2);

    // Where the edges in reach are all alike, the nearest of them is the nearest of its kind in any cell. But a cell
    // with edges inside its province has neighbours that know of borders which it does not.
    bool is_mixed = choice.any_has != 0u && (choice.any_has != choice.all_have || settled.layer != 0u);
    bool is_off_map = inset_px(map_pos) < 0.0;
    uint flags = is_mixed || spot.has_inner_edges || is_tiny || choice.borders >= CROWD || is_off_map ? CROWDED : 0u;
    o_texel = uvec4(holding | flags | (is_off_map ? 0u : choice.bits), pack_stretch(choice.start, choice.end), floatBitsToUint(choice.arc_px), 0u);
}
