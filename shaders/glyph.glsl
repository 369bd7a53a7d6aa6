// What both of a glyph's shaders go by.
#include "layout.glsl"

uniform vec2 u_clip_per_px;
uniform float u_halo_px;  // 0 in the draw for the letters themselves

const float RANGE = float(GLYPH_RANGE);
// A halo widens by this many texels, so that large letters get a soft glow and not a hairline.
const float GLOW = 2.0;

// How far this draw's ink reaches past the outline, where a texel is `scale` pixels.
float halo_px(float scale) { return min(u_halo_px > 0.0 ? u_halo_px + GLOW * scale : 0.0, RANGE * scale - 0.5); }
