// Reads: the edge field, the distance fields and the plots.
// Writes: the picture, premultiplied. Each effect is in a file of its own, and is compiled in only if it is on.
#include "effects/front_glow.glsl"
#include "effects/holder.glsl"
#include "effects/lines.glsl"
#include "effects/overlays.glsl"
#include "effects/paper.glsl"
#include "effects/water.glsl"

uniform isampler2D u_frontiers;
uniform ivec2 u_to_field;
uniform vec2 u_frontier_reach;
uniform vec4 u_background;
uniform vec4 u_terrain[4];
out vec4 o_color;

vec4 ground(Plot p, ivec2 pixel, vec2 map_pos, Nearby nearby) {
    vec4 color = paint(vec4(0.0), u_terrain[p.terrain], 1.0);
#ifdef SHORES
    if (is_water(p)) color = add_water(color, pixel, nearby.shore_px);
#endif
    color = add_holder(color, p, pixel, nearby.frontier_px);
    return add_front_glow(add_overlays(color, p, map_pos), p, map_pos);
}

// An edge within half a pixel leaves a share of the pixel to the plot across it, which this gives.
uint plot_across(ivec2 pixel, uvec3 own, out float share) {
    Stretch stretch = unpack_stretch(own.y);
    share = 0.5 - length(toward(stretch, vec2(0.0)));
    if (share <= 0.0) return 0u;
    vec2 across = perp(stretch.run);
    return edge_texel(pixel + (abs(across.x) > abs(across.y) ? ivec2(sign(across.x), 0) : ivec2(0, sign(across.y)))).x & PLOT_BITS;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy) + u_to_field;
    uvec3 own = texelFetch(u_edges, pixel, 0).xyz;
    vec4 background = paint(vec4(0.0), u_background, 1.0);
    if ((own.x & PLOT_BITS) == 0u) {
        o_color = background;
        return;
    }

    Plot p = plot(own.x & PLOT_BITS);
    Nearby nearby = look_around(pixel, own);
    float frontier_px = look_up(nearby, u_frontiers, pixel, u_frontier_reach);
    nearby.frontier_px = min(nearby.frontier_px, frontier_px);
#ifdef SHORES
#ifndef WIDE_SHORES
    if (is_water(p))
#endif
    {
        float shore_px = look_up(nearby, u_shores, pixel, u_shore_reach);
        nearby.shore_px = min(nearby.shore_px, shore_px);
    }
#endif

    vec2 map_pos = map_pos_at(vec2(pixel) + 0.5);
    vec4 color = ground(p, pixel, map_pos, nearby), side = unpack_color(p.color);
    float share, size = p.size;
    uint across = (own.x & HAS_EDGE) != 0u ? plot_across(pixel, own, share) : 0u;
    if (across != 0u) {
        Plot other = plot(across);
        color = mix(color, ground(other, pixel, map_pos, nearby), share);
        side = mix(side, unpack_color(other.color), share);
        size = mix(size, other.size, share);
    }
    color = add_paper(add_lines(color, nearby, side, size), map_pos);
    o_color = mix(background, color, saturate(inset_px(map_pos) + 0.5));
}
