// A grid in a table, a byte a box, that says how far each box's centre is at least from something.
#include "frame.glsl"
#include "table.glsl"

struct ClearanceGrid {
    vec2 corner;
    vec2 size;
    float box_side;
    int table;
};

const float STEPS_PER_BOX = 5.0;

// That thing is no nearer to `seed_pos` than this.
float clearance(usampler2D table, ClearanceGrid grid, vec2 seed_pos) {
    vec2 middle = 0.5 * grid.size * grid.box_side;
    vec2 point = (shortest(seed_pos - grid.corner - middle) + middle) / grid.box_side;
    vec2 box = clamp(floor(point), vec2(0.0), grid.size - 1.0);
    uint at = uint(box.y) * uint(grid.size.x) + uint(box.x);
    uint steps = record(table, uint(grid.table) + (at >> 4))[at >> 2 & 3u] >> 8u * (at & 3u) & 255u;
    return (float(steps) / STEPS_PER_BOX - distance(point, box + 0.5)) * grid.box_side;
}
