// A distance field has a texel for every tile: the offset from its centre to the nearest point of some kind of edge.
#include "frame.glsl"

const float STEPS_PER_PX = 64.0;
const int NO_OFFSET = 32767;
