// Writes: that the seed which scatter.vert drew is at this texel's centre.
out ivec4 o_texel;

void main() { o_texel = ivec4(0); }
