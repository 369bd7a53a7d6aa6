// The paper's grain, and the dither that hides the bands in slow gradients.
#include "effects/pattern.glsl"

struct Paper {
    Pattern pattern;
    highp float grain;
};
uniform Paper u_paper;

vec4 add_paper(vec4 color, vec2 map_pos, float dwindling) {
#ifdef GRAIN
    vec2 at = pattern_pos(u_paper.pattern, map_pos);
    float level = 2.0 * dwindling - 0.05;
    vec2 shades = vec2(textureLod(u_noise, at, level).a, textureLod(u_noise, 2.0 * at, level).a) - 0.5;
    // These weights keep the contrast the same all through the blend.
    float shade = dot(shades, sqrt(vec2(1.0 - u_paper.pattern.finer, u_paper.pattern.finer)));
    color.rgb = min(color.rgb * (1.0 + u_paper.grain * shade * vec3(0.5, 0.55, 0.65)), color.a);
#endif
#ifdef DITHER
    color.rgb += (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) * (0.98 / 255.0) * color.a;
#endif
    return color;
}
