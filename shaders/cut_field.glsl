// The cut field has, for each batch of the fronts' pieces, two rows with a texel for each capsule. The first is its two
// ends on the map. The second is the plots on its sides, or zeros, and whether it lies close to its province's border.
#include "layout.glsl"

ivec2 cuts_of(int batch) { return ivec2(batch % CUT_COLUMNS * BATCH, batch / CUT_COLUMNS * 2); }
