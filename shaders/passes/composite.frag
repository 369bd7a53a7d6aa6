// Reads: the near field, the tiles, the line field, the bands, the terrain, and for effects that need exact distances,
// the distance fields.
// Writes: the picture, premultiplied. Each effect is in a file of its own, and is compiled in only if it is on.
#include "calm.glsl"
#include "effects/air.glsl"
#include "effects/band.glsl"
#include "effects/holder.glsl"
#include "effects/lines.glsl"
#include "effects/overlays.glsl"
#include "effects/paper.glsl"
#include "effects/terrain.glsl"
#include "effects/water.glsl"

uniform isampler2D u_frontiers;
uniform vec2 u_to_field;
// The sky, and ground that is off the map.
uniform vec4 u_background;
uniform vec4 u_beyond;
uniform vec4 u_terrain[4];
out vec4 o_color;

// What is known of a pixel, whichever plot it is shaded for.
struct Place {
    highp ivec2 pixel;
    highp vec2 uv;
    highp vec2 map_pos;
    highp mat2 map_from_px;
    highp vec4 bands;
    highp float shore_px;
    highp vec4 terrain;
};

vec4 ground(Plot p, Place place) {
    vec4 color = u_terrain[p.terrain];
#ifdef TERRAIN
    if (!is_water(p)) color = mix(color, vec4(place.terrain.rgb, 1.0), u_ground.strength.x);
#endif
#ifdef SHORES
    if (is_water(p)) color = add_water(color, place.pixel, place.bands.y, place.shore_px);
#endif
    color = add_holder(color, p, place.uv, place.bands);
#ifdef OVERLAYS
    color = add_overlays(color, p, place.map_pos, place.map_from_px);
#endif
#ifdef TERRAIN
    if (!is_water(p)) color = add_relief(color, place.terrain.a);
#endif
    return color;
}

// The step to the pixel across an edge that passes through this one.
ivec2 step_across(Near near) {
    vec2 way = heading_of(near);
    return abs(way.x) > 0.5 ? ivec2(way.x > 0.0 ? 1 : -1, 0) : ivec2(0, way.y > 0.0 ? 1 : -1);
}

float cover_at(vec2 map_pos, mat2 map_from_px) { return saturate(inset_px(map_pos, map_from_px) + 0.5); }

// The picture at a pixel of the map.
vec4 shade(Place place) {
    // What needs no other read is read first, so that the GPU waits for it all at once.
    vec4 levels = levels_at(0, place.pixel);
#ifdef BANDS
    place.bands = textureLod(u_bands, place.uv, 0.0);
#endif
    Near near = Near(tile_at(place.pixel), SLICE_PX);
    bool is_busy = !is_calm(near.word);
    Plot p = calm_plot(near.word), other = p;
    if (is_busy) {
        near = near_at(place.pixel, near.word);
        p = plot(plot_of(near));
        if (near.distance_px < 0.5) other = plot(texelFetch(u_near, place.pixel + step_across(near), 0).x & PLOT_MASK);
    }
#ifdef EXACT
#ifdef SHORES
    place.shore_px = distance_px(u_shores, SHORE_SHIFT, place.pixel, near);
#endif
    place.bands.xyz = bands_at(distance_px(u_frontiers, FRONTIER_SHIFT, place.pixel, near), place.shore_px);
#endif
    float dwindling = IS_FLAT ? 0.0 : 0.5 * log2(abs(determinant(place.map_from_px * u_camera.px_per_unit)) + 1e-9);
#ifdef TERRAIN
    if (!is_water(p) || near.distance_px < 0.5) place.terrain = terrain_at(place.map_pos, dwindling);
#endif

    vec4 color = ground(p, place), side = unpack_color(p.color);
    float dryness = float(!is_water(p));
    if (is_busy) {
        color = add_front_glow(color, p, place.bands);
        // An edge within half a pixel leaves a share of the pixel to the plot across it.
        if (near.distance_px < 0.5) {
            color = mix(color, add_front_glow(ground(other, place), other, place.bands), 0.5 - near.distance_px);
            side = mix(side, unpack_color(other.color), 0.5 - near.distance_px);
            dryness = mix(dryness, float(!is_water(other)), 0.5 - near.distance_px);
        }
    }
    color = add_paper(add_lines(color, place.pixel, levels, side, dryness), place.map_pos, dwindling);
    if (!is_busy) return color;
    return mix(u_beyond, color, p.index == 0u ? 0.0 : IS_FLAT ? cover_at(place.map_pos, place.map_from_px) : 1.0);
}

void main() {
    vec2 px = gl_FragCoord.xy + u_to_field;
    Sight sight = sight_at(px);
    mat2 map_from_px = map_from_px_at(sight);
    float cover = sight.rim_px < -0.5 ? 0.0 : cover_at(sight.map_pos, map_from_px);
    Place place = Place(ivec2(px), px * u_uv_per_px, sight.map_pos, map_from_px, vec4(0.0), FAR, vec4(0.0));
    vec4 color = IS_FLAT || cover > 0.0 ? shade(place) : u_beyond;
    o_color = add_air(IS_FLAT ? color : mix(u_beyond, color, cover), u_background, sight);
}
