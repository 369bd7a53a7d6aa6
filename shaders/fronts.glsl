// Running fronts. Each has an arrival field in u_arrivals, and two records in u_fronts:
// (centre x, centre y, samples a unit, progress) and (first sample, extent x and y, facet, length in units).
#include "camera.glsl"
#include "plots.glsl"
#include "spline.glsl"
#include "stage.glsl"

uniform sampler2D u_fronts;
uniform usampler2D u_arrivals;

struct Advance {
    highp float lead;  // how much progress the front has made since it passed; negative until it has
    highp float progress;
    highp float length_;
};

// The arrival on the lattice of triangles that the front's line was traced on, so that the two agree to the pixel.
float faceted_arrival(uint first, vec2 extent, vec2 point, float facet) {
    vec2 corner = floor(point / facet) * facet, share = (point - corner) / facet;
    vec2 turn = share.x > share.y ? vec2(facet, 0.0) : vec2(0.0, facet);
    float start = spline(u_arrivals, first, extent, min(corner, extent)).x;
    float middle = spline(u_arrivals, first, extent, min(corner + turn, extent)).x;
    float end = spline(u_arrivals, first, extent, min(corner + facet, extent)).x;
    return start + max(share.x, share.y) * (middle - start) + min(share.x, share.y) * (end - middle);
}

Advance advance(uint front, vec2 seed_pos) {
    vec4 place = uintBitsToFloat(staged(u_fronts, 2u * front - 2u));
    uvec4 field = staged(u_fronts, 2u * front - 1u);
    vec2 extent = vec2(field.y & 0xffffu, field.y >> 16);
    vec2 point = clamp(shortest(seed_pos - place.xy) * place.z + 0.5 * extent, vec2(0.0), extent);
#ifdef FACETED
    float arrival = faceted_arrival(field.x, extent, point, uintBitsToFloat(field.z));
#else
    float arrival = spline(u_arrivals, field.x, extent, point).x;
#endif
    return Advance(place.w - arrival, place.w, uintBitsToFloat(field.w));
}

// The plot at a point of the province whose own plot is `settled`: the latest gain, from `gain` back, that reaches it.
uint plot_at(uint settled, uint gain, vec2 seed_pos) {
    while (gain != 0u) {
        Plot p = plot(gain);
        if (advance(p.front, seed_pos).lead >= 0.0) return gain;
        gain = p.gain;
    }
    return settled;
}

uint plot_at(uint settled, vec2 seed_pos) { return plot_at(settled, plot(settled).gain, seed_pos); }
