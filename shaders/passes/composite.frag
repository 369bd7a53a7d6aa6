// Reads: the near field, the tiles, the line field, the bands, and for effects that need exact distances, the distance
// fields.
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
#ifdef OVERLAYS
    color = add_overlays(color, p, place.map_pos);
#endif
    return add_front_glow(color, p, place.bands);
}

// The step to the pixel across an edge that passes through this one.
ivec2 step_across(Near near) {
    vec2 way = heading_of(near);
    return abs(way.x) > 0.5 ? ivec2(way.x > 0.0 ? 1 : -1, 0) : ivec2(0, way.y > 0.0 ? 1 : -1);
}

void main() {
    vec2 px = gl_FragCoord.xy + u_to_field;
    Place place = Place(ivec2(px), px * u_uv_per_px, map_pos_at(px), vec4(0.0), FAR);
    // What needs no other read is read first, so that the GPU waits for it all at once.
    vec4 levels = levels_at(0, place.pixel);
#ifdef BANDS
    place.bands = textureLod(u_bands, place.uv, 0.0);
#endif
    Near near = near_at(place.pixel);
    Plot p = plot(plot_of(near));
#ifdef EXACT
#ifdef SHORES
    place.shore_px = distance_px(u_shores, SHORE_SHIFT, place.pixel, near);
#endif
    place.bands.xyz = bands_at(distance_px(u_frontiers, FRONTIER_SHIFT, place.pixel, near), place.shore_px);
#endif

    vec4 color = ground(p, place), side = unpack_color(p.color);
    // An edge within half a pixel leaves a share of the pixel to the plot across it.
    if (near.distance_px < 0.5) {
        Plot other = plot(plot_of(near_at(place.pixel + step_across(near))));
        color = mix(color, ground(other, place), 0.5 - near.distance_px);
        side = mix(side, unpack_color(other.color), 0.5 - near.distance_px);
    }
    color = add_paper(add_lines(color, place.pixel, levels, side), place.map_pos);
    o_color = p.index == 0u ? u_background : mix(u_background, color, saturate(inset_px(place.map_pos) + 0.5));
}
