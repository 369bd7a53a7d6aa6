// What a camera in 3D adds: the shading of a globe, and the air over the ground and past its rim.
#include "camera.glsl"
#include "effects/band.glsl"

struct Air {
    highp vec4 color;
    highp float inverse_px;
    highp float shade;
};
uniform Air u_air;

// `ground` is what the pixel has if it is not in the sky.
vec4 add_air(vec4 ground, vec4 sky, Sight sight) {
    if (IS_FLAT) return ground;
    float dusk = 1.0 - saturate(sight.light);
    ground.rgb *= 1.0 - u_air.shade * dusk * (0.5 + 0.5 * dusk);
    float lit = mix(1.0, saturate(0.7 + 0.7 * sight.light), u_air.shade);
    sky = paint(sky, u_air.color, lit * falloff(-sight.rim_px, u_air.inverse_px));
    return mix(sky, paint(ground, u_air.color, lit * sight.haze), saturate(sight.rim_px + 0.5));
}
