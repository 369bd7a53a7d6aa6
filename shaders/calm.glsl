// A tile is calm if no edge comes within half a pixel of it, nor in a flat view that of the map, and its plot has a plain
// colour and no front. Its word is then all that the composite needs of the plot: the colour, with these in its top byte.
#include "plots.glsl"

const int CALM_TERRAIN_SHIFT = 24, CALM_SHIFT = 30, OPAQUE_SHIFT = 31;

// These effects ask about other pixels than their own.
#if defined(EXACT) || defined(OUTER_GLOW)
const bool HAS_CALM = false;
#else
const bool HAS_CALM = true;
#endif

bool is_calm(uint tile) { return HAS_CALM && has_bit(tile, CALM_SHIFT); }

// The word of a tile that has `p` and no edge.
uint calm_word(Plot p) {
    bool is_plain = p.index != 0u && p.look >> FOGGED_SHIFT == 0u && (p.color == 0u || p.color >> 24 == 255u);
    uint word = p.color & (0xffffffu | 1u << OPAQUE_SHIFT) | p.terrain << CALM_TERRAIN_SHIFT | 1u << CALM_SHIFT;
    return HAS_CALM && is_plain && (p.front | p.gain) == 0u ? word : p.index;
}

Plot calm_plot(uint tile) {
    uint color = has_bit(tile, OPAQUE_SHIFT) ? tile | 0xff000000u : 0u;
    return Plot(0u, 0u, 0u, tile >> CALM_TERRAIN_SHIFT & 3u, 0.0, color, 0u, 0u, 0u);
}
