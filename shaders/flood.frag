// One jump-flood pass.
// Reads: for each texel, the offset from its centre to a seed (xy), the seed's label (z), and with WEIGHTS, the square of
// its radius (w). With TIES, the lower label wins between equals.
// Writes: the same, for the nearest of the seeds known here and at the eight texels u_step away.
uniform isampler2D u_field;
uniform ivec2 u_last;
uniform int u_step;
uniform int u_unit;
uniform int u_none;
uniform float u_reach_squared;
out ivec4 o_texel;

void hear(ivec2 from, ivec2 shift, inout float least) {
    ivec4 seed = texelFetch(u_field, from, 0);
    seed.xy += shift;
    float distance_squared = squared(vec2(seed.xy));
#ifdef WEIGHTS
    distance_squared -= intBitsToFloat(seed.w);
#endif
#ifdef TIES
    if (distance_squared < least || (distance_squared == least && seed.z < o_texel.z)) {
#else
    if (distance_squared < least) {
#endif
        least = distance_squared;
        o_texel = seed;
    }
}

void main() {
    ivec2 here = ivec2(gl_FragCoord.xy);
    ivec2 low = max(here - u_step, 0), high = min(here + u_step, u_last);
    ivec2 down = (low - here) * u_unit, up = (high - here) * u_unit;
    // An empty texel's offset is past the reach even when shifted, so it needs no test of its own.
    float least = u_reach_squared;
    o_texel = ivec4(u_none, u_none, 0, 0);
    hear(here, ivec2(0), least);
    hear(low, down, least);
    hear(ivec2(here.x, low.y), ivec2(0, down.y), least);
    hear(ivec2(high.x, low.y), ivec2(up.x, down.y), least);
    hear(ivec2(low.x, here.y), ivec2(down.x, 0), least);
    hear(ivec2(high.x, here.y), ivec2(up.x, 0), least);
    hear(ivec2(low.x, high.y), ivec2(down.x, up.y), least);
    hear(ivec2(here.x, high.y), ivec2(0, up.y), least);
    hear(high, up, least);
}
