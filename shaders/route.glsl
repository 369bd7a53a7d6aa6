// A piece of a route has two records in u_routes: its ends in pixels, and (its ink, half its width, its stretch of the
// route above whether it is the head, how many pixels ahead of the traveller it starts).
#include "table.glsl"

uniform usampler2D u_routes;
uniform vec2 u_corner_px;
uniform vec2 u_half_size_px;
// The widths of the rim around the ink, and of the shadow around that.
uniform vec2 u_margins_px;

vec4 ends_of(uint piece) { return uintBitsToFloat(record(u_routes, 2u * piece)); }
uvec4 look_of(uint piece) { return record(u_routes, 2u * piece + 1u); }
