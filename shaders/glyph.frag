// Reads: the atlas of glyphs, each a signed distance field.
// Writes: a letter or its halo, premultiplied.
uniform sampler2D u_atlas;
uniform float u_halo_px;
in vec2 v_uv;
flat in vec4 v_color;
flat in float v_px_per_texel;
out vec4 o_color;

// How many texels the field runs on each side of an outline: `RANGE` in src/render/names/sdf.rs.
const float RANGE = 12.0;

void main() {
    float inside_px = (2.0 * texture(u_atlas, v_uv).a - 1.0) * RANGE * v_px_per_texel;
    float halo_px = min(u_halo_px, RANGE * v_px_per_texel - 0.5);
    o_color = paint(vec4(0.0), v_color, saturate((inside_px + halo_px + 0.5) / max(0.9 * halo_px, 1.0)));
}
