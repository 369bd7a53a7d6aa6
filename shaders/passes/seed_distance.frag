// Reads: the near field.
// Writes: the seeds of a distance field: for each tile, a point of an edge beside it that has the flag at u_flag_shift.
#include "near_field.glsl"

uniform int u_flag_shift;
out ivec4 o_texel;

// One pixel a tile leaves no point of the picture farther than NEAR_PX from them all. More give a nearer point.
#ifdef EXACT
const int FIRST = 0, LAST = TILE - 1;
#else
const int FIRST = TILE / 2, LAST = FIRST;
#endif

void main() {
    o_texel = ivec4(NO_OFFSET);
    float least = FAR;
    for (int y = FIRST; y <= LAST; y++) {
        for (int x = FIRST; x <= LAST; x++) {
            Near near = edge_near(ivec2(gl_FragCoord.xy) * TILE + ivec2(x, y));
            if (!has_bit(near.word, u_flag_shift)) continue;
            vec2 offset = vec2(x, y) - 0.5 * float(TILE - 1) + offset_of(near);
            if (squared(offset) < least) o_texel.xy = ivec2(round(offset * float(STEPS_PER_PX)));
            least = min(least, squared(offset));
        }
    }
}
