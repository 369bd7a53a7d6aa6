// Reads: the edge field, the bands, the plots, and for effects that need exact distances, the distance fields.
// Writes: the picture, premultiplied. Each effect is in a file of its own, and is compiled in only if it is on.
#include "effects/band.glsl"
#include "effects/holder.glsl"
#include "effects/lines.glsl"
#include "effects/overlays.glsl"
#include "effects/paper.glsl"
#include "effects/water.glsl"

uniform isampler2D u_frontiers;
uniform sampler2D u_bands;
uniform vec2 u_to_field;
uniform vec2 u_frontier_reach;
uniform vec4 u_background;
uniform vec4 u_terrain[4];
out vec4 o_color;

// What is known of a pixel, whichever plot it is shaded for.
struct Place {
    ivec2 pixel;
    vec2 uv;
    vec2 map_pos;
    vec4 bands;
    float shore_px;
};

vec4 ground(Plot p, Place place) {
    vec4 color = u_terrain[p.terrain];
#ifdef SHORES
    if (is_water(p)) color = add_water(color, place.pixel, place.bands.y, place.shore_px);
#endif
    color = add_holder(color, p, place.uv, place.bands);
    return add_front_glow(add_overlays(color, p, place.map_pos), p, place.bands);
}

// The step to the pixel across an edge that passes through this one.
ivec2 step_across(uvec3 own) {
    vec2 across = perp(unpack_stretch(own.y).run);
    return abs(across.x) > abs(across.y) ? ivec2(across.x > 0.0 ? 1 : -1, 0) : ivec2(0, across.y > 0.0 ? 1 : -1);
}

void main() {
    vec2 px = gl_FragCoord.xy + u_to_field;
    Place place = Place(ivec2(px), px * u_uv_per_px, map_pos_at(px), vec4(0.0), FAR);
    uvec3 own = texelFetch(u_edges, place.pixel, 0).xyz;
#ifdef BANDS
    place.bands = textureLod(u_bands, place.uv, 0.0);
#endif
    Plot p = plot(own.x & PLOT_BITS);
    Nearby nearby = look_around(place.pixel, own);
#ifdef EXACT
    float frontier_px = look_up(nearby, u_frontiers, place.pixel, u_frontier_reach);
    // A front's stretches are short, and from far off every one that was asked may be another edge's.
    if (frontier_px > u_stretches.reach_px && frontier_px < u_frontier_reach.x && nearby.frontier_px > frontier_px + 2.0 && u_line_shapes[COUNTRY_LINE].x > 0.0) {
        nearby.lines.z = min(nearby.lines.z, line_key(COUNTRY_LINE, frontier_px - u_line_shapes[COUNTRY_LINE].x));
    }
#ifdef SHORES
    place.shore_px = look_up(nearby, u_shores, place.pixel, u_shore_reach);
    place.shore_px = min(place.shore_px, nearby.shore_px);
#endif
    place.bands.xyz = bands_at(min(frontier_px, nearby.frontier_px), place.shore_px);
#endif

    vec4 color = ground(p, place);
    if ((own.x & (HAS_EDGE | CROWDED)) != 0u || nearby.lines != NOWHERE.lines) {
        vec4 side = unpack_color(p.color);
        // An edge within half a pixel leaves a share of the pixel to the plot across it.
        float share = 0.5 - nearby.own_px;
#ifndef OVERLAYS
        if ((own.x & (FRONTIER | SHORE | HOVER | SELECTION | SEAM)) == 0u) share = 0.0;
#endif
        if (share > 0.0) {
            Plot other = plot(texelFetch(u_edges, place.pixel + step_across(own), 0).x & PLOT_BITS);
            color = mix(color, ground(other, place), share);
            side = mix(side, unpack_color(other.color), share);
        }
        color = add_lines(color, nearby, side, p.size);
    }
    color = add_paper(color, place.map_pos);
    o_color = p.index == 0u ? u_background : mix(u_background, color, saturate(inset_px(place.map_pos) + 0.5));
}
