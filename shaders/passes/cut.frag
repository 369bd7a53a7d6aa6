// Reads: the pieces of the fronts' lines, the block field and the plots.
// Writes: the cut field: the parts of them that lie in their own provinces and that no later front has overrun.
//
// A piece in u_pieces is its two ends in seed space. v_own is how far to shift it to this copy of the map, and its
// front. It gets a capsule from each end, for where it passes from one province into another.
#include "block_field.glsl"
#include "fronts.glsl"
#include "stage.glsl"

uniform sampler2D u_pieces;
uniform vec4 u_paging;
flat in vec2 v_own;
flat in uvec2 v_records;
out uvec4 o_cut;

const int HALVINGS = 7;

// The plots behind and before the front at a point, or zeros if it is not there. `point` is in both spaces.
uvec2 sides_at(inout uint cell, vec4 point) {
    uint settled = locate(cell, point.xy);
    for (uint gain = plot(settled).gain; gain != 0u && is_on_map(point.zw);) {
        Plot p = plot(gain);
        if (p.front == uint(v_own.y)) return uvec2(gain, plot_at(settled, p.gain, point.xy));
        gain = advance(p.front, point.xy).lead >= 0.0 ? 0u : p.gain;
    }
    return uvec2(0u);
}

// Whether a border of `cell` passes within `reach` of `seed_pos`.
bool is_by_border(uint cell, vec2 seed_pos, float reach) {
    uvec4 header = record(u_geometry, cell);
    vec2 from_seed = shortest(seed_pos - seed_of(header));
    for (uint link = 0u; link < 4u * header.w; link++) {
        uvec4 other = record(u_geometry, record(u_geometry, cell + 1u + link / 4u)[link & 3u]);
        vec2 step_ = shortest(uintBitsToFloat(other.xy) - uintBitsToFloat(header.xy));
        if (other.z != header.z && dot(step_, 0.5 * step_ - from_seed) < reach * length(step_)) return true;
    }
    return false;
}

void main() {
    o_cut = uvec4(0u);
    uint capsule = uint(gl_FragCoord.x) % uint(BATCH);
    bool is_backward = (capsule & 1u) != 0u;
    if (capsule >> 1 >= v_records.y) return;
    vec4 ends = uintBitsToFloat(staged(u_pieces, v_records.x + (capsule >> 1))) + vec2(v_own.x, 0.0).xyxy;
    if (is_backward) ends = ends.zwxy;
    vec4 from = vec4(ends.xy, unwarp(ends.xy)), to = vec4(ends.zw, unwarp(ends.zw));

    vec4 spot = spot_of(from.zw);
    if (spot.z <= 0.0 || spot.w < -0.1) return;
    uint cell = cell_near(px_of(spot));
    uvec2 sides = sides_at(cell, from);
    uint first_cell = cell;
    if (sides.x == 0u) return;
    float share = 1.0, leap = 0.5;
    for (int turn = 0; turn <= HALVINGS; turn++, leap *= 0.5) {
        bool goes_on = sides_at(cell, mix(from, to, share)) == sides;
        if (goes_on && turn == 0) break;
        share += goes_on ? leap : -leap;
    }
    if (share == 1.0 && is_backward) return;
    float reach = 0.7 * u_paging.z * exp2(2.0 * dwindling(spot)) + 0.5 * distance(from.xy, to.xy);
    bool is_close = share < 1.0 || is_by_border(first_cell, from.xy, reach) || is_by_border(cell, to.xy, reach);
    o_cut = uvec4(is_backward ? sides.yx : sides, is_close, 0u);
    if ((int(gl_FragCoord.y) & 1) == 0) o_cut = floatBitsToUint(vec4(from.zw, mix(from.zw, to.zw, share)));
}
