// The tile field says how much work each tile's pixels have to do.
//   clear:  x is the one plot of all its pixels.
//   split:  x and y are the plots on the two sides of one straight edge, the first with the edge's flags and line.
//           z is the normal from x to y as two 16-bit fractions, and w the pixels from the centre to the edge.
//   tangled: x is 0, and y the cell at its centre.
uniform usampler2D u_tiles;

bool is_tangled(uvec4 tile) { return tile.x == 0u; }
bool is_split(uvec4 tile) { return tile.z != 0u; }
vec2 normal_of(uvec4 tile) { return (vec2(tile.z & 0xffffu, tile.z >> 16) - 32768.0) / 32767.0; }
float gap_px_of(uvec4 tile) { return uintBitsToFloat(tile.w); }
