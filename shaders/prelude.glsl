// Stands before every shader, after the #version line that suits the context.
// Adreno keeps a struct's members at 16 bits whatever this says, so each has its own `highp`.
#ifdef GL_ES
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp isampler2D;
precision highp usampler2D;
#endif

// Farther than anything, in pixels.
const float FAR = 1e6;

float squared(vec2 v) { return dot(v, v); }
vec2 perp(vec2 v) { return vec2(-v.y, v.x); }
float saturate(float x) { return clamp(x, 0.0, 1.0); }
bool has_bit(uint bits, int shift) { return (bits & 1u << shift) != 0u; }

// Each byte is put at the top of the fraction of a float from 1 to 2.
vec4 unpack_color(uint bits) {
    uvec4 fractions = uvec4(bits << 15, bits << 7, bits >> 1, bits >> 9) & 0x7f8000u;
    return uintBitsToFloat(fractions | 0x3f800000u) * (256.0 / 255.0) - 256.0 / 255.0;
}

// Lays a colour with straight alpha, thinned to `share`, over a premultiplied one.
vec4 paint(vec4 under, vec4 color, float share) { return mix(under, vec4(color.rgb, 1.0), color.a * share); }
