// Reads: the distance fields, the tiles and the fronts.
// Writes: for each tile, how strong each broad effect is there: the gradient, the shallows, the outer glow and the
// fronts' glow. They change slowly, so the composite takes them from between tiles.
#include "calm.glsl"
#include "distance_field.glsl"
#include "effects/band.glsl"
#include "fronts.glsl"
#include "warp.glsl"

uniform isampler2D u_frontiers;
uniform isampler2D u_shores;
out vec4 o_bands;

// Ground just ahead of a front takes the full light, so that none is lost at the front itself. Farther on it takes none,
// which would spill over into the gains beside it.
const float LIT_AHEAD_PX = float(4 * TILE);
// Where a front overruns a gain, the light ahead of it shows. It fades over this, since tiles cannot end it at the line.
const float HALO_PX = float(3 * TILE);

// The scale at a pixel. On a globe it may be many times that at the focus.
float px_per_unit_at(vec2 px) {
    vec2 here = sight_at(px).map_pos, side = vec2(TILE, 0.0);
    mat2 steps = mat2(shortest(sight_at(px + side).map_pos - here), shortest(sight_at(px + side.yx).map_pos - here));
    return side.x * inversesqrt(abs(determinant(steps)) + 1e-30);
}

// How many pixels behind a front a point is, and how bright that is as it sets out and as it ends.
vec2 behind(uint front_number, vec2 seed_pos, float px_per_unit) {
    Advance front = advance(front_number, seed_pos);
    return vec2(front.lead * front.length_ * px_per_unit, saturate(8.0 * min(front.progress, 1.0 - front.progress)));
}

float front_glow(ivec2 tile) {
    uint word = texelFetch(u_tiles, tile, 0).x;
    if (is_calm(word)) return 0.0;
    Plot p = plot(word);
    if (p.front == 0u && p.gain == 0u) return 0.0;
    vec2 px = gl_FragCoord.xy * float(TILE), seed_pos = seed_pos_at(px);
    float px_per_unit = px_per_unit_at(px);
    vec2 own = behind(p.front != 0u ? p.front : plot(p.gain).front, seed_pos, px_per_unit);
    float light = own.y * falloff(own.x, u_band_inverses_px.w) * saturate(2.0 + own.x / LIT_AHEAD_PX);
    // A province's gains follow each other in the table, from the latest back.
    Plot later = plot(p.index - 1u);
    if (later.front == 0u || later.gain != p.index) return light;
    vec2 other = behind(later.front, seed_pos, px_per_unit);
    return max(light, other.y * falloff(-other.x, 1.0 / HALO_PX));
}

void main() {
    ivec2 tile = ivec2(gl_FragCoord.xy);
    o_bands = vec4(bands_at(length(offset_px(u_frontiers, tile)), length(offset_px(u_shores, tile))), 0.0);
#ifdef FRONT_GLOW
    o_bands.w = front_glow(tile);
#endif
}
