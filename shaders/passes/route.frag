// Reads: a piece of a route, and those beside it.
// Writes: its ink, rim and shadow, premultiplied, unless one of those is nearer. So a bend is inked once.
#include "layout.glsl"
#include "route.glsl"

flat in uint v_piece;
out vec4 o_color;

// How far back the notch lets the barbs of a head sweep, as a share of its length.
const float SWEEP = 0.22;
// Ink that is darker than this gets a light rim.
const float DARK = 0.42;

float to_segment(vec2 px, vec2 from, vec2 to) {
    vec2 run = to - from;
    return distance(px, from + run * saturate(dot(px - from, run) / max(squared(run), 1e-9)));
}

// Pixels outside the piece's ink, negative inside it.
float outside_px(vec2 px, vec4 ends, uvec4 look) {
    float half_px = uintBitsToFloat(look.y), length_ = distance(ends.xy, ends.zw);
    if (!has_bit(look.z, 0)) return to_segment(px, ends.xy, ends.zw) - half_px;
    vec2 along = (ends.zw - ends.xy) / length_, barb = vec2(0.0, half_px), notch = vec2(SWEEP * length_, 0.0);
    vec2 point = vec2(dot(px - ends.xy, along), abs(dot(px - ends.xy, perp(along)))), tip = vec2(length_, 0.0);
    bool is_inside = dot(point - barb, perp(tip - barb)) < 0.0 && dot(point - barb, perp(notch - barb)) > 0.0;
    return min(to_segment(point, barb, tip), to_segment(point, barb, notch)) * (is_inside ? -1.0 : 1.0);
}

void main() {
    vec2 px = gl_FragCoord.xy - u_corner_px;
    vec4 ends = ends_of(v_piece);
    uvec4 look = look_of(v_piece);
    float outside = outside_px(px, ends, look);
    if (outside > u_margins_px.x + u_margins_px.y) discard;
    for (int step_ = -ROUTE_NEIGHBOURS; step_ <= ROUTE_NEIGHBOURS; step_++) {
        uint piece = uint(int(v_piece) + step_);
        uvec4 other = look_of(piece);
        if (step_ == 0 || other.z >> 1 != look.z >> 1) continue;
        // Past the corner that two pieces share, the earlier has the pixel.
        if (outside_px(px, ends_of(piece), other) < outside + (step_ < 0 ? 0.002 : -0.002)) discard;
    }
    vec4 ink = unpack_color(look.x);
    float ahead = saturate(uintBitsToFloat(look.w) + dot(px - ends.xy, normalize(ends.zw - ends.xy)) + 0.5);
    float in_ink = saturate(0.5 - outside), in_rim = saturate(0.5 + u_margins_px.x - outside);
    float shadow = 1.0 - saturate((outside - u_margins_px.x) / u_margins_px.y);
    vec4 color = vec4(0.0, 0.0, 0.0, 0.3 * shadow * shadow * ahead);
    vec3 rim = dot(ink.rgb, vec3(0.3, 0.59, 0.11)) < DARK ? mix(ink.rgb, vec3(1.0), 0.88) : 0.25 * ink.rgb;
    color = mix(color, vec4(rim, 1.0) * mix(0.7, 0.95, ahead), in_rim);
    o_color = mix(color, vec4(ink.rgb, 1.0) * mix(0.45, 1.0, ahead), in_ink) * ink.a;
}
