// A plot is ground with one province and one holder. Plot 0 is off the map, then comes each province with its settled
// holder, then a layer for each province that a front is crossing. Each has two records in u_plots: one for `plot`, and
// its `details`: its province from 1, its colour in the map mode and in the one before, and its occupier's.
#include "table.glsl"

uniform usampler2D u_plots;

const uint LAND = 0u, SEA = 1u, LAKE = 2u, IMPASSABLE = 3u;
const uint PLOT_BITS = 0x1fffffu;

struct Plot {
    uint index;
    uint holder;  // from 1; 0 is nobody
    uint terrain;
    uint marks;   // 1 if it is hovered over, 2 if it is selected
    bool is_fogged;
    bool is_occupied;
    bool is_interior;  // no neighbour differs in holder, terrain, marks or region, or has a front
    float size;   // of the provinces around, in tenths of a doubling
    uint color;
    uint region;
    uint layer;   // of a province, its latest layer; of a layer, the one before it; 0 if there is none
    uint front;   // of a layer, its place in u_fronts, from 1
};

Plot plot(uint index) {
    uvec4 words = record(u_plots, 2u * index);
    uint traits = words.x >> 16, region = words.z >> 21 | words.w >> 21 << 11;
    return Plot(index, words.x & 0xffffu, traits & 3u, traits >> 2 & 3u, (traits & 16u) != 0u, (traits & 32u) != 0u, (traits & 64u) != 0u,
        biased_bytes(words.x).w - BYTE_BIAS, words.y, region, words.z & PLOT_BITS, words.w & PLOT_BITS);
}

uvec4 details(uint index) { return record(u_plots, 2u * index + 1u); }
uint province_of(uint index) { return details(index).x; }

bool is_water(Plot p) { return p.terrain == SEA || p.terrain == LAKE; }

// 0 for none, then vassalage, alliance and war. The details of plot 0 say where the hash table of relations is.
uint relation_between(Plot a, Plot b) {
    uvec4 table = details(0u);
    uint key = min(a.holder, b.holder) << 16 | max(a.holder, b.holder);
    for (uint slot = key * 0x9e3779b1u >> 8;; slot++) {
        uvec4 entry = record(u_plots, table.y + (slot & table.z));
        if (entry.x == key || entry.x == 0u) return entry.y;
    }
}
