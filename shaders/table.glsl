// A table is an array of four-word records, row after row in a texture.
const int TABLE_ROW = 4096;

ivec2 table_texel(int index) { return ivec2(index & (TABLE_ROW - 1), index >> 12); }
uvec4 record(usampler2D table, uint index) { return texelFetch(table, table_texel(int(index)), 0); }
