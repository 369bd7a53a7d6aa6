// A plot is ground with one province and one holder. Plot 0 is off the map, then comes each province with its settled
// holder, then a layer for each province that a front is crossing. Each has two records in u_plots.
#include "table.glsl"

uniform usampler2D u_plots;

const uint LAND = 0u, SEA = 1u, LAKE = 2u, IMPASSABLE = 3u;

struct Plot {
    uint holder;  // from 1; 0 is nobody
    uint terrain;
    uint marks;   // 1 if it is hovered over, 2 if it is selected
    uint color;
    uint layer;   // of a province, its latest layer; of a layer, the one before it; 0 if there is none
    uint front;   // of a layer, its place in u_fronts, from 1
};

Plot plot(uint index) {
    uvec4 words = record(u_plots, 2u * index);
    return Plot(words.x & 0xffffu, words.x >> 16 & 3u, words.x >> 18 & 3u, words.y, words.z, words.w);
}

// The plot's province, from 1.
uint province_of(uint index) { return record(u_plots, 2u * index + 1u).x; }

bool is_water(Plot p) { return p.terrain == SEA || p.terrain == LAKE; }
