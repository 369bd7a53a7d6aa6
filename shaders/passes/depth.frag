// Writes: only the depth of the ground, into the caller's own buffer.
#include "camera.glsl"

uniform vec2 u_to_field;

void main() {
    Sight sight = sight_at(gl_FragCoord.xy + u_to_field);
    vec4 offset = vec4(sight.offset, 1.0);
    float depth = 0.5 + 0.5 * dot(u_camera.to_depth, offset) / dot(u_camera.to_w, offset);
    // It lies a pixel and a few steps back, so that what a game lays flat on the ground shows.
    gl_FragDepth = min(depth + fwidth(depth) + 4.0 / 16777216.0, 1.0);
    if (sight.rim_px < 0.0 || !(IS_GLOBE || is_on_map(sight))) discard;
}
