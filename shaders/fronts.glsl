// Running fronts. Each has an arrival field in u_arrivals, and two records in u_fronts:
// (centre x, centre y, samples a unit, progress) and (first sample, extent x, extent y, length in units).
#include "frame.glsl"
#include "plots.glsl"
#include "spline.glsl"

uniform usampler2D u_fronts;
uniform usampler2D u_arrivals;

struct Advance {
    float lead;   // how much progress the front has made since it passed; negative until it has
    vec2 slope;   // of the lead, over seed space
    float progress;
    float length_;
};

Advance advance(uint front, vec2 seed_pos) {
    vec4 place = uintBitsToFloat(record(u_fronts, 2u * front - 2u));
    uvec4 field = record(u_fronts, 2u * front - 1u);
    vec2 extent = vec2(field.yz);
    vec2 point = clamp(shortest(seed_pos - place.xy) * place.z + 0.5 * extent, vec2(0.0), extent);
    vec3 arrival = spline(u_arrivals, field.x, extent, point);
    return Advance(place.w - arrival.x, -arrival.yz * place.z, place.w, uintBitsToFloat(field.w));
}

// The plot at a point of the province whose own plot is `settled`: the latest layer that has arrived there.
uint plot_at(uint settled, uint top_layer, vec2 seed_pos) {
    for (uint layer = top_layer; layer != 0u;) {
        Plot p = plot(layer);
        if (advance(p.front, seed_pos).lead >= 0.0) return layer;
        layer = p.layer;
    }
    return settled;
}
