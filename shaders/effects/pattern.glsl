// A pattern that is fixed to the map. It grows as the camera comes closer, and gives way to one of half its size.
#include "camera.glsl"

struct Pattern {
    highp vec2 origin;
    highp float periods_per_unit;
    highp float finer;  // how far it has given way
};

vec2 pattern_pos(Pattern pattern, vec2 map_pos) { return pattern.origin + map_pos * pattern.periods_per_unit; }

// A tile that repeats: the terrain's detail in its colours, and the paper's grain in its alpha.
uniform sampler2D u_noise;

// The map's steps from this pixel to the next, across and down. All pixels have to ask together.
mat2 map_from_px_at(Sight sight) {
    if (IS_FLAT) return mat2(u_camera.map_from_px);
    mat2 steps = mat2(dFdx(sight.map_pos), dFdy(sight.map_pos));
    if (!IS_GLOBE) return steps;
    float turn = u_camera.globe.lap.y;
    return steps - turn * mat2(round(steps[0].x / turn), 0.0, round(steps[1].x / turn), 0.0);
}
