// Reads: the edge field, the distance fields and the plots.
// Writes: the picture, premultiplied.
#include "ground.glsl"
#include "lines.glsl"

uniform isampler2D u_frontiers;
uniform isampler2D u_shores;
uniform ivec2 u_to_field;
uniform vec2 u_frontier_reach;
uniform vec2 u_shore_reach;
uniform vec4 u_background;
out vec4 o_color;

// An edge within half a pixel leaves part of the pixel to the plot across it.
vec4 blend_across(vec4 color, ivec2 pixel, uvec2 own, Nearby nearby) {
    Stretch stretch = unpack_stretch(own.y);
    float share = 0.5 - length(toward(stretch, vec2(0.0)));
    if (share <= 0.0) return color;
    vec2 across = perp(stretch.run);
    ivec2 step_ = abs(across.x) > abs(across.y) ? ivec2(sign(across.x), 0) : ivec2(0, sign(across.y));
    uint other = edge_texel(pixel + step_).x & PLOT_BITS;
    return other == 0u ? color : mix(color, ground(plot(other), nearby), share);
}

// Noise of under one 8-bit step, fixed to the screen, that hides the bands in slow gradients.
float dither() { return (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) * (0.98 / 255.0); }

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy) + u_to_field;
    uvec2 own = texelFetch(u_edges, pixel, 0).xy;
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
#ifdef WIDE_SHORES
    bool needs_shore = true;
#else
    bool needs_shore = is_water(p);
#endif
    if (needs_shore && u_shore_reach.y > 0.0) {
        float shore_px = look_up(nearby, u_shores, pixel, u_shore_reach);
        nearby.shore_px = min(nearby.shore_px, shore_px);
    }
#endif

    vec2 map_pos = map_pos_at(vec2(pixel) + 0.5);
    vec4 color = add_glow(ground(p, nearby), p, map_pos);
    if ((own.x & HAS_EDGE) != 0u) color = blend_across(color, pixel, own, nearby);
    color = add_lines(color, nearby);
#if defined(GRADIENT) || defined(SHALLOWS)
    color.rgb += dither() * color.a;
#endif
    o_color = mix(background, color, saturate(inset_px(map_pos) + 0.5));
}
