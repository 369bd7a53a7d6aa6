// Writes: one value to every texel of an integer target, which glClear cannot do.
uniform ivec4 u_value;
out ivec4 o_texel;

void main() { o_texel = u_value; }
