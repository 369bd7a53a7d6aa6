// Writes: the cell of a seed into the texel that scatter.vert chose.
flat in ivec4 v_texel;
out ivec4 o_cell;

void main() { o_cell = v_texel.zzzz; }
