// Reads: the distance fields, the edge field and the fronts.
// Writes: for each tile, how strong each broad effect is there: the gradient, the shallows, the outer glow and the
// fronts' glow. They change slowly, so the composite takes them from between tiles.
#include "distance_field.glsl"
#include "edge_field.glsl"
#include "effects/band.glsl"
#include "fronts.glsl"
#include "warp.glsl"

uniform isampler2D u_frontiers;
uniform isampler2D u_shores;
out vec4 o_bands;

float distance_px(isampler2D field) { return length(vec2(texelFetch(field, ivec2(gl_FragCoord.xy), 0).xy)) / STEPS_PER_PX; }

// Ground that a front has yet to reach takes the full light, so that none is lost at the front itself.
float front_glow(vec2 centre) {
    Plot p = plot(edge_texel(ivec2(centre)).x & PLOT_BITS);
    if (p.front == 0u && p.layer == 0u) return 0.0;
    Advance front = advance(p.front != 0u ? p.front : plot(p.layer).front, warp(map_pos_at(centre)).seed_pos);
    float behind_px = front.lead * front.length_ * max(u_frame.px_per_unit.x, u_frame.px_per_unit.y);
    return saturate(8.0 * min(front.progress, 1.0 - front.progress)) * falloff(behind_px, u_band_inverses_px.w);
}

void main() {
    o_bands = vec4(bands_at(distance_px(u_frontiers), distance_px(u_shores)), 0.0);
#ifdef FRONT_GLOW
    o_bands.w = front_glow(gl_FragCoord.xy * float(TILE));
#endif
}
