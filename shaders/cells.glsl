// The seeds' Delaunay graph, and the walk that finds a point's true nearest seed.
//
// In u_geometry a cell is a header: (seed x, seed y, plot, groups of links); in the bits that those two leave over are
// the number of its borders, and whether it has other edges. Then come its links, four to a group of
// three records: the steps to four neighbours' seeds, and the places of their headers. A group is filled up with steps
// of zero. Then come its borders, two records each: (unit normal, distance from the seed, the plot beyond) and (where
// it starts and ends along its line, its place in the whole border, the cell beyond).
#include "plots.glsl"
#include "warp.glsl"

// A walk from a flooded label crosses about one texel of the label field. This ends one that rounding has sent in a circle.
const int MAX_STEPS = 16384;

// A point in a cell.
struct Spot {
    uint cell;
    vec2 from_seed;
    uint plot;
    uint groups;
    uint borders;
    bool has_inner_edges;
};

vec2 seed_of(uvec4 header) { return uintBitsToFloat(header.xy) - u_frame.origin; }
uint first_border(Spot spot) { return spot.cell + 1u + 3u * spot.groups; }

// The distance to the edge that `step_` crosses, times the step's length. Rounding leaves a point on the edge alone.
float room(vec2 step_, vec2 from_seed) { return dot(step_, 0.5000002 * step_ - from_seed); }

Spot spot_in(uint cell, uvec4 header, vec2 from_seed) {
    return Spot(cell, from_seed, header.z & PLOT_BITS, header.w & 0xfffffu, header.z >> 21 | header.w >> 21 << 11, (header.w & 0x100000u) != 0u);
}

// Steps from `spot` to whichever neighbour is nearest, until none is nearer.
Spot walk(Spot spot) {
    for (int steps = 0; steps < MAX_STEPS; steps++) {
        // A room's sign and size, and in its last two bits, which of the group it is. Negative floats sort backwards.
        uint best = 0x80000003u, best_group = 0u;
        for (uint at = spot.cell + 1u; at < first_border(spot); at += 3u) {
            vec4 a = uintBitsToFloat(record(u_geometry, at)), b = uintBitsToFloat(record(u_geometry, at + 1u));
            vec4 rooms = vec4(room(a.xy, spot.from_seed), room(a.zw, spot.from_seed), room(b.xy, spot.from_seed), room(b.zw, spot.from_seed));
            uvec4 keys = floatBitsToUint(rooms) & ~3u | uvec4(0, 1, 2, 3);
            uint key = max(max(keys.x, keys.y), max(keys.z, keys.w));
            if (key > best) best_group = at;
            best = max(best, key);
        }
        if (best_group == 0u) break;
        vec4 pair = uintBitsToFloat(record(u_geometry, best_group + (best >> 1 & 1u)));
        uvec4 cells = record(u_geometry, best_group + 2u);
        uvec2 two = (best & 2u) == 0u ? cells.xy : cells.zw;
        uint cell = (best & 1u) == 0u ? two.x : two.y;
        spot = spot_in(cell, record(u_geometry, cell), spot.from_seed - ((best & 1u) == 0u ? pair.xy : pair.zw));
    }
    return spot;
}

// The point as seen from `cell`, which it need not be in.
Spot start_at(uint cell, vec2 seed_pos) {
    uvec4 header = record(u_geometry, cell);
    return spot_in(cell, header, shortest(seed_pos - seed_of(header)));
}

Spot locate(uint cell, vec2 seed_pos) { return walk(start_at(cell, seed_pos)); }

// From the spot to the line of the border whose first record is `border`.
float gap_to(uvec4 border, Spot spot) { return uintBitsToFloat(border.z) - dot(uintBitsToFloat(border.xy), spot.from_seed); }
