// The terrain: a picture of the land, and its relief. Close up, noise stands in for what they are too coarse to have.
#include "camera.glsl"
#include "effects/pattern.glsl"

struct Terrain {
    highp vec4 uv;        // of the origin, and for each map unit
    highp vec4 texels;    // across and down the picture, and the same for the relief
    highp vec4 average;   // of the picture's land
    highp vec2 strength;  // of the picture, and of the relief
    highp vec2 levels;    // of the mipmaps of each, at the focus
    highp vec2 details;   // how much noise each takes, close up
    highp vec4 shifts;    // and how far that may move it, across and down
    Pattern noise;
};
uniform Terrain u_ground;
// Premultiplied by how surely each texel is land, so that no colour of the sea comes ashore.
uniform sampler2D u_picture;
// How each texel is lit, with 128 for level ground.
uniform sampler2D u_relief;

// A cubic B-spline through the texels, from four blended reads. Until a texel is three pixels across, one is enough.
vec4 smoothly(sampler2D image, vec2 uv, vec2 texels, float level) {
    float share = saturate(-3.0 - 2.0 * level);
    vec4 plain = share < 1.0 ? textureLod(image, uv, level) : vec4(0.0);
    if (share == 0.0) return plain;
    vec2 point = uv * texels - 0.5, t = fract(point), s = 1.0 - t;
    vec2 second = 4.0 + t * t * (3.0 * t - 6.0), low = s * s * s + second;
    vec2 from = (point - t - 0.5 + second / low) / texels, to = (point - t + 1.5 + t * t * t / (6.0 - low)) / texels;
    vec4 upper = mix(textureLod(image, vec2(to.x, from.y), 0.0), textureLod(image, from, 0.0), low.x / 6.0);
    vec4 lower = mix(textureLod(image, to, 0.0), textureLod(image, vec2(from.x, to.y), 0.0), low.x / 6.0);
    return mix(plain, mix(lower, upper, low.y / 6.0), share);
}

// Lit ridges and two kinds of mottling, around 0. Of its three octaves, one fades in and one out as the camera nears.
vec3 noise_at(vec2 map_pos, float dwindling) {
    vec2 at = pattern_pos(u_ground.noise, map_pos);
    float finer = u_ground.noise.finer;
    return (textureLod(u_noise, at, dwindling).rgb - 0.5) * (1.0 - finer)
        + (textureLod(u_noise, 2.0 * at + 0.37, dwindling).rgb - 0.5)
        + (textureLod(u_noise, 4.0 * at + 0.74, dwindling + 0.5).rgb - 0.5) * finer;
}

vec3 land_in(vec4 texel, vec3 fallback) {
    float doubt = 0.03 * (1.0 - texel.a);
    return (texel.rgb + doubt * fallback) / (texel.a + doubt);
}

// The land's colour, and its light from -1 to 1. `dwindling` is as in camera.glsl.
vec4 terrain_at(vec2 map_pos, float dwindling) {
    vec2 uv = u_ground.uv.xy + map_pos * u_ground.uv.zw, levels = u_ground.levels + dwindling;
    vec2 details = u_ground.details * clamp(-0.25 - 0.5 * levels, 0.0, 1.0);
    vec4 texels = u_ground.texels, result = vec4(0.0);
    vec3 noise = details == vec2(0.0) ? vec3(0.0) : noise_at(map_pos, max(dwindling, 0.0));
    if (u_ground.strength.x > 0.0) {
        vec2 shift = noise.yz * details.x * u_ground.shifts.xy;
        vec4 fine = smoothly(u_picture, uv + shift, texels.xy, levels.x);
        result.rgb = fine.rgb;
        if (fine.a < 1.0 || details.x > 0.0) {
            vec3 around = land_in(textureLod(u_picture, uv, max(levels.x, 0.0) + 2.5), u_ground.average.rgb);
            result.rgb = land_in(fine, around);
            // With no relief to go by, ground is taken for rough where the picture is.
            float contrast = abs(dot(result.rgb - around, vec3(4.0))) * (1.0 - sign(u_ground.strength.y));
            result.rgb *= 1.0 + details.x * (0.14 * noise.y + 0.7 * noise.x * min(0.1 + contrast, 0.7));
        }
    }
    if (u_ground.strength.y > 0.0) {
        vec2 shift = noise.yz * details.y * u_ground.shifts.zw;
        result.a = (smoothly(u_relief, uv + shift, texels.zw, levels.y).a * 255.0 - 128.0) / 127.0;
        if (details.y > 0.0) {
            float around = (textureLod(u_relief, uv, 1.5).a * 255.0 - 128.0) / 127.0;
            result.a += details.y * noise.x * min(0.1 + 2.0 * abs(result.a - around) + 0.7 * abs(result.a), 0.8);
        }
    }
    return result;
}

// Light is warm, and shadow cool.
vec4 add_relief(vec4 color, float light) {
    light = clamp(light * u_ground.strength.y, -1.0, 1.0);
    vec3 lit = mix(color.rgb, vec3(1.0, 0.97, 0.88) * color.a, 0.42 * light);
    return vec4(light > 0.0 ? lit : color.rgb * (1.0 + light * vec3(0.66, 0.62, 0.5)), color.a);
}
