// The kinds of line, from least to most important, in the order of `Look::new`. An edge carries one at most.
#include "edge_field.glsl"
#include "plots.glsl"

const uint NO_LINE = 0u, SEA_LINE = 1u, PROVINCE_LINE = 2u, LAKE_LINE = 3u, COAST_LINE = 4u, COUNTRY_LINE = 5u;
// These two go over the others.
const uint HOVER_LINE = 6u, SELECTION_LINE = 7u;
const int LINE_KINDS = 8;

// For each kind, in pixels: half its width, how far its ink reaches, and the inverse of the length of its fade.
uniform vec4 u_line_shapes[LINE_KINDS];

// `kind` if the edge qualifies and the style draws it, or else the lesser kind.
uint prefer(uint lesser, uint kind, bool qualifies) { return qualifies && u_line_shapes[kind].x > 0.0 ? kind : lesser; }

// The line between two plots. It is a border unless both are of one province, with a front between them.
uint line_between(Plot a, Plot b, bool is_border) {
    bool at_sea = is_water(a) && is_water(b), is_shore = is_water(a) != is_water(b);
    uint kind = prefer(NO_LINE, at_sea ? SEA_LINE : PROVINCE_LINE, is_border);
    kind = prefer(kind, COUNTRY_LINE, a.holder != b.holder);
    return prefer(kind, a.terrain == LAKE || b.terrain == LAKE ? LAKE_LINE : COAST_LINE, is_shore);
}

// What the edge field says of the edge between two plots: its flags and its line.
uint edge_between(Plot a, Plot b, bool is_border) {
    uint flags = (a.holder != b.holder ? FRONTIER : 0u) | (is_water(a) != is_water(b) ? SHORE : 0u) | (a.marks ^ b.marks) * HOVER;
    return flags == 0u && !is_border ? 0u : HAS_EDGE | flags | line_between(a, b, is_border) << LINE_SHIFT;
}

// Whether a pixel needs to know of an edge. Of one with no flag, it needs only the line and the smoothing.
bool matters(uint edge, float distance_px) {
    bool is_flagged = (edge & (FRONTIER | SHORE | HOVER | SELECTION)) != 0u;
    return edge != 0u && distance_px < (is_flagged ? u_stretches.reach_px : max(u_line_shapes[edge >> LINE_SHIFT].y, 0.75));
}
