// A grid in u_geometry, a byte a box, that says how far each box's centre is at least from any border.
#include "warp.glsl"

struct ClearanceGrid {
    vec2 corner;
    vec2 size;
    float box_side;
    int table;
};
uniform ClearanceGrid u_clearance;

const float STEPS_PER_BOX = 5.0;

// No border is nearer to `seed_pos` than this.
float clearance(vec2 seed_pos) {
    vec2 middle = 0.5 * u_clearance.size * u_clearance.box_side;
    vec2 point = (shortest(seed_pos - u_clearance.corner - middle) + middle) / u_clearance.box_side;
    vec2 box = clamp(floor(point), vec2(0.0), u_clearance.size - 1.0);
    uint at = uint(box.y) * uint(u_clearance.size.x) + uint(box.x);
    uint steps = record(u_geometry, uint(u_clearance.table) + (at >> 4))[at >> 2 & 3u] >> 8u * (at & 3u) & 255u;
    return (float(steps) / STEPS_PER_BOX - distance(point, box + 0.5)) * u_clearance.box_side;
}
