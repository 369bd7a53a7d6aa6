// Reads: the atlas of glyphs, each a signed distance field.
// Writes: a letter or its halo, premultiplied.
#include "glyph.glsl"

uniform sampler2D u_atlas;
in vec2 v_uv;
flat in vec4 v_color;
flat in vec4 v_axes;
out vec4 o_color;

// A foreshortened glyph has fewer pixels to a texel one way than the other. This is across the outline.
float px_per_texel(float inside) {
    vec2 slope = vec2(dFdx(inside), dFdy(inside)) * sign(u_clip_per_px);
    vec2 normal = dot(slope, slope) > 1e-8 ? normalize(slope) : vec2(0.0, 1.0);
    return length(vec2(dot(v_axes.xy, normal), dot(v_axes.zw, normal)));
}

void main() {
    float inside = (2.0 * texture(u_atlas, v_uv).a - 1.0) * RANGE;
    float scale = px_per_texel(inside);
    float reach_px = halo_px(scale);
    o_color = paint(vec4(0.0), v_color, saturate((inside * scale + reach_px + 0.5) / max(0.9 * reach_px, 1.0)));
}
