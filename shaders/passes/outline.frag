// Reads: a capsule, of a chain or of a front.
// Writes: only a depth, in this frame's slice: how little of the pixel its highlight's outline covers, and below that
// the highlight's place. So the depth test keeps the most cover, and of equal covers the topmost.
#include "foot.glsl"

void main() {
    Foot foot = foot_of(gl_FragCoord.xy);
    uint edge = v_edge.z;
#ifdef CONTESTED
    vec2 seed_pos = seed_pos_at(gl_FragCoord.xy + foot.way);
    edge = outline_between(plot(plot_at(v_edge.x, seed_pos)), plot(plot_at(v_edge.y, seed_pos)));
#endif
    if (edge == 0u) discard;
    float cover = round(saturate(uintBitsToFloat(highlight(edge - 1u).y) - sqrt(foot.squared_px)) * OUTLINE_COVERS);
    if (cover == 0.0) discard;
    gl_FragDepth = depth_of(((OUTLINE_COVERS - cover) * float(1 << HIGHLIGHT_BITS) + float(edge - 1u)) * PX_PER_STEP);
}
