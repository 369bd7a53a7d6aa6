// What a game lays over the ground: a map mode, an occupier's stripes, fog, and the washes of highlights.
#include "effects/pattern.glsl"
#include "camera.glsl"
#include "highlights.glsl"

struct Overlays {
    highp vec2 mode_weights;  // of the mode, and of the one that is fading out
    Pattern stripes;
    highp float stripe_share;
    highp vec4 fog;
    highp float fog_grey;
};
uniform Overlays u_overlays;

float stripe(float along, float periods_per_px) {
    float cover = saturate(0.5 + (0.5 * u_overlays.stripe_share - abs(along - round(along))) / periods_per_px);
    // Far off they are too fine to draw, and even out.
    return mix(cover, u_overlays.stripe_share, saturate(4.0 * periods_per_px - 2.0));
}

vec4 add_overlays(vec4 color, Plot p, vec2 map_pos, mat2 map_from_px) {
    if (p.look >> FOGGED_SHIFT == 0u) return color;
    uvec4 words = details(p.index);
    vec4 mode = paint(vec4(0.0), unpack_color(words.x), u_overlays.mode_weights.x)
        + paint(vec4(0.0), unpack_color(words.y), u_overlays.mode_weights.y);
    color = color * (1.0 - mode.a) + mode;
    if (has_bit(p.look, OCCUPIED_SHIFT)) {
        float along = dot(pattern_pos(u_overlays.stripes, map_pos), vec2(1.0));
        float periods_per_px = length(vec2(1.0) * map_from_px) * u_overlays.stripes.periods_per_unit;
        float finer = smoothstep(0.9, 1.0, u_overlays.stripes.finer);
        float cover = mix(stripe(along, periods_per_px), stripe(2.0 * along, 2.0 * periods_per_px), finer);
        color = paint(color, unpack_color(details(p.index).z), cover);
    }
    if (has_bit(p.look, FOGGED_SHIFT)) {
        color.rgb = mix(color.rgb, vec3(dot(color.rgb, vec3(0.3, 0.59, 0.11))), u_overlays.fog_grey);
        color = paint(color, u_overlays.fog, 1.0);
    }
    if (has_bit(p.look, MARKED_SHIFT)) {
        vec4 wash = wash_of(p);
        color = color * (1.0 - wash.a) + wash;
    }
    return color;
}
