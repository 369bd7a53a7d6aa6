// Draws each glyph as two triangles. It has three records in u_glyphs: (the steps from one of its texels to the next,
// rightward and down, in pixels), (the position of its corner, that corner in the atlas, its size there) and (its ink,
// its halo).
#include "glyph.glsl"
#include "stage.glsl"

uniform sampler2D u_glyphs;
uniform vec2 u_atlas_size;
out vec2 v_uv;
flat out vec4 v_color;
flat out vec4 v_axes;

vec2 halves(uint bits) {
    return vec2(bits & 0xffffu, bits >> 16);
}

// The texels around a glyph that this draw leaves clear, going by the way in which it is most foreshortened.
float clear_texels(vec4 axes) {
    float scale = 0.5 * abs(length(axes.xy - perp(axes.zw)) - length(axes.xy + perp(axes.zw)));
    return max(RANGE - 0.5 - (halo_px(scale) + 0.5) / max(scale, 1e-6), 0.0);
}

void main() {
    uint first = 3u * (uint(gl_VertexID) >> 2);
    v_axes = uintBitsToFloat(staged(u_glyphs, first));
    uvec4 place = staged(u_glyphs, first + 1u);
    uvec4 look = staged(u_glyphs, first + 2u);
    v_color = unpack_color(u_halo_px > 0.0 ? look.y : look.x);
    vec2 corner = v_color.a == 0.0 ? vec2(0.0) : vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
    vec2 texel = corner * halves(place.w) + (1.0 - 2.0 * corner) * clear_texels(v_axes);
    v_uv = (halves(place.z) + texel) / u_atlas_size;
    vec2 px = uintBitsToFloat(place).xy + texel.x * v_axes.xy + texel.y * v_axes.zw;
    gl_Position = vec4(px * u_clip_per_px - sign(u_clip_per_px), 0.0, 1.0);
}
