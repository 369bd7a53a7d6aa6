// The seeds' Delaunay graph, and the walk that finds a point's true nearest seed.
//
// In u_geometry a cell is a header (seed x, seed y, plot, number of links) followed by its links, shortest first
// (x and y to the neighbour's seed, the neighbour's header, the border's record or 0 within a province).
#include "warp.glsl"

// Far more than a walk from a flooded label takes; it only ends one that rounding has sent in a circle.
const int MAX_STEPS = 2048;

// A point in, or near, a cell, and what a look at the cell's edges showed.
struct Spot {
    uint cell;
    vec2 from_seed;
    uint plot;
    // The link to the nearest seed that is nearer than the cell's own, or 0.
    uint exit;
    // Of the edges whose lines pass within the reach: how many there are, and the first and the last.
    int edges_near;
    uint first_near;
    uint last_near;
};

vec2 seed_of(uvec4 header) { return uintBitsToFloat(header.xy) - u_frame.origin; }

Spot survey(uint cell, uvec4 header, vec2 from_seed, float reach) {
    Spot spot = Spot(cell, from_seed, header.z, 0u, 0, 0xffffffffu, 0u);
    // An edge lies halfway along its link, so links longer than this have none within the reach.
    float longest = 2.0 * (length(from_seed) + reach);
    float least_room = 0.0;
    for (uint at = cell + 1u; at <= cell + header.w; at++) {
        vec2 delta = uintBitsToFloat(record(u_geometry, at).xy);
        float length_squared = squared(delta);
        if (length_squared > longest * longest) break;
        // The distance to the edge's line, times the link's length. Rounding leaves a point on the line alone.
        float room = 0.5000002 * length_squared - dot(from_seed, delta);
        if (room < least_room) {
            least_room = room;
            spot.exit = at;
        }
        if (room * room < reach * reach * length_squared) {
            spot.edges_near++;
            spot.first_near = min(spot.first_near, at);
            spot.last_near = at;
        }
    }
    return spot;
}

// Steps from `cell` to whichever neighbour is nearer to `seed_pos`, until none is.
Spot locate(uint cell, vec2 seed_pos, float reach) {
    uvec4 header = record(u_geometry, cell);
    vec2 from_seed = shortest(seed_pos - seed_of(header));
    for (int steps = 0;; steps++) {
        Spot spot = survey(cell, header, from_seed, reach);
        if (spot.exit == 0u || steps == MAX_STEPS) return spot;
        uvec4 link = record(u_geometry, spot.exit);
        cell = link.z;
        from_seed -= uintBitsToFloat(link.xy);
        header = record(u_geometry, cell);
    }
}
