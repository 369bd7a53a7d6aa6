// Reads: records that were uploaded as bytes, four texels each.
// Writes: the same records into a table, from u_first on.
#include "table.glsl"

uniform sampler2D u_stage;
uniform int u_first;
uniform int u_count;
out uvec4 o_record;

uint word(int index) {
    uvec4 bytes = uvec4(texelFetch(u_stage, ivec2(index & ROW_MASK, index >> ROW_BITS), 0) * 255.0 + 0.5);
    return bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24;
}

void main() {
    int index = table_index(ivec2(gl_FragCoord.xy)) - u_first;
    if (index < 0 || index >= u_count) discard;
    o_record = uvec4(word(4 * index), word(4 * index + 1), word(4 * index + 2), word(4 * index + 3));
}
