// Which line an edge has, and what the style says of each kind.
#include "plots.glsl"

// In pixels: half its width, how far its ink reaches, and the inverse of the length of its soft edge. Then what
// `line_strength` adds to a size.
uniform vec4 u_line_shapes[LINE_KINDS];
// Its sheet of the line field, its byte there, its ink in that byte, and its dashes' cycles a step, of 2³².
uniform ivec4 u_line_slots[LINE_KINDS];
// The sheet that is being drawn, and whether it is the highlights' turn.
uniform ivec2 u_turn;

// `kind` if the edge qualifies and the style draws it, or else the lesser kind.
uint prefer(uint lesser, uint kind, bool qualifies) { return qualifies && u_line_shapes[kind].x > 0.0 ? kind : lesser; }

// It is a border unless both plots are of one province, with a front between them.
uint border_line(Plot a, Plot b, bool is_border) {
    bool at_sea = is_water(a) && is_water(b), is_shore = is_water(a) != is_water(b);
    bool are_rivals = a.holder != b.holder && min(a.holder, b.holder) != 0u;
    uint kind = prefer(NO_LINE, at_sea ? SEA_LINE : PROVINCE_LINE, is_border);
    kind = prefer(kind, REGION_LINE, a.region != b.region && !at_sea && !is_shore);
    kind = prefer(kind, COUNTRY_LINE, a.holder != b.holder);
#ifdef RELATIONS
    if (are_rivals) kind = prefer(kind, COUNTRY_LINE + relation_between(a, b), true);
#endif
    kind = prefer(kind, IMPASSABLE_LINE, (a.terrain == IMPASSABLE) != (b.terrain == IMPASSABLE) && !are_rivals);
    return prefer(kind, a.terrain == LAKE || b.terrain == LAKE ? LAKE_LINE : COAST_LINE, is_shore);
}

// The line to draw between two plots in this turn.
uint line_between(Plot a, Plot b, bool is_border) {
    uint ends = a.marks ^ b.marks;
    uint kind = u_turn.y == 0 ? border_line(a, b, is_border)
        : prefer(prefer(NO_LINE, HOVER_LINE, has_bit(ends, 0)), SELECTION_LINE, has_bit(ends, 1));
    return u_line_slots[kind].x == u_turn.x ? kind : NO_LINE;
}

// How whole a line is among provinces of this size. Its fade spans a doubling, which is 10 steps of size.
float line_strength(uint kind, Plot a, Plot b) { return saturate((a.size + b.size) / 20.0 + u_line_shapes[kind].w); }
