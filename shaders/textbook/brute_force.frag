// The baseline for flooding points: every pixel measures every seed.
// Reads: the seeds' positions, two to a record.
// Writes: the nearest one's index, from 1, as bytes.
#include "table.glsl"

uniform usampler2D u_seeds;
uniform int u_count;
out vec4 o_bytes;

void main() {
    float least = 1e30;
    int nearest = 0;
    for (int first = 0; first < u_count; first += 2) {
        vec4 steps = uintBitsToFloat(record(u_seeds, uint(first) >> 1)) - gl_FragCoord.xyxy;
        vec2 squares = vec2(squared(steps.xy), squared(steps.zw));
        if (min(squares.x, squares.y) < least) nearest = first + (squares.y < squares.x ? 2 : 1);
        least = min(least, min(squares.x, squares.y));
    }
    o_bytes = unpack_color(uint(nearest));
}
