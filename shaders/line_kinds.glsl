// Which line an edge has, and what the style says of each kind.
#include "plots.glsl"

// In pixels: half its width, how far its ink reaches, and the inverse of the length of its soft edge. Then what
// `wholeness` adds to a size.
uniform vec4 u_line_shapes[LINE_KINDS];
// Its sheet of the line field, its byte there, its ink in that byte, and its dashes' cycles a step, of 2³².
uniform ivec4 u_line_slots[LINE_KINDS];
// The sheet that is being drawn, and 1 if it is the turn of the lines from before the last change of lieges.
uniform ivec2 u_turn;
// The share of that change that has yet to show.
uniform float u_realm_fade;

const uint VASSALAGE = 1u, WAR = 3u;

// `kind` if the edge qualifies and the style draws it, or else the lesser kind.
uint prefer(uint lesser, uint kind, bool qualifies) { return qualifies && u_line_shapes[kind].x > 0.0 ? kind : lesser; }

// The line of two holders' relation. Inside a realm only a war counts, and between realms that of their tops does too.
uint rivals_line(Plot a, Plot b, int era) {
    uint own = realms_of(a)[era], other = realms_of(b)[era], relation = relation_between(a.holder, b.holder);
    if (own == other) return COUNTRY_LINE + (relation == WAR && u_line_shapes[COUNTRY_LINE + WAR].x > 0.0 ? WAR : VASSALAGE);
    return COUNTRY_LINE + (relation != 0u ? relation : relation_between(own, other));
}

// The line to draw between two plots in this turn, and how whole it is. It is a border unless both are of one province,
// with a front between them.
uint line_between(Plot a, Plot b, bool is_border, inout float strength) {
    bool at_sea = is_water(a) && is_water(b), is_shore = is_water(a) != is_water(b);
    bool are_rivals = a.holder != b.holder && min(a.holder, b.holder) != 0u;
    uint kind = prefer(NO_LINE, at_sea ? SEA_LINE : PROVINCE_LINE, is_border);
    kind = prefer(kind, REGION_LINE, a.region != b.region && !at_sea && !is_shore);
    kind = prefer(kind, COUNTRY_LINE, a.holder != b.holder);
    kind = prefer(kind, IMPASSABLE_LINE, (a.terrain == IMPASSABLE) != (b.terrain == IMPASSABLE) && !are_rivals);
    kind = prefer(kind, a.terrain == LAKE || b.terrain == LAKE ? LAKE_LINE : COAST_LINE, is_shore);
    if (are_rivals && kind < LAKE_LINE) {
        uint other = prefer(kind, rivals_line(a, b, u_turn.y), true);
        if (u_realm_fade > 0.0 && other != prefer(kind, rivals_line(a, b, 1 - u_turn.y), true)) {
            strength *= saturate(2.0 * (u_turn.y == 0 ? 1.0 - u_realm_fade : u_realm_fade));
        }
        kind = other;
    }
    return u_line_slots[kind].x == u_turn.x ? kind : NO_LINE;
}

// A line is whole from 1 up, and gone from 0 down. That spans a doubling, which is 10 steps of size.
float wholeness(uint kind, float size, float dwindling) { return size / 10.0 + u_line_shapes[kind].w - dwindling; }
