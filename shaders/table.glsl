// A table is an array of four-word records in a texture. They run down each column of a strip that is a few rows high,
// because a GPU caches small squares of texels and not rows. ROW_BITS and STRIP_BITS come with the #version line.
const int ROW_MASK = (1 << ROW_BITS) - 1, STRIP_MASK = (1 << STRIP_BITS) - 1;

ivec2 table_texel(int index) {
    return ivec2(index >> STRIP_BITS & ROW_MASK, index >> ROW_BITS & ~STRIP_MASK | index & STRIP_MASK);
}

int table_index(ivec2 at) { return (at.y & ~STRIP_MASK) << ROW_BITS | at.x << STRIP_BITS | at.y & STRIP_MASK; }
uvec4 record(usampler2D table, uint index) { return texelFetch(table, table_texel(int(index)), 0); }
