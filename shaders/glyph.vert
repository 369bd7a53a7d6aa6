// Draws each glyph as two triangles. It has three records in u_glyphs: (the steps from one of its texels to the next,
// rightward and down, in pixels), (the position of its corner, that corner in the atlas, its size there) and (its ink,
// its halo).
#include "table.glsl"

uniform usampler2D u_glyphs;
uniform vec2 u_clip_per_px;
uniform vec2 u_atlas_size;
uniform float u_halo_px;  // 0 in the draw for the letters themselves
out vec2 v_uv;
flat out vec4 v_color;
flat out vec4 v_axes;

vec2 halves(uint bits) {
    return vec2(bits & 0xffffu, bits >> 16);
}

void main() {
    uint first = 3u * (uint(gl_VertexID) >> 2);
    v_axes = uintBitsToFloat(record(u_glyphs, first));
    uvec4 place = record(u_glyphs, first + 1u);
    uvec4 look = record(u_glyphs, first + 2u);
    v_color = unpack_color(u_halo_px > 0.0 ? look.y : look.x);
    vec2 texel = v_color.a == 0.0 ? vec2(0.0) : vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1) * halves(place.w);
    v_uv = (halves(place.z) + texel) / u_atlas_size;
    vec2 px = uintBitsToFloat(place).xy + texel.x * v_axes.xy + texel.y * v_axes.zw;
    gl_Position = vec4(px * u_clip_per_px - sign(u_clip_per_px), 0.0, 1.0);
}
