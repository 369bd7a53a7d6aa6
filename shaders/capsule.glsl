// A capsule is the pixels within some distance of a leg, drawn as a rectangle. With LINES defined it is for the line
// field, with OUTLINES for that field's depths, and otherwise for the near field. It is of a FRONT, or of a chain. A
// chain that is CONTESTED has a front crossing a province beside it, so each pixel has to ask who holds its sides.
// VARYING is `out` in the vertex shader, and `in` in the other.
#include "fronts.glsl"
#include "highlights.glsl"
#include "line_kinds.glsl"
#include "near_field.glsl"
#include "warp.glsl"

#if defined(LINES) || defined(OUTLINES)
#define INK
#endif

// In pixels: the ends of the leg's first segment, and then its other points, of which the last may be repeated. Distances
// are worked out from these and gl_FragCoord, since interpolation would round them unevenly.
flat VARYING vec4 v_ends;
#ifdef INK
// Each number that is handed on slows the rasteriser, and ink needs fewer digits than a side does. So these are ways
// from the end of the first segment, in two halves of a word.
flat VARYING int v_bends[LEG_SEGMENTS - 1];
const float BEND_STEPS_PER_PX = 128.0;
#else
flat VARYING vec2 v_bends[LEG_SEGMENTS - 1];
#endif
// The plot on the side that `perp` points to and the other, what the edge between them is, and its line's strength.
// For a front in the near field, the last is whether it lies close to its province's border. A contested line has its
// `dwindling` in place of the edge.
flat VARYING uvec4 v_edge;
#if defined(LINES) && defined(DASHES)
// Steps along the line to its start, in this level of detail and in the next; then its length in each.
flat VARYING ivec4 v_arcs;
#endif

// Whether the near field is of frontiers alone.
uniform int u_frontiers_only;
uniform int u_has_terrain;

// The layers of distance are worth a wider one.
float near_radius_px() { return u_frontiers_only != 0 ? 0.998 * SLICE_PX : NEAR_PX; }

// Its kind of line, or its highlight; or for the near field, its flags above a 1 if it shows at all. 0 if there is
// nothing to draw.
uint edge_between(Plot a, Plot b, bool is_border, inout float strength) {
#if defined(LINES)
    return line_between(a, b, is_border, strength);
#elif defined(OUTLINES)
    return outline_between(a, b);
#else
    bool is_frontier = a.holder != b.holder, shows = a.look != b.look || (a.front | b.front) != 0u;
    if (u_frontiers_only != 0) return is_frontier ? 1u | 1u << FRONTIER_SHIFT : 0u;
    // In the picture, colour deepens toward a realm's outer border alone.
    if (is_frontier && min(a.holder, b.holder) != 0u) is_frontier = realms_of(a).x != realms_of(b).x;
    // Over terrain a lake is a part of the landscape, and a ring of colour around each would spot it.
    if (u_has_terrain != 0 && (a.terrain == LAKE || b.terrain == LAKE)) is_frontier = false;
    if (!shows && a.look >> OCCUPIED_SHIFT != 0u) shows = details(a.index) != details(b.index);
    return uint(shows) | uint(is_frontier) << FRONTIER_SHIFT | uint(is_water(a) != is_water(b)) << SHORE_SHIFT;
#endif
}
