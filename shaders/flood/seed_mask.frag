// Reads: a mask.
// Writes: a seed at each texel of the shape; or with u_at_edges, at the nearest point where its edge passes between the
// texel and a neighbour, with the edge's normal in w.
#include "flood/mask.glsl"

uniform int u_at_edges;
uniform int u_unit;
uniform int u_none;
out ivec4 o_texel;

// How far toward the next texel the edge lies, or FAR.
float crossing(ivec2 pixel, ivec2 way) {
    vec4 row = vec4(coverage(pixel - way), coverage(pixel), coverage(pixel + way), coverage(pixel + 2 * way));
    if (is_inside(row.y) == is_inside(row.z)) return FAR;
    if (!is_inside(row.y)) row = 1.0 - row;
    // Across one antialiased edge, the coverages add up to its place exactly.
    bool is_whole_edge = row.x > 0.9 && row.w < 0.1;
    return is_whole_edge ? saturate(dot(row, vec4(1.0)) - 1.5) : (row.y - 0.5) / (row.y - row.z);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    int label = pixel.y * textureSize(u_mask, 0).x + pixel.x + 1;
    o_texel = u_at_edges == 0 && is_inside(coverage(pixel)) ? ivec4(0, 0, label, 0) : ivec4(u_none, u_none, 0, 0);
    if (u_at_edges == 0) return;

    float least = FAR;
    vec2 offset = vec2(0.0), slope = vec2(0.0), fallback = vec2(0.0);
    ivec2 way = ivec2(1, 0);
    for (int turn = 0; turn < 4; turn++) {
        ivec2 next = ivec2(-way.y, way.x);
        slope += 1.4142 * vec2(way) * coverage(pixel + way) + vec2(way + next) * coverage(pixel + way + next);
        float along = crossing(pixel, way);
        if (along < least) {
            least = along;
            offset = vec2(way) * along;
            fallback = vec2(way);
        }
        way = next;
    }
    vec2 normal = squared(slope) > 0.01 ? slope : fallback;
    if (least < FAR) o_texel = ivec4(round(offset * float(u_unit)), label, floatBitsToInt(atan(normal.y, normal.x)));
}
