// A plot is ground with one province and one holder. Plot 0 is no ground, then comes each province with its settled
// holder, then a gain for each province that a front is crossing. Each has two records in u_plots: one for `plot`, and
// its `details`: its colour in the map mode and in the one before, its occupier's, and its highlights.
// A holder here is a power: a country, or the realm or the group that stands in for it.
#include "layout.glsl"
#include "table.glsl"

uniform usampler2D u_plots;

const uint LAND = 0u, SEA = 1u, LAKE = 2u, IMPASSABLE = 3u;

struct Plot {
    highp uint index;
    highp uint look;    // equal in plots of one colour, but for their details
    highp uint holder;  // from 1; 0 is nobody
    highp uint terrain;
    highp float size;   // of the provinces around, in tenths of a doubling
    highp uint color;
    highp uint region;
    highp uint gain;    // of a province, its latest gain; of a gain, the one before it; 0 if there is none
    highp uint front;   // of a gain, its place in u_fronts, from 1
};

Plot plot(uint index) {
    uvec4 words = record(u_plots, 2u * index);
    uint look = words.x & (1u << SIZE_SHIFT) - 1u;
    uint region = words.z >> PLOT_BITS | words.w >> PLOT_BITS << 32 - PLOT_BITS;
    return Plot(index, look, look & (1u << TERRAIN_SHIFT) - 1u, look >> TERRAIN_SHIFT & 3u,
        float(words.x >> SIZE_SHIFT), words.y, region, words.z & PLOT_MASK, words.w & PLOT_MASK);
}

uvec4 details(uint index) { return record(u_plots, 2u * index + 1u); }

bool is_water(Plot p) { return p.terrain == SEA || p.terrain == LAKE; }

// Where the other tables in u_plots are: the relations, their last slot, the realms and the highlights.
uvec4 directory() { return details(0u); }

// The top of the holder's realm, and that before the last change of lieges.
uvec2 realms_of(Plot p) { return record(u_plots, directory().z + p.holder).xy; }

// 0 for none, then vassalage, alliance and war.
uint relation_between(uint a, uint b) {
    uvec4 table = directory();
    uint key = min(a, b) << 16 | max(a, b);
    for (uint slot = key * RELATION_HASH >> RELATION_HASH_SHIFT;; slot++) {
        uvec4 entry = record(u_plots, table.x + (slot & table.y));
        if (entry.x == key || entry.x == 0u) return entry.y;
    }
}
