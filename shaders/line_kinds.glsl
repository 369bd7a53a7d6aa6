// The kinds of line, in the order of `Lines::new`. An edge carries one at most.
#include "edge_field.glsl"

const uint NO_LINE = 0u, SEA_LINE = 1u, PROVINCE_LINE = 2u, REGION_LINE = 3u, IMPASSABLE_LINE = 4u;
// The three after this one are those of the relations.
const uint COUNTRY_LINE = 5u;
const uint LAKE_LINE = 9u, COAST_LINE = 10u;
// These two go over the others.
const uint HOVER_LINE = 11u, SELECTION_LINE = 12u;
const int LINE_KINDS = 13;

// For each kind, in pixels: half its width, how far its ink reaches, the inverse of the length of its soft edge, and
// the length of a dash with its gap, or 0.
uniform vec4 u_line_shapes[LINE_KINDS];
// Up to this size, provinces of one kind and one holder cannot be told apart.
uniform float u_faded_size;

// `kind` if the edge qualifies and the style draws it, or else the lesser kind.
uint prefer(uint lesser, uint kind, bool qualifies) { return qualifies && u_line_shapes[kind].x > 0.0 ? kind : lesser; }

// The line between two plots. It is a border unless both are of one province, with a front between them.
uint line_between(Plot a, Plot b, bool is_border) {
    bool at_sea = is_water(a) && is_water(b), is_shore = is_water(a) != is_water(b);
    bool are_rivals = a.holder != b.holder && min(a.holder, b.holder) != 0u;
    uint kind = prefer(NO_LINE, at_sea ? SEA_LINE : PROVINCE_LINE, is_border);
#ifdef REGIONS
    kind = prefer(kind, REGION_LINE, a.region != b.region && !at_sea && !is_shore);
#endif
    kind = prefer(kind, COUNTRY_LINE, a.holder != b.holder);
#ifdef RELATIONS
    if (are_rivals) kind = prefer(kind, COUNTRY_LINE + relation_between(a, b), true);
#endif
    kind = prefer(kind, IMPASSABLE_LINE, (a.terrain == IMPASSABLE) != (b.terrain == IMPASSABLE) && !are_rivals);
    return prefer(kind, a.terrain == LAKE || b.terrain == LAKE ? LAKE_LINE : COAST_LINE, is_shore);
}

bool is_dashed(uint edge) {
#ifdef DASHES
    return u_line_shapes[edge >> LINE_SHIFT].w > 0.0;
#else
    return false;
#endif
}

// What the edge field says of the edge between two plots: its flags and its line.
uint edge_between(Plot a, Plot b, bool is_border) {
    bool are_alike = a.holder == b.holder && a.terrain == b.terrain && a.marks == b.marks && (a.front | b.front) == 0u;
#ifdef REGIONS
    are_alike = are_alike && a.region == b.region;
#endif
    if (are_alike) return is_border ? HAS_EDGE | prefer(NO_LINE, is_water(a) ? SEA_LINE : PROVINCE_LINE, true) << LINE_SHIFT : 0u;
    uint flags = (a.holder != b.holder ? FRONTIER : 0u) | (is_water(a) != is_water(b) ? SHORE : 0u) | (a.marks ^ b.marks) * HOVER;
    if (is_border && (a.terrain != b.terrain || (a.front | b.front) != 0u)) flags |= SEAM;
    return flags == 0u && !is_border ? 0u : HAS_EDGE | flags | line_between(a, b, is_border) << LINE_SHIFT;
}

// How near an edge has to be for a pixel of `p` to need it. An interior province has thin lines alone.
float reach_px_in(Plot p) {
    return p.is_interior ? max(max(u_line_shapes[SEA_LINE].y, u_line_shapes[PROVINCE_LINE].y), 0.75) : u_stretches.reach_px;
}

// Whether a pixel needs to know of an edge. Of one with no flag, it needs only the line and the smoothing.
bool matters(uint edge, float distance_px) {
    bool is_flagged = (edge & (FRONTIER | SHORE | HOVER | SELECTION)) != 0u;
    return edge != 0u && distance_px < (is_flagged ? u_stretches.reach_px : max(u_line_shapes[edge >> LINE_SHIFT].y, 0.75));
}
