// Draws each glyph as two triangles. It has two records in u_glyphs: (the position of its corner and the step from one
// of its texels to the next, in pixels) and (that corner in the atlas, its size there, its ink, its halo).
#include "table.glsl"

uniform usampler2D u_glyphs;
uniform vec2 u_clip_per_px;
uniform vec2 u_atlas_size;
uniform float u_halo_px;  // 0 in the draw for the letters themselves
out vec2 v_uv;
flat out vec4 v_color;
flat out float v_px_per_texel;

void main() {
    uint glyph = uint(gl_VertexID) >> 2;
    vec4 place = uintBitsToFloat(record(u_glyphs, 2u * glyph));
    uvec4 look = record(u_glyphs, 2u * glyph + 1u);
    v_color = unpack_color(u_halo_px > 0.0 ? look.w : look.z);
    vec2 texel = v_color.a == 0.0 ? vec2(0.0) : vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1) * vec2(look.y & 0xffffu, look.y >> 16);
    v_uv = (vec2(look.x & 0xffffu, look.x >> 16) + texel) / u_atlas_size;
    v_px_per_texel = length(place.zw);
    gl_Position = vec4((place.xy + texel.x * place.zw + texel.y * perp(place.zw)) * u_clip_per_px - sign(u_clip_per_px), 0.0, 1.0);
}
