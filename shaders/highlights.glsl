// The highlights are a table in u_plots: (records in a mask, where the combinations start); then for each highlight, the
// topmost first, (its ink, how far that reaches); then for each combination its wash, premultiplied, and a mask of the
// highlights that are in it.
#include "plots.glsl"

uvec4 highlight(uint place) { return record(u_plots, directory().w + 1u + place); }

// Where the plot's combination starts.
uint combination_of(Plot p) {
    uvec4 header = record(u_plots, directory().w);
    return header.y + (1u + header.x) * details(p.index).w;
}

vec4 wash_of(Plot p) { return uintBitsToFloat(record(u_plots, combination_of(p))); }

// The place, from 1, of the topmost highlight with an outline that has one of the plots and not the other. 0 for none.
uint outline_between(Plot a, Plot b) {
    if (!has_bit(a.look | b.look, MARKED_SHIFT)) return 0u;
    uint own = combination_of(a) + 1u, other = combination_of(b) + 1u, masks = record(u_plots, directory().w).x;
    for (uint word = 0u; word < 4u * masks; word++) {
        uint ends = (record(u_plots, own + word / 4u) ^ record(u_plots, other + word / 4u))[word & 3u];
        for (; ends != 0u; ends &= ends - 1u) {
            uint place = 32u * word + (floatBitsToUint(float(ends & ~ends + 1u)) >> 23) - 127u;
            if (highlight(place).y != 0u) return place + 1u;
        }
    }
    return 0u;
}
