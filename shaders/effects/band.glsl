// Effects that fade out over some pixels from an edge.

// The inverse of the width of the gradient, the shallows, the outer glow and the fronts' glow.
uniform vec4 u_band_inverses_px;
// The strengths of the effects, and above those the colours of the nearest holders, a texel a tile.
uniform sampler2D u_bands;
// From pixels to places in its lower half.
uniform vec2 u_uv_per_px;

// From 1 at the edge to 0 at the band's end. It levels out at both, so that no rim shows, and tiles can sample it.
float falloff(float edge_px, float inverse_px) {
    float share = saturate(edge_px * inverse_px), rest = 1.0 - share;
    return rest * rest * rest * (1.0 + share * (3.0 - 2.0 * share));
}

vec3 bands_at(float frontier_px, float shore_px) {
    vec4 inverses = u_band_inverses_px;
    return vec3(falloff(frontier_px, inverses.x), falloff(shore_px, inverses.y), falloff(frontier_px, inverses.z));
}
