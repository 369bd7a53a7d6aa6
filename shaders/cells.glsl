// The seeds' Delaunay graph, and the walk that finds a point's true nearest seed.
//
// In u_geometry a cell is a header, (seed x, seed y, plot, records of links), and then its links: the places of its
// neighbours' headers, four to a record, filled up with its own.
#include "plots.glsl"
#include "warp.glsl"

// A walk from a flooded label crosses a block or two. This ends one that rounding has sent in a circle.
const int MAX_STEPS = 16384;

vec2 seed_of(uvec4 header) { return uintBitsToFloat(header.xy) - u_camera.origin; }

// The neighbour that is nearest to the point so far, and by how much it beats the cell that it is seen from.
struct Stride {
    highp uint cell;
    highp uvec4 header;
    highp vec2 step_;
    highp float gain;
};

void consider(inout Stride best, uint cell, vec2 seed, vec2 from_seed) {
    uvec4 header = record(u_geometry, cell);
    // The difference of two seeds is exact, where that of two distances would not be.
    vec2 step_ = uintBitsToFloat(header.xy) - seed;
    step_ += laps_in(from_seed - step_);
    float gain = dot(step_, from_seed - 0.5000002 * step_);
    if (gain > best.gain) best = Stride(cell, header, step_, gain);
}

// Steps from `cell` to whichever neighbour is nearest to `seed_pos`, until none is nearer. Gives the province's plot.
uint locate(inout uint cell, vec2 seed_pos) {
    uvec4 header = record(u_geometry, cell);
    vec2 from_seed = shortest(seed_pos - seed_of(header));
    for (int steps = 0; steps < MAX_STEPS; steps++) {
        Stride best = Stride(cell, header, vec2(0.0), 0.0);
        vec2 seed = uintBitsToFloat(header.xy);
        for (uint at = 1u; at <= header.w; at++) {
            uvec4 links = record(u_geometry, cell + at);
            consider(best, links.x, seed, from_seed);
            consider(best, links.y, seed, from_seed);
            consider(best, links.z, seed, from_seed);
            consider(best, links.w, seed, from_seed);
        }
        if (best.cell == cell) break;
        cell = best.cell;
        header = best.header;
        from_seed -= best.step_;
    }
    return header.z;
}
