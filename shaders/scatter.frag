// Writes: a seed into the texel that scatter.vert chose.
flat in ivec4 v_texel;
out ivec4 o_texel;

void main() { o_texel = v_texel; }
